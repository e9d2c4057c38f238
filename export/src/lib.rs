//! Exports llbridge's IR to an LLVM 22 module.
