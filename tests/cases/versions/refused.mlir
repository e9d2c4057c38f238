// What the program needs is refused by name. A name that is no intrinsic in any version is a plain function.
// REQUIRES: llvm <= 22
module attributes {llbridge.format = 2 : i64, llbridge.llvm_version = 23 : i64, llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.func @llvm.own(i32, i32) -> i32
  llvm.func @f(%n: i32) -> i32 attributes {passthrough = ["cold", ["target-features", "+sse2,+future"]]} {
    %r = llvm.call @llvm.own(%n, %n) : (i32, i32) -> i32
    llvm.return %r : i32
  }
}

// $ llbridge export in.mlir 2>&1 | grep -E 'warning|^attributes' | sed 's/LLVM ..:/LLVM:/'
// warning: left out for LLVM: the target feature 'future' (1)
// attributes #0 = { cold "target-features"="+sse2" }
// $ for edit in s/llvm.own/llvm.pdep.i32/ s/llvm.own/llvm.smax.newer.i32/ 's/"cold"/#llvm.attribute<"noipa">/' \
//     's/"cold"/["target-cpu", "future"]/' 's/version = 23/version = 24/'; do \
//     sed "$edit" in.mlir | llbridge export 2>&1 | grep -o 'error.*' | sed 's/LLVM .. cannot/LLVM cannot/' || true; done
// error: LLVM cannot express the intrinsic 'llvm.pdep.i32' of LLVM 23
// error: LLVM cannot express the intrinsic 'llvm.smax.newer.i32' of LLVM 23
// error: LLVM cannot express the attribute 'noipa' in '@f'
// error: LLVM cannot express the processor 'future' in '@f'
// error: the module must have a 'llbridge.llvm_version' from 19 to 23
