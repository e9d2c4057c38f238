//! Making a module explicit for the sake of passes, and giving it MLIR's meaning again after them.

use super::from_mlir::{left_out_warning, rewrite_all_but_kernels, take_nested_modules};
use super::to_mlir::{self, Origin};
use crate::{Diagnostic, Module, Op};

/// The nested modules of a module that has been made explicit, which has no place for them.
pub(crate) struct NestedModules(Vec<Op>);

/// [`make_explicit`](super::make_explicit) for an unmarked module, but with its nested modules and
/// the attributes of its kernels kept for [`back_to_mlir`].
pub(crate) fn from_mlir(module: &mut Module) -> Result<(NestedModules, Vec<Diagnostic>), Diagnostic> {
    let nested = NestedModules(take_nested_modules(module));
    Ok((nested, rewrite_all_but_kernels(module)?))
}

/// [`to_upstream`](super::to_upstream), with the nested modules put back. Where that would refuse, the module stays
/// explicit, so that the work of the passes is not lost. The result is the warnings.
pub(crate) fn back_to_mlir(module: &mut Module, NestedModules(nested): NestedModules) -> Vec<Diagnostic> {
    let mut rewritten = module.clone();
    match to_mlir::rewrite(&mut rewritten, Origin::Mlir) {
        Ok(warnings) => {
            *module = rewritten;
            let block = module.block();
            nested.into_iter().for_each(|op| module.body.insert_op(op, block, None));
            warnings
        }
        Err(refusal) => {
            let message = format!("{}, so the output is in llbridge's format, which is not for MLIR", refusal.message);
            let left_out = nested.into_iter().map(|op| left_out_warning(module.op(op)));
            [Diagnostic { message, ..refusal }.into_warning()].into_iter().chain(left_out).collect()
        }
    }
}
