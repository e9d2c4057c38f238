source_filename = "calls.ll"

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
  %2 = notail call intel_ocl_bicc i32 @f(i32 1)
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
  %1 = call i32 @f(i32 noundef %x) [ "deopt"(i32 1, ptr %p), "empty"(), "own\FF"(i32 %x), "own\FF"(token none) ]
  call void %p(i32 %x) [ "kcfi"(i32 7) ]
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8), "nonnull"(ptr %p) ]
  call void %p() [ "text"(metadata !"a") ]
  ret void
}

define void @assembly(ptr %p, i32 %x) {
  call void asm "", ""()
  %1 = tail call { i32, i32 } asm sideeffect alignstack inteldialect "a\0A\09\22b\22", "=r,=r,r,~{memory}"(i32 noundef %x) #4, !srcloc !0
  call fastcc void asm unwind "c", "=*m"(ptr elementtype(i32) %p) [ "own"(i32 %x) ]
  %2 = call nnan float asm "d", "=r"()
  ret void
}

; Function Attrs: strictfp
define void @metadata_operands(double %d) #0 {
  %1 = call double @llvm.experimental.constrained.fadd.f64(double %d, double %d, metadata !"round.dynamic", metadata !"fpexcept.strict") #0
  %2 = call i64 @llvm.read_register.i64(metadata !1)
  call void @llvm.own(metadata double %d)
  call void @llvm.own(metadata i32 %later)
  call void @llvm.own(metadata ptr @data)
  call void @llvm.own(metadata !DIArgList(i32 %later, i8 1))
  call void @llvm.own(metadata !2)
  %later = add i32 1, 1
  ret void
}

; Unknown intrinsic
declare void @llvm.own(metadata)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #1

; Function Attrs: nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite)
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i64 @llvm.read_register.i64(metadata) #3

attributes #0 = { strictfp }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #2 = { nocallback nofree nosync nounwind strictfp willreturn memory(inaccessiblemem: readwrite) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #4 = { nounwind }

!0 = !{i64 12}
!1 = !{!"sp"}
!2 = !{}
