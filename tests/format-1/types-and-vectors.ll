source_filename = "types-and-vectors.ll"

%0 = type opaque
%1 = type { i8 }
%2 = type { i8 }
%opaque = type opaque
%"0" = type { i8 }
%empty = type {}
%packed = type <{ i8, %1, %"with \22quotes\22 \FF" }>
%"with \22quotes\22 \FF" = type { [0 x i1] }
%tuple = type { <vscale x 1 x i8>, <vscale x 1 x i8> }

@huge = external global [18446744073709551615 x [0 x i8]]
@hidden = external global %opaque
@numbered = external global %0

declare void @structs(%1, %2, %"0", %empty, %packed, {}, <{}>, %tuple)

declare void @scalars(i1, i8388608, half, bfloat, float, double, x86_fp80, fp128, ppc_fp128)

declare target("spirv.Image", void, i32, 0, 4294967295) @targets(target("plain"), target("riscv.vector.tuple", <vscale x 8 x i8>, 2))

; Function Attrs: nounwind
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx) #0

define void @tiles(<256 x i32> %v, ptr %p) {
  %tile = bitcast <256 x i32> %v to x86_amx
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx %tile)
  store target("spirv.Event") zeroinitializer, ptr %p, align 8
  store target("spirv.Event") poison, ptr %p, align 8
  ret void
}

define void @lanes(<4 x i8> %v, <vscale x 2 x ptr> %s, { i8, [2 x i16] } %a) {
  %1 = extractelement <4 x i8> %v, i1 true
  %2 = insertelement <vscale x 2 x ptr> %s, ptr null, i128 1
  %3 = shufflevector <4 x i8> %v, <4 x i8> undef, <3 x i32> <i32 7, i32 poison, i32 0>
  %4 = shufflevector <vscale x 2 x ptr> %s, <vscale x 2 x ptr> poison, <vscale x 4 x i32> zeroinitializer
  %5 = shufflevector <vscale x 2 x ptr> %s, <vscale x 2 x ptr> poison, <vscale x 1 x i32> poison
  %6 = extractvalue { i8, [2 x i16] } %a, 1, 1
  %7 = insertvalue { i8, [2 x i16] } %a, [2 x i16] [i16 1, i16 2], 1
  %8 = extractvalue [4294967296 x i8] poison, 4294967295
  ret void
}

attributes #0 = { nounwind }
