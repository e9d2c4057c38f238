//! `llbridge diff` on real modules, with `llvm-dis` as the judge.

use std::fmt::Write;

use llbridge::Format;
use llbridge::ir::diff::{Diff, Ignore, Options};
use llbridge_tests::{Language, Scratch, assert_contains};
use regex::{Captures, Regex};

/// Patterns in LLVM's text, and what an edit puts in their place.
const EDITS: [(&str, &str); 22] = [
    (r"(?m)^(  .*i(?:8|32|64) )\d+", "${1}77"),
    (r" (nsw|nuw|inbounds|exact|disjoint|nneg|tail|samesign) ", " "),
    (r" (noundef|nonnull|nounwind|noalias|readonly|dso_local|unnamed_addr|local_unnamed_addr)\b", ""),
    (r"align \d+", "align 128"),
    (r"= (load|store) ", "= $1 volatile "),
    (r"(%\d+), (%\d+)", "$2, $1"),
    (r"(label %\d+), (label %\d+)", "$2, $1"),
    (r"(\[ [^\]]* \]), (\[ [^\]]* \])", "$2, $1"),
    (r", ![a-zA-Z.]+ !\d+", ""),
    (r"(?m)^(  store .*)$", "$1, !own !0"),
    (r"(?m)^(  store .*)\n", ""),
    (r"(?m)^(  store .*)\n", "$1\n$1\n"),
    (r"(?m)^(    #dbg_.*)\n", ""),
    (r"(?m)^(    #dbg_.*\n)(    #dbg_.*\n)", "$2$1"),
    (r"(line|column|size|offset|arg|value): \d+", "$1: 7"),
    (r#"(name|filename|producer): ""#, r#"$1: "x"#),
    (r", (flags|type|line|file|scope|baseType): [^,)]+", ""),
    (r"(?m)^(!\d+ = )!", "${1}distinct !"),
    (r"(!\d+), (!\d+)", "$2, $1"),
    (r"!DIExpression\(\)", "!DIExpression(DW_OP_deref)"),
    (r#"("[a-z-]+"=")"#, "${1}1"),
    (r"(?m)^(  .*)\n(  .*)\n", "$2\n$1\n"),
];

fn diff(scratch: &Scratch, old: &str, new: &str) -> Diff {
    llbridge::diff_files(scratch.path(old), scratch.path(new), &Options::default()).unwrap()
}

/// Compiles a sample to `old.bc`, and gives its text.
fn sample(scratch: &Scratch, language: Language, flags: &str) -> String {
    scratch.compile(language, flags, "compiled.bc");
    scratch.run("llvm-dis compiled.bc -o - | llvm-as -o old.bc; llvm-dis <old.bc >old.ll");
    scratch.read("old.ll")
}

fn without_comments(text: &str) -> String {
    Regex::new(r"(?m) *; (preds|ModuleID) = .*$").unwrap().replace_all(text, "").into_owned()
}

fn check_random_edits(language: Language, flags: &str, rounds: usize) {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    let old = sample(&scratch, language, flags);
    let rounds = std::env::var("SEEDS").map_or(rounds, |seeds| seeds.parse().unwrap());
    let mut found = 0;
    for (pattern, replacement) in EDITS.iter().cycle().take(rounds * EDITS.len()) {
        let places: Vec<_> = Regex::new(pattern).unwrap().captures_iter(&old).collect();
        let Some(place) = random.choice(places) else { continue };
        let mut new = old[..place.get_match().start()].to_owned();
        place.expand(replacement, &mut new);
        scratch.write("edited.ll", new + &old[place.get_match().end()..]);
        // An edit may make the module invalid, of which LLVM only warns if the fault is in debug info.
        let assembled = scratch.try_run("llvm-as edited.ll -o new.bc; llvm-dis <new.bc >new.ll");
        if assembled.status != 0 || !assembled.output.is_empty() {
            continue;
        }
        let differs = without_comments(&scratch.read("new.ll")) != without_comments(&old);
        let changes = diff(&scratch, "old.bc", "new.bc");
        let edit = format!("`{}` to `{replacement}`:\n{changes}", &place[0]);
        assert_eq!(!changes.is_empty(), differs, "{edit}");
        assert!(changes.changes.iter().all(|change| !change.findings.is_empty()), "{edit}");
        assert!(changes.to_string().lines().count() < 40, "{edit}");
        found += usize::from(differs);
    }
    assert!(found >= rounds * EDITS.len() / 3, "only {found} edits changed the module");
}

#[test]
fn every_edit_to_c_is_found_and_short() {
    check_random_edits(Language::C, "-O2 -g", 3);
}

#[test]
fn every_edit_to_cpp_is_found_and_short() {
    check_random_edits(Language::Cpp, "-O2 -g", 1);
}

#[test]
fn order_and_format_are_no_change() {
    let definitions = Regex::new(r"(?ms)^define .*?^\}\n").unwrap();
    for &language in Language::READABLE {
        let scratch = Scratch::new();
        let old = sample(&scratch, language, "-O2 -g");
        let mut functions: Vec<&str> = definitions.find_iter(&old).map(|function| function.as_str()).collect();
        scratch.write("reversed.ll", &*definitions.replace_all(&old, |_: &Captures| functions.pop().unwrap()));
        scratch.run("llvm-as reversed.ll; llbridge import old.bc -o old.mlir");
        scratch.run("llvm-dis compiled.bc -o compiled.ll; llbridge diff compiled.bc compiled.ll");
        scratch.run("llbridge diff compiled.bc old.bc");
        for new in ["old.ll", "old.mlir", "reversed.ll", "reversed.bc"] {
            assert_eq!(diff(&scratch, "old.bc", new).to_string(), "", "{language:?}, {new}");
        }
    }
}

#[test]
fn stripping_loses_debug_info_alone() {
    let scratch = Scratch::new();
    scratch.compile(Language::Cpp, "-O2 -g", "in.bc");
    scratch.run("opt -strip-debug in.bc -o out.bc; llbridge diff --ignore debug-info in.bc out.bc");
    let report = scratch.fail("llbridge roundtrip --via 'opt -strip-debug {in} -o {out}' in.bc");
    assert!(report.starts_with("in.bc: changed: debug info\n"), "{report}");
}

#[test]
fn the_halves_of_a_split_unit_are_compared() {
    let scratch = Scratch::new();
    scratch.compile(Language::Cpp, "-O1 -flto=thin -fwhole-program-vtables -fvisibility=hidden", "unit.bc");
    scratch.run("llbridge import unit.bc -o unit.mlir; llbridge diff unit.bc unit.mlir");
    let edit = "sed '/second half/,$s/alignment = 8/alignment = 16/' unit.mlir | llbridge diff --stat unit.bc -";
    assert_contains(&scratch.fail(edit), "in the second half");
}

#[test]
fn corrupt_bitcode_is_trouble_even_if_llvm_crashes() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(22));
    scratch.compile(Language::C, "-O2 -g", "good.bc");
    let good = std::fs::read(scratch.path("good.bc")).unwrap();
    let mut refused = 0;
    for _ in 0..60 {
        let (mut bad, bit) = (good.clone(), random.usize(..good.len() * 8));
        bad[bit / 8] ^= 1 << (bit % 8);
        let outcome = scratch.write("bad.bc", bad).try_run("llbridge diff good.bc bad.bc >/dev/null");
        assert_eq!(outcome.status == 2, outcome.output.contains("error: "), "flipping bit {bit}: {outcome:?}");
        refused += usize::from(outcome.status == 2);
    }
    assert!(refused > 0);
}

#[test]
fn one_change_among_many_equal_things_is_short() {
    const COUNT: usize = 3000;
    let module = |changed: usize| {
        let (mut text, mut table) = (String::new(), Vec::new());
        for index in 0..COUNT {
            let letter = if index == changed { "b" } else { "a" };
            writeln!(text, "@{index} = private global i32 {index}, !own !{index}").unwrap();
            writeln!(text, "!{index} = distinct !{{!{}, !\"{letter}\"}}", (index + 1) % COUNT).unwrap();
            table.push(format!("ptr @{}", if index == changed { 0 } else { index }));
        }
        writeln!(text, "@table = global [{COUNT} x ptr] [{}]", table.join(", ")).unwrap();
        llbridge::read_bytes(text, Format::Ll).unwrap()
    };
    let changes = llbridge::diff(&module(COUNT), &module(COUNT / 2), &Options::default()).unwrap();
    assert_eq!(changes.changes.len(), 2, "{changes}");
    assert!(changes.to_string().len() < 2000, "{changes}");
}

#[test]
#[should_panic(expected = "-  llvm.return 1 : i8\n+  llvm.return 2 : i8")]
fn the_assertion_shows_the_diff() {
    let module = |name, number| {
        llbridge::read_bytes(format!("define i8 @f() {{\n{name}: ret i8 {number}\n}}"), Format::Ll).unwrap()
    };
    llbridge::assert_same(&module("a", 3), &module("b", 3), &[Ignore::Names]);
    llbridge::assert_same(&module("a", 1), &module("a", 2), &[]);
}
