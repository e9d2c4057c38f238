// The data layout follows the version, unless that would move a field.
// REQUIRES: llvm >= 20
module attributes {llbridge.format = 2 : i64, llbridge.llvm_version = 19 : i64, llvm.data_layout = "e-m:e-p:32:32-i64:64-n32:64-S128", llvm.target_triple = "wasm32-unknown-wasi"} {
  llvm.mlir.global external @pair() : !llvm.struct<(i8, i64)>
}

// $ llbridge export in.mlir | grep datalayout
// target datalayout = "e-m:e-p:32:32-i64:64-i128:128-n32:64-S128"
// $ sed 's/i8, i64/i8, i128/' in.mlir | llbridge export 2>&1 | grep -o 'cannot express the type [^:]*' || true
// cannot express the type '!llvm.struct<(i8, i128)>'
