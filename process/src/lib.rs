//! What a program needs of its process: one message and exit status 1 however it fails, nothing left
//! behind however it ends, budgets, mapped files and workers.
//!
//! This takes over signals and panics, so it is not for libraries. Until [`install`] is called, no
//! file is mapped and no signal is touched.

mod allocator;
mod budget;
mod cleanup;
mod failure;
mod mapping;
mod signals;
mod tool;
pub mod workers;

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

pub use allocator::ReportingAllocator;
pub use budget::{Budget, Watch};
pub use cleanup::{Cleanup, create_temporary, remove_at_end};
pub use failure::{crashed, out_of_memory, set_subject};
pub use mapping::Mapping;
pub use tool::run_tool;

static INSTALLED: AtomicBool = AtomicBool::new(false);
static FAILURE_STATUS: AtomicU8 = AtomicU8::new(1);

/// From now on a crash or a panic ends the process with a message and status 1, and a write past the
/// limit on file size is an ordinary error.
pub fn install() {
    INSTALLED.store(true, Ordering::Relaxed);
    failure::catch_crashes_and_panics();
    signals::set_action(libc::SIGXFSZ, libc::SIG_IGN);
}

fn is_installed() -> bool {
    INSTALLED.load(Ordering::Relaxed)
}

/// Has every failure from here on end the process with `status`, for a command to which 1 is an answer.
pub fn set_failure_status(status: u8) {
    FAILURE_STATUS.store(status, Ordering::Relaxed);
}

/// Ends the process with status 0 or that of a failure. Nothing is flushed, and no static destructor runs.
pub fn exit(success: bool) -> ! {
    exit_with(if success { 0 } else { FAILURE_STATUS.load(Ordering::Relaxed) })
}

/// The same with any status.
pub fn exit_with(status: u8) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status.into()) }
}
