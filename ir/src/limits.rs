//! Every limit on input, in one place. Each is far above what compilers emit.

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
    pub fn check(self, value: u64) -> Result<(), String> {
        if value <= self.max { Ok(()) } else { Err(format!("the limit on {} is {}", self.name, self.max)) }
    }
}

/// Types, attributes and regions inside one another in text. An alias starts the count afresh.
pub const NESTING: Limit = Limit { name: "nesting depth", max: 2048 };
/// LLVM's own bound on `iN`.
pub const INTEGER_WIDTH: Limit = Limit { name: "integer width", max: 1 << 23 };
/// The data that a short text can ask for: splats, sparse elements, wide integers.
pub const EXPANDED_BYTES: Limit = Limit { name: "bytes of expanded constant data", max: 1 << 28 };
/// Ops remember where they were read as a 32-bit offset.
pub const TEXT_BYTES: Limit = Limit { name: "bytes of MLIR text", max: u32::MAX as u64 - 1 };
