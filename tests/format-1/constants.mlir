module attributes {llbridge.format = 1 : i64, llvm.source_filename = "constants.ll"} {
  llvm.mlir.global external @g(dense<[1, -1, 0, 2147483647]> : tensor<4xi32>) : !llvm.array<4 x i32>
  llvm.mlir.global external @far(#llvm.undef) {addr_space = 1 : i32} : i8
  llvm.mlir.global external constant @text("a\00\22\5C\FF\0A")
  llvm.mlir.global external constant @one(dense<-9223372036854775808> : tensor<1xi64>) : !llvm.array<1 x i64>
  llvm.mlir.global external constant @same(dense<[7, 7, 7]> : tensor<3xi16>) : !llvm.array<3 x i16>
  llvm.mlir.global external constant @bits([true, false, #llvm.undef]) : !llvm.array<3 x i1>
  llvm.mlir.global external constant @wide([-18446744073709551616 : i65, 18446744073709551615 : i128, -1 : i200]) : !llvm.struct<(i65, i128, i200)>
  llvm.mlir.global external constant @halves(dense<[0x7C01, -0.0]> : tensor<2xf16>) : !llvm.array<2 x f16>
  llvm.mlir.global external constant @brains(dense<[0x7F81, 0xFF80]> : vector<2xbf16>) : vector<2xbf16>
  llvm.mlir.global external constant @singles(dense<[0x7F800001, 1.0e-45, -0.0]> : tensor<3xf32>) : !llvm.array<3 x f32>
  llvm.mlir.global external constant @doubles([0xFFF0000000000001 : f64, 0.1 : f64]) : !llvm.struct<(f64, f64)>
  llvm.mlir.global external constant @negative_zero(dense<-0.0> : vector<2xf64>) : vector<2xf64>
  llvm.mlir.global external constant @extended([0x7FFF8000000000000001 : f80, 0x3FFFC000000000000001 : f80, 0x00000000000000000001 : f80]) : !llvm.array<3 x f80>
  llvm.mlir.global external constant @quad(0x3FFF0000000000000000000000000001 : f128) : f128
  llvm.mlir.global external constant @double_double([0x3C900000000000003FF0000000000000 : !llvm.ppc_fp128, 0x80000000000000000000000000000000 : !llvm.ppc_fp128]) : !llvm.array<2 x !llvm.ppc_fp128>
  llvm.mlir.global external constant @nested([["ab", #llvm.zero], [@g, #llvm.poison], [1 : i8, #llvm.undef]]) : !llvm.struct<(array<2 x array<2 x i8>>, vector<2x!llvm.ptr>, struct<packed (i8, struct<()>)>)>
  llvm.mlir.global external @address(#llvm.expr<getelementptr(@g : !llvm.ptr, 0 : i64, 1 : i32) {elem_type = !llvm.array<4 x i32>, inrange = [-4 : i64, 12 : i64], noWrapFlags = 7 : i32}>) : !llvm.ptr
  llvm.mlir.global external @addresses(#llvm.expr<getelementptr(@g : !llvm.ptr, dense<[1, 2]> : vector<2xi64>) {elem_type = i8, noWrapFlags = 2 : i32}>) : vector<2x!llvm.ptr>
  llvm.mlir.global external @distance(#llvm.expr<trunc(#llvm.expr<sub(#llvm.expr<ptrtoint(@g : !llvm.ptr)> : i64, #llvm.expr<ptrtoaddr(@text : !llvm.ptr)> : i64) {overflowFlags = 3 : i32}> : i64)>) : i32
  llvm.mlir.global external @mixed(#llvm.expr<inttoptr(#llvm.expr<xor(#llvm.expr<add(#llvm.expr<ptrtoint(@g : !llvm.ptr)> : i64, 1 : i64) {overflowFlags = 1 : i32}> : i64, 2 : i64)> : i64)>) : !llvm.ptr
  llvm.mlir.global external @near(#llvm.expr<addrspacecast(@far : !llvm.ptr<1>)>) : !llvm.ptr
  llvm.mlir.global external @lane(#llvm.expr<extractelement(#llvm.expr<bitcast(#llvm.expr<ptrtoint(@g : !llvm.ptr)> : i64)> : vector<2xi32>, #llvm.expr<ptrtoint(@text : !llvm.ptr)> : i64)>) : i32
  llvm.mlir.global external @inserted(#llvm.expr<insertelement(#llvm.zero : vector<2xi32>, 1 : i32, #llvm.expr<ptrtoint(@g : !llvm.ptr)> : i64)>) : vector<2xi32>
  llvm.mlir.global external @wrapped([#llvm.dso_local_equivalent<@f>, #llvm.no_cfi<@f>]) : !llvm.array<2 x ptr>
  llvm.mlir.global external @signed(#llvm.ptrauth<@f : !llvm.ptr, 1 : i32, 0 : i64, #llvm.zero : !llvm.ptr, #llvm.zero : !llvm.ptr>) : !llvm.ptr
  llvm.mlir.global external @discriminated(#llvm.ptrauth<@f : !llvm.ptr, 2 : i32, 1234 : i64, @discriminated : !llvm.ptr, @g : !llvm.ptr>) : !llvm.ptr
  llvm.func @f(%p: !llvm.ptr) {
    %0 = llvm.mlir.constant(dense<-3> : vector<[4]xi32>) : vector<[4]xi32>
    %1 = llvm.mlir.constant(dense<true> : vector<[1]xi1>) : vector<[1]xi1>
    %2 = llvm.mlir.constant(dense<-0.0> : vector<[2]xf64>) : vector<[2]xf64>
    %3 = llvm.mlir.constant(#llvm.expr<shufflevector(#llvm.expr<insertelement(#llvm.poison : vector<[2]x!llvm.ptr>, @g : !llvm.ptr, 0 : i64)> : vector<[2]x!llvm.ptr>, #llvm.poison : vector<[2]x!llvm.ptr>) {mask = array<i32: 0, 0>}>) : vector<[2]x!llvm.ptr>
    %4 = llvm.mlir.constant(#llvm.expr<shufflevector(#llvm.expr<insertelement(#llvm.poison : vector<[2]xi64>, #llvm.expr<ptrtoint(@g : !llvm.ptr)> : i64, 0 : i64)> : vector<[2]xi64>, #llvm.poison : vector<[2]xi64>) {mask = array<i32: 0, 0>}>) : vector<[2]xi64>
    %5 = llvm.mlir.zero : vector<[2]xi8>
    %6 = llvm.mlir.constant([#llvm.no_cfi<@f>, #llvm.poison]) : !llvm.struct<(ptr, i8)>
    %7 = llvm.dso_local_equivalent @f : !llvm.ptr
    %8 = llvm.mlir.constant(#llvm.ptrauth<@g : !llvm.ptr, 0 : i32, 1 : i64, #llvm.zero : !llvm.ptr, #llvm.zero : !llvm.ptr>) : !llvm.ptr
    %9 = llvm.mlir.constant("hi") : !llvm.array<2 x i8>
    llvm.store %0, %p {alignment = 16 : i64} : vector<[4]xi32>, !llvm.ptr
    llvm.store %1, %p {alignment = 1 : i64} : vector<[1]xi1>, !llvm.ptr
    llvm.store %2, %p {alignment = 16 : i64} : vector<[2]xf64>, !llvm.ptr
    llvm.store %3, %p {alignment = 16 : i64} : vector<[2]x!llvm.ptr>, !llvm.ptr
    llvm.store %4, %p {alignment = 16 : i64} : vector<[2]xi64>, !llvm.ptr
    llvm.store %5, %p {alignment = 2 : i64} : vector<[2]xi8>, !llvm.ptr
    llvm.store %6, %p {alignment = 8 : i64} : !llvm.struct<(ptr, i8)>, !llvm.ptr
    llvm.store %7, %p {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    llvm.store %8, %p {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    llvm.store %9, %p {alignment = 1 : i64} : !llvm.array<2 x i8>, !llvm.ptr
    llvm.return
  }
}
