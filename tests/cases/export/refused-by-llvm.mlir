// What our verifier lets through and LLVM cannot have is an error at the op or node, never a crash.

module attributes {llbridge.format = 1, llvm.data_layout = "e-i64:3"} {}
// -----
module attributes {llbridge.format = 1} {
  llvm.func @f(%a: i32) {
    %b = llvm.add %a, %a {llvm.unheard_of} : i32
    llvm.return
  }
}
// -----
module attributes {llbridge.format = 1} {
  llvm.func @f(i32 {llvm.align = 3})
}
// -----
module attributes {llbridge.format = 1} {
  llvm.func @f(index)
}
// -----
module attributes {llbridge.format = 1} {
  llvm.mlir.global internal hidden @g(0 : i8) : i8
}
// -----
module attributes {llbridge.format = 1} {
  llvm.func @f(%a: i32) {
    %b = llvm.call_intrinsic "llvm.sqrt"(%a) : (i32) -> i32
    llvm.return
  }
}
// -----
module attributes {llbridge.format = 1} {
  llvm.func @f() {
    llvm.inline_asm "", "r" : () -> ()
    llvm.return
  }
}
// -----
#unit = #llvm.di_compile_unit<sourceLanguage = DW_LANG_C>
module attributes {llbridge.format = 1} {
  llvm.named_metadata "llvm.dbg.cu" [#unit]
}
// -----
module attributes {llbridge.format = 1} {
  llvm.named_metadata "n" [#llvm.md<#llvm.none : !llvm.token>]
}
// -----
module attributes {llbridge.format = 1} {
  llvm.func @f(%p: !llvm.ptr) {
    %a = llvm.load %p : !llvm.ptr -> i32
    %b = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i17
    llvm.return
  }
}

// $ llbridge export --split-input-file in.mlir
// in.mlir: error: the module has an invalid data layout: ABI alignment must be a power of two times the byte width
// in.mlir:7:10: error: 'llvm.add' op has the attribute 'llvm.unheard_of', which cannot be exported
//     %b = llvm.add %a, %a {llvm.unheard_of} : i32
//          ^
// in.mlir:13:3: error: 'llvm.func' op has an invalid 'align': the attribute's value is out of range
//   llvm.func @f(i32 {llvm.align = 3})
//   ^
// in.mlir:17:3: error: 'llvm.func' op uses the type 'index', which LLVM does not have
//   llvm.func @f(index)
//   ^
// in.mlir:21:3: error: 'llvm.mlir.global' op is not valid in LLVM: a symbol with local linkage has default visibility and DLL storage
//   llvm.mlir.global internal hidden @g(0 : i8) : i8
//   ^
// in.mlir:26:10: error: 'llvm.call_intrinsic' op cannot call 'llvm.sqrt': the operands and result do not match the intrinsic
//     %b = llvm.call_intrinsic "llvm.sqrt"(%a) : (i32) -> i32
//          ^
// in.mlir:33:5: error: 'llvm.inline_asm' op is not valid in LLVM: the constraints are malformed, or do not match the operands and results
//     llvm.inline_asm "", "r" : () -> ()
//     ^
// in.mlir:38:1: error: metadata is not valid in LLVM: a node of this kind must be distinct
// #unit = #llvm.di_compile_unit<sourceLanguage = DW_LANG_C>
// ^
// in.mlir:44:3: error: 'llvm.named_metadata' op has metadata that is not valid in LLVM: metadata cannot hold this value
//   llvm.named_metadata "n" [#llvm.md<#llvm.none : !llvm.token>]
//   ^
// in.mlir:50:10: error: LLVM rejects the module: atomic memory access' operand must have a power-of-two size
//  i17  %b = load atomic i17, ptr %p acquire, align 4
//     %b = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i17
//          ^
// [exit 1]
