// MLIR 22's exporter ignores this key, which would make another program.
llvm.func @jump() attributes {returns_twice}

// $ llbridge export in.mlir 2>&1 | grep -o 'error.*' || true
// error: 'llvm.func' op has MLIR 23's attribute 'returns_twice', which MLIR 22's dialect does not have
