//! Who waits for fresh memory. A huge page is quick to use, but clearing it takes a while, and in a virtual
//! machine that hands its free memory back to the host, milliseconds. These are hints, and only for Linux.

const HUGE_PAGE: usize = 2 << 20;
/// A wrong estimate wastes no more than this.
const MOST_AHEAD: usize = 256 << 20;

/// Has another thread fault in the next `bytes` that the allocator will hand out, if it works upwards through one
/// mapping as mimalloc does. Estimate low: what is left over costs a copy after a fork.
pub fn fault_ahead(bytes: usize) {
    let probe = Vec::<u8>::with_capacity(HUGE_PAGE);
    let next = probe.as_ptr().addr();
    drop(probe);
    let mut pages = (next.next_multiple_of(HUGE_PAGE)..next + bytes.min(MOST_AHEAD)).step_by(HUGE_PAGE);
    drop(std::thread::Builder::new().spawn(move || pages.all(fault_in)));
}

fn fault_in(page: usize) -> bool {
    cfg_select! {
        // SAFETY: this changes no byte, and fails where nothing writable is mapped.
        target_os = "linux" => unsafe { libc::madvise(page as *mut _, HUGE_PAGE, libc::MADV_POPULATE_WRITE) == 0 },
        _ => false,
    }
}

/// From now on the process gets small pages, since no core is left to fault ahead.
pub(super) fn use_small_pages() {
    // SAFETY: the arguments are numbers.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::prctl(libc::PR_SET_THP_DISABLE, 1usize, 0usize, 0usize, 0usize);
    }
}
