//! The modules that the benchmarks run on, how each is made, and where the figures go.

use std::fs;

/// A module's name, and the script that makes it as `$out` from the folder `$sources`.
pub const MODULES: [(&str, &str); 7] = [
    ("one-function", r#"echo 'int twice(int x) { return 2 * x; }' | clang -O2 -c -emit-llvm -xc - -o "$out""#),
    ("c-O2", r#"clang -O2 -c -emit-llvm "$sources/images.c" -o "$out""#),
    ("c-O2-g", r#"clang -O2 -g -c -emit-llvm "$sources/images.c" -o "$out""#),
    ("cpp-O2", r#"clang++ -O2 -c -emit-llvm "$sources/search.cpp" -o "$out""#),
    ("cpp-O2-g", r#"clang++ -O2 -g -c -emit-llvm "$sources/search.cpp" -o "$out""#),
    ("cpp-O0-g", r#"clang++ -O0 -g -c -emit-llvm "$sources/search.cpp" -o "$out""#),
    (
        "rust-core",
        r#"llvm-ar x "$(rustc --print target-libdir)"/libcore-*.rlib; llvm-objcopy --dump-section=.llvmbc="$out" core-*.o"#,
    ),
];

/// A script that makes the module called `name`, as `NAME.bc` in the current folder.
pub fn script(name: &str) -> String {
    let (_, script) = MODULES.iter().find(|module| module.0 == name).expect("the module is listed");
    format!("out={name}.bc sources='{}/sources'\n{script}", env!("CARGO_MANIFEST_DIR"))
}

/// Prints `figures`, and puts them in the part of `docs/performance.md` that is marked `section`.
pub fn record(section: &str, figures: &str) {
    println!("{figures}");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.md");
    let (page, start) = (fs::read_to_string(path).unwrap(), format!("<!-- {section}: written by ci/bench -->\n"));
    let (before, rest) = page.split_once(&start).expect("the page marks where the figures go");
    let end = rest.find("<!-- end of ").expect("the page marks where they end");
    fs::write(path, [before, &start, figures, &rest[end..]].concat()).unwrap();
}
