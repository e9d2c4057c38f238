// What LLVM 19 has and newer ones have dropped computes the same with each of them.
module attributes {llbridge.format = 2 : i64, llbridge.llvm_version = 19 : i64, llvm.source_filename = "old.ll"} {
  llvm.mlir.global private constant @format("%d %d %d\0A\00") {dso_local}
  llvm.mlir.global external @numbers(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.func @bits(%from: !llvm.ptr {llvm.nocapture}) -> i64 attributes {passthrough = [["denormal-fp-math", "preserve-sign,preserve-sign"]]} {
    %value = llvm.load %from {alignment = 8 : i64} : !llvm.ptr -> !llvm.x86_mmx
    %bits = llvm.bitcast %value : !llvm.x86_mmx to i64
    llvm.return %bits : i64
  }
  llvm.func @main() -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(16 : i64) : i64
    %2 = llvm.mlir.addressof @numbers : !llvm.ptr
    %3 = llvm.mlir.constant(4 : i32) : i32
    %4 = llvm.mlir.constant([true, false, true, true]) : vector<4xi1>
    %5 = llvm.mlir.constant(dense<9> : vector<4xi32>) : vector<4xi32>
    %6 = llvm.mlir.constant(32 : i64) : i64
    %7 = llvm.mlir.constant(#llvm.expr<add(#llvm.expr<mul(#llvm.expr<ptrtoint(@numbers : !llvm.ptr)> : i64, 3 : i64)> : i64, 1 : i64)>) : i64
    %8 = llvm.mlir.addressof @format : !llvm.ptr
    %9 = llvm.mlir.constant(0 : i32) : i32
    %slot = llvm.alloca %0 x !llvm.array<4 x i32> {alignment = 16 : i64} : (i32) -> !llvm.ptr
    llvm.call @llvm.lifetime.start.p0(%1, %slot) : (i64, !llvm.ptr) -> ()
    %some = llvm.call @llvm.masked.load.v4i32.p0(%2, %3, %4, %5) : (!llvm.ptr, i32, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    %steps = llvm.call @llvm.experimental.stepvector.v4i32() : () -> vector<4xi32>
    %sum = llvm.add %some, %steps : vector<4xi32>
    llvm.store %sum, %slot {alignment = 16 : i64} : vector<4xi32>, !llvm.ptr
    %bits = llvm.call @bits(%slot) : (!llvm.ptr) -> i64
    llvm.call @llvm.lifetime.end.p0(%1, %slot) : (i64, !llvm.ptr) -> ()
    %low = llvm.trunc %bits : i64 to i32
    %shifted = llvm.lshr %bits, %6 : i64
    %high = llvm.trunc %shifted : i64 to i32
    %once = llvm.ptrtoint %2 : !llvm.ptr to i64
    %times = llvm.udiv %7, %once : i64
    %three = llvm.trunc %times : i64 to i32
    %10 = llvm.call @printf(%8, %low, %high, %three) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, i32) -> i32
    llvm.return %9 : i32
  }
  llvm.func @llvm.experimental.stepvector.v4i32() -> vector<4xi32> attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.lifetime.end.p0(i64 {llvm.immarg}, !llvm.ptr {llvm.nocapture}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.lifetime.start.p0(i64 {llvm.immarg}, !llvm.ptr {llvm.nocapture}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.masked.load.v4i32.p0(!llvm.ptr {llvm.nocapture}, i32 {llvm.immarg}, vector<4xi1>, vector<4xi32>) -> vector<4xi32> attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
}

// $ llbridge export in.mlir -o out.ll && lli out.ll
// 1 10 3
// $ grep -c -E '^attributes.*(denormal_fpenv\(preservesign|"denormal-fp-math"="preserve-sign)' out.ll
// 1
