//! Working with MLIR's own LLVM dialect: what its text implies, and how it names LLVM's constructs.

mod attributes;
mod debug_info;
mod explicit;
mod lower;

pub use explicit::{make_explicit, with_intrinsics_as_calls};
pub use lower::to_upstream;
