// Hints are left out with a count, and memory effects widen.
// REQUIRES: llvm <= 20
module attributes {llbridge.format = 2 : i64, llbridge.llvm_version = 23 : i64} {
  llvm.func @f(%p: !llvm.ptr {llvm.dead_on_return}, %n: i32) -> f32 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = write, targetMem0 = none, targetMem1 = none>} {
    %a = llvm.sitofp %n {fastmathFlags = #llvm.fastmath<nnan>} : i32 to f32
    %b = llvm.sitofp %n {fastmathFlags = #llvm.fastmath<nsz>} : i32 to f32
    llvm.return %a : f32
  }
}

// $ llbridge export in.mlir 2>&1 | grep -E 'warning|^attributes' | sed 's/LLVM ..:/LLVM:/'
// warning: left out for LLVM: fast-math flags on 'sitofp' (2)
// warning: left out for LLVM: separate effects on 'errnomem' (1)
// warning: left out for LLVM: the attribute 'dead_on_return' (1)
// attributes #0 = { memory(write, argmem: read, inaccessiblemem: none) }
