#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
llvm.func @pure() attributes {
  memory = #llvm.memory_effects<other = read, argMem = none, inaccessibleMem = write>,
  test.type = #llvm.di_subroutine_type<types = #llvm.di_void_result_type, #int>,
  test.options = #llvm.loopopts<interleave_count = 2, disable_unroll = false>
}
llvm.func @loops(%p: !llvm.ptr, %c: i1) {
  llvm.br ^a
^a:
  llvm.cond_br %c, ^a, ^b {llvm.loop = {options = #llvm.loopopts<pipeline_initiation_interval = 3, disable_licm = true>}}
^b:
  llvm.cond_br %c, ^b, ^c {llvm.loop = {options = #llvm.loopopts<disable_unroll = false, disable_pipeline = false>}}
^c:
  %0 = llvm.load %p {access_groups = [@groups::@one]} : !llvm.ptr -> i32
  llvm.cond_br %c, ^c, ^d {llvm.loop = {parallel_access = [@groups::@one, @groups::@two], options = #llvm.loopopts<disable_unroll = true>}}
^d:
  llvm.return
}
llvm.metadata @groups {
  llvm.access_group @one
  llvm.access_group @two
  llvm.return
}
llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = "SampleProfile",
  total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 2, num_functions = 1,
  is_partial_profile = 1 : i64, detailed_summary = [#llvm.profile_summary_detailed<cut_off = 100, min_count = 5, num_counts = 1>]>>]

// $ llbridge opt in.mlir
// #di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
// #di_subroutine_type = #llvm.di_subroutine_type<types = #llvm.di_null_type, #di_basic_type>
// #loop_annotation = #llvm.loop_annotation<licm = <disable = true>, pipeline = <initiationinterval = 3 : i32>>
// #access_group = #llvm.access_group<id = distinct[2489554787259834602]<>>
// #access_group1 = #llvm.access_group<id = distinct[199525712917816620]<>>
// #loop_annotation1 = #llvm.loop_annotation<unroll = <disable = true>, parallelAccesses = #access_group, #access_group1>
// module {
//   llvm.func @pure() attributes {memory_effects = #llvm.memory_effects<other = read, argMem = none, inaccessibleMem = write, errnoMem = read, targetMem0 = read, targetMem1 = read>, test.options = #llvm.loopopts<disable_unroll = false, interleave_count = 2>, test.type = #di_subroutine_type}
//   llvm.func @loops(%arg0: !llvm.ptr, %arg1: i1) {
//     llvm.br ^bb1
//   ^bb1:
//     llvm.cond_br %arg1, ^bb1, ^bb2 {loop_annotation = #loop_annotation}
//   ^bb2:
//     llvm.cond_br %arg1, ^bb2, ^bb3 {loop_annotation = #llvm.loopopts<disable_unroll = false, disable_pipeline = false>}
//   ^bb3:
//     %0 = llvm.load %arg0 {access_groups = [#access_group]} : !llvm.ptr -> i32
//     llvm.cond_br %arg1, ^bb3, ^bb4 {loop_annotation = #loop_annotation1}
//   ^bb4:
//     llvm.return
//   }
//   llvm.metadata @groups {
//     llvm.access_group @one
//     llvm.access_group @two
//     llvm.return
//   }
//   llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = SampleProfile, total_count = 9, max_count = 5, max_internal_count = 4, max_function_count = 3, num_counts = 2, num_functions = 1, is_partial_profile = 1, detailed_summary = <cut_off = 100, min_count = 5, num_counts = 1>>>]
// }
// $ llbridge export in.mlir 2> warnings | grep -E '^(!|attributes)|!llvm'
//   br i1 %1, label %3, label %4, !llvm.loop !13
//   br i1 %1, label %4, label %5, !llvm.loop !16
//   %6 = load i32, ptr %0, align 4, !llvm.access.group !19
//   br i1 %1, label %5, label %7, !llvm.loop !20
// attributes #0 = { memory(read, argmem: none, inaccessiblemem: write) }
// !llvm.module.flags = !{!0}
// !0 = !{i32 1, !"ProfileSummary", !1}
// !1 = !{!2, !3, !4, !5, !6, !7, !8, !9, !10}
// !2 = !{!"ProfileFormat", !"SampleProfile"}
// !3 = !{!"TotalCount", i64 9}
// !4 = !{!"MaxCount", i64 5}
// !5 = !{!"MaxInternalCount", i64 4}
// !6 = !{!"MaxFunctionCount", i64 3}
// !7 = !{!"NumCounts", i64 2}
// !8 = !{!"NumFunctions", i64 1}
// !9 = !{!"IsPartialProfile", i64 1}
// !10 = !{!"DetailedSummary", !11}
// !11 = !{!12}
// !12 = !{i32 100, i64 5, i32 1}
// !13 = distinct !{!13, !14, !15}
// !14 = !{!"llvm.licm.disable"}
// !15 = !{!"llvm.loop.pipeline.initiationinterval", i32 3}
// !16 = distinct !{!16, !17, !18}
// !17 = !{!"llvm.loop.unroll.disable", i1 false}
// !18 = !{!"llvm.loop.pipeline.disable", i1 false}
// !19 = distinct !{}
// !20 = distinct !{!20, !21, !22}
// !21 = !{!"llvm.loop.unroll.disable"}
// !22 = !{!"llvm.loop.parallel_accesses", !19, !23}
// !23 = distinct !{}
