//! What the rows cannot say of functions, globals, comdats and named metadata.

use super::checks::{Outcome, alignment, calling_convention, require};
use super::{Linkage, LlvmOp};
use crate::verify::Scope;
use crate::{AttrKind, Location, OpRef, Type, TypeKind};

pub(super) fn comdat(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let mut names = rustc_hash::FxHashSet::default();
    for selector in op.inner().into_iter().flat_map(|inner| inner.ops().map(|id| inner.op(op.ctx, id))) {
        require!(selector.kind() == LlvmOp::ComdatSelector, "may hold only comdat selectors");
        require!(names.insert(selector.attrs().get("sym_name")), "has two selectors of one name");
        let name = selector.attrs().bytes("sym_name").unwrap_or_default();
        require!(
            scope.comdat_selection(name).is_none_or(|first| Some(first) == selector.attrs().get("comdat")),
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
        attrs.u64("addr_space").or(attrs.u64("address_space")) < Some(1 << 24),
        "needs an address space below 2^24"
    );
    if let Some(comdat) = attrs.kind("comdat") {
        let known = matches!(comdat, AttrKind::NestedSymbol { root, path } if path.len() == 1 && scope.has_comdat(*root, &ctx[path[0]]));
        require!(known, "expected comdat symbol");
    }
    require!(op.inner().is_none() || !attrs.has("value"), "cannot have both initializer value and region");
    if let Some(ty) = attrs.ty("function_type") {
        function(op, ty)?;
    }
    require!(op.kind() != LlvmOp::Alias || op.inner().is_some() || attrs.has("value"), "needs an aliasee");
    if !scope.marked {
        return Ok(());
    }
    require!(
        op.kind() == LlvmOp::Func || op.inner().is_none(),
        "has an initialiser region, which a module with 'llbridge.format' writes as a value"
    );
    keys_agree(op)?;
    if let Some(value) = attrs.get("value") {
        scope.check_constant(value, attrs.ty("global_type").unwrap_or_else(|| ctx.ptr_type(op.address_space())))?;
    }
    if let Some((resolver, ty)) = attrs.get("resolver").zip(attrs.ty("resolver_type")) {
        scope.check_constant(resolver, ty)?;
    }
    let mut others = ["personality", "prefix", "prologue"].into_iter().filter_map(|key| attrs.get(key));
    others.try_for_each(|constant| scope.check_typed_constant(constant).map(drop))
}

fn function(op: OpRef<'_>, ty: Type) -> Outcome {
    calling_convention(op)?;
    let TypeKind::Function { params, .. } = &op.ctx[ty] else { return Err("needs a function type".into()) };
    require!(
        op.attrs().array("arg_attrs").is_none_or(|list| list.len() <= params.len()),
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
        Some(LlvmOp::Func) => &["sanitizer", "thread_local_", "tls_model"],
        Some(LlvmOp::Alias) => &["alignment", "comdat", "sanitizer", "section"],
        Some(LlvmOp::IFunc) => &["alignment", "sanitizer"],
        _ => &[],
    };
    if let Some(key) = misplaced.iter().find(|key| attrs.has(key)) {
        return Err(format!("cannot have '{key}'"));
    }
    require!(!attrs.has("addr_space") || !attrs.has("address_space"), "has both 'addr_space' and 'address_space'");
    require!(
        attrs.bytes("sym_visibility").is_none_or(|word| matches!(word, b"public" | b"private" | b"nested")),
        "needs \"public\", \"private\" or \"nested\" as its 'sym_visibility'"
    );
    let is_local = matches!(attrs.enumerated("linkage"), Some(Linkage::Internal | Linkage::Private));
    if let Some(key) = ["visibility_", "dll_storage"].iter().find(|key| is_local && attrs.has(key)) {
        return Err(format!("has local linkage, and so cannot have a '{key}'"));
    }
    let is_declaration = op.kind() == LlvmOp::Global && !attrs.has("value");
    require!(
        !is_declaration || has_linkage_of_declaration(op),
        "needs a value, or 'external' or 'extern_weak' linkage"
    );
    let has_debug_location = matches!(op.location(), Location::Debug(_) | Location::Node(_));
    require!(!has_debug_location || attrs.has("md.dbg"), "has a debug location, which LLVM takes only as 'md.dbg'");
    Ok(())
}

fn has_linkage_of_declaration(op: OpRef<'_>) -> bool {
    matches!(op.attrs().enumerated("linkage"), None | Some(Linkage::External | Linkage::ExternWeak))
}

pub(super) fn named_metadata(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    require!(op.attrs().bytes("metadata_name") != Some(b""), "needs a name");
    let mut items = op.attrs().array("nodes").unwrap_or_default().iter();
    require!(!scope.marked || items.all(|&item| op.ctx[item].as_node().is_some()), "may list only nodes");
    Ok(())
}
