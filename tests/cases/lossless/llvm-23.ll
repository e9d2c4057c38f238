; What LLVM 23 brought, apart from its fields of debug info.
; REQUIRES: llvm >= 23

target datalayout = "e-pz:64:64-po3:32:32-ve"

module asm "plain"
module asm(target_features: "+c", target_cpu: "own")
    "first"
    "second"
module asm "plain again"

@byte = global b8 7
@wide = global b129 -1
@zero = global b16 0
@text = global [2 x b8] c"ab"
@words = global [2 x b16] [b16 1, b16 -2]
@odd = global [2 x b3] [b3 1, b3 2]
@lanes = global <2 x b32> <b32 1, b32 2>
@splat = global <4 x b8> splat (b8 3)
@mixed = global { b1, <2 x b8> } { b1 1, <2 x b8> <b8 poison, b8 1> }
@nulls = global <2 x ptr> splat (ptr null)
@floats = global <2 x float> splat (float 1.0)

declare void @dead(ptr dead_on_return, ptr dead_on_return(8))
declare void @modes() denormal_fpenv(preservesign|dynamic, float: positivezero|ieee)

define b64 @bytes(ptr %p, b64 %b, i1 %c) flatten noinline noipa nooutline prefalign(32) {
  %loaded = load b64, ptr %p
  %pointer = bitcast b64 %b to ptr
  %back = bitcast ptr %pointer to b64
  %number = bitcast b64 %loaded to i64
  store <vscale x 2 x b8> splat (b8 1), ptr %p
  call void @modes() flatten
  br i1 %c, label %first, label %second
first:
  br label %second
second:
  %either = phi b64 [ 5, %first ], [ %back, %0 ]
  ret b64 %either
}

define void @floating(ptr %p, i32 %i, float %f, <2 x float> %v) {
  %1 = uitofp nnan nneg i32 %i to float
  %2 = sitofp fast i32 %i to double
  %3 = atomicrmw fmaximumnum ptr %p, float %f seq_cst
  %4 = atomicrmw fminimumnum ptr %p, float %f seq_cst
  %5 = atomicrmw volatile elementwise fadd ptr %p, <2 x float> %v monotonic
  %6 = atomicrmw uinc_wrap ptr %p, i32 %i seq_cst
  ret void
}

!bytes = !{!0}
!0 = !{b8 1, [1 x b16] [b16 2], <2 x b8> splat (b8 1)}
