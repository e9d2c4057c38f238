//! How a marked module spells LLVM's attributes of functions, calls, arguments and variables.
//!
//! Those of a function or call are the items of its `passthrough`, and those of a variable the
//! items of its `target_specific_attrs`. `memory` is `memory_effects`, and a function's
//! `vscale_range` has its own key too.
//!
//! | LLVM | item |
//! |---|---|
//! | `nounwind`, `"flag"` | `"nounwind"`, `"flag"` |
//! | `"key"="value"` | `["key", "value"]` |
//! | `alignstack(16)`, `uwtable` | `["alignstack", "16"]`, `["uwtable", "2"]`: LLVM's integer, as text |
//! | `preallocated(i32)` | `["preallocated", i32]` |
//! | `"nounwind"="x"`, a string attribute named like one of LLVM's | `#llvm.string_attribute<"nounwind", "x">` |
//!
//! Those of an argument or result are the entries of its dictionary in `arg_attrs` or `res_attrs`.
//!
//! | LLVM | entry |
//! |---|---|
//! | `noundef`, `align 8`, `byval(i32)` | `llvm.noundef`, `llvm.align = 8 : i64`, `llvm.byval = i32` |
//! | `captures(none)`, `captures(address)` | `llvm.nocapture`, `llvm.captures = #llvm.captures<address>` |
//! | `nofpclass(nan)` | `llvm.nofpclass = #llvm.fpclass<nan>` |
//! | `range(i8 0, 5)` | `llvm.range = #llvm.constant_range<i8, 0, 5>` |
//! | `initializes((0, 4), (8, 12))` | `llvm.initializes = array<i64: 0, 4, 8, 12>` |
//! | string attributes | `llvm.passthrough = [...]`, with items as above |

/// What the keys of an argument's or result's attributes start with.
pub const PREFIX: &str = "llvm.";
/// The key of an argument's or result's string attributes.
pub const PASSTHROUGH: &str = "llvm.passthrough";
/// The key for `captures(none)`.
pub const NO_CAPTURE: &str = "llvm.nocapture";
/// The record of a string attribute that has the name of one of LLVM's own.
pub const STRING_ATTRIBUTE: &str = "llvm.string_attribute";
/// The record of a range: a type, a lower bound and an upper bound that is not included.
pub const CONSTANT_RANGE: &str = "llvm.constant_range";
/// The record of a function's `vscale_range`, with `minRange` and `maxRange`.
pub const VSCALE_RANGE: &str = "llvm.vscale_range";
