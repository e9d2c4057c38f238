// Lanes: every kind of shuffle, a reduction and a vote. The GPU dialect has no vote, so the test
// gives `@ballot` the vendor's.
gpu.module @kernels {
  func.func private @ballot(i1) -> i32
  gpu.func @scan(%values: memref<32xf32>, %votes: memref<32xi32>) kernel {
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %lane = gpu.lane_id
    %own = memref.load %values[%lane] : memref<32xf32>
    %below, %has_below = gpu.shuffle up %own, %one, %width : f32
    %above, %has_above = gpu.shuffle down %own, %one, %width : f32
    %sum = arith.addf %below, %above : f32
    %partner, %has_partner = gpu.shuffle xor %sum, %one, %width : f32
    %chosen = arith.select %has_below, %partner, %own : f32
    memref.store %chosen, %values[%lane] : memref<32xf32>
    %is_larger = arith.cmpf ogt, %chosen, %own : f32
    %vote = func.call @ballot(%is_larger) : (i1) -> i32
    %any = gpu.subgroup_reduce or %vote uniform : (i32) -> i32
    %second, %has_second = gpu.shuffle idx %any, %one, %width : i32
    memref.store %second, %votes[%lane] : memref<32xi32>
    gpu.return
  }
}
