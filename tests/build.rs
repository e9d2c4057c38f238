//! Writes one `#[test]` for each case file and each page of the manual, so a new one needs no Rust. Also tells the
//! tests which LLVM they have; `README.md` says how they ask for one.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use llbridge_llvm_probe::{BINDIR, INCLUDEDIR, MAJOR};
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The version of LLVM whose MLIR defines the dialect.
const WITH_MLIR: u32 = 22;
/// What, from a file's first command on, shows that it needs that version.
const NEEDS_MLIR: [&str; 5] = ["mlir-opt", "mlir-translate", "mlir-runner", "flang", "-22 "];

fn main() -> Result<()> {
    let major: u32 = MAJOR.parse()?;
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    describe_llvm(major);
    let (mut tests, mut lossless) = (String::new(), Vec::new());
    // `cargo package` builds this crate away from the manual.
    for root in ["cases", "../docs", "../README.md"].into_iter().filter(|root| Path::new(root).exists()) {
        println!("cargo::rerun-if-changed={root}");
        for entry in WalkDir::new(root).sort_by_file_name() {
            let mut path = entry?.into_path();
            let runner = match path.extension().and_then(|extension| extension.to_str()) {
                Some("ll") if path.starts_with("cases/lossless") => "lossless",
                Some("ll" | "mlir") if path.starts_with("cases/like-mlir") => "like_mlir",
                Some("ll" | "mlir") if root == "cases" => "case",
                Some("md") if fs::read_to_string(&path)?.contains("```console") => "page",
                _ => continue,
            };
            let name = path.to_string_lossy().to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let name = name.trim_start_matches("cases").split('_').filter(|word| !word.is_empty());
            let name = name.collect::<Vec<_>>().join("_");
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            let unmet = unmet_requirement(runner, &text, major)?;
            if let Some(needed) = &unmet {
                writeln!(tests, "#[ignore = \"needs {needed}\"]")?;
            }
            if runner == "lossless" {
                path = out.join(path.file_name().unwrap_or_default());
                fs::write(&path, lines_for(&text, major)?)?;
                lossless.extend(unmet.is_none().then(|| path.clone()));
            }
            writeln!(tests, "#[test] fn {name}() {{ {runner}({path:?}) }}")?;
        }
    }
    writeln!(tests, "/// The lossless cases that this LLVM reads.\npub const LOSSLESS: &[&str] = &{lossless:?};")?;
    Ok(fs::write(out.join("cases.rs"), tests)?)
}

fn describe_llvm(major: u32) {
    println!("cargo::rustc-env=LLVM_BINDIR={BINDIR}");
    println!("cargo::rustc-env=LLVM_INCLUDEDIR={INCLUDEDIR}");
    println!(r#"cargo::rustc-check-cfg=cfg(llvm_since, values("20", "21", "22", "23"))"#);
    println!(r#"cargo::rustc-check-cfg=cfg(llvm, values("19", "20", "21", "22", "23"))"#);
    println!("cargo::rustc-check-cfg=cfg(mlir)");
    println!(r#"cargo::rustc-cfg=llvm="{major}""#);
    for version in 20..=major {
        println!(r#"cargo::rustc-cfg=llvm_since="{version}""#);
    }
    if major == WITH_MLIR {
        println!("cargo::rustc-cfg=mlir");
    }
}

/// What a file needs that LLVM `major` does not give it.
fn unmet_requirement(runner: &str, text: &str, major: u32) -> Result<Option<String>> {
    let uses_mlir = NEEDS_MLIR.iter().any(|tool| runner != "lossless" && commands_of(text).contains(tool));
    if major != WITH_MLIR && (uses_mlir || runner == "like_mlir") {
        return Ok(Some(format!("the tools of LLVM and MLIR {WITH_MLIR}")));
    }
    for (_, condition) in text.lines().filter_map(|line| line.split_once("REQUIRES: llvm ")) {
        if !holds(condition, major)? {
            return Ok(Some(format!("LLVM {condition}")));
        }
    }
    Ok(None)
}

/// The part of a case or page from its first command.
fn commands_of(text: &str) -> &str {
    text.find("$ ").map_or("", |start| &text[start..])
}

/// `text` without the lines that are only for other versions of LLVM.
fn lines_for(text: &str, major: u32) -> Result<String> {
    let mut kept = String::new();
    for line in text.lines() {
        if line.split_once("ONLY: llvm ").map_or(Ok(true), |(_, condition)| holds(condition, major))? {
            kept += line;
        }
        kept += "\n";
    }
    Ok(kept)
}

/// Whether a condition such as `>= 21` holds for LLVM `major`.
fn holds(condition: &str, major: u32) -> Result<bool> {
    Ok(match condition.split_whitespace().collect::<Vec<_>>()[..] {
        [">=", version, ..] => major >= version.parse()?,
        ["<=", version, ..] => major <= version.parse()?,
        ["==", version, ..] => major == version.parse()?,
        _ => return Err(format!("unknown condition '{condition}'").into()),
    })
}
