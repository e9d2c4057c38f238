//! The program's other ways in and out, each beside the nearest thing in MLIR's tools.

use llbridge_tests::Scratch;

use crate::best_costs;

const MODULES: [&str; 3] = ["one-function", "c-O2-g", "rust-core"];

const SET_UP: &str = "llvm-dis in.bc -o in.ll; llbridge import in.bc -o ours.mlir
    mlir-translate --import-llvm --mlir-print-debuginfo in.bc -o theirs.mlir
    mkdir parts; llvm-split -j 40 in.bc -o parts/; for part in parts/*; do mv $part $part.bc; done";

/// A feature's name, and its shell commands for llbridge and for MLIR's tools.
const FEATURES: [(&str, [&str; 2]); 12] = [
    ("import .ll", ["llbridge import in.ll -o out", "$import in.ll -o out"]),
    ("import `--upstream`", ["llbridge import --upstream in.bc -o out", "$import in.bc -o out"]),
    ("import, pipes", ["cat in.bc | llbridge import | cat >/dev/null", "cat in.bc | $import | cat >/dev/null"]),
    (
        "export, pipes",
        ["cat ours.mlir | llbridge export | cat >/dev/null", "cat theirs.mlir | $export | cat >/dev/null"],
    ),
    ("import, one core", ["$one llbridge import in.bc -o out", "$one $import in.bc -o out"]),
    ("export, one core", ["$one llbridge export ours.mlir -o out", "$one $export theirs.mlir -o out"]),
    ("text, one core", ["$one llbridge opt ours.mlir -o out", "$one $opt theirs.mlir -o out"]),
    ("export of MLIR's text", ["llbridge export theirs.mlir -o out", "$export theirs.mlir -o out"]),
    ("text, MLIR's", ["llbridge opt theirs.mlir -o out", "$opt theirs.mlir -o out"]),
    ("three passes", ["llbridge opt $passes ours.mlir -o out", "$opt $passes theirs.mlir -o out"]),
    ("import of 40 parts", ["llbridge import parts --out-dir outs", "ls parts | $each $import parts/{} -o outs/{}"]),
    (
        "`roundtrip` of 40 parts",
        ["llbridge roundtrip parts >/dev/null", "ls parts | $each sh -c \"$import parts/{} | $export >/dev/null\""],
    ),
];

const WORDS: &str =
    "import='mlir-translate --import-llvm --mlir-print-debuginfo' export='mlir-translate --mlir-to-llvmir'
    opt='mlir-opt --mlir-print-debuginfo' passes='--symbol-dce --strip-debuginfo --print-op-stats'";

/// A table with a row for each feature and a column for each module.
pub fn table(runs: usize) -> String {
    let cores = std::thread::available_parallelism().unwrap();
    let columns = MODULES.map(|module| {
        eprintln!("timing the features on {module}");
        let scratch = Scratch::new();
        scratch.run(&format!("{}\nmv {module}.bc in.bc; {SET_UP}", llbridge_bench::script(module)));
        let core = scratch.run("taskset -cp $$ | grep -oE '[0-9]+$'");
        let words = format!("{WORDS} one='taskset -c {}' each='xargs -P{cores} -I{{}}'", core.trim());
        FEATURES.map(|(_, sides)| {
            let steps = sides.map(|side| {
                vec![["bash", "-o", "pipefail", "-c", &format!("{words}; {side}")].map(String::from).into()]
            });
            let [ours, theirs] = best_costs(&scratch, &steps, runs);
            let seconds = ours.expect("llbridge runs").seconds;
            let ratio = theirs.map_or("MLIR fails".into(), |theirs| format!("{:.1}×", theirs.seconds / seconds));
            format!("{:.0} ms, {ratio}", seconds * 1000.0)
        })
    });
    let mut table = format!("| Feature | {} |\n|---|{}\n", MODULES.join(" | "), "--:|".repeat(MODULES.len()));
    for (row, (feature, _)) in FEATURES.iter().enumerate() {
        table += &format!("| {feature} | {} |\n", columns.each_ref().map(|column| &*column[row]).join(" | "));
    }
    table
}
