//! The time and memory of whole processes.

use std::process::{ExitStatus, Stdio};
use std::time::Instant;

use llbridge_tests::Scratch;
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

/// Programs to run one after another, each with its arguments.
pub type Steps = Vec<Vec<String>>;

/// The cost of each side's quickest run. The sides take turns, so that a slow spell hits all alike.
pub fn best_costs<const SIDES: usize>(scratch: &Scratch, sides: &[Steps; SIDES], runs: usize) -> [Option<Cost>; SIDES] {
    let costs: Vec<_> = (0..runs).map(|_| sides.each_ref().map(|steps| measure(scratch, steps))).collect();
    std::array::from_fn(|side| costs.iter().filter_map(|run| run[side]).min_by(|a, b| a.seconds.total_cmp(&b.seconds)))
}

fn measure(scratch: &Scratch, steps: &Steps) -> Option<Cost> {
    let (start, mut peak) = (Instant::now(), None);
    for words in steps {
        let child =
            scratch.command(&words[0]).args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let usage = child.wait4().ok().filter(|usage| usage.status.success() || found_changes(words, usage.status))?;
        peak = peak.max(Some(usage.rusage.maxrss));
    }
    Some(Cost { seconds: start.elapsed().as_secs_f64(), megabytes: peak? as f64 / f64::from(1 << 20) })
}

/// Whether a program that compares has only said that the modules differ.
fn found_changes(words: &[String], status: ExitStatus) -> bool {
    status.code() == Some(1) && words.iter().take(2).any(|word| word.ends_with("diff"))
}

/// How many runs each time is the best of.
pub fn runs() -> usize {
    std::env::var("RUNS").map_or(5, |runs| runs.parse().expect("RUNS is a number"))
}
