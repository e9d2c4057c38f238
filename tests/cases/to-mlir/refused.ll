; Each of these would change the program if it were left out.
define void @funclets() personality ptr @funclets {
  invoke void @funclets() to label %1 unwind label %2
1:
  ret void
2:
  %3 = cleanuppad within none []
  cleanupret from %3 unwind to caller
}
; // -----
define void @jumps() {
  callbr void asm "", ""() to label %1 []
1:
  ret void
}
; // -----
define void @assembly() personality ptr @assembly {
  invoke void asm unwind "", ""() to label %1 unwind label %2
1:
  ret void
2:
  %3 = landingpad i32 cleanup
  ret void
}
; // -----
define void @clause() personality ptr @clause {
  invoke void @clause() to label %1 unwind label %2
1:
  ret void
2:
  %3 = landingpad i32 catch ptr inttoptr (i64 1 to ptr)
  ret void
}
; // -----
define void @bundle() {
  call void asm "", ""() [ "deopt"() ]
  ret void
}
; // -----
define void @twice(ptr %0) {
  call void %0() returns_twice
  ret void
}
; // -----
declare void @free(ptr)
define void @builtin(ptr %0) {
  call void @free(ptr %0) nobuiltin
  ret void
}
; // -----
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
define void @attached(ptr %0) {
  call void %0() noreturn [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  unreachable
}
; // -----
define i64 @register() {
  %1 = call i64 @llvm.read_register.i64(metadata !{!"sp"})
  ret i64 %1
}
; // -----
define void @atomic(ptr %0) {
  %2 = atomicrmw add ptr %0, i128 1 seq_cst
  ret void
}
; // -----
define void @fields(ptr %0) {
  %2 = getelementptr { i8, i8 }, ptr %0, i32 0, <2 x i32> splat (i32 1)
  ret void
}
; // -----
declare preserve_nonecc void @convention()
; // -----
declare void @parameter(ptr swiftself)
; // -----
declare void @space() addrspace(1)
; // -----
declare void @prefix() prefix i32 1
; // -----
define void @personality() personality ptr null {
  ret void
}
; // -----
@dll = external dllimport global i32
; // -----
@tls = thread_local(initialexec) global i32 0
; // -----
@model = global i32 0, code_model "large"
; // -----
@associated = global i32 0, !associated !{ptr @other}
@other = global i32 0
; // -----
@signed = global ptr ptrauth (ptr @signed, i32 0)
; // -----
declare void @f()
@unchecked = global ptr no_cfi @f
; // -----
declare extern_weak void @f()
@local = global ptr dso_local_equivalent @f
; // -----
@address = global ptr @chosen
@chosen = ifunc void (), ptr @choose
define ptr @choose() {
  ret ptr null
}

; $ llbridge import --upstream --split-input-file in.ll -o in.mlir
; in.ll: error: MLIR 22 cannot express exception handling with funclets ('cleanuppad') in '@funclets'
; in.ll: error: MLIR 22 cannot express 'callbr' in '@jumps'
; in.ll: error: MLIR 22 cannot express an invoke of inline assembly in '@assembly'
; in.ll: error: MLIR 22 cannot express a 'catch' clause that is neither a global nor null in '@clause'
; in.ll: error: MLIR 22 cannot express an operand bundle on inline assembly in '@bundle'
; in.ll: error: MLIR 22 cannot express the attribute 'returns_twice' on 'llvm.call' (it limits how the call is optimised) in '@twice'
; in.ll: error: MLIR 22 cannot express the attribute 'nobuiltin' on 'llvm.call' (it limits how the call is optimised) in '@builtin'
; in.ll: error: MLIR 22 cannot express the attribute 'noreturn' on 'llvm.call' in '@attached'
; in.ll: error: MLIR 22 cannot express metadata as an argument to '@llvm.read_register.i64' in '@register'
; in.ll: error: MLIR 22 cannot express an atomic access of type 'i128' in '@atomic'
; in.ll: error: MLIR 22 cannot express a 'getelementptr' whose only vectors select fields in '@fields'
; in.ll: error: MLIR 22 cannot express the calling convention 'preserve_nonecc' in '@convention'
; in.ll: error: MLIR 22 cannot express the parameter attribute 'swiftself' (it says how the value is passed) in '@parameter'
; in.ll: error: MLIR 22 cannot express a function outside the program's address space in '@space'
; in.ll: error: MLIR 22 cannot express prefix data in '@prefix'
; in.ll: error: MLIR 22 cannot express a personality that is not a function in '@personality'
; in.ll: error: MLIR 22 cannot express a DLL storage class in '@dll'
; in.ll: error: MLIR 22 cannot express a thread-local storage model in '@tls'
; in.ll: error: MLIR 22 cannot express a variable's code model in '@model'
; in.ll: error: MLIR 22 cannot express '!associated' metadata (it tells the linker what to keep) in '@associated'
; in.ll: error: MLIR 22 cannot express a 'ptrauth' constant in '@signed'
; in.ll: error: MLIR 22 cannot express a 'no_cfi' constant in '@unchecked'
; in.ll: error: MLIR 22 cannot express 'dso_local_equivalent' of an ifunc or a weak declaration in '@local'
; in.ll: error: MLIR 22 cannot express the address of an ifunc outside a function in '@address'
; [exit 1]
