// The ops of the ROCDL dialect, apart from most ids, and its attributes.
llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
llvm.func @plain() attributes {rocdl.kernel} {
  llvm.return
}
llvm.func @bounded() attributes {
  rocdl.kernel, rocdl.flat_work_group_size = "6,6", rocdl.reqd_work_group_size = array<i32: 1, 2, 3>,
  rocdl.uniform_work_group_size = false, rocdl.unsafe_fp_atomics = true, rocdl.waves_per_eu = 2
} {
  llvm.return
}
llvm.func @overridden() attributes {
  rocdl.kernel, rocdl.flat_work_group_size = "3,4", rocdl.max_flat_work_group_size = 77
} {
  llvm.return
}
llvm.func @own_default() attributes {rocdl.kernel, passthrough = [["amdgpu-flat-work-group-size", "9,9"]]}
llvm.func @ops(%p: !llvm.ptr, %i: i32, %j: i32, %k: i32, %l: i64, %x: f32, %y: f32, %b: i1) {
  %0 = rocdl.workgroup.dim.y range <i32, 1, 65> : i32
  %1 = llvm.sext %0 : i32 to i64
  llvm.store volatile %1, %p : i64, !llvm.ptr
  %2 = rocdl.grid.dim.z range <i32, 1, 2147483648> : i64
  llvm.store volatile %2, %p : i64, !llvm.ptr
  %3 = rocdl.workitem.id.x range <i32, 0, 64> : i32
  llvm.store volatile %3, %p : i32, !llvm.ptr
  %4 = rocdl.ballot %b : i64
  llvm.store volatile %4, %p : i64, !llvm.ptr
  %5 = rocdl.mbcnt.lo %i, %j {res_attrs = [{llvm.noundef}]} : (i32, i32) -> i32
  llvm.store volatile %5, %p : i32, !llvm.ptr
  %6 = rocdl.mbcnt.hi %i, %j : (i32, i32) -> i32
  llvm.store volatile %6, %p : i32, !llvm.ptr
  %7 = rocdl.ds_bpermute %i, %j : (i32, i32) -> i32
  llvm.store volatile %7, %p : i32, !llvm.ptr
  %8 = rocdl.readlane %i, %j : (i32, i32) -> i32
  llvm.store volatile %8, %p : i32, !llvm.ptr
  %pattern = llvm.mlir.constant(31 : i32) : i32
  %9 = rocdl.ds_swizzle %i, %pattern : (i32, i32) -> i32
  llvm.store volatile %9, %p : i32, !llvm.ptr
  %10 = rocdl.readfirstlane %x : f32
  llvm.store volatile %10, %p : f32, !llvm.ptr
  %11 = rocdl.update.dpp %x, %y with 322, 10, 15, false : f32
  llvm.store volatile %11, %p : f32, !llvm.ptr
  %12 = rocdl.permlanex16 %x, %y, %i, %j, true, false : f32, i32
  %13 = rocdl.permlane16.swap %i, %j, false, true : (i32, i32) -> !llvm.struct<(i32, i32)>
  llvm.store volatile %13, %p : !llvm.struct<(i32, i32)>, !llvm.ptr
  %14 = rocdl.permlane32.swap %i, %j, false, true : (i32, i32) -> !llvm.struct<(i32, i32)>
  llvm.store volatile %14, %p : !llvm.struct<(i32, i32)>, !llvm.ptr
  %15 = rocdl.cos %x f32 -> f32
  llvm.store volatile %15, %p : f32, !llvm.ptr
  %17 = rocdl.exp2 %x f32 -> f32
  llvm.store volatile %17, %p : f32, !llvm.ptr
  %18 = rocdl.log %x f32 -> f32
  llvm.store volatile %18, %p : f32, !llvm.ptr
  %19 = rocdl.rcp %x f32 -> f32
  llvm.store volatile %19, %p : f32, !llvm.ptr
  %20 = rocdl.sin %x f32 -> f32
  llvm.store volatile %20, %p : f32, !llvm.ptr
  %21 = rocdl.sqrt %x f32 -> f32
  llvm.store volatile %21, %p : f32, !llvm.ptr
  %22 = rocdl.tanh %x f32 -> f32
  llvm.store volatile %22, %p : f32, !llvm.ptr
  %23 = rocdl.fmed3 %x, %y, %x : f32
  llvm.store volatile %23, %p : f32, !llvm.ptr
  llvm.store volatile %11, %p : f32, !llvm.ptr
  rocdl.barrier
  rocdl.barrier {rocdl.last_use}
  rocdl.s.barrier
  rocdl.s.barrier.signal id = -1
  rocdl.s.barrier.wait id = -1
  rocdl.sched.barrier 2
  rocdl.s.waitcnt 3
  rocdl.s.wait.dscnt 0
  rocdl.s.wait.expcnt 1
  rocdl.s.wait.loadcnt 2
  rocdl.s.wait.storecnt 3
  %24 = llvm.load %p {rocdl.last_use} : !llvm.ptr -> f32
  llvm.store volatile %24, %p : f32, !llvm.ptr
  %25 = llvm.atomicrmw fadd %p, %x monotonic
    {rocdl.ignore_denormal_mode, rocdl.no_fine_grained_memory, rocdl.no_remote_memory} : !llvm.ptr, f32
  llvm.return
}
