//! Which pages the heap gets, and who waits for them. A huge page is quick to use, but clearing it takes a while: in
//! a virtual machine that hands its free memory back to the host, milliseconds.
//!
//! These are hints. They help on Linux, with an allocator that works upwards through one mapping, as mimalloc does.

use std::ops::Range;

const HUGE_PAGE: usize = 2 << 20;
/// The size of mimalloc's first mapping.
const HEAP: usize = 1 << 30;
/// mimalloc fills one such part of it at a time.
const PART: usize = 32 << 20;
/// A wrong estimate wastes no more than this.
const MOST_AHEAD: usize = 256 << 20;

/// From now on the heap gets huge pages.
pub fn use_huge_pages() {
    apply(Hint::AllowHuge(true));
    apply(Hint::WantHuge(ahead(HEAP)));
}

/// From now on the process gets small pages.
pub(super) fn use_small_pages() {
    apply(Hint::AllowHuge(false));
}

/// Has another thread fault in the next `bytes` of the heap. Estimate low: what is left over costs a copy after a fork.
pub fn fault_ahead(bytes: usize) {
    // A page at a time, since a fork waits for each call.
    let mut pages = ahead(bytes.min(MOST_AHEAD)).step_by(HUGE_PAGE).map(|page| Hint::FaultIn(page..page + HUGE_PAGE));
    drop(std::thread::Builder::new().spawn(move || pages.all(apply)));
}

/// The addresses of the next `bytes` that the allocator will hand out, and of the gaps that it has left just before.
fn ahead(bytes: usize) -> Range<usize> {
    let probe = Vec::<u8>::with_capacity(HUGE_PAGE);
    let next = probe.as_ptr().addr();
    next - next % PART..next.saturating_add(bytes)
}

enum Hint {
    AllowHuge(bool),
    WantHuge(Range<usize>),
    FaultIn(Range<usize>),
}

/// Whether the system took the hint.
#[cfg(target_os = "linux")]
fn apply(hint: Hint) -> bool {
    // SAFETY: none of these changes a byte, whatever is mapped at the addresses.
    0 == unsafe {
        match hint {
            Hint::AllowHuge(allow) => {
                libc::prctl(libc::PR_SET_THP_DISABLE, usize::from(!allow), 0usize, 0usize, 0usize)
            }
            Hint::WantHuge(range) => libc::madvise(range.start as *mut _, range.len(), libc::MADV_HUGEPAGE),
            Hint::FaultIn(range) => libc::madvise(range.start as *mut _, range.len(), libc::MADV_POPULATE_WRITE),
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn apply(_: Hint) -> bool {
    false
}
