// A catchpad gets the pointers that the code generator of an older LLVM would have taken.
// REQUIRES: llvm >= 23
module attributes {llbridge.format = 1 : i64} {
  llvm.func @__CxxFrameHandler3(...) -> i32
  llvm.func @may_throw()
  llvm.func @f(%given: !llvm.ptr) attributes {personality = @__CxxFrameHandler3} {
    %one = llvm.mlir.constant(1 : i32) : i32
    %none = llvm.mlir.none : !llvm.token
    %slot = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
    %first = llvm.getelementptr %slot[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
    llvm.invoke @may_throw() to ^done unwind ^dispatch : () -> ()
  ^dispatch:
    %switch = llvm.catchswitch within %none [^handler]
  ^handler:
    %pad = llvm.catchpad within %switch [%given, %one, %first : !llvm.ptr, i32, !llvm.ptr]
    llvm.catchret from %pad to ^done
  ^done:
    llvm.return
  }
}

// $ llbridge export in.mlir 2>&1 | grep catchpad
// warning: left out for LLVM 23: a 'catchpad' argument that is no constant or 'alloca' (1)
//   %pad = catchpad within %switch [ptr null, i32 1, ptr %slot]
