//! Under a cap on memory or processes the program does its work, or says what it ran out of.

use std::os::unix::fs::MetadataExt;

use llbridge_tests::{Scratch, assert_contains};

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    let functions: String = (0..1000).map(|n| format!("define void @function{n}() {{\n  ret void\n}}\n")).collect();
    scratch.write("in.ll", functions).run("llbridge import in.ll -o expected");
    scratch
}

#[test]
fn a_cap_that_leaves_room_changes_nothing() {
    // The allocator reserves a gibibyte where it can, so just above that there is the least room for a stack.
    scratch().run(
        "for kind in v d; do for mebibytes in 400 $(seq 1050 25 1400); do
           (ulimit -$kind $((mebibytes << 10)); llbridge import -j2 in.ll -o out.mlir); cmp out.mlir expected
         done; done",
    );
}

#[test]
fn running_out_of_memory_is_called_that() {
    let scratch = Scratch::new();
    scratch.write("vector.ll", "@g = global <200000000 x i64> splat (i64 1)");
    scratch.write("splat.mlir", "llvm.mlir.global @g(dense<1> : tensor<30000000xi64>) : !llvm.array<30000000 x i64>");
    for cap in ["-v 400000", "-d 200000"] {
        for (command, file) in [("import", "vector.ll"), ("export --emit bc", "splat.mlir")] {
            let message = scratch.fail(&format!("ulimit {cap}; llbridge {command} {file} -o out"));
            assert_eq!(message, format!("{file}: error: out of memory\n"));
        }
    }
    assert_eq!(scratch.run("ls -A"), "splat.mlir\nvector.ll\n");
}

#[test]
fn a_cap_on_processes_leaves_fewer_threads() {
    let scratch = scratch();
    // Root is exempt, and another user may not be able to reach the build folder.
    let is_root = scratch.path("").metadata().unwrap().uid() == 0;
    let as_user = if is_root { "setpriv --reuid=65534" } else { "" };
    scratch.run("cp $(command -v llbridge) .; chmod -R a+rwX .");
    let capped = format!("{as_user} prlimit --nproc=1 ./llbridge import -j4 in.ll");
    scratch.run(&format!("{capped} | cmp - expected"));
    assert_contains(&scratch.fail(&format!("{capped} --out-dir out")), "error: cannot start a worker process");
}

#[test]
fn a_cap_on_open_files_leaves_fewer_workers() {
    let report = scratch().run("for n in $(seq 20); do echo >$n.ll; done; ulimit -n 16; llbridge roundtrip -j20 .");
    assert_eq!(report, "21 passed, 0 failed\n");
}
