define i32 @f() {
  ret i32 %missing
}

; $ llbridge import in.ll
; in.ll:2:11: error: use of undefined value '%missing'
;   ret i32 %missing
;           ^
; [exit 1]
; $ llbridge import <in.ll
; <stdin>:2:11: error: use of undefined value '%missing'
;   ret i32 %missing
;           ^
; [exit 1]
