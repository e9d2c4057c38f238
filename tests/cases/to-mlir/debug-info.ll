; A cycle through a struct is kept, one through typedefs alone is cut, and records lose what MLIR lacks.
define void @f(ptr %0, i32 %1) !dbg !3 {
    #dbg_value(ptr %0, !4, !DIExpression(), !10)
    #dbg_value(i32 %3, !5, !DIExpression(), !10)
    #dbg_value(!DIArgList(i32 %1), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_stack_value), !10)
    #dbg_value(!DIArgList(i32 %1, i32 %1), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !10)
    #dbg_declare(!{}, !5, !DIExpression(), !10)
  %3 = add i32 %1, 1
  store i32 %3, ptr %0, !DIAssignID !11
    #dbg_assign(i32 %3, !5, !DIExpression(), !11, ptr %0, !DIExpression(), !10)
  ret void, !dbg !DILocation(line: 3, scope: !3, inlinedAt: !12)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null, !6}), spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!4}, annotations: !{!{!"key", !"value"}})
!4 = !DILocalVariable(name: "list", arg: 1, scope: !3, type: !6)
!5 = !DILocalVariable(name: "n", scope: !3, type: !DICompositeType(tag: DW_TAG_enumeration_type, size: 32, elements: !{!DIEnumerator(name: "A", value: 0)}))
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64)
!7 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 64, elements: !{!8, !9, !13})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !6, size: 64)
!9 = !DIDerivedType(tag: DW_TAG_variable, name: "count", baseType: !6, flags: DIFlagStaticMember)
!10 = !DILocation(line: 2, column: 5, scope: !3)
!11 = distinct !DIAssignID()
!12 = distinct !DILocation(line: 2, scope: !3)
!13 = distinct !DIDerivedType(tag: DW_TAG_typedef, name: "endless", baseType: !13)

; $ llbridge import --upstream in.ll -o in.mlir
; warning: left out for MLIR: '!DIAssignID' metadata (1)
; warning: left out for MLIR: '#dbg_declare' record without a pointer that dominates it (1)
; warning: left out for MLIR: 'distinct' on a DILocation (1)
; warning: left out for MLIR: DIDerivedType (1)
; warning: left out for MLIR: DIDerivedType field 'baseType' (1)
; warning: left out for MLIR: DIEnumerator (1)
; warning: left out for MLIR: DISubprogram field 'annotations' (1)
; warning: left out for MLIR: address of a '#dbg_assign' record (1)
; warning: left out for MLIR: value of a debug record with a DIArgList (1)
; $ mlir-opt in.mlir --mlir-print-debuginfo | mlir-translate --mlir-to-llvmir | grep -v -e "^;" -e "^$" -e ^source_filename
; define void @f(ptr %0, i32 %1) !dbg !3 {
;     #dbg_value(ptr %0, !12, !DIExpression(), !13)
;     #dbg_value(i32 %1, !14, !DIExpression(DW_OP_stack_value), !13)
;     #dbg_value(i1 poison, !14, !DIExpression(), !13)
;   %3 = add i32 %1, 1
;     #dbg_value(i32 %3, !14, !DIExpression(), !13)
;   store i32 %3, ptr %0, align 4
;     #dbg_value(i32 %3, !14, !DIExpression(), !13)
;   ret void, !dbg !16
; }
; !llvm.dbg.cu = !{!0}
; !llvm.module.flags = !{!2}
; !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
; !1 = !DIFile(filename: "a.c", directory: "src")
; !2 = !{i32 2, !"Debug Info Version", i32 3}
; !3 = distinct !DISubprogram(name: "f", scope: null, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !11)
; !4 = !DISubroutineType(types: !5)
; !5 = !{null, !6}
; !6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64)
; !7 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 64, elements: !8)
; !8 = !{!9, !10}
; !9 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !6, size: 64)
; !10 = !DIDerivedType(tag: DW_TAG_typedef, name: "endless", baseType: null)
; !11 = !{!12}
; !12 = !DILocalVariable(name: "list", arg: 1, scope: !3, type: !6)
; !13 = !DILocation(line: 2, column: 5, scope: !3)
; !14 = !DILocalVariable(name: "n", scope: !3, type: !15)
; !15 = distinct !DICompositeType(tag: DW_TAG_enumeration_type, size: 32)
; !16 = !DILocation(line: 3, scope: !3, inlinedAt: !17)
; !17 = !DILocation(line: 2, scope: !3)
; $ llbridge export in.mlir -o out.bc
