module attributes {llbridge.format = 1 : i64, llvm.source_filename = "exceptions.ll"} {
  llvm.mlir.global external constant @type() : !llvm.ptr
  llvm.func @f() -> i32
  llvm.func @personality(...) -> i32
  llvm.func @landing_pads(%p: !llvm.ptr) -> i32 attributes {personality = @personality} {
  ^entry:
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(1 : i8) : i8
    %2 = llvm.mlir.constant(0 : i32) : i32
    %3 = llvm.mlir.addressof @type : !llvm.ptr
    %4 = llvm.mlir.constant([@type]) : !llvm.array<1 x ptr>
    %5 = llvm.mlir.zero : !llvm.array<0 x ptr>
    %6 = llvm.mlir.zero : !llvm.ptr
    %r = llvm.invoke fastcc @f() to ^next(%r : i32) unwind ^pad(%2 : i32) ["deopt"(%0 : i32)] {branch_weights = array<i32: 7, 1>, passthrough = ["cold"]} : () -> (i32 {llvm.noundef})
  ^next(%value: i32):
    %again = llvm.invoke %p(%value, %1) to ^next(%again : i32) unwind ^pad(%value : i32) vararg(!llvm.func<i32 (i32, ...)>) : !llvm.ptr, (i32, i8) -> i32
  ^assembly:
    llvm.invoke asm() to ^assembly unwind ^bare {asm_string = "", can_unwind, constraints = "", has_side_effects} : () -> ()
  ^pad(%which: i32 {incoming_order = array<i32: 1, 0>}):
    %caught = llvm.landingpad cleanup (catch %3 : !llvm.ptr) (filter %4 : !llvm.array<1 x ptr>) (filter %5 : !llvm.array<0 x ptr>) (catch %6 : !llvm.ptr) : !llvm.struct<(ptr, i32)>
    llvm.resume %caught : !llvm.struct<(ptr, i32)>
  ^bare:
    %ignored = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
    llvm.return %2 : i32
  }
  llvm.func @funclets(%p: !llvm.ptr) attributes {personality = @personality} {
  ^entry:
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(0 : i32) : i32
    %2 = llvm.mlir.none : !llvm.token
    %3 = llvm.mlir.addressof @type : !llvm.ptr
    %4 = llvm.mlir.constant(2 : i32) : i32
    %5 = llvm.invoke @f() to ^exit(%5 : i32) unwind ^dispatch(%1 : i32) : () -> i32
  ^second:
    %all = llvm.catchpad within %switch []
    %6 = llvm.invoke @f() to ^leave unwind ^inner ["funclet"(%all : !llvm.token)] : () -> i32
  ^leave:
    llvm.catchret from %all to ^exit(%6 : i32)
  ^inner:
    %nested = llvm.cleanuppad within %all [%0, %p : i32, !llvm.ptr]
    llvm.cleanupret from %nested unwind ^cleanup
  ^dispatch(%state: i32):
    %switch = llvm.catchswitch within %2 unwind ^cleanup [^first(%state : i32), ^second]
  ^first(%inherited: i32):
    %typed = llvm.catchpad within %switch [%3, %1, %p : !llvm.ptr, i32, !llvm.ptr]
    llvm.catchret from %typed to ^exit(%4 : i32)
  ^cleanup:
    %outer = llvm.cleanuppad within %2 []
    llvm.cleanupret from %outer unwind ^last
  ^last:
    %final = llvm.catchswitch within %2 [^handler]
  ^handler:
    %7 = llvm.catchpad within %final []
    llvm.unreachable
  ^unused:
    %8 = llvm.cleanuppad within %2 []
    llvm.cleanupret from %8
  ^exit(%how: i32 {incoming_order = array<i32: 2, 0, 1>}):
    llvm.return
  }
}
