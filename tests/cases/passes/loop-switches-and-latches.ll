; Each latch keeps its own properties. A switch that is set to false goes, and one that was imported so stays.

define void @f(i1 %a, i1 %b) !prof !{!"function_entry_count", i64 1000} {
  br label %head
head:
  br i1 %a, label %head, label %more, !llvm.loop !1
more:
  br i1 %b, label %head, label %done, !llvm.loop !2
done:
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 9}, !{!"MaxCount", i64 5},
  !{!"MaxInternalCount", i64 5}, !{!"MaxFunctionCount", i64 5}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1},
  !{!"DetailedSummary", !{!{i32 999999, i64 4, i32 2}}}}}
!1 = distinct !{!1, !{!"llvm.loop.pipeline.disable", i1 false}, !{!"llvm.loop.mustprogress"}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.disable"}}

; $ llbridge opt in.ll --annotate-hot-loops | grep '^#loop'
; #loop_annotation = #llvm.loop_annotation<pipeline = <disable = false>, mustProgress = true>
; #loop_annotation1 = #llvm.loop_annotation<unroll = <disable = true>>
; $ llbridge opt in.ll --annotate-hot-loops=options=interleave_count=2,disable_licm=false | grep '^#loop'
; #loop_annotation = #llvm.loop_annotation<pipeline = <disable = false>, mustProgress = true, interleave = <count = 2 : i32>>
; #loop_annotation1 = #llvm.loop_annotation<unroll = <disable = true>, interleave = <count = 2 : i32>>
; $ llbridge opt in.ll --annotate-hot-loops=options=disable_pipeline=false,disable_unroll=false | grep '^#loop'
; #loop_annotation = #llvm.loop_annotation<mustProgress = true>
; $ llbridge opt in.ll --annotate-hot-loops=options=interleave_count=3
; llbridge: error: in the options of 'annotate-hot-loops': LLVM ignores an 'interleave_count' of 3; it takes 1, 2, 4, 8 or 16
; [exit 1]
; $ llbridge opt in.ll --annotate-hot-loops=options=interleave_count=32
; llbridge: error: in the options of 'annotate-hot-loops': LLVM ignores an 'interleave_count' of 32; it takes 1, 2, 4, 8 or 16
; [exit 1]
; $ llbridge opt in.ll --annotate-hot-loops=options=pipeline_initiation_interval=0
; llbridge: error: in the options of 'annotate-hot-loops': LLVM ignores a 'pipeline_initiation_interval' of 0
; [exit 1]
; $ llbridge opt in.ll --annotate-hot-loops=options=pipeline_initiation_interval=2,disable_pipeline=true
; llbridge: error: in the options of 'annotate-hot-loops': LLVM ignores 'pipeline_initiation_interval' with 'disable_pipeline'
; [exit 1]
; $ sed s/999999/990000/ in.ll | llbridge opt --from ll --emit bc -o short.bc
; warning: the module has a profile summary on which LLVM's optimiser would abort: its last cut-off must be 999999 or 1000000
