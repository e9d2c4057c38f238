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
    scratch.write("in.ll", std::fs::read(in_checkout("tests").join(path)).unwrap());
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
