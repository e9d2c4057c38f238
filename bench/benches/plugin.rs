//! Times clang with and without the plug-in, which writes everything back, and records the cost in
//! `docs/performance.md`. `RUNS` sets how many runs each time is the best of.

use std::time::Instant;

use llbridge_tests::Scratch;

const SOURCES: [(&str, &str); 2] = [("clang", "images.c"), ("clang++", "search.cpp")];

/// Flags, and the most that the plug-in should add with them, in percent.
const LEVELS: [(&str, u32); 2] = [("-O2 -g", 3), ("-O0 -g", 15)];

fn seconds(scratch: &Scratch, command: &str) -> f64 {
    let start = Instant::now();
    scratch.run(command);
    start.elapsed().as_secs_f64()
}

/// The time that clang itself reports for the plug-in. Unlike a difference of two runs, it has little noise.
fn seconds_in_plugin(scratch: &Scratch, command: &str) -> f64 {
    scratch.run(&format!("{command} -ftime-trace=trace.json -ftime-trace-granularity=1000"));
    let microseconds = scratch.run(r#"grep -oP '"dur":\K\d+(?=,"name":"Total llbridge")' trace.json"#);
    microseconds.trim().parse::<f64>().expect("the trace has one total for the plug-in") / 1e6
}

fn main() {
    let runs = std::env::var("RUNS").map_or(5, |runs| runs.parse().expect("RUNS is a number"));
    let scratch = Scratch::with_plugins();
    let mut table = String::from("| Source | Flags | clang | With the plug-in | Added | In the plug-in | Target |\n");
    table += "|---|---|--:|--:|--:|--:|--:|\n";
    for (compiler, source) in SOURCES {
        for (flags, target) in LEVELS {
            eprintln!("timing {source} {flags}");
            let compile = format!("{compiler} {flags} -c '{}/sources/{source}'", env!("CARGO_MANIFEST_DIR"));
            let plain = format!("{compile} -o plain.o");
            let guest = format!("LLBRIDGE_PASSES=rewrite-all {compile} -fpass-plugin=$STOCK -o guest.o");
            let time = |_| [seconds(&scratch, &plain), seconds(&scratch, &guest), seconds_in_plugin(&scratch, &guest)];
            let times: Vec<_> = (0..runs).map(time).collect();
            scratch.run("cmp plain.o guest.o");
            let [plain, guest, inside] =
                [0, 1, 2].map(|side| times.iter().map(|run| run[side]).fold(f64::MAX, f64::min));
            let (added, inside) = (100.0 * (guest / plain - 1.0), 100.0 * inside / plain);
            table += &format!(
                "| `{source}` | `{flags}` | {plain:.2} s | {guest:.2} s | {added:.1}% | {inside:.1}% | {target}% |\n"
            );
        }
    }
    llbridge_bench::record("plugin", &format!("{table}\nBest of {runs} interleaved runs.\n"));
}
