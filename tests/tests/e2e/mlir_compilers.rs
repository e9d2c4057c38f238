//! What compilers that are built on MLIR emit goes through `export`, links, and gives the right answers.

use llbridge_tests::{Language, Scratch, assert_contains, in_checkout};

fn with_source(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(name, std::fs::read(in_checkout("tests/sources").join(name)).unwrap());
    scratch
}

/// Runs `script`, which exports the Fortran sample to `out.ll`, and then the program.
fn fortran(script: &str) -> Scratch {
    let scratch = with_source("sample.f90");
    scratch.run(script);
    assert_eq!(scratch.run("flang -w out.ll -o linked && ./linked"), "bridged 55 10 12 1\n");
    scratch
}

#[test]
fn fortran_from_tco() {
    fortran("flang -fc1 -emit-hlfir sample.f90 -o - | tco --emit-final-mlir -o - | llbridge export -o out.ll");
}

#[test]
fn fortran_with_debug_info() {
    let scratch = fortran(
        "flang -fc1 -emit-llvm -debug-info-kind=standalone -save-temps=obj -mmlir --mlir-print-debuginfo sample.f90
         llbridge export --allow-unregistered-dialect sample-llvmir.mlir -o out.ll",
    );
    let dwarf = scratch.run("llvm-dwarfdump --name=total --name=table --name=next linked");
    for tag in ["DW_TAG_subprogram", "DW_TAG_variable", "DW_TAG_member"] {
        assert_contains(&dwarf, tag);
    }
}

#[test]
fn structured_loops_from_mlir_opt() {
    let scratch = with_source("loops.mlir");
    scratch.run(
        "mlir-opt loops.mlir --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts -o in.mlir",
    );
    assert_eq!(scratch.run("llbridge export in.mlir -o out.bc"), "");
    assert_eq!(scratch.link_and_run(Language::C, "out.bc -lm"), "trace 91.0 steps 111 lanes 26\n");
}

#[test]
fn c_from_mlir_translate() {
    let scratch = Scratch::new();
    scratch.compile(Language::C, "-O2 -g", "in.bc");
    scratch
        .run("mlir-translate --import-llvm --mlir-print-debuginfo in.bc -o in.mlir; llbridge export in.mlir -o out.bc");
    assert_eq!(scratch.link_and_run(Language::C, "out.bc"), scratch.link_and_run(Language::C, "in.bc"));
}
