@g = global i8 0

; $ llbridge diff in.ll missing.ll
; missing.ll: error: cannot read: No such file or directory (os error 2)
; [exit 2]
; $ echo '@g = junk' | llbridge diff in.ll -
; <stdin>:1:6: error: expected 'global' or 'constant'
; @g = junk
;      ^
; [exit 2]
; $ llvm-as in.ll -o - | head -c 100 >cut.bc || true; llbridge diff cut.bc cut.bc 2>/dev/null
; [exit 2]
; $ llbridge diff in.ll 2>/dev/null
; [exit 2]
; $ llbridge diff in.ll /dev/null
; --- in.ll
; +++ /dev/null
; removed global `g`
; -llvm.mlir.global external @g(0 : i8) : i8
; [exit 1]
; $ mkdir a b; cp in.ll a; sed s/0/1/ in.ll >b/in.ll; echo junk >a/bad.ll; cp in.ll b/bad.ll; cp in.ll b/new.ll; llbridge diff a b
; added file b/new.ll
; a/bad.ll:1:1: error: expected top-level entity
; junk
; ^
; --- a/in.ll
; +++ b/in.ll
; changed global `g`
; -llvm.mlir.global external @g(0 : i8) : i8
; +llvm.mlir.global external @g(1 : i8) : i8
; [exit 2]
