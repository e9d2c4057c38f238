; What MLIR's ops say in another way.
declare i32 @may_throw()
declare i32 @personality(...)

define i32 @invoke_into_phi(i1 %0) personality ptr @personality {
  br i1 %0, label %2, label %4
2:
  %3 = invoke i32 @may_throw() to label %4 unwind label %6
4:
  %5 = phi i32 [ %3, %2 ], [ 0, %1 ]
  ret i32 %5
6:
  %7 = landingpad { ptr, i32 } catch ptr null
  resume { ptr, i32 } %7
}

define i1 @wide_switch(i128 %0) {
  switch i128 %0, label %2 [ i128 -1, label %3  i128 18446744073709551616, label %3 ]
2:
  ret i1 false
3:
  ret i1 true
}

define <1 x ptr> @pointers(ptr %0, <2 x ptr> %1) {
  %3 = getelementptr i8, ptr %0
  %4 = getelementptr { i8, i32 }, <2 x ptr> %1, i64 1, <2 x i32> splat (i32 1)
  %5 = bitcast ptr %3 to <1 x ptr>
  %6 = bitcast <1 x ptr> %5 to ptr
  %7 = ptrtoaddr ptr %6 to i64
  %8 = icmp samesign ult i64 %7, 4
  call void asm sideeffect "", "=*m"(ptr elementtype(i32) %6)
  ret <1 x ptr> %5
}

define void @dead_code(ptr %0) {
  ret void
2:
  %3 = add i32 %3, 1
  store i32 %3, ptr %0
  br label %2
}

; $ llbridge import --upstream in.ll -o in.mlir
; warning: left out for MLIR: 'ptrtoaddr', which becomes 'ptrtoint' (1)
; warning: left out for MLIR: 'samesign' (1)
; warning: left out for MLIR: operand that unreachable code uses before its definition (1)
; warning: left out for MLIR: order of a phi's inputs (1)
; $ mlir-opt in.mlir --mlir-print-debuginfo | mlir-translate --mlir-to-llvmir | grep -v -e "^;" -e "^$" -e ^source_filename
; declare i32 @may_throw()
; declare i32 @personality(...)
; define i32 @invoke_into_phi(i1 %0) personality ptr @personality {
;   br i1 %0, label %2, label %5
; 2:                                                ; preds = %1
;   %3 = invoke i32 @may_throw()
;           to label %4 unwind label %7
; 4:                                                ; preds = %2
;   br label %5
; 5:                                                ; preds = %4, %1
;   %6 = phi i32 [ %3, %4 ], [ 0, %1 ]
;   ret i32 %6
; 7:                                                ; preds = %2
;   %8 = landingpad { ptr, i32 }
;           catch ptr null
;   resume { ptr, i32 } %8
; }
; define i1 @wide_switch(i128 %0) {
;   %2 = icmp eq i128 %0, -1
;   %3 = select i1 %2, i32 1, i32 0
;   %4 = icmp eq i128 %0, 18446744073709551616
;   %5 = select i1 %4, i32 2, i32 %3
;   switch i32 %5, label %6 [
;     i32 1, label %7
;     i32 2, label %7
;   ]
; 6:                                                ; preds = %1
;   ret i1 false
; 7:                                                ; preds = %1, %1
;   ret i1 true
; }
; define <1 x ptr> @pointers(ptr %0, <2 x ptr> %1) {
;   %3 = getelementptr { i8, i32 }, <2 x ptr> %1, i64 1, i32 1
;   %4 = insertelement <1 x ptr> poison, ptr %0, i32 0
;   %5 = extractelement <1 x ptr> %4, i32 0
;   %6 = ptrtoint ptr %5 to i64
;   %7 = icmp ult i64 %6, 4
;   call void asm sideeffect "", "=*m"(ptr elementtype(i32) %5)
;   ret <1 x ptr> %4
; }
; define void @dead_code(ptr %0) {
;   ret void
; 2:                                                ; preds = %2
;   store i32 poison, ptr %0, align 4
;   br label %2
; }
; !llvm.module.flags = !{!0}
; !0 = !{i32 2, !"Debug Info Version", i32 3}
; $ llbridge export in.mlir -o out.bc
