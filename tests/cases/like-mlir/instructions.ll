; The ops for instructions and constants that the other cases have no need of.
@resolved = ifunc void (), ptr @resolve

declare void @may_throw()
declare i32 @personality(...)

define ptr @resolve() {
  ret ptr dso_local_equivalent @may_throw
}

define i64 @integers(i32 %a, i32 %b, ptr %p) {
  %1 = add nsw i32 %a, %b
  %2 = sub nuw i32 %1, 3
  %3 = sdiv exact i32 %2, %b
  %4 = udiv i32 %3, %a
  %5 = srem i32 %4, %b
  %6 = urem i32 %5, %a
  %7 = ashr exact i32 %6, %b
  %8 = lshr i32 %7, %a
  %9 = and i32 %8, %b
  %10 = or disjoint i32 %9, %a
  %11 = xor i32 %10, %1
  %12 = freeze i32 %11
  %13 = atomicrmw volatile umax ptr %p, i32 %12 syncscope("agent") acq_rel
  %14 = cmpxchg weak ptr %p, i32 %13, i32 undef seq_cst acquire
  %15 = icmp ult i32 %13, %a
  %16 = zext nneg i1 %15 to i128
  %17 = trunc nuw i128 %16 to i16
  %18 = sext i16 %17 to i64
  ret i64 %18
}

define ptr addrspace(1) @floats(<2 x double> %pair, double %b, ptr %list) {
  %a = extractelement <2 x double> %pair, i32 1
  %c = va_arg ptr %list, double
  %1 = fadd nnan double %a, %b
  %2 = fsub double %1, %c
  %3 = fmul contract double %2, %b
  %4 = fdiv arcp double %3, %a
  %5 = frem double %4, %b
  %6 = fptrunc double %5 to float
  %7 = fptosi float %6 to i32
  %8 = uitofp i32 %7 to double
  %9 = fptoui double %8 to i64
  %10 = inttoptr i64 %9 to ptr
  %11 = addrspacecast ptr %10 to ptr addrspace(1)
  ret ptr addrspace(1) %11
}

define void @jumps(ptr %slot) personality ptr @personality {
  store volatile ptr blockaddress(@jumps, %call), ptr %slot
  %target = load volatile ptr, ptr %slot
  indirectbr ptr %target, [label %call, label %done]
call:
  invoke void @may_throw() to label %done unwind label %pad
done:
  call void @llvm.sideeffect()
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %caught
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
