//! Loop metadata: what a `!llvm.loop` node says, as Rust values.

mod annotation;
mod latches;
mod options;
mod properties;
mod text;

pub use annotation::{LoopAnnotation, LoopItem, LoopValue};
pub(crate) use latches::LOOP_KIND;
pub use options::{LoopOptions, LoopOptionsAttr, LoopOptionsBuilder};
pub use properties::LoopProperty;
pub(crate) use text::{GROUP_PREFIX, check_group};
