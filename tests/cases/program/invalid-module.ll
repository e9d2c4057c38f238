; With this flag, LLVM's own reader aborts on a module that does not verify.

define i8 @f() {
  %early = add i8 %late, 1
  %late = add i8 1, 1
  ret i8 %early
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}

; $ llbridge import in.ll
; in.ll: error: invalid module in @f: Instruction does not dominate all uses!
;   %late = add i8 1, 1
;   %early = add i8 %late, 1
; [exit 1]
; $ llvm-as --disable-verify --disable-auto-upgrade-debug-info in.ll && llbridge import in.bc
; in.bc: error: invalid module in @f: Instruction does not dominate all uses!
;   %late = add i8 1, 1
;   %early = add i8 %late, 1
; [exit 1]
