#alias_scope_domain = #llvm.alias_scope_domain<>
#alias_scope = #llvm.alias_scope<domain = #alias_scope_domain, description = "scope">
#md = #llvm.md<#alias_scope>
#access_group = #llvm.access_group<>
#alias_scope_domain1 = #llvm.alias_scope_domain<id = "domain", description = "">
#alias_scope1 = #llvm.alias_scope<id = "named", domain = #alias_scope_domain1>
#md1 = #llvm.md<#alias_scope1>
#tbaa_root = #llvm.tbaa_root
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "scalar", members = {<#tbaa_root, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0, constant = true>
#access_group1 = #llvm.access_group<>
#md2 = #llvm.md<#access_group, #access_group1>
#md3 = #llvm.md<#tbaa_type_desc, #tbaa_type_desc, 0 : i64, 0 : i64>
#tbaa_root1 = #llvm.tbaa_root<id = "root">
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "no offset", members = {<#tbaa_root1>}>
#tbaa_tag1 = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc1, offset = 0>
#md4 = #llvm.md<"llvm.loop.vectorize.width", 4 : i64>
#md5 = #llvm.md<"vendor.hint", 1 : i32>
#loopopts = #llvm.loopopts<disable_unroll = false>
#md6 = distinct #llvm.md<"llvm.loop.mustprogress">
#loop_annotation = #llvm.loop_annotation<unroll = <runtimeDisable = unit>, isVectorized = true, unroll = <count = -1 : i32>, other = #md4, other = #md5, vectorize = <followupAll = #llvm.loop_properties<unroll = <runtimeDisable = unit>, other = #md5>>, unroll = <followupAll = #loopopts>, parallelAccesses = #access_group, #access_group1, other = #md6, other = null, other = "text", other = 3 : i16, other = @loops : !llvm.ptr, other = #loop_annotation>
#md7 = #llvm.md<"llvm.loop.distribute.followup_all", #md8>
#md8 = distinct #llvm.md<"llvm.loop.distribute.followup_all", #md7>
#loop_annotation1 = #llvm.loop_annotation<distribute = <followupAll = #llvm.loop_properties<other = #md8>>, parallelAccesses = unit>
#loop_annotation2 = #llvm.loop_annotation<>
#md9 = #llvm.md<"llvm.loop.isvectorized", 1 : i32>
#md10 = #llvm.md<#md9>
#md11 = #llvm.md<"wide", 5000000000 : i64>
#md12 = #llvm.md<"not a summary">
#md13 = #llvm.md<@loops : !llvm.ptr, null, -1 : i64>
#md14 = distinct #llvm.md<#md13>
#md15 = #llvm.md<5 : i32, "CG Profile", #md14>
module attributes {llbridge.format = 1 : i64, llvm.source_filename = "typed-spellings.ll"} {
  llvm.func @loops(%p: !llvm.ptr, %c: i1) {
  ^entry:
    llvm.br ^a
  ^a:
    %x = llvm.load %p {alignment = 4 : i64, md.alias.scope = #md, md.llvm.access.group = #access_group, md.noalias = #md1, tbaa = [#tbaa_tag]} : !llvm.ptr -> i32
    llvm.store %x, %p {alignment = 4 : i64, md.llvm.access.group = #md2, tbaa = [#md3]} : i32, !llvm.ptr
    llvm.store %x, %p {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : i32, !llvm.ptr
    llvm.cond_br %c, ^a, ^b {loop_annotation = #loop_annotation}
  ^b:
    llvm.cond_br %c, ^b, ^d {loop_annotation = #loopopts}
  ^d:
    llvm.cond_br %c, ^d, ^e {loop_annotation = #loop_annotation1}
  ^e:
    llvm.cond_br %c, ^e, ^f {loop_annotation = #loop_annotation2}
  ^f:
    llvm.cond_br %c, ^f, ^g {loop_annotation = #md10}
  ^g:
    llvm.return
  }
  llvm.module_flags [#llvm.mlir.module_flag<warning, "SDK Version", dense<[10, 14]> : tensor<2xi32> : !llvm.array<2 x i32>>, #llvm.mlir.module_flag<max, "wide", 5000000000 : i64>, #llvm.mlir.module_flag<require, "needs", #md11>, #llvm.mlir.module_flag<error, "ProfileSummary", #md12>, #md15, #llvm.mlir.module_flag<override, "nothing", null>, #llvm.md<1 : i64, "wide behaviour", @loops : !llvm.ptr>]
  llvm.named_metadata "also" [#md14, #md9]
}
