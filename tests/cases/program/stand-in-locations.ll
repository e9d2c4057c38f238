; Like mlir-translate, --import-llvm prints locations only on request.

define void @f() !dbg !3 {
  ret void, !dbg !DILocation(line: 7, column: 3, scope: !3)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)

; $ llbridge --import-llvm in.ll | sed -n /llvm.func/,/}/p
;   llvm.func @f() {
;     llvm.return
;   }
; $ llbridge --import-llvm --mlir-print-debuginfo in.ll | mlir-translate --mlir-to-llvmir | grep -o 'line: 7, column: 3'
; line: 7, column: 3
