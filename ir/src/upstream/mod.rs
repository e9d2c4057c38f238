//! Working with MLIR's own LLVM dialect: what its text implies, and how it names LLVM's constructs.

mod attributes;
mod debug_info;
mod explicit;
mod lower;

pub use explicit::make_explicit;
pub use lower::to_upstream;
