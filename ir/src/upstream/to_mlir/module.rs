//! What LLVM says with special globals and named metadata, and MLIR at a module's top level.

use super::attributes::holds_nodes;
use super::globals::Symbols;
use super::metadata::Nodes;
use super::{MLIR, Origin};
use crate::dlti::DataLayout;
use crate::llvm::losses::Losses;
use crate::llvm::{
    CgProfileEntry, FlagBehavior, FlagValue, Linkage, LlvmOp, ModuleFlag, ProfileSummary, hints, key, key_name,
    module_key,
};
use crate::upstream::attributes::{COMPILE_UNITS, LINKER_OPTIONS, NAMED_METADATA_ATTRS, STRUCTORS};
use crate::{Attr, Context, Diagnostic, Location, Md, Module, Op, OpRef};

/// What MLIR's own importer calls a global that has no name.
const NAMELESS_GLOBAL: &str = "mlir.llvm.nameless_global_";

/// Names the globals and identified structs that have only numbers.
pub(super) fn name_everything(module: &mut Module, losses: &mut Losses) {
    let unnamed: Vec<_> =
        module.ops().filter_map(OpRef::symbol).filter(|&symbol| module.ctx[symbol].is_empty()).collect();
    losses.add(hints::UNNAMED_GLOBAL, unnamed.len());
    let mut names = (0u64..).map(|number| format!("{NAMELESS_GLOBAL}{number}"));
    for symbol in unnamed {
        let name = names.find(|name| module.ctx.find_symbol(name).is_none()).unwrap_or_default();
        module.ctx.set_symbol_name(symbol, name);
    }
    losses.add(hints::UNNAMED_STRUCT, module.ctx.name_numbered_structs());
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
    let is_plain = attrs.all().iter().all(|entry| {
        [key_name::GLOBAL_TYPE, key_name::LINKAGE, key_name::SYM_NAME, key_name::VALUE].contains(&&*entry.0)
    });
    (is_plain && attrs.enumerated(key::LINKAGE) == Some(Linkage::Appending)).then_some(())?;
    let mut lists = [const { Vec::new() }; 3];
    for &item in attrs.array(key::VALUE)? {
        let &[priority, function, data] = ctx[item].as_array()? else { return None };
        let is_defined =
            symbols.function(op, function).is_some_and(|target| target.has_body && target.address_space == 0);
        // MLIR's exporter drops the data, which ties the entry to a comdat.
        (is_defined && data == Attr::ZERO && ctx[priority].as_int().is_some()).then_some(())?;
        lists.iter_mut().zip([function, priority, data]).for_each(|(list, item)| list.push(item));
    }
    Some(ctx.dict([key, key_name::PRIORITIES, key_name::DATA].into_iter().zip(lists.map(|list| ctx.array(list)))))
}

fn strings(ctx: &Context, md: Md) -> Option<Vec<Attr>> {
    ctx.tuple_operands(md)?.iter().map(|field| Some(ctx.string(&ctx[field.as_str()?]))).collect()
}

fn nodes_of(op: OpRef<'_>, key: &str) -> Vec<Md> {
    op.attrs().array(key).unwrap_or(&[]).iter().filter_map(|&node| op.ctx[node].as_node()).collect()
}

/// Rewrites the module flags, the named metadata and the module's own attributes.
pub(super) fn rewrite_metadata(module: &mut Module, nodes: &mut Nodes) -> Result<(), Diagnostic> {
    let is_metadata = |op: &OpRef<'_>| matches!(op.cast(), Some(LlvmOp::ModuleFlags | LlvmOp::NamedMetadata));
    for id in module.ops().filter(is_metadata).map(|op| op.id).collect::<Vec<_>>() {
        let rewrite = if module.body[id].kind == LlvmOp::NamedMetadata { rewrite_named } else { rewrite_flags };
        rewrite(module, id, nodes).map_err(|what| MLIR.refuse(module.op(id), module.op(id), what))?;
    }
    nodes.losses.add(hints::SOURCE_FILENAME, usize::from(module.names_a_source()));
    module.set_attr(module_key::METADATA_KINDS, None);
    for (key, value) in module.attrs().all().to_vec() {
        if holds_nodes(&module.ctx, value) {
            nodes.losses.add(hints::foreign_attribute(&key), 1);
            module.set_attr(&key, None);
        }
    }
    if !matches!(module.location, Location::Mlir(_)) {
        module.location = Location::Unknown;
    }
    Ok(())
}

fn rewrite_named(module: &mut Module, id: Op, nodes: &mut Nodes) -> Result<(), String> {
    let (ctx, op) = (&module.ctx, module.op(id));
    let (name, listed) = (
        String::from_utf8_lossy(op.attrs().bytes(key::METADATA_NAME).unwrap_or(&[])).into_owned(),
        nodes_of(op, key_name::NODES),
    );
    let mut lists: Vec<Vec<Attr>> = listed.iter().filter_map(|&md| strings(ctx, md)).collect();
    let kept = if name == COMPILE_UNITS {
        let units = listed.iter().filter(|&&unit| nodes.debug_info.has(unit));
        let variables = units
            .clone()
            .filter_map(|&unit| ctx[unit].get_or_null("globals").as_node())
            .flat_map(|list| ctx[list].children());
        let unattached = variables.filter(|&variable| !nodes.debug_info.has(variable)).count();
        nodes.losses.add(hints::debug_info("DIGlobalVariableExpression that no global has"), unattached);
        units.count()
    } else if name == LINKER_OPTIONS {
        for options in lists.iter().filter(|options| !options.is_empty()) {
            let attrs = module.ctx.dict([(key_name::OPTIONS, module.ctx.array(options.iter().copied()))]);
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
    if name == "llvm.gcov" && module.ctx.find_symbol("__llvm_gcov_writeout").is_some() {
        nodes.losses.add(hints::COVERAGE_FILES, listed.len());
    } else if kept < listed.len() {
        nodes.losses.add(hints::named_metadata(&name)?, listed.len() - kept);
    }
    module.body.remove_op(id);
    Ok(())
}

fn rewrite_flags(module: &mut Module, id: Op, nodes: &mut Nodes) -> Result<(), String> {
    let (ctx, mut flags) = (&module.ctx, Vec::new());
    for &item in module.op(id).attrs().array(key_name::FLAGS).unwrap_or(&[]) {
        let flag = ModuleFlag::from_attr(ctx, item).map_err(|_| "a module flag without a behaviour and a key")?;
        flags.extend(fit_flag(ctx, flag, nodes.origin, &mut nodes.losses)?.map(|flag| flag.to_attr(ctx)));
    }
    module.body[id].attrs = ctx.dict([(key_name::FLAGS, ctx.array(flags))]);
    Ok(())
}

/// `flag` as MLIR can hold it, unless it is left out.
fn fit_flag(
    ctx: &Context,
    mut flag: ModuleFlag,
    origin: Origin,
    losses: &mut Losses,
) -> Result<Option<ModuleFlag>, String> {
    let key = String::from_utf8_lossy(&flag.key).into_owned();
    let number = match flag.value {
        FlagValue::Other(operand) => ctx.unsigned_operand(operand).and_then(|number| u32::try_from(number).ok()),
        _ => None,
    };
    let has_own_syntax = [ProfileSummary::KEY, CgProfileEntry::KEY].contains(&key.as_str());
    match (&flag.value, number) {
        (FlagValue::CgProfile(_), _) => {}
        (FlagValue::ProfileSummary(_), _) if origin == Origin::Mlir => {}
        // MLIR's exporter widens the cut-offs, so the summary would clash with its equal in another module.
        (FlagValue::ProfileSummary(_), _) if has_own_syntax => {
            losses.add(hints::SUMMARY_BEHAVIOR, usize::from(flag.behavior != FlagBehavior::Override));
            flag.behavior = FlagBehavior::Override;
        }
        (FlagValue::Int(_) | FlagValue::String(_), _) if !has_own_syntax => {}
        (_, Some(number)) if !has_own_syntax => {
            losses.add(hints::flag_width(&key)?, 1);
            flag.value = FlagValue::Int(number.cast_signed());
        }
        _ => {
            losses.add(hints::module_flag(&key)?, 1);
            return Ok(None);
        }
    }
    Ok(Some(flag))
}
