//! How a job is sped up. Nothing here changes what is accepted or what is written.

use std::sync::mpsc;
use std::thread;

use super::args::Resources;
use crate::input::Input;
use crate::output::Output;
use crate::{Format, Result, Translator, Unit};

/// Starts the threads for one input. A small one is done sooner than they would start.
pub(super) fn start_threads_for(input: &Input, resources: &Resources) -> anyhow::Result<()> {
    const LARGE_BYTES: usize = 32 << 10;
    let is_small = input.bytes.len() < LARGE_BYTES && resources.jobs().is_none();
    start_threads(if is_small { 1 } else { resources.cores() })
}

/// Makes a pool of `count` threads, this one among them, or of as many as the system allows.
pub(super) fn start_threads(count: usize) -> anyhow::Result<()> {
    // Rayon cannot try again with fewer, so the threads start first and then wait for their part in the pool.
    let start = |_| {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || receiver.recv().map(rayon::ThreadBuilder::run)).ok()?;
        Some(sender)
    };
    let threads: Vec<_> = (1..count.min(rayon::max_num_threads())).map_while(start).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.len() + 1).use_current_thread();
    let pool = pool.spawn_handler(|part| {
        threads[part.index() - 1].send(part).map_err(|_| std::io::Error::other("a thread ended as it started"))
    });
    Ok(pool.build_global()?)
}

/// Reads MLIR text and prints it as it is. The printer plans its work while the verifier runs, and
/// writes once that has passed.
pub(super) fn reprint(translator: &Translator, input: Input, out: &mut Output<'_>) -> Result<()> {
    let modules = input.modules()?.into_iter().map(|module| translator.parse_mlir(module));
    let unit = Unit::new(modules.collect::<Result<_>>()?);
    translator.write_unit_to(&unit, Format::Mlir, out)?;
    translator.dispose(unit);
    Ok(())
}
