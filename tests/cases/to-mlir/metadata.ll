; Each kind that MLIR holds, beside one that it does not.
define ptr @f(ptr captures(address) %named, i1 %0) !prof !13 !reqd_work_group_size !14 {
  br label %2
2:
  %3 = load ptr, ptr %named, !tbaa !0, !dereferenceable_or_null !3, !invariant.load !4, !nonnull !4, !llvm.access.group !5
  store ptr %3, ptr %named, !nontemporal !14, !mmra !15, !tbaa !19
  call void @g() cold nounwind
  br i1 %0, label %2, label %4, !llvm.loop !6, !prof !9
4:
  br i1 %0, label %5, label %5, !prof !10
5:
  ret ptr %3
}

declare void @g() "target-cpu"="generic" "frame-pointer"="non-leaf" "target-features"="+a,-b" uwtable

!llvm.module.flags = !{!11, !12, !16}
!llvm.ident = !{!17, !17, !18}
!llvm.linker.options = !{!15}
!llvm.errno.tbaa = !{!0}

!0 = !{!1, !1, i64 0}
!1 = !{!"pointer", !2, i64 0}
!2 = !{!"root"}
!3 = !{i64 8}
!4 = !{}
!5 = distinct !{}
!6 = distinct !{!6, !7, !8, !2}
!7 = !{!"llvm.loop.unroll.count", i32 4}
!8 = !{!"llvm.loop.parallel_accesses", !5}
!9 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!10 = !{!"branch_weights", i32 0, i32 0}
!11 = !{i32 1, !"plain", i32 4}
!12 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!13 = !{!"function_entry_count", i64 5}
!14 = !{i32 1}
!15 = !{!"one", !"two"}
!16 = !{i32 6, !"riscv-isa", !4}
!17 = !{!"first"}
!18 = !{!"second"}
!19 = !{!20, !20, i64 0}
!20 = !{!"under an empty root", !4}

; $ llbridge import --upstream in.ll -o in.mlir
; warning: left out for MLIR: '!nonnull' metadata (1)
; warning: left out for MLIR: '!prof' metadata (1)
; warning: left out for MLIR: call attribute 'cold' (1)
; warning: left out for MLIR: loop property (1)
; warning: left out for MLIR: module flag 'riscv-isa' (1)
; warning: left out for MLIR: name of a value or block (1)
; warning: left out for MLIR: operand of '!llvm.errno.tbaa' (1)
; warning: left out for MLIR: operand of '!llvm.ident' (1)
; warning: left out for MLIR: origin of branch weights (1)
; warning: left out for MLIR: parameter attribute 'captures' (1)
; warning: left out for MLIR: type of module flag 'debug-info-assignment-tracking', which becomes i32 (1)
; $ mlir-opt in.mlir --mlir-print-debuginfo | mlir-translate --mlir-to-llvmir | grep -v -e "^;" -e "^$" -e ^source_filename
; define ptr @f(ptr %0, i1 %1) !prof !5 !reqd_work_group_size !6 {
;   br label %3
; 3:                                                ; preds = %3, %2
;   %4 = load ptr, ptr %0, align 8, !tbaa !7, !invariant.load !10, !dereferenceable_or_null !11, !llvm.access.group !12
;   store ptr %4, ptr %0, align 8, !tbaa !13, !nontemporal !6, !mmra !4
;   call void @g() #1
;   br i1 %1, label %3, label %5, !prof !16, !llvm.loop !17
; 5:                                                ; preds = %3
;   br i1 %1, label %6, label %6
; 6:                                                ; preds = %5, %5
;   ret ptr %4
; }
; declare void @g() #0
; attributes #0 = { uwtable "frame-pointer"="non-leaf" "target-cpu"="generic" "target-features"="+a,-b" }
; attributes #1 = { nounwind }
; !llvm.ident = !{!0}
; !llvm.module.flags = !{!1, !2, !3}
; !llvm.linker.options = !{!4}
; !0 = !{!"first"}
; !1 = !{i32 1, !"plain", i32 4}
; !2 = !{i32 7, !"debug-info-assignment-tracking", i32 1}
; !3 = !{i32 2, !"Debug Info Version", i32 3}
; !4 = !{!"one", !"two"}
; !5 = !{!"function_entry_count", i64 5}
; !6 = !{i32 1}
; !7 = !{!8, !8, i64 0}
; !8 = !{!"pointer", !9, i64 0}
; !9 = !{!"root"}
; !10 = !{}
; !11 = !{i64 8}
; !12 = distinct !{}
; !13 = !{!14, !14, i64 0}
; !14 = !{!"under an empty root", !15, i64 0}
; !15 = distinct !{!15}
; !16 = !{!"branch_weights", i32 2000, i32 1}
; !17 = distinct !{!17, !18, !19}
; !18 = !{!"llvm.loop.unroll.count", i32 4}
; !19 = !{!"llvm.loop.parallel_accesses", !12}
; $ llbridge export in.mlir -o out.bc
