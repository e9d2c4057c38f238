#loop_annotation = #llvm.loop_annotation<mustProgress = true>
module attributes {llbridge.format = 1 : i64, llvm.source_filename = "loop-with-phi.ll"} {
  llvm.func @sum(%n: i32) -> i32 {
  ^entry:
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.constant(1 : i32) : i32
    llvm.br ^loop(%0 : i32)
  ^loop(%i: i32 {incoming_order = array<i32: 1, 0>}):
    %next = llvm.add %i, %1 overflow<nuw> : i32
    %more = llvm.icmp "ult" %next, %n : i32
    llvm.cond_br %more, ^loop(%next : i32), ^done {loop_annotation = #loop_annotation}
  ^done:
    llvm.return %i : i32
  }
}
