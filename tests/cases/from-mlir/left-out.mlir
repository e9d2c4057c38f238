// What LLVM has no place for gets a warning.
#int = #llvm.tbaa_type_desc<id = "int", members = {<#llvm.tbaa_root<id = "root">, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#variable = #llvm.di_local_variable<scope = #llvm.di_subprogram<name = "f">, name = "p">
llvm.func @f(%p: !llvm.ptr {llvm.unheard_of}) attributes {tt.noinline, llvm.emit_c_interface} {
  %0 = llvm.load %p {tbaa = [#tag, #tag], note = 1} : !llvm.ptr -> i32
  llvm.intr.dbg.value #variable = %p : !llvm.ptr
  llvm.return
}

// $ llbridge export in.mlir 2>&1 | grep -v '^ *^' | grep 'warning\|define\|load i32'
// in.mlir:5:1: warning: 'llvm.func' op has the attribute 'llvm.unheard_of', which has no meaning there and is left out
// in.mlir:6:8: warning: 'llvm.load' op has the attribute 'note', which has no meaning there and is left out
// in.mlir:6:8: warning: 'llvm.load' op has several TBAA tags, which are left out: LLVM allows one
// in.mlir:7:3: warning: 'llvm.intr.dbg.value' op has no location in a subprogram, and is left out with any others like it in its function
// in.mlir:5:1: warning: LLVM has no place for the attribute 'tt.noinline', which is left out
// define void @f(ptr %0) {
//   %2 = load i32, ptr %0, align 4
