llvm.func @first()

// -----

llvm.func @broken(

// --------

llvm.func @third()

// $ llbridge opt -split-input-file in.mlir 2>errors
// $ cat errors
// $ llbridge --mlir-to-llvmir --split-input-file in.mlir 2>/dev/null | grep -e declare -e ---
// $ llbridge opt --split-input-file in.mlir -o out.mlir 2>/dev/null || ls
