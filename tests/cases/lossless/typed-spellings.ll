; Tuples at the edges of what the typed spellings can say.
define void @loops(ptr %p, i1 %c) {
entry:
  br label %a
a:
  %x = load i32, ptr %p, !tbaa !30, !alias.scope !40, !noalias !43, !llvm.access.group !20
  store i32 %x, ptr %p, !tbaa !33, !llvm.access.group !22
  store i32 %x, ptr %p, !tbaa !34
  br i1 %c, label %a, label %b, !llvm.loop !0
b:
  br i1 %c, label %b, label %d, !llvm.loop !10
d:
  br i1 %c, label %d, label %e, !llvm.loop !12
e:
  br i1 %c, label %e, label %f, !llvm.loop !16
f:
  br i1 %c, label %f, label %g, !llvm.loop !19
g:
  ret void
}

!llvm.module.flags = !{!50, !51, !52, !54, !56, !59, !60}
!also = !{!57, !2}

; A repeated group, no operand, a wide operand, unknown properties, and both kinds of follow-up.
!0 = distinct !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9, null, !"text", i16 3, ptr @loops, !0}
!1 = !{!"llvm.loop.unroll.runtime.disable"}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.count", i32 -1}
!4 = !{!"llvm.loop.vectorize.width", i64 4}
!5 = !{!"vendor.hint", i32 1}
!6 = !{!"llvm.loop.vectorize.followup_all", !1, !5}
!7 = !{!"llvm.loop.unroll.followup_all", !10}
!8 = !{!"llvm.loop.parallel_accesses", !20, !21}
!9 = distinct !{!"llvm.loop.mustprogress"}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.unroll.disable", i1 false}
; A follow-up that leads back to itself.
!12 = distinct !{!12, !13, !15}
!13 = !{!"llvm.loop.distribute.followup_all", !14}
!14 = distinct !{!"llvm.loop.distribute.followup_all", !13}
!15 = !{!"llvm.loop.parallel_accesses"}
!16 = distinct !{!16}
!19 = !{!2}

!20 = distinct !{}
!21 = distinct !{}
!22 = !{!20, !21}

!30 = !{!31, !31, i64 0, i64 1}
!31 = !{!"scalar", !32, i64 0}
!32 = distinct !{!32}
!33 = !{!31, !31, i64 0, i64 0}
!34 = !{!35, !35, i64 0}
!35 = !{!"no offset", !36}
!36 = !{!"root"}

!40 = !{!41}
!41 = distinct !{!41, !42, !"scope"}
!42 = distinct !{!42}
!43 = !{!44}
!44 = !{!"named", !45}
!45 = !{!"domain", !""}

!50 = !{i32 2, !"SDK Version", [2 x i32] [i32 10, i32 14]}
!51 = !{i32 7, !"wide", i64 5000000000}
!52 = !{i32 3, !"needs", !53}
!53 = !{!"wide", i64 5000000000}
!54 = !{i32 1, !"ProfileSummary", !55}
!55 = !{!"not a summary"}
; The list is used twice, and must stay one node.
!56 = !{i32 5, !"CG Profile", !57}
!57 = distinct !{!58}
!58 = !{ptr @loops, null, i64 -1}
!59 = !{i32 4, !"nothing", null}
!60 = !{i64 1, !"wide behaviour", ptr @loops}
