module attributes {llbridge.format = 2 : i64, llvm.source_filename = "use-order.c"} {
  llvm.mlir.global external @total(0 : i32) : i32
  llvm.func @sum(%n: i32) -> i32 {
  ^entry:
    %0 = llvm.mlir.addressof @total : !llvm.ptr
    %twice = llvm.add %n, %n : i32
    %square = llvm.mul %n, %twice : i32
    llvm.store %square, %0 {alignment = 4 : i64} : i32, !llvm.ptr
    llvm.br ^done
  ^done:
    %last = llvm.load %0 {alignment = 4 : i64} : !llvm.ptr -> i32
    llvm.return %last : i32
    use_order %n = 2 0 1
  }
  llvm.func @reset() {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.addressof @total : !llvm.ptr
    llvm.store %0, %1 {alignment = 4 : i64} : i32, !llvm.ptr
    llvm.return
  }
  use_order @total = 1 2 0
}
