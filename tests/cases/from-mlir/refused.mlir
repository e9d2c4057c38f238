llvm.mlir.global @too_few(dense<[1, 2]> : tensor<2xi32>) : !llvm.array<3 x i32>

// -----
llvm.mlir.global @no_constant() : i64 {
  %0 = llvm.mlir.addressof @no_constant : !llvm.ptr
  %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
  %2 = llvm.udiv %1, %1 : i64
  llvm.return %2 : i64
}

// -----
llvm.mlir.global @too_large(dense<1> : tensor<4000000000x2xi8>) : !llvm.array<4000000000 x array<2 x i8>>

// -----
llvm.func @wrong_types(%x: i32) {
  %0 = llvm.intr.sqrt(%x) : (i32) -> i32
  llvm.return
}

// -----
llvm.func @no_scope() {
  llvm.return loc(fused<#llvm.di_lexical_block<line = 1>>["a":1:1])
}

// -----
llvm.func @wrong_lane(%x: f32) {
  %0 = rocdl.readlane %x, %x : (f32, f32) -> f32
  llvm.return
}

// $ llbridge export in.mlir --split-input-file 2>&1 | grep error
// in.mlir:1:1: error: 'llvm.mlir.global' op has 'dense<[1, 2]> : tensor<2xi32>' where a constant of type '!llvm.array<3 x i32>' belongs
// in.mlir:4:1: error: 'llvm.mlir.global' op is not valid in LLVM: LLVM cannot evaluate this expression to a constant
// in.mlir:12:1: error: 'llvm.mlir.global' op is too large: the limit on bytes of expanded constant data is 4294967296
// in.mlir:16:8: error: 'llvm.call_intrinsic' op cannot call 'llvm.sqrt': the operands and result do not match the intrinsic
// in.mlir:22:3: error: 'llvm.return' op has a '#llvm.di_lexical_block' without its 'scope'
// in.mlir:27:8: error: 'llvm.call_intrinsic' op cannot call 'llvm.amdgcn.readlane.f32': the operands and result do not match the intrinsic
// [exit 1]
