!buffer = memref<?xf32>
#shared = [1, "two"]
"other.loop"() <{step = 2}> ({
^bb0(%i: index):
  %pair:2 = "other.split"(%i) {tag = #other.tag<#shared, "a>b">} : (index) -> (!buffer, !other.handle<!buffer>)
  "other.yield"(%pair#1) : (!other.handle<!buffer>) -> () loc("in.c":1:2 to :9)
}, {
  %i = "other.fresh"() : () -> tuple<i1, f32> loc(callsite("inner" at fused<"why">["a.c":3:4, unknown]))
}) : () -> ()

// $ llbridge opt in.mlir --allow-unregistered-dialect | tee out.mlir
// !type = memref<?xf32>
// module {
//   "other.loop"() <{step = 2 : i64}> ({
//   ^bb1(%0: index):
//     %1, %2 = "other.split"(%0) {tag = #other.tag<[1 : i64, "two"], "a>b">} : (index) -> (!type, !other.handle<!type>)
//     "other.yield"(%2) : (!other.handle<!type>) -> () loc("in.c":1:2 to 1:9)
//   }, {
//     %3 = "other.fresh"() : () -> tuple<i1, f32> loc(callsite("inner" at fused<"why">["a.c":3:4, unknown]))
//   }) : () -> ()
// }
// $ llbridge opt out.mlir --allow-unregistered-dialect | diff - out.mlir
// $ mlir-opt --allow-unregistered-dialect out.mlir -o /dev/null
// $ printf 'module attributes {a.b = #other.tag<\xFF>} {}' | llbridge opt --allow-unregistered-dialect 2>&1 | head -1
// <stdin>:1:26: error: the text of this type or attribute is not UTF-8
// [exit 1]
