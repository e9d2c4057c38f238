//! The types and module properties that only other versions of LLVM than MLIR's have.

use super::MLIR;
use crate::core::walk::Item;
use crate::dlti::DataLayout;
use crate::llvm::ModuleAsm;
use crate::{Diagnostic, Module, Type, TypeKind};

pub(super) fn refuse(module: &Module, layout: &DataLayout) -> Result<(), Diagnostic> {
    let what = if let Some(ty) = missing_type(module) {
        format!("the type '{}'", module.ctx.show_type(ty))
    } else if layout.needs_llvm_23() {
        format!("the data layout '{layout}'")
    } else if module.assembly().unwrap_or_default().iter().any(ModuleAsm::has_target) {
        "the target of module-level assembly".into()
    } else {
        return Ok(());
    };
    Err(module.error(format!("{} cannot express {what}", MLIR.release)))
}

fn missing_type(module: &Module) -> Option<Type> {
    let is_missing = |ty: &Type| matches!(module.ctx[*ty], TypeKind::Byte(_) | TypeKind::X86Mmx);
    // Reading the table is much quicker than a walk, but it has types that are no longer used too.
    (0..module.ctx.counts().types).map(Type::at).find(is_missing)?;
    let mut found = None;
    module.for_each_item(|item| {
        if let (Item::Type(ty), None) = (item, found) {
            found = Some(ty).filter(is_missing);
        }
    });
    found
}
