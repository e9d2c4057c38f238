// Each part parses, and is refused by the verifier with the message that it names.
llvm.func @late(%c: i1, %x: i32) -> i32 {
  llvm.cond_br %c, ^left, ^join
^left:
  %y = llvm.add %x, %x : i32
  llvm.br ^join
^join:
  // expected-error @below {{operand #0 does not dominate this use}}
  llvm.return %y : i32
}
// -----
llvm.func @itself() {
  // expected-error @below {{operand #0 does not dominate this use}}
  %x = llvm.add %x, %x : i32
  llvm.return
}
// -----
llvm.func @open(%x: i32) {
  // expected-error @below {{ends its block, but is no terminator}}
  %y = llvm.add %x, %x : i32
}
// -----
llvm.func @early() {
  // expected-error @below {{must be the last operation in its block}}
  llvm.unreachable
  llvm.return
}
// -----
llvm.func @edge(%x: i32) {
  // expected-error @below {{type mismatch for argument #0 of successor #0}}
  llvm.br ^next(%x : i32)
^next(%y: i64):
  llvm.return
}
// -----
llvm.func @mixed(%x: i32, %y: i64) {
  // expected-error @below {{has an operand of type 'i64' where 'i32' belongs}}
  %z = llvm.add %x, %y : i32
  llvm.return
}
// -----
llvm.func @narrowing(%x: i64) {
  // expected-error @below {{cannot convert 'i64' to 'i32'}}
  %y = llvm.zext %x : i64 to i32
  llvm.return
}
// -----
llvm.func @field(%p: !llvm.ptr) {
  // expected-error @below {{index #1 does not select a part of '!llvm.struct<(i32)>'}}
  %q = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}
// -----
llvm.func @result(%x: i32) {
  // expected-error @below {{returns 'i32' where '!llvm.void' belongs}}
  llvm.return %x : i32
}
// -----
llvm.func @caller() {
  // expected-error @below {{refers to '@callee', which is not defined}}
  llvm.call @callee() : () -> ()
  llvm.return
}
// -----
llvm.func @callee(i32)
llvm.func @caller() {
  // expected-error @below {{do not fit the callee's type '!llvm.func<void (i32)>'}}
  llvm.call @callee() : () -> ()
  llvm.return
}
// -----
llvm.func @twice()
// expected-error @below {{redefinition of symbol named 'twice'}}
llvm.mlir.global @twice() : i32
// -----
module attributes {llbridge.format = 1} {
  // expected-error @below {{has '2 : i8' where a constant of type 'i32' belongs}}
  llvm.mlir.global @pair([1 : i8, 2 : i8]) : !llvm.struct<(i8, i32)>
}
// -----
module attributes {llbridge.format = 1} {
  // expected-error @below {{has a constant 'llvm.ptrtoint' that cannot convert 'i32' to 'i64'}}
  llvm.mlir.global @number(#llvm.expr<ptrtoint(1 : i32)>) : i64
}
// -----
// expected-error @below {{metadata refers to '@gone', which is not defined}}
#node = #llvm.md<@gone : !llvm.ptr>
module attributes {llbridge.format = 1} {
  llvm.named_metadata "uses" [#node]
}

// $ llbridge opt in.mlir --split-input-file --verify-diagnostics -o /dev/null
