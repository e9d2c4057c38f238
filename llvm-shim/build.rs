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
    if cfg!(feature = "guest") {
        build.file("cpp/guest.cpp");
        println!("cargo::rustc-link-search=native={}", llbridge_llvm_probe::LIBDIR);
    }
    build.file("cpp/shim.cpp").compile("llbridge_shim");
    println!("cargo::rustc-env=LLVM_MAJOR={}", llbridge_llvm_probe::MAJOR);
    println!("cargo::rerun-if-changed=cpp");
}
