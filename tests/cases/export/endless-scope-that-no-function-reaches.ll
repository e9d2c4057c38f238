; LLVM's verifier would follow this variable's scope for ever.
!anywhere = !{!0}
!0 = !{!1}
!1 = !DISubprogram(name: "f", type: !DISubroutineType(types: null), spFlags: 0, retainedNodes: !{!2})
!2 = !DILocalVariable(name: "v", scope: !3)
!3 = distinct !DILexicalBlock(scope: !3)

; $ llbridge import --no-watchdog in.ll
; in.ll: error: invalid module: a scope, location or type is inside itself
; [exit 1]
