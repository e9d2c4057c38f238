// Attributes that stand for LLVM's attributes and for metadata.
#root = #llvm.tbaa_root<id = "root">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "f">
#first = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#second = #llvm.alias_scope<id = "named", domain = #domain>
#group = #llvm.access_group<id = distinct[2]<>>
#other = #llvm.access_group<id = distinct[3]<>>
#loop = #llvm.loop_annotation<unroll = <count = 4 : i32, followupAll = <mustProgress = true>>, parallelAccesses = #group>

llvm.func @declared(!llvm.ptr {llvm.nocapture, llvm.align = 8 : i64}) -> (i32 {llvm.range = #llvm.constant_range<i32, 0, 9>})
  attributes {no_unwind, tune_cpu = "steers no code here", frame_pointer = #llvm.framePointerKind<"non-leaf">}

llvm.func @defined(%p: !llvm.ptr {llvm.byval = i64}, %c: i1) vscale_range(1, 4) attributes {
  always_inline, convergent, will_return, arm_locally_streaming, target_cpu = "wins", no_infs_fp_math = true,
  target_features = #llvm.target_features<["+a", "-b"]>, uwtable_kind = #llvm.uwtableKind<sync>,
  passthrough = ["cold", ["target-cpu", "loses"], ["alignstack", "16"]], function_entry_count = 12 : i64,
  vec_type_hint = #llvm.vec_type_hint<hint = vector<2xi32>, is_signed = true>
} {
  llvm.intr.experimental.noalias.scope.decl #first
  llvm.br ^loop
^loop:
  %0 = llvm.load %p invariant {nontemporal, tbaa = [#tag], alias_scopes = [#first], access_groups = [#group]} : !llvm.ptr -> i64
  llvm.store %0, %p {noalias_scopes = [#first, #second], access_groups = [#group, #other], alias_scopes = []} : i64, !llvm.ptr
  %1 = llvm.call @declared(%p) {no_inline, fastmathFlags = #llvm.fastmath<contract>} : (!llvm.ptr {llvm.noundef}) -> i32
  %2 = llvm.inline_asm has_side_effects asm_dialect = att operand_attrs = [{elementtype = i32}] "", "=r,*m" %p : (!llvm.ptr) -> i32
  llvm.fence acquire {llvm.mmra = [#llvm.mmra_tag<"a":"b">, #llvm.mmra_tag<"c":"d">]}
  llvm.cond_br %c weights([9, 1]), ^loop, ^done {loop_annotation = #loop}
^done:
  llvm.return
}
llvm.func @grouped() attributes {reqd_work_group_size = array<i32: 1, 2, 3>}
llvm.func @subgrouped() attributes {intel_reqd_sub_group_size = 8 : i32}
llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
