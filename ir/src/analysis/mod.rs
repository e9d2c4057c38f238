//! Control flow and uses, for the ops of any dialect.

mod dominators;
mod loops;
mod post_dominators;
mod predecessors;
mod uses;

pub use dominators::Dominators;
pub use loops::{Loop, Loops};
pub use post_dominators::{ControlDependence, PostDominators};
pub use predecessors::{Edge, Predecessors};
pub use uses::{Use, Uses};
