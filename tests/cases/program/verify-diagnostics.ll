; expected-error @+1 {{expected type}}
@a = global junk

; // -----

; expected-error-re @below {{undefined value '{{@[a-z]+}}'}}
; expected-note @below {{no message has notes}}
@b = global ptr @nowhere

; // -----

@c = global junk ; expected-error {{expected type}}

; // -----

; expected-error @unknown {{invalid compile unit}}
!llvm.dbg.cu = !{!0}
!0 = !{}

; $ llbridge -import-llvm -split-input-file -verify-diagnostics in.ll
; $ sed '1s/type/wrong/' in.ll | llbridge import --split-input-file --verify-diagnostics
; <stdin>:2:13: error: unexpected error: expected type
; @a = global junk
;             ^
; <stdin>:1:3: error: expected error "expected wrong" was not produced
; ; expected-error @+1 {{expected wrong}}
;   ^
; [exit 1]
; $ sed 1d in.ll | llbridge import --split-input-file --verify-diagnostics=only-expected
