module attributes {llbridge.format = 1 : i64} {
  llvm.func @kept()
}

// $ echo 'llvm.func @added()' | cat in.mlir - >after.mlir && cp after.mlir copy.mlir
// $ llbridge opt after.mlir --symbol-dce -o after.mlir 2>&1 | grep -o 'error.*'
// error: 'llvm.func' is outside the module; move it inside the module's braces
// [exit 1]
// $ cmp after.mlir copy.mlir
// $ echo 'llvm.func @added()' | cat - in.mlir | llbridge opt
// <stdin>:1:1: error: 'llvm.func' is outside the module; move it inside the module's braces
// llvm.func @added()
// ^
// [exit 1]
// $ cat in.mlir in.mlir | llbridge export 2>&1 | grep -o 'error.*'
// error: a file holds one module, and this is another
// [exit 1]
// $ printf 'module { llvm.func @a() }\nmodule { llvm.func @b() }' | llbridge export
// <stdin>:1:1: error: 'builtin.module' op is inside another module or beside other ops, but LLVM takes one module: put all ops in one
// module { llvm.func @a() }
// ^
// [exit 1]
// $ printf 'module { llvm.func @a() }\nllvm.func @b()' | llbridge export
// <stdin>:1:1: error: 'builtin.module' op is inside another module or beside other ops, but LLVM takes one module: put all ops in one
// module { llvm.func @a() }
// ^
// [exit 1]
// $ printf '{-#\nllvm.func @a()\n#-}' | llbridge opt
// <stdin>:1:4: error: expected '#-}', 'dialect_resources' or 'external_resources'
// {-#
//    ^
// [exit 1]
// $ echo '{-# dialect_resources: {builtin: {a: "0x01", a: "0x02"}} #-}' | llbridge opt
// <stdin>:1:46: error: redefinition of resource 'a'
// {-# dialect_resources: {builtin: {a: "0x01", a: "0x02"}} #-}
//                                              ^
// [exit 1]
