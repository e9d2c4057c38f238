// A function's static variable and enumeration, as clang 23 lists them, reach the debugger with each LLVM.
#di_file = #llvm.di_file<"count.c" in ".", checksumKind = CSK_MD5, checksum = "ffb477105fca65d71f622da40ee9248c">
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "char", sizeInBits = 8, encoding = DW_ATE_signed_char>
#di_subrange = #llvm.di_subrange<count = 4>
#di_composite_type = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_basic_type, sizeInBits = 32, elements = #di_subrange>
#di_global_variable = distinct #llvm.di_global_variable<file = #di_file, line = 5, type = #di_composite_type, isLocalToUnit = true, isDefined = true>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = #llvm.di_expression<>>
#di_compile_unit = distinct #llvm.di_compile_unit<sourceLanguage = DW_LANG_C11, file = #di_file, isOptimized = true, emissionKind = Full, nameTableKind = None, globals = #di_global_variable_expression>
#di_basic_type1 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_subroutine_type = #llvm.di_subroutine_type<types = #di_basic_type1>
#di_basic_type2 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "unsigned int", sizeInBits = 32, encoding = DW_ATE_unsigned>
#di_enumerator = #llvm.di_enumerator<name = "One", value = 1 : i2>
#di_composite_type1 = #llvm.di_composite_type<tag = DW_TAG_enumeration_type, name = "Step", file = #di_file, line = 4, scope = #di_subprogram, baseType = #di_basic_type2, sizeInBits = 32, elements = #di_enumerator>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "step", file = #di_file, line = 4, type = #di_composite_type1>
#di_subprogram = distinct #llvm.di_subprogram<compileUnit = #di_compile_unit, scope = #di_file, name = "main", file = #di_file, line = 2, scopeLine = 2, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type, flags = "Prototyped|AllCallsDescribed", keyInstructions = true, retainedNodes = #di_global_variable_expression1, #di_composite_type1, #di_local_variable>
#di_global_variable1 = distinct #llvm.di_global_variable<scope = #di_subprogram, name = "count", file = #di_file, line = 3, type = #di_basic_type1, isLocalToUnit = true, isDefined = true>
#di_global_variable_expression1 = #llvm.di_global_variable_expression<var = #di_global_variable1, expr = #llvm.di_expression<>>
#tbaa_root = #llvm.tbaa_root<id = "Simple C/C++ TBAA">
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "omnipotent char", members = {<#tbaa_root, 0>}>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_type_desc, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc1, offset = 0>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_const_type, baseType = #di_basic_type>
#di_derived_type1 = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_derived_type, sizeInBits = 64>
#di_subroutine_type1 = #llvm.di_subroutine_type<types = #di_basic_type1, #di_derived_type1, #llvm.di_null_type>
#di_subprogram1 = #llvm.di_subprogram<scope = #di_file, name = "printf", file = #di_file, line = 1, subprogramFlags = Optimized, type = #di_subroutine_type1, flags = Prototyped>
#md = #llvm.md<"__libc_errno", #tbaa_type_desc1, 0 : i64>
#md1 = #llvm.md<#md, #tbaa_type_desc1, 0 : i64>
module attributes {llbridge.format = 1 : i64, llbridge.llvm_version = 23 : i64, llvm.source_filename = "count.c"} {
  llvm.mlir.global internal unnamed_addr @main.count(4 : i32) {alignment = 4 : i64, dso_local, md.dbg = #di_global_variable_expression1} : i32
  llvm.mlir.global private unnamed_addr constant @".str"("%d\0A\00") {alignment = 1 : i64, dso_local, md.dbg = #di_global_variable_expression}
  llvm.func local_unnamed_addr @main() -> (i32 {llvm.range = #llvm.constant_range<i32, 0, 2>}) attributes {dso_local, md.dbg = #di_subprogram, passthrough = ["nofree", "nounwind", ["uwtable", "2"], ["min-legal-vector-width", "0"], ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"]]} {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.addressof @main.count : !llvm.ptr
    %2 = llvm.mlir.addressof @".str" : !llvm.ptr
    %3 = llvm.mlir.constant(2 : i32) : i32
    llvm.intr.dbg.value #di_local_variable = %0 : i32 loc(#di_subprogram:0:0)
    %4 = llvm.load %1 {alignment = 4 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> i32 loc(#di_subprogram:5:31)
    %5 = llvm.add %4, %0 : i32 loc(#di_subprogram:5:31 atom 3:2)
    llvm.store %5, %1 {alignment = 4 : i64, tbaa = [#tbaa_tag]} : i32, !llvm.ptr loc(#di_subprogram:5:31 atom 3:1)
    %6 = llvm.call tail @printf(%2, %5) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.dereferenceable = 1 : i64, llvm.nonnull, llvm.noundef}, i32 {llvm.noundef}) -> i32 loc(#di_subprogram:5:10)
    %7 = llvm.icmp "ne" %6, %3 : i32 loc(#di_subprogram:5:40 atom 4:3)
    %8 = llvm.zext %7 : i1 to i32 loc(#di_subprogram:5:40 atom 4:2)
    llvm.return %8 : i32 loc(#di_subprogram:5:3 atom 4:1)
  }
  llvm.func local_unnamed_addr @printf(!llvm.ptr {llvm.nocapture, llvm.noundef, llvm.readonly}, ...) -> (i32 {llvm.noundef}) attributes {md.dbg = #di_subprogram1, passthrough = ["nofree", "nounwind", ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"]]}
  llvm.named_metadata "llvm.dbg.cu" [#di_compile_unit]
  llvm.module_flags [#llvm.mlir.module_flag<max, "Dwarf Version", 5 : i32>, #llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>, #llvm.mlir.module_flag<min, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<max, "PIE Level", 2 : i32>, #llvm.mlir.module_flag<max, "uwtable", 2 : i32>, #llvm.mlir.module_flag<max, "debug-info-assignment-tracking", true>]
  llvm.named_metadata "llvm.errno.tbaa" [#md1]
}

// $ llbridge export in.mlir -o out.ll 2>warnings && clang -w out.ll -o program && ./program
// 5
// $ llvm-dwarfdump --name=count --name=Step program | grep -o 'DW_TAG.*' | sort
// DW_TAG_enumeration_type
// DW_TAG_variable
