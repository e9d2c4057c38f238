//! What must not outlive the process, whichever failure or signal ends it: temporary files, workers and tools.

use std::ffi::{CString, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;
use std::{io, mem, ptr, thread};

use crate::signals;

/// Tells a worker to clean up and end.
pub(crate) const STOP_WORKER: c_int = libc::SIGUSR2;

#[derive(Clone, PartialEq)]
enum Step {
    RemoveFile(CString),
    RemoveFolder(CString),
    StopWorker(libc::pid_t),
    KillGroup(libc::pid_t),
}

static STEPS: Mutex<Vec<Step>> = Mutex::new(Vec::new());

/// While this lives, a failure or a signal that ends the process removes a file or stops a worker first.
#[must_use]
pub struct Cleanup(Option<Step>);

/// Has `create` make the file at `path`, which is removed if the process ends while the [`Cleanup`] lives.
pub fn create_temporary<F>(path: &Path, create: impl FnOnce() -> io::Result<F>) -> io::Result<(F, Cleanup)> {
    if !crate::is_installed() {
        return Ok((create()?, Cleanup(None)));
    }
    let step = Step::RemoveFile(CString::new(path.as_os_str().as_bytes())?);
    // Under the lock, so that no signal finds the file made but not listed.
    let file = edit(|steps| create().inspect(|_| steps.push(step.clone())))?;
    Ok((file, Cleanup(Some(step))))
}

/// Has `files`, and then the `folder` that they are in, removed if the process ends while the result lives.
pub fn remove_at_end(files: &[&Path], folder: &Path) -> io::Result<Vec<Cleanup>> {
    let name = |path: &Path| CString::new(path.as_os_str().as_bytes());
    let steps = files.iter().map(|file| name(file).map(Step::RemoveFile)).chain([name(folder).map(Step::RemoveFolder)]);
    steps.map(|step| Ok(at_end(step?))).collect()
}

pub(crate) fn stop_worker_at_end(process: u32) -> Cleanup {
    at_end(Step::StopWorker(process.cast_signed()))
}

pub(crate) fn kill_group_at_end(leader: u32) -> Cleanup {
    at_end(Step::KillGroup(leader.cast_signed()))
}

/// `leader` must be a child that has not been waited for.
pub(crate) fn kill_group(leader: libc::pid_t) -> c_int {
    // SAFETY: the call has no preconditions.
    unsafe { libc::killpg(leader, libc::SIGKILL) }
}

fn at_end(step: Step) -> Cleanup {
    edit(|steps| steps.push(step.clone()));
    Cleanup(Some(step))
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        if let Some(done) = &self.0 {
            edit(|steps| steps.retain(|step| step != done));
        }
    }
}

/// Signals are blocked meanwhile, so a handler only ever waits for another thread to give up the lock.
fn edit<R>(change: impl FnOnce(&mut Vec<Step>) -> R) -> R {
    static HANDLERS: Once = Once::new();
    let _blocked = signals::block_all();
    HANDLERS.call_once(|| ending_signals().for_each(|signal| signals::handle_if_default(signal, on_ending_signal)));
    change(&mut STEPS.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The signals that end a process by default and can be caught, apart from those of a crash.
fn ending_signals() -> impl Iterator<Item = c_int> {
    use libc::*;
    let signals = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1, SIGUSR2, SIGXCPU];
    let signals = signals.into_iter();
    #[cfg(target_os = "linux")]
    let signals = signals.chain([SIGIO, SIGPWR, SIGSTKFLT]).chain(SIGRTMIN()..=SIGRTMAX());
    signals
}

pub(crate) extern "C" fn on_ending_signal(signal: c_int, _: &libc::siginfo_t, _: *const c_void) {
    run();
    signals::end_by(signal)
}

/// Takes every step, without allocating. The process must end next.
pub(crate) fn run() {
    // The wait is bounded, since the thread that failed may be the one with the lock.
    const ATTEMPTS: usize = 1000;
    let attempt = |_| STEPS.try_lock().inspect_err(|_| thread::sleep(Duration::from_millis(1))).ok();
    let Some(steps) = (0..ATTEMPTS).find_map(attempt) else { return };
    for step in steps.iter() {
        // SAFETY: the path is a C string, and the process is a child that has not been waited for.
        unsafe {
            match *step {
                Step::RemoveFile(ref path) => libc::unlink(path.as_ptr()),
                Step::RemoveFolder(ref path) => libc::rmdir(path.as_ptr()),
                Step::KillGroup(leader) => kill_group(leader),
                Step::StopWorker(process) => {
                    libc::kill(process, STOP_WORKER);
                    // A stopped worker takes the signal only once it goes on.
                    libc::kill(process, libc::SIGCONT);
                    libc::waitpid(process, ptr::null_mut(), 0)
                }
            };
        }
    }
    // The lock stays taken, so that no other thread makes a file in the time that is left.
    mem::forget(steps);
}
