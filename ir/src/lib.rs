//! An MLIR-style IR with the LLVM dialect.
