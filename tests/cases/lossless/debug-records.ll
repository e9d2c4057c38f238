; Every kind of debug record, with every kind of operand, and locations on phis.

@g = global i32 0

define i32 @f(i32 %x, ptr %p) !dbg !3 {
entry:
    #dbg_value(i32 %late, !4, !DIExpression(), !7)
  %slot = alloca i32, !DIAssignID !8
    #dbg_assign(i1 poison, !5, !DIExpression(), !8, ptr %slot, !DIExpression(), !7)
    #dbg_declare(ptr %p, !4, !DIExpression(DW_OP_deref), !7)
    #dbg_declare_value(i32 %x, !4, !DIExpression(), !7) ; ONLY: llvm >= 22
    #dbg_value(ptr @g, !4, !DIExpression(), !7)
    #dbg_value(!{}, !4, !DIExpression(), !7)
    #dbg_value(!DIArgList(), !4, !DIExpression(DW_OP_constu, 1, DW_OP_stack_value), !7)
    #dbg_value(!DIArgList(i32 %x), !4, !DIExpression(DW_OP_LLVM_arg, 0), !7)
    #dbg_value(!DIArgList(i32 %late, i32 7, i32 %late), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 2, DW_OP_plus), !10)
  store i32 %x, ptr %slot, !dbg !10, !DIAssignID !9
    #dbg_assign(!DIArgList(i32 %x), !5, !DIExpression(DW_OP_LLVM_arg, 0), !9, ptr %slot, !DIExpression(DW_OP_plus_uconst, 4), !7)
    #dbg_assign(!{}, !5, !DIExpression(), !9, !{}, !DIExpression(), !7)
    #dbg_assign(i32 %x, !5, !DIExpression(), !9, !{}, !DIExpression(), !7)
  fence acquire, !dbg !DILocation(line: 0, scope: !3, atomGroup: 1, atomRank: 2) ; ONLY: llvm >= 21
  br label %exit, !dbg !DILocation(line: 0, scope: !3)

exit:
  %late = phi i32 [ %x, %entry ], !dbg !DILocation(line: 3, scope: !3, inlinedAt: !7, isImplicitCode: true)
    #dbg_label(!6, !7)
  ret i32 %late, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.rs", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0) ; ONLY: llvm <= 20
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true) ; ONLY: llvm >= 21
!4 = !DILocalVariable(name: "a", scope: !3)
!5 = distinct !DILocalVariable(name: "b", scope: !3)
!6 = !DILabel(scope: !3, name: "exit", file: !1, line: 3)
!7 = !DILocation(line: 1, column: 2, scope: !3)
!8 = distinct !DIAssignID()
!9 = distinct !DIAssignID()
!10 = distinct !DILocation(line: 1, column: 2, scope: !3)
