// Where MLIR cannot express what passes leave, their work is still written.
llvm.mlir.global external @imported() {dll_storage = 1} : i32

// $ llbridge opt in.mlir --annotate-hot-loops 2>&1 | grep -o "so the output.*\|llbridge.format\|global external @imported"
// so the output is in llbridge's format, which is not for MLIR
// global external @imported
// llbridge.format
// global external @imported
