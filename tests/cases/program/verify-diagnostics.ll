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
; $ sed 1d in.ll | llbridge import --split-input-file --verify-diagnostics=only-expected
