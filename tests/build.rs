//! Writes one `#[test]` for each case file and each page of the manual, so a new one needs no Rust.

use std::fmt::Write;
use std::path::Path;

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut tests = String::new();
    // `cargo package` builds this crate away from the manual.
    for root in ["cases", "../docs", "../README.md"].into_iter().filter(|root| Path::new(root).exists()) {
        println!("cargo::rerun-if-changed={root}");
        for entry in WalkDir::new(root).sort_by_file_name() {
            let path = entry?.into_path();
            let runner = match path.extension().and_then(|extension| extension.to_str()) {
                Some("ll") if path.starts_with("cases/lossless") => "lossless",
                Some("ll" | "mlir") if path.starts_with("cases/like-mlir") => "like_mlir",
                Some("ll" | "mlir") if root == "cases" => "case",
                Some("md") if std::fs::read_to_string(&path)?.contains("```console") => "page",
                _ => continue,
            };
            let name = path.to_string_lossy().to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let name = name.trim_start_matches("cases").split('_').filter(|word| !word.is_empty());
            let name = name.collect::<Vec<_>>().join("_");
            writeln!(tests, "#[test] fn {name}() {{ {runner}({path:?}) }}")?;
        }
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("cases.rs"), tests)?)
}
