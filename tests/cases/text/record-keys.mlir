// `in` is an infix only between two values.
module attributes {x.first = #llvm.thing<in = 1>, x.twice = #llvm.thing<1 in 2, in = 3>} {}

// -----

// A key is a word, a string or a type.
module attributes {x.key = #llvm.thing<a-b = 1>} {}

// $ llbridge opt --split-input-file in.mlir
// in.mlir:7:40: error: expected a parameter name
// module attributes {x.key = #llvm.thing<a-b = 1>} {}
//                                        ^
// module attributes {x.first = #llvm.thing<in = 1>, x.twice = #llvm.thing<1 in 2, in = 3>} {
// }
// // -----
// [exit 1]
