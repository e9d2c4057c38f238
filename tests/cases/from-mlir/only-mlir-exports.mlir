// What MLIR's exporter acts on and ours cannot is an error, which says where to turn.
llvm.func @tensor_cores() {
  nvvm.wgmma.fence.aligned
  llvm.return
}

// -----
llvm.func @generic() {
  "rocdl.s.nop"() <{count = 1 : i16}> : () -> ()
  llvm.return
}

// -----
llvm.func @threads() {
  omp.barrier
  llvm.return
}

// -----
llvm.func @counted(%vote: i32) {
  %count = nvvm.barrier #nvvm.reduction<popc> %vote -> i32
  llvm.return
}

// -----
module attributes {omp.is_target_device = true} {}

// -----
llvm.mlir.global @no_function(1 : i32) {nvvm.kernel} : i32

// -----
llvm.func @wrong_form() attributes {rocdl.reqd_work_group_size = "8"}

// $ llbridge export in.mlir --split-input-file 2>&1 | grep error
// in.mlir:3:3: error: llbridge cannot export the op 'nvvm.wgmma.fence.aligned', and reads it only in the generic form with --allow-unregistered-dialect; `mlir-translate --mlir-to-llvmir` can export it
// in.mlir:9:3: error: llbridge cannot export the op 'rocdl.s.nop', and reads it only in the generic form with --allow-unregistered-dialect; `mlir-translate --mlir-to-llvmir` can export it
// in.mlir:15:3: error: llbridge cannot export the op 'omp.barrier', and reads it only in the generic form with --allow-unregistered-dialect; `mlir-translate --mlir-to-llvmir` can export it
// in.mlir:21:25: error: 'nvvm.barrier' with a reduction cannot be read; `mlir-translate --mlir-to-llvmir` can export it
// in.mlir: error: the module has the attribute 'omp.is_target_device', which llbridge cannot export; `mlir-translate --mlir-to-llvmir` can export it
// in.mlir:29:1: error: 'llvm.mlir.global' op has the attribute 'nvvm.kernel', which only a function can have
// in.mlir:32:1: error: 'llvm.func' op cannot have '"8"' as its 'rocdl.reqd_work_group_size'
// [exit 1]
// $ llbridge export in.mlir --split-input-file --allow-unregistered-dialect 2>&1 | grep 'error.*rocdl.s.nop'
// in.mlir:9:3: error: 'rocdl.s.nop' op cannot be exported, as LLVM has no such instruction; `mlir-translate --mlir-to-llvmir` can export it
// [exit 1]
