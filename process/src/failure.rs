//! Turns a crash, a panic or the end of memory into one message and exit status 1.
//!
//! This runs in a process that may be corrupt, so it allocates nothing and never returns to the code
//! that failed.

use std::ffi::{c_int, c_void};
use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::{cleanup, signals};

const CRASHES: [(c_int, &str); 7] = [
    (libc::SIGSEGV, "SIGSEGV"),
    (libc::SIGBUS, "SIGBUS"),
    (libc::SIGILL, "SIGILL"),
    (libc::SIGFPE, "SIGFPE"),
    (libc::SIGABRT, "SIGABRT"),
    (libc::SIGTRAP, "SIGTRAP"),
    (libc::SIGSYS, "SIGSYS"),
];

/// A process that cannot map this many more bytes has reached its cap.
const LEAST_ROOM: usize = 32 << 20;

static SUBJECT: Mutex<Option<String>> = Mutex::new(None);

/// Names the file being worked on, for the message of any failure from here on.
pub fn set_subject(file: &str) {
    let file = file.to_owned();
    *SUBJECT.lock().unwrap_or_else(PoisonError::into_inner) = Some(file);
}

/// Ends the process because an allocation failed.
pub fn out_of_memory() -> ! {
    fail(format_args!("out of memory"))
}

/// Ends the process because of a fault that only a corrupt input should cause.
pub fn crashed(cause: fmt::Arguments<'_>) -> ! {
    fail(format_args!("{cause}; unless the input is damaged, please report this"))
}

pub(crate) fn catch_crashes_and_panics() {
    for (signal, _) in CRASHES {
        signals::set_action(signal, on_crash as signals::Handler as libc::sighandler_t);
    }
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or("panic");
        // Libraries panic with the system's error when they cannot map a stack.
        if memory_was_refused() && message.contains("os error") {
            out_of_memory();
        }
        let (file, line) = panic.location().map_or(("", 0), |place| (place.file(), place.line()));
        fail(format_args!("internal error at {file}:{line}: {message}; please report this"))
    }));
}

fn memory_was_refused() -> bool {
    io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM)
}

extern "C" fn on_crash(signal: c_int, cause: &libc::siginfo_t, registers: *const c_void) {
    // SAFETY: a signal that was sent, rather than caused by a fault, has a sender.
    if cause.si_code <= 0 && unsafe { cause.si_pid() != libc::getpid() } {
        cleanup::on_ending_signal(signal, cause, registers);
    }
    // Allocators that cannot throw abort: Rust's, the C library's, and mimalloc's `new`.
    if signal == libc::SIGABRT && memory_was_refused() {
        out_of_memory();
    }
    if signal == libc::SIGSEGV && is_stack_overflow(cause, registers) {
        fail(format_args!("out of memory: the stack is too small for the nesting in this module"));
    }
    // Some C code goes on with the null that it was given. An old refusal alone proves nothing.
    if memory_was_refused() && memmap2::MmapMut::map_anon(LEAST_ROOM).is_err() {
        out_of_memory();
    }
    let name = CRASHES.iter().find(|crash| crash.0 == signal).map_or("a signal", |crash| crash.1);
    crashed(format_args!("LLVM crashed on this module ({name})"))
}

/// Whether the address at fault is next to the stack pointer.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn is_stack_overflow(cause: &libc::siginfo_t, registers: *const c_void) -> bool {
    const LARGEST_FRAME: usize = 64 << 10;
    // SAFETY: the system passes a handler a `ucontext_t`, and a fault has an address.
    let (registers, address) = unsafe { (&(*registers.cast::<libc::ucontext_t>()).uc_mcontext, cause.si_addr()) };
    #[cfg(target_arch = "x86_64")]
    let stack_pointer = registers.gregs[libc::REG_RSP as usize];
    #[cfg(target_arch = "aarch64")]
    let stack_pointer = registers.sp;
    address.addr().abs_diff(stack_pointer as usize) < LARGEST_FRAME
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
fn is_stack_overflow(_: &libc::siginfo_t, _: *const c_void) -> bool {
    false
}

/// Cleans up, and ends the process with `message`.
pub(crate) fn fail(message: fmt::Arguments<'_>) -> ! {
    static FAILING: AtomicBool = AtomicBool::new(false);
    let _blocked = signals::block_all();
    if FAILING.swap(true, Ordering::Relaxed) {
        // Another thread is writing its message, or this one failed while doing so.
        std::thread::sleep(Duration::from_secs(2));
        crate::exit(false);
    }
    cleanup::run();
    let subject = SUBJECT.try_lock().ok();
    let subject = subject.as_ref().and_then(|subject| subject.as_deref()).unwrap_or("llbridge");
    let _ = writeln!(UnlockedStderr, "{subject}: error: {message}");
    crate::exit(false)
}

/// The standard library's stderr has a lock, which the code that failed may hold.
struct UnlockedStderr;

impl Write for UnlockedStderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the pointer and the length are those of a slice.
        let written = unsafe { libc::write(libc::STDERR_FILENO, bytes.as_ptr().cast(), bytes.len()) };
        usize::try_from(written).map_err(|_| io::Error::last_os_error())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
