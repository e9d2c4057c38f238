module attributes {llbridge.format = 1} {
  llvm.func @kernel(%out: !llvm.ptr) attributes {rocdl.kernel} {
    %size = rocdl.grid.dim.y : i64
    llvm.store %size, %out : i64, !llvm.ptr
    llvm.return
  }
}

// $ llbridge export in.mlir | grep 'define\|ockl'
// define amdgpu_kernel void @kernel(ptr %out) #0 {
//   %size = call i64 @__ockl_get_num_groups(i32 1)
// declare i64 @__ockl_get_num_groups(i32)
