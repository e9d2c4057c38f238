//! The system's calls for handling and blocking signals.

use std::ffi::{c_int, c_void};
use std::{mem, ptr};

/// A handler, which gets the signal, its cause and the interrupted thread's registers.
pub(crate) type Handler = extern "C" fn(c_int, &libc::siginfo_t, *const c_void);

/// Has `handler` called for `signal`, even if the parent process left that ignored or blocked.
pub(crate) fn handle(signal: c_int, handler: Handler) {
    set_action(signal, handler as libc::sighandler_t);
    unblock(signal);
}

/// Has `handler` called for `signal`, unless that is ignored, as under `nohup`, or has a handler.
pub(crate) fn handle_if_default(signal: c_int, handler: Handler) {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only reads.
    let old = unsafe {
        let mut old: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut old);
        old
    };
    if old.sa_sigaction == libc::SIG_DFL {
        set_action(signal, handler as libc::sighandler_t);
    }
}

/// Sets a [`Handler`], `SIG_IGN` or `SIG_DFL`. No signal interrupts a handler.
pub(crate) fn set_action(signal: c_int, handler: libc::sighandler_t) {
    // SAFETY: zeroes are a valid `sigaction`. Rust gives every thread an alternate stack, on which a
    // stack overflow can be handled too.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESTART;
        libc::sigfillset(&mut action.sa_mask);
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

/// Ends the process as `signal` does by default, so that its parent sees the cause.
pub(crate) fn end_by(signal: c_int) -> ! {
    set_action(signal, libc::SIG_DFL);
    unblock(signal);
    // SAFETY: neither call has preconditions. The first process of a container survives the signal.
    unsafe {
        libc::raise(signal);
        libc::_exit(128 + signal)
    }
}

fn unblock(signal: c_int) {
    // SAFETY: the set is initialised before it is used.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&mut set);
        libc::sigaddset(&mut set, signal);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, ptr::null_mut());
    }
}

/// While this lives, no signal reaches this thread.
pub(crate) struct Blocked(libc::sigset_t);

pub(crate) fn block_all() -> Blocked {
    // SAFETY: both sets are initialised before they are read.
    unsafe {
        let (mut all, mut old) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_BLOCK, &all, &mut old);
        Blocked(old)
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        // SAFETY: the set is the thread's own from before.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, ptr::null_mut()) };
    }
}
