; Every arithmetic, comparison and cast instruction, with each flag that it can have.

define void @integers(i32 %a, i32 %b, <2 x i7> %v) {
  %add = add nuw nsw i32 %a, %b
  %sub = sub nuw i32 %a, %b
  %mul = mul nsw i32 %a, %b
  %udiv = udiv exact i32 %a, %b
  %sdiv = sdiv exact i32 %a, %b
  %urem = urem i32 %a, %b
  %srem = srem i32 %a, %b
  %shl = shl nuw nsw <2 x i7> %v, splat (i7 3)
  %lshr = lshr exact i32 %a, %b
  %ashr = ashr exact i32 %a, %b
  %and = and i32 %a, %b
  %or = or disjoint i32 %a, %b
  %xor = xor i32 %a, -1
  %same = icmp samesign ult i32 %a, %b ; ONLY: llvm >= 20
  %lanes = icmp sge <2 x i7> %v, <i7 -64, i7 63>
  %frozen = freeze i32 %a
  ret void
}

define void @floats(float %a, float %b, i1 %c, { float, float } %pair) {
  %neg = fneg reassoc float %a
  %add = fadd nnan float %a, %b
  %sub = fsub ninf float %a, %b
  %mul = fmul nsz arcp float %a, %b
  %div = fdiv contract afn float %a, %b
  %rem = frem fast float %a, %b
  %never = fcmp false float %a, %b
  %unordered = fcmp nnan uno float %a, %b
  %always = fcmp true float %a, %b
  %one = select nsz i1 %c, float %a, float %b
  %both = select nnan i1 %c, { float, float } %pair, { float, float } zeroinitializer ; ONLY: llvm >= 20
  ret void
}

define void @casts(i64 %i, double %d, ptr %p, <2 x ptr> %ps) {
  %1 = trunc nuw nsw i64 %i to i1
  %2 = zext nneg i64 %i to i65
  %3 = sext i64 %i to i128
  %4 = fptoui double %d to i8
  %5 = fptosi double %d to i8
  %6 = uitofp nneg i64 %i to half
  %7 = sitofp i64 %i to bfloat
  %8 = fptrunc nnan double %d to float ; ONLY: llvm >= 20
  %9 = fpext fast double %d to ppc_fp128 ; ONLY: llvm >= 20
  %narrow = fptrunc double %d to half
  %widened = fpext half %narrow to float
  %10 = ptrtoint <2 x ptr> %ps to <2 x i16>
  %11 = ptrtoaddr ptr %p to i64 ; ONLY: llvm >= 22
  %12 = inttoptr i64 %i to ptr addrspace(3), !dereferenceable !0
  %13 = bitcast ptr %p to <1 x ptr>
  %14 = bitcast i64 %i to i64
  %15 = addrspacecast ptr %p to ptr addrspace(16777215)
  ret void
}

define i32 @on_constants() {
  %sum = add i32 1, 2
  %test = icmp eq i32 1, 1
  %cast = bitcast i32 7 to float
  %pick = select i1 true, i32 1, i32 2
  %address = getelementptr i8, ptr null, i64 0
  %member = extractvalue { i32 } { i32 4 }, 0
  ret i32 %sum
}

!0 = !{i64 8}
