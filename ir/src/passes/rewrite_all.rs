//! `rewrite-all`, for checking that editing in place loses nothing.

use crate::pass::{Pass, PassContext};
use crate::{Diagnostic, Module};

/// Changes nothing, but has a plug-in write every function and global back to its host. The host's
/// output must then be the same as without the plug-in.
#[derive(Default)]
pub struct RewriteAll;

impl Pass for RewriteAll {
    const NAME: &str = "rewrite-all";
    const SUMMARY: &str = "Change nothing, but make a plug-in write every function back";
    const TAKES_MLIR_MEANING: bool = true;

    fn run(&self, module: &mut Module, _: &PassContext) -> Result<(), Diagnostic> {
        module.mark_all_changed();
        Ok(())
    }
}
