// LLVM's verifier would read through the null, so it is found first.

module attributes {llbridge.format = 1} {
  llvm.func @f(%p: !llvm.ptr) {
    %a = llvm.load %p {md.own = #llvm.md<null>} : !llvm.ptr -> i32
    %b = llvm.load %p {md.range = #llvm.md<null, null>} : !llvm.ptr -> i32
    llvm.return
  }
}

// $ llbridge export in.mlir
// in.mlir:6:10: error: LLVM rejects the module: an attachment has an operand that is null or of the wrong kind
//     %b = llvm.load %p {md.range = #llvm.md<null, null>} : !llvm.ptr -> i32
//          ^
// [exit 1]
