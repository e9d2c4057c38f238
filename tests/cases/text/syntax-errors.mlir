// Each part is refused with the message that it names, at that line.
llvm.func @undeclared() -> i32 {
  // expected-error @below {{use of undeclared SSA value name}}
  llvm.return %x : i32
}
// -----
llvm.func @redefined(%x: i32) {
  // expected-error @below {{redefinition of SSA value '%x'}}
  %x = llvm.add %x, %x : i32
  llvm.return
}
// -----
llvm.func @no_block() {
  // expected-error @below {{reference to an undefined block}}
  llvm.br ^nowhere
}
// -----
llvm.func @two_types(%x: i32) -> i64 {
  // expected-error @below {{a value has type 'i64' here, but 'i32' in its prior uses}}
  llvm.return %x : i64
}
// -----
llvm.func @results() {
  // expected-error @below {{operation defines 0 results but was provided 1 to bind}}
  %0 = llvm.return
}
// -----
// expected-error @below {{custom op 'llvm.frobnicate' is unknown}}
llvm.frobnicate
// -----
// expected-error @below {{use --allow-unregistered-dialect}}
"other.op"() : () -> ()
// -----
// expected-error @below {{integer constant out of range}}
llvm.mlir.global @wide(256 : i8) : i8
// -----
// expected-error @below {{this list has 2 elements, but its type has 3}}
llvm.mlir.global @short(dense<[1, 2]> : tensor<3xi32>) : !llvm.array<3 x i32>
// -----
// expected-error @below {{unknown escape in string literal}}
llvm.mlir.global @escape("\q")
// -----
// expected-error @below {{duplicate key 'a' in dictionary attribute}}
module attributes {a, a} {}
// -----
// expected-error @below {{undefined symbol alias id 'missing'}}
module attributes {x.y = #missing} {}
// -----
// expected-error @below {{this alias is defined in terms of itself}}
#loop = [#loop]
// -----
#twice = 1
// expected-error @below {{redefinition of alias '#twice'}}
#twice = 2
// -----
// expected-error @below {{the limit on integer width is 8388608}}
llvm.func @huge(i8388609)
// -----
// expected-error @below {{the limit on bytes of expanded constant data}}
llvm.mlir.global @vast(sparse<> : tensor<99999999999xi64>) : !llvm.array<99999999999 x i64>
// -----
// expected-error @below {{duplicate or unknown struct parameter name: colour}}
#type = #llvm.di_basic_type<colour = 1>
module attributes {llbridge.format = 1} {}
// -----
// expected-error @below {{integer value too large}}
#block = #llvm.di_lexical_block<column = 65536>
module attributes {llbridge.format = 1} {}
// -----
// expected-error @below {{expected subroutine to have non-void argument types}}
#type = #llvm.di_subroutine_type<types = #llvm.di_void_result_type, #llvm.di_void_result_type>
module attributes {llbridge.format = 1} {}
// -----
// expected-error @below {{this is format 99, from a newer llbridge}}
module attributes {llbridge.format = 99} { llvm.op_of_the_future }

// $ llbridge opt in.mlir --split-input-file --verify-diagnostics -o /dev/null
