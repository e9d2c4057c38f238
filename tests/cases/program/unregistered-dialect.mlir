llvm.func @f() {
  "other.op"() {size = 1 : i32} : () -> ()
  llvm.return
}

// $ llbridge opt in.mlir
// $ llbridge opt in.mlir --allow-unregistered-dialect
// $ llbridge export in.mlir --allow-unregistered-dialect
