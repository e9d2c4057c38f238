//! How the program links LLVM, and the C++ libraries that it needs.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use llbridge_llvm_probe::LIBDIR;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // LLVM's code comes marked where it is cold or for start-up. Keeping each together touches fewer pages.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
    }
    if !LIBDIR.starts_with("/usr/lib") {
        // An LLVM that is not the system's, such as conda's, brings shared libraries of its own.
        println!("cargo::rustc-link-arg=-Wl,-rpath,{LIBDIR}");
    } else if !cfg!(feature = "dynamic")
        && let Ok(archive) = Command::new("cc").arg("-print-file-name=libstdc++.a").output()
        && archive.stdout.starts_with(b"/")
    {
        // Loading these two is a large part of a small job. llvm-sys and rustc ask for them by name,
        // so linker scripts of those names, earlier on the search path, hand over the archives.
        let folder = env::var("OUT_DIR").map_err(io::Error::other)?;
        for (shared, archives) in [("libstdc++.so", "-l:libstdc++.a"), ("libgcc_s.so", "-lgcc_eh -lgcc")] {
            fs::write(Path::new(&folder).join(shared), format!("INPUT({archives})\n"))?;
        }
        println!("cargo::rustc-link-arg-bins=-L{folder}");
    }
    Ok(())
}
