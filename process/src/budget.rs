//! Ends the process when a piece of work uses more processor time or memory than it was given.

use std::ffi::{c_int, c_void};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{mem, ptr};

use crate::failure::fail;
use crate::signals;

/// The processor time between two looks at the budget.
const TICK_MICROSECONDS: libc::suseconds_t = 25_000;

/// An amount of work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// Processor time, so that a busy machine or a slow pipe uses none of it up.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

/// The watches that are alive. Use is measured for the whole process, so they pool their budgets.
struct Watches {
    count: usize,
    used_before: Budget,
    allowed: Budget,
    remedy: &'static str,
}

static WATCHES: Mutex<Option<Watches>> = Mutex::new(None);

fn watches() -> MutexGuard<'static, Option<Watches>> {
    WATCHES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, the process is held to a [`Budget`].
#[must_use]
pub struct Watch(());

impl Budget {
    /// Ends the process if it uses more than this from now on. The message includes `remedy`.
    pub fn watch(self, remedy: &'static str) -> Watch {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| signals::handle(libc::SIGPROF, on_tick));
        let mut watches = watches();
        let watches = watches.get_or_insert_with(|| {
            set_timer(TICK_MICROSECONDS);
            Watches { count: 0, used_before: Self::used(), allowed: Self::default(), remedy }
        });
        watches.count += 1;
        watches.allowed.time += self.time;
        watches.allowed.memory += self.memory;
        Watch(())
    }

    fn used() -> Self {
        // SAFETY: an `rusage` is all integers, and the pointer is to a live one.
        let usage = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut usage);
            usage
        };
        let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Self { time: time(usage.ru_utime) + time(usage.ru_stime), memory: usage.ru_maxrss as u64 * unit }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut watches = watches();
        match &mut *watches {
            Some(Watches { count: count @ 2.., .. }) => *count -= 1,
            last => {
                set_timer(0);
                *last = None;
            }
        }
    }
}

fn set_timer(microseconds: libc::suseconds_t) {
    let period = libc::timeval { tv_sec: 0, tv_usec: microseconds };
    let timer = libc::itimerval { it_interval: period, it_value: period };
    // SAFETY: the old value may be null.
    unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, ptr::null_mut()) };
}

extern "C" fn on_tick(_: c_int, _: &libc::siginfo_t, _: *const c_void) {
    let Ok(watches) = WATCHES.try_lock() else { return };
    let Some(Watches { used_before, allowed, remedy, .. }) = *watches else { return };
    let now = Budget::used();
    if now.time > used_before.time + allowed.time {
        fail(format_args!("LLVM is stuck: the limit on its time for this module is {:?} ({remedy})", allowed.time))
    }
    if now.memory > used_before.memory + allowed.memory {
        fail(format_args!("the limit on LLVM's memory for this module is {} MiB ({remedy})", allowed.memory >> 20))
    }
}
