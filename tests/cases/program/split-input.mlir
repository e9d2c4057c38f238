llvm.func @first()

// -----

llvm.func @broken(

// --------

llvm.func @third()

// $ llbridge opt -split-input-file in.mlir 2>errors
// module {
//   llvm.func @first()
// }
// // -----
// // -----
// module {
//   llvm.func @third()
// }
// [exit 1]
// $ cat errors
// in.mlir:5:19: error: expected ')'
// llvm.func @broken(
//                   ^
// $ llbridge --mlir-to-llvmir --split-input-file in.mlir 2>/dev/null | grep -e declare -e ---
// declare void @first()
// declare void @third()
// [exit 1]
// $ llbridge opt --split-input-file in.mlir -o out.mlir 2>/dev/null || ls
// errors
// in.mlir
