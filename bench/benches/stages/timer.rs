//! Runs criterion's benchmarks, and keeps the best time of each.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};

pub struct Timer<'a> {
    group: BenchmarkGroup<'a, WallTime>,
    best: Vec<(&'static str, f64)>,
}

impl<'a> Timer<'a> {
    /// Short runs, as there are many stages.
    pub fn settings(criterion: Criterion) -> Criterion {
        let (warm_up, measurement) = (Duration::from_millis(50), Duration::from_millis(300));
        criterion.sample_size(10).nresamples(2000).warm_up_time(warm_up).measurement_time(measurement)
    }

    pub fn new(mut group: BenchmarkGroup<'a, WallTime>) -> Self {
        group.sampling_mode(SamplingMode::Flat);
        Self { group, best: Vec::new() }
    }

    pub fn time<R>(&mut self, stage: &'static str, work: impl Fn() -> R) {
        self.time_on(stage, || (), |()| work());
    }

    /// Times `work` on a new input each time. Freeing is not timed, since the program skips it.
    pub fn time_on<T, R>(&mut self, stage: &'static str, input: impl Fn() -> T, work: impl Fn(&mut T) -> R) {
        let mut best = Duration::MAX;
        let mut once = |_| {
            let (mut input, start) = (input(), Instant::now());
            let _result = black_box(work(&mut input));
            let time = start.elapsed();
            best = best.min(time);
            time
        };
        self.group.bench_function(stage, |bencher| bencher.iter_custom(|count| (0..count).map(&mut once).sum()));
        self.best.push((stage, best.as_secs_f64() * 1000.0));
    }

    /// Each stage, with its time in milliseconds.
    pub fn best_times(self) -> Vec<(&'static str, f64)> {
        self.best
    }
}
