// The data layout, constructors, comdats, named metadata and the flag that Windows implies.
module attributes {
  dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, "dlti.program_memory_space" = 2 : ui64, "dlti.endianness" = "big">,
  llvm.target_triple = "x86_64-pc-windows-msvc", llvm.ident = "a compiler", llvm.commandline = "cc -O2",
  llvm.dependent_libraries = ["m", "z"], llvm.module_asm = ["nop", "ret"]
} {
  llvm.comdat @groups {
    llvm.comdat_selector @start any
  }
  llvm.mlir.global_ctors ctors = [@start], priorities = [7 : i32], data = [#llvm.zero]
  llvm.mlir.global_ctors ctors = [@resolve], priorities = [8 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@start], priorities = [1 : i32], data = [#llvm.zero]
  llvm.mlir.global hidden thread_local @counter(0 : i64) {alignment = 16 : i64, section = ".data.counter"} : i64
  llvm.func linkonce_odr @start() comdat(@groups::@start) {
    llvm.return
  }
  llvm.func internal @resolve() {
    llvm.return
  }
  llvm.linker_options ["-framework", "Cocoa"]
  llvm.linker_options ["-lz"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4>, #llvm.mlir.module_flag<override, "name", "value">]
  llvm.module_flags [#llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @start, to = @gone, count = 3>]>]
  llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
}
