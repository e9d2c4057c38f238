//! The threads that passes run on. A build already keeps the cores busy, so a plug-in starts none unasked.

use std::sync::OnceLock;

use llbridge::ir::Diagnostic;
use rayon::ThreadPoolBuilder;

use crate::schedule::variable;

/// Settles where parallel work goes that the present thread hands out.
pub(crate) fn prepare() -> Result<(), Diagnostic> {
    let count = variable("LLBRIDGE_THREADS")?.map_or(Ok(1), |text| {
        let count = text.parse().ok().filter(|count| (1..=1024).contains(count));
        count.ok_or_else(|| Diagnostic::error(format!("LLBRIDGE_THREADS is '{text}', not a number from 1 to 1024")))
    })?;
    let failed = |error| Diagnostic::error(format!("cannot set up threads: {error}"));
    if count > 1 {
        static SHARED: OnceLock<Result<(), Diagnostic>> = OnceLock::new();
        return SHARED
            .get_or_init(|| ThreadPoolBuilder::new().num_threads(count).build_global().map_err(failed))
            .clone();
    }
    if rayon::current_thread_index().is_none() {
        // The thread becomes the only one of a pool, and stays that for life.
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().map_err(failed)?);
    }
    Ok(())
}
