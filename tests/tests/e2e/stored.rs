//! Files in each released text format. They are never recorded again: every release must read
//! each `.mlir` to the LLVM module beside it.

use llbridge_tests::{Scratch, in_checkout};

#[test]
#[cfg_attr(not(llvm = "22"), ignore = "compares with the text of LLVM 22")]
fn format_1_reads_to_the_same_modules() {
    let script = format!(
        r#"for text in '{}'/*.mlir; do llbridge export "$text" | tail -n +2 | diff -u "${{text%.mlir}}.ll" - && echo same; done"#,
        in_checkout("tests/format-1").display()
    );
    let output = Scratch::new().run(&script);
    assert!(output.lines().count() > 10 && output.lines().all(|line| line == "same"), "{output}");
}

#[test]
#[cfg_attr(not(llvm = "22"), ignore = "compares with the text of LLVM 22")]
fn format_2_reads_to_the_same_order_of_uses() {
    let script = format!(
        r#"stored='{}'
           llbridge export "$stored.mlir" --emit bc | llvm-dis --preserve-ll-uselistorder | tail -n +2 | diff -u "$stored.ll" -"#,
        in_checkout("tests/format-2/use-order").display()
    );
    Scratch::new().run(&script);
}
