; A call becomes an op unless MLIR has none, or the op would say less about how it runs.
define <2 x float> @f(ptr %0, <2 x i1> %1, <2 x float> %2, <2 x i32> %3) {
  %5 = tail call nnan noundef <2 x float> @llvm.fabs.v2f32(<2 x float> %2)
  %6 = call <2 x i32> @llvm.ctlz.v2i32(<2 x i32> %3, i1 true)
  call void @llvm.memset.p0.i64(ptr align 4 %0, i8 0, i64 8, i1 false), !noalias !0
  call void @llvm.experimental.noalias.scope.decl(metadata !0), !noalias !0
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %0) ]
  %7 = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 8 %0, <2 x i1> %1, <2 x float> %5)
  call void @llvm.masked.store.v2f32.p0(<2 x float> %7, ptr align 8 %0, <2 x i1> %1), !noalias !0
  %8 = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> %7, <2 x i32> %6)
  %9 = call <2 x float> @llvm.canonicalize.v2f32(<2 x float> %8)
  ret <2 x float> %9
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

; $ llbridge import --upstream in.ll -o in.mlir
; warning: left out for MLIR: '!noalias' metadata (1)
; warning: left out for MLIR: parameter attribute 'noundef' (1)
; warning: left out for MLIR: tail-call marker of an intrinsic (1)
; $ mlir-opt in.mlir --mlir-print-debuginfo | mlir-translate --mlir-to-llvmir | grep -v -e "^;" -e "^$" -e ^source_filename
; define <2 x float> @f(ptr %0, <2 x i1> %1, <2 x float> %2, <2 x i32> %3) {
;   %5 = call nnan <2 x float> @llvm.fabs.v2f32(<2 x float> %2)
;   %6 = call <2 x i32> @llvm.ctlz.v2i32(<2 x i32> %3, i1 true)
;   call void @llvm.memset.p0.i64(ptr align 4 %0, i8 0, i64 8, i1 false), !noalias !1
;   call void @llvm.experimental.noalias.scope.decl(metadata !1)
;   call void @llvm.assume(i1 true) [ "nonnull"(ptr %0) ]
;   %7 = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 8 %0, <2 x i1> %1, <2 x float> %5)
;   call void @llvm.masked.store.v2f32.p0(<2 x float> %7, ptr align 8 %0, <2 x i1> %1), !noalias !1
;   %8 = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> %7, <2 x i32> %6)
;   %9 = call <2 x float> @llvm.canonicalize.v2f32(<2 x float> %8)
;   ret <2 x float> %9
; }
; declare <2 x float> @llvm.canonicalize.v2f32(<2 x float>) #0
; declare <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float>, <2 x i32>) #0
; declare void @llvm.masked.store.v2f32.p0(<2 x float>, ptr captures(none), <2 x i1>) #1
; declare <2 x float> @llvm.fabs.v2f32(<2 x float>) #0
; declare <2 x i32> @llvm.ctlz.v2i32(<2 x i32>, i1 immarg) #2
; declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3
; declare void @llvm.experimental.noalias.scope.decl(metadata) #4
; declare void @llvm.assume(i1 noundef) #5
; declare <2 x float> @llvm.masked.load.v2f32.p0(ptr captures(none), <2 x i1>, <2 x float>) #6
; attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
; attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
; attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
; attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }
; attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
; attributes #5 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
; attributes #6 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
; !llvm.module.flags = !{!0}
; !0 = !{i32 2, !"Debug Info Version", i32 3}
; !1 = !{!2}
; !2 = distinct !{!2, !3}
; !3 = distinct !{!3}
; $ llbridge export in.mlir -o out.bc
; $ grep -e llvm.intr -e llvm.call -e "func @llvm" in.mlir
;     %3 = llvm.intr.fabs(%arg2) {fastmathFlags = #llvm.fastmath<nnan>} : (vector<2xf32>) -> vector<2xf32>
;     %4 = "llvm.intr.ctlz"(%arg3) <{is_zero_poison = true}> : (vector<2xi32>) -> vector<2xi32>
;     "llvm.intr.memset"(%arg0, %1, %2) <{arg_attrs = [{llvm.align = 4 : i64}, {}, {}, {}], isVolatile = false}> {noalias_scopes = [#alias_scope]} : (!llvm.ptr, i8, i64) -> ()
;     llvm.intr.experimental.noalias.scope.decl #alias_scope
;     llvm.intr.assume %0 ["nonnull"(%arg0 : !llvm.ptr)] : i1
;     %5 = llvm.intr.masked.load %arg0, %arg1, %3 {alignment = 8 : i32} : (!llvm.ptr, vector<2xi1>, vector<2xf32>) -> vector<2xf32>
;     llvm.call @llvm.masked.store.v2f32.p0(%5, %arg0, %arg1) {noalias_scopes = [#alias_scope]} : (vector<2xf32>, !llvm.ptr {llvm.align = 8 : i64}, vector<2xi1>) -> ()
;     %6 = llvm.call @llvm.ldexp.v2f32.v2i32(%5, %4) : (vector<2xf32>, vector<2xi32>) -> vector<2xf32>
;     %7 = llvm.call @llvm.canonicalize.v2f32(%6) : (vector<2xf32>) -> vector<2xf32>
;   llvm.func @llvm.canonicalize.v2f32(vector<2xf32>) -> vector<2xf32> attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_unwind, passthrough = ["nocallback", "nocreateundeforpoison", "nofree", "nosync", "speculatable"], will_return}
;   llvm.func @llvm.ldexp.v2f32.v2i32(vector<2xf32>, vector<2xi32>) -> vector<2xf32> attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_unwind, passthrough = ["nocallback", "nocreateundeforpoison", "nofree", "nosync", "speculatable"], will_return}
;   llvm.func @llvm.masked.store.v2f32.p0(vector<2xf32>, !llvm.ptr {llvm.nocapture}, vector<2xi1>) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = write, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_unwind, passthrough = ["nocallback", "nofree", "nosync"], will_return}
