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

/// Each file exports, or is refused for something that this LLVM is too old for.
#[test]
fn format_1_exports_under_each_llvm_that_can_say_it() {
    let refused: &[&str] = match llbridge::llvm_version().0 {
        19 | 20 => &["constants", "memory-and-atomics"],
        21 => &["constants"],
        _ => &[],
    };
    let script = format!(
        r#"for text in '{}'/*.mlir; do llbridge export "$text" &>/dev/null || basename "$text" .mlir; done"#,
        in_checkout("tests/format-1").display()
    );
    assert_eq!(Scratch::new().run(&script).lines().collect::<Vec<_>>(), refused);
}
