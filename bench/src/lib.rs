//! The modules that the benchmarks run on, and how each is made.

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
