//! Every flag or command that a message advises works as advised.

use llbridge_tests::{Scratch, assert_contains};

const FUNCTION: &str = "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n";
const DEBUG_INFO: &str = "define void @f() !dbg !1 {
  ret void, !dbg !DILocation(line: 1, scope: !2)
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: \"f.c\", directory: \"\"))
!1 = distinct !DISubprogram(name: \"f\", type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!2 = distinct !DILexicalBlock(scope: !1)
!3 = !{i32 2, !\"Debug Info Version\", i32 3}";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("f.ll", FUNCTION).run("llvm-as f.ll; llbridge import f.ll -o f.mlir");
    scratch
}

/// Checks that `command` fails with a message that names `flag`, and succeeds with that flag added.
#[track_caller]
fn assert_flag_helps(scratch: &Scratch, command: &str, flag: &str) {
    let name = flag.split(' ').next().unwrap();
    assert_contains(&scratch.fail(&format!("llbridge {command}")), name);
    scratch.run(&format!("llbridge {command} {flag}"));
}

/// The commands that a message quotes.
fn quoted(message: &str) -> Vec<&str> {
    let commands: Vec<_> = message.lines().next().unwrap().split('`').skip(1).step_by(2).collect();
    assert!(!commands.is_empty(), "{message}");
    commands
}

#[test]
fn invalid_debug_info_can_be_stripped_by_every_command() {
    let scratch = Scratch::new();
    scratch.write("good.ll", DEBUG_INFO).run(
        r"sed 's/Block(scope: !1/Block(scope: !2/' good.ll >bad.ll
          llbridge import good.ll |
            sed -E 's/(di_lexical_block<scope = )#di_subprogram/\1#di_lexical_block/' >bad.mlir",
    );
    for command in [
        "import bad.ll",
        "import bad.ll --upstream",
        "import bad.ll --out-dir out",
        "--import-llvm bad.ll",
        "roundtrip bad.ll",
        "opt bad.ll",
        "opt bad.ll --symbol-dce",
        "opt bad.ll -p 'builtin.module(symbol-dce)'",
        "export bad.mlir",
        "--mlir-to-llvmir bad.mlir",
        "opt bad.mlir --emit ll",
        "opt bad.mlir --emit ll --symbol-dce",
    ] {
        assert_flag_helps(&scratch, command, "--strip-debuginfo");
    }
}

#[test]
fn stripping_is_not_advised_where_it_would_not_help() {
    let scratch = Scratch::new();
    scratch.write("good.ll", "!own = !{!0}\n!0 = !DIBasicType(tag: DW_TAG_base_type)").run(
        "llbridge import good.ll -o good.mlir
         for format in ll mlir; do sed s/DW_TAG_base_type/DW_TAG_member/ good.$format >in.$format; done",
    );
    for command in ["import in.ll", "import in.ll --strip-debuginfo", "export in.mlir"] {
        let message = scratch.fail(&format!("llbridge {command}"));
        assert_contains(&message, "invalid tag");
        assert!(!message.contains("--strip-debuginfo"), "{message}");
    }
}

#[test]
fn flags_for_the_input_and_the_output() {
    let scratch = scratch();
    scratch
        .write("op.mlir", "\"other.op\"() : () -> ()")
        .write("attr.mlir", "module attributes {x.y = #other.attr} {}");
    for command in ["opt op.mlir", "opt attr.mlir", "export attr.mlir", "--mlir-to-llvmir attr.mlir"] {
        assert_flag_helps(&scratch, command, "--allow-unregistered-dialect");
    }
    scratch.run("cp f.ll g.ll; cp f.mlir g.mlir");
    for command in ["import f.ll g.ll", "--import-llvm f.ll g.ll", "export f.mlir g.mlir", "opt f.ll g.mlir"] {
        assert_flag_helps(&scratch, command, "--out-dir out");
    }
    assert_flag_helps(&scratch, "opt f.ll --remarks-output-file r --remark-format emitRemark", "--remark-format=yaml");
    for command in ["export f.mlir --emit bc", "opt f.ll --emit bc"] {
        let on_terminal = |flag| format!("script -qec 'llbridge {command} {flag}' /dev/null");
        assert_contains(&scratch.fail(&on_terminal("")), "with -o, or use --emit ll");
        assert_eq!(scratch.run(&on_terminal("-o out.bc")), "");
        assert_contains(&scratch.run(&on_terminal("--emit ll")), "define i32 @f");
    }
}

#[test]
fn the_watchdog_can_be_lifted() {
    let scratch = Scratch::new();
    // Each constant is 32 MiB to LLVM. No global holds them, so the rest of the work is quick.
    let nodes: String = (1..=20).map(|n| format!("!{n} = !{{<4194304 x i64> splat (i64 {n})}}\n")).collect();
    assert_flag_helps(scratch.write("in.ll", nodes), "import in.ll", "--no-watchdog");
    for command in ["export", "opt", "roundtrip", "--import-llvm", "--mlir-to-llvmir"] {
        scratch.run(&format!("llbridge {command} --no-watchdog /dev/null"));
    }
}

#[test]
fn the_command_for_a_format_reads_it_under_any_name() {
    let scratch = scratch();
    scratch.run("cp f.ll llvm.mlir; cp f.mlir mlir.ll; cp f.bc bitcode.mlir");
    for (command, file) in [
        ("import", "f.mlir"),
        ("import", "mlir.ll"),
        ("import", "<f.mlir"),
        ("roundtrip", "f.mlir"),
        ("roundtrip", "mlir.ll"),
        ("export", "f.ll"),
        ("export", "f.bc"),
        ("export", "llvm.mlir"),
        ("export", "bitcode.mlir"),
        ("opt", "<f.ll"),
        ("opt", "llvm.mlir"),
        ("opt", "mlir.ll"),
    ] {
        for advised in quoted(&scratch.fail(&format!("llbridge {command} {file}"))) {
            assert_contains(&scratch.run(&format!("{advised} {file}")), "@f(");
        }
    }
    for (command, files) in [("import", "f.ll -o out.bc"), ("export", "f.mlir -o out.mlir")] {
        let message = scratch.fail(&format!("llbridge {command} {files}"));
        scratch.run(&format!("{} {files}", quoted(&message)[0]));
    }
}

#[test]
#[cfg_attr(not(mlir), ignore = "needs MLIR 22")]
fn the_command_that_converts_a_file_gives_one_that_is_read() {
    let scratch = scratch();
    scratch.run("echo 'llvm.func @f()' | mlir-opt --emit-bytecode -o f.mlirbc; iconv -t UTF-16 f.ll >wide.ll");
    for (file, result) in [("f.mlirbc", "OUT.mlir"), ("wide.ll", "--from ll OUT")] {
        let message = scratch.fail(&format!("llbridge opt {file}"));
        let advised = quoted(&message).last().unwrap().replace(" IN", &format!(" {file}"));
        assert_contains(&scratch.run(&format!("rm -f OUT*; {advised}; llbridge opt {result}")), "@f(");
    }
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs LLVM 22, which rustc emits")]
fn each_flag_that_embeds_bitcode_gives_an_object_that_is_read() {
    let scratch = scratch();
    scratch.write("f.c", "int f(void) { return 0; }").write("f.rs", "#[no_mangle] pub fn f() {}");
    let message = scratch.fail("clang -c f.c; llbridge opt f.o");
    assert_eq!(quoted(&message).len(), 4);
    for flags in quoted(&message) {
        let compiler = if flags.starts_with("-C") { "rustc --crate-type=rlib f.rs" } else { "clang -c f.c" };
        assert_contains(&scratch.run(&format!("{compiler} {flags} -o f.o; llbridge opt f.o")), "@f(");
    }
}

#[test]
fn inputs_whose_outputs_clash_are_given_a_way_out() {
    let scratch = scratch();
    assert_contains(&scratch.fail("llbridge import . --out-dir out"), "name only one of them");
    scratch.run("llbridge import f.ll --out-dir out; install -D f.ll in/a/f.ll; install -D f.ll in/b/f.ll");
    assert_contains(&scratch.fail("llbridge import in/a in/b --out-dir out"), "pass a folder that holds both");
    scratch.run("llbridge import in --out-dir out; cmp out/a/f.mlir <(llbridge import in/a/f.ll)");
}
