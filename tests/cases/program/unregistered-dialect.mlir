llvm.func @f() {
  "other.op"() {size = 1 : i32} : () -> ()
  llvm.return
}

// $ llbridge opt in.mlir
// in.mlir:2:3: error: op 'other.op' is of an unregistered dialect; if this is intended, use --allow-unregistered-dialect
//   "other.op"() {size = 1 : i32} : () -> ()
//   ^
// [exit 1]
// $ llbridge opt in.mlir --allow-unregistered-dialect
// module {
//   llvm.func @f() {
//     "other.op"() {size = 1 : i32} : () -> ()
//     llvm.return
//   }
// }
// $ llbridge export in.mlir --allow-unregistered-dialect
// in.mlir:2:3: error: 'other.op' op cannot be exported, as LLVM has no such instruction
//   "other.op"() {size = 1 : i32} : () -> ()
//   ^
// [exit 1]
