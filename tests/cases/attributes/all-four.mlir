// Module flags, loop metadata, memory effects and debug info, written by hand with MLIR's meaning.
#file = #llvm.di_file<"point.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = false, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#x = #llvm.di_derived_type<tag = DW_TAG_member, name = "x", baseType = #int, sizeInBits = 32>
#y = #llvm.di_derived_type<tag = DW_TAG_member, name = "y", baseType = #int, sizeInBits = 32, offsetInBits = 32>
#point = #llvm.di_composite_type<tag = DW_TAG_structure_type, name = "point", file = #file, line = 1, sizeInBits = 64, elements = #x, #y>
#signature = #llvm.di_subroutine_type<types = #llvm.di_null_type, #point, #llvm.di_null_type>
#spin = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "spin", file = #file, line = 3, subprogramFlags = Definition, type = #signature>
#p = #llvm.di_local_variable<scope = #spin, name = "p", file = #file, line = 3, arg = 1, type = #point>

module attributes {llvm.source_filename = "point.c"} {
llvm.func @spin(%p: !llvm.ptr, %again: i1, ...) attributes {
  memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = read>
} {
  llvm.intr.dbg.declare #p = %p : !llvm.ptr loc("point.c":3:10)
  llvm.br ^loop
^loop:
  llvm.cond_br %again weights([90, 10]), ^loop, ^done {loop_annotation = #llvm.loop_annotation<
    mustProgress = true, interleave = <count = 4 : i32>, unroll = <disable = true>>}
^done:
  llvm.return
} loc(fused<#spin>["point.c":3:1])

llvm.module_flags [
  #llvm.mlir.module_flag<min, "PIC Level", 2 : i32>,
  #llvm.mlir.module_flag<override, "target-abi", "lp64">,
  #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @spin, count = 7>]>,
  #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 100,
    max_count = 90, max_internal_count = 90, max_function_count = 10, num_counts = 2, num_functions = 1,
    is_partial_profile = 0, partial_profile_ratio = 0.5 : f64,
    detailed_summary = <cut_off = 900000, min_count = 90, num_counts = 1>, <cut_off = 999999, min_count = 10, num_counts = 2>>>
]
}

// REQUIRES: llvm >= 22
// $ llbridge export in.mlir -o before.ll && opt -passes=verify -disable-output before.ll
// $ llbridge import before.ll -o imported.mlir && llbridge export imported.mlir | diff - before.ll
// $ sed 's/total_count = 100/total_count = 101/' imported.mlir | llbridge export | diff before.ll -
// 31c31
// < !10 = !{!"TotalCount", i64 100}
// ---
// > !10 = !{!"TotalCount", i64 101}
// [exit 1]
// $ sed 's/<count = 4 : i32>/<count = 8 : i32>/' imported.mlir | llbridge export | diff before.ll -
// 59c59
// < !38 = !{!"llvm.loop.interleave.count", i32 4}
// ---
// > !38 = !{!"llvm.loop.interleave.count", i32 8}
// [exit 1]
// $ sed 's/argMem = read/argMem = write/' imported.mlir | llbridge export | diff before.ll -
// 4c4
// < ; Function Attrs: memory(argmem: read, inaccessiblemem: write, errnomem: readwrite, target_mem1: read)
// ---
// > ; Function Attrs: memory(argmem: write, inaccessiblemem: write, errnomem: readwrite, target_mem1: read)
// 16c16
// < attributes #0 = { memory(argmem: read, inaccessiblemem: write, errnomem: readwrite, target_mem1: read) }
// ---
// > attributes #0 = { memory(argmem: write, inaccessiblemem: write, errnomem: readwrite, target_mem1: read) }
// [exit 1]
// $ sed 's/name = "y"/name = "height"/' imported.mlir | llbridge export | diff before.ll -
// 51c51
// < !30 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !29, size: 32, offset: 32)
// ---
// > !30 = !DIDerivedType(tag: DW_TAG_member, name: "height", baseType: !29, size: 32, offset: 32)
// [exit 1]
