//! Worker processes. Each is this program started again with the same arguments, and takes one
//! file after another, so a crash inside LLVM costs that one file.
//!
//! A worker's stdout and stderr are one socket, which leaves its stdin free to be an input. Two
//! NUL-terminated paths arrive there for each task, and the task's messages go back, and then
//! [`DONE`]. A failure may have left LLVM in any state, so after one the worker exits instead.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{env, thread};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use llbridge_llvm_shim::guard;

use super::{report, use_cores};

/// Set in a worker, to the number of threads that it may use.
const WORKER_VARIABLE: &str = "LLBRIDGE_WORKER";
const DONE: &[u8] = b"\0llbridge: done\0\n";

pub(super) struct Task {
    pub(super) input: PathBuf,
    pub(super) output: PathBuf,
}

struct Outcome {
    succeeded: bool,
    messages: String,
}

/// In a worker, does the tasks that arrive and ends the process. Elsewhere it just returns.
pub(super) fn serve_if_worker(work: impl Fn(&Task) -> anyhow::Result<bool>) -> anyhow::Result<()> {
    let Ok(threads) = env::var(WORKER_VARIABLE) else { return Ok(()) };
    use_cores(threads.parse()?)?;
    let socket = BufReader::new(UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?));
    let mut paths = socket.split(0).map(|bytes| bytes.map(|bytes| PathBuf::from(OsString::from_vec(bytes))));
    while let (Some(input), Some(output)) = (paths.next(), paths.next()) {
        if !work(&Task { input: input?, output: output? }).unwrap_or_else(|error| report(&error)) {
            guard::exit(false);
        }
        io::stdout().write_all(DONE)?;
    }
    guard::exit(true)
}

/// Does the tasks on `cores` cores, shows their messages in the order of the tasks, and counts the failures.
pub(super) fn run(tasks: &[Task], cores: usize, mut show: impl FnMut(&str) -> io::Result<()>) -> anyhow::Result<usize> {
    let count = cores.min(tasks.len());
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left")?;
    let progress = ProgressBar::new(tasks.len() as u64).with_style(style);
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    let failed = thread::scope(|scope| {
        for _ in 0..count {
            let (sender, next) = (sender.clone(), &next);
            scope.spawn(move || {
                let mut worker = None;
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(task) = tasks.get(index) else { break };
                    if sender.send((index, Worker::run(&mut worker, cores / count, task))).is_err() {
                        break;
                    }
                }
                worker.map(Worker::finish)
            });
        }
        drop(sender);
        let (mut waiting, mut shown, mut failed) = (BTreeMap::new(), 0, 0);
        for (index, outcome) in receiver {
            progress.inc(1);
            waiting.insert(index, outcome.context("cannot start a worker process")?);
            while let Some(Outcome { succeeded, messages }) = waiting.remove(&shown) {
                shown += 1;
                failed += usize::from(!succeeded);
                if !messages.is_empty() {
                    progress.suspend(|| show(&messages))?;
                }
            }
        }
        Ok(failed)
    });
    progress.finish_and_clear();
    failed
}

struct Worker {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Worker {
    fn start(threads: usize) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let theirs = OwnedFd::from(theirs);
        let process = Command::new(env::current_exe()?)
            .args(env::args_os().skip(1))
            .env(WORKER_VARIABLE, threads.to_string())
            .stdout(theirs.try_clone()?)
            .stderr(theirs)
            .spawn()?;
        Ok(Self { process, socket: BufReader::new(ours) })
    }

    /// Gives a task to the worker in `slot`, or to a new one, and leaves it there if it survives.
    fn run(slot: &mut Option<Self>, threads: usize, task: &Task) -> io::Result<Outcome> {
        let mut worker = slot.take().map_or_else(|| Self::start(threads), Ok)?;
        let request = [task.input.as_os_str().as_bytes(), task.output.as_os_str().as_bytes(), b""].join(&0);
        // If the worker is gone, its exit status says why.
        let _ = worker.socket.get_ref().write_all(&request);
        let mut bytes = Vec::new();
        while !bytes.ends_with(DONE) && worker.socket.read_until(b'\n', &mut bytes).is_ok_and(|read| read > 0) {}
        let done = bytes.strip_suffix(DONE);
        let mut messages = String::from_utf8_lossy(done.unwrap_or(&bytes)).into_owned();
        if done.is_some() {
            *slot = Some(worker);
        } else if let status = worker.finish()?
            && (status.code() != Some(1) || messages.is_empty())
        {
            messages += &format!("{}: error: the worker process ended ({status})\n", task.input.display());
        }
        Ok(Outcome { succeeded: done.is_some(), messages })
    }

    fn finish(mut self) -> io::Result<std::process::ExitStatus> {
        drop(self.socket);
        self.process.wait()
    }
}
