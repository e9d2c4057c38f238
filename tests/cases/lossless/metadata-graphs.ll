; Metadata that means nothing to us: cycles, identity, constants, odd names, the order of kinds.

@g = global i32 0, !zebra !0, !apple !1

define void @f() !odd\20kind\FF !2 {
  br label %loop, !zebra !3, !apple !4, !md.x !5, !tbaa.struct !5
loop:
  br i1 true, label %loop, label %twin, !llvm.loop !12
twin:
  br label %twin, !llvm.loop !13
}

!empty = !{}
!\30odd\20name = !{!0, !0, !6, !9, !10, !11, !DIExpression()}
!llvm.module.flags = !{!20, !21, !22}
!after.flags = !{!14}

!0 = distinct !{}
!1 = distinct !{}
!2 = !{null, !"", !"\00\FF", i1 true, i64 -1, i128 18446744073709551616, half 0xH7C01, ptr @g, ptr null, <2 x i8> <i8 1, i8 2>, [1 x i8] c"a", { i8 } undef, ptr blockaddress(@f, %loop), i64 ptrtoint (ptr @f to i64)}
!3 = distinct !{!3, !4, !3}
!4 = !{!3}
!5 = !{}

; Uniqued cycles, two of which have the same shape.
!6 = !{!7, !8}
!7 = !{!6, !8, !6}
!8 = !{!7, !"x"}
!9 = !{!{!9}}
!10 = !{!{!10}}
!11 = !{!GenericDINode(tag: 65535, header: "a\00b", operands: {!11, null, !"s", i64 1}), !GenericDINode(tag: DW_TAG_entry_point)}

!12 = distinct !{!12, !{!"llvm.loop.unroll.count", i64 4}, !{!"llvm.loop.unheard.of", !12}}
!13 = distinct !{!13}
!14 = distinct !{!"branch_weights", i32 1}

!20 = !{i32 1, !"tuple", !{i8 1, !0}}
!21 = !{i64 7, !"wide", i64 4294967296}
!22 = distinct !{i32 3, !"needs", !{!"wide", i64 4294967296}}
