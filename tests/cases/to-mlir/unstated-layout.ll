; The target puts the second field at byte 8, and LLVM's default layout at byte 4. Twice that field is 14.
@pair = global { i32, i64 } { i32 1, i64 7 }

define i32 @main() {
  %1 = load i32, ptr getelementptr ({ i32, i64 }, ptr @pair, i32 0, i32 1)
  %2 = getelementptr i32, ptr @pair, i32 0
  %3 = getelementptr { i32, i64 }, ptr %2, i32 0, i32 1
  %4 = load i32, ptr %3
  %5 = add i32 %1, %4
  ret i32 %5
}

; $ llbridge import --upstream in.ll | mlir-translate --mlir-to-llvmir -o out.ll
; $ clang -w out.ll -o program && ./program
; [exit 14]
; $ echo '@field = global ptr getelementptr ({ i32, i64 }, ptr @pair, i32 0, i32 1)' >>in.ll
; $ llbridge import --upstream in.ll
; in.ll: error: MLIR 22 cannot express an address that depends on the data layout, which the module does not state, in '@field'
; [exit 1]
