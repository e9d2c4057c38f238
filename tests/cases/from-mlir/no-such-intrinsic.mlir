// MLIR has the op for any type, but no LLVM has this intrinsic.
llvm.func @no_such_shuffle(%i: i32, %x: f64) {
  %0 = nvvm.shfl.sync up %i, %x, %i, %i : f64 -> f64
  llvm.return
}

// $ llbridge export in.mlir 2>&1 | grep -c "error: .*'llvm.nvvm.shfl.sync.up.f64'"
// 1
// [exit 1]
