// What LLVM has no place for gets a warning.
#int = #llvm.tbaa_type_desc<id = "int", members = {<#llvm.tbaa_root<id = "root">, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#variable = #llvm.di_local_variable<scope = #llvm.di_subprogram<name = "f">, name = "p">
module @nested {
  llvm.func @unreachable_from_outside()
}
llvm.func @f(%p: !llvm.ptr {llvm.unheard_of}) attributes {nvvm.kernel, llvm.emit_c_interface} {
  %0 = llvm.load %p {tbaa = [#tag, #tag], note = 1} : !llvm.ptr -> i32
  llvm.intr.dbg.value #variable = %p : !llvm.ptr
  llvm.return
}

// $ llbridge export in.mlir 2>&1 | grep -v '^ *^' | grep 'warning\|define\|load i32'
