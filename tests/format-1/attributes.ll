source_filename = "attributes.ll"

declare noundef range(i8 -128, 5) i8 @ranges(i1 range(i1 0, -1), i128 range(i128 18446744073709551616, -1), <2 x i8> range(i8 0, 0))

declare nofpclass(nan ninf) float @classes(float nofpclass(all), double nofpclass(snan pzero nsub pnorm))

declare ptr @captures(ptr captures(none), ptr captures(address), ptr captures(address_is_null, read_provenance), ptr captures(ret: address, provenance), ptr captures(address, ret: provenance), ptr captures(address, provenance))

declare void @pointers(ptr dead_on_unwind writable sret({ i8 }) align 4294967296, ptr byval([2 x i8]) alignstack(8), ptr byref(i8), ptr dead_on_return dereferenceable(18446744073709551615) dereferenceable_or_null(1), ptr initializes((-4, 0), (8, 12)), ptr inalloca(i8))

; Function Attrs: cold
declare "result"="r" i32 @strings(i32, i32 "flag" "key"="\01\FF" "noundef", i32) #0

; Function Attrs: allockind("realloc,zeroed,aligned") allocsize(0,1)
declare ptr @allocator(i64, i64 allocalign, ptr allocptr) #1

; Function Attrs: alignstack(16) uwtable(sync) vscale_range(2,0)
declare void @numbers() #2

; Function Attrs: memory(none)
declare void @none() #3

; Function Attrs: memory(readwrite)
declare void @any() #4

; Function Attrs: memory(read, argmem: write, inaccessiblemem: none, errnomem: readwrite, target_mem0: none, target_mem1: write)
declare void @each() #5

declare void @variadic(i32, ...)

declare void @preallocated(ptr preallocated(i32))

define void @calls(ptr %p) {
  call void @any() #7
  call void (i32, ...) @variadic(i32 signext 1, ptr byval(i64) %p, i8 zeroext 2, i8 3)
  %1 = call range(i8 0, 2) i8 @ranges(i1 false, i128 0, <2 x i8> zeroinitializer)
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %argument = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) #8
  call void @preallocated(ptr preallocated(i32) %argument) [ "preallocated"(token %setup) ]
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare ptr @llvm.call.preallocated.arg(token, i32 immarg) #6

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare token @llvm.call.preallocated.setup(i32 immarg) #6

attributes #0 = { cold "" "k"="v" "nounwind" "uwtable"="x" }
attributes #1 = { allockind("realloc,zeroed,aligned") allocsize(0,1) "alloc-family"="own" }
attributes #2 = { alignstack=16 uwtable(sync) vscale_range(2,0) }
attributes #3 = { memory(none) }
attributes #4 = { memory(readwrite) }
attributes #5 = { memory(read, argmem: write, inaccessiblemem: none, errnomem: readwrite, target_mem0: none, target_mem1: write) }
attributes #6 = { nocallback nofree nosync nounwind willreturn }
attributes #7 = { nobuiltin memory(argmem: read) vscale_range(1,16) "site"="1" }
attributes #8 = { preallocated(i32) }
