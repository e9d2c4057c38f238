; What is exported, used, named by metadata or in a comdat with such a symbol stays.

$pair = comdat any
$lonely = comdat any

@table = internal constant [1 x ptr] [ptr getelementptr (i8, ptr @in_table, i64 1)]
@dead_table = internal constant [1 x ptr] [ptr @dead_a]
@partner = linkonce_odr global i32 0, comdat($pair)
@pinned = private global i32 0
@named = internal global i32 0
@weak = weak global i32 0
@llvm.used = appending global [1 x ptr] [ptr @pinned]
@dead_alias = internal alias i32, ptr @weak

declare void @dead_declaration()
declare i32 @personality(...)

define ptr @exported() personality ptr @personality {
  call void @pair()
  ret ptr @table
}
define internal void @in_table() { ret void }
define linkonce_odr void @pair() comdat { ret void }
define linkonce_odr void @lonely() comdat { ret void }
define internal void @dead_a() { call void @dead_b() ret void }
define internal void @dead_b() { call void @dead_a() call void @dead_declaration() ret void }

!annotations = !{!0}
!0 = !{ptr @named}

; $ llbridge opt in.ll --symbol-dce --remarks-filter-passed=symbol-dce --emit ll | grep '^[$@d]'
; remark: [Passed] symbol-dce:erased {symbol=dead_table}
; remark: [Passed] symbol-dce:erased {symbol=dead_alias}
; remark: [Passed] symbol-dce:erased func=dead_declaration {symbol=dead_declaration}
; remark: [Passed] symbol-dce:erased func=lonely {symbol=lonely}
; remark: [Passed] symbol-dce:erased func=dead_a {symbol=dead_a}
; remark: [Passed] symbol-dce:erased func=dead_b {symbol=dead_b}
; $pair = comdat any
; @table = internal constant [1 x ptr] [ptr getelementptr (i8, ptr @in_table, i64 1)]
; @partner = linkonce_odr global i32 0, comdat($pair)
; @pinned = private global i32 0
; @named = internal global i32 0
; @weak = weak global i32 0
; @llvm.used = appending global [1 x ptr] [ptr @pinned]
; declare i32 @personality(...)
; define ptr @exported() personality ptr @personality {
; define internal void @in_table() {
; define linkonce_odr void @pair() comdat {
