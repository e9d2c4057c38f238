//! Output appears whole or not at all, wherever it goes.

use std::os::unix::fs::MetadataExt;

use llbridge_tests::{Scratch, assert_contains};

/// A folder with `in.ll`, whose translation is larger than a pipe's buffer, that translation in
/// `expected`, and an `out.mlir` from before.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in.ll", (0..5000).map(|n| format!("@global{n} = global i32 {n}\n")).collect::<String>());
    scratch.write("out.mlir", "old").run("llbridge import in.ll >expected");
    scratch
}

fn assert_untouched(scratch: &Scratch) {
    assert_eq!(scratch.read("out.mlir"), "old");
    assert_eq!(scratch.run("find . -name '.llbridge*'"), "");
}

#[test]
fn a_failure_leaves_the_old_file_and_makes_no_new_one() {
    let scratch = scratch();
    scratch.write("bad.ll", "junk").fail("llbridge import bad.ll -o out.mlir");
    scratch.fail("llbridge import bad.ll -o new.mlir");
    assert!(!scratch.path("new.mlir").exists());
    assert_untouched(&scratch);
}

#[test]
fn a_missing_folder_is_named_plainly() {
    let message = scratch().fail("llbridge import in.ll -o missing/out.mlir");
    assert_eq!(message, "missing/out.mlir: error: cannot write: No such file or directory (os error 2)\n");
}

#[test]
fn running_out_of_room_is_an_error() {
    let scratch = scratch();
    assert_contains(&scratch.fail("ulimit -f 8; llbridge import in.ll -o out.mlir"), "out.mlir: error: cannot write");
    assert_untouched(&scratch);
    for command in ["import in.ll -o /dev/full", "opt in.ll --emit ll >/dev/full", "opt in.ll --emit bc -o /dev/full"] {
        assert_contains(&scratch.fail(&format!("llbridge {command}")), "error: cannot write: No space left");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let scratch = scratch();
    for format in ["mlir", "ll"] {
        assert_eq!(scratch.fail(&format!("llbridge opt in.ll --emit {format} | head -c1 >/dev/null")), "");
    }
}

#[test]
fn a_kill_leaves_the_old_file() {
    let scratch = scratch();
    // Each part fails with a message, and nobody reads those, so the program stalls with its output open.
    scratch.write("parts.ll", "@g = global i8 0\n; // -----\njunk\n; // -----\n".repeat(5000));
    let killed_by = |signal| {
        scratch.try_run(&format!(
            "rm -f messages; mkfifo messages; ulimit -c 0
             env --default-signal llbridge import parts.ll --split-input-file -o out.mlir 2>messages &
             exec 3<messages; read -r <&3; kill -{signal} $!; wait $!"
        ))
    };
    for signal in "HUP INT QUIT ABRT SEGV SYS USR1 USR2 ALRM TERM XCPU VTALRM IO PWR RTMIN RTMAX".split(' ') {
        let number: i32 = scratch.run(&format!("kill -l {signal}")).trim().parse().unwrap();
        assert_eq!(killed_by(signal).status, 128 + number, "{signal}");
        assert_untouched(&scratch);
    }
    assert_eq!(killed_by("KILL").status, 128 + 9);
    assert_eq!(scratch.read("out.mlir"), "old");
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    // Opening the remarks file waits for a reader, with the output still under its temporary name.
    scratch().run(
        "mkfifo remarks.yaml; nohup llbridge opt in.ll -o out.mlir --remarks-output-file remarks.yaml &
         until compgen -G '.llbridge-*'; do sleep 0.01; done
         kill -HUP $!; timeout 60 cat remarks.yaml; wait $!; cmp out.mlir expected",
    );
}

#[test]
fn a_failure_to_write_the_remarks_leaves_neither_file() {
    let scratch = scratch();
    let command =
        "llbridge opt in.ll --symbol-dce --remarks-filter '.*' --remarks-output-file remarks.yaml -o out.mlir";
    let message = scratch.fail(&format!("sed -i 's/= global/= internal global/' in.ll; ulimit -f 8; {command}"));
    assert_contains(&message, "remarks.yaml: error: cannot write");
    assert!(!scratch.path("remarks.yaml").exists());
    assert_untouched(&scratch);
}

#[test]
fn the_input_can_be_the_output() {
    scratch().run("cp expected same.mlir; llbridge opt same.mlir -o same.mlir; cmp same.mlir expected");
}

#[test]
fn links_stay_links() {
    scratch().run(
        "mkdir links; ln -s ../out.mlir links/first; ln -s first links/second; ln -s new.mlir dangling
         llbridge import in.ll -o links/second; llbridge import in.ll -o dangling
         test -L links/first -a -L links/second -a -L dangling; cmp out.mlir expected; cmp new.mlir expected",
    );
}

#[test]
fn devices_and_pipes_are_written_in_place() {
    scratch().run(
        "llbridge import in.ll -o /dev/null; test -c /dev/null
         mkfifo pipe; llbridge import in.ll -o pipe & cmp pipe expected; wait $!; test -p pipe
         llbridge import in.ll -o /dev/stdout >>out.mlir; cat <(printf old) expected | cmp - out.mlir",
    );
}

#[test]
fn permissions_are_kept_and_a_new_file_follows_the_umask() {
    let modes = scratch().run(
        "umask 027; chmod 604 out.mlir; llbridge import in.ll -o out.mlir; llbridge import in.ll -o new.mlir
         stat -c %a out.mlir new.mlir",
    );
    assert_eq!(modes, "604\n640\n");
}

#[test]
fn a_place_that_cannot_be_written_is_an_error() {
    let scratch = scratch();
    scratch.run("mkdir folder; ln -s loop loop");
    for place in ["missing/out.mlir", "folder", "loop", "in.ll/out.mlir"] {
        let message = scratch.fail(&format!("llbridge import in.ll -o {place}"));
        assert_contains(&message, &format!("{place}: error: cannot write"));
    }
    // Root obeys permissions only once it has given up the right not to.
    let is_root = scratch.path("").metadata().unwrap().uid() == 0;
    let as_user = if is_root { "setpriv --bounding-set=-dac_override" } else { "" };
    for locked in [".", "out.mlir"] {
        let script =
            format!("chmod a-w {locked}; trap 'chmod u+w {locked}' EXIT; {as_user} llbridge import in.ll -o out.mlir");
        assert_contains(&scratch.fail(&script), "out.mlir: error: cannot write: Permission denied");
        assert_untouched(&scratch);
    }
}
