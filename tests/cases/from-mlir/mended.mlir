// MLIR's exporter makes invalid IR of these.
llvm.func @narrow_size() -> i32 {
  %size = rocdl.workgroup.dim.x : i32
  llvm.return %size : i32
}
llvm.func @resumed(%frame: !llvm.ptr, %unwinds: i1) -> i1 {
  %none = llvm.mlir.none : !llvm.token
  %resumed = llvm.intr.coro.end %frame, %unwinds, %none : (!llvm.ptr, i1, !llvm.token) -> i1
  llvm.return %resumed : i1
}

// REQUIRES: llvm >= 22
// $ llbridge export in.mlir | grep '^  '
//   %1 = call i64 @__ockl_get_local_size(i32 0)
//   %2 = trunc i64 %1 to i32
//   ret i32 %2
//   %3 = call i1 @llvm.coro.is_in_ramp()
//   %4 = xor i1 %3, true
//   call void @llvm.coro.end(ptr %0, i1 %1, token none)
//   ret i1 %4
