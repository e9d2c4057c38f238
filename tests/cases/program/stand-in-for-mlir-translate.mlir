llvm.func @answer() -> i32 {
  %0 = llvm.mlir.constant(42 : i32) : i32
  llvm.return %0 : i32
}

// $ llbridge --mlir-to-llvmir in.mlir -o in.ll && grep -A2 define in.ll
// $ llbridge - -o - -mlir-to-llvmir <in.mlir | cmp - in.ll
// $ llbridge -o=again.ll in.mlir -allow-unregistered-dialect -mlir-to-llvmir && cmp again.ll in.ll
// $ llbridge -import-llvm in.ll | mlir-translate -mlir-to-llvmir | grep -A2 define
// $ llbridge -import-llvm -mlir-print-op-generic <in.ll | mlir-opt | grep -A2 llvm.func
// $ llbridge in.mlir --mlir-to-llvmir --no-such-flag
