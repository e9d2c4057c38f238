//! Working with MLIR's own LLVM dialect: what its text implies, and how it names LLVM's constructs.

mod attributes;
mod debug_info;
mod explicit;

pub use explicit::make_explicit;
