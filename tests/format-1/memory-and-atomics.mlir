!pair = !llvm.struct<"pair", (i8, array<4 x struct<(i16, vector<2xf32>)>>)>
#md = #llvm.md<1 : i32>
#md1 = distinct #llvm.md<>
module attributes {llbridge.format = 1 : i64, llvm.data_layout = "e-p5:32:32-v96:128-ni:7:8-A5-G1-P2", llvm.source_filename = "memory-and-atomics.ll"} {
  llvm.func @allocations(%n: i8) attributes {addr_space = 2 : i32} {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(1 : i64) : i64
    %one = llvm.alloca %0 x i32 {alignment = 4294967296 : i64} : (i32) -> !llvm.ptr<5>
    %wide = llvm.alloca %1 x i32 {alignment = 4 : i64} : (i64) -> !llvm.ptr<5>
    %many = llvm.alloca %n x !pair {alignment = 8 : i64} : (i8) -> !llvm.ptr<5>
    %arguments = llvm.alloca inalloca %0 x !llvm.struct<packed (i32)> {alignment = 8 : i64} : (i32) -> !llvm.ptr<5>
    %error = llvm.alloca %0 x !llvm.ptr {alignment = 8 : i64, swifterror} : (i32) -> !llvm.ptr<5>
    %scalable = llvm.alloca %0 x vector<[2]xi64> {alignment = 16 : i64} : (i32) -> !llvm.ptr<5>
    llvm.return
  }
  llvm.func @addresses(%p: !llvm.ptr, %ps: vector<2x!llvm.ptr>, %i: i64) {
    %0 = llvm.mlir.constant(2 : i8) : i8
    %1 = llvm.mlir.constant(268435456 : i32) : i32
    %2 = llvm.mlir.constant(-2147483648 : i32) : i32
    %3 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xi32>
    %4 = llvm.mlir.constant(dense<[0, 1]> : vector<2xi64>) : vector<2xi64>
    %5 = llvm.mlir.zero : vector<2xi32>
    %none = llvm.getelementptr %p[] : (!llvm.ptr) -> !llvm.ptr, i8
    %a = llvm.getelementptr inbounds %p[%i, 1, %0, 1, -1] : (!llvm.ptr, i64, i8) -> !llvm.ptr, !pair
    %b = llvm.getelementptr nusw %p[268435455] : (!llvm.ptr) -> !llvm.ptr, i8
    %c = llvm.getelementptr nuw %p[%1] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    %d = llvm.getelementptr inbounds|nuw %p[%2] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    %e = llvm.getelementptr nusw|nuw %ps[0, %3] : (vector<2x!llvm.ptr>, vector<2xi32>) -> vector<2x!llvm.ptr>, !pair
    %f = llvm.getelementptr %p[%4, %5] : (!llvm.ptr, vector<2xi64>, vector<2xi32>) -> vector<2x!llvm.ptr>, !pair
    llvm.return
  }
  llvm.func @accesses(%p: !llvm.ptr, %i: i32, %f: f32, %h: vector<2xf16>) attributes {addr_space = 2 : i32} {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.zero : !llvm.ptr
    %2 = llvm.load volatile %p invariant {alignment = 1 : i64, md.nontemporal = #md} : !llvm.ptr -> i32
    %3 = llvm.load %p atomic syncscope("singlethread") unordered invariant_group {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %4 = llvm.load %p {alignment = 4 : i64, md.invariant.load = #md1} : !llvm.ptr -> i32
    llvm.store volatile %i, %p atomic syncscope("odd \22scope\FF") seq_cst invariant_group {alignment = 4 : i64} : i32, !llvm.ptr
    llvm.store %i, %p {alignment = 4 : i64, md.invariant.load = #llvm.md<>} : i32, !llvm.ptr
    llvm.fence syncscope("agent") acq_rel
    %5 = llvm.cmpxchg weak volatile %p, %0, %i release acquire {alignment = 16 : i64} : !llvm.ptr, i32
    %6 = llvm.atomicrmw volatile xchg %p, %1 monotonic {alignment = 8 : i64} : !llvm.ptr, !llvm.ptr
    %7 = llvm.atomicrmw nand %p, %i acquire {alignment = 4 : i64} : !llvm.ptr, i32
    %8 = llvm.atomicrmw uinc_wrap %p, %i release {alignment = 4 : i64} : !llvm.ptr, i32
    %9 = llvm.atomicrmw udec_wrap %p, %i acq_rel {alignment = 4 : i64} : !llvm.ptr, i32
    %10 = llvm.atomicrmw usub_cond %p, %i seq_cst {alignment = 4 : i64} : !llvm.ptr, i32
    %11 = llvm.atomicrmw usub_sat %p, %i seq_cst {alignment = 4 : i64} : !llvm.ptr, i32
    %12 = llvm.atomicrmw fmaximum %p, %f seq_cst {alignment = 4 : i64} : !llvm.ptr, f32
    %13 = llvm.atomicrmw fminimum %p, %f seq_cst {alignment = 4 : i64} : !llvm.ptr, f32
    %14 = llvm.atomicrmw fadd %p, %h seq_cst {alignment = 4 : i64} : !llvm.ptr, vector<2xf16>
    %15 = llvm.va_arg %p : (!llvm.ptr) -> !llvm.struct<(i8, i8)>
    llvm.return
  }
}
