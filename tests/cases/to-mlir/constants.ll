; Data stays an attribute; whatever holds an address or poison is built by ops.
%0 = type { i32, [2 x i8] }
@0 = private constant %0 { i32 1, [2 x i8] c"ab" }
@data = global [2 x %0] [%0 zeroinitializer, %0 { i32 2, [2 x i8] undef }]
@table = global { ptr, i32, <2 x i32>, ptr } { ptr @0, i32 poison, <2 x i32> <i32 1, i32 poison>, ptr null }
@field = global ptr getelementptr inbounds inrange(0, 4) (%0, ptr @0, i32 0, i32 1)
@offset = global i64 sub (i64 ptrtoint (ptr @data to i64), i64 ptrtoaddr (ptr @table to i64))
@shared = common global [4 x i32] zeroinitializer
@other = alias i32, getelementptr (i8, ptr @data, i64 4)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @start, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @stop, ptr null }]

declare void @stop()

define void @start() {
  store { ptr, { i8 } } { ptr @other, { i8 } { i8 3 } }, ptr @table
  ret void
}

; $ llbridge import --upstream in.ll -o in.mlir
; warning: left out for MLIR: 'inrange' (1)
; warning: left out for MLIR: 'ptrtoaddr', which becomes 'ptrtoint' (1)
; warning: left out for MLIR: lack of a name, on a global (1)
; warning: left out for MLIR: lack of a name, on a struct type (1)
; $ mlir-opt in.mlir --mlir-print-debuginfo | mlir-translate --mlir-to-llvmir | grep -v -e "^;" -e "^$" -e ^source_filename
; %unnamed.0 = type { i32, [2 x i8] }
; @mlir.llvm.nameless_global_0 = private constant %unnamed.0 { i32 1, [2 x i8] c"ab" }
; @data = global [2 x %unnamed.0] [%unnamed.0 zeroinitializer, %unnamed.0 { i32 2, [2 x i8] undef }]
; @table = global { ptr, i32, <2 x i32>, ptr } { ptr @mlir.llvm.nameless_global_0, i32 poison, <2 x i32> <i32 1, i32 poison>, ptr null }
; @field = global ptr getelementptr inbounds nuw (i8, ptr @mlir.llvm.nameless_global_0, i64 4)
; @offset = global i64 sub (i64 ptrtoint (ptr @data to i64), i64 ptrtoint (ptr @table to i64))
; @shared = common global [4 x i32] zeroinitializer
; @llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @stop, ptr null }]
; @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @start, ptr null }]
; @other = alias i32, getelementptr inbounds nuw (i8, ptr @data, i64 4)
; declare void @stop()
; define void @start() {
;   store { ptr, { i8 } } { ptr @other, { i8 } { i8 3 } }, ptr @table, align 8
;   ret void
; }
; !llvm.module.flags = !{!0}
; !0 = !{i32 2, !"Debug Info Version", i32 3}
; $ llbridge export in.mlir -o out.bc
; $ grep -e mlir.global -e global_ctors -e mlir.alias in.mlir
;   llvm.mlir.global private constant @mlir.llvm.nameless_global_0([1 : i32, "ab"]) {dso_local} : !unnamed_0
;   llvm.mlir.global external @data([#llvm.zero, [2 : i32, #llvm.undef]]) : !llvm.array<2 x !unnamed_0>
;   llvm.mlir.global external @table() : !llvm.struct<(ptr, i32, vector<2xi32>, ptr)> {
;   llvm.mlir.global external @field() : !llvm.ptr {
;   llvm.mlir.global external @offset() : i64 {
;   llvm.mlir.global common @shared() : !llvm.array<4 x i32> {
;   llvm.mlir.global_ctors ctors = [@start], priorities = [7 : i32], data = [#llvm.zero]
;   llvm.mlir.global appending @llvm.global_dtors() : !llvm.array<1 x struct<(i32, ptr, ptr)>> {
;   llvm.mlir.alias external @other : i32 {
