source_filename = "metadata-graphs.ll"

@g = global i32 0, !zebra !0, !apple !1

define void @f() !odd\20kind\FF !18 {
  br label %loop, !tbaa.struct !19, !zebra !20, !apple !21, !md.x !19

loop:                                             ; preds = %loop, %0
  br i1 true, label %loop, label %twin, !llvm.loop !22

twin:                                             ; preds = %twin, %loop
  br label %twin, !llvm.loop !25
}

!empty = !{}
!\30odd\20name = !{!0, !0, !2, !5, !7, !9, !DIExpression()}
!llvm.module.flags = !{!12, !14, !15}
!after.flags = !{!17}

!0 = distinct !{}
!1 = distinct !{}
!2 = !{!3, !4}
!3 = !{!2, !4, !2}
!4 = !{!3, !"x"}
!5 = !{!6}
!6 = !{!5}
!7 = !{!8}
!8 = !{!7}
!9 = !{!10, !11}
!10 = !GenericDINode(tag: 65535, header: "a\00b", operands: {!9, null, !"s", i64 1})
!11 = !GenericDINode(tag: DW_TAG_entry_point)
!12 = !{i32 1, !"tuple", !13}
!13 = !{i8 1, !0}
!14 = !{i64 7, !"wide", i64 4294967296}
!15 = distinct !{i32 3, !"needs", !16}
!16 = !{!"wide", i64 4294967296}
!17 = distinct !{!"branch_weights", i32 1}
!18 = !{null, !"", !"\00\FF", i1 true, i64 -1, i128 18446744073709551616, half 0xH7C01, ptr @g, ptr null, <2 x i8> <i8 1, i8 2>, [1 x i8] c"a", { i8 } undef, ptr blockaddress(@f, %loop), i64 ptrtoint (ptr @f to i64)}
!19 = !{}
!20 = distinct !{!20, !21, !20}
!21 = !{!20}
!22 = distinct !{!22, !23, !24}
!23 = !{!"llvm.loop.unroll.count", i64 4}
!24 = !{!"llvm.loop.unheard.of", !22}
!25 = distinct !{!25}
