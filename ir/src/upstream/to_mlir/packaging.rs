//! What bitcode holds beside the program, and MLIR's text has no place for.

use crate::Module;
use crate::llvm::losses::Losses;
use crate::llvm::{Lto, hints, module_key};

/// Leaves out the order of uses, which only steers LLVM's passes, and the LTO summary, which LLVM derives.
pub(super) fn remove(module: &mut Module, losses: &mut Losses) {
    let in_functions = module.map_bodies(|_, body| std::mem::take(&mut body.use_orders).len());
    let of_globals = std::mem::take(&mut module.body.use_orders).len();
    losses.add(hints::USE_ORDER, of_globals + in_functions.iter().sum::<usize>());

    losses.add(hints::LTO_SUMMARY, usize::from(module.lto() != Lto::default()));
    module.set_lto(Lto::default());
    module.set_attr(module_key::USED_BY_OTHER_HALF, None);
}
