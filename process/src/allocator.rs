//! Says "out of memory" where Rust would print its own message and abort.

use std::alloc::{GlobalAlloc, Layout};

/// The allocator `A`, whose failure ends the process through [`out_of_memory`](crate::out_of_memory).
pub struct ReportingAllocator<A>(pub A);

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() { crate::out_of_memory() } else { block }
}

// SAFETY: every call goes to `A` unchanged, and a failure does not unwind.
unsafe impl<A: GlobalAlloc> GlobalAlloc for ReportingAllocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { self.0.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { self.0.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { self.0.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(block, layout) }
    }
}
