//! A lossless bridge between LLVM 22 modules and an MLIR-style IR.
