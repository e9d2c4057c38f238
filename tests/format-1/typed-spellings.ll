source_filename = "typed-spellings.ll"

define void @loops(ptr %p, i1 %c) {
entry:
  br label %a

a:                                                ; preds = %a, %entry
  %x = load i32, ptr %p, align 4, !tbaa !12, !alias.scope !15, !noalias !18, !llvm.access.group !21
  store i32 %x, ptr %p, align 4, !tbaa !22, !llvm.access.group !23
  store i32 %x, ptr %p, align 4, !tbaa !25
  br i1 %c, label %a, label %b, !llvm.loop !28

b:                                                ; preds = %b, %a
  br i1 %c, label %b, label %d, !llvm.loop !35

d:                                                ; preds = %d, %b
  br i1 %c, label %d, label %e, !llvm.loop !39

e:                                                ; preds = %e, %d
  br i1 %c, label %e, label %f, !llvm.loop !43

f:                                                ; preds = %f, %e
  br i1 %c, label %f, label %g, !llvm.loop !44

g:                                                ; preds = %f
  ret void
}

!llvm.module.flags = !{!0, !1, !2, !4, !6, !9, !10}
!also = !{!7, !11}

!0 = !{i32 2, !"SDK Version", [2 x i32] [i32 10, i32 14]}
!1 = !{i32 7, !"wide", i64 5000000000}
!2 = !{i32 3, !"needs", !3}
!3 = !{!"wide", i64 5000000000}
!4 = !{i32 1, !"ProfileSummary", !5}
!5 = !{!"not a summary"}
!6 = !{i32 5, !"CG Profile", !7}
!7 = distinct !{!8}
!8 = !{ptr @loops, null, i64 -1}
!9 = !{i32 4, !"nothing", null}
!10 = !{i64 1, !"wide behaviour", ptr @loops}
!11 = !{!"llvm.loop.isvectorized", i32 1}
!12 = !{!13, !13, i64 0, i64 1}
!13 = !{!"scalar", !14, i64 0}
!14 = distinct !{!14}
!15 = !{!16}
!16 = distinct !{!16, !17, !"scope"}
!17 = distinct !{!17}
!18 = !{!19}
!19 = !{!"named", !20}
!20 = !{!"domain", !""}
!21 = distinct !{}
!22 = !{!13, !13, i64 0, i64 0}
!23 = !{!21, !24}
!24 = distinct !{}
!25 = !{!26, !26, i64 0}
!26 = !{!"no offset", !27}
!27 = !{!"root"}
!28 = distinct !{!28, !29, !11, !30, !31, !32, !33, !34, !37, !38, null, !"text", i16 3, ptr @loops, !28}
!29 = !{!"llvm.loop.unroll.runtime.disable"}
!30 = !{!"llvm.loop.unroll.count", i32 -1}
!31 = !{!"llvm.loop.vectorize.width", i64 4}
!32 = !{!"vendor.hint", i32 1}
!33 = !{!"llvm.loop.vectorize.followup_all", !29, !32}
!34 = !{!"llvm.loop.unroll.followup_all", !35}
!35 = distinct !{!35, !36}
!36 = !{!"llvm.loop.unroll.disable", i1 false}
!37 = !{!"llvm.loop.parallel_accesses", !21, !24}
!38 = distinct !{!"llvm.loop.mustprogress"}
!39 = distinct !{!39, !40, !42}
!40 = !{!"llvm.loop.distribute.followup_all", !41}
!41 = distinct !{!"llvm.loop.distribute.followup_all", !40}
!42 = !{!"llvm.loop.parallel_accesses"}
!43 = distinct !{!43}
!44 = !{!11}
