llvm.func @f(%p: !llvm.ptr) -> i32 {
  %unused = llvm.mlir.constant(7 : i32) : i32
  %v = llvm.load %p : !llvm.ptr -> i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %r = llvm.intr.smax(%v, %one) : (i32, i32) -> i32
  llvm.return %r : i32
}

// $ llbridge export in.mlir -o out.ll && llbridge diff in.mlir out.ll
// $ llbridge import out.ll | sed 's/ {alignment = 4 : i64}//' | llbridge diff - in.mlir
// $ llbridge import out.ll | sed 's/alignment = 4/alignment = 2/' | llbridge diff -U0 in.mlir -
// --- in.mlir
// +++ <stdin>
// changed function `f`
// @@ ^bb1 @@
// -  %2 = llvm.load %arg0 {alignment = 4 : i64} : !llvm.ptr -> i32
// +  %2 = llvm.load %arg0 {alignment = 2 : i64} : !llvm.ptr -> i32
// [exit 1]
// $ sed '/llvm.return/i "own.loop"(%v) ({ "own.use"(%v) : (i32) -> () }) : (i32) -> ()' in.mlir >own.mlir
// $ sed 's/"own.use"(%v)/"own.use"(%r)/' own.mlir | llbridge diff -U0 --allow-unregistered-dialect own.mlir -
// --- own.mlir
// +++ <stdin>
// changed function `f`
// @@ ^bb1 @@
//    "own.loop"(%2) ({
// -    "own.use"(%2) : (i32) -> ()
// +    "own.use"(%3) : (i32) -> ()
//    }) : (i32) -> ()
// [exit 1]
