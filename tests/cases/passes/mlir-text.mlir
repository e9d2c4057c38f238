// Passes on text with MLIR's meaning. A remark without a location stands at its op.

// expected-remark@below {{[Passed] symbol-dce:erased func=unused}}
llvm.func @unused() attributes {sym_visibility = "private"} { llvm.return }
llvm.func @used() attributes {sym_visibility = "private"} { llvm.return }

#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition,
                         type = #llvm.di_subroutine_type<>>
#loop = #llvm.loop_annotation<mustProgress = true, startLoc = loc(fused<#f>["a.c":2:3])>

llvm.func @f(%again: i1) {
  llvm.br ^head
^head:
  llvm.call @used() : () -> () loc(fused<#f>["a.c":3:5])
  llvm.cond_br %again, ^head, ^done {loop_annotation = #loop}
^done:
  llvm.return
} loc(fused<#f>["a.c":1:1])

// $ llbridge opt in.mlir --symbol-dce --remarks-filter='.*' --verify-diagnostics | grep -o 'llvm.func @[a-z]*'
// llvm.func @used
// llvm.func @f
// $ llbridge export in.mlir --strip-debuginfo | grep '!'
//   br i1 %0, label %2, label %3, !llvm.loop !0
// !0 = distinct !{!0, !1}
// !1 = !{!"llvm.loop.mustprogress"}
// $ llbridge opt in.mlir -p 'builtin.module(llvm.func(strip-debuginfo))' --remarks-filter='.*' --emit ll | grep -o '!dbg\|!DI[A-Za-z]*'
// a.c: remark: [Passed] strip-debuginfo:stripped func=f {records=0}
// !DICompileUnit
// !DIFile
// $ llbridge opt in.mlir --symbol-dce --remarks-filter='.*' --remark-format=yaml --out-dir out && grep Name: out/in.mlir.yaml
// Name:            erased
