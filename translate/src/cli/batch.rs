//! Commands over many files: naming the outputs, handing the files to workers and summing up.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};
use llbridge_process::workers::{self, Outcome, Pool, Task};

use super::args::Resources;
use super::inputs::{Found, TaskOpener};
use super::job::Job;
use super::{inputs, report, speed};
use crate::format::is_named_as_container;
use crate::translator::say;
use crate::{Format, Translator};

pub(super) fn roundtrip(translator: &Translator, paths: &[PathBuf], resources: &Resources) -> anyhow::Result<bool> {
    if let Some(threads) = workers::threads_of_worker() {
        let mut opener = TaskOpener::default();
        return serve(threads, |task| {
            let input = opener.open(task, None, Format::LLVM)?;
            resources.start_watchdog(input.bytes.len());
            translator.roundtrip_input(input)?;
            Ok(true)
        });
    }
    let Found { tasks, without_bitcode } = inputs::find(paths, Format::LLVM, None)?;
    let mut stdout = io::stdout();
    let failed = run(&tasks, resources.cores(), |message| {
        message.lines().try_for_each(|line| match line.get(..1) {
            Some("-") => writeln!(stdout, "{}", console::style(line).red()),
            Some("+") => writeln!(stdout, "{}", console::style(line).green()),
            _ => writeln!(stdout, "{line}"),
        })
    })?;
    writeln!(stdout, "{} passed, {}", tasks.len() - failed, shortfall(failed, without_bitcode))?;
    Ok(failed == 0)
}

pub(super) fn translate(job: &Job, folder: &Path) -> anyhow::Result<bool> {
    if let Some(threads) = workers::threads_of_worker() {
        let mut opener = TaskOpener::default();
        return serve(threads, |task| {
            let parent = task.output.parent().unwrap_or(folder);
            std::fs::create_dir_all(parent).with_context(|| format!("cannot create {}", parent.display()))?;
            job.run(|| opener.open(task, job.from, job.reads), Some(&task.output))
        });
    }
    let extension = job.output_format(None)?.extension();
    let Found { mut tasks, without_bitcode } = inputs::find(&job.flags.inputs, job.reads, Some(folder))?;
    name_outputs(&mut tasks, folder, extension);
    let mut sources = HashMap::new();
    for Task { input, output, .. } in &tasks {
        if let Some(other) = sources.insert(output, input) {
            let remedy = match other.parent() == input.parent() {
                true => "name only one of them",
                false => "pass a folder that holds both, to keep its layout",
            };
            let [other, input, output] = [other, input, output].map(|path| path.display());
            bail!("{other} and {input} would both be written to {output}; {remedy}");
        }
    }
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let failed = run(&tasks, job.flags.resources.cores(), |message| io::stderr().write_all(message.as_bytes()))?;
    if failed + without_bitcode > 0 {
        say(format_args!("{} written, {}", tasks.len() - failed, shortfall(failed, without_bitcode)));
    }
    Ok(failed == 0)
}

/// Puts the outputs in `folder`, with the new extension. An object keeps its old one too where it shares its
/// stem with another input, as `a.o` does with `a.bc` when a compiler saves its temporary files.
fn name_outputs(tasks: &mut [Task], folder: &Path, extension: &str) {
    let mut uses = HashMap::<PathBuf, usize>::new();
    for task in &*tasks {
        *uses.entry(task.output.with_extension("")).or_default() += 1;
    }
    for Task { output, .. } in tasks {
        *output = folder.join(match is_named_as_container(output) && uses[&output.with_extension("")] > 1 {
            true => output.with_added_extension(extension),
            false => output.with_extension(extension),
        });
    }
}

/// The end of the line that sums up.
pub(super) fn shortfall(failed: usize, without_bitcode: usize) -> String {
    match without_bitcode {
        0 => format!("{failed} failed"),
        _ => format!("{failed} failed, {without_bitcode} without bitcode"),
    }
}

/// Does the tasks that arrive at this worker.
pub(super) fn serve(threads: usize, mut work: impl FnMut(&Task) -> anyhow::Result<bool>) -> anyhow::Result<bool> {
    speed::start_threads(threads)?;
    Ok(workers::serve(|task| work(task).unwrap_or_else(|error| report(&error)))?)
}

/// Does the tasks on `cores` cores, shows their messages in the order of the tasks, and counts the failures.
pub(super) fn run(tasks: &[Task], cores: usize, mut show: impl FnMut(&str) -> io::Result<()>) -> anyhow::Result<usize> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left")?;
    // The bar clears itself when it is dropped.
    let progress = ProgressBar::new(tasks.len() as u64).with_style(style);
    let mut pool = Pool::new(tasks, cores);
    let (mut waiting, mut shown, mut failed) = (BTreeMap::new(), 0, 0);
    while let Some((index, outcome)) = pool.next_outcome().context("cannot start a worker process")? {
        progress.inc(1);
        waiting.insert(index, outcome);
        while let Some(Outcome { succeeded, messages }) = waiting.remove(&shown) {
            shown += 1;
            failed += usize::from(!succeeded);
            if !messages.is_empty() {
                progress.suspend(|| show(&messages))?;
            }
        }
    }
    Ok(failed)
}
