//! What compilers that are built on MLIR emit goes through `export`, links, and gives the right answers.

use llbridge_tests::{Language, Scratch, assert_contains, in_checkout};

fn with_source(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(name, std::fs::read(in_checkout("tests/sources").join(name)).unwrap());
    scratch
}

fn fortran(lowering: &str) -> Scratch {
    let scratch = with_source("sample.f90");
    scratch.run("flang -fc1 -emit-hlfir -mmlir --mlir-print-debuginfo sample.f90 -o in.fir");
    scratch.run(&format!("{lowering} >in.mlir; llbridge export in.mlir -o out.ll"));
    assert_eq!(scratch.run("flang -w out.ll -o linked && ./linked"), "bridged 55 10 12 1\n");
    scratch
}

#[test]
fn fortran_from_flang() {
    fortran("tco --emit-final-mlir in.fir -o -");
}

#[test]
fn fortran_with_debug_info() {
    let scratch = fortran(
        "fir-opt in.fir --mlir-print-debuginfo --lower-hlfir-ordered-assignments --lower-hlfir-intrinsics \
           --bufferize-hlfir --convert-hlfir-to-fir --add-debug-info=debug-level=Full |
         tco -O0 --emit-final-mlir --mlir-print-debuginfo -o -",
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
