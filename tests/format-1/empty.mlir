module attributes {llbridge.format = 1 : i64, llvm.source_filename = "empty.ll"} {
}
