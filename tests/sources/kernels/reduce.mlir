// Reductions over a subgroup and over a whole block, and an atomic sum of the blocks.
gpu.module @kernels {
  gpu.func @reduce(%in: memref<?xf32>, %counts: memref<?xi32>, %total: memref<1xf32>) kernel {
    %zero = arith.constant 0 : index
    %i = gpu.global_id x
    %value = memref.load %in[%i] : memref<?xf32>
    %count = memref.load %counts[%i] : memref<?xi32>
    %most = gpu.subgroup_reduce maxsi %count uniform : (i32) -> i32
    memref.store %most, %counts[%i] : memref<?xi32>
    %sum = gpu.all_reduce add %value uniform {} : (f32) -> f32
    %before = memref.atomic_rmw addf %sum, %total[%zero] : (f32, memref<1xf32>) -> f32
    gpu.return
  }
}
