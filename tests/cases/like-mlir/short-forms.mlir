// What MLIR reads but does not print, and a result that LLVM's intrinsic no longer has.
llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
llvm.func @finish(%frame: !llvm.ptr, %unwinds: i1) {
  llvm.intr.experimental.noalias.scope.decl <id = "scope", domain = <id = "domain">>
  llvm.intr.experimental.noalias.scope.decl <id = distinct[0]<>, domain = <id = distinct[1]<>, description = "d">>
  %none = llvm.mlir.none : !llvm.token
  %unused = llvm.intr.coro.end %frame, %unwinds, %none : (!llvm.ptr, i1, !llvm.token) -> i1
  llvm.return
}
