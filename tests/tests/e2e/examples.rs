//! The programs of `translate/examples`, on what clang and rustc emit.

use llbridge::prelude::*;
use llbridge_tests::{Language, Scratch, assert_contains, build_examples, in_checkout};

fn compiled(language: Language, flags: &str) -> Scratch {
    build_examples();
    let scratch = Scratch::new();
    scratch.compile(language, flags, "in.bc");
    scratch
}

/// The rows under the first line that starts with `heading`, with single spaces.
fn rows(layouts: &str, heading: &str) -> Vec<String> {
    let rows = layouts.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    rows.take_while(|line| line.starts_with(' '))
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn layout_of_c() {
    let layouts = compiled(Language::C, "-O0 -g").run("layout in.bc");
    let shape = ["0 1 tag: char", "1 7 (padding)", "8 8 width: double", "16 4 kind: kind"];
    assert_eq!(rows(&layouts, "struct shape, size 32  // sample.c:9")[..4], shape);
    assert_eq!(
        rows(&layouts, "struct flags"),
        ["0 0:3 low: unsigned int", "0:3 0:5 high: unsigned int", "1 3 (padding)"]
    );
}

#[test]
fn layout_of_cpp() {
    let layouts = compiled(Language::Cpp, "-O0 -g").run("layout in.bc geometry::Rectangle");
    let rectangle =
        ["0 8 (base): geometry::Shape", "8 1 filled: bool", "9 7 (padding)", "16 8 width: long", "24 8 height: long"];
    assert_eq!(rows(&layouts, "struct geometry::Rectangle<long>, size 32"), rectangle);
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs LLVM 22, which rustc emits")]
fn layout_of_rust() {
    let layouts = compiled(Language::Rust, "-O0 -g").run("layout in.bc sample::Shape");
    let rectangle = ["0 2 (padding)", "2 2 height: u16", "4 4 (padding)", "8 8 width: u64"];
    assert_eq!(rows(&layouts, "struct sample::Shape::Rectangle, size 16"), rectangle);
}

/// The traced program prints what it did before, among the names; LLVM accepts its debug info.
fn traces(language: Language, flags: &str, name: &str) {
    let scratch = compiled(language, flags);
    scratch.write(
        "hook.c",
        "#include <stdio.h>\nint entered(const char *name) { return fprintf(stderr, \"<%s>\", name); }",
    );
    assert_eq!(scratch.run("trace in.bc out.bc entered && opt -passes=verify -disable-output out.bc"), "");
    let (before, after) = (scratch.link_and_run(language, "in.bc"), scratch.link_and_run(language, "out.bc hook.c"));
    assert_eq!(regex::Regex::new("<[^>]*>").unwrap().replace_all(&after, ""), before);
    assert_contains(&after, "<main>");
    assert_contains(&after, name);
    let count = |pattern| scratch.run(&format!("llvm-dis <out.bc | grep -c '{pattern}'"));
    assert_eq!(count("^define .*!dbg"), count("call i32 @entered.*!dbg"));
    assert_eq!(count("^define"), count("call i32 @entered"));
    scratch.run("llc -O0 -filetype=obj out.bc && llvm-dwarfdump --verify --quiet out.o");
}

#[test]
fn trace_c() {
    traces(Language::C, "-O2 -g", "<count_primes>");
}

#[test]
fn trace_cpp() {
    traces(Language::Cpp, "-O0 -g", "RectangleIlE4areaEv>");
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs LLVM 22, which rustc emits")]
fn trace_rust() {
    traces(Language::Rust, "-O0 -g", "collatz");
}

/// The flattened program prints what it did before, also once optimised, and its debug info is valid.
fn flattens(language: Language) {
    for flags in ["-O0", "-O2 -g"] {
        let scratch = compiled(language, flags);
        assert_eq!(
            scratch.run("flatten opt in.bc --flatten -o out.bc && opt -passes=verify -disable-output out.bc"),
            ""
        );
        let expected = scratch.link_and_run(language, "in.bc");
        assert_eq!(scratch.link_and_run(language, "-O2 out.bc"), expected);
        assert_eq!(scratch.link_and_run(language, "out.bc"), expected);
        scratch.run("llc -O0 -filetype=obj out.bc && llvm-dwarfdump --verify --quiet out.o");

        // No branch is left that goes anywhere but to its dispatcher, or through a block that only does that.
        let module = llbridge::read(scratch.path("out.bc")).unwrap();
        let mut edges = 0;
        for op in module.functions().flat_map(Function::ops).filter(|op| op.kind() == LlvmOp::CondBr) {
            let is_dispatcher = |to: Block| op.body[to].name.is_some_and(|name| op.ctx.lossy(name) == "dispatcher");
            for to in op.targets().iter().map(|target| target.block) {
                assert!(is_dispatcher(to) || matches!(op.body.edges_from(to), [next] if is_dispatcher(next.block)));
                edges += 1;
            }
        }
        assert!(edges > 10);
    }
}

#[test]
fn flatten_c() {
    flattens(Language::C);
}

#[test]
fn flatten_cpp() {
    flattens(Language::Cpp);
}

fn tunes(language: Language, expected: &str) {
    let scratch = compiled(language, "-O2 -g -pgo");
    let report = scratch.run("tune-loops in.bc out.bc");
    assert_contains(&report, expected);
    let module = llbridge::read(scratch.path("out.bc")).unwrap();
    let tuned = module.functions().flat_map(|it| it.loops().into_iter().map(move |found| it.loop_options(&found)));
    assert_eq!(tuned.filter(|options| options.interleave_count() == Some(4)).count(), report.lines().count());
    assert_eq!(scratch.link_and_run(language, "-O2 out.bc"), scratch.link_and_run(language, "in.bc"));
}

#[test]
fn tune_loops_of_c() {
    tunes(Language::C, "count_primes: tuned a loop at sample.c:38:5 that ran");
}

#[test]
fn tune_loops_of_cpp() {
    tunes(Language::Cpp, "main: tuned a loop");
}

#[test]
#[cfg_attr(not(llvm = "22"), ignore = "needs the llvm-profdata of rustc's LLVM, 22")]
fn tune_loops_of_rust() {
    tunes(Language::Rust, "collatz");
}

fn toy() -> Scratch {
    build_examples();
    let scratch = Scratch::new();
    scratch.write("gcd.toy", std::fs::read(in_checkout("examples/gcd.toy")).unwrap());
    scratch
}

#[test]
fn toy_runs_in_the_jit_and_through_its_own_opt() {
    let scratch = toy();
    assert_eq!(scratch.run("toy run gcd.toy"), "21\n5\n");
    scratch.run("toy compile gcd.toy gcd.mlir && toy opt gcd.mlir | diff gcd.mlir -");
    assert_contains(&scratch.read("gcd.mlir"), "toy.binary rem");
    let remarks = scratch.run("toy opt gcd.mlir -p 'builtin.module(lower-toy)' --remarks-filter=lower-toy -o gcd.bc");
    assert_contains(&remarks, "gcd.toy:4:18: remark: [Analysis] lower-toy:guarded-division func=gcd {divisor=");
    assert_eq!(scratch.link_and_run(Language::C, "gcd.bc"), "21\n5\n");
    assert_contains(&scratch.fail("toy opt gcd.mlir -o gcd.bc"), "'toy.variable' op");
    assert_contains(
        &scratch.fail("echo 'fn main() { print x; }' >bad.toy; toy run bad.toy"),
        "bad.toy:1:19: error: no such variable",
    );
}

#[test]
fn gdb_follows_toy() {
    let session = toy().run(
        "toy compile gcd.toy gcd.bc; clang -w gcd.bc -o gcd
         gdb -nx -batch -ex 'break gcd.toy:5' -ex run -ex backtrace -ex 'print rest' -ex next -ex 'print a' ./gcd",
    );
    for part in
        ["gcd (a=1071, b=462) at gcd.toy:5", "main () at gcd.toy:12", "$1 = 147", "6\t    b = rest;", "$2 = 462"]
    {
        assert_contains(&session, part);
    }
}
