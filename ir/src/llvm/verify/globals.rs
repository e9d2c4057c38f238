//! LLVM's rules for the linkage and types of the functions and globals of a marked module.

use super::signatures;
use crate::llvm::checks::{Outcome, require};
use crate::llvm::{Definition, Linkage, LlvmOp, key};
use crate::verify::Scope;
use crate::{OpRef, Type, TypeKind};

/// Checks `op`, which stands at the top level and fits its row.
pub(super) fn verify(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let Some(definition) = Definition::of(op) else { return Ok(()) };
    let (attrs, linkage) = (op.attrs(), definition.linkage());
    require!(!is_declaration(op) || !attrs.has(key::COMDAT), "is a declaration to the linker, and so in no comdat");
    let is_linkage_taken = match linkage {
        Linkage::Common => op.kind() == LlvmOp::Global && !attrs.has(key::CONSTANT) && !attrs.has(key::COMDAT),
        Linkage::Appending => attrs.ty(key::GLOBAL_TYPE).is_some_and(|ty| matches!(op.ctx[ty], TypeKind::Array { .. })),
        Linkage::ExternWeak => is_declaration(op),
        _ => true,
    };
    require!(is_linkage_taken, "cannot have '{linkage}' linkage as it is");
    if let Some(ty) = attrs.ty(key::GLOBAL_TYPE) {
        let holds_values = !matches!(op.ctx[ty], TypeKind::Void | TypeKind::Label | TypeKind::Function { .. });
        require!(
            holds_values && ![Type::TOKEN, Type::METADATA].contains(&ty),
            "cannot hold '{}'",
            op.ctx.show_type(ty)
        );
        scope.check_well_formed(ty)?;
    }
    if op.kind() == LlvmOp::Alias && linkage != Linkage::AvailableExternally {
        let aliasee = attrs.symbol(key::VALUE).and_then(|symbol| scope.definition(symbol).ok());
        require!(!aliasee.is_some_and(is_declaration), "must point to a definition");
    }
    attrs.ty(key::FUNCTION_TYPE).map_or(Ok(()), |ty| verify_function(op, definition, ty, scope))
}

fn is_declaration(op: OpRef<'_>) -> bool {
    let lacks_contents = match op.cast() {
        Some(LlvmOp::Func) => op.inner().is_none(),
        Some(LlvmOp::Global) => !op.attrs().has(key::VALUE),
        _ => false,
    };
    lacks_contents || op.attrs().enumerated(key::LINKAGE) == Some(Linkage::AvailableExternally)
}

fn verify_function(op: OpRef<'_>, definition: Definition<'_>, ty: Type, scope: &Scope<'_>) -> Outcome {
    let TypeKind::Function { result, params, .. } = &op.ctx[ty] else { return Ok(()) };
    scope.check_well_formed(ty)?;
    if op.ctx[definition.symbol].starts_with(b"llvm.") {
        require!(op.inner().is_none(), "has the name of an intrinsic, and so can have no body");
    } else {
        let is_for_intrinsics =
            |ty: Type| matches!(op.ctx[ty], TypeKind::Token | TypeKind::Metadata | TypeKind::X86Amx);
        if let Some(ty) = op.ctx[ty].children().find(|&ty| is_for_intrinsics(ty)) {
            return Err(format!("is no intrinsic, and so cannot take or give '{}'", op.ctx.show_type(ty)));
        }
    }
    require!(op.inner().is_some() || !op.attrs().has(key::PERSONALITY), "has a 'personality', but no body");
    signatures::verify_values(op, params.iter().copied(), *result)
}
