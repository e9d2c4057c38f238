//! Facts about a function's control flow. Each describes the body as it was when it was computed.

mod dominators;
mod predecessors;

pub use dominators::Dominators;
pub use predecessors::{Edge, Predecessors};
