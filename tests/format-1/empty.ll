source_filename = "empty.ll"
