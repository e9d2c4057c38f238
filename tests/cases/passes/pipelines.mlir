// Pipelines, options and the mistakes in them.

llvm.func @f() {
  "no_dialect"() ({
    "a.b.c"() : () -> ()
  }) : () -> ()
  llvm.return
}

// $ opt() { llbridge opt in.mlir --allow-unregistered-dialect -o /dev/null "$@" 2>&1; }; \
//   opt --print-op-stats | diff - <(mlir-opt in.mlir --allow-unregistered-dialect --print-op-stats -o /dev/null 2>&1); \
//   opt -p ' builtin.module( llvm.func( print-op-stats{json=true} ) , print-op-stats{ json } )' --mlir-timing | grep -v '%\|Total'
// {
//   "a.b.c" : 1,
//   "llvm.func" : 1,
//   "llvm.return" : 1,
//   "no_dialect" : 1
// }
// {
//   "a.b.c" : 1,
//   "builtin.module" : 1,
//   "llvm.func" : 1,
//   "llvm.return" : 1,
//   "no_dialect" : 1
// }
// ===-------------------------------------------------------------------------===
//                          ... Execution time report ...
// ===-------------------------------------------------------------------------===
//
//   ----Wall Time----  ----Name----
// $ llbridge opt --print-op-stats=json --symbol-dce --mlir-print-ir-after-all -o /dev/null <<<'llvm.func @unused()'
// {
//   "builtin.module" : 1,
//   "llvm.func" : 1
// }
// // -----// IR Dump After print-op-stats //----- //
// module {
//   llvm.func @unused()
// }
// // -----// IR Dump After symbol-dce //----- //
// module {
// }
// $ llbridge opt -p 'symbol-dce'
// llbridge: error: invalid pass pipeline: expected the passes to be wrapped in 'builtin.module(...)'
// [exit 1]
// $ llbridge opt -p 'builtin.module(symbol-dce'
// llbridge: error: invalid pass pipeline: missing `)`
// [exit 1]
// $ llbridge opt -p 'builtin.module(cse)'
// llbridge: error: invalid pass pipeline: 'cse' does not refer to a registered pass; there are annotate-hot-loops, print-op-stats, rewrite-all, strip-debuginfo, symbol-dce, view-cfg
// [exit 1]
// $ llbridge opt -p 'builtin.module(llvm.func(symbol-dce))'
// llbridge: error: invalid pass pipeline: 'symbol-dce' works on a whole module, so it cannot stand in 'llvm.func(...)'
// [exit 1]
// $ llbridge opt -p 'builtin.module(func.func(symbol-dce))'
// llbridge: error: invalid pass pipeline: passes cannot be nested on 'func.func' here, only once and on 'llvm.func'
// [exit 1]
// $ llbridge opt --symbol-dce=deep
// llbridge: error: in the options of 'symbol-dce': no such option 'deep'
// [exit 1]
// $ llbridge opt --print-op-stats=json=2
// llbridge: error: in the options of 'print-op-stats': '2' is no value for 'json': provided string was not `true` or `false`
// [exit 1]
// $ llbridge opt --annotate-hot-loops='options={disable_licm=true, unroll=2}'
// llbridge: error: in the options of 'annotate-hot-loops': 'disable_licm=true, unroll=2' is no value for 'options': unknown loop option: unroll
// [exit 1]
// $ llbridge opt --annotate-hot-loops=cut-off=1000001
// llbridge: error: in the options of 'annotate-hot-loops': 'cut-off' is in millionths, so at most 1000000
// [exit 1]
// $ llbridge opt --view-cfg=function=g
// <stdin>: error: there is no function '@g' with a body to draw
// [exit 1]
// $ llbridge opt --remarks-filter-missed='a)(b'
// llbridge: error: invalid remark filter: regex parse error:
//     a)(b
//      ^
// error: unopened group
// [exit 1]
// $ llbridge opt --remark-format=bitstream -o /dev/null && llvm-remarkutil bitstream2yaml mlir-remarks.bitstream
// $ llbridge opt --remarks-output-file=no/such.yaml -o out.mlir 2>&1 | cut -d'(' -f1 || test ! -e out.mlir
// no/such.yaml: error: cannot write: No such file or directory
