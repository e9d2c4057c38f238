define i32 @f(i32 %x) {
entry:
  switch i32 %x, label %a [
    i32 0, label %b
    i32 1, label %b
    i32 2, label %b
    i32 3, label %b
    i32 4, label %b
    i32 5, label %b
  ]
a:
  ret i32 0, !chain !4
b:
  ret i32 1
}

!0 = !{}
!1 = !{i32 1, !0}
!2 = !{i32 2, !1}
!3 = !{i32 3, !2}
!4 = !{i32 4, !3}

; One case of a switch, one link of a chain and one element of a table are each shown alone.
; $ sed 's/i32 4, label %b/i32 4, label %a/' in.ll | llbridge diff -U1 in.ll -
; --- in.ll
; +++ <stdin>
; changed function `f`
; @@ ^entry @@
;  ^entry:
;    llvm.switch %x : i32, ^a [
;      …
;      3: ^b,
; -    4: ^b,
; +    4: ^a,
;      5: ^b
;    ]
;  ^a:
; [exit 1]
; $ sed 's/!chain !4/!chain !5/; $a !5 = !{i32 5, !4}' in.ll | llbridge diff -U0 in.ll -
; --- in.ll
; +++ <stdin>
; changed function `f`
; @@ ^a @@
; -  llvm.return {md.chain = #md.1} 0 : i32
; +  llvm.return {md.chain = #md.2} 0 : i32
; @@ definitions @@
;  #md.1 = #llvm.md<4 : i32, #md.3>
; +#md.2 = #llvm.md<5 : i32, #md.1>
; [exit 1]
; $ echo "@t = global [900 x i16] [$(seq -s, -f 'i16 %g' 900)]" >t.ll; sed 's/i16 450,/i16 7,/' t.ll | llbridge diff t.ll -
; --- t.ll
; +++ <stdin>
; changed global `t`
; -llvm.mlir.global external @t(dense<"0x01…01B701B801B901BA01BB01BC01BD01BE01BF01C001C101C201C301C401C501C601C701C801C901CA01CB01CC01CD01CE01CF01D001D101D2…ensor<900xi16>) : !llvm.array<900 x i16>
; +llvm.mlir.global external @t(dense<"0x01…01B701B801B901BA01BB01BC01BD01BE01BF01C001C1010700C301C401C501C601C701C801C901CA01CB01CC01CD01CE01CF01D001D101D2…ensor<900xi16>) : !llvm.array<900 x i16>
; [exit 1]
