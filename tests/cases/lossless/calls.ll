; Calls of every form: conventions, tail markers, mismatched types, bundles, assembly, intrinsics.

@data = global i8 0

declare i32 @f(i32)
declare float @variadic(...)
declare void @far() addrspace(1)

define i32 @forward(i32 %x, ...) {
  %r = musttail call i32 (i32, ...) @forward(i32 %x, ...)
  ret i32 %r
}

define void @calls(ptr %p, ptr addrspace(1) %q) {
  %1 = tail call fastcc i32 @f(i32 1)
  %2 = notail call cc77 i32 @f(i32 1)
  call preserve_nonecc void @f()
  %3 = call i32 (i32, ...) @f(i32 1, i32 2)
  %4 = call nnan float @variadic(i8 1)
  %5 = call fast float (...) @variadic(i8 1)
  call void @data()
  call void null()
  call void (i8, ...) %p(i8 1, i8 2)
  call addrspace(1) void %q()
  call addrspace(1) void @far()
  call void getelementptr (i8, ptr @f, i64 2)()
  ret void
}

define void @bundles(ptr %p, i32 %x) {
  %1 = call i32 @f(i32 noundef %x) ["deopt"(i32 1, ptr %p), "empty"(), "own\FF"(i32 %x), "own\FF"(token none)]
  call void %p(i32 %x) ["kcfi"(i32 7)]
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 8), "nonnull"(ptr %p)]
  call void %p() ["text"(metadata !"a")] ; ONLY: llvm >= 20
  ret void
}

define void @assembly(ptr %p, i32 %x) {
  call void asm "", ""()
  %1 = tail call { i32, i32 } asm sideeffect alignstack inteldialect "a\0A\09\22b\22", "=r,=r,r,~{memory}"(i32 noundef %x) nounwind, !srcloc !0
  call fastcc void asm unwind "c", "=*m"(ptr elementtype(i32) %p) ["own"(i32 %x)]
  %2 = call nnan float asm "d", "=r"()
  ret void
}

define void @metadata_operands(double %d) strictfp {
  %1 = call double @llvm.experimental.constrained.fadd.f64(double %d, double %d, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %2 = call i64 @llvm.read_register.i64(metadata !1)
  call void @llvm.own(metadata double %d)
  call void @llvm.own(metadata i32 %later)
  call void @llvm.own(metadata ptr @data)
  call void @llvm.own(metadata !DIArgList(i32 %later, i8 1))
  call void @llvm.own(metadata !{})
  %later = add i32 1, 1
  ret void
}

declare void @llvm.own(metadata)

define void @passes_on_sret(ptr %callee, ptr %result) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr)) %callee, i32 1, i32 0, ptr sret(i32) %result, i32 0, i32 0)
  ret void
}

declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)

!0 = !{i64 12}
!1 = !{!"sp"}
