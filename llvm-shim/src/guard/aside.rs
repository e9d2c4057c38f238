//! LLVM's verifier on another core, in a forked copy of the process. It writes to the module and its
//! context, so a thread could not run it beside other work on that module.
//!
//! The copy can afford to crash or hang, so it goes without the checks that [`verify`](crate::verify())
//! makes first to prevent that.

use std::io::{self, PipeReader, Write};
use std::os::fd::AsRawFd;
use std::time::Instant;
use std::{panic, thread};

use inkwell::module::Module;

use super::{Budget, TICK_MICROSECONDS, edit, exit, pages, set_litter, set_timer};
use crate::with_large_stack;

/// The copy may hang: in the verifier, or on a lock that another thread held at the fork. It gets this
/// many times as long as the work beside it took, and then counts as not passed.
const PATIENCE: u128 = 10;
/// It also ends by itself after this long, in case nobody is left to wait for it.
const LIFETIME_SECONDS: u32 = 30;

/// The verifier at work.
#[must_use]
pub struct Aside {
    process: libc::pid_t,
    start: Instant,
    /// The copy's stderr, which stays empty if the module passes.
    complaint: PipeReader,
}

/// Starts verifying `module`, unless the guard is not installed or the system has no room for a process.
///
/// Until [`Aside::passed`], any death of this process is put down to what `explain` finds, so the
/// caller can go on as if it will pass, provided that it can discard the result.
pub fn verify_aside(module: &Module, explain: impl FnOnce() -> Result<(), String>) -> Option<Aside> {
    let (complaint, stderr) = io::pipe().ok()?;
    let mut process = -1;
    edit(|state| {
        // No core is left to wait for huge ones.
        pages::use_small_pages();
        // SAFETY: the copy only verifies and exits. It never returns into the caller's state.
        process = unsafe { libc::fork() };
        if process > 0 {
            state.complaint = Some(complaint.as_raw_fd());
        } else if process == 0 {
            set_litter(None);
            // Neither the use so far nor the timer is inherited.
            if let Some((start, ..)) = &mut state.watch {
                *start = Budget::used();
                set_timer(TICK_MICROSECONDS);
            }
        }
    });
    if process == 0 {
        // SAFETY: both descriptors are open.
        unsafe {
            libc::dup2(stderr.as_raw_fd(), libc::STDERR_FILENO);
            libc::alarm(LIFETIME_SECONDS);
        }
        let passed = crate::verify::passes_unprotected(module);
        if !passed && let Err(message) = explain() {
            let _ = (&stderr).write_all(format!("{message}\n").as_bytes());
        }
        exit(passed);
    }
    (process > 0).then_some(Aside { process, start: Instant::now(), complaint })
}

impl Aside {
    /// Waits for the verifier. If the module did not pass, verify it in this process to learn why.
    pub fn passed(self) -> bool {
        edit(|state| state.complaint = None);
        let mut status = -1;
        let milliseconds = (PATIENCE * (self.start.elapsed().as_millis() + 10)).try_into().unwrap_or(-1);
        let mut end = libc::pollfd { fd: self.complaint.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointers are to live values, and the process is a child that has not been waited for.
        unsafe {
            while libc::poll(&mut end, 1, milliseconds) < 0
                && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
            {}
            if end.revents != libc::POLLHUP {
                libc::kill(self.process, libc::SIGKILL);
            }
            libc::waitpid(self.process, &mut status, 0);
        }
        status == 0
    }
}

/// Does `work` on a new thread, and waits for it. Beside an [`Aside`], that is for work that allocates much: the
/// first write to each page that the two processes share copies it, and a new thread allocates from new pages.
pub fn on_fresh_heap<R: Send>(module: &Module, work: impl Fn(&Module) -> R + Sync) -> R {
    struct Lent<'a, 'c>(&'a Module<'c>);
    // SAFETY: LLVM's objects belong to no thread, and their owner waits until this one has ended.
    unsafe impl Sync for Lent<'_, '_> {}
    let run = |lent: &Lent| work(lent.0);
    let lent = Lent(module);
    thread::scope(|scope| match thread::Builder::new().spawn_scoped(scope, || with_large_stack(|| run(&lent))) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
        Err(_) => run(&lent),
    })
}
