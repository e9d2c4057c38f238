// Edges to one block that pass different values, and blocks that nothing reaches.
llvm.func @choose(%c: i1, %x: i32, %y: i32) -> i32 {
  llvm.cond_br %c, ^next(%x : i32), ^next(%y : i32)
^unreached(%lost: i32):
  llvm.br ^end(%lost : i32)
^next(%z: i32):
  llvm.switch %z : i32, ^end(%x : i32) [1: ^end(%y : i32), 2: ^plain, 3: ^plain, 4: ^end(%z : i32)]
^plain:
  llvm.unreachable
^end(%result: i32):
  llvm.return %result : i32
}
llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
