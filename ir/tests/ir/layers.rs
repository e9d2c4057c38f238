//! The folders of the crate are layers, and each names only itself and those below it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use regex::Regex;

/// From the bottom up.
const LAYERS: [&[&str]; 7] = [
    &["support"],
    &["core"],
    &["text", "verify", "analysis", "edit"],
    &["llvm"],
    &["transform", "upstream", "versions", "diff"],
    &["pass", "remarks"],
    &["passes"],
];

fn height(folder: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&folder))
}

fn without_comments(path: &Path) -> String {
    Regex::new(r"(?m)^\s*//.*").unwrap().replace_all(&fs::read_to_string(path).unwrap(), "").into_owned()
}

/// The folder behind each name that `lib.rs`, or a module that joins two folders, passes on.
fn homes(source: &Path) -> BTreeMap<String, String> {
    let (exports, words) = (Regex::new(r"pub use (?:self::)?(\w+)::([^;]*);").unwrap(), Regex::new(r"\w+").unwrap());
    let mut homes = BTreeMap::new();
    for export in exports.captures_iter(&without_comments(&source.join("lib.rs"))) {
        let exported = export[2].rsplit("::").next().unwrap();
        homes.extend(words.find_iter(exported).map(|name| (name.as_str().to_owned(), export[1].to_owned())));
    }
    for export in exports.captures_iter(&without_comments(&source.join("llvm/analysis/mod.rs"))) {
        homes.extend(words.find_iter(&export[2]).map(|name| (format!("analysis::{}", name.as_str()), "llvm".into())));
    }
    homes
}

/// The folders that the paths from the crate's root in `code` lead to.
fn named_folders(code: &str, homes: &BTreeMap<String, String>) -> Vec<String> {
    let paths = Regex::new(r"[^$]crate::(?:(\w+)::)?(\w+|\{[^;]*\})").unwrap();
    let (words, mut folders) = (Regex::new(r"\w+").unwrap(), Vec::new());
    for path in paths.captures_iter(code) {
        for word in words.find_iter(&path[2]).map(|word| word.as_str()) {
            let first = path.get(1).map_or(word, |first| first.as_str());
            let home = homes.get(&format!("{first}::{word}")).or(homes.get(first));
            folders.push(home.map_or(first, String::as_str).to_owned());
        }
    }
    folders
}

#[test]
fn a_use_only_points_down() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (homes, mut faults) = (homes(&source), Vec::new());
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let path = entry.path().strip_prefix(&source).unwrap();
        let folder = path.iter().next().unwrap().to_str().unwrap();
        if ["lib.rs", "prelude.rs"].contains(&folder) {
            continue;
        }
        let own = height(folder).unwrap_or_else(|| panic!("{} is in no layer", path.display()));
        let named = named_folders(&without_comments(entry.path()), &homes);
        let above = named.into_iter().filter(|named| height(named) > Some(own));
        faults.extend(above.map(|above| format!("{} uses {above}", path.display())));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_use_is_traced_through_the_root() {
    let homes = homes(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let code = " use crate::{Attr, Editor}; use crate::analysis::{Callers, Loops}; crate::dlti::verify(module)";
    assert_eq!(named_folders(code, &homes), ["core", "edit", "llvm", "analysis", "llvm"]);
}
