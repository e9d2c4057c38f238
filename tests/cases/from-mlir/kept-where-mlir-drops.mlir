// mlir-translate loses each of these: a constructor's data, what a declaration says of its section
// and its streaming mode, a variable that is declared in a namespace, and the element type of an
// operand of assembly that has no result.
#file = #llvm.di_file<"a.cpp" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#variable = #llvm.di_global_variable<scope = #llvm.di_namespace<name = "n", scope = #unit, exportSymbols = false>,
  name = "g", file = #file, line = 1, type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">, isDefined = true>
llvm.mlir.global @g(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #variable>]} : i32
llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [@g]
llvm.func @streaming() attributes {arm_streaming, section = "far"}
llvm.func @start() {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  llvm.inline_asm has_side_effects operand_attrs = [{elementtype = i32}] "", "=*m" %g : (!llvm.ptr) -> ()
  llvm.return
}

// $ llbridge export in.mlir | grep 'ctors\|declare\|asm\|^attributes\|globals:'
// @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr @g }]
// declare void @streaming() #0 section "far"
//   call void asm sideeffect "", "=*m"(ptr elementtype(i32) @g)
// attributes #0 = { "aarch64_pstate_sm_enabled" }
// !3 = distinct !DICompileUnit(language: DW_LANG_C, file: !4, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !5)
