//! Modules that came from another version of LLVM: what `ir::versions` asks of this one, and LLVM's own upgrades.

use llbridge_ir::versions::{Llvm, TargetNames};
use llbridge_ir::{self as ir, Diagnostic};
use llbridge_llvm_shim::{self as llvm, LLVM_MAJOR, inkwell};

/// The LLVM of this build.
pub(crate) struct Linked;

impl Llvm for Linked {
    fn version(&self) -> u32 {
        LLVM_MAJOR
    }

    fn upgrade_layout(&self, layout: &str, triple: &str) -> String {
        llvm::upgrade_layout(layout, triple)
    }

    fn target_names(&self, triple: &str) -> Option<TargetNames> {
        llvm::target_names(triple).map(|(processors, features)| TargetNames { processors, features })
    }
}

/// Has LLVM upgrade `exported`, if `module` came from another version. An intrinsic that is still unknown
/// then would pass for a plain function and fail only at link time, so it is refused.
pub(crate) fn upgrade(module: &ir::Module, exported: &mut inkwell::module::Module) -> Result<(), Diagnostic> {
    let origin = module.llvm_version();
    if origin == LLVM_MAJOR {
        return Ok(());
    }
    llvm::upgrade_intrinsics(exported).map_err(|name| {
        let error = module.error(format!("LLVM {LLVM_MAJOR} cannot express the intrinsic '{name}' of LLVM {origin}"));
        let declaration = module.ctx.find_symbol(&name).and_then(|symbol| module.symbol_table().get(symbol));
        error.at(declaration.and_then(ir::OpRef::position))
    })?;
    if origin < LLVM_MAJOR {
        llvm::upgrade_module(exported);
    }
    Ok(())
}
