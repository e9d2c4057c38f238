module attributes {llbridge.format = 1} {
  // expected-error @below {{has a string attribute with a NUL byte}}
  llvm.func @f() attributes {passthrough = [["key", "a\00b"]]}
}

// $ llbridge export in.mlir --verify-diagnostics
