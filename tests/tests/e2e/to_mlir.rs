//! What `--upstream` writes goes through MLIR's own tools, and still runs and can be debugged.

use std::fmt::Write;

use llbridge_tests::{Language, Scratch, assert_contains};

use super::compilers::answer;

const THROUGH_MLIR: &str = "llbridge import --upstream in.bc -o in.mlir 2>losses
    mlir-opt in.mlir --mlir-print-debuginfo | mlir-translate --mlir-to-llvmir -o theirs.ll
    llbridge export in.mlir -o ours.ll";

fn runs(language: Language, flags: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.compile(language, flags, "in.bc");
    assert_eq!(scratch.run(THROUGH_MLIR), "");
    for module in ["ours.ll", "theirs.ll"] {
        assert_eq!(scratch.link_and_run(language, module), answer(language), "{module}");
    }
    scratch
}

#[test]
fn c_runs_and_keeps_its_debug_info() {
    let scratch = runs(Language::C, "-O2 -g");
    let dwarf =
        scratch.run("clang -w -c theirs.ll && llvm-dwarfdump --verify --quiet theirs.o && llvm-dwarfdump linked");
    for name in ["count_primes", "limit", "composite", "shape", "next", "ratio"] {
        assert_contains(&dwarf, &format!("DW_AT_name\t(\"{name}\")"));
    }
    assert_contains(&dwarf, "DW_TAG_lexical_block");
    assert_contains(&dwarf, "DW_AT_location");
    // Every line that has code keeps some.
    scratch.run(
        r"lines() { grep -o 'DILocation(line: [0-9]*' | sort -u; }
          llvm-dis in.bc -o - | lines | diff - <(lines <theirs.ll)",
    );
}

#[test]
fn cpp_runs() {
    runs(Language::Cpp, "-O2 -g");
}

#[test]
fn rust_runs() {
    runs(Language::Rust, "-O2 -g");
}

/// Structs that each point at all the others, and a variable of each.
fn structs_in_a_clique(count: usize) -> String {
    let mut source = String::new();
    for own in 0..count {
        let members: String = (0..count).map(|other| format!("struct s{other} *p{own}_{other}; ")).collect();
        writeln!(source, "struct s{own} {{ {members}}} v{own};").unwrap();
    }
    source
}

#[test]
fn recursive_types_are_each_written_once() {
    let scratch = Scratch::new();
    scratch.write("in.c", structs_in_a_clique(20)).run("clang -g -c -emit-llvm in.c -o in.bc");
    assert_eq!(scratch.run(THROUGH_MLIR), "");
    assert_eq!(scratch.read("in.mlir").matches("elements = ").count(), 20);
    for module in ["ours.ll", "theirs.ll"].map(|name| scratch.read(name)) {
        assert_eq!(module.matches("DW_TAG_structure_type").count(), 20);
        assert_eq!(module.matches("DW_TAG_member").count(), 400);
        assert!(!module.contains("DIFlagFwdDecl"));
    }
}
