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
pub mod workers;

use std::sync::atomic::{AtomicBool, Ordering};

pub use allocator::ReportingAllocator;
pub use budget::{Budget, Watch};
pub use cleanup::{Cleanup, create_temporary};
pub use failure::{crashed, out_of_memory, set_subject};
pub use mapping::Mapping;

static INSTALLED: AtomicBool = AtomicBool::new(false);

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

/// Ends the process with status 0 or 1. Nothing is flushed, and no static destructor runs.
pub fn exit(success: bool) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit((!success).into()) }
}
