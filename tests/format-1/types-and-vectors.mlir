!opaque = !llvm.struct<"opaque", opaque>
!type = !llvm.struct<0, opaque>
!type1 = !llvm.struct<1, (i8)>
!type2 = !llvm.struct<2, (i8)>
!_0 = !llvm.struct<"0", (i8)>
!empty = !llvm.struct<"empty", ()>
!with__quotes___ = !llvm.struct<"with \22quotes\22 \FF", (array<0 x i1>)>
!packed = !llvm.struct<"packed", packed (i8, !type1, !with__quotes___)>
!tuple = !llvm.struct<"tuple", (vector<[1]xi8>, vector<[1]xi8>)>
module attributes {llbridge.format = 1 : i64, llvm.source_filename = "types-and-vectors.ll"} {
  llvm.mlir.global external @huge() : !llvm.array<18446744073709551615 x array<0 x i8>>
  llvm.mlir.global external @hidden() : !opaque
  llvm.mlir.global external @numbered() : !type
  llvm.func @structs(!type1, !type2, !_0, !empty, !packed, !llvm.struct<()>, !llvm.struct<packed ()>, !tuple)
  llvm.func @scalars(i1, i8388608, f16, bf16, f32, f64, f80, f128, !llvm.ppc_fp128)
  llvm.func @targets(!llvm.target<"plain">, !llvm.target<"riscv.vector.tuple", vector<[8]xi8>, 2>) -> !llvm.target<"spirv.Image", !llvm.void, i32, 0, 4294967295>
  llvm.func @llvm.x86.tilestored64.internal(i16, i16, !llvm.ptr, i64, !llvm.x86_amx) attributes {passthrough = ["nounwind"]}
  llvm.func @tiles(%v: vector<256xi32>, %p: !llvm.ptr) {
    %0 = llvm.mlir.constant(1 : i16) : i16
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.mlir.zero : !llvm.target<"spirv.Event">
    %3 = llvm.mlir.poison : !llvm.target<"spirv.Event">
    %tile = llvm.bitcast %v : vector<256xi32> to !llvm.x86_amx
    llvm.call @llvm.x86.tilestored64.internal(%0, %0, %p, %1, %tile) : (i16, i16, !llvm.ptr, i64, !llvm.x86_amx) -> ()
    llvm.store %2, %p {alignment = 8 : i64} : !llvm.target<"spirv.Event">, !llvm.ptr
    llvm.store %3, %p {alignment = 8 : i64} : !llvm.target<"spirv.Event">, !llvm.ptr
    llvm.return
  }
  llvm.func @lanes(%v: vector<4xi8>, %s: vector<[2]x!llvm.ptr>, %a: !llvm.struct<(i8, array<2 x i16>)>) {
    %0 = llvm.mlir.constant(true) : i1
    %1 = llvm.mlir.zero : !llvm.ptr
    %2 = llvm.mlir.constant(1 : i128) : i128
    %3 = llvm.mlir.undef : vector<4xi8>
    %4 = llvm.mlir.poison : vector<[2]x!llvm.ptr>
    %5 = llvm.mlir.constant(dense<[1, 2]> : tensor<2xi16>) : !llvm.array<2 x i16>
    %6 = llvm.mlir.poison : !llvm.array<4294967296 x i8>
    %7 = llvm.extractelement %v[%0 : i1] : vector<4xi8>
    %8 = llvm.insertelement %1, %s[%2 : i128] : vector<[2]x!llvm.ptr>
    %9 = llvm.shufflevector %v, %3 [7, -1, 0] : vector<4xi8>
    %10 = llvm.shufflevector %s, %4 [0, 0, 0, 0] : vector<[2]x!llvm.ptr>
    %11 = llvm.shufflevector %s, %4 [-1] : vector<[2]x!llvm.ptr>
    %12 = llvm.extractvalue %a[1, 1] : !llvm.struct<(i8, array<2 x i16>)>
    %13 = llvm.insertvalue %5, %a[1] : !llvm.struct<(i8, array<2 x i16>)>
    %14 = llvm.extractvalue %6[4294967295] : !llvm.array<4294967296 x i8>
    llvm.return
  }
}
