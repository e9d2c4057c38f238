//! Working with MLIR's own LLVM dialect: what its text implies, and how it names LLVM's constructs.

mod attributes;
mod debug_info;
mod from_mlir;
pub(crate) mod there_and_back;
mod to_mlir;

pub use from_mlir::{make_explicit, why_not_left_out, with_intrinsics_as_calls};
pub use to_mlir::to_upstream;
