; A definition's subprogram needs a unit. LLVM's own tools strip it with a warning.

define void @f() !dbg !1 {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition)

; $ llbridge import in.ll
; $ llbridge import in.ll --strip-debuginfo | llbridge export | grep -A2 define
; $ llbridge opt in.ll --strip-debuginfo --emit ll | grep -A2 define
; $ llbridge roundtrip in.ll --strip-debuginfo
