//! Imports an LLVM 22 module into llbridge's IR.
