//! A stack deep enough for LLVM, which recurses on chains of metadata, types and constants.

use std::sync::LazyLock;

/// A gibibyte of address space, or a share of what the process may have. Only what is touched costs memory.
static SIZE: LazyLock<usize> = LazyLock::new(|| {
    let limit = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the pointer is to a live `rlimit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur / 8
    };
    // SAFETY: `sysconf` has no preconditions.
    let memory = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE) };
    (1 << 30).min(memory.unsigned_abs() / 2).min(limit(libc::RLIMIT_AS)).min(limit(libc::RLIMIT_DATA)) as usize
});

/// Runs `work` on this thread, on a large stack. Calls may nest at no cost.
pub fn with_large_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(*SIZE / 2, *SIZE, work)
}
