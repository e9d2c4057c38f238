//! A large input is read in place and in parallel. None of that may show.

use llbridge::ir::Source;
use llbridge::ir::text::{ParseOptions, parse};
use llbridge_tests::{Scratch, assert_contains, in_checkout};
use walkdir::WalkDir;

/// `text`, and after it a comment of `bytes` bytes.
fn padded(text: &str, comment: &str, bytes: usize) -> String {
    format!("{text}\n{comment} {}\n", "x".repeat(bytes))
}

/// The printed module or the error, which must be the same whether or not the text is large.
#[track_caller]
fn read_either_way(text: &str) -> Result<String, String> {
    let options = ParseOptions { allow_unregistered: true, ..ParseOptions::default() };
    let [small, large] = [0, 100_000].map(|bytes| {
        let module = parse(Source::new("in.mlir", padded(text, "//", bytes)), &options);
        module.map(|module| module.to_text()).map_err(|error| error.message)
    });
    assert_eq!(small, large);
    small
}

#[test]
fn every_case_reads_the_same_when_it_is_large() {
    let files = WalkDir::new(in_checkout("tests/cases")).into_iter().map(|entry| entry.unwrap().into_path());
    let texts = files.filter(|path| path.extension() == Some("mlir".as_ref())).flat_map(std::fs::read_to_string);
    let parts = |text: String| text.split("// -----").filter(|part| read_either_way(part).is_ok()).count();
    assert!(texts.map(parts).sum::<usize>() > 40);
}

#[test]
fn aliases_may_be_numbered_in_any_way() {
    let huge = ["#a4000000000", "#a18446744073709551615", "#a99999999999999999999"];
    let names = [&["#a", "#a0", "#a00", "#a01", "#a7", "#a7b", "#a_7", "#A7", "#7"][..], &huge].concat();
    let definitions: String = names.iter().zip(100..).map(|(name, n)| format!("{name} = {n} : i8\n")).collect();
    let text = read_either_way(&format!("{definitions}module attributes {{x.all = [{}]}} {{}}", names.join(", ")));
    assert_contains(&text.unwrap(), &(100..112).map(|n| format!("{n} : i8")).collect::<Vec<_>>().join(", "));
    assert_contains(&read_either_way("#a7 = 1\n#a7 = 2").unwrap_err(), "redefinition of alias '#a7'");
}

#[test]
fn a_chain_of_aliases_may_be_longer_than_the_limit_on_nesting() {
    let links: String = (1..6000).map(|n| format!("#loc{n} = loc(callsite(#loc0 at #loc{}))\n", n - 1)).collect();
    let text = read_either_way(&format!("#loc0 = loc(\"f\":1:1)\n{links}module {{}} loc(#loc5999)")).unwrap();
    assert_eq!(text.matches("callsite").count(), 5999);
}

#[test]
fn a_cycle_of_aliases_is_an_error() {
    for cycle in ["#a = [#b, #b]\n#b = [#a, #a]", "#a = #other.attr<#a, #a>"] {
        assert_eq!(read_either_way(cycle).unwrap_err(), "this alias is defined in terms of itself");
    }
}

#[test]
fn a_large_file_may_be_saved_in_any_way_and_written_over() {
    let text = padded("llvm.func @f() {\n  llvm.return\n}", "//", 300_000);
    let scratch = Scratch::new();
    scratch.write("plain.mlir", &text).write("windows.mlir", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    scratch.run("for f in *.mlir; do llbridge opt $f -o $f; done; cmp plain.mlir windows.mlir");
    assert_eq!(scratch.read("plain.mlir"), "module {\n  llvm.func @f() {\n    llvm.return\n  }\n}\n");
}

#[test]
fn nothing_is_printed_of_a_large_module_that_does_not_verify() {
    let functions: String = (0..5000)
        .map(|n| format!("llvm.func @f{n}() {{\n  llvm.call @f{}() : () -> ()\n  llvm.return\n}}\n", n + 1))
        .collect();
    let message = Scratch::new().write("in.mlir", functions).fail("llbridge opt -j2 in.mlir");
    let expected = "in.mlir:19998:3: error: 'llvm.call' op refers to '@f5000', which is not defined\n  \
                    llvm.call @f5000() : () -> ()\n  ^\n";
    assert_eq!(message, expected);
}

/// Checks that `commands` refuse an input with the same `complaint` on one core and on two, and write nothing.
#[track_caller]
fn assert_refused_alike(scratch: &Scratch, commands: &[&str], complaint: &str) {
    for command in commands {
        let message = scratch.fail(&format!("llbridge {command} -j2"));
        assert_contains(&message, complaint);
        assert_eq!(message, scratch.fail(&format!("llbridge {command} -j1")));
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn a_large_module_is_judged_alike_on_one_core_and_two() {
    let padding = format!("@pad = global [1000000 x i8] c\"{}\"\n", "x".repeat(1_000_000));
    let valid = format!("{padding}define void @f() \"frame-pointer\"=\"all\" {{\n  ret void\n}}");
    let scratch = Scratch::new();
    scratch.write("good.ll", &valid).write("bad.ll", valid.replace("all", "odd")).run(
        "for j in 1 2; do llbridge import -j$j good.ll -o $j.mlir
           llbridge export -j$j $j.mlir --emit bc | cat >$j.bc; done
         cmp 1.mlir 2.mlir; cmp 1.bc 2.bc; sed 's/\"all\"/\"odd\"/' 1.mlir >bad.mlir",
    );
    let commands = ["import bad.ll -o out", "import bad.ll", "export bad.mlir -o out", "export bad.mlir"];
    assert_refused_alike(&scratch, &commands, "invalid value for 'frame-pointer'");
}

#[test]
fn a_crash_or_a_stall_of_the_verifier_is_forestalled() {
    let crashes = "define i8 @f(ptr %p) {\n  %x = load i8, ptr %p, !range !0\n  ret i8 %x\n}\n!0 = !{null, null}";
    let stalls = "define void @f() !dbg !0 {\n  ret void, !dbg !DILocation(line: 1, scope: !1)\n}
        !0 = distinct !DISubprogram(name: \"f\", type: !DISubroutineType(types: null), unit: !2)
        !1 = distinct !DILexicalBlock(scope: !1)
        !2 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"f.c\", directory: \"\"))
        !llvm.dbg.cu = !{!2}";
    for (text, complaint) in [(crashes, "an attachment has an operand that is null"), (stalls, "is inside itself")] {
        let scratch = Scratch::new();
        assert_refused_alike(scratch.write("in.ll", padded(text, ";", 1_000_000)), &["import in.ll -o out"], complaint);
    }
}

#[test]
fn a_small_file_may_hold_a_large_table() {
    let scratch = Scratch::new();
    scratch.write("grid.c", "double grid[400][4000] = {[0 ... 399] = {[0 ... 3999] = 0.1}}; char zeros[1L << 33];");
    let elements = scratch.run(
        "clang -c -emit-llvm grid.c; llbridge roundtrip grid.bc >/dev/null; llbridge import grid.bc -o grid.mlir
         llbridge export grid.mlir | tr , '\\n' | grep -c 'double 1'",
    );
    assert_eq!(elements, "1600000\n");
}

#[test]
fn the_budget_for_writing_counts_each_use_of_a_shared_row() {
    let row = "[3 x i16] [i16 1, i16 2, i16 3]";
    let text = format!("@a = global [2 x [3 x i16]] [{row}, {row}]\n@b = global [99 x i8] zeroinitializer");
    let context = llbridge::inkwell::context::Context::create();
    let module = llbridge_llvm_shim::read(&context, text.as_bytes(), b"tables").unwrap();
    assert_eq!(llbridge_llvm_shim::table_elements(&module), (1 + 2 * 3) + 1);
}
