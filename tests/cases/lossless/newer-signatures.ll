; These have the signatures of the next LLVM. This one takes them while nothing calls them.
; REQUIRES: llvm == 21

declare void @llvm.lifetime.start.i64(i64)
declare void @llvm.lifetime.end.i64(i64)
