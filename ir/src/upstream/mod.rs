//! Working with MLIR's own LLVM dialect: what its text implies, and how it names LLVM's constructs.

mod attributes;
mod debug_info;
mod from_mlir;
mod lower;

pub use from_mlir::{make_explicit, with_intrinsics_as_calls};
pub use lower::to_upstream;
