//! Functions, globals, aliases and ifuncs: their attributes and initialisers.

use super::attributes::Dictionaries;
use super::fold::Addresses;
use super::literals;
use super::locations::Locations;
use crate::llvm::{Linkage, LlvmOp, Visibility, attachment, key, key_name};
use crate::upstream::attributes::Place;
use crate::{Attr, Context, Location, Module, Op, OpRef, Type};

/// Whether `op` defines something that has an address.
pub(super) fn is_global(op: OpRef<'_>) -> bool {
    matches!(op.cast(), Some(LlvmOp::Func | LlvmOp::Global | LlvmOp::Alias | LlvmOp::IFunc))
}

/// The address space of the global `op`, where functions are in `program_space`.
pub(super) fn address_space(op: OpRef<'_>, program_space: u32) -> u32 {
    let returned = || {
        let body = op.inner()?;
        Some(&op.ctx[body.op(op.ctx, body.last_op(body.entry()?)?).operand_type(0)])
    };
    match (op.cast(), returned()) {
        (Some(LlvmOp::Func), _) if !op.attrs().has(key::ADDR_SPACE) => program_space,
        (Some(LlvmOp::Alias), Some(&crate::TypeKind::Ptr(space))) => space,
        _ => op.address_space(),
    }
}

/// Rewrites the attributes of the top-level op `id` that stand for metadata or function attributes.
pub(super) fn rewrite_metadata(module: &mut Module, id: Op, dicts: &mut Dictionaries) -> Result<(), String> {
    let (Module { ctx, body, .. }, all) = (module, [Place::FunctionOrCall, Place::Function, Place::Definition]);
    let is_function = body[id].kind == LlvmOp::Func;
    let count =
        if is_function { 2 + usize::from(body.inner(id).is_some_and(|body| body.entry().is_some())) } else { 0 };
    let mut attrs = dicts.rewrite(ctx, body[id].kind, body[id].attrs, &all[..count])?;
    if let (Location::Mlir(location), true) = (body[id].location, is_function) {
        dicts.nodes.make_all_in(ctx, location)?;
        if let Some(subprogram) = Locations::new(ctx, &dicts.nodes).subprogram(location) {
            attrs = attachment::set(ctx, attrs, "dbg", &[subprogram]);
        }
    }
    (body[id].attrs, body[id].location) = (attrs, Location::Unknown);
    Ok(())
}

/// The attributes of the global `op` with all that is implied, given what its region returns.
pub(super) fn explicit_attrs(
    op: OpRef<'_>,
    has_body: bool,
    returned: Option<Attr>,
    addresses: &Addresses,
) -> Result<Attr, String> {
    let (ctx, attrs): (&Context, _) = (op.ctx, op.attrs());
    let linkage = attrs.enumerated(key::LINKAGE).unwrap_or(Linkage::External);
    let mut changes: Vec<(&str, Option<Attr>)> = Vec::new();

    let hidden =
        attrs.enumerated(key::VISIBILITY).is_some_and(|visibility: Visibility| visibility != Visibility::Default);
    let local = matches!(linkage, Linkage::Internal | Linkage::Private);
    if local {
        changes.push((key_name::VISIBILITY, None));
    }
    if local || (hidden && linkage != Linkage::ExternWeak) {
        changes.push((key_name::DSO_LOCAL, Some(Attr::UNIT)));
    }
    let address = op.symbol().and_then(|symbol| addresses.0.get(&symbol));
    if let Some(&crate::TypeKind::Ptr(space)) = address.map(|&ty| &ctx[ty])
        && space != op.address_space()
    {
        changes.push((key_name::ADDR_SPACE, Some(ctx.int(Type::I32, space))));
    }
    match (op.cast(), attrs.ty(key::GLOBAL_TYPE)) {
        (Some(LlvmOp::Global), Some(ty)) => {
            let stated = attrs.get(key::VALUE).map(|value| literals::constant(ctx, value, ty)).transpose()?;
            let value = returned.or(stated.map(|value| addresses.in_space(ctx, value, ty)));
            changes.push((
                key_name::VALUE,
                match linkage {
                    Linkage::External => value,
                    Linkage::ExternWeak => None,
                    _ => value.or(Some(Attr::UNDEF)),
                },
            ));
        }
        (Some(LlvmOp::Alias), _) => changes.push((key_name::VALUE, returned.or(attrs.get(key::VALUE)))),
        (Some(LlvmOp::IFunc), _) => {
            let resolver = attrs.symbol(key::RESOLVER).and_then(|symbol| addresses.0.get(&symbol));
            changes.extend(resolver.map(|&ty| (key_name::RESOLVER_TYPE, Some(ctx.type_attr(ty)))));
        }
        _ if !has_body => changes.push((key_name::PERSONALITY, None)),
        _ => {}
    }
    changes.retain(|(key, value)| attrs.get(key) != *value);
    if changes.is_empty() {
        return Ok(op.body[op.id].attrs);
    }
    let kept = attrs.all().iter().filter(|entry| changes.iter().all(|change| entry.0 != change.0)).cloned();
    Ok(ctx.dict(kept.chain(changes.iter().filter_map(|&(key, value)| Some((key.into(), value?))))))
}
