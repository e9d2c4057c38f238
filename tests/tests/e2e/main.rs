//! Every end-to-end test, in one binary so that LLVM is linked once.

mod cases;
mod compilers;
