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
