; Every property of variables, functions, aliases, ifuncs and comdats, and the module's header.

source_filename = "dir\5Cna\FFme.c"
target triple = "some-odd-triple"

module asm "first"
module asm ""
module asm "\09.ascii \22x\22"

$any = comdat any
$exact = comdat exactmatch
$largest = comdat largest
$"no dups\FF" = comdat nodeduplicate
$size = comdat samesize

@0 = private unnamed_addr constant i8 0
@"0" = internal local_unnamed_addr global ptr @0, comdat($exact)
@"\01odd name\FF" = available_externally constant ptr @1
@1 = linkonce hidden global i8 1, comdat($largest)
@any = linkonce_odr protected global i8 1, comdat
@__llvm_global_comdat = weak dso_local dllexport global i8 1, comdat($"no dups\FF")
@b = weak_odr thread_local global i8 1, section "s\00t", partition "part", align 4294967296
@c = common thread_local(localdynamic) global i8 0
@d = extern_weak thread_local(initialexec) global i8
@e = external dllimport global i8, code_model "tiny"
@f = thread_local(localexec) addrspace(7) externally_initialized global i8 0, code_model "large"
@g = global i8 0, no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit
@h = global i8 0, sanitize_memtag, !type !0, !type !1, !type !0, !own !0 #0
@llvm.used = appending global [1 x ptr] [ptr @g], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @2, ptr @any }]

@alias = weak hidden thread_local(initialexec) unnamed_addr alias i8, ptr getelementptr (i8, ptr @b, i64 1), partition "part"
@space = dllexport alias i8, ptr addrspace(7) @f
@callable = internal alias void (), ptr @2
@chosen = weak_odr protected ifunc void (i32), ptr @resolver, partition "part"
@attached = ifunc void (i32), ptr @resolver, !own !1 ; ONLY: llvm >= 22
@second = internal ifunc void (), ptr @resolver_alias
@resolver_alias = alias ptr (), ptr @resolver

define private void @2() unnamed_addr section "text" partition "part" comdat($size) align 64 gc "shadow-stack" prefix { i32, ptr } { i32 1, ptr @2 } prologue i8 -112 personality ptr @resolver !own !0 {
  call void @chosen(i32 1)
  call void @callable()
  ret void
}

declare !own !1 extern_weak cc1023 void @declared(...) addrspace(3) gc "" prefix ptr null

define ptr @resolver() personality i8 7 {
  ret ptr @2
}

attributes #0 = { "bss-section"="b" "flag" }

!0 = !{i64 0, !"first"}
!1 = !{i64 8, !"second"}
