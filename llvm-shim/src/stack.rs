//! A stack deep enough for LLVM, which recurses on chains of metadata, types and constants.

use std::cell::Cell;
use std::sync::LazyLock;

use memmap2::MmapMut;

/// A gibibyte of address space, or a share of what the process may have. Only what is touched costs memory.
static LARGEST: LazyLock<usize> = LazyLock::new(|| {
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

/// A smaller stack is no better than a thread's own.
const SMALLEST: usize = 1 << 20;

thread_local! {
    static IS_ON_LARGE_STACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on this thread, on as large a stack as there is room for. Calls may nest at no cost.
pub fn with_large_stack<R>(work: impl FnOnce() -> R) -> R {
    struct Leave;
    impl Drop for Leave {
        fn drop(&mut self) {
            IS_ON_LARGE_STACK.set(false);
        }
    }
    if IS_ON_LARGE_STACK.replace(true) {
        return work();
    }
    let _leave = Leave;
    match size_with_room() {
        Some(size) => stacker::grow(size, work),
        None => work(),
    }
}

/// Under a cap, the allocator may have reserved most of the address space. The stack takes at most half of the rest.
fn size_with_room() -> Option<usize> {
    let sizes = std::iter::successors(Some(*LARGEST), |size| Some(size / 2));
    sizes.take_while(|&size| size >= SMALLEST).find(|size| MmapMut::map_anon(2 * size).is_ok())
}
