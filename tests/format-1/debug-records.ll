source_filename = "debug-records.ll"

@g = global i32 0

define i32 @f(i32 %x, ptr %p) !dbg !3 {
entry:
    #dbg_value(i32 %late, !6, !DIExpression(), !7)
  %slot = alloca i32, align 4, !DIAssignID !8
    #dbg_assign(i1 poison, !9, !DIExpression(), !8, ptr %slot, !DIExpression(), !7)
    #dbg_declare(ptr %p, !6, !DIExpression(DW_OP_deref), !7)
    #dbg_declare_value(i32 %x, !6, !DIExpression(), !7)
    #dbg_value(ptr @g, !6, !DIExpression(), !7)
    #dbg_value(!5, !6, !DIExpression(), !7)
    #dbg_value(!DIArgList(), !6, !DIExpression(DW_OP_constu, 1, DW_OP_stack_value), !7)
    #dbg_value(!DIArgList(i32 %x), !6, !DIExpression(DW_OP_LLVM_arg, 0), !7)
    #dbg_value(!DIArgList(i32 %late, i32 7, i32 %late), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 2, DW_OP_plus), !10)
  store i32 %x, ptr %slot, align 4, !dbg !10, !DIAssignID !11
    #dbg_assign(!DIArgList(i32 %x), !9, !DIExpression(DW_OP_LLVM_arg, 0), !11, ptr %slot, !DIExpression(DW_OP_plus_uconst, 4), !7)
    #dbg_assign(!5, !9, !DIExpression(), !11, !5, !DIExpression(), !7)
    #dbg_assign(i32 %x, !9, !DIExpression(), !11, !5, !DIExpression(), !7)
  br label %exit, !dbg !12

exit:                                             ; preds = %entry
  %late = phi i32 [ %x, %entry ], !dbg !13
    #dbg_label(!14, !7)
  ret i32 %late, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.rs", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: null, type: !4, spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocalVariable(name: "a", scope: !3)
!7 = !DILocation(line: 1, column: 2, scope: !3)
!8 = distinct !DIAssignID()
!9 = distinct !DILocalVariable(name: "b", scope: !3)
!10 = distinct !DILocation(line: 1, column: 2, scope: !3)
!11 = distinct !DIAssignID()
!12 = !DILocation(line: 0, scope: !3, atomGroup: 1, atomRank: 2)
!13 = !DILocation(line: 3, scope: !3, inlinedAt: !7, isImplicitCode: true)
!14 = !DILabel(scope: !3, name: "exit", file: !1, line: 3)
