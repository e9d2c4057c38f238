; Every kind of constant and of constant expression. Numbers keep their bits.

@g = global [4 x i32] [i32 1, i32 -1, i32 0, i32 2147483647]
@far = addrspace(1) global i8 undef
@text = constant [6 x i8] c"a\00\22\5C\FF\0A"
@one = constant [1 x i64] [i64 -9223372036854775808]
@same = constant [3 x i16] [i16 7, i16 7, i16 7]
@bits = constant [3 x i1] [i1 true, i1 false, i1 undef]
@wide = constant { i65, i128, i200 } { i65 -18446744073709551616, i128 18446744073709551615, i200 -1 }
@halves = constant [2 x half] [half 0xH7C01, half 0xH8000]
@brains = constant <2 x bfloat> <bfloat 0xR7F81, bfloat 0xRFF80>
@singles = constant [3 x float] [float 0x7FF0000020000000, float 0x36A0000000000000, float -0.0]
@doubles = constant { double, double } { double 0xFFF0000000000001, double 0.1 }
@negative_zero = constant <2 x double> splat (double -0.0)
@extended = constant [3 x x86_fp80] [x86_fp80 0xK7FFF8000000000000001, x86_fp80 0xK3FFFC000000000000001, x86_fp80 0xK00000000000000000001]
@quad = constant fp128 0xL00000000000000013FFF000000000000
@double_double = constant [2 x ppc_fp128] [ppc_fp128 0xM3FF00000000000003C90000000000000, ppc_fp128 0xM00000000000000008000000000000000]
@nested = constant { [2 x [2 x i8]], <2 x ptr>, <{ i8, {} }> } { [2 x [2 x i8]] [[2 x i8] c"ab", [2 x i8] zeroinitializer], <2 x ptr> <ptr @g, ptr poison>, <{ i8, {} }> <{ i8 1, {} undef }> }

@address = global ptr getelementptr inbounds nuw inrange(-4, 12) ([4 x i32], ptr @g, i64 0, i32 1)
@addresses = global <2 x ptr> getelementptr nusw (i8, ptr @g, <2 x i64> <i64 1, i64 2>)
@distance = global i32 trunc (i64 sub nuw nsw (i64 ptrtoint (ptr @g to i64), i64 ptrtoaddr (ptr @text to i64)) to i32) ; ONLY: llvm >= 22
@mixed = global ptr inttoptr (i64 xor (i64 add nsw (i64 ptrtoint (ptr @g to i64), i64 1), i64 2) to ptr)
@near = global ptr addrspacecast (ptr addrspace(1) @far to ptr)
@lane = global i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (ptr @g to i64) to <2 x i32>), i64 ptrtoint (ptr @text to i64))
@inserted = global <2 x i32> insertelement (<2 x i32> zeroinitializer, i32 1, i64 ptrtoint (ptr @g to i64))
@wrapped = global [2 x ptr] [ptr dso_local_equivalent @f, ptr no_cfi @f]
@signed = global ptr ptrauth (ptr @f, i32 1)
@discriminated = global ptr ptrauth (ptr @f, i32 2, i64 1234, ptr @discriminated, ptr @g) ; ONLY: llvm >= 22

define void @f(ptr %p) {
  store <vscale x 4 x i32> splat (i32 -3), ptr %p
  store <vscale x 1 x i1> splat (i1 true), ptr %p
  store <vscale x 2 x double> splat (double -0.0), ptr %p
  store <vscale x 2 x ptr> splat (ptr @g), ptr %p
  store <vscale x 2 x i64> splat (i64 ptrtoint (ptr @g to i64)), ptr %p
  store <vscale x 2 x i8> zeroinitializer, ptr %p
  store { ptr, i8 } { ptr no_cfi @f, i8 poison }, ptr %p
  store ptr dso_local_equivalent @f, ptr %p
  store ptr ptrauth (ptr @g, i32 0, i64 1), ptr %p
  store [2 x i8] c"hi", ptr %p
  ret void
}
