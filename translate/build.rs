//! How the program links LLVM.

use llbridge_llvm_probe::LIBDIR;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // LLVM's code comes marked where it is cold or for start-up. Keeping each together touches fewer pages.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
    }
    if cfg!(all(feature = "cli", feature = "guest")) {
        // Cargo has given the plug-in's features to a program, which would then have no LLVM at all.
        println!("cargo::warning=a program and a plug-in are being built together, so both link libLLVM.so");
        println!("cargo::rustc-link-lib=dylib=LLVM");
    }
    if !LIBDIR.starts_with("/usr/lib") {
        // An LLVM that is not the system's, such as conda's, brings shared libraries of its own.
        println!("cargo::rustc-link-arg=-Wl,-rpath,{LIBDIR}");
    }
}
