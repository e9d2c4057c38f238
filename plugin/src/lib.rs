//! Runs llbridge's passes inside clang, lld, opt and rustc.
//!
//! A `cdylib` that depends on this crate is a pass plug-in. It names its passes with [`plugin!`]:
//!
//! ```ignore
//! use llbridge_plugin::prelude::*;
//!
//! #[derive(Default)]
//! struct NoInline;
//!
//! impl FunctionPass for NoInline {
//!     const NAME: &str = "no-inline";
//!     const SUMMARY: &str = "Keep every function out of line";
//!
//!     fn run(&self, function: &mut FunctionMut<'_>, _: &PassContext) -> Result<(), Diagnostic> {
//!         function.header().remove_attribute("alwaysinline").add_attribute("noinline", "");
//!         Ok(())
//!     }
//! }
//!
//! llbridge_plugin::plugin!(NoInline => Start);
//! ```
//!
//! The crate's own `libllbridge_plugin.so` is a plug-in that names none. Every plug-in reads these variables:
//!
//! | Variable | Meaning |
//! |---|---|
//! | `LLBRIDGE_PASSES` | a pipeline of stock passes and the plug-in's own, to run instead of those that it names |
//! | `LLBRIDGE_AT` | `start`, `last` or `lto`: the [`Place`] of all passes |
//! | `LLBRIDGE_THREADS` | how many threads work on functions; by default only the host's own |
//!
//! A plug-in takes LLVM from its host. Cargo applies that to all that it builds at once, so build a plug-in
//! by a command of its own.

#![deny(unsafe_code)]

#[cfg(panic = "abort")]
compile_error!("a plug-in must not be built with `panic = \"abort\"`, under which a pass's panic would kill its host");

mod guest;
mod schedule;
mod threads;

#[doc(hidden)]
pub use inventory;
pub use llbridge::{self, ir, prelude};
pub use schedule::Place;
#[doc(hidden)]
pub use schedule::{Entry, Listed};

/// Names the passes of a plug-in, each with its [`Place`]: `plugin!(Check => Start, Count => Last)`.
/// Those of one place run in the order given. Each is a [`Pass`](prelude::Pass) that has a `Default`.
#[macro_export]
macro_rules! plugin {
    ($($pass:ty => $place:ident),* $(,)?) => {
        $crate::inventory::submit! {
            $crate::Listed(&[$($crate::Entry::of::<$pass>($crate::Place::$place)),*])
        }
    };
}

llbridge_llvm_shim::export_guest!(guest::Plugin);
