//! The tests that need no LLVM, in one binary.

mod editing;
mod layers;
mod top_level;
