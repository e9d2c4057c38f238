//! Failures of passes that run inside another program, which knows nothing of them and must not unwind.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::Diagnostic;

/// Runs `work`, and makes an error of its panic. An error's message starts with what `prefix` gives.
pub fn guarded<T>(
    prefix: impl FnOnce() -> String,
    work: impl FnOnce() -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Err(Diagnostic::error(format!("panicked: {}", message.unwrap_or("no message"))))
    });
    outcome.map_err(|error| Diagnostic { message: format!("{}: {}", prefix(), error.message), ..error })
}
