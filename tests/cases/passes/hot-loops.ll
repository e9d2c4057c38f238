; Options reach every latch of a hot loop and no other loop, even one that shares a branch or an id with it.

target triple = "x86_64-unknown-linux-gnu"

define void @two_latches(i1 %a, i1 %b) !prof !10 {
entry:
  br label %head
head:
  br i1 %a, label %head, label %more, !prof !11, !llvm.loop !20
more:
  br i1 %b, label %head, label %cold, !prof !11, !llvm.loop !20
cold:
  br i1 %b, label %cold, label %done, !prof !12, !llvm.loop !20
done:
  ret void
}

define void @shared_latch(i1 %a, i1 %b) !prof !10 {
entry:
  br label %outer
outer:
  br i1 %a, label %inner, label %done, !prof !12
inner:
  %n = phi i32 [ 1, %inner ], [ 0, %outer ]
  br i1 %b, label %inner, label %outer, !prof !13
done:
  ret void
}

define void @shared_indirect_latch(i1 %a, ptr %to) !prof !10 {
entry:
  br label %outer
outer:
  br i1 %a, label %inner, label %done, !prof !12
inner:
  indirectbr ptr %to, [label %inner, label %outer], !prof !13
done:
  ret void
}

define void @unprofiled(i1 %a) {
entry:
  br label %head
head:
  br i1 %a, label %head, label %done
done:
  ret void
}

define void @clear(ptr %p, i64 %n) !prof !10 {
entry:
  br label %head
head:
  %i = phi i64 [ 0, %entry ], [ %next, %head ]
  %slot = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 7, ptr %slot
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %head, label %done, !prof !13
done:
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 9}, !{!"MaxCount", i64 9},
  !{!"MaxInternalCount", i64 9}, !{!"MaxFunctionCount", i64 9}, !{!"NumCounts", i64 9}, !{!"NumFunctions", i64 9},
  !{!"DetailedSummary", !{!{i32 990000, i64 500, i32 1}, !{i32 999999, i64 1, i32 2}}}}}
!10 = !{!"function_entry_count", i64 10}
!11 = !{!"branch_weights", i32 9, i32 1}
!12 = !{!"branch_weights", i32 1, i32 1}
!13 = !{!"branch_weights", i32 999, i32 1}
!20 = distinct !{!20, !{!"our.own", i32 1}}

; $ llbridge opt in.ll --annotate-hot-loops='options=interleave_count=4' --remarks-filter='annotate.*' -o out.ll
; remark: [Analysis] annotate-hot-loops:threshold {cut-off=990000, count=500}
; remark: [Passed] annotate-hot-loops:annotated func=two_latches {count=1000, threshold=500, interleave_count=4}
; remark: [Missed] annotate-hot-loops:not-hot func=two_latches {count=20, threshold=500, reason=the loop ran too seldom}
; remark: [Missed] annotate-hot-loops:not-hot func=shared_latch {count=20, threshold=500, reason=the loop ran too seldom}
; remark: [Passed] annotate-hot-loops:annotated func=shared_latch {count=10000, threshold=500, interleave_count=4}
; remark: [Missed] annotate-hot-loops:not-hot func=shared_indirect_latch {count=20, threshold=500, reason=the loop ran too seldom}
; remark: [Failure] annotate-hot-loops:shared-latch func=shared_indirect_latch {count=10000, threshold=500, reason='llvm.indirectbr' op successor #0 cannot be split}
; remark: [Missed] annotate-hot-loops:no-profile func=unprofiled {reason=the function has no entry count}
; remark: [Passed] annotate-hot-loops:annotated func=clear {count=10000, threshold=500, interleave_count=4}
; $ grep -E '^define|llvm.loop|our.own|phi i32|= distinct' out.ll
; define void @two_latches(i1 %a, i1 %b) !prof !13 {
;   br i1 %a, label %head, label %more, !prof !14, !llvm.loop !15
;   br i1 %b, label %head, label %cold, !prof !14, !llvm.loop !15
;   br i1 %b, label %cold, label %done, !prof !18, !llvm.loop !19
; define void @shared_latch(i1 %a, i1 %b) !prof !13 {
;   %n = phi i32 [ 1, %0 ], [ 0, %outer ]
;   br label %inner, !llvm.loop !21
; define void @shared_indirect_latch(i1 %a, ptr %to) !prof !13 {
; define void @unprofiled(i1 %a) {
; define void @clear(ptr %p, i64 %n) !prof !13 {
;   br i1 %more, label %head, label %done, !prof !20, !llvm.loop !22
; !15 = distinct !{!15, !16, !17}
; !16 = !{!"our.own", i32 1}
; !17 = !{!"llvm.loop.interleave.count", i32 4}
; !19 = distinct !{!19, !16}
; !21 = distinct !{!21, !17}
; !22 = distinct !{!22, !17}
; $ opt -passes=loop-vectorize -pass-remarks=loop-vectorize -disable-output in.ll
; remark: <unknown>:0:0: vectorized loop (vectorization width: 4, interleaved count: 2)
; $ opt -passes=loop-vectorize -pass-remarks=loop-vectorize -disable-output out.ll
; remark: <unknown>:0:0: vectorized loop (vectorization width: 4, interleaved count: 4)
; $ llbridge opt in.ll --annotate-hot-loops=cut-off=1000000 -o /dev/null
; warning: the profile summary does not reach the cut-off 1000000, so 'annotate-hot-loops' finds no loop hot
; $ llbridge opt in.ll --annotate-hot-loops --remarks-filter-analyse='.*' --remarks-filter=annotate -o /dev/null
; remark: [Analysis] annotate-hot-loops:threshold {cut-off=990000, count=500}
; remark: [Analysis] annotate-hot-loops:hot func=two_latches {count=1000, threshold=500}
; remark: [Analysis] annotate-hot-loops:hot func=shared_latch {count=10000, threshold=500}
; remark: [Analysis] annotate-hot-loops:hot func=shared_indirect_latch {count=10000, threshold=500}
; remark: [Analysis] annotate-hot-loops:hot func=clear {count=10000, threshold=500}
; $ llbridge opt in.ll --annotate-hot-loops{,} --remarks-filter-analyse='.*' --remark-policy=final -o /dev/null 2>&1 | wc -l
; 5
