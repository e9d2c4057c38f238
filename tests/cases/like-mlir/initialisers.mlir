// Regions are evaluated with the data layout, whatever their ops.
llvm.mlir.global @table(dense<[1, 2, 3, 4]> : tensor<4xi32>) {addr_space = 1 : i32} : !llvm.array<4 x i32>

llvm.mlir.global @size() : i64 {
  %null = llvm.mlir.zero : !llvm.ptr
  %end = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, f64)>
  %size = llvm.ptrtoint %end : !llvm.ptr to i64
  %three = llvm.mlir.constant(3 : index) : i64
  %all = llvm.mul %size, %three : i64
  llvm.return %all : i64
}

llvm.mlir.global @chosen() : f64 {
  %a = llvm.mlir.constant(3 : i8) : i8
  %b = llvm.mlir.constant(1.5 : f32) : f32
  %c = llvm.sitofp %a : i8 to f32
  %less = llvm.fcmp "olt" %b, %c : f32
  %d = llvm.fneg %c : f32
  %e = llvm.select %less, %d, %b : i1, f32
  %f = llvm.fpext %e : f32 to f64
  llvm.return %f : f64
}

!pair = !llvm.struct<(array<2 x ptr<1>>, array<2 x ptr<1>>, vector<2xi32>)>
llvm.mlir.global @shared() : !pair {
  %table = llvm.mlir.addressof @table : !llvm.ptr<1>
  %third = llvm.getelementptr inbounds %table[0, 2] : (!llvm.ptr<1>) -> !llvm.ptr<1>, !llvm.array<4 x i32>
  %0 = llvm.mlir.zero : !pair
  %1 = llvm.insertvalue %table, %0[0, 1] : !pair
  %row = llvm.extractvalue %1[0] : !pair
  %2 = llvm.insertvalue %row, %1[1] : !pair
  %3 = llvm.insertvalue %third, %2[1, 0] : !pair
  %one = llvm.mlir.constant(1 : i32) : i32
  %4 = llvm.mlir.poison : vector<2xi32>
  %5 = llvm.insertelement %one, %4[%one : i32] : vector<2xi32>
  %6 = llvm.shufflevector %5, %4 [1, 1] : vector<2xi32>
  %7 = llvm.insertvalue %6, %3[2] : !pair
  llvm.return %7 : !pair
}

llvm.mlir.alias private @second : i32 {
  %table = llvm.mlir.addressof @table : !llvm.ptr<1>
  %second = llvm.getelementptr %table[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.return %second : !llvm.ptr<1>
}

// The size of an alloca and the pointer of a lifetime marker must be seen through such ops.
llvm.func @use(!llvm.ptr)
llvm.func @in_a_function() {
  %two = llvm.mlir.constant(2 : i32) : i32
  %four = llvm.shl %two, %two : i32
  %slot = llvm.alloca %four x i16 : (i32) -> !llvm.ptr
  %same = llvm.bitcast %slot : !llvm.ptr to !llvm.ptr
  llvm.intr.lifetime.start %same : !llvm.ptr
  llvm.call @use(%same) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
