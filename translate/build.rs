//! Lets the program find the shared libraries of an LLVM that is not the system's, such as conda's.

use llbridge_llvm_probe::LIBDIR;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if !LIBDIR.starts_with("/usr/lib") {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{LIBDIR}");
    }
}
