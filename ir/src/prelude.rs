//! What most tools need, in one `use`.

pub use rayon::iter::ParallelIterator as _;

pub use crate::llvm::{
    Call, Constant, Function, FunctionMut, FunctionRef, Linkage, LlvmBuilder, LlvmOp, LlvmView, key,
};
pub use crate::pass::{FunctionPass, Pass, PassContext, PassManager};
pub use crate::{Attr, Block, Diagnostic, Editor, Location, Module, Op, OpRef, Symbol, Type, Value};
