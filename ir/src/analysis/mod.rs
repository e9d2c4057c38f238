//! Facts about control flow, uses and calls. Each describes the IR as it was when it was computed.

mod callers;
mod counts;
mod dominators;
mod loops;
mod predecessors;
mod uses;

pub use callers::{CallSite, Callers};
pub use counts::BlockCounts;
pub use dominators::Dominators;
pub use loops::{Loop, Loops};
pub use predecessors::{Edge, Predecessors};
pub use uses::{Use, Uses};
