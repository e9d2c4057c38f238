//! Finds LLVM where llvm-sys will, and checks that it is complete and of the version that the features name.

use std::env;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

const VERSIONS: RangeInclusive<u32> = 19..=23;

fn main() {
    let is_chosen = |major: &u32| env::var_os(format!("CARGO_FEATURE_LLVM{major}")).is_some();
    let chosen: Vec<u32> = VERSIONS.filter(is_chosen).collect();
    let outcome = match chosen[..] {
        [major] => probe(major).map_err(|problem| advice_to_install(major, &problem)),
        _ => Err(advice_to_choose(&chosen)),
    };
    if let Err(message) = outcome {
        println!("cargo::error={message}");
    }
}

fn build_command(major: u32) -> String {
    format!("`cargo build --release -p llbridge --no-default-features --features cli,llvm{major}`")
}

fn advice_to_choose(chosen: &[u32]) -> String {
    let features: Vec<String> = chosen.iter().map(|major| format!("llvm{major}")).collect();
    let given = if chosen.is_empty() { "none".into() } else { features.join(" and ") };
    // Beside the default, the other feature is the one that was meant.
    let meant = chosen.iter().copied().find(|&major| major != 22);
    format!(
        "llbridge needs exactly one of the features llvm19 to llvm23, but has {given}. llvm22 is on unless default \
         features are off. Run {}, or give a dependency `default-features = false` and one of them.",
        build_command(meant.or_else(|| installed_version(22)).unwrap_or(22))
    )
}

fn advice_to_install(major: u32, problem: &str) -> String {
    let other = installed_version(major).filter(|&other| other != major);
    let switch = other.map(|other| format!(" To use LLVM {other}, which is installed, run {}.", build_command(other)));
    format!(
        "llbridge's feature llvm{major} needs LLVM {major}, but {problem}.{} To install LLVM {major} on Debian or \
         Ubuntu, run `apt install llvm-{major}-dev libpolly-{major}-dev libzstd-dev zlib1g-dev g++`. With \
         conda-forge, install `llvmdev={major} zlib libxml2-devel`. If llvm-config is not on the path, set {} to \
         the folder that holds bin/llvm-config.",
        switch.unwrap_or_default(),
        prefix_variable(major)
    )
}

fn prefix_variable(major: u32) -> String {
    format!("LLVM_SYS_{major}1_PREFIX")
}

/// The folder that llvm-sys is told to look in, if it is not to search the path.
fn named_folder(major: u32) -> Option<PathBuf> {
    env::var_os(prefix_variable(major)).map(|prefix| PathBuf::from(prefix).join("bin"))
}

/// The llvm-config that a build for `major` comes to first, and its version.
fn find_config(major: u32) -> Option<(PathBuf, String)> {
    let names = ["llvm-config-N", "llvm-configN", "llvmN-config", "llvm-config-N.1", "llvm-configN1", "llvm-config"];
    let folder = named_folder(major).unwrap_or_default();
    let mut configs = names.into_iter().map(|name| folder.join(name.replace('N', &major.to_string())));
    configs.find_map(|config| ask(&config, &["--version"]).map(|version| (config, version)))
}

fn major_of(version: &str) -> Option<u32> {
    version.split('.').next()?.parse().ok()
}

/// A supported version that is installed: the one found when looking for `wanted`, or else the newest.
fn installed_version(wanted: u32) -> Option<u32> {
    let found = |major| major_of(&find_config(major)?.1).filter(|found| VERSIONS.contains(found));
    found(wanted).or_else(|| VERSIONS.rev().find_map(found))
}

fn probe(major: u32) -> Result<(), String> {
    println!("cargo::rerun-if-env-changed={}", prefix_variable(major));
    let Some((config, version)) = find_config(major) else {
        let place = named_folder(major).map_or("on the path".into(), |folder| format!("in {}", folder.display()));
        return Err(format!("there is no llvm-config {place}"));
    };
    if major_of(&version) != Some(major) {
        return Err(format!("{} is version {version}", config.display()));
    }
    let value = |flag| ask(&config, &[flag]).ok_or(format!("`{} {flag}` fails", config.display()));
    let (libdir, includedir) = (value("--libdir")?, value("--includedir")?);
    let mut needed = vec![Path::new(&includedir).join("llvm/IR/Module.h")];
    if !cfg!(feature = "dynamic") {
        // Where llvm-config has no static libraries to name, llvm-sys takes the shared one.
        let archives = ask(&config, &["--link-static", "--libnames"]).unwrap_or_default();
        needed.extend(archives.split_whitespace().map(|name| Path::new(&libdir).join(name)));
    }
    if let Some(missing) = needed.iter().find(|path| !path.exists()) {
        return Err(format!("{} is missing", missing.display()));
    }
    println!("cargo::rustc-env=LLVM_MAJOR={major}");
    println!("cargo::rustc-env=LLVM_INCLUDEDIR={includedir}");
    println!("cargo::rustc-env=LLVM_BINDIR={}", value("--bindir")?);
    println!("cargo::rustc-env=LLVM_LIBDIR={libdir}");
    println!("cargo::rustc-env=LLVM_CXXFLAGS={}", value("--cxxflags")?);
    Ok(())
}

fn ask(config: &Path, flags: &[&str]) -> Option<String> {
    let output = Command::new(config).args(flags).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
