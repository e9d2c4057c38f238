// LLVM's verifier would read the tuple as a variable.
#tuple = #llvm.md<1 : i32>
// expected-error @below {{needs a '#llvm.di_global_variable' as its 'var'}}
#pair = #llvm.di_global_variable_expression<var = #tuple>
module attributes {llbridge.format = 1} {
  llvm.named_metadata "anywhere" [#pair]
}

// $ llbridge export in.mlir --verify-diagnostics
