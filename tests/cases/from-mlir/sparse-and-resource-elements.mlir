llvm.mlir.global @sparse(sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
llvm.mlir.global @resource(dense_resource<blob> : tensor<2xi16>) : !llvm.array<2 x i16>

{-# dialect_resources: { builtin: { blob: "0x0200000001000200" } } #-}

// $ llbridge export in.mlir | grep global
// @sparse = global [2 x [2 x i32]] [[2 x i32] [i32 0, i32 5], [2 x i32] [i32 6, i32 0]]
// @resource = global [2 x i16] [i16 1, i16 2]
