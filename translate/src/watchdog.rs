//! How much time and memory LLVM may spend on a module before it counts as stuck.
//!
//! Only LLVM's reader, verifier and writer are watched, and only in the program: our own code is
//! bounded by the limits on input.

use std::path::Path;
use std::sync::Mutex;

use llbridge_llvm_shim::table_elements;

use crate::inkwell::module::Module;

/// The size of the module being worked on, in bytes of input. `None` is no watchdog.
static INPUT_BYTES: Mutex<Option<u64>> = Mutex::new(None);

/// Has LLVM watched from here on, on a module that is as large as an input of `bytes`.
#[cfg(feature = "cli")]
pub(crate) fn start(bytes: usize) {
    if let Ok(mut size) = INPUT_BYTES.lock() {
        *size = Some(bytes as u64);
    }
}

/// Names the input that the program is to blame if LLVM crashes or runs out of its budget.
#[cfg(feature = "cli")]
pub(crate) fn set_subject(name: &Path) {
    llbridge_process::set_subject(&name.to_string_lossy());
}

#[cfg(not(feature = "cli"))]
pub(crate) fn set_subject(_name: &Path) {}

fn input_bytes() -> Option<u64> {
    *INPUT_BYTES.lock().ok()?
}

/// Does `work`, in which LLVM reads a file of `bytes`.
pub(crate) fn reading<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    watch(input_bytes().map(|_| bytes as u64), 1, work)
}

/// Does `work`, in which LLVM verifies the input.
pub(crate) fn verifying<R>(work: impl FnOnce() -> R) -> R {
    watch(input_bytes(), 1, work)
}

/// Does `work`, in which LLVM verifies or writes an output. Its tables may be far larger than the input.
pub(crate) fn writing<R>(module: &Module<'_>, work: impl FnOnce() -> R) -> R {
    /// Nested constants can double without end. More elements than this fit in no program, and earn nothing.
    const MOST_ELEMENTS: u64 = 1 << 33;
    let with_tables = |bytes| match table_elements(module) {
        elements @ ..=MOST_ELEMENTS => bytes + elements,
        _ => bytes,
    };
    watch(input_bytes().map(with_tables), 4, work)
}

/// `slack` multiplies the part of the budget that does not grow with the module's `size`.
#[cfg(feature = "cli")]
fn watch<R>(size: Option<u64>, slack: u64, work: impl FnOnce() -> R) -> R {
    use llbridge_ir::limits::{LLVM_MEMORY, LLVM_MEMORY_PER_BYTE, LLVM_SECONDS, LLVM_SECONDS_PER_MIB};
    let _watch = size.map(|size| {
        let seconds = LLVM_SECONDS.max * slack + ((LLVM_SECONDS_PER_MIB.max * size) >> 20);
        let memory = LLVM_MEMORY.max * slack + LLVM_MEMORY_PER_BYTE.max * size;
        let budget = llbridge_process::Budget { time: std::time::Duration::from_secs(seconds), memory };
        budget.watch("--no-watchdog lifts it")
    });
    work()
}

#[cfg(not(feature = "cli"))]
fn watch<R>(_size: Option<u64>, _slack: u64, work: impl FnOnce() -> R) -> R {
    work()
}
