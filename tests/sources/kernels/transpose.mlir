// Shared and private memory, and a barrier.
gpu.module @kernels {
  gpu.func @transpose(%in: memref<16x16xf32>, %out: memref<16x16xf32>)
      workgroup(%tile: memref<16x16xf32, #gpu.address_space<workgroup>>)
      private(%own: memref<1xf32, #gpu.address_space<private>>) kernel {
    %zero = arith.constant 0 : index
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %read = memref.load %in[%y, %x] : memref<16x16xf32>
    memref.store %read, %tile[%y, %x] : memref<16x16xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %turned = memref.load %tile[%x, %y] : memref<16x16xf32, #gpu.address_space<workgroup>>
    memref.store %turned, %own[%zero] : memref<1xf32, #gpu.address_space<private>>
    %kept = memref.load %own[%zero] : memref<1xf32, #gpu.address_space<private>>
    memref.store %kept, %out[%y, %x] : memref<16x16xf32>
    gpu.return
  }
}
