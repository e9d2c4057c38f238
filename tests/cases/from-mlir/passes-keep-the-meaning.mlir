// `opt` stands in for mlir-opt, so MLIR reads what its passes leave of MLIR's text.
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false,
  emissionKind = Full>
#kernel = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "kernel", file = #file,
  subprogramFlags = Definition, type = <>>
#start = loc(fused<#kernel>["a.c":2:1])
gpu.module @device {
  gpu.func @unlowered() kernel {
    gpu.return
  }
}
llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf,
  total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 2, num_functions = 1,
  detailed_summary = <cut_off = 990000, min_count = 5, num_counts = 1>>>]
llvm.func @on_the_stack(!llvm.array<2 x f32> {llvm.alignstack = 8 : i64})
llvm.mlir.global weak @defined_without_a_value() : i32
llvm.mlir.global internal @unused(1 : i32) : i32
llvm.func @kernel(%again: i1) attributes {nvvm.kernel, tt.note = 1 : i32} {
  llvm.br ^loop
^loop:
  nvvm.barrier0
  llvm.cond_br %again, ^loop, ^done {loop_annotation = #llvm.loop_annotation<mustProgress = true, startLoc = #start>}
^done:
  llvm.return
} loc(#start)

// $ llbridge opt in.mlir --symbol-dce | diff - <(llbridge opt in.mlir)
// 12a13
// >   llvm.func @on_the_stack(!llvm.array<2 x f32> {llvm.alignstack = 8 : i64})
// 13a15
// >   llvm.mlir.global internal @unused(1 : i32) : i32
// [exit 1]
// $ llbridge opt in.mlir --symbol-dce --strip-debuginfo --remarks-filter=strip-debuginfo | mlir-opt
// a.c:2:1: remark: [Passed] strip-debuginfo:stripped func=kernel {records=0}
// #loop_annotation = #llvm.loop_annotation<mustProgress = true>
// module {
//   gpu.module @device {
//     gpu.func @unlowered() kernel {
//       gpu.return
//     }
//   }
//   llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 2, num_functions = 1, detailed_summary = <cut_off = 990000, min_count = 5, num_counts = 1>>>]
//   llvm.mlir.global weak @defined_without_a_value() {addr_space = 0 : i32} : i32
//   llvm.func @kernel(%arg0: i1) attributes {nvvm.kernel, tt.note = 1 : i32} {
//     llvm.br ^bb1
//   ^bb1:  // 2 preds: ^bb0, ^bb1
//     nvvm.barrier0
//     llvm.cond_br %arg0, ^bb1, ^bb2 {loop_annotation = #loop_annotation}
//   ^bb2:  // pred: ^bb1
//     llvm.return
//   }
// }
//
// $ llbridge opt in.mlir --annotate-hot-loops -o out.mlir; grep -o 'gpu.func\|tt.note\|nvvm.kernel\|<error\|alignstack' out.mlir
// alignstack
// nvvm.kernel
// tt.note
// <error
// gpu.func
// $ mlir-translate --mlir-to-llvmir out.mlir | grep '^@\|^define\|call'
// @defined_without_a_value = weak global i32 undef
// @unused = internal global i32 1
// define ptx_kernel void @kernel(i1 %0) !dbg !15 {
//   call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !19
// ; Function Attrs: convergent nocallback nounwind
// attributes #0 = { convergent nocallback nounwind }
// $ llbridge opt in.mlir --symbol-dce --no-upstream 2>&1 | grep 'warning\|^module'
// in.mlir:8:1: warning: 'gpu.module' op is device code, and is left out with all that it holds; to export it, make it a file's only 'module'
// module attributes {llbridge.format = 1 : i64} {
//   llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 2, num_functions = 1, detailed_summary = <cut_off = 990000, min_count = 5, num_counts = 1>>>, #llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
