//! Finds LLVM where llvm-sys will, and checks that it is version 22 and complete.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const PREFIX: &str = "LLVM_SYS_221_PREFIX";
const NAMES: [&str; 6] =
    ["llvm-config-22", "llvm-config22", "llvm22-config", "llvm-config-22.1", "llvm-config221", "llvm-config"];

fn main() {
    println!("cargo::rerun-if-env-changed={PREFIX}");
    if let Err(problem) = probe() {
        println!(
            "cargo::error=llbridge needs LLVM 22, but {problem}. On Debian or Ubuntu, run `apt install llvm-22-dev \
             libpolly-22-dev libzstd-dev zlib1g-dev g++`. With conda-forge, install `llvmdev=22 zlib libxml2-devel`. \
             If llvm-config is not on the path, set {PREFIX} to the folder that holds bin/llvm-config."
        );
    }
}

fn probe() -> Result<(), String> {
    let folder = env::var_os(PREFIX).map(|prefix| PathBuf::from(prefix).join("bin"));
    let configs = NAMES.map(|name| folder.clone().unwrap_or_default().join(name));
    let Some((config, version)) = configs.iter().find_map(|config| Some((config, ask(config, &["--version"])?))) else {
        let place = folder.map_or("on the path".into(), |folder| format!("in {}", folder.display()));
        return Err(format!("there is no llvm-config {place}"));
    };
    if !version.starts_with("22.") {
        return Err(format!("{} is version {version}", config.display()));
    }
    let value = |flag| ask(config, &[flag]).ok_or(format!("`{} {flag}` fails", config.display()));
    let libdir = value("--libdir")?;
    let mut needed = vec![Path::new(&value("--includedir")?).join("llvm/IR/Module.h")];
    if !cfg!(feature = "dynamic") {
        // Where llvm-config has no static libraries to name, llvm-sys takes the shared one.
        let archives = ask(config, &["--link-static", "--libnames"]).unwrap_or_default();
        needed.extend(archives.split_whitespace().map(|name| Path::new(&libdir).join(name)));
    }
    if let Some(missing) = needed.iter().find(|path| !path.exists()) {
        return Err(format!("{} is missing", missing.display()));
    }
    println!("cargo::rustc-env=LLVM_LIBDIR={libdir}");
    println!("cargo::rustc-env=LLVM_CXXFLAGS={}", value("--cxxflags")?);
    Ok(())
}

fn ask(config: &Path, flags: &[&str]) -> Option<String> {
    let output = Command::new(config).args(flags).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
