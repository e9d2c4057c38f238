//! Rewrites that reach beyond one function: copying code, and changing a signature with its callers.

mod clone;
mod copy;
mod nodes;
mod signature;

pub use copy::ValueMap;
pub use signature::{Parameter, Signature};
