//! What `--upstream` writes goes through MLIR's own tools, and still runs and can be debugged.

use std::fmt::Write;

use llbridge_tests::{Language, Scratch, assert_contains, in_checkout};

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

/// A folder with the programs in `sources/units`, which have two units each.
fn with_units() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("cp '{}'/* .", in_checkout("tests/sources/units").display()));
    scratch
}

/// Builds a program as it is, with its library through MLIR, and with both units through MLIR.
/// Each must print `answer`.
fn units_run_alike(compiler: &str, extension: &str, flags: &str, answer: &str) {
    let output = with_units().run(&format!(
        "for unit in main library; do
           {compiler} {flags} -c -emit-llvm $unit.{extension} -o $unit.bc
           llbridge import --upstream $unit.bc -o $unit.mlir 2>losses || {{ cat losses; false; }}
           mlir-translate --mlir-to-llvmir $unit.mlir -o $unit.ll
           for form in bc ll; do {compiler} {flags} -w -c $unit.$form -o $unit.$form.o; done
         done
         for forms in 'bc bc' 'bc ll' 'll ll'; do
           set -- $forms
           {compiler} {flags} -w -fuse-ld=lld -pthread main.$1.o library.$2.o -o program
           ./program
         done"
    ));
    assert_eq!(output, answer.repeat(3), "{flags}");
}

#[test]
fn c_units_run_alike_with_and_without_lto() {
    for flags in ["-O0", "-O2 -flto", "-O2 -flto=thin"] {
        units_run_alike("clang", "c", flags, "started 12 calls 4 6 1 counters 6 5\n");
    }
}

#[test]
fn cpp_units_run_alike_with_and_without_lto() {
    // For LTO clang gives virtual tables their `!type`, unless it is told not to.
    for flags in ["-O0", "-O2 -flto -Xclang -fno-lto-unit", "-O2 -flto=thin -Xclang -fno-lto-unit"] {
        units_run_alike("clang++", "cpp", flags, "legs 2 numbers 1 1 codes 23 35 depth 20\n");
    }
}

#[test]
fn virtual_tables_for_whole_program_devirtualisation_are_refused() {
    let message = with_units().fail(
        "clang++ -O2 -flto -fwhole-program-vtables -fvisibility=hidden -c library.cpp -o library.bc
         llbridge import --upstream library.bc",
    );
    assert_contains(&message, "cannot express '!type' metadata");
}

#[test]
fn a_profiled_module_links_with_one_that_did_not_go_through_mlir() {
    let output = with_units().run(
        "clang -O2 -fprofile-generate -pthread main.c library.c -o counting
         LLVM_PROFILE_FILE=counts.profraw ./counting
         llvm-profdata merge counts.profraw -o counts.profdata
         clang -O2 -flto -fprofile-use=counts.profdata -c main.c library.c
         llbridge import --upstream <library.o 2>losses | mlir-translate --mlir-to-llvmir -o library.ll
         grep -q ProfileSummary library.ll
         clang -O2 -flto -fuse-ld=lld -pthread main.o library.ll -o program
         ./program",
    );
    assert_eq!(output, "started 12 calls 4 6 1 counters 6 5\n".repeat(2));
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
