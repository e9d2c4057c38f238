// Values that MLIR reads loosely against their types.
llvm.mlir.global @index(-3 : index) : i32
llvm.mlir.global @unsigned(254 : ui8) : i32
llvm.mlir.global @bool(true) : i32
llvm.mlir.global @fp8(1.5 : f8E4M3FN) : i8
llvm.mlir.global @string("ab\00")
llvm.mlir.global @matrix(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>) : !llvm.array<2 x array<3 x i16>>
llvm.mlir.global @rows(dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
llvm.mlir.global @splat(dense<7> : tensor<2x2x2xi8>) : !llvm.array<2 x array<2 x array<2 x i8>>>
llvm.mlir.global @huge(dense<0> : tensor<100000x100000xi32>) : !llvm.array<100000 x array<100000 x i32>>
llvm.mlir.global @indices(dense<[1, -2]> : tensor<2xindex>) : !llvm.array<2 x i32>
llvm.mlir.global @bits(dense<[true, false, true]> : tensor<3xi1>) : !llvm.array<3 x i1>
llvm.mlir.global @complex(dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<2 x struct<(f32, f32)>>
llvm.mlir.global @complex_splat(dense<(0, 1)> : tensor<2x2xcomplex<i8>>) : !llvm.array<2 x array<2 x struct<(i8, i8)>>>
llvm.mlir.global @structs([[1 : i32, 2.0], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i32, f64)>>
llvm.mlir.global internal @no_value() : i32
llvm.mlir.global extern_weak @weak(1 : i32) : i32
llvm.mlir.global_dtors dtors = [], priorities = [], data = []

llvm.func @subnormal() -> i1 {
  %0 = llvm.mlir.constant(0x00000001 : f32) : f32
  %1 = llvm.mlir.zero : f32
  %2 = llvm.fcmp "oeq" %0, %1 : f32
  llvm.return %2 : i1
}

llvm.func @scalable() -> vector<[4]xi32> {
  %0 = llvm.mlir.constant(dense<3> : vector<[4]xindex>) : vector<[4]xi32>
  llvm.return %0 : vector<[4]xi32>
}
llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
%outside = llvm.mlir.constant(1 : i32) : i32
