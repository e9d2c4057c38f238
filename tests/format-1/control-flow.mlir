#md = #llvm.md<"branch_weights", "expected", 2000 : i32, 1 : i32>
module attributes {llbridge.format = 1 : i64, llvm.source_filename = "control-flow.ll"} {
  llvm.mlir.global external constant @targets([#llvm.blockaddress<function = @indirect, tag = <id = 0>>, #llvm.blockaddress<function = @indirect, tag = <id = 1>>, #llvm.blockaddress<function = @0, tag = <id = 2>>]) : !llvm.array<3 x ptr>
  llvm.func @repeated_predecessors(%x: i8, %c: i1) -> i32 {
  ^entry:
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(0 : i32) : i32
    %2 = llvm.mlir.constant(0.0 : f32) : f32
    %3 = llvm.mlir.constant(1.0 : f32) : f32
    llvm.switch %x : i8, ^join(%1, %2 : i32, f32) [
      -1: ^other,
      1: ^join(%1, %2 : i32, f32),
      2: ^join(%1, %2 : i32, f32)
    ] {branch_weights = array<i32: -1, 0, 1, 2>}
  ^other:
    llvm.cond_br %c, ^join(%0, %3 : i32, f32), ^join(%0, %3 : i32, f32) {md.prof = #md, md.unpredictable = #llvm.md<>}
  ^join(%a: i32 {incoming_order = array<i32: 3, 0, 4, 1, 2>}, %b: f32 {md.own = #llvm.md<>}):
    llvm.return %a : i32
  }
  llvm.func @switches(%c: i1, %w: i128) {
    llvm.switch %c : i1, ^bb1 []
  ^bb1:
    llvm.switch %c : i1, ^bb2 [
      1: ^bb1,
      0: ^bb2
    ]
  ^bb2:
    llvm.switch %w : i128, ^bb2 [
      -170141183460469231731687303715884105728: ^bb1
    ]
  }
  llvm.func @uses_before_definitions(%p: !llvm.ptr) -> i32 {
    %0 = llvm.mlir.constant(1 : i64) : i64
    llvm.br ^define
  ^use:
    %loaded = llvm.load %address {alignment = 4 : i64} : !llvm.ptr -> i32
    %result = llvm.call %address(%loaded) ["own"(%address : !llvm.ptr)] : !llvm.ptr, (i32) -> i32
    llvm.switch %value : i32, ^use [
      0: ^exit
    ]
  ^exit:
    llvm.return %value : i32
  ^define:
    %address = llvm.getelementptr %p[%0] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %value = llvm.load %p {alignment = 4 : i64} : !llvm.ptr -> i32
    llvm.br ^use
  }
  llvm.func @unreachable_blocks() {
  ^bb0(%nothing: i8):
    %0 = llvm.mlir.constant(true) : i1
    llvm.return
  ^dead(%none: i32):
    %self = llvm.add %self, %next : i32
    %next = llvm.select %0, %self, %next : i1, i32
    %chase = llvm.getelementptr %chase[%none] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    llvm.unreachable
  }
  llvm.func @indirect(%p: !llvm.ptr) -> !llvm.ptr {
  ^entry:
    %0 = llvm.blockaddress <function = @0, tag = <id = 2>> : !llvm.ptr
    %1 = llvm.blockaddress <function = @indirect, tag = <id = 0>> : !llvm.ptr
    llvm.indirectbr %p : !llvm.ptr, [^first(%0 : !llvm.ptr), ^second, ^first(%0 : !llvm.ptr)]
  ^first(%from: !llvm.ptr):
    llvm.blocktag <id = 1>
    llvm.return %from : !llvm.ptr
  ^second:
    llvm.blocktag <id = 0>
    llvm.indirectbr %1 : !llvm.ptr, []
  }
  llvm.func @0() {
    llvm.br ^bb1
  ^bb1:
    llvm.blocktag <id = 2>
    llvm.return
  }
  llvm.func @asm_goto(%x: i32) -> i32 {
  ^entry:
    %r = llvm.callbr asm(%x) to ^next(%r : i32) [^jumped(%r : i32), ^next(%r : i32)] {asm_string = "", constraints = "=r,r,!i,!i", has_side_effects} : (i32) -> i32
  ^next(%a: i32):
    llvm.callbr asm() to ^jumped(%a : i32) [] {asm_string = "", constraints = ""} : () -> ()
  ^jumped(%b: i32 {incoming_order = array<i32: 1, 0>}):
    llvm.return %b : i32
  }
  llvm.func @"names \FF"(%"0": i32, %arg1: i32, %"arg0": i32, %"a b": i32) -> i32 {
  ^"1":
    %0 = llvm.mlir.constant(1 : i32) : i32
    %"\22\5C\0A\FF" = llvm.add %"0", %arg1 : i32
    %-.$ = llvm.add %"arg0", %"a b" : i32
    %"1x" = llvm.add %-.$, %"\22\5C\0A\FF" : i32
    llvm.br ^"bb1"
  ^"bb1":
    llvm.br ^bb2
  ^bb2:
    %"x#1" = llvm.add %"1x", %0 : i32
    llvm.return %"x#1" : i32
  }
}
