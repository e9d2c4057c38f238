//! `roundtrip` and `--out-dir`: many files, of which some are bad.

use llbridge_tests::{Scratch, assert_contains};

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    for n in 0..20 {
        scratch.write(format!("in/{}/m{n}.ll", n % 2), format!("source_filename = \"m\"\n@g = global i32 {n}\n"));
    }
    scratch.write("in/notes.txt", "not a module").run("llvm-as in/0/m0.ll -o 'in/a.b\nc.BC'");
    scratch
}

#[test]
fn bad_files_are_reported_in_order_and_do_not_stop_the_rest() {
    let scratch = scratch();
    assert_eq!(scratch.run("llbridge roundtrip in"), "21 passed, 0 failed\n");
    scratch.write("in/0/huge.ll", "@g = global <200000000 x i64> splat (i64 1)").write("in/1/junk.ll", "junk");
    for (command, summary) in [("roundtrip", "21 passed, 3 failed"), ("import --out-dir out", "21 written, 3 failed")] {
        let report = scratch.fail(&format!("llbridge {command} -j3 in absent.bc"));
        let errors = report.lines().filter(|line| line.contains("error: ")).map(|line| line.split(':').next().unwrap());
        assert_eq!(errors.collect::<Vec<_>>(), ["in/0/huge.ll", "in/1/junk.ll", "absent.bc"], "{report}");
        assert_eq!(report.lines().last(), Some(summary));
    }
    assert_eq!(scratch.run("find out -type f -printf x").len(), 21);
}

#[test]
fn a_folder_keeps_its_layout_and_a_file_its_name() {
    let scratch = scratch();
    let script = "llbridge import in --out-dir text; llbridge export text --emit bc --out-dir back
                  llbridge opt text/1/m7.mlir back/0/m4.bc --emit ll --out-dir flat";
    assert_eq!(scratch.run(script), "");
    assert_eq!(scratch.read("text/1/m7.mlir"), scratch.run("llbridge import in/1/m7.ll"));
    assert!(scratch.path("back/a.b\nc.bc").exists());
    assert_contains(&scratch.read("flat/m7.ll"), "@g = global i32 7");
    assert_contains(&scratch.read("flat/m4.ll"), "@g = global i32 4");
}

#[test]
fn names_that_clash_are_refused_before_anything_is_written() {
    let scratch = scratch();
    let message = scratch.fail("cp in/0/m0.ll in/1; llbridge import in/*/*.ll --out-dir out");
    assert_contains(&message, "in/0/m0.ll and in/1/m0.ll would both be written to out/m0.mlir");
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_pipe_can_be_named_but_is_not_waited_for_in_a_folder() {
    let report = scratch().run("mkfifo in/pipe.ll; llvm-as <in/0/m0.ll | llbridge roundtrip in - <(cat in/0/m2.ll)");
    assert_contains(&report, "in/pipe.ll: warning: this pipe or device is skipped");
    assert!(report.ends_with("\n23 passed, 0 failed\n"), "{report}");
}

#[test]
fn a_folder_without_modules_is_not_a_success() {
    assert_contains(&Scratch::new().fail("llbridge roundtrip ."), "holds no .ll or .bc file");
}

#[test]
fn a_terminal_gets_a_progress_bar_and_no_bitcode() {
    let scratch = scratch();
    assert_contains(&scratch.run("TERM=xterm script -qec 'llbridge roundtrip in' /dev/null"), "/21 files");
    assert_contains(&scratch.fail("script -qec 'llbridge opt in/0/m0.ll --emit bc' /dev/null"), "not for a terminal");
}

#[test]
fn a_warning_names_its_file() {
    let scratch = Scratch::new();
    let source = "@g = global i8 0, !section_prefix !{}\n";
    let report =
        scratch.write("a.ll", source).write("b.ll", source).run("llbridge import --upstream *.ll --out-dir out");
    let warnings = report.lines().filter(|line| line.contains("warning: "));
    let mut files: Vec<_> = warnings.map(|line| line.split(':').next().unwrap()).collect();
    files.dedup();
    assert_eq!(files, ["a.ll", "b.ll"], "{report}");
}

#[test]
fn the_output_folder_is_not_an_input_under_any_name() {
    let scratch = Scratch::new();
    scratch.write("in/f.mlir", "llvm.func @f()").run("ln -s in other");
    for folder in ["in/out", "./in/out/", "other/out", "$PWD/in/../in/out"] {
        let files = scratch.run(&format!("llbridge opt in --out-dir {folder}; find in -type f | sort"));
        assert_eq!(files, "in/f.mlir\nin/out/f.mlir\n");
    }
    assert_contains(&scratch.run("rm -r in/out; llbridge opt in --out-dir in; cat in/f.mlir"), "module {");
}

#[test]
fn a_link_is_followed_or_reported() {
    let scratch = scratch();
    let report =
        scratch.run("ln -s ../1 in/0/more; ln -s m0.ll in/0/same.ll; ln -s absent in/0/gone; llbridge roundtrip in/0");
    assert_contains(&report, "in/0/more: warning: this link to a folder is skipped; name it as an input");
    assert_contains(&report, "in/0/gone: warning: this link leads nowhere");
    assert_contains(&report, "11 passed, 0 failed");
    assert_eq!(scratch.run("llbridge roundtrip in/0/more"), "10 passed, 0 failed\n");
}

#[test]
fn an_ignored_sigchld_changes_nothing() {
    let scratch = scratch();
    let command = "llbridge roundtrip -j2 in absent.ll";
    assert_eq!(scratch.fail(&format!("env --ignore-signal=CHLD {command}")), scratch.fail(command));
}

#[test]
fn workers_end_with_their_parent_and_leave_no_file() {
    let scratch = scratch();
    for signal in ["TERM", "KILL"] {
        // The worker waits for a reader of its remarks. It shares the parent's stdin, so `yes` ends when both have.
        let left = scratch.run(&format!(
            "rm -rf out pipe; mkdir out; mkfifo pipe out/m0.mlir.yaml
             timeout 60 yes >pipe & writer=$!
             llbridge opt in/0/m0.ll --remark-format yaml --out-dir out <pipe &
             until compgen -G 'out/.llbridge-*' >/dev/null; do sleep 0.01; done
             exec 2>/dev/null; kill -{signal} $!; wait $writer || test $? != 124; ls -A out"
        ));
        assert_eq!(left, "m0.mlir.yaml\n");
    }
}
