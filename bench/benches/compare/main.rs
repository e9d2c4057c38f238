//! Times llbridge, MLIR's tools and LLVM alone as whole processes, and records the figures in
//! `docs/performance.md` and its chart. `RUNS` sets how many runs each time is the best of.

mod cost;
mod features;
mod report;

use llbridge_tests::Scratch;

use self::cost::{Cost, best_costs};

/// A job's name, and its commands for llbridge, MLIR and LLVM alone. The imports write the text that the others read.
const JOBS: [(&str, [&[&str]; 3]); 4] = [
    (
        "import",
        [
            &["llbridge import in.bc -o ours.mlir"],
            &["mlir-translate --import-llvm --mlir-print-debuginfo in.bc -o theirs.mlir"],
            &["opt -disable-output in.bc"],
        ],
    ),
    ("export .ll", [&["llbridge export ours.mlir -o out.ll"], &[MLIR_EXPORT], &["llvm-dis in.bc -o out.ll"]]),
    (
        "export .bc",
        [
            &["llbridge export ours.mlir -o out.bc"],
            &[MLIR_EXPORT, "llvm-as out.ll -o out.bc"],
            &["opt in.bc -o out.bc"],
        ],
    ),
    (
        "text",
        [&["llbridge opt ours.mlir -o out.mlir"], &["mlir-opt --mlir-print-debuginfo theirs.mlir -o out.mlir"], &[]],
    ),
];
const MLIR_EXPORT: &str = "mlir-translate --mlir-to-llvmir theirs.mlir -o out.ll";

/// One job on one module. A tool that fails, or has no part in the job, has no cost.
struct Row {
    module: &'static str,
    kilobytes: u64,
    job: &'static str,
    ours: Cost,
    mlir: Option<Cost>,
    llvm: Option<Cost>,
}

fn main() {
    let runs = cost::runs();
    let mut rows = Vec::new();
    for (module, _) in llbridge_bench::MODULES {
        eprintln!("timing {module}");
        let scratch = Scratch::new();
        scratch.run(&format!("{}\nmv {module}.bc in.bc; llbridge roundtrip in.bc", llbridge_bench::script(module)));
        let kilobytes = scratch.path("in.bc").metadata().unwrap().len().div_ceil(1000);
        for (job, sides) in JOBS {
            let words = |command: &&str| command.split(' ').map(String::from).collect();
            let [ours, mlir, llvm] = best_costs(&scratch, &sides.map(|side| side.iter().map(words).collect()), runs);
            rows.push(Row { module, kilobytes, job, ours: ours.expect("llbridge runs"), mlir, llvm });
        }
    }
    let machine = Scratch::new()
        .run(r#"echo "$(llbridge --version), on $(nproc) cores of: $(lscpu | sed -n 's/^Model name: *//p')""#);
    report::record(&rows, &format!("Best of {runs} interleaved runs. Measured with {}.", machine.trim()));
    llbridge_bench::record("features", &features::table(runs));
}
