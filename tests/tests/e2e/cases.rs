//! The tests that are data: a function for each file under `tests/cases` and each page of the
//! manual, listed by `build.rs`.

use llbridge_tests::{Scratch, in_checkout, transcript};

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

fn case(path: &str) {
    transcript::check_case(&in_checkout("tests").join(path));
}

fn page(path: &str) {
    transcript::check_page(&in_checkout("tests").join(path));
}

/// Our own check passes, LLVM's tools agree with it, and the text is a fixed point in both of its forms.
fn lossless(path: &str) {
    let scratch = Scratch::new();
    scratch.write("in.ll", std::fs::read(path).unwrap());
    scratch.run(
        r"show() { llvm-dis --disable-auto-upgrade-debug-info | sed -E '/^[;^]/d; s/ +; (preds = .*|No predecessors!)$//'; }
          llbridge roundtrip in.ll
          llbridge import in.ll -o in.mlir
          llvm-as --disable-auto-upgrade-debug-info in.ll -o - | show >before
          llbridge export in.mlir --emit bc | show | diff -u before -
          llbridge opt in.mlir | diff -u in.mlir -
          llbridge opt in.mlir --mlir-print-op-generic | llbridge opt | diff -u in.mlir -",
    );
}

/// MLIR's text, in both forms, exports to what mlir-translate makes of it, and MLIR reads what we
/// print of it as the same module. A `.ll` case is first imported by mlir-translate.
fn like_mlir(path: &str) {
    let scratch = Scratch::new();
    let read = if path.ends_with(".ll") { "mlir-translate --import-llvm --mlir-print-debuginfo" } else { "cat" };
    scratch.write("case", std::fs::read(in_checkout("tests").join(path)).unwrap());
    scratch.run(&format!("{read} case >in.mlir"));
    let warnings = scratch.run(
        r"sort_inputs() { perl -pe 's/\[ .* \]/join q(, ), sort $& =~ m{\[ .*? \]}g/e if / = phi /'; }
          show() { opt -S -passes=instsimplify | sed -E '/^(;|source_filename)/d; s/ +; preds = .*//' | sort_inputs; }
          mlir-translate --mlir-to-llvmir in.mlir | show >theirs
          llbridge export in.mlir | show | diff -u theirs -
          mlir-opt in.mlir --mlir-print-op-generic --mlir-print-debuginfo | llbridge export | show | diff -u theirs -
          mlir-opt in.mlir >module
          llbridge opt in.mlir | mlir-opt | diff -u module -
          llbridge opt in.mlir --mlir-print-op-generic | mlir-opt | diff -u module -",
    );
    assert_eq!(warnings, "");
}
