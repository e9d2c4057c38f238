// MLIR 22's intrinsics run with each LLVM, whether it has them in an older form or has dropped them.
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %bits = llvm.mlir.constant(0x4700 : i16) : i16
  %slot = llvm.alloca %one x vector<2xi32> : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  %steps = llvm.intr.stepvector : vector<2xi32>
  %mask = llvm.mlir.constant(dense<true> : vector<2xi1>) : vector<2xi1>
  llvm.intr.masked.store %steps, %slot, %mask {alignment = 4 : i32} : vector<2xi32>, vector<2xi1> into !llvm.ptr
  %place = llvm.getelementptr %slot[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %step = llvm.load %place : !llvm.ptr -> i32
  %real = llvm.call_intrinsic "llvm.convert.from.fp16"(%bits) : (i16) -> f32
  %seven = llvm.fptosi %real : f32 to i32
  %sum = llvm.add %seven, %step : i32
  llvm.return %sum : i32
}

// $ llbridge export in.mlir -o out.ll && clang -w -O1 out.ll -o program && ./program
// [exit 8]
