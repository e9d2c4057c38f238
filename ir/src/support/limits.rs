//! Every limit on input, in one place. Each is far above what compilers emit.

use crate::Invalid;

/// A bound on one measure of the input.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// What is measured, as error messages name it.
    pub name: &'static str,
    /// The largest value that is accepted.
    pub max: u64,
}

impl Limit {
    /// Fails, with a message that names this limit, if `value` is past it.
    pub fn check(self, value: u64) -> Result<(), Invalid> {
        if value <= self.max { Ok(()) } else { Err(format!("the limit on {} is {}", self.name, self.max).into()) }
    }
}

/// Types, attributes and regions inside one another in text. An alias starts the count afresh.
pub const NESTING: Limit = Limit { name: "nesting depth", max: 2048 };
/// LLVM's own bound on `iN`.
pub const INTEGER_WIDTH: Limit = Limit { name: "integer width", max: 1 << 23 };
/// The data that a short text can ask for: splats, sparse elements, wide integers.
pub const EXPANDED_BYTES: Limit = Limit { name: "bytes of expanded constant data", max: 1 << 32 };
/// The attributes that one debug-info node gets in MLIR's text: one for each recursive type that it
/// is both in and around. Past that, the edge to it is left out and reported.
pub const DEBUG_NODE_COPIES: Limit = Limit { name: "copies of a debug-info node", max: 64 };
/// Call sites in MLIR's locations, which aliases let a short text double again and again.
pub const COMPOSITE_LOCATIONS: Limit = Limit { name: "nested locations in one function", max: 1 << 22 };
/// Ops remember where they were read as a 32-bit offset.
pub const TEXT_BYTES: Limit = Limit { name: "bytes of MLIR text", max: u32::MAX as u64 - 1 };
/// Brackets inside one another in a `.ll` file, on which LLVM's parser recurses.
pub const LL_NESTING: Limit = Limit { name: "nesting depth in LLVM text", max: 100_000 };

// LLVM can spin or allocate without bound on corrupt input, so the program holds it to a budget: a
// fixed part, and a part that grows with the file.

/// Processor time for reading any file. Writing one gets four times as much.
pub const LLVM_SECONDS: Limit = Limit { name: "seconds for LLVM", max: 2 };
/// More time, for each mebibyte of the file.
pub const LLVM_SECONDS_PER_MIB: Limit = Limit { name: "seconds for LLVM per MiB", max: 20 };
/// Memory for reading any file. Writing one gets four times as much.
pub const LLVM_MEMORY: Limit = Limit { name: "bytes of memory for LLVM", max: 1 << 29 };
/// More memory, for each byte of the file.
pub const LLVM_MEMORY_PER_BYTE: Limit = Limit { name: "bytes of memory for LLVM per byte", max: 400 };
/// The properties of one loop's follow-ups that are read as typed values; the rest stay plain nodes.
pub const FOLLOWUP_PROPERTIES: Limit = Limit { name: "typed follow-up properties of a loop", max: 128 };
/// How far the views of debug info follow scopes or base types, which may form a cycle.
pub const DEBUG_CHAIN: Limit = Limit { name: "nested scopes or base types", max: 4096 };
/// The types that the spelling of one debug-info type names; `...` stands for the rest.
pub const DEBUG_NAME_PARTS: Limit = Limit { name: "parts of a type's name", max: 128 };
/// The length of a demangled name. A symbol that stands for a longer one is shown as it is.
pub const DEMANGLED_BYTES: Limit = Limit { name: "bytes of a demangled name", max: 1 << 16 };
