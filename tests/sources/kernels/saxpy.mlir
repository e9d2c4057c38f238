// Ids and sizes: a loop that strides over a three-dimensional grid.
gpu.module @kernels {
  gpu.func @saxpy(%a: f32, %x: memref<?xf32>, %y: memref<?xf32>, %count: index) kernel
      attributes {known_block_size = array<i32: 64, 2, 1>, known_grid_size = array<i32: 16, 4, 2>} {
    %column = gpu.global_id x
    %row = gpu.thread_id y
    %layer = gpu.block_id z
    %width = gpu.block_dim x
    %height = gpu.block_dim y
    %blocks = gpu.grid_dim x
    %layers = gpu.grid_dim z
    %line = arith.muli %width, %blocks : index
    %plane = arith.muli %line, %height : index
    %stride = arith.muli %plane, %layers : index
    %down = arith.muli %row, %line : index
    %back = arith.muli %layer, %plane : index
    %in_plane = arith.addi %column, %down : index
    %first = arith.addi %in_plane, %back : index
    scf.for %i = %first to %count step %stride {
      %xi = memref.load %x[%i] : memref<?xf32>
      %yi = memref.load %y[%i] : memref<?xf32>
      %sum = math.fma %a, %xi, %yi : f32
      memref.store %sum, %y[%i] : memref<?xf32>
    }
    gpu.return
  }
}
