#md = #llvm.md<12 : i64>
#md1 = #llvm.md<"sp">
module attributes {llbridge.format = 1 : i64, llvm.source_filename = "calls.ll"} {
  llvm.mlir.global external @data(0 : i8) : i8
  llvm.func @f(i32) -> i32
  llvm.func @variadic(...) -> f32
  llvm.func @far() attributes {addr_space = 1 : i32}
  llvm.func @forward(%x: i32, ...) -> i32 {
    %r = llvm.call musttail @forward(%x) vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> i32
    llvm.return %r : i32
  }
  llvm.func @calls(%p: !llvm.ptr, %q: !llvm.ptr<1>) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.addressof @f : !llvm.ptr
    %2 = llvm.mlir.constant(2 : i32) : i32
    %3 = llvm.mlir.addressof @variadic : !llvm.ptr
    %4 = llvm.mlir.constant(1 : i8) : i8
    %5 = llvm.mlir.addressof @data : !llvm.ptr
    %6 = llvm.mlir.zero : !llvm.ptr
    %7 = llvm.mlir.constant(2 : i8) : i8
    %8 = llvm.mlir.constant(#llvm.expr<getelementptr(@f : !llvm.ptr, 2 : i64) {elem_type = i8}>) : !llvm.ptr
    %9 = llvm.call fastcc tail @f(%0) : (i32) -> i32
    %10 = llvm.call intel_ocl_bicc notail @f(%0) : (i32) -> i32
    llvm.call cc_21 %1() : !llvm.ptr, () -> ()
    %11 = llvm.call %1(%0, %2) vararg(!llvm.func<i32 (i32, ...)>) : !llvm.ptr, (i32, i32) -> i32
    %12 = llvm.call %3(%4) {fastmathFlags = #llvm.fastmath<nnan>} : !llvm.ptr, (i8) -> f32
    %13 = llvm.call @variadic(%4) vararg(!llvm.func<f32 (...)>) {fastmathFlags = #llvm.fastmath<fast>} : (i8) -> f32
    llvm.call %5() : !llvm.ptr, () -> ()
    llvm.call %6() : !llvm.ptr, () -> ()
    llvm.call %p(%4, %7) vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, (i8, i8) -> ()
    llvm.call %q() : !llvm.ptr<1>, () -> ()
    llvm.call @far() : () -> ()
    llvm.call %8() : !llvm.ptr, () -> ()
    llvm.return
  }
  llvm.func @bundles(%p: !llvm.ptr, %x: i32) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.none : !llvm.token
    %2 = llvm.mlir.constant(7 : i32) : i32
    %3 = llvm.mlir.constant(true) : i1
    %4 = llvm.mlir.constant(8 : i64) : i64
    %5 = llvm.call @f(%x) ["deopt"(%0, %p : i32, !llvm.ptr), "empty"(), "own\FF"(%x : i32), "own\FF"(%1 : !llvm.token)] : (i32 {llvm.noundef}) -> i32
    llvm.call %p(%x) ["kcfi"(%2 : i32)] : !llvm.ptr, (i32) -> ()
    llvm.call @llvm.assume(%3) ["align"(%p, %4 : !llvm.ptr, i64), "nonnull"(%p : !llvm.ptr)] : (i1) -> ()
    %6 = llvm.mlir.metadata_as_value "a"
    llvm.call %p() ["text"(%6 : !llvm.metadata)] : !llvm.ptr, () -> ()
    llvm.return
  }
  llvm.func @assembly(%p: !llvm.ptr, %x: i32) {
    llvm.inline_asm "", "" : () -> ()
    %0 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel {arg_attrs = [{llvm.noundef}], md.srcloc = #md, passthrough = ["nounwind"]} "a\0A\09\22b\22", "=r,=r,r,~{memory}" %x : (i32) -> !llvm.struct<(i32, i32)>
    llvm.inline_asm {CConv = #llvm.cconv<fastcc>, arg_attrs = [{llvm.elementtype = i32}], can_unwind, op_bundle_sizes = array<i32: 1>, op_bundle_tags = ["own"]} "c", "=*m" %p, %x : (!llvm.ptr, i32) -> ()
    %1 = llvm.inline_asm {fastmathFlags = #llvm.fastmath<nnan>} "d", "=r" : () -> f32
    llvm.return
  }
  llvm.func @metadata_operands(%d: f64) attributes {passthrough = ["strictfp"]} {
    %0 = llvm.mlir.addressof @data : !llvm.ptr
    %1 = llvm.mlir.constant(1 : i8) : i8
    %2 = llvm.mlir.constant(1 : i32) : i32
    %3 = llvm.mlir.metadata_as_value "round.dynamic"
    %4 = llvm.mlir.metadata_as_value "fpexcept.strict"
    %5 = llvm.call @llvm.experimental.constrained.fadd.f64(%d, %d, %3, %4) {passthrough = ["strictfp"]} : (f64, f64, !llvm.metadata, !llvm.metadata) -> f64
    %6 = llvm.mlir.metadata_as_value #md1
    %7 = llvm.call @llvm.read_register.i64(%6) : (!llvm.metadata) -> i64
    %8 = llvm.mlir.metadata_as_value %d : f64
    llvm.call @llvm.own(%8) : (!llvm.metadata) -> ()
    %9 = llvm.mlir.metadata_as_value %later : i32
    llvm.call @llvm.own(%9) : (!llvm.metadata) -> ()
    %10 = llvm.mlir.metadata_as_value %0 : !llvm.ptr
    llvm.call @llvm.own(%10) : (!llvm.metadata) -> ()
    %11 = llvm.mlir.metadata_as_value [%later, %1 : i32, i8]
    llvm.call @llvm.own(%11) : (!llvm.metadata) -> ()
    %12 = llvm.mlir.metadata_as_value #llvm.md<>
    llvm.call @llvm.own(%12) : (!llvm.metadata) -> ()
    %later = llvm.add %2, %2 : i32
    llvm.return
  }
  llvm.func @llvm.own(!llvm.metadata)
  llvm.func @llvm.assume(i1 {llvm.noundef}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = write, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.experimental.constrained.fadd.f64(f64, f64, !llvm.metadata, !llvm.metadata) -> f64 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "strictfp", "willreturn"]}
  llvm.func @llvm.read_register.i64(!llvm.metadata) -> i64 attributes {memory_effects = #llvm.memory_effects<other = read, argMem = read, inaccessibleMem = read, errnoMem = read, targetMem0 = read, targetMem1 = read>, passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
}
