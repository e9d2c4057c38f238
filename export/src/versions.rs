//! Modules that came from another version of LLVM: what `ir::versions` asks of this one, and LLVM's own upgrades.

use llbridge_ir::versions::{Llvm, TargetNames};
use llbridge_ir::{self as ir, Diagnostic};
use llbridge_llvm_shim::{self as llvm, GlobalData, GlobalKind, LLVM_MAJOR, inkwell};

use crate::Exporter;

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

impl<'m> Exporter<'m> {
    /// Whether `name` is no intrinsic here, but may be one of the older LLVM that the module came from.
    pub(crate) fn may_be_upgraded(&self, name: &[u8]) -> bool {
        let is_uneven = || str::from_utf8(name).is_ok_and(ir::versions::is_uneven_intrinsic);
        self.origin < LLVM_MAJOR && self.rewrite.is_none() && !llvm::is_intrinsic(name) && is_uneven()
    }

    /// Declares such an intrinsic, for [`upgrade`] to replace or refuse.
    pub(crate) fn declare_outdated(&self, name: &[u8], signature: llvm::Type<'m>) -> crate::Result<llvm::Value<'m>> {
        if let Some(declared) = self.target.named_global(name).filter(|it| it.function_type() == Some(signature)) {
            return Ok(declared);
        }
        let mut data = GlobalData::new(GlobalKind::Function, signature);
        data.name = name.into();
        Ok(self.target.add_global(&data)?)
    }
}

/// Has LLVM upgrade `exported`, if `module` came from another version. An intrinsic that is still unknown
/// then would pass for a plain function and fail only at link time, so it is refused.
pub(crate) fn upgrade(module: &ir::Module, exported: &mut inkwell::module::Module) -> Result<(), Diagnostic> {
    let origin = module.llvm_version();
    if origin == LLVM_MAJOR {
        return Ok(());
    }
    let is_real = |name: &&String| llvm::is_intrinsic(name.as_bytes()) || ir::versions::is_uneven_intrinsic(name);
    if let Some(name) = llvm::upgrade_intrinsics(exported).iter().find(is_real) {
        return Err(ir::versions::refuse_intrinsic(module, name, LLVM_MAJOR));
    }
    if origin < LLVM_MAJOR {
        llvm::upgrade_module(exported);
    }
    Ok(())
}
