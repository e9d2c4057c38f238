#md = #llvm.md<0 : i64, "first">
#md1 = #llvm.md<8 : i64, "second">
module attributes {llbridge.format = 1 : i64, llvm.module_asm = ["first", "\09.ascii \22x\22"], llvm.source_filename = "dir\5Cna\FFme.c", llvm.target_triple = "some-odd-triple"} {
  llvm.comdat @__llvm_global_comdat_ {
    llvm.comdat_selector @any any
    llvm.comdat_selector @exact exactmatch
    llvm.comdat_selector @largest largest
    llvm.comdat_selector @"no dups\FF" nodeduplicate
    llvm.comdat_selector @size samesize
  }
  llvm.mlir.global private unnamed_addr constant @0(0 : i8) {dso_local} : i8
  llvm.mlir.global internal local_unnamed_addr @"0"(@0) comdat(@__llvm_global_comdat_::@exact) {dso_local} : !llvm.ptr
  llvm.mlir.global available_externally constant @"\01odd name\FF"(@1) : !llvm.ptr
  llvm.mlir.global linkonce hidden @1(1 : i8) comdat(@__llvm_global_comdat_::@largest) {dso_local} : i8
  llvm.mlir.global linkonce_odr protected @any(1 : i8) comdat(@__llvm_global_comdat_::@any) {dso_local} : i8
  llvm.mlir.global weak @__llvm_global_comdat(1 : i8) comdat(@__llvm_global_comdat_::@"no dups\FF") {dll_storage = #llvm.dll_storage<dllexport>, dso_local} : i8
  llvm.mlir.global weak_odr thread_local @b(1 : i8) {alignment = 4294967296 : i64, partition = "part", section = "s\00t"} : i8
  llvm.mlir.global common thread_local @c(0 : i8) {tls_model = #llvm.tls_model<localdynamic>} : i8
  llvm.mlir.global extern_weak thread_local @d() {tls_model = #llvm.tls_model<initialexec>} : i8
  llvm.mlir.global external @e() {code_model = #llvm.code_model<tiny>, dll_storage = #llvm.dll_storage<dllimport>} : i8
  llvm.mlir.global external thread_local @f(0 : i8) {addr_space = 7 : i32, code_model = #llvm.code_model<large>, externally_initialized, tls_model = #llvm.tls_model<localexec>} : i8
  llvm.mlir.global external @g(0 : i8) {sanitizer = #llvm.sanitizer<no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit>} : i8
  llvm.mlir.global external @h(0 : i8) {md.own = #md, md.type = [#md, #md1, #md], sanitizer = #llvm.sanitizer<sanitize_memtag>, target_specific_attrs = [["bss-section", "b"], "flag"]} : i8
  llvm.mlir.global appending @llvm.used([@g]) {section = "llvm.metadata"} : !llvm.array<1 x ptr>
  llvm.mlir.global appending @llvm.global_ctors([[1 : i32, @2, @any]]) : !llvm.array<1 x struct<(i32, ptr, ptr)>>
  llvm.mlir.alias weak hidden thread_local unnamed_addr @alias(#llvm.expr<getelementptr(@b : !llvm.ptr, 1 : i64) {elem_type = i8}>) {dso_local, partition = "part", tls_model = #llvm.tls_model<initialexec>} : i8
  llvm.mlir.alias external @space(@f) {addr_space = 7 : i32, dll_storage = #llvm.dll_storage<dllexport>} : i8
  llvm.mlir.alias internal @callable(@2) {dso_local} : !llvm.func<void ()>
  llvm.mlir.alias external @resolver_alias(@resolver) : !llvm.func<ptr ()>
  llvm.mlir.ifunc weak_odr protected @chosen : !llvm.func<void (i32)>, !llvm.ptr @resolver {dso_local, md.own = #md1, partition = "part"}
  llvm.mlir.ifunc internal @second : !llvm.func<void ()>, !llvm.ptr @resolver_alias {dso_local}
  llvm.func private unnamed_addr @2() comdat(@__llvm_global_comdat_::@size) attributes {alignment = 64 : i64, dso_local, garbageCollector = "shadow-stack", md.own = #md, partition = "part", personality = @resolver, prefix = [1 : i32, @2] : !llvm.struct<(i32, ptr)>, prologue = -112 : i8, section = "text"} {
    %0 = llvm.mlir.addressof @chosen : !llvm.ptr
    %1 = llvm.mlir.constant(1 : i32) : i32
    %2 = llvm.mlir.addressof @callable : !llvm.ptr
    llvm.call %0(%1) : !llvm.ptr, (i32) -> ()
    llvm.call %2() : !llvm.ptr, () -> ()
    llvm.return
  }
  llvm.func extern_weak cc_1023 @declared(...) attributes {addr_space = 3 : i32, md.own = #md1, prefix = #llvm.zero : !llvm.ptr}
  llvm.func @resolver() -> !llvm.ptr attributes {personality = 7 : i8} {
    %0 = llvm.mlir.addressof @2 : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
}
