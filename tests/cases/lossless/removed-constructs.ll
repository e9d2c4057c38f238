; What later versions of LLVM have dropped.
; REQUIRES: llvm <= 20

@g = global i8 0
@product = global i64 mul nuw (i64 ptrtoint (ptr @g to i64), i64 3)

declare void @both(ptr nocapture, ptr captures(none)) ; ONLY: llvm == 20

define x86_mmx @mmx(<2 x i32> %v, ptr %p) { ; ONLY: llvm == 19
  %m = bitcast <2 x i32> %v to x86_mmx ; ONLY: llvm == 19
  store x86_mmx undef, ptr %p ; ONLY: llvm == 19
  ret x86_mmx %m ; ONLY: llvm == 19
} ; ONLY: llvm == 19
