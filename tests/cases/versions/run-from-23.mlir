// What LLVM 23 has and older ones spell otherwise or lack computes the same with each of them.
#md = #llvm.md<5 : i32, 6 : i32>
module attributes {llbridge.format = 2 : i64, llbridge.llvm_version = 23 : i64, llvm.source_filename = "new.ll"} {
  llvm.mlir.global private constant @format("%d %d %g %g %g %g %d %d\0A\00") {dso_local}
  llvm.mlir.global external @numbers(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.func @copy(%from: !llvm.ptr {llvm.captures = #llvm.captures<address>, llvm.dead_on_return = 4 : i64}, %to: !llvm.ptr {llvm.nocapture}) attributes {denormal_fpenv = #llvm.denormal_fpenv<default_output_mode = ieee, default_input_mode = ieee, float_output_mode = preservesign, float_input_mode = preservesign>, memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = write, targetMem0 = none, targetMem1 = none>, passthrough = [#llvm.attribute<"nooutline">], prefalign = 32 : i64} {
    %0 = llvm.mlir.constant([true, false, true, true]) : vector<4xi1>
    %1 = llvm.mlir.constant(dense<9> : vector<4xi32>) : vector<4xi32>
    %2 = llvm.mlir.constant(1 : i32) : i32
    %3 = llvm.mlir.constant([true, true, true, true]) : vector<4xi1>
    %some = llvm.call @llvm.masked.load.v4i32.p0(%from, %0, %1) : (!llvm.ptr {llvm.align = 4 : i64}, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    %turned = llvm.call @llvm.vector.splice.right.v4i32(%some, %some, %2) : (vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
    llvm.call @llvm.masked.store.v4i32.p0(%turned, %to, %3) : (vector<4xi32>, !llvm.ptr {llvm.align = 16 : i64}, vector<4xi1>) -> ()
    llvm.return
  }
  llvm.func @main() -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.addressof @numbers : !llvm.ptr
    %2 = llvm.mlir.constant(2 : i64) : i64
    %3 = llvm.mlir.constant(-9.0 : f64) : f64
    %4 = llvm.mlir.constant(0x7FF8000000000000 : f64) : f64
    %5 = llvm.mlir.constant(0.0 : f64) : f64
    %6 = llvm.mlir.constant(#llvm.expr<ptrtoaddr(@numbers : !llvm.ptr)>) : i64
    %7 = llvm.mlir.constant(0 : i32) : i32
    %8 = llvm.mlir.addressof @format : !llvm.ptr
    %slot = llvm.alloca %0 x !llvm.array<4 x i32> {alignment = 16 : i64} : (i32) -> !llvm.ptr
    llvm.call @llvm.lifetime.start.p0(%slot) : (!llvm.ptr) -> ()
    llvm.call @copy(%1, %slot) : (!llvm.ptr, !llvm.ptr) -> ()
    %first = llvm.load %slot {alignment = 4 : i64, md.noalias.addrspace = #md} : !llvm.ptr -> i32
    %place = llvm.getelementptr %slot[%2] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    %third = llvm.load %place {alignment = 4 : i64} : !llvm.ptr -> i32
    llvm.call @llvm.lifetime.end.p0(%slot) : (!llvm.ptr) -> ()
    llvm.call @llvm.fake.use(%first) vararg(!llvm.func<void (...)>) : (i32) -> ()
    %real = llvm.uitofp %first {fastmathFlags = #llvm.fastmath<nnan>} : i32 to f64
    %ratio = llvm.fdiv %3, %real : f64
    %parts = llvm.call @llvm.modf.f64(%ratio) : (f64) -> !llvm.struct<(f64, f64)>
    %fraction = llvm.extractvalue %parts[0] : !llvm.struct<(f64, f64)>
    %whole = llvm.extractvalue %parts[1] : !llvm.struct<(f64, f64)>
    %most = llvm.call @llvm.maximumnum.f64(%4, %real) : (f64, f64) -> f64
    %both = llvm.call @llvm.sincos.f64(%5) {fastmathFlags = #llvm.fastmath<nnan>} : (f64) -> !llvm.struct<(f64, f64)>
    %cosine = llvm.extractvalue %both[1] : !llvm.struct<(f64, f64)>
    %is_less = llvm.icmp samesign "ult" %first, %third : i32
    %less = llvm.zext %is_less : i1 to i32
    %address = llvm.ptrtoaddr %1 : !llvm.ptr to i64
    %is_same = llvm.icmp "eq" %address, %6 : i64
    %same = llvm.zext %is_same : i1 to i32
    %back = llvm.call @llvm.returnaddress.p0(%7) : (i32) -> !llvm.ptr
    %9 = llvm.call @printf(%8, %first, %third, %fraction, %whole, %most, %cosine, %less, %same) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, f64, f64, f64, f64, i32, i32) -> i32
    llvm.return %7 : i32
  }
  llvm.func @llvm.fake.use(...) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.lifetime.end.p0(!llvm.ptr {llvm.nocapture}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.lifetime.start.p0(!llvm.ptr {llvm.nocapture}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.masked.load.v4i32.p0(!llvm.ptr {llvm.nocapture}, vector<4xi1>, vector<4xi32>) -> vector<4xi32> attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.masked.store.v4i32.p0(vector<4xi32>, !llvm.ptr {llvm.nocapture}, vector<4xi1>) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = write, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.maximumnum.f64(f64, f64) -> f64 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nocreateundeforpoison", "nofree", "nosync", "nounwind", "speculatable", "willreturn"]}
  llvm.func @llvm.modf.f64(f64) -> !llvm.struct<(f64, f64)> attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "speculatable", "willreturn"]}
  llvm.func @llvm.returnaddress.p0(i32 {llvm.immarg}) -> !llvm.ptr attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.sincos.f64(f64) -> !llvm.struct<(f64, f64)> attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "speculatable", "willreturn"]}
  llvm.func @llvm.vector.splice.right.v4i32(vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32> attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "speculatable", "willreturn"]}
}

// $ llbridge export in.mlir -o out.ll 2>warnings && lli out.ll
// 4 9 -0.25 -2 4 1 1 1
// $ grep -c -E '^attributes.*(denormal_fpenv\(.*float: preservesign|"denormal-fp-math-f32"="preserve-sign,preserve-sign")' out.ll
// 1
// $ grep -c -E 'define void @copy.*(nocapture|captures\(none\)) %to' out.ll
// 1
