; The source of llvm-14.bc, in LLVM 14's syntax: typed pointers, debug intrinsics, memory attributes
; and constant expressions that LLVM no longer has. Made with `llvm-as-14 < llvm-14.ll > llvm-14.bc`.

target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%list = type { i32, %list* }

@head = global %list { i32 1, %list* @head }

define i32 @first(%list* nocapture %list) argmemonly readonly !dbg !3 {
  call void @llvm.dbg.value(metadata %list* %list, metadata !4, metadata !DIExpression()), !dbg !DILocation(line: 1, scope: !3)
  %field = getelementptr %list, %list* %list, i32 0, i32 0
  %value = load i32, i32* %field
  %product = mul i32 %value, udiv (i32 ptrtoint (%list* @head to i32), i32 3)
  ret i32 %product
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "list.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "first", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "list", arg: 1, scope: !3, type: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64))
