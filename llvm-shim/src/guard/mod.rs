//! Turns each way in which LLVM can kill or stall a process into one message and exit status 1.
//!
//! This is for programs, since it takes over signals and panics. Until [`install`] is called, the
//! other functions do nothing. The handlers run in a process that may be corrupt, so they allocate
//! nothing, wait for no lock and never return to the code that failed.

mod aside;
mod mapping;
mod pages;

use std::ffi::{CStr, CString, c_char, c_int};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, mem, ptr};

pub use aside::{Aside, on_fresh_heap, verify_aside};
pub use mapping::Mapping;
pub use pages::{fault_ahead, use_huge_pages};

const CRASHES: [(c_int, &str); 6] = [
    (libc::SIGSEGV, "SIGSEGV"),
    (libc::SIGBUS, "SIGBUS"),
    (libc::SIGILL, "SIGILL"),
    (libc::SIGFPE, "SIGFPE"),
    (libc::SIGABRT, "SIGABRT"),
    (libc::SIGTRAP, "SIGTRAP"),
];
const INTERRUPTS: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
/// The processor time between two looks at the budget.
const TICK_MICROSECONDS: libc::suseconds_t = 25_000;

struct State {
    file: String,
    verdict: &'static str,
    /// What the process had used when the watch began, what it may use on top, and the way round that.
    watch: Option<(Budget, Budget, &'static str)>,
    /// Where an [`Aside`] says what is wrong with the module.
    complaint: Option<c_int>,
}

static INSTALLED: AtomicBool = AtomicBool::new(false);
/// The path of the [`Litter`], owned by whoever takes it out. A signal may come while `STATE` is locked.
static LITTER: AtomicPtr<c_char> = AtomicPtr::new(ptr::null_mut());
static STATE: Mutex<State> =
    Mutex::new(State { file: String::new(), verdict: "please report this", watch: None, complaint: None });

fn edit(change: impl FnOnce(&mut State)) {
    if INSTALLED.load(Ordering::Relaxed) {
        change(&mut STATE.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

/// From now on a crash, a panic or one of LLVM's fatal errors ends the process with a message and
/// status 1, and a write past the limit on file size is an ordinary error.
pub fn install() {
    INSTALLED.store(true, Ordering::Relaxed);
    for (signal, _) in CRASHES {
        handle(signal, on_crash as *const () as usize);
    }
    for signal in INTERRUPTS {
        if handle(signal, on_interrupt as *const () as usize) == libc::SIG_IGN {
            handle(signal, libc::SIG_IGN);
        }
    }
    handle(libc::SIGPROF, on_tick as *const () as usize);
    handle(libc::SIGXFSZ, libc::SIG_IGN);
    // SAFETY: the handler is a plain function that does not return.
    unsafe { llvm_sys::error_handling::LLVMInstallFatalErrorHandler(Some(on_fatal_error)) };
    std::panic::set_hook(Box::new(|panic| {
        let (message, place) = (panic.payload_as_str().unwrap_or("panic"), panic.location());
        let (file, line) = place.map_or(("", 0), |place| (place.file(), place.line()));
        die(format_args!("internal error at {file}:{line}: {message}"))
    }));
}

/// Names the file being worked on, and says what a crash would mean for it.
pub fn set_subject(file: &str, verdict: &'static str) {
    edit(|state| (state.file, state.verdict) = (format!("{file}: "), verdict));
}

/// While this lives, the process's death removes a file.
#[must_use]
pub struct Litter(());

/// Has `path` removed if the process crashes or is interrupted. There is room for one path.
pub fn remove_on_death(path: &Path) -> Litter {
    if INSTALLED.load(Ordering::Relaxed) {
        set_litter(CString::new(path.as_os_str().as_bytes()).ok());
    }
    Litter(())
}

fn set_litter(path: Option<CString>) {
    let old = LITTER.swap(path.map_or(ptr::null_mut(), CString::into_raw), Ordering::AcqRel);
    if !old.is_null() {
        // SAFETY: it came from `into_raw`, and nobody else has it.
        drop(unsafe { CString::from_raw(old) });
    }
}

impl Drop for Litter {
    fn drop(&mut self) {
        set_litter(None);
    }
}

/// An amount of work.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Processor time, so that a busy machine or a slow pipe uses none of it up.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Budget {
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

/// While this lives, the process is held to a [`Budget`].
#[must_use]
pub struct Watch(());

/// Ends the process if it uses more than `budget` from now on. The message includes `remedy`.
pub fn watch(budget: Budget, remedy: &'static str) -> Watch {
    edit(|state| {
        state.watch = Some((Budget::used(), budget, remedy));
        set_timer(TICK_MICROSECONDS);
    });
    Watch(())
}

impl Drop for Watch {
    fn drop(&mut self) {
        edit(|state| {
            set_timer(0);
            state.watch = None;
        });
    }
}

/// Ends the process with status 0 or 1. Nothing is flushed, and LLVM's static destructors do not run.
pub fn exit(success: bool) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(c_int::from(!success)) }
}

/// Sets a signal's handler, and gives the one before.
fn handle(signal: c_int, handler: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: zeroes are a valid `sigaction`, and each handler takes just the signal's number. Rust
    // gives every thread an alternate stack, on which a stack overflow can be handled too.
    unsafe {
        let (mut action, mut old): (libc::sigaction, libc::sigaction) = (mem::zeroed(), mem::zeroed());
        action.sa_sigaction = handler;
        action.sa_flags = libc::SA_ONSTACK | libc::SA_RESTART;
        libc::sigaddset(&mut action.sa_mask, libc::SIGPROF);
        libc::sigaction(signal, &action, &mut old);
        old.sa_sigaction
    }
}

fn set_timer(microseconds: libc::suseconds_t) {
    let period = libc::timeval { tv_sec: 0, tv_usec: microseconds };
    // SAFETY: the old value may be null.
    unsafe {
        libc::setitimer(libc::ITIMER_PROF, &libc::itimerval { it_interval: period, it_value: period }, ptr::null_mut())
    };
}

extern "C" fn on_crash(signal: c_int) {
    let name = CRASHES.iter().find(|crash| crash.0 == signal).map_or("a signal", |crash| crash.1);
    die(format_args!("LLVM crashed on this module ({name})"))
}

extern "C" fn on_fatal_error(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let reason = unsafe { CStr::from_ptr(reason) }.to_str().unwrap_or("no reason given");
    die(format_args!("LLVM gave up on this module: {}", reason.trim_end()))
}

extern "C" fn on_tick(_: c_int) {
    let Some((start, budget, remedy)) = STATE.try_lock().ok().and_then(|state| state.watch) else { return };
    let now = Budget::used();
    if now.time > start.time + budget.time {
        die(format_args!("LLVM is stuck: the limit on its time for this module is {:?} ({remedy})", budget.time))
    }
    if now.memory > start.memory + budget.memory {
        die(format_args!("the limit on LLVM's memory for this module is {} MiB ({remedy})", budget.memory >> 20))
    }
}

extern "C" fn on_interrupt(signal: c_int) {
    remove_litter();
    handle(signal, libc::SIG_DFL);
    // SAFETY: `raise` has no preconditions. The signal arrives when this handler returns.
    unsafe { libc::raise(signal) };
}

fn remove_litter() {
    let path = LITTER.swap(ptr::null_mut(), Ordering::AcqRel);
    if !path.is_null() {
        // SAFETY: the path is a C string, and nobody else has it.
        unsafe { libc::unlink(path) };
    }
}

fn die(cause: fmt::Arguments<'_>) -> ! {
    static DYING: AtomicBool = AtomicBool::new(false);
    if DYING.swap(true, Ordering::Relaxed) {
        // Another thread is writing its message, or this one failed while doing so.
        std::thread::sleep(Duration::from_secs(1));
        exit(false);
    }
    remove_litter();
    let mut line = [0; 1024];
    let state = STATE.try_lock().ok();
    let complaint = state.as_ref().and_then(|state| state.complaint);
    // SAFETY: the length is that of the array.
    let mut length = complaint.map_or(0, |pipe| unsafe { libc::read(pipe, line.as_mut_ptr().cast(), line.len()) });
    if length <= 0 {
        let mut line = std::io::Cursor::new(&mut line[..]);
        let _ = match state {
            Some(state) => writeln!(line, "{}error: {cause}; {}", state.file, state.verdict),
            None => writeln!(line, "error: {cause}"),
        };
        length = line.position() as isize;
    }
    // SAFETY: the length is within the array.
    unsafe { libc::write(libc::STDERR_FILENO, line.as_ptr().cast(), length as usize) };
    exit(false)
}
