//! What knows nothing of the IR: limits, diagnostics, interning, pools and numbers.

pub(crate) mod demangle;
pub(crate) mod diagnostic;
pub(crate) mod digits;
pub(crate) mod float;
pub(crate) mod groups;
pub(crate) mod intern;
pub mod limits;
pub(crate) mod memo;
pub(crate) mod pool;

/// Runs `step`, one level of a recursion over types or attributes, on a new stack if this one is low.
#[inline]
pub fn recurse<R>(step: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 << 10, 4 << 20, step)
}
