; Attributes with every kind of payload, wherever they can stand.

declare noundef range(i8 -128, 5) i8 @ranges(i1 range(i1 0, 1), i128 range(i128 18446744073709551616, -1), <2 x i8>)
declare void @empty_range(<2 x i8> range(i8 0, 0)) ; ONLY: llvm >= 20
declare nofpclass(nan ninf) float @classes(float nofpclass(all), double nofpclass(snan pzero nsub pnorm))
declare ptr @captures(ptr captures(none), ptr captures(address), ptr captures(address_is_null, read_provenance), ptr captures(ret: address, provenance), ptr captures(address, ret: provenance), ptr captures(address, provenance)) ; ONLY: llvm >= 20
declare void @pointers(ptr sret({ i8 }) align 4294967296 dead_on_unwind writable, ptr byval([2 x i8]) alignstack(8), ptr byref(i8), ptr dereferenceable(18446744073709551615) dereferenceable_or_null(1), ptr initializes((-4, 0), (8, 12)), ptr inalloca(i8))
declare void @dead(ptr dead_on_return) ; ONLY: llvm >= 21
declare void @uncaptured(ptr nocapture)
declare "result"="r" i32 @strings(i32, i32 "flag" "key"="\01\FF" "noundef", i32) "" "nounwind" "uwtable"="x" "k"="v" "noipa" cold
declare ptr @allocator(i64, i64 allocalign, ptr allocptr) allockind("realloc,zeroed,aligned") allocsize(0, 1) "alloc-family"="own"
declare void @numbers() alignstack(16) uwtable(sync) vscale_range(2, 0)
declare void @none() memory(none)
declare void @any() memory(readwrite)
declare void @each() memory(read, argmem: write, inaccessiblemem: none, errnomem: readwrite, target_mem0: none, target_mem1: write) ; ONLY: llvm >= 22
declare void @three() memory(read, argmem: write, inaccessiblemem: none)
declare void @errno() memory(errnomem: write) ; ONLY: llvm >= 21
declare void @variadic(i32, ...)
declare void @preallocated(ptr preallocated(i32))

define void @calls(ptr %p) {
  call void @any() memory(argmem: read) vscale_range(1, 16) nobuiltin "site"="1"
  call void (i32, ...) @variadic(i32 signext 1, ptr byval(i64) %p, i8 zeroext 2, i8 3)
  %1 = call range(i8 0, 2) i8 @ranges(i1 false, i128 0, <2 x i8> zeroinitializer)
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %argument = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  call void @preallocated(ptr preallocated(i32) %argument) ["preallocated"(token %setup)]
  ret void
}
