// Multiplies two matrices and counts the steps of a Collatz sequence, in MLIR's structured dialects.
memref.global "private" constant @left : memref<2x3xf64> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
llvm.mlir.global private constant @format("trace %.1f steps %ld lanes %d\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32

func.func @steps(%start: i64) -> i64 attributes {llvm.emit_c_interface} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %end:2 = scf.while (%n = %start, %count = %zero) : (i64, i64) -> (i64, i64) {
    %more = arith.cmpi ne, %n, %one : i64
    scf.condition(%more) %n, %count : i64, i64
  } do {
  ^body(%n: i64, %count: i64):
    %odd = arith.trunci %n : i64 to i1
    %next = scf.if %odd -> i64 {
      %tripled = arith.muli %n, %three : i64
      %up = arith.addi %tripled, %one : i64
      scf.yield %up : i64
    } else {
      %half = arith.shrui %n, %one : i64
      scf.yield %half : i64
    }
    %counted = arith.addi %count, %one : i64
    scf.yield %next, %counted : i64, i64
  }
  return %end#1 : i64
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %none = arith.constant 0.0 : f64
  %left = memref.get_global @left : memref<2x3xf64>
  %product = memref.alloc(%c2) : memref<?x2xf64>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %dot = scf.for %k = %c0 to %c3 step %c1 iter_args(%sum = %none) -> f64 {
        %a = memref.load %left[%i, %k] : memref<2x3xf64>
        %b = memref.load %left[%j, %k] : memref<2x3xf64>
        %next = math.fma %a, %b, %sum : f64
        scf.yield %next : f64
      }
      memref.store %dot, %product[%i, %j] : memref<?x2xf64>
    }
  }
  %first = memref.load %product[%c0, %c0] : memref<?x2xf64>
  %second = memref.load %product[%c1, %c1] : memref<?x2xf64>
  %trace = arith.addf %first, %second : f64
  memref.dealloc %product : memref<?x2xf64>

  %start = arith.constant 27 : i64
  %steps = call @steps(%start) : (i64) -> i64
  %grid = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : vector<2x4xi32>
  %row = vector.extract %grid[1] : vector<4xi32> from vector<2x4xi32>
  %lanes = vector.reduction <add>, %row : vector<4xi32> into i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @printf(%format, %trace, %steps, %lanes) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64, i64, i32) -> i32
  %success = arith.constant 0 : i32
  return %success : i32
}
