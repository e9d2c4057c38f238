// Alignments default to the data layout's, intrinsics are declared, and what is not LLVM's is reported once.

module attributes {llbridge.format = 1, llvm.data_layout = "i32:16:64", own.note = "x"} {
  llvm.func @f(%p: !llvm.ptr {own.hint}, %n: i32) {
    %slot = llvm.alloca %n x i32 {own.hint} : (i32) -> !llvm.ptr
    %a = llvm.load %p {own.hint} : !llvm.ptr -> i32
    %b = llvm.atomicrmw add %p, %a monotonic : !llvm.ptr, i32
    %c = llvm.call_intrinsic "llvm.ctpop"(%b) : (i32) -> i32
    llvm.return
  }
}

// REQUIRES: llvm >= 22
// $ llbridge export in.mlir
// in.mlir: warning: LLVM has no place for the attribute 'own.note', which is left out
// in.mlir:4:3: warning: LLVM has no place for the attribute 'own.hint', which is left out
//   llvm.func @f(%p: !llvm.ptr {own.hint}, %n: i32) {
//   ^
// target datalayout = "i32:16:64"
//
// define void @f(ptr %p, i32 %n) {
//   %slot = alloca i32, i32 %n, align 8
//   %a = load i32, ptr %p, align 2
//   %b = atomicrmw add ptr %p, i32 %a monotonic, align 4
//   %c = call i32 @llvm.ctpop.i32(i32 %b)
//   ret void
// }
//
// ; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
// declare i32 @llvm.ctpop.i32(i32) #0
//
// attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
