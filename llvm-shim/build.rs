//! Compiles the C++ half of the shim.

fn main() {
    let mut build = cc::Build::new();
    for flag in llbridge_llvm_probe::CXXFLAGS.split_whitespace() {
        match flag.strip_prefix("-I") {
            Some(headers) => build.flag("-isystem").flag(headers),
            None => build.flag(flag),
        };
    }
    build.cpp(true).opt_level(2).debug(false);
    build.flag("-fno-rtti").define("NDEBUG", None);
    let inlined =
        build.clone().flag_if_supported("-finline-limit=4000").file("cpp/bitstream.cpp").compile_intermediates();
    build.file("cpp/shim.cpp").objects(inlined).compile("llbridge_shim");
    println!("cargo::rerun-if-changed=cpp");
}
