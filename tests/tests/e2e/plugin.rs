//! Plug-ins in real hosts. `plugin/tests/passes.rs` has the passes of `$TEST_PASSES`.

use llbridge_tests::{Scratch, assert_contains, in_checkout};

const LOAD: &str = "int get(int *p) {\n  return *p;\n}\nint main(void) {\n  int zero = 0;\n  return get(&zero);\n}\n";
const LLD: &str = "-fuse-ld=lld -Wl,--load-pass-plugin";

fn sources() -> Scratch {
    let scratch = Scratch::with_plugins();
    scratch.run(&format!("cp -r '{}'/{{sample.*,units}} .", in_checkout("tests/sources").display()));
    scratch.write("load.c", LOAD).write("main.rs", "fn main() {\n    println!(\"{}\", std::env::args().count());\n}\n");
    scratch
}

/// The command makes the same file `out` with `flag`, and all written back at each of `places`, as without.
fn is_unchanged(command: &str, flag: &str, places: &str) {
    sources().run(&format!(
        "{command} -o out; mv out plain
         for place in {places}; do
           LLBRIDGE_AT=$place LLBRIDGE_PASSES=rewrite-all,print-op-stats {command} {flag}=$STOCK -o out 2>report
           grep -q llvm.func report
           cmp plain out
         done"
    ));
}

#[test]
fn rewriting_c_changes_no_byte() {
    is_unchanged("clang -O0 -g -c sample.c", "-fpass-plugin", "last");
    is_unchanged("clang -O2 -g -c sample.c", "-fpass-plugin", "start last");
}

#[test]
fn rewriting_cpp_changes_no_byte() {
    is_unchanged("clang++ -O2 -g -c sample.cpp", "-fpass-plugin", "start last");
}

/// Inlining and SROA leave `#dbg_assign` records here that were not made in the order of the text.
#[test]
fn rewriting_keeps_the_locations_of_variables() {
    let source = in_checkout("bench/sources/search.cpp");
    is_unchanged(&format!("clang++ -O2 -g -c '{}'", source.display()), "-fpass-plugin", "last");
}

#[test]
fn rewriting_in_a_link_changes_no_byte() {
    for kind in ["thin", "full"] {
        is_unchanged(&format!("clang -O2 -g -flto={kind} -fuse-ld=lld units/*.c"), "-Wl,--load-pass-plugin", "lto");
    }
}

#[test]
#[cfg_attr(not(mlir), ignore = "needs the LLVM 22 that rustc has")]
fn rewriting_rust_changes_no_byte() {
    // The flag is part of a crate's hash, so both builds get it.
    sources().run(
        "export RUSTC_BOOTSTRAP=1
         build() { rustc -O -g --emit=obj main.rs -Zllvm-plugins=$STOCK; }
         build; mv main.o plain.o
         LLBRIDGE_AT=start LLBRIDGE_PASSES=rewrite-all build; cmp plain.o main.o
         LLBRIDGE_AT=last LLBRIDGE_PASSES=rewrite-all build; cmp plain.o main.o",
    );
}

#[test]
fn each_pass_runs_once_at_its_place() {
    let scratch = sources();
    let both = format!("-fpass-plugin=$TEST_PASSES {LLD}=$TEST_PASSES load.c");
    let opt = "opt -load-pass-plugin=$TEST_PASSES -disable-output /dev/null";
    for (command, expected) in [
        (format!("clang -O0 {both}"), "first second third"),
        (format!("clang -O2 -flto {both}"), "first second third fourth"),
        #[cfg(llvm_since = "20")]
        (format!("clang -O0 -flto=thin {both}"), "first second third fourth"),
        (format!("clang -O2 -flto=thin -ffat-lto-objects {both}"), "first second third fourth"),
        (format!("LLBRIDGE_AT=lto clang -O2 -flto=thin {both}"), "first second third fourth"),
        (format!("LLBRIDGE_PASSES=third,first clang -O2 -flto=thin {both}"), "third first"),
        (format!("{opt} -passes='default<O1>'"), "first second third"),
        (format!("{opt} -passes='fourth,default<O1>,first'"), "fourth first"),
        (format!("{opt} -passes=globaldce"), ""),
    ] {
        assert_eq!(scratch.run(&format!("{command} 2>&1 | xargs")).trim(), expected, "{command}");
    }
}

#[test]
#[cfg_attr(not(mlir), ignore = "needs the LLVM 22 that rustc has")]
fn rustc_runs_each_pass_once_and_reports_its_failure() {
    let (scratch, rustc) =
        (sources(), "RUSTC_BOOTSTRAP=1 rustc -O -Ccodegen-units=1 -Zllvm-plugins=$TEST_PASSES main.rs");
    for kind in ["bin", "lib"] {
        assert_eq!(scratch.run(&format!("{rustc} -Awarnings --crate-type={kind}")), "first\nsecond\nthird\n");
    }
    assert_contains(&scratch.fail(&format!("LLBRIDGE_PASSES='act{{fail}}' {rustc}")), "llbridge: pass 'act' failed");
}

#[test]
fn coverage_counts_the_edges_that_ran() {
    let scratch = sources();
    scratch
        .write("edges.c", "int main(int count, char **_) {\n  if (count > 1)\n    count = 1;\n  return count - 1;\n}");
    scratch.run("clang -fpass-plugin=$COVERAGE edges.c");
    assert_eq!(scratch.run("./a.out; ./a.out more"), "edges.c: 3 of 4 edges ran\n".repeat(2));
}

#[test]
fn covered_programs_do_what_they_did() {
    let scratch = sources();
    for (build, flag, modules) in [
        ("clang++ -O0 -g sample.cpp", "-fpass-plugin", 1),
        ("clang++ -O2 -g -flto=thin -fuse-ld=lld units/*.cpp", "-fpass-plugin", 2),
        ("LLBRIDGE_AT=lto clang -O2 -g -flto=thin -fuse-ld=lld units/*.c", "-Wl,--load-pass-plugin", 2),
    ] {
        scratch.run(&format!("{build} -o plain; {build} {flag}=$COVERAGE; cmp <(./plain) <(./a.out 2>report)"));
        assert_eq!(scratch.read("report").matches("edges ran").count(), modules, "{build}");
    }
}

#[test]
fn failures_are_errors_of_the_compiler() {
    let scratch = sources();
    for (action, expected) in [
        ("fail", "load.c:2:11: error: llbridge: pass 'act' failed: in '@get': 'llvm.load' op is unwelcome"),
        ("boom", "load.c:1:1: error: llbridge: pass 'act' failed: in '@get': panicked: no action called boom"),
        ("misplace", "load.c:2:11: error: llbridge: after 'act': 'llvm.unreachable' op must be the last"),
        ("break", "load.c:2:11: error: llbridge: after 'act': LLVM rejects the module: nonnull applies only"),
    ] {
        let command = format!("LLBRIDGE_PASSES='act{{{action}}}' clang -g -fpass-plugin=$TEST_PASSES -c load.c");
        assert_contains(&scratch.fail(&command), expected);
        assert!(!scratch.path("load.o").exists());
    }
}

#[test]
fn failures_are_errors_of_the_other_hosts() {
    let scratch = sources();
    for (command, expected) in [
        (
            &*format!("LLBRIDGE_AT=lto clang -g -flto=thin -Wl,--lto-O1 {LLD}=$TEST_PASSES load.c"),
            "error: load.c:2:11: llbridge: pass",
        ),
        (
            "clang -c -emit-llvm load.c; opt -load-pass-plugin=$TEST_PASSES -O1 load.bc -o out",
            "error: load.c: llbridge: pass",
        ),
    ] {
        assert_contains(&scratch.fail(&format!("export LLBRIDGE_PASSES='act{{fail}}'; {command}")), expected);
    }
}

#[test]
fn wrong_settings_are_errors() {
    let scratch = sources();
    for (settings, expected) in [
        ("LLBRIDGE_AT=lto LLBRIDGE_PASSES=cse", "in LLBRIDGE_PASSES: invalid pass pipeline: 'cse' does not refer"),
        ("LLBRIDGE_AT=end", "LLBRIDGE_AT is 'end', not start, last or lto"),
        ("LLBRIDGE_THREADS=0 LLBRIDGE_PASSES=rewrite-all", "LLBRIDGE_THREADS is '0'"),
    ] {
        let output = scratch.fail(&format!("{settings} clang -fpass-plugin=$STOCK -c load.c"));
        assert_eq!(output.matches(expected).count(), 1, "{output}");
    }
}

#[test]
fn warnings_and_remarks_reach_the_host() {
    let scratch = sources();
    let compile = |action, flags| {
        scratch.run(&format!("LLBRIDGE_PASSES='act{{{action}}}' clang {flags} -fpass-plugin=$TEST_PASSES -c load.c"))
    };
    assert_contains(&compile("warn", "-g"), "warning: load.c:2:11: 'llvm.load' op is suspect");
    assert_eq!(compile("remark", "-Rpass=inline"), "");
    let shown = compile("remark", "-Rpass=act -fsave-optimization-record");
    assert_contains(&shown, "load.c:2:11: remark: kept: size=4, kind=plain [-Rpass=act]");
    assert!(!shown.contains("left"));
    let record = scratch.run("tr -s ' \\n' ' ' <load.opt.yaml");
    assert_contains(
        &record,
        "!Missed Pass: act Name: left DebugLoc: { File: load.c, Line: 2, Column: 11 } Function: get",
    );
    assert_contains(&record, "- size: '4'");
}

#[test]
fn threads_start_only_when_asked_for() {
    let scratch = sources();
    let functions = (0..3000).map(|number| format!("int f{number}(int x) {{ return x * x + {number}; }}\n"));
    scratch.write("large.c", functions.collect::<String>());
    let compile = "LLBRIDGE_PASSES='act{count-threads}' clang -fpass-plugin=$TEST_PASSES -c -emit-llvm large.c";
    assert_eq!(scratch.run(&format!("{compile}; LLBRIDGE_THREADS=2 {compile}")), "threads: 1\nthreads: 3\n");
}

#[test]
fn a_plugin_brings_no_llvm_and_takes_over_nothing() {
    let scratch = sources();
    assert_eq!(scratch.run("llvm-nm -D --defined-only -j $COVERAGE"), "llvmGetPassPluginInfo\n");
    let needed = scratch.run("llvm-readelf -d $STOCK; llvm-readelf -r $STOCK");
    assert_contains(&needed, "verifyModule");
    for name in ["libLLVM", "LLVMInitialize", " sigaction", " fork"] {
        assert!(!needed.contains(name), "{name}");
    }
}

const CALLS: &str = "
%pair = type { i32, i32 }
define internal i32 @leaf(i32 %x) noinline { ret i32 %x }
define i32 @eager(i32 %x) alwaysinline { ret i32 %x }
declare i32 @outside()
define i32 @looping() { %r = call i32 @looping()  ret i32 %r }
define i32 @middle(i32 %x) { %r = call i32 @leaf(i32 %x)  ret i32 %r }
define i32 @top(ptr %p) {
  %slot = alloca i32
  %field = getelementptr %pair, ptr %p, i32 0, i32 1
  %a = load i32, ptr %field
  store i32 %a, ptr %slot
  %b = load i32, ptr %slot
  %c = call i32 @leaf(i32 %b) noinline
  %d = call i32 @eager(i32 %c)
  %e = call i32 @outside()
  ret i32 %d
}";

fn act_on_calls(option: &str) -> llbridge_tests::Outcome {
    Scratch::with_plugins()
        .write("in.ll", CALLS)
        .try_run(&format!("opt -load-pass-plugin=$TEST_PASSES -passes='act{{{option}}}' in.ll -S"))
}

#[test]
fn a_pass_can_run_those_of_llvm() {
    let scratch = Scratch::with_plugins();
    scratch.write("in.ll", CALLS).run(
        "opt -load-pass-plugin=$TEST_PASSES -passes='act{llvm=mem2reg},act{llvm=always-inline}' in.ll -S -o ours.ll
         opt -passes='function(mem2reg),always-inline' in.ll -S | diff - ours.ll",
    );
    assert!(!scratch.read("ours.ll").contains("alloca"));
    assert_contains(&act_on_calls("llvm=nonsense").output, "cannot run LLVM's passes: unknown pass name 'nonsense'");
}

#[test]
fn only_the_chosen_calls_are_inlined() {
    let text = act_on_calls("inline=leaf").output;
    assert!(!text.contains("call i32 @leaf") && !text.contains("llbridge"), "{text}");
    for kept in ["call i32 @eager", "define internal i32 @leaf", "{ alwaysinline }", "getelementptr %pair,"] {
        assert_contains(&text, kept);
    }
    assert_contains(&act_on_calls("inline=outside").output, "in '@top' cannot be inlined: '@outside' has no body");
    assert_contains(&act_on_calls("inline=looping").output, "cannot be inlined: LLVM refuses '@looping'");
}

/// A linker takes in whatever an object file names, with its start-up code, even if nothing calls it.
#[test]
fn only_callers_name_the_passes_of_llvm() {
    let names = Scratch::new().run(
        "cd $(dirname $(which llbridge))/deps
         llvm-nm -u libllbridge-*.rlib libllbridge_llvm_shim-*.rlib 2>/dev/null |
           grep -ow 'LLVMRunPasses\\|LLVM_InitializeAllTargets\\|llbridge_verify' | sort -u",
    );
    assert_eq!(names, "llbridge_verify\n");
}
