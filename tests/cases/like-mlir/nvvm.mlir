// The ops of the NVVM dialect, apart from most registers, and its attributes.
llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
llvm.func @ops(%p: !llvm.ptr, %i: i32, %j: i32, %k: i32, %l: i64, %x: f32, %y: f32, %b: i1) {
  %0 = nvvm.shfl.sync bfly %i, %j, %k, %i : i32 -> i32
  llvm.store volatile %0, %p : i32, !llvm.ptr
  %1 = nvvm.shfl.sync up %i, %j, %k, %i : i32 -> i32
  llvm.store volatile %1, %p : i32, !llvm.ptr
  %2 = nvvm.shfl.sync down %i, %j, %k, %i : i32 -> i32
  llvm.store volatile %2, %p : i32, !llvm.ptr
  %3 = nvvm.shfl.sync idx %i, %j, %k, %i : i32 -> i32
  llvm.store volatile %3, %p : i32, !llvm.ptr
  %4 = nvvm.shfl.sync up %i, %x, %j, %k : f32 -> f32
  llvm.store volatile %4, %p : f32, !llvm.ptr
  %5 = nvvm.shfl.sync down %i, %x, %j, %k {return_value_and_is_valid} : f32 -> !llvm.struct<(f32, i1)>
  llvm.store volatile %5, %p : !llvm.struct<(f32, i1)>, !llvm.ptr
  %6 = nvvm.vote.sync any %i, %b -> i1
  llvm.store volatile %6, %p : i1, !llvm.ptr
  %7 = nvvm.vote.sync all %i, %b -> i1
  llvm.store volatile %7, %p : i1, !llvm.ptr
  %8 = nvvm.vote.sync uni %i, %b -> i1
  llvm.store volatile %8, %p : i1, !llvm.ptr
  %9 = nvvm.vote.sync ballot %i, %b -> i32
  llvm.store volatile %9, %p : i32, !llvm.ptr
  %10 = nvvm.match.sync any %i, %j : i32 -> i32
  llvm.store volatile %10, %p : i32, !llvm.ptr
  %11 = nvvm.match.sync all %i, %l : i64 -> !llvm.struct<(i32, i1)>
  llvm.store volatile %11, %p : !llvm.struct<(i32, i1)>, !llvm.ptr
  %12 = nvvm.redux.sync add %i, %j : i32 -> i32
  llvm.store volatile %12, %p : i32, !llvm.ptr
  %13 = nvvm.redux.sync and %i, %j : i32 -> i32
  llvm.store volatile %13, %p : i32, !llvm.ptr
  %14 = nvvm.redux.sync max %i, %j : i32 -> i32
  llvm.store volatile %14, %p : i32, !llvm.ptr
  %15 = nvvm.redux.sync min %i, %j : i32 -> i32
  llvm.store volatile %15, %p : i32, !llvm.ptr
  %16 = nvvm.redux.sync or %i, %j : i32 -> i32
  llvm.store volatile %16, %p : i32, !llvm.ptr
  %17 = nvvm.redux.sync umax %i, %j : i32 -> i32
  llvm.store volatile %17, %p : i32, !llvm.ptr
  %18 = nvvm.redux.sync umin %i, %j : i32 -> i32
  llvm.store volatile %18, %p : i32, !llvm.ptr
  %19 = nvvm.redux.sync xor %i, %j : i32 -> i32
  llvm.store volatile %19, %p : i32, !llvm.ptr
  %20 = nvvm.redux.sync fmin %x, %i {abs = true, nan = true} : f32 -> f32
  llvm.store volatile %20, %p : f32, !llvm.ptr
  %21 = nvvm.redux.sync fmax %x, %i {nan = true} : f32 -> f32
  llvm.store volatile %21, %p : f32, !llvm.ptr
  %22 = nvvm.redux.sync fmax %x, %i : f32 -> f32
  llvm.store volatile %22, %p : f32, !llvm.ptr
  %23 = nvvm.rcp.approx.ftz.f %x : f32
  llvm.store volatile %23, %p : f32, !llvm.ptr
  %24 = nvvm.read.ptx.sreg.laneid range <i32, 0, 32> : i32
  llvm.store volatile %24, %p : i32, !llvm.ptr
  nvvm.barrier0
  nvvm.barrier
  nvvm.barrier id = %i
  nvvm.barrier id = %i number_of_threads = %j
  nvvm.bar.warp.sync %i : i32
  nvvm.cluster.arrive
  nvvm.cluster.arrive {aligned}
  nvvm.cluster.arrive.relaxed {aligned}
  nvvm.cluster.wait
  nvvm.cluster.wait {aligned}
  nvvm.nanosleep %i
  nvvm.breakpoint
  nvvm.exit
  llvm.return
}
llvm.func @kernel(%p: !llvm.ptr {llvm.byval = i32, nvvm.grid_constant}, %n: i32) attributes {
  gpu.kernel, no_inline, nvvm.kernel, nvvm.blocksareclusters, nvvm.cluster_dim = array<i32: 3>,
  nvvm.cluster_max_blocks = 4, nvvm.maxnreg = 6 : i32, nvvm.maxntid = array<i32: 1, 2, 3>, nvvm.minctasm = 5 : i32,
  nvvm.reqntid = array<i32: 1, 2>
} {
  llvm.return
}
llvm.func @declared() attributes {nvvm.kernel = 1 : ui1}
