// Device code beside the host's is skipped whatever its ops are, and `opt` keeps it.
#here = loc("kernel.py":3:1)
module attributes {gpu.container_module} {
  gpu.module @kernels <#gpu.select_object<0>> [#nvvm.target<flags = {fast}>] attributes {a.note = "{"} {
    memref.global @table : memref<2xi8> = dense_resource<table>
    gpu.func @kernel(%out: memref<4xindex>) kernel {
      // A brace in a comment: }
      %x = gpu.thread_id x loc(#here)
      memref.store %x, %out[%x] : memref<4xindex>
      gpu.return
    }
  }
  llvm.func @host() {
    llvm.return
  }
}
{-# dialect_resources: {builtin: {table: "0x010000000709"}} #-}

// $ llbridge export in.mlir 2>&1 | grep 'warning\|define'
// in.mlir:4:3: warning: 'gpu.module' op is device code, and is left out with all that it holds; to export it, make it a file's only 'module'
// in.mlir: warning: LLVM has no place for the attribute 'gpu.container_module', which is left out
// define void @host() {
// $ mlir-opt in.mlir --mlir-print-op-generic | llbridge export --allow-unregistered-dialect 2>&1 | grep -c 'device code\|define'
// 2
// $ llbridge opt in.mlir | mlir-opt --mlir-print-debuginfo --mlir-print-local-scope | grep "= gpu.thread_id\|@table"
//     memref.global @table : memref<2xi8> = dense<[7, 9]> loc("<stdin>":4:5)
//       %thread_id_x = gpu.thread_id  x loc("kernel.py":3:1)
// $ llbridge opt in.mlir --mlir-print-op-generic | mlir-opt | diff - <(llbridge opt in.mlir | mlir-opt)
