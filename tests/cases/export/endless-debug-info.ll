; LLVM's verifier follows these chains without looking for an end, so they are checked before it.

define void @f(ptr %p) !dbg !1 {
    #dbg_declare(ptr %p, !3, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !5)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "f.c", directory: ""))
!1 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!2 = distinct !DILexicalBlock(scope: !1)
!3 = !DILocalVariable(scope: !2, type: !4)
!4 = distinct !DIDerivedType(tag: DW_TAG_typedef, baseType: null)
!5 = distinct !DILocation(scope: !2, inlinedAt: null)
!6 = !{i32 2, !"Debug Info Version", i32 3}

; $ llbridge import in.ll -o in.mlir
; $ sed 's/Block(scope: !1/Block(scope: !2/' in.ll | llbridge import
; <stdin>: error: invalid debug info in @f, which --strip-debuginfo would drop: a scope, location or type is inside itself
; [exit 1]
; $ sed 's/inlinedAt: null/inlinedAt: !5/' in.ll | llbridge import
; <stdin>: error: invalid debug info in @f, which --strip-debuginfo would drop: a scope, location or type is inside itself
; [exit 1]
; $ sed 's/inlinedAt: null/inlinedAt: !4/' in.ll | llbridge import
; <stdin>: error: invalid debug info in @f, which --strip-debuginfo would drop: inlined-at should be a location
; [exit 1]
; $ sed 's/baseType: null/baseType: !4/' in.ll | llbridge import
; <stdin>: error: invalid debug info in @f, which --strip-debuginfo would drop: a scope, location or type is inside itself
; [exit 1]
; $ sed -E 's/(di_lexical_block<scope = )#di_subprogram/\1#di_lexical_block/' in.mlir | llbridge export
; <stdin>:12:5: error: LLVM rejects the debug info, which --strip-debuginfo removes: a scope, location or type is inside itself
;     llvm.return
;     ^
; [exit 1]
