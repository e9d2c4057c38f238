module attributes {llbridge.format = 1} {
  llvm.func @f(%x: i32, %p: !llvm.ptr, %mask: vector<2xi1>) -> i32 {
    %0 = "llvm.intr.ctlz"(%x) <{is_zero_poison = true}> : (i32) -> i32
    %1 = llvm.intr.masked.load %p, %mask {alignment = 8 : i32} : (!llvm.ptr, vector<2xi1>) -> vector<2xf32>
    llvm.return %0 : i32
  }
}

// REQUIRES: llvm >= 22
// $ llbridge export in.mlir | grep 'call '
//   %1 = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
//   %2 = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 8 %p, <2 x i1> %mask, <2 x float> poison)
