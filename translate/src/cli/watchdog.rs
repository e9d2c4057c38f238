//! How much time and memory LLVM may spend on a file before it counts as stuck.

use std::time::Duration;

use llbridge_ir::limits::{LLVM_MEMORY, LLVM_MEMORY_PER_BYTE, LLVM_SECONDS, LLVM_SECONDS_PER_MIB};
use llbridge_llvm_shim::guard::{self, Budget, Watch};

use crate::Format;
use crate::read::Input;

#[derive(Clone, Copy)]
pub(super) struct Watchdog {
    pub(super) enabled: bool,
}

impl Watchdog {
    /// Names `input` in the message for any crash from here on.
    pub(super) fn blame(input: &Input<'_>) {
        let verdict = match input.format {
            Format::Bc => "the bitcode is probably corrupt",
            Format::Ll | Format::Mlir => "if the input is valid, please report this",
        };
        guard::set_subject(&input.name.to_string_lossy(), verdict);
    }

    /// Bounds the work done while the result lives, by the `bytes` of the module that it is done on.
    /// `slack` multiplies the part that does not grow with the module.
    pub(super) fn watch(self, format: Format, bytes: usize, slack: u64) -> Option<Watch> {
        let bytes = bytes as u64;
        let seconds = LLVM_SECONDS.max * slack + ((LLVM_SECONDS_PER_MIB.max * bytes) >> 20);
        let memory = LLVM_MEMORY.max * slack + LLVM_MEMORY_PER_BYTE.max * bytes;
        let budget = Budget { time: Duration::from_secs(seconds), memory };
        (self.enabled && format != Format::Mlir).then(|| guard::watch(budget, "--no-watchdog lifts it"))
    }
}

/// The slack for reading a file, and for work that includes an export, which may expand constants.
pub(super) const READING: u64 = 1;
pub(super) const EXPORTING: u64 = 4;
