module attributes {llvm.data_layout = "E-S64", dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}

// $ llbridge export in.mlir | grep datalayout
// target datalayout = "E-S64"
// $ sed 's/llvm.data_layout = "E-S64", //' in.mlir | llbridge export | grep datalayout
// target datalayout = "e"
// $ sed 's/llvm.data_layout = "E-S64", //; s/"little"/&, "dlti.stack_alignment" = 24/' in.mlir | llbridge export
// <stdin>: error: the module has an invalid data layout: invalid data layout token 'S24': stack natural alignment must be a power of two times the byte width
// [exit 1]
// $ sed 's/llvm.data_layout = "E-S64", //; s/"little"/&, "dlti.default_memory_space" = 1/' in.mlir | llbridge export
// <stdin>: error: the module has an invalid data layout: unsupported data layout key or value: LLVM's layout has no token for "dlti.default_memory_space" = 1 : i64
// [exit 1]
