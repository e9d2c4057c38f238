//! A text that someone has edited is obeyed, or refused at the place of the mistake.

use llbridge::ir::llvm::attribute::Class;
use llbridge::ir::llvm::{LoopOptions, ProfileFormat, ProfileSummary};
use llbridge::ir::text::{ParseOptions, parse};
use llbridge::ir::{Diagnostic, Source};
use llbridge::{Format, Module};
use llbridge_llvm_shim as shim;
use llbridge_tests::{Scratch, assert_contains, in_checkout};

fn read(text: String) -> Result<(), Diagnostic> {
    parse(Source::new("in.mlir", text), &ParseOptions::default())?.verify()
}

#[test]
fn edits_that_would_be_ignored_are_refused_without_export() {
    let table = std::fs::read_to_string(in_checkout("tests/cases/text/refused-edits.txt")).unwrap();
    let mut frame = "";
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        let Some((edit, message)) = line.trim().split_once(" => ") else {
            frame = line;
            continue;
        };
        let text = frame.replace("MARK", "llbridge.format = 1").replace("EDIT", edit);
        assert_contains(&read(text).expect_err(edit).message, message);
    }
}

#[test]
fn our_table_of_attributes_is_llvms() {
    for (name, class) in shim::attribute_kinds() {
        assert_eq!(format!("{:?}", Class::of(name.as_bytes())), format!("Some({class:?})"), "{name}");
    }
}

#[test]
#[cfg_attr(not(mlir), ignore = "needs MLIR 22")]
fn a_missing_bracket_or_quote_is_reported_on_its_line() {
    let scratch = Scratch::new();
    scratch
        .write("f.c", "int g(char *); int f(int x) { switch (x) { case 1: return g(\"a\"); case 7: x++; } return x; }");
    scratch.run("clang -g -c -emit-llvm f.c");
    let mlir = "mlir-translate --import-llvm --mlir-print-debuginfo";
    for command in ["llbridge import", mlir, &format!("{mlir} --mlir-print-op-generic")] {
        let text = scratch.run(&format!("{command} f.bc"));
        let mut is_in_string = false;
        for (offset, byte) in text.bytes().enumerate() {
            is_in_string ^= byte == b'"';
            if byte == b'"' || (b">})]".contains(&byte) && !is_in_string) {
                let line = 1 + text[..offset].matches('\n').count();
                let error = read([&text[..offset], &text[offset + 1..]].concat()).unwrap_err();
                assert_eq!(error.position.as_ref().unwrap().line, line, "{error}");
            }
        }
    }
}

#[test]
fn merge_conflict_markers_are_named() {
    for (format, line) in [(Format::Mlir, "llvm.func @f()"), (Format::Ll, "declare void @f()")] {
        let text = format!("{line}\r\n<<<<<<< ours\r\n{line}\r\n=======\r\n>>>>>>> theirs\r\n");
        let error = llbridge::read_bytes(text, format).unwrap_err();
        assert_contains(&error.to_string(), ":2:1: error: this is a merge conflict marker");
    }
}

#[test]
fn a_character_that_cannot_be_seen_is_named() {
    for (format, text) in [(Format::Mlir, "// \u{A0}\nllvm.func\u{A0}@f()"), (Format::Ll, "; \u{A0}\ndeclare i\u{A0}")]
    {
        let error = llbridge::read_bytes(text, format).unwrap_err();
        assert_contains(&error.to_string(), ":2:10: error: this is a no-break space");
    }
}

#[test]
fn the_library_refuses_a_loop_option_that_llvm_would_ignore() {
    let text = "define void @f() { br label %head\nhead: br label %head }";
    let mut module = llbridge::read_bytes(text, Format::Ll).unwrap();
    let mut function = module.function_mut("f").unwrap();
    let the_loop = function.loops().into_iter().next().unwrap();
    let error = function.edit_loop_options(&the_loop, |options| options.interleave_count(Some(6))).unwrap_err();
    assert_contains(&error.message, "LLVM ignores an 'interleave_count' of 6");
    assert_eq!(function.as_function().loop_options(&the_loop), LoopOptions::default());
}

#[test]
fn a_built_profile_summary_is_refused_unless_the_optimiser_takes_it() {
    let write = |entries: &[(u32, u64)]| {
        let mut summary = ProfileSummary::new(ProfileFormat::Instr);
        entries.iter().for_each(|&(cut_off, count)| _ = summary.set_cut_off(cut_off, count, 1));
        let mut module: Module = llbridge::read_bytes("define void @f() { ret void }", Format::Ll).unwrap();
        module.set_profile_summary(summary);
        llbridge::write_bytes(&module, Format::Bc)
    };
    for entries in [&[][..], &[(990_000, 9)], &[(990_000, 1), (999_999, 9)], &[(1_000_001, 1)]] {
        assert_contains(&write(entries).unwrap_err().to_string(), "LLVM's optimiser would abort");
    }
    Scratch::new().write("in.bc", write(&[(999_999, 1)]).unwrap()).run("opt -O2 -disable-output in.bc");
}
