// An older LLVM gets the layout that it has for the target, and a kernel's bounds as annotations.
// REQUIRES: llvm <= 20
module attributes {llbridge.format = 2 : i64, llbridge.llvm_version = 23 : i64, llvm.data_layout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64", llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
  llvm.func ptx_kernelcc @kernel(%id: i32) attributes {passthrough = [["nvvm.reqntid", "8,4,2"]]} {
    llvm.call @llvm.nvvm.barrier.cta.sync.aligned.all(%id) : (i32) -> ()
    llvm.return
  }
}

// $ llbridge export in.mlir | grep datalayout
// target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
// $ llbridge export in.mlir | llc | grep -o -E '\.entry|\.reqntid.*|bar\.sync'
// .entry
// .reqntid 8, 4, 2
// bar.sync
