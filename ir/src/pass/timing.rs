//! The wall time of each step, and its report.

use std::fmt;
use std::time::{Duration, Instant};

/// How long each step took. It displays as the table of MLIR's `--mlir-timing`.
#[derive(Clone, Debug, Default)]
pub struct Timing {
    /// Each step's name and time, in order.
    pub steps: Vec<(&'static str, Duration)>,
}

impl Timing {
    /// Runs `step`, and notes its time under `name`.
    pub fn time<R>(&mut self, name: &'static str, step: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = step();
        self.steps.push((name, start.elapsed()));
        result
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: Duration = self.steps.iter().map(|step| step.1).sum();
        let rule = format!("==={}===", "-".repeat(73));
        writeln!(f, "{rule}\n{:25}... Execution time report ...\n{rule}", "")?;
        write!(f, "  Total Execution Time: {:.4} seconds\n\n  ----Wall Time----  ----Name----", total.as_secs_f64())?;
        for (name, time) in self.steps.iter().chain([&("Total", total)]) {
            let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
            write!(f, "\n{:10.4} ({share:5.1}%)  {name}", time.as_secs_f64())?;
        }
        Ok(())
    }
}
