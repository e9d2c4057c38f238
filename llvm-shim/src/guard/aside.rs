//! A check that runs on another core, in a forked copy of the process. LLVM's verifier writes to
//! the module and its context, so a thread could not run it beside other work on that module.

use std::io::{self, PipeReader, Read, Write};
use std::os::fd::AsRawFd;

use super::{Budget, TICK_MICROSECONDS, edit, exit, set_timer};

/// The copy has only the thread that forked it, so it would wait for ever on a lock that another
/// thread held. After this long it ends, and the check counts as not passed.
const PATIENCE_SECONDS: u32 = 30;

/// A check in progress.
#[must_use]
pub struct Aside {
    process: libc::pid_t,
    /// The copy's stderr, which stays empty if the check passes.
    complaint: PipeReader,
}

/// Starts `check`, unless the guard is not installed or the system has no room for a process.
///
/// Until [`Aside::passed`], any death of this process is put down to what the check finds, so the
/// caller can go on as if it will pass, provided that it can discard the result.
pub fn check_aside(check: impl FnOnce() -> Result<(), String>) -> Option<Aside> {
    let (complaint, stderr) = io::pipe().ok()?;
    let mut process = -1;
    edit(|state| {
        // SAFETY: the copy only runs `check` and exits. It never returns into the caller's state.
        process = unsafe { libc::fork() };
        if process > 0 {
            state.complaint = Some(complaint.as_raw_fd());
        } else if process == 0 {
            state.litter = None;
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
            libc::alarm(PATIENCE_SECONDS);
        }
        exit(check().map_err(|message| (&stderr).write_all(format!("{message}\n").as_bytes())).is_ok());
    }
    (process > 0).then_some(Aside { process, complaint })
}

impl Aside {
    /// Waits for the check. If it did not pass, repeat it in this process to learn why.
    pub fn passed(mut self) -> bool {
        edit(|state| state.complaint = None);
        let mut status = -1;
        let _ = self.complaint.read_to_end(&mut Vec::new());
        // SAFETY: the pointer is to a live integer.
        unsafe { libc::waitpid(self.process, &mut status, 0) };
        status == 0
    }
}
