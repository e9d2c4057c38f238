//! Safe access to all of an LLVM 22 module.
