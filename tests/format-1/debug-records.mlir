#di_file = #llvm.di_file<"a.rs" in "">
#di_compile_unit = distinct #llvm.di_compile_unit<sourceLanguage = DW_LANG_Rust, file = #di_file, emissionKind = Full, splitDebugInlining = true>
#di_subroutine_type = #llvm.di_subroutine_type<types = []>
#di_subprogram = distinct #llvm.di_subprogram<compileUnit = #di_compile_unit, name = "f", subprogramFlags = Definition, type = #di_subroutine_type, keyInstructions = true>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "a">
#di_assign_id = distinct #llvm.di_assign_id<>
#di_local_variable1 = distinct #llvm.di_local_variable<scope = #di_subprogram, name = "b">
#di_location = distinct #llvm.di_location<line = 1, column = 2, scope = #di_subprogram>
#di_assign_id1 = distinct #llvm.di_assign_id<>
#di_location1 = #llvm.di_location<line = 1, column = 2, scope = #di_subprogram>
#di_label = #llvm.di_label<scope = #di_subprogram, name = "exit", file = #di_file, line = 3>
module attributes {llbridge.format = 1 : i64, llvm.source_filename = "debug-records.ll"} {
  llvm.mlir.global external @g(0 : i32) : i32
  llvm.func @f(%x: i32, %p: !llvm.ptr) -> i32 attributes {md.dbg = #di_subprogram} {
  ^entry:
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.poison : i1
    %2 = llvm.mlir.addressof @g : !llvm.ptr
    %3 = llvm.mlir.constant(7 : i32) : i32
    llvm.intr.dbg.value #di_local_variable = %late : i32 loc(#di_subprogram:1:2)
    %slot = llvm.alloca %0 x i32 {alignment = 4 : i64, md.DIAssignID = #di_assign_id} : (i32) -> !llvm.ptr
    llvm.intr.dbg.assign #di_local_variable1 = %1 : i1, #di_assign_id at = %slot : !llvm.ptr loc(#di_subprogram:1:2)
    llvm.intr.dbg.declare #di_local_variable #llvm.di_expression<[DW_OP_deref]> = %p : !llvm.ptr loc(#di_subprogram:1:2)
    llvm.intr.dbg.declare_value #di_local_variable = %x : i32 loc(#di_subprogram:1:2)
    llvm.intr.dbg.value #di_local_variable = %2 : !llvm.ptr loc(#di_subprogram:1:2)
    llvm.intr.dbg.value #di_local_variable = #llvm.md<> loc(#di_subprogram:1:2)
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_constu(1), DW_OP_stack_value]> = [] loc(#di_subprogram:1:2)
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_LLVM_arg(0)]> = [%x : i32] loc(#di_subprogram:1:2)
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_LLVM_arg(0), DW_OP_LLVM_arg(2), DW_OP_plus]> = [%late, %3, %late : i32, i32, i32] loc(#di_location)
    llvm.store %x, %slot {alignment = 4 : i64, md.DIAssignID = #di_assign_id1} : i32, !llvm.ptr loc(#di_location)
    llvm.intr.dbg.assign #di_local_variable1 #llvm.di_expression<[DW_OP_LLVM_arg(0)]> = [%x : i32], #di_assign_id1 at #llvm.di_expression<[DW_OP_plus_uconst(4)]> = %slot : !llvm.ptr loc(#di_subprogram:1:2)
    llvm.intr.dbg.assign #di_local_variable1 = #llvm.md<>, #di_assign_id1 at = #llvm.md<> loc(#di_subprogram:1:2)
    llvm.intr.dbg.assign #di_local_variable1 = %x : i32, #di_assign_id1 at = #llvm.md<> loc(#di_subprogram:1:2)
    llvm.br ^exit(%x : i32) loc(#di_subprogram:0:0 atom 1:2)
  ^exit(%late: i32 loc(#di_subprogram:3:0 at #di_location1 implicit)):
    llvm.intr.dbg.label #di_label loc(#di_subprogram:1:2)
    llvm.return %late : i32 loc(#di_location)
  }
  llvm.named_metadata "llvm.dbg.cu" [#di_compile_unit]
  llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
}
