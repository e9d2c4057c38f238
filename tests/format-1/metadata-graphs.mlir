#md = distinct #llvm.md<>
#md1 = distinct #llvm.md<>
#md2 = #llvm.md<null, "", "\00\FF", true, -1 : i64, 18446744073709551616 : i128, 0x7C01 : f16, @g : !llvm.ptr, #llvm.zero : !llvm.ptr, dense<[1, 2]> : vector<2xi8>, "a" : !llvm.array<1 x i8>, #llvm.undef : !llvm.struct<(i8)>, #llvm.blockaddress<function = @f, tag = <id = 0>> : !llvm.ptr, #llvm.expr<ptrtoint(@f : !llvm.ptr)> : i64>
#md3 = distinct #llvm.md<#md3, #md4, #md3>
#md4 = #llvm.md<#md3>
#md5 = #llvm.md<"llvm.loop.unroll.count", 4 : i64>
#md6 = #llvm.md<"llvm.loop.unheard.of", #loop_annotation>
#loop_annotation = #llvm.loop_annotation<other = #md5, other = #md6>
#loop_annotation1 = #llvm.loop_annotation<>
#md7 = #llvm.md<#md8, "x">
#md8 = #llvm.md<#md9, #md7, #md9>
#md9 = #llvm.md<#md8, #md7>
#md10 = #llvm.md<#md11>
#md11 = #llvm.md<#md10>
#md12 = #llvm.md<#md13>
#md13 = #llvm.md<#md12>
#di_generic = #llvm.di_generic<tag = 65535, header = "a\00b", #md14, null, "s", 1 : i64>
#di_generic1 = #llvm.di_generic<tag = DW_TAG_entry_point>
#md14 = #llvm.md<#di_generic, #di_generic1>
#md15 = #llvm.md<1 : i8, #md1>
#md16 = #llvm.md<"wide", 4294967296 : i64>
#md17 = distinct #llvm.md<3 : i32, "needs", #md16>
#md18 = distinct #llvm.md<"branch_weights", 1 : i32>
module attributes {llbridge.format = 1 : i64, llvm.metadata_kinds = ["zebra", "apple", "odd kind\FF", "md.x"], llvm.source_filename = "metadata-graphs.ll"} {
  llvm.mlir.global external @g(0 : i32) {md.apple = #md, md.zebra = #md1} : i32
  llvm.func @f() attributes {"md.odd kind\5CFF" = #md2} {
    %0 = llvm.mlir.constant(true) : i1
    llvm.br ^loop {md.apple = #md4, md.md.x = #llvm.md<>, md.tbaa.struct = #llvm.md<>, md.zebra = #md3}
  ^loop:
    llvm.blocktag <id = 0>
    llvm.cond_br %0, ^loop, ^twin {loop_annotation = #loop_annotation}
  ^twin:
    llvm.br ^twin {loop_annotation = #loop_annotation1}
  }
  llvm.named_metadata "empty" []
  llvm.named_metadata "0odd name" [#md1, #md1, #md9, #md11, #md13, #md14, #llvm.di_expression<>]
  llvm.module_flags [#llvm.mlir.module_flag<error, "tuple", #md15>, #llvm.md<7 : i64, "wide", 4294967296 : i64>, #md17]
  llvm.named_metadata "after.flags" [#md18]
}
