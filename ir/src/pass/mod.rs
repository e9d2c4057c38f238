//! Passes, and the manager that runs them. The stock ones are in [`passes`](crate::passes).
//!
//! ```
//! use llbridge_ir::llvm::FunctionMut;
//! use llbridge_ir::pass::{FunctionPass, PassContext, PassManager, PassRegistry};
//! use llbridge_ir::{Diagnostic, Module, Traits};
//!
//! #[derive(Default)]
//! struct EraseUnused;
//!
//! impl FunctionPass for EraseUnused {
//!     const NAME: &str = "erase-unused";
//!     const SUMMARY: &str = "Erase ops that have no effect and no use";
//!
//!     fn run(&self, function: &mut FunctionMut<'_>, cx: &PassContext) -> Result<(), Diagnostic> {
//!         for op in function.ops().rev() {
//!             let result = function.op(op).result().filter(|_| function.op(op).kind().has(Traits::PURE));
//!             if result.is_some_and(|result| !function.is_used(result)) {
//!                 cx.passed("erased", function.op(op));
//!                 function.erase(op);
//!             }
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut manager = PassManager::default();
//! let registry = PassRegistry::default().with::<EraseUnused>();
//! manager.add_pipeline(&registry, "builtin.module(llvm.func(erase-unused), symbol-dce)")?;
//! manager.run(&mut Module::new())?;
//! # Ok::<(), Diagnostic>(())
//! ```

mod context;
mod guard;
mod manager;
mod pipeline;
mod timing;

pub use context::PassContext;
#[doc(hidden)]
pub use guard::guarded;
pub use manager::{PassManager, Reports};
pub use pipeline::{PassInfo, PassRegistry, parse_option};
pub use timing::Timing;

use crate::llvm::FunctionMut;
use crate::{Diagnostic, Module};

/// Work on a whole module.
pub trait Pass: Send + Sync + 'static {
    /// Its name in pipelines, its flag, and the category of its remarks.
    const NAME: &str;
    /// One line for `--help`.
    const SUMMARY: &str;
    /// Whether it may change the module. If so, the module is made explicit before it, and verified after.
    const REWRITES: bool = true;
    /// Whether it rewrites an unmarked module rightly too, so that
    /// [`run_keeping_meaning`](PassManager::run_keeping_meaning) need not make that explicit.
    const TAKES_MLIR_MEANING: bool = false;
    /// Whether it may stand in `llvm.func(...)`; see [`PassContext::is_nested`].
    const NESTS: bool = false;

    /// Takes one `key=value` of its options; a key alone has the value `true`.
    fn set_option(&mut self, key: &str, _value: &str) -> Result<(), String> {
        Err(no_such_option(key))
    }

    /// Does the work.
    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic>;
}

/// Work on each function that has a body, in parallel. One that needs something of the module
/// first is a [`Pass`] that calls [`PassContext::for_each_function`].
pub trait FunctionPass: Send + Sync + 'static {
    /// As [`Pass::NAME`].
    const NAME: &str;
    /// As [`Pass::SUMMARY`].
    const SUMMARY: &str;

    /// As [`Pass::set_option`].
    fn set_option(&mut self, key: &str, _value: &str) -> Result<(), String> {
        Err(no_such_option(key))
    }

    /// Does the work on one function.
    fn run(&self, function: &mut FunctionMut<'_>, cx: &PassContext) -> Result<(), Diagnostic>;
}

impl<P: FunctionPass> Pass for P {
    const NAME: &str = <P as FunctionPass>::NAME;
    const SUMMARY: &str = <P as FunctionPass>::SUMMARY;
    const NESTS: bool = true;

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        FunctionPass::set_option(self, key, value)
    }

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        cx.for_each_function(module, |function, cx| FunctionPass::run(self, function, cx))
    }
}

/// The complaint of [`Pass::set_option`] about a key that it does not know.
pub fn no_such_option(key: &str) -> String {
    format!("no such option '{key}'")
}
