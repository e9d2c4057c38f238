//! Times llbridge, MLIR's tools and LLVM alone as whole processes, and records the figures in
//! `docs/performance.md` and its chart. `RUNS` sets how many runs each time is the best of.

mod features;
mod report;

use std::process::Stdio;
use std::time::Instant;

use llbridge_tests::Scratch;
use wait4::Wait4;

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

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

/// One job on one module. A tool that fails, or has no part in the job, has no cost.
struct Row {
    module: &'static str,
    kilobytes: u64,
    job: &'static str,
    ours: Cost,
    mlir: Option<Cost>,
    llvm: Option<Cost>,
}

/// Programs to run one after another, each with its arguments.
type Steps = Vec<Vec<String>>;

/// The cost of each side's quickest run. The sides take turns, so that a slow spell hits all alike.
fn best_costs<const SIDES: usize>(scratch: &Scratch, sides: &[Steps; SIDES], runs: usize) -> [Option<Cost>; SIDES] {
    let costs: Vec<_> = (0..runs).map(|_| sides.each_ref().map(|steps| measure(scratch, steps))).collect();
    std::array::from_fn(|side| costs.iter().filter_map(|run| run[side]).min_by(|a, b| a.seconds.total_cmp(&b.seconds)))
}

fn measure(scratch: &Scratch, steps: &Steps) -> Option<Cost> {
    let (start, mut peak) = (Instant::now(), None);
    for words in steps {
        let child = scratch.command(&words[0]).args(&words[1..]).stderr(Stdio::null()).spawn().unwrap();
        let usage = child.wait4().ok().filter(|usage| usage.status.success())?;
        peak = peak.max(Some(usage.rusage.maxrss));
    }
    Some(Cost { seconds: start.elapsed().as_secs_f64(), megabytes: peak? as f64 / f64::from(1 << 20) })
}

fn main() {
    let runs = std::env::var("RUNS").map_or(5, |runs| runs.parse().expect("RUNS is a number"));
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
