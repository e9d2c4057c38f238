llvm.mlir.global @sparse(sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
llvm.mlir.global @resource(dense_resource<blob> : tensor<2xi16>) : !llvm.array<2 x i16>

{-# dialect_resources: { builtin: { blob: "0x0200000001000200" } } #-}

// $ llbridge export in.mlir | grep global
// in.mlir:4:2: error: expected operation name in quotes
// {-# dialect_resources: { builtin: { blob: "0x0200000001000200" } } #-}
//  ^
// [exit 1]
