#md = #llvm.md<8 : i64>
module attributes {llbridge.format = 1 : i64, llvm.source_filename = "arithmetic-and-casts.ll"} {
  llvm.func @integers(%a: i32, %b: i32, %v: vector<2xi7>) {
    %0 = llvm.mlir.constant([3 : i7, 3 : i7]) : vector<2xi7>
    %1 = llvm.mlir.constant(-1 : i32) : i32
    %2 = llvm.mlir.constant([-64 : i7, 63 : i7]) : vector<2xi7>
    %add = llvm.add %a, %b overflow<nsw, nuw> : i32
    %sub = llvm.sub %a, %b overflow<nuw> : i32
    %mul = llvm.mul %a, %b overflow<nsw> : i32
    %udiv = llvm.udiv exact %a, %b : i32
    %sdiv = llvm.sdiv exact %a, %b : i32
    %urem = llvm.urem %a, %b : i32
    %srem = llvm.srem %a, %b : i32
    %shl = llvm.shl %v, %0 overflow<nsw, nuw> : vector<2xi7>
    %lshr = llvm.lshr exact %a, %b : i32
    %ashr = llvm.ashr exact %a, %b : i32
    %and = llvm.and %a, %b : i32
    %or = llvm.or disjoint %a, %b : i32
    %xor = llvm.xor %a, %1 : i32
    %same = llvm.icmp samesign "ult" %a, %b : i32
    %lanes = llvm.icmp "sge" %v, %2 : vector<2xi7>
    %frozen = llvm.freeze %a : i32
    llvm.return
  }
  llvm.func @floats(%a: f32, %b: f32, %c: i1, %pair: !llvm.struct<(f32, f32)>) {
    %0 = llvm.mlir.zero : !llvm.struct<(f32, f32)>
    %neg = llvm.fneg %a {fastmathFlags = #llvm.fastmath<reassoc>} : f32
    %add = llvm.fadd %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : f32
    %sub = llvm.fsub %a, %b {fastmathFlags = #llvm.fastmath<ninf>} : f32
    %mul = llvm.fmul %a, %b {fastmathFlags = #llvm.fastmath<nsz, arcp>} : f32
    %div = llvm.fdiv %a, %b {fastmathFlags = #llvm.fastmath<contract, afn>} : f32
    %rem = llvm.frem %a, %b {fastmathFlags = #llvm.fastmath<fast>} : f32
    %never = llvm.fcmp "_false" %a, %b : f32
    %unordered = llvm.fcmp "uno" %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : f32
    %always = llvm.fcmp "_true" %a, %b : f32
    %one = llvm.select %c, %a, %b {fastmathFlags = #llvm.fastmath<nsz>} : i1, f32
    %both = llvm.select %c, %pair, %0 {fastmathFlags = #llvm.fastmath<nnan>} : i1, !llvm.struct<(f32, f32)>
    llvm.return
  }
  llvm.func @casts(%i: i64, %d: f64, %p: !llvm.ptr, %ps: vector<2x!llvm.ptr>) {
    %0 = llvm.trunc %i overflow<nsw, nuw> : i64 to i1
    %1 = llvm.zext nneg %i : i64 to i65
    %2 = llvm.sext %i : i64 to i128
    %3 = llvm.fptoui %d : f64 to i8
    %4 = llvm.fptosi %d : f64 to i8
    %5 = llvm.uitofp nneg %i : i64 to f16
    %6 = llvm.sitofp %i : i64 to bf16
    %7 = llvm.fptrunc %d {fastmathFlags = #llvm.fastmath<nnan>} : f64 to f32
    %8 = llvm.fpext %d {fastmathFlags = #llvm.fastmath<fast>} : f64 to !llvm.ppc_fp128
    %9 = llvm.ptrtoint %ps : vector<2x!llvm.ptr> to vector<2xi16>
    %10 = llvm.ptrtoaddr %p : !llvm.ptr to i64
    %11 = llvm.inttoptr %i {md.dereferenceable = #md} : i64 to !llvm.ptr<3>
    %12 = llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>
    %13 = llvm.bitcast %i : i64 to i64
    %14 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<16777215>
    llvm.return
  }
  llvm.func @on_constants() -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(2 : i32) : i32
    %2 = llvm.mlir.constant(7 : i32) : i32
    %3 = llvm.mlir.constant(true) : i1
    %4 = llvm.mlir.zero : !llvm.ptr
    %5 = llvm.mlir.constant(0 : i64) : i64
    %6 = llvm.mlir.constant([4 : i32]) : !llvm.struct<(i32)>
    %sum = llvm.add %0, %1 : i32
    %test = llvm.icmp "eq" %0, %0 : i32
    %cast = llvm.bitcast %2 : i32 to f32
    %pick = llvm.select %3, %0, %1 : i1, i32
    %address = llvm.getelementptr %4[%5] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %member = llvm.extractvalue %6[0] : !llvm.struct<(i32)>
    llvm.return %sum : i32
  }
}
