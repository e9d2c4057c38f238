//! What the rows cannot say of functions, globals, comdats and named metadata.

use super::checks::{Outcome, alignment, calling_convention, require};
use super::{Linkage, LlvmOp, key, key_name};
use crate::verify::Scope;
use crate::{AttrKind, Location, OpRef, Type, TypeKind};

pub(super) fn comdat(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let mut names = rustc_hash::FxHashSet::default();
    for selector in op.inner().into_iter().flat_map(|inner| inner.ops().map(|id| inner.op(op.ctx, id))) {
        require!(selector.kind() == LlvmOp::ComdatSelector, "may hold only comdat selectors");
        require!(names.insert(selector.attrs().get(key::SYM_NAME)), "has two selectors of one name");
        let name = selector.attrs().bytes(key::SYM_NAME).unwrap_or_default();
        require!(
            scope.comdat_selection(name).is_none_or(|first| Some(first) == selector.attrs().get(key::COMDAT)),
            "gives '{}' another kind than an earlier table does",
            String::from_utf8_lossy(name)
        );
    }
    Ok(())
}

pub(super) fn global(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let (ctx, attrs) = (op.ctx, op.attrs());
    alignment(op, scope)?;
    require!(
        attrs.u64(key::ADDR_SPACE).or(attrs.u64(key::IFUNC_ADDR_SPACE)) < Some(1 << 24),
        "needs an address space below 2^24"
    );
    if let Some(comdat) = attrs.kind(key::COMDAT) {
        let known = match comdat {
            AttrKind::NestedSymbol { root, path } => path.len() == 1 && scope.has_comdat(*root, path[0]),
            _ => false,
        };
        require!(known, "expected comdat symbol");
    }
    require!(op.inner().is_none() || !attrs.has(key::VALUE), "cannot have both initializer value and region");
    if let Some(ty) = attrs.ty(key::FUNCTION_TYPE) {
        function(op, ty)?;
    }
    require!(op.kind() != LlvmOp::Alias || op.inner().is_some() || attrs.has(key::VALUE), "needs an aliasee");
    if !scope.marked {
        return Ok(());
    }
    require!(
        op.kind() == LlvmOp::Func || op.inner().is_none(),
        "has an initialiser region, which a module with 'llbridge.format' writes as a value"
    );
    keys_agree(op)?;
    if let Some(value) = attrs.get(key::VALUE) {
        scope.check_constant(value, attrs.ty(key::GLOBAL_TYPE).unwrap_or_else(|| ctx.ptr_type(op.address_space())))?;
    }
    if let Some((resolver, ty)) = attrs.get(key::RESOLVER).zip(attrs.ty(key::RESOLVER_TYPE)) {
        scope.check_constant(resolver, ty)?;
    }
    let mut others =
        [key_name::PERSONALITY, key_name::PREFIX, key_name::PROLOGUE].into_iter().filter_map(|key| attrs.get(key));
    Ok(others.try_for_each(|constant| scope.check_typed_constant(constant).map(drop))?)
}

fn function(op: OpRef<'_>, ty: Type) -> Outcome {
    calling_convention(op)?;
    let TypeKind::Function { params, .. } = &op.ctx[ty] else { return Err("needs a function type".into()) };
    require!(
        op.attrs().array(key::ARG_ATTRS).is_none_or(|list| list.len() <= params.len()),
        "has more 'arg_attrs' than parameters"
    );
    let Some((body, entry)) = op.inner().and_then(|body| Some((body, body.entry()?))) else {
        require!(has_linkage_of_declaration(op), "external functions must have 'external' or 'extern_weak' linkage");
        return Ok(());
    };
    let types = body.arguments(entry).iter().take(params.len()).map(|&argument| body[argument].ty);
    require!(types.eq(params.iter().copied()), "needs an entry block whose arguments start with the parameters");
    Ok(())
}

/// Checks that each key of the global `op` means something for its kind, and agrees with the others.
fn keys_agree(op: OpRef<'_>) -> Outcome {
    let attrs = op.attrs();
    let misplaced: &[&str] = match op.cast() {
        Some(LlvmOp::Func) => &[key_name::SANITIZER, key_name::THREAD_LOCAL, key_name::TLS_MODEL],
        Some(LlvmOp::Alias) => &[key_name::ALIGNMENT, key_name::COMDAT, key_name::SANITIZER, key_name::SECTION],
        Some(LlvmOp::IFunc) => &[key_name::ALIGNMENT, key_name::SANITIZER],
        _ => &[],
    };
    if let Some(key) = misplaced.iter().find(|key| attrs.has(key)) {
        return Err(format!("cannot have '{key}'"));
    }
    require!(
        !attrs.has(key::ADDR_SPACE) || !attrs.has(key::IFUNC_ADDR_SPACE),
        "has both 'addr_space' and 'address_space'"
    );
    require!(
        attrs.bytes(key::SYM_VISIBILITY).is_none_or(|word| matches!(word, b"public" | b"private" | b"nested")),
        "needs \"public\", \"private\" or \"nested\" as its 'sym_visibility'"
    );
    let is_local = matches!(attrs.enumerated(key::LINKAGE), Some(Linkage::Internal | Linkage::Private));
    if let Some(key) = [key_name::VISIBILITY, key_name::DLL_STORAGE].iter().find(|key| is_local && attrs.has(key)) {
        return Err(format!("has local linkage, and so cannot have a '{key}'"));
    }
    let is_declaration = op.kind() == LlvmOp::Global && !attrs.has(key::VALUE);
    require!(
        !is_declaration || has_linkage_of_declaration(op),
        "needs a value, or 'external' or 'extern_weak' linkage"
    );
    let has_debug_location = matches!(op.location(), Location::Debug(_) | Location::Node(_));
    require!(!has_debug_location || attrs.has("md.dbg"), "has a debug location, which LLVM takes only as 'md.dbg'");
    Ok(())
}

fn has_linkage_of_declaration(op: OpRef<'_>) -> bool {
    matches!(op.attrs().enumerated(key::LINKAGE), None | Some(Linkage::External | Linkage::ExternWeak))
}

pub(super) fn named_metadata(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    require!(op.attrs().bytes(key::METADATA_NAME) != Some(b""), "needs a name");
    let mut items = op.attrs().array(key::NODES).unwrap_or_default().iter();
    require!(!scope.marked || items.all(|&item| op.ctx[item].as_node().is_some()), "may list only nodes");
    Ok(())
}
