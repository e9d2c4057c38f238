// Math in three widths, in a kernel and in a function that it calls.
gpu.module @kernels {
  func.func @soften(%x: f64) -> f64 {
    %e = math.exp %x : f64
    %soft = math.log1p %e : f64
    return %soft : f64
  }
  gpu.func @activate(%values: memref<?xf32>, %halves: memref<?xf16>) kernel {
    %i = gpu.global_id x
    %x = memref.load %values[%i] : memref<?xf32>
    %size = math.absf %x : f32
    %root = math.sqrt %size : f32
    %wave = math.sin %root fastmath<afn> : f32
    %bent = math.tanh %wave : f32
    %power = math.powf %bent, %x : f32
    %wide = arith.extf %power : f32 to f64
    %soft = func.call @soften(%wide) : (f64) -> f64
    %result = arith.truncf %soft : f64 to f32
    memref.store %result, %values[%i] : memref<?xf32>
    %half = memref.load %halves[%i] : memref<?xf16>
    %inverse = math.rsqrt %half : f16
    %ratio = arith.divf %inverse, %half : f16
    memref.store %ratio, %halves[%i] : memref<?xf16>
    gpu.return
  }
}
