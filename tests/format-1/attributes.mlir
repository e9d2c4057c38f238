module attributes {llbridge.format = 1 : i64, llvm.source_filename = "attributes.ll"} {
  llvm.func @ranges(i1 {llvm.range = #llvm.constant_range<i1, 0, 1>}, i128 {llvm.range = #llvm.constant_range<i128, 18446744073709551616, -1>}, vector<2xi8> {llvm.range = #llvm.constant_range<i8, 0, 0>}) -> (i8 {llvm.noundef, llvm.range = #llvm.constant_range<i8, -128, 5>})
  llvm.func @classes(f32 {llvm.nofpclass = #llvm.fpclass<all>}, f64 {llvm.nofpclass = #llvm.fpclass<snan, pzero, nsub, pnorm>}) -> (f32 {llvm.nofpclass = #llvm.fpclass<nan, ninf>})
  llvm.func @captures(!llvm.ptr {llvm.nocapture}, !llvm.ptr {llvm.captures = #llvm.captures<address>}, !llvm.ptr {llvm.captures = #llvm.captures<address_is_null, read_provenance>}, !llvm.ptr {llvm.captures = #llvm.captures<ret_address, ret_provenance>}, !llvm.ptr {llvm.captures = #llvm.captures<other_address, ret_provenance>}, !llvm.ptr {llvm.captures = #llvm.captures<address, provenance>}) -> !llvm.ptr
  llvm.func @pointers(!llvm.ptr {llvm.align = 4294967296 : i64, llvm.dead_on_unwind, llvm.sret = !llvm.struct<(i8)>, llvm.writable}, !llvm.ptr {llvm.alignstack = 8 : i64, llvm.byval = !llvm.array<2 x i8>}, !llvm.ptr {llvm.byref = i8}, !llvm.ptr {llvm.dead_on_return, llvm.dereferenceable = -1 : i64, llvm.dereferenceable_or_null = 1 : i64}, !llvm.ptr {llvm.initializes = array<i64: -4, 0, 8, 12>}, !llvm.ptr {llvm.inalloca = i8})
  llvm.func @strings(i32, i32 {llvm.passthrough = ["flag", ["key", "\01\FF"], #llvm.string_attribute<"noundef", "">]}, i32) -> (i32 {llvm.passthrough = [["result", "r"]]}) attributes {passthrough = ["cold", "", ["k", "v"], #llvm.string_attribute<"nounwind", "">, #llvm.string_attribute<"uwtable", "x">]}
  llvm.func @allocator(i64, i64 {llvm.allocalign}, !llvm.ptr {llvm.allocptr}) -> !llvm.ptr attributes {passthrough = [["allockind", "50"], ["allocsize", "1"], ["alloc-family", "own"]]}
  llvm.func @numbers() attributes {passthrough = [["alignstack", "16"], ["uwtable", "1"]], vscale_range = #llvm.vscale_range<minRange = 2 : i32, maxRange = 0 : i32>}
  llvm.func @none() attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}
  llvm.func @any() attributes {memory_effects = #llvm.memory_effects<other = readwrite, argMem = readwrite, inaccessibleMem = readwrite, errnoMem = readwrite, targetMem0 = readwrite, targetMem1 = readwrite>}
  llvm.func @each() attributes {memory_effects = #llvm.memory_effects<other = read, argMem = write, inaccessibleMem = none, errnoMem = readwrite, targetMem0 = none, targetMem1 = write>}
  llvm.func @variadic(i32, ...)
  llvm.func @preallocated(!llvm.ptr {llvm.preallocated = i32})
  llvm.func @calls(%p: !llvm.ptr) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(2 : i8) : i8
    %2 = llvm.mlir.constant(3 : i8) : i8
    %3 = llvm.mlir.constant(false) : i1
    %4 = llvm.mlir.constant(0 : i128) : i128
    %5 = llvm.mlir.zero : vector<2xi8>
    %6 = llvm.mlir.constant(0 : i32) : i32
    llvm.call @any() {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, passthrough = ["nobuiltin", ["vscale_range", "4294967312"], ["site", "1"]]} : () -> ()
    llvm.call @variadic(%0, %p, %1, %2) vararg(!llvm.func<void (i32, ...)>) : (i32 {llvm.signext}, !llvm.ptr {llvm.byval = i64}, i8 {llvm.zeroext}, i8) -> ()
    %7 = llvm.call @ranges(%3, %4, %5) : (i1, i128, vector<2xi8>) -> (i8 {llvm.range = #llvm.constant_range<i8, 0, 2>})
    %setup = llvm.call @llvm.call.preallocated.setup(%0) : (i32) -> !llvm.token
    %argument = llvm.call @llvm.call.preallocated.arg(%setup, %6) {passthrough = [["preallocated", i32]]} : (!llvm.token, i32) -> !llvm.ptr
    llvm.call @preallocated(%argument) ["preallocated"(%setup : !llvm.token)] : (!llvm.ptr {llvm.preallocated = i32}) -> ()
    llvm.return
  }
  llvm.func @llvm.call.preallocated.arg(!llvm.token, i32 {llvm.immarg}) -> !llvm.ptr attributes {passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
  llvm.func @llvm.call.preallocated.setup(i32 {llvm.immarg}) -> !llvm.token attributes {passthrough = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"]}
}
