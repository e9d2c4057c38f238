define void @_ZN5shape4areaEi(i32 %side) {
  call void @_ZN3geo4size17h0123456789abcdefE()
  ret void
}

define void @_ZN5shape4areaEid(i32 %width, double %height) {
  ret void
}

define void @_ZN3geo4size17h0123456789abcdefE() {
  ret void
}

; $ llbridge opt in.ll --view-cfg=function=shape::area -o /dev/null 2>&1 | grep -o 'label="@[^"]*"\|call @[^\]*'
; label="@shape::area(int)"
; call @geo::size
; label="@shape::area(int, double)"
; $ llbridge opt in.ll '--view-cfg=function=shape::area(int, double)' -o /dev/null 2>&1 | grep digraph
; digraph "_ZN5shape4areaEid" {
; $ llbridge opt in.ll --view-cfg=function=geo::size -o /dev/null 2>&1 | grep digraph
; digraph "_ZN3geo4size17h0123456789abcdefE" {
