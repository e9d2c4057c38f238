// Calls with different attributes share the one declaration that LLVM then upgrades.
// REQUIRES: llvm >= 20
module attributes {llbridge.format = 2 : i64, llbridge.llvm_version = 19 : i64} {
  llvm.func @f() -> vector<4xi32> {
    %a = llvm.call_intrinsic "llvm.experimental.stepvector.v4i32"() : () -> vector<4xi32>
    %b = llvm.call_intrinsic "llvm.experimental.stepvector.v4i32"() {passthrough = ["nounwind"]} : () -> vector<4xi32>
    %sum = llvm.add %a, %b : vector<4xi32>
    llvm.return %sum : vector<4xi32>
  }
}

// $ llbridge export in.mlir | grep -c 'call .*@llvm.stepvector.v4i32'
// 2
