//! Times `llbridge diff` beside `llvm-diff`, and records the figures in `docs/performance.md`. `RUNS` sets how many
//! runs each time is the best of.

#[path = "compare/cost.rs"]
mod cost;

use llbridge_tests::Scratch;

use self::cost::{Cost, best_costs};

/// Each module, and one that has nothing to do with it.
const MODULES: [(&str, &str); 4] =
    [("c-O2-g", "rust-core"), ("cpp-O2-g", "c-O2-g"), ("cpp-O0-g", "c-O2-g"), ("rust-core", "c-O2-g")];

const SET_UP: &str = r#"cp old.bc copy.bc; opt -module-hash -disable-debug-info-type-map old.bc -o equal.bc
    edit='/ = load (i|ptr)/ && ++seen % 100 == 0 && seen <= 300 { sub(/ = load /, " = load volatile ") } 1'
    llvm-dis old.bc -o - | awk "$edit" | llvm-as -o few.bc
    if cmp -s old.bc equal.bc || llbridge diff old.bc few.bc >/dev/null; then exit 1; fi
    llbridge diff old.bc equal.bc"#;

/// A column's name, and the file that `old.bc` is compared with.
const CASES: [(&str, &str); 4] =
    [("Same bytes", "copy.bc"), ("Equal", "equal.bc"), ("Few changes", "few.bc"), ("Unrelated", "other.bc")];

fn main() {
    let (scratch, runs) = (Scratch::new(), cost::runs());
    for (module, _) in MODULES {
        scratch.run(&llbridge_bench::script(module));
    }
    let names = CASES.map(|case| case.0).join(" | ");
    let mut table = format!("| Module | kB | {names} |\n|---|--:|{}\n", "--:|".repeat(CASES.len()));
    for (module, other) in MODULES {
        eprintln!("timing diff on {module}");
        scratch.run(&format!("cp {module}.bc old.bc; cp {other}.bc other.bc; {SET_UP}"));
        let cells = CASES.map(|(_, new)| {
            let steps = ["llbridge diff", "llvm-diff"]
                .map(|program| vec![format!("{program} old.bc {new}").split(' ').map(String::from).collect()]);
            let [ours, theirs] = best_costs(&scratch, &steps, runs);
            let Cost { seconds, megabytes } = ours.expect("llbridge runs");
            let ratio = theirs.map_or("theirs fails".into(), |theirs| format!("{:.1}×", theirs.seconds / seconds));
            format!("{:.0} ms, {megabytes:.0} MB, {ratio}", seconds * 1000.0)
        });
        let kilobytes = scratch.path("old.bc").metadata().unwrap().len().div_ceil(1000);
        table += &format!("| {module} | {kilobytes} | {} |\n", cells.join(" | "));
    }
    llbridge_bench::record("diff", &table);
}
