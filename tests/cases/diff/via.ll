define i32 @f(ptr noundef %0) {
  %2 = load i32, ptr %0, !range !0, !noundef !1
  ret i32 %2
}

!0 = !{i32 0, i32 9}
!1 = !{}

; No name becomes shell text. What a tool started ends with it, or the `cat` after the timeout would wait.
; $ cp in.ll '$(touch run) "a".ll'; llbridge roundtrip --via "cp '{in}' \"{out}\"" . && test ! -e run
; 2 unchanged, 0 changed, 0 failed
; $ llbridge roundtrip --via 'llbridge import {in} >{out}' in.ll
; 1 unchanged, 0 changed, 0 failed
; $ llbridge roundtrip --via 'mlir-translate --import-llvm {in} | mlir-translate --mlir-to-llvmir -o {out}' --ignore debug-info in.ll
; in.ll: changed: metadata, module
;
;       1  metadata    !noundef removed in 1 module
;          in.ll, function `f`
;          -%2 = llvm.load %arg0 {alignment = 4 : i64, md.noundef = #llvm.md<>, md.range = #llvm.md<0 : i32, 9 : i32>} : !llvm.ptr -> i32
;          +%2 = llvm.load %arg0 {alignment = 4 : i64} : !llvm.ptr -> i32
;       1  metadata    !range removed in 1 module
;          in.ll, function `f`
;          -%2 = llvm.load %arg0 {alignment = 4 : i64, md.noundef = #llvm.md<>, md.range = #llvm.md<0 : i32, 9 : i32>} : !llvm.ptr -> i32
;          +%2 = llvm.load %arg0 {alignment = 4 : i64} : !llvm.ptr -> i32
;       1  module      data_layout added in 1 module
;          in.ll, module
;          +llvm.data_layout = "e-p0:64:64:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f64:64-f128:128"
;       1  module      source_filename changed in 1 module
;          in.ll, module
;          -llvm.source_filename = "in.ll"
;          +llvm.source_filename = "LLVMDialectModule"
; 0 unchanged, 1 changed, 0 failed
; [exit 1]
; $ llbridge roundtrip --via 'echo cannot read {in} >&2; false {out}' in.ll
; in.ll: error: the tool failed (exit status: 1): cannot read in.bc
; 0 unchanged, 0 changed, 1 failed
; [exit 1]
; $ llbridge roundtrip --via 'true {in} {out}' in.ll
; in.ll: error: the tool wrote nothing to {out}
; 0 unchanged, 0 changed, 1 failed
; [exit 1]
; $ llbridge roundtrip --via 'echo junk >{out} # {in}' in.ll
; in.ll (from the tool):1:1: error: expected top-level entity
; junk
; ^
; 0 unchanged, 0 changed, 1 failed
; [exit 1]
; $ (llbridge roundtrip --timeout 0.2 --via 'sleep 600 >&3 & wait # {in} {out}' in.ll 3>&1) | cat
; in.ll: error: the tool took more than 200ms (--timeout raises the limit)
; 0 unchanged, 0 changed, 1 failed
; [exit 1]
; $ llbridge roundtrip --via 'cat {in}' in.ll
; llbridge: error: the command of --via has no {out}; write it as in 'opt {in} -o {out}'
; [exit 1]
