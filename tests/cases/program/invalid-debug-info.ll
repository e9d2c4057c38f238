; A definition's subprogram needs a unit. LLVM's own tools strip it with a warning.

define void @f() !dbg !1 {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition)

; $ llbridge import in.ll
; in.ll: error: invalid debug info, which --strip-debuginfo would drop: subprogram definitions must have a compile unit
; ...
; [exit 1]
; $ llbridge import in.ll --strip-debuginfo | llbridge export | grep -A2 define
; define void @f() {
;   ret void
; }
; $ llbridge opt in.ll --strip-debuginfo --emit ll | grep -A2 define
; define void @f() {
;   ret void
; }
; $ llbridge roundtrip in.ll --strip-debuginfo
; 1 passed, 0 failed
