// What our verifier lets through and LLVM cannot have is an error at the op or node, never a crash.

module attributes {llbridge.format = 1} {
  llvm.func @f(index)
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
    %b = llvm.load %p {md.nonnull = #llvm.md<>} : !llvm.ptr -> i17
    llvm.return
  }
}

// $ llbridge export --split-input-file in.mlir
// in.mlir:4:3: error: 'llvm.func' op uses the type 'index', which LLVM does not have
//   llvm.func @f(index)
//   ^
// in.mlir:9:10: error: 'llvm.call_intrinsic' op cannot call 'llvm.sqrt': the operands and result do not match the intrinsic
//     %b = llvm.call_intrinsic "llvm.sqrt"(%a) : (i32) -> i32
//          ^
// in.mlir:16:5: error: 'llvm.inline_asm' op is not valid in LLVM: the constraints are malformed, or do not match the operands and results
//     llvm.inline_asm "", "r" : () -> ()
//     ^
// in.mlir:21:1: error: metadata is not valid in LLVM: a node of this kind must be distinct
// #unit = #llvm.di_compile_unit<sourceLanguage = DW_LANG_C>
// ^
// in.mlir:27:3: error: 'llvm.named_metadata' op has metadata that is not valid in LLVM: metadata cannot hold this value
//   llvm.named_metadata "n" [#llvm.md<#llvm.none : !llvm.token>]
//   ^
// in.mlir:33:10: error: LLVM rejects the module: nonnull applies only to pointer types
//   %b = load i17, ptr %p, align 4, !nonnull !0
//     %b = llvm.load %p {md.nonnull = #llvm.md<>} : !llvm.ptr -> i17
//          ^
// [exit 1]
