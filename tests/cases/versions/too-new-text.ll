declare void @f() noipa

; REQUIRES: llvm <= 22
; $ llbridge import in.ll 2>&1 | grep -o 'seems to be from LLVM 23\|--features cli,llvm23'
; seems to be from LLVM 23
; --features cli,llvm23
; [exit 1]
