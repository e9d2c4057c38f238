module attributes {
  n.bools = dense<[true, false, true]> : vector<3xi1>,
  n.floats = [1.0e-7, -0.0 : f32, 0.1 : f16, 0x7FA00001 : f32, 1.5 : f80, 1.e20 : bf16],
  n.hex = dense<"0x0100FFFF"> : tensor<2xi16>,
  n.ints = [255 : i8, 255 : ui8, -1 : i1, 0x10, 340282366920938463463374607431768211455 : i129],
  n.matrix = dense<[[1, 2], [3, 4]]> : tensor<2x2xi7>,
  n.packed = array<f32: 0.5, -2.0>,
  n.resource = dense_resource<blob> : tensor<2xi32>,
  n.sparse = sparse<[[0, 1], [1, 0]], [7, 9]> : tensor<2x2xi32>,
  n.splat = dense<2.5> : vector<[4]xf64>,
  "n.string with spaces" = "tab\t quote\" byte\FF"
} {}
{-# dialect_resources: { builtin: { blob: "0x040000000500000006000000" } } #-}

// $ llbridge opt in.mlir | tee out.mlir | sed 's/, \("\?n\.\)/\n\1/g'
// module attributes {n.bools = dense<[true, false, true]> : vector<3xi1>
// n.floats = [1.0e-7 : f64, -0.0 : f32, 0.0999755859375 : f16, 0x7FA00001 : f32, 1.5 : f80, 9.972771014849226e19 : bf16]
// n.hex = dense<[1, -1]> : tensor<2xi16>
// n.ints = [-1 : i8, 255 : ui8, true, 16 : i64, 340282366920938463463374607431768211455 : i129]
// n.matrix = dense<[[1, 2], [3, 4]]> : tensor<2x2xi7>
// n.packed = array<f32: 0.5, -2.0>
// n.resource = dense<[5, 6]> : tensor<2xi32>
// n.sparse = dense<[[0, 7], [9, 0]]> : tensor<2x2xi32>
// n.splat = dense<2.5> : vector<[4]xf64>
// "n.string with spaces" = "tab\09 quote\22 byte\FF"} {
// }
// $ llbridge opt out.mlir | diff - out.mlir
// $ mlir-opt out.mlir -o /dev/null
