llvm.func @answer() -> i32 {
  %0 = llvm.mlir.constant(42 : i32) : i32
  llvm.return %0 : i32
}

// $ llbridge --mlir-to-llvmir in.mlir -o in.ll && grep -A2 define in.ll
// define i32 @answer() {
//   ret i32 42
// }
// $ llbridge - -o - -mlir-to-llvmir <in.mlir | cmp - in.ll
// $ llbridge -o=again.ll in.mlir -allow-unregistered-dialect -mlir-to-llvmir && cmp again.ll in.ll
// $ llbridge -import-llvm in.ll | mlir-translate -mlir-to-llvmir | grep -A2 define
// define i32 @answer() {
//   ret i32 42
// }
// $ llbridge -import-llvm -mlir-print-op-generic <in.ll | mlir-opt | grep -A2 llvm.func
//   llvm.func @answer() -> i32 {
//     %0 = llvm.mlir.constant(42 : i32) : i32
//     llvm.return %0 : i32
// $ llbridge in.mlir --mlir-to-llvmir --no-such-flag
// error: unexpected argument '--no-such-flag' found
// ...
// [exit 1]
