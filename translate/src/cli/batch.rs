//! Commands over many files: finding the files, naming the outputs and summing up.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use walkdir::WalkDir;

use super::args::Resources;
use super::job::Job;
use super::watchdog::{EXPORTING, Watchdog};
use super::workers::{self, Task};
use crate::read::Input;
use crate::translator::say;
use crate::{Format, Translator};

pub(super) fn roundtrip(translator: &Translator, paths: &[PathBuf], resources: &Resources) -> anyhow::Result<bool> {
    workers::serve_if_worker(|task| {
        let input = Input::open(&task.input, Format::of_path(&task.input).unwrap_or(Format::Ll))?;
        Watchdog::blame(&input);
        let _watch = resources.watchdog().watch(input.format, input.bytes.len(), EXPORTING);
        translator.roundtrip_input(input)?;
        Ok(true)
    })?;
    let tasks = find(paths, Format::LLVM)?;
    let mut stdout = io::stdout();
    let failed = workers::run(&tasks, resources.cores(), |message| {
        message.lines().try_for_each(|line| match line.get(..2) {
            Some("- ") => writeln!(stdout, "{}", console::style(line).red()),
            Some("+ ") => writeln!(stdout, "{}", console::style(line).green()),
            _ => writeln!(stdout, "{line}"),
        })
    })?;
    writeln!(stdout, "{} passed, {failed} failed", tasks.len() - failed)?;
    Ok(failed == 0)
}

pub(super) fn translate(job: &Job, folder: &Path) -> anyhow::Result<bool> {
    workers::serve_if_worker(|task| {
        let parent = task.output.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).with_context(|| format!("cannot create {}", parent.display()))?;
        job.run(Some(&task.input), Some(&task.output))
    })?;
    let extension = job.output_format(None)?.extension();
    let mut tasks = find(&job.flags.inputs, job.reads)?;
    for task in &mut tasks {
        task.output = folder.join(&task.output).with_extension(extension);
    }
    let mut sources = HashMap::new();
    for Task { input, output } in &tasks {
        if let Some(other) = sources.insert(output, input) {
            let [other, input, output] = [other, input, output].map(|path| path.display());
            bail!("{other} and {input} would both be written to {output}; pass a folder to keep its layout");
        }
    }
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let failed =
        workers::run(&tasks, job.flags.resources.cores(), |message| io::stderr().write_all(message.as_bytes()))?;
    if failed > 0 {
        say(format_args!("{} written, {failed} failed", tasks.len() - failed));
    }
    Ok(failed == 0)
}

/// A task for each file that is named, and each in one of `formats` under a folder that is. Its
/// output is its path from that folder.
fn find(paths: &[PathBuf], formats: &[Format]) -> anyhow::Result<Vec<Task>> {
    let mut tasks = Vec::new();
    for root in paths {
        if !root.is_dir() {
            let input = if root == "-" { "/dev/stdin".into() } else { root.clone() };
            tasks.push(Task { output: input.file_name().unwrap_or_default().into(), input });
            continue;
        }
        let before = tasks.len();
        for entry in WalkDir::new(root).sort_by_file_name() {
            let input = match entry {
                Ok(entry) if entry.path().metadata().is_ok_and(|metadata| !metadata.is_file()) => continue,
                Ok(entry) if !Format::of_path(entry.path()).is_some_and(|format| formats.contains(&format)) => continue,
                Ok(entry) => entry.into_path(),
                // A folder that cannot be listed fails as one file would, and the rest goes on.
                Err(error) => error.path().unwrap_or(root).to_owned(),
            };
            tasks.push(Task { output: input.strip_prefix(root)?.to_owned(), input });
        }
        if tasks.len() == before {
            let extensions: Vec<_> = formats.iter().map(|format| format.extension()).collect();
            bail!("{} holds no .{} file", root.display(), extensions.join(" or ."));
        }
    }
    Ok(tasks)
}
