// Recursive attributes, names that MLIR leaves out, and every kind of location.
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#list_self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #list_self, sizeInBits = 64>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", flags = "Public|TypePassByValue",
  elements = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #pointer>>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, dataLocation = <[DW_OP_push_object_address, DW_OP_deref]>,
  elements = #llvm.di_subrange<count = 4 : i32, lowerBound = -1 : i64>>
#outer_self = #llvm.di_subprogram<recId = distinct[2]<>, isRecSelf = true>
#outer = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "outer",
  file = <"a.c" in "/src">, subprogramFlags = "Definition|Optimized", type = <types = #llvm.di_null_type, #list>,
  retainedNodes = #llvm.di_local_variable<scope = #outer_self, name = "kept", type = #array>>
#inner = #llvm.di_subprogram<id = distinct[4]<>, compileUnit = #unit, scope = #file, name = "inner", file = #file,
  subprogramFlags = Definition, type = <>, annotations = #llvm.di_annotation<name = "key", value = "value">>
#block = #llvm.di_lexical_block<scope = #outer, file = #file, line = 3>
#variable = #llvm.di_local_variable<scope = #block, name = "x", type = #int>

llvm.mlir.global @head() {dbg_exprs = [#llvm.di_global_variable_expression<
  var = <scope = #unit, name = "head", file = #file, line = 1, type = #list, isDefined = true>>]} : i64

llvm.func @effect()

llvm.func @outer(%x: i16) {
  llvm.call @effect() : () -> ()
  llvm.call @effect() : () -> () loc(unknown)
  llvm.call @effect() : () -> () loc("named"("a.c":2:3))
  llvm.call @effect() : () -> () loc("a.c":2:3 to 4:5)
  llvm.call @effect() : () -> () loc("a.c":2:70000)
  llvm.call @effect() : () -> () loc(fused["a.c":2:3, "a.c":2:9])
  llvm.call @effect() : () -> () loc(fused[fused<#block>["a.c":3:3], "a.c":5:3])
  llvm.call @effect() : () -> () loc(callsite(fused<#inner>["a.c":9:1] at fused<#block>["a.c":3:7]))
  llvm.call @effect() : () -> () loc(callsite("no scope":9:1 at "a.c":3:8))
  llvm.call @effect() : () -> () loc(fused[callsite(fused<#inner>["a.c":9:1] at "a.c":3:7), callsite(fused<#inner>["a.c":9:5] at "a.c":4:7)])
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_LLVM_fragment(8, 16), DW_OP_LLVM_fragment(4, 28)]> = %x : i16 loc(fused<#block>["a.c":3:1])
  llvm.intr.dbg.label #llvm.di_label<scope = #outer, name = "end", file = #file, line = 6> loc("a.c":6:1)
  llvm.intr.dbg.label <scope = #outer, name = "short", file = #file, line = 7> loc("a.c":7:1)
  %slot = llvm.alloca %x x i16 : (i16) -> !llvm.ptr
  llvm.intr.dbg.declare #llvm.di_local_variable<scope = #outer, name = "y", type = #int> = %slot : !llvm.ptr
  llvm.return
} loc(fused<#outer>["a.c":1:1])
