// `--upstream` gives MLIR 22's intrinsics, whichever LLVM a module came from.
module attributes {llbridge.format = 2 : i64, llbridge.llvm_version = 19 : i64} {
  llvm.func @llvm.lifetime.start.p0(i64, !llvm.ptr)
  llvm.func @llvm.masked.store.v2i32.p0(vector<2xi32>, !llvm.ptr, i32, vector<2xi1>)
  llvm.func @f(%value: vector<2xi32>, %mask: vector<2xi1>) {
    %size = llvm.mlir.constant(8 : i64) : i64
    %four = llvm.mlir.constant(4 : i32) : i32
    %slot = llvm.alloca %four x i16 {alignment = 4 : i64} : (i32) -> !llvm.ptr
    llvm.call @llvm.lifetime.start.p0(%size, %slot) : (i64, !llvm.ptr) -> ()
    llvm.call @llvm.masked.store.v2i32.p0(%value, %slot, %four, %mask) : (vector<2xi32>, !llvm.ptr, i32, vector<2xi1>) -> ()
    llvm.return
  }
}

// $ llbridge opt --upstream in.mlir 2>warnings | mlir-translate --mlir-to-llvmir | opt -S | grep call.void
//   call void @llvm.lifetime.start.p0(ptr %3)
//   call void @llvm.masked.store.v2i32.p0(<2 x i32> %0, ptr align 4 %3, <2 x i1> %1)
