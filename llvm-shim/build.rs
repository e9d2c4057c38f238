//! Compiles the C++ half of the shim against the LLVM that llvm-sys found.

use std::process::Command;

fn main() {
    let config = std::env::var_os("DEP_LLVM_22_CONFIG_PATH").expect("llvm-sys names llvm-config");
    let output = Command::new(config).arg("--cxxflags").output();
    let flags = String::from_utf8(output.expect("llvm-config runs").stdout).expect("UTF-8 flags");
    let mut build = cc::Build::new();
    for flag in flags.split_whitespace() {
        match flag.strip_prefix("-I") {
            Some(headers) => build.flag("-isystem").flag(headers),
            None => build.flag(flag),
        };
    }
    build.cpp(true).opt_level(2).debug(false);
    build.flag("-fno-rtti").define("NDEBUG", None);
    build.file("cpp/shim.cpp").compile("llbridge_shim");
    println!("cargo::rerun-if-changed=cpp");
}
