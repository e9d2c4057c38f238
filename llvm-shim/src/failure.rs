//! The failures that LLVM cannot return from.

use std::ffi::{CStr, c_char};
use std::sync::OnceLock;

/// Why LLVM cannot go on.
#[derive(Clone, Copy, Debug)]
pub enum Failure<'a> {
    /// An allocation failed.
    OutOfMemory,
    /// LLVM reported a fatal error, with this reason.
    Fatal(&'a str),
}

static HANDLER: OnceLock<fn(Failure<'_>) -> !> = OnceLock::new();

/// Has `handler` called where LLVM would print a message and abort. Only the first call counts.
pub fn on_failure(handler: fn(Failure<'_>) -> !) {
    if HANDLER.set(handler).is_ok() {
        // SAFETY: both are plain functions, which do not return once there is a handler.
        unsafe {
            inkwell::llvm_sys::error_handling::LLVMInstallFatalErrorHandler(Some(on_fatal_error));
            llbridge_on_out_of_memory(on_out_of_memory);
        }
    }
}

extern "C" fn on_fatal_error(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let reason = unsafe { CStr::from_ptr(reason) }.to_str().unwrap_or("no reason given");
    HANDLER.wait()(Failure::Fatal(reason.trim_end()))
}

extern "C" fn on_out_of_memory() {
    HANDLER.wait()(Failure::OutOfMemory)
}

unsafe extern "C" {
    fn llbridge_on_out_of_memory(handler: extern "C" fn());
}
