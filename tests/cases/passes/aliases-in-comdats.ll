; An alias stays while its aliasee's comdat does, since the linker may choose this copy for another file's use.

$used = comdat any
$unused = comdat any

@data = linkonce_odr global [2 x i32] zeroinitializer, comdat($used)
@plain = linkonce_odr global i32 0
@direct = linkonce_odr alias void (), ptr @used
@chained = linkonce_odr alias void (), ptr @direct
@inside = linkonce_odr alias i32, getelementptr (i8, ptr @data, i64 4)
@of_unused = linkonce_odr alias void (), ptr @unused
@of_plain = linkonce_odr alias i32, ptr @plain

define linkonce_odr void @used() comdat { ret void }
define linkonce_odr void @unused() comdat { ret void }
define ptr @root() {
  call void @used()
  ret ptr @plain
}

; $ llbridge opt in.ll --symbol-dce --emit ll | grep -o '^[$@][a-z_]*' | tee ours
; $used
; @data
; @plain
; @direct
; @chained
; @inside
; $ opt -S -passes=globaldce in.ll | grep -o '^[$@][a-z_]*' | diff - ours
