//! What LLVM says with special globals and named metadata, and MLIR at a module's top level.

use super::attributes::holds_nodes;
use super::globals::Symbols;
use super::losses::Losses;
use super::metadata::Nodes;
use crate::dlti::DataLayout;
use crate::llvm::{FlagValue, Linkage, LlvmOp, ModuleFlag, module_key};
use crate::upstream::attributes::{COMPILE_UNITS, LINKER_OPTIONS, NAMED_METADATA_ATTRS, STRUCTORS};
use crate::{Attr, Context, Field, Location, Md, Module, Op, OpRef, Type};

/// What MLIR's own importer calls a global that has no name.
const NAMELESS_GLOBAL: &str = "mlir.llvm.nameless_global_";

/// Names the globals and identified structs that have only numbers.
pub(super) fn name_everything(module: &mut Module, losses: &mut Losses) {
    let unnamed: Vec<_> =
        module.ops().filter_map(OpRef::symbol).filter(|&symbol| module.ctx[symbol].is_empty()).collect();
    losses.add("lack of a name, on a global", unnamed.len());
    let mut names = (0u64..).map(|number| format!("{NAMELESS_GLOBAL}{number}"));
    for symbol in unnamed {
        let name = names.find(|name| module.ctx.find_symbol(name).is_none()).unwrap_or_default();
        module.ctx.set_symbol_name(symbol, name);
    }
    losses.add("lack of a name, on a struct type", module.ctx.name_numbered_structs());
}

/// MLIR's passes read the layout from a spec, and its exporter from the string, which says more.
pub(super) fn state_layout(module: &mut Module, layout: &DataLayout) {
    let (spec, _) = layout.to_spec_as_mlir(&module.ctx);
    module.set_spec(&spec);
    module.set_attr(module_key::DATA_LAYOUT, module.ctx.string(layout.to_string()));
}

/// Turns the lists of constructors and destructors into MLIR's ops, where those can hold them.
pub(super) fn rewrite_structors(module: &mut Module, symbols: &Symbols) {
    for (kind, key, name) in STRUCTORS {
        let target = module.ctx.find_symbol(name).and_then(|symbol| symbols.get(symbol));
        if let Some((id, attrs)) =
            target.and_then(|target| Some((target.op, structors(module.op(target.op), key, symbols)?)))
        {
            (module.body[id].kind, module.body[id].attrs) = (kind.into(), attrs);
        }
    }
}

fn structors(op: OpRef<'_>, key: &str, symbols: &Symbols) -> Option<Attr> {
    let (ctx, attrs) = (op.ctx, op.attrs());
    let is_plain = attrs.all().iter().all(|entry| ["global_type", "linkage", "sym_name", "value"].contains(&&*entry.0));
    (is_plain && attrs.enumerated("linkage") == Some(Linkage::Appending)).then_some(())?;
    let mut lists = [const { Vec::new() }; 3];
    for &item in attrs.array("value")? {
        let &[priority, function, data] = ctx[item].as_array()? else { return None };
        let is_defined =
            symbols.function(op, function).is_some_and(|target| target.has_body && target.address_space == 0);
        let is_variable = |symbol| symbols.get(symbol).is_some_and(|target| target.kind == LlvmOp::Global);
        let has_data = data == Attr::ZERO || ctx[data].as_symbol().is_some_and(is_variable);
        (is_defined && has_data && ctx[priority].as_int().is_some()).then_some(())?;
        lists.iter_mut().zip([function, priority, data]).for_each(|(list, item)| list.push(item));
    }
    Some(ctx.dict([key, "priorities", "data"].into_iter().zip(lists.map(|list| ctx.array(list)))))
}

fn strings(ctx: &Context, md: Md) -> Option<Vec<Attr>> {
    ctx.tuple_operands(md)?.iter().map(|field| Some(ctx.string(&ctx[field.as_str()?]))).collect()
}

fn nodes_of(op: OpRef<'_>, key: &str) -> Vec<Md> {
    op.attrs().array(key).unwrap_or(&[]).iter().filter_map(|&node| op.ctx[node].as_node()).collect()
}

/// Rewrites the module flags, the named metadata and the module's own attributes.
pub(super) fn rewrite_metadata(module: &mut Module, nodes: &mut Nodes) {
    let is_metadata = |op: &OpRef<'_>| matches!(op.cast(), Some(LlvmOp::ModuleFlags | LlvmOp::NamedMetadata));
    for id in module.ops().filter(is_metadata).map(|op| op.id).collect::<Vec<_>>() {
        if module.body[id].kind == LlvmOp::NamedMetadata {
            rewrite_named(module, id, nodes);
            module.body.remove_op(id);
        } else {
            let ctx = &module.ctx;
            let flags = nodes_of(module.op(id), "flags").into_iter().filter_map(|md| flag(ctx, md, &mut nodes.losses));
            module.body[id].attrs = ctx.dict([("flags", ctx.array(flags))]);
        }
    }
    module.set_attr(module_key::METADATA_KINDS, None);
    for (key, value) in module.attrs().all().to_vec() {
        if holds_nodes(&module.ctx, value) {
            nodes.losses.add(format!("attribute '{key}'"), 1);
            module.set_attr(&key, None);
        }
    }
    if !matches!(module.location, Location::Mlir(_)) {
        module.location = Location::Unknown;
    }
}

fn rewrite_named(module: &mut Module, id: Op, nodes: &mut Nodes) {
    let (ctx, op) = (&module.ctx, module.op(id));
    let (name, listed) =
        (String::from_utf8_lossy(op.attrs().bytes("metadata_name").unwrap_or(&[])).into_owned(), nodes_of(op, "nodes"));
    let mut lists: Vec<Vec<Attr>> = listed.iter().filter_map(|&md| strings(ctx, md)).collect();
    let kept = if name == COMPILE_UNITS {
        let units = listed.iter().filter(|&&unit| nodes.debug_info.has(unit));
        let variables =
            units.clone().filter_map(|&unit| ctx[unit].get("globals").as_node()).flat_map(|list| ctx[list].children());
        let unattached = variables.filter(|&variable| !nodes.debug_info.has(variable)).count();
        nodes.losses.add("DIGlobalVariableExpression that no global has", unattached);
        units.count()
    } else if name == LINKER_OPTIONS {
        for options in lists.iter().filter(|options| !options.is_empty()) {
            let attrs = module.ctx.dict([("options", module.ctx.array(options.iter().copied()))]);
            module.push(LlvmOp::LinkerOptions, attrs, None);
        }
        lists.len()
    } else if let Some(&(key, _)) = NAMED_METADATA_ATTRS.iter().find(|row| row.1 == name) {
        lists.retain(|list| list.len() == 1);
        // Only the libraries are a list; the others are one string each.
        let is_list = key == "llvm.dependent_libraries";
        let value = lists.first().map(|first| if is_list { ctx.array(lists.concat()) } else { first[0] });
        module.set_attr(key, value);
        lists.iter().filter(|&list| is_list || *list == lists[0]).count()
    } else {
        0
    };
    nodes.losses.add(format!("operand of '!{name}'"), listed.len() - kept);
}

/// The attribute for the module flag `md`, if MLIR can hold its value.
fn flag(ctx: &Context, md: Md, losses: &mut Losses) -> Option<Attr> {
    let flag = ModuleFlag::from_node(ctx, md)?;
    let key = String::from_utf8_lossy(&flag.key).into_owned();
    let number = |operand: Field| u32::try_from(ctx.unsigned_operand(operand)?).ok();
    let value = match (&flag.value, key.as_str()) {
        (FlagValue::ProfileSummary(_), "ProfileSummary") | (FlagValue::CgProfile(_), "CG Profile") => {
            Some(flag.value.clone())
        }
        (_, "ProfileSummary" | "CG Profile") => None,
        (FlagValue::Int(_) | FlagValue::String(_), _) => Some(flag.value.clone()),
        (&FlagValue::Other(operand), _) => number(operand).map(|number| {
            losses.add(format!("type of module flag '{key}', which becomes {}", ctx.show_type(Type::I32)), 1);
            FlagValue::Int(number.cast_signed())
        }),
        _ => None,
    };
    losses.add(format!("module flag '{key}'"), usize::from(value.is_none()));
    Some(ModuleFlag { value: value?, ..flag }.to_attr(ctx))
}
