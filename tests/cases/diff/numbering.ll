%0 = type { i8 }
%1 = type { i8 }
%struct.pair = type { i32, i32 }

$unused = comdat any
$used = comdat any

@.str = private constant [2 x i8] c"a\00"
@.str.1 = private constant [2 x i8] c"b\00"
@.str.2 = private constant [2 x i8] c"c\00"
@.str.3 = private constant [2 x i8] c"d\00"
@0 = private global %0 zeroinitializer
@1 = private global %1 zeroinitializer
@table = global [6 x ptr] [ptr @.str, ptr @.str.1, ptr @.str.2, ptr @.str.3, ptr @0, ptr @1], comdat($used)
@x = global %struct.pair zeroinitializer, !own !0
@y = global %struct.pair zeroinitializer, !own !0
@z = global %struct.pair zeroinitializer, !own !1

!0 = distinct !{!0}
!1 = distinct !{!1}

; Numbers, order, what nothing uses and the width of an enumerator do not count. Which of two equal nodes or structs
; is meant does.
; $ sed 's/ptr @0, ptr @1/ptr @1, ptr @0/; /^$unused/d; s/^!0 = .*/!1 = distinct !{!1}/; t; s/^!1 = .*/!0 = distinct !{!0}/' in.ll | llbridge diff in.ll -
; $ sed '/^@.str =/{h;d}; /^@z/G' in.ll | llbridge diff in.ll -
; $ sed 's/str\.3/str.4/; s/str\.2/str.3/; s/str\.1/str.2/; /^@x/i @.str.1 = private constant [2 x i8] c"n\\00"' in.ll | llbridge diff in.ll -
; --- in.ll
; +++ <stdin>
; added global `.str.1`
; +llvm.mlir.global private constant @".str.1"("n\00") {dso_local}
; changed numbers in the names of globals and structs (3 in all)
; -.str.1
; -.str.2
; +.str.2
; +.str.3
; [exit 1]
; $ sed 's/str\.3/text/; s/struct.pair/struct.two/' in.ll | llbridge diff --ignore names in.ll -
; $ sed 's/{ i32, i32 }/{ i32, i64 }/; s/$used = comdat any/$used = comdat largest/' in.ll | llbridge diff in.ll -
; --- in.ll
; +++ <stdin>
; changed comdat `used`
; -llvm.comdat_selector @used any
; +llvm.comdat_selector @used largest
; changed type `struct.pair` (3 users)
; -!struct.pair = !llvm.struct<"struct.pair", (i32, i32)>
; +!struct.pair = !llvm.struct<"struct.pair", (i32, i64)>
; [exit 1]
; $ sed '/^@y/s/!0/!1/' in.ll | llbridge diff in.ll -
; --- in.ll
; +++ <stdin>
; changed global `y`
; -llvm.mlir.global external @y(#llvm.zero) {md.own = #md.1} : !struct.pair
; +llvm.mlir.global external @y(#llvm.zero) {md.own = #md.2} : !struct.pair
; @@ definitions @@
;  #md.1 = distinct #llvm.md<#md.1>
;  #md.2 = distinct #llvm.md<#md.2>
; [exit 1]
; $ sed '/^@1/s/%1/%0/' in.ll | llbridge diff --stat in.ll -
; --- in.ll
; +++ <stdin>
;     +1     -2  changed unnamed global
;
;       1  symbols     global_type of global changed
; [exit 1]
; $ echo 'enum e { A = 1, B = -1 } v; enum u { C = 0xFFFFFFFF } w;' | clang -g -c -emit-llvm -xc - -o e.bc; llvm-dis e.bc; llbridge diff e.bc e.ll
; $ sed 's/value: -1/value: 1/' e.ll | llbridge diff --stat e.bc -
; --- e.bc
; +++ <stdin>
;     +1     -1  changed enumerator `B` (1 user)
;
;       1  debug info  enumerator changed
; [exit 1]
