; Allocations, accesses, addresses and atomics.

target datalayout = "e-p5:32:32-v96:128-ni:7:8-A5-G1-P2"

%pair = type { i8, [4 x { i16, <2 x float> }] }

define void @allocations(i8 %n) addrspace(2) {
  %one = alloca i32, align 4294967296, addrspace(5)
  %wide = alloca i32, i64 1, addrspace(5)
  %many = alloca %pair, i8 %n, addrspace(5)
  %arguments = alloca inalloca <{ i32 }>, addrspace(5)
  %error = alloca swifterror ptr, addrspace(5)
  %scalable = alloca <vscale x 2 x i64>, addrspace(5)
  ret void
}

define void @addresses(ptr %p, <2 x ptr> %ps, i64 %i) addrspace(0) {
  %none = getelementptr i8, ptr %p
  %a = getelementptr inbounds %pair, ptr %p, i64 %i, i32 1, i8 2, i32 1, i32 -1
  %b = getelementptr nusw i8, ptr %p, i32 268435455
  %c = getelementptr nuw i8, ptr %p, i32 268435456
  %d = getelementptr inbounds nuw i8, ptr %p, i32 -2147483648
  %e = getelementptr nusw nuw %pair, <2 x ptr> %ps, i32 0, <2 x i32> splat (i32 1)
  %f = getelementptr %pair, ptr %p, <2 x i64> <i64 0, i64 1>, <2 x i32> zeroinitializer
  ret void
}

define void @accesses(ptr %p, i32 %i, float %f, <2 x half> %h) {
  %1 = load volatile i32, ptr %p, align 1, !invariant.load !0, !nontemporal !1
  %2 = load atomic ptr, ptr %p syncscope("singlethread") unordered, align 8, !invariant.group !0
  %3 = load i32, ptr %p, !invariant.load !2
  store atomic volatile i32 %i, ptr %p syncscope("odd \22scope\FF") seq_cst, align 4, !invariant.group !0
  store i32 %i, ptr %p, !invariant.load !0 ; ONLY: llvm <= 22
  fence syncscope("agent") acq_rel
  %4 = cmpxchg weak volatile ptr %p, i32 0, i32 %i release acquire, align 16
  %5 = atomicrmw volatile xchg ptr %p, ptr null monotonic
  %6 = atomicrmw nand ptr %p, i32 %i acquire
  %7 = atomicrmw uinc_wrap ptr %p, i32 %i release
  %8 = atomicrmw udec_wrap ptr %p, i32 %i acq_rel
  %9 = atomicrmw usub_cond ptr %p, i32 %i seq_cst ; ONLY: llvm >= 20
  %10 = atomicrmw usub_sat ptr %p, i32 %i seq_cst ; ONLY: llvm >= 20
  %11 = atomicrmw fmaximum ptr %p, float %f seq_cst ; ONLY: llvm >= 21
  %12 = atomicrmw fminimum ptr %p, float %f seq_cst ; ONLY: llvm >= 21
  %13 = atomicrmw fadd ptr %p, <2 x half> %h seq_cst
  %14 = va_arg ptr %p, { i8, i8 }
  ret void
}

!0 = !{}
!1 = !{i32 1}
!2 = distinct !{}
