//! What MLIR says at a module's top level and LLVM says with special globals and named metadata.

use rustc_hash::FxHashMap;

use super::attributes::Dictionaries;
use super::debug_info::unit_of;
use super::fold::Addresses;
use super::metadata::Nodes;
use crate::dlti::{DataLayout, SpecKind};
use crate::llvm::{Linkage, LlvmOp, attachment, key, key_name, module_key};
use crate::upstream::attributes::{COMPILE_UNITS, LINKER_OPTIONS, NAMED_METADATA_ATTRS, STRUCTORS};
use crate::{Attr, Context, Diagnostic, Field, Md, Module, Op, OpKind, Type};

const DEBUG_VERSION: (&str, u32) = ("Debug Info Version", 3);
const CODE_VIEW: (&str, u32) = ("CodeView", 1);
/// LLVM's number for the behaviour of a module flag that may differ between linked modules.
const WARNING: u32 = 2;

/// Takes the top-level ops of `kind` out of the module.
fn take(module: &mut Module, kind: impl Into<OpKind> + Copy) -> Vec<Op> {
    let ops: Vec<Op> = module.ops().filter(|op| op.kind() == kind).map(|op| op.id).collect();
    ops.iter().for_each(|&op| module.body.remove_op(op));
    ops
}

fn module_error(module: &Module, message: impl std::fmt::Display) -> Diagnostic {
    let error = Diagnostic::error(format!("the module {message}"));
    match &module.ctx.source {
        Some(source) => error.in_file(source.name()),
        None => error,
    }
}

/// Gives the module the string of its data layout, if it has one.
pub(super) fn rewrite_layout(module: &mut Module) -> Result<DataLayout, Diagnostic> {
    let layout =
        module.data_layout().map_err(|why| module_error(module, format!("has an invalid data layout: {why}")))?;
    if module.spec(SpecKind::Layout).is_some() {
        module.set_data_layout(&layout);
    }
    Ok(layout)
}

/// Leaves out the module's own attributes that mean nothing to MLIR's exporter.
pub(super) fn filter_attrs(module: &mut Module, dicts: &mut Dictionaries, warnings: &mut Vec<Diagnostic>) {
    use module_key::{DATA_LAYOUT, MODULE_ASM, SOURCE_FILENAME, TARGET_TRIPLE};
    let is_known = |key: &str| {
        matches!(
            key,
            DATA_LAYOUT | MODULE_ASM | SOURCE_FILENAME | TARGET_TRIPLE | key_name::SYM_NAME | key_name::SYM_VISIBILITY
        ) || NAMED_METADATA_ATTRS.iter().any(|row| row.0 == key)
    };
    module.attrs =
        module.ctx.dict(module.attrs().all().iter().filter(|(key, _)| is_known(key) || dicts.keeps(key)).cloned());
    warnings.extend(dicts.left_out.drain(..).map(|message| module_error(module, message).into_warning()));
}

/// Turns the lists of constructors and destructors into their globals.
pub(super) fn rewrite_structors(
    module: &mut Module,
    addresses: &Addresses,
    program_space: u32,
) -> Result<(), Diagnostic> {
    for (kind, key, name) in STRUCTORS {
        let (ops, mut items) = (take(module, kind), Vec::new());
        let (ctx, code) = (&module.ctx, module.ctx.ptr_type(program_space));
        for op in ops.iter().map(|&op| module.op(op)) {
            let [functions, priorities, data] =
                [key, key_name::PRIORITIES, key_name::DATA].map(|key| op.attrs().array(key).unwrap_or(&[]));
            if functions.len() != priorities.len() || functions.len() != data.len() {
                return Err(op.error("needs a priority and data for each function"));
            }
            for ((&function, &priority), &data) in functions.iter().zip(priorities).zip(data) {
                let priority = ctx[priority].as_int().ok_or_else(|| op.error("needs integers as its priorities"))?;
                items.push(ctx.array([
                    ctx.int(Type::I32, priority.clone()),
                    function,
                    addresses.in_space(ctx, data, Type::PTR),
                ]));
            }
        }
        if !ops.is_empty() {
            let ty = ctx.array_type(items.len() as u64, ctx.struct_type(&[Type::I32, code, Type::PTR]));
            let attrs = ctx.dict([
                (key_name::GLOBAL_TYPE, ctx.type_attr(ty)),
                (key_name::LINKAGE, ctx.enum_attr(Linkage::Appending)),
                (key_name::SYM_NAME, ctx.symbol_attr(ctx.symbol(name))),
                (key_name::VALUE, ctx.array(items)),
            ]);
            module.push(LlvmOp::Global, attrs, None);
        }
    }
    Ok(())
}

fn strings(ctx: &Context, items: &[Attr]) -> Option<Md> {
    let fields = items.iter().map(|&item| Some(Field::Str(ctx.str(ctx[item].as_bytes()?))));
    Some(ctx.tuple(fields.collect::<Option<Vec<_>>>()?))
}

fn push_named(module: &mut Module, name: &str, nodes: &[Md]) {
    if !nodes.is_empty() {
        let ctx = &module.ctx;
        let nodes = ctx.array(nodes.iter().map(|&md| ctx.node_attr(md)));
        module.push(
            LlvmOp::NamedMetadata,
            ctx.dict([(key_name::METADATA_NAME, ctx.string(name)), (key_name::NODES, nodes)]),
            None,
        );
    }
}

/// Adds the named metadata and module flags that the module states or implies.
pub(super) fn rewrite_metadata(
    module: &mut Module,
    nodes: &mut Nodes,
    addresses: &Addresses,
) -> Result<(), Diagnostic> {
    list_global_variables(module);
    push_named(module, COMPILE_UNITS, &nodes.units);
    for (key, name) in NAMED_METADATA_ATTRS {
        let (ctx, Some(value)) = (&module.ctx, module.attrs().get(key)) else { continue };
        let items = ctx[value].as_array().unwrap_or(std::slice::from_ref(&value));
        let tuples: Option<Vec<Md>> = items.iter().map(|&item| strings(ctx, &[item])).collect();
        push_named(module, name, &tuples.ok_or_else(|| module_error(module, format!("needs strings as its '{key}'")))?);
        module.set_attr(key, None);
    }
    // References to these groups became attributes when they were parsed.
    take(module, LlvmOp::AccessGroups);
    let options = take(module, LlvmOp::LinkerOptions).into_iter().map(|op| module.op(op)).map(|op| {
        op.attrs()
            .array(key::OPTIONS)
            .and_then(|options| strings(op.ctx, options))
            .ok_or_else(|| op.error("needs strings"))
    });
    let options = options.collect::<Result<Vec<_>, _>>()?;
    push_named(module, LINKER_OPTIONS, &options);
    rewrite_flags(module, nodes, addresses)
}

/// Gives each compile unit the list of its global variables.
fn list_global_variables(module: &mut Module) {
    let mut lists: FxHashMap<Md, Vec<Field>> = FxHashMap::default();
    let (ctx, key) = (&module.ctx, attachment::key(b"dbg"));
    let attached = module.ops().filter(|op| op.kind() == LlvmOp::Global).filter_map(|op| op.attrs().get(&key));
    for variable in attached.filter_map(|value| attachment::nodes(ctx, value)).flatten() {
        if let Some(unit) = unit_of(ctx, variable) {
            lists.entry(unit).or_default().push(variable.into());
        }
    }
    for (unit, variables) in lists {
        let list = module.ctx.tuple(variables);
        module.ctx[unit].get_mut("globals").into_iter().for_each(|field| *field = list.into());
    }
}

fn rewrite_flags(module: &mut Module, nodes: &mut Nodes, addresses: &Addresses) -> Result<(), Diagnostic> {
    let mut flags = Vec::new();
    for op in take(module, LlvmOp::ModuleFlags) {
        for flag in module.op(op).attrs().array(key::FLAGS).unwrap_or(&[]).to_vec() {
            let flag = with_i32(&module.ctx, flag);
            let flag = nodes.node(&mut module.ctx, flag).map_err(|message| module.op(op).error(message))?;
            resolve_call_graph(&mut module.ctx, flag, addresses);
            flags.push(flag);
        }
    }
    let ctx = &module.ctx;
    let triple = module.attrs().str(module_key::TARGET_TRIPLE).unwrap_or("");
    let parts: Vec<&str> = triple.splitn(4, '-').collect();
    let is_msvc = matches!(*parts, [_, _, os, env] if os.starts_with("win") && env.starts_with("msvc"));
    for ((key, value), implied) in [(DEBUG_VERSION, nodes.has_debug_info), (CODE_VIEW, is_msvc)] {
        let (key, int) = (Field::Str(ctx.str(key)), |number| Field::Const(ctx.int(Type::I32, number)));
        if implied && flags.iter().all(|&flag| ctx[flag].field(1) != key) {
            flags.push(ctx.tuple([int(WARNING), key, int(value)]));
        }
    }
    if !flags.is_empty() {
        let flags = ctx.array(flags.into_iter().map(|flag| ctx.node_attr(flag)));
        module.push(LlvmOp::ModuleFlags, ctx.dict([(key_name::FLAGS, flags)]), None);
    }
    Ok(())
}

/// `flag` with its value as an `i32`, if that is an integer.
fn with_i32(ctx: &Context, flag: Attr) -> Attr {
    let Some(record) = ctx[flag].as_record() else { return flag };
    let narrow = |value: Attr| ctx[value].as_int().map_or(value, |number| ctx.int(Type::I32, number.clone()));
    ctx.record(&record.name, record.fields.iter().map(|field| (field.0.clone(), narrow(field.1))))
}

/// Gives each function in a `CG Profile` flag its own address space, or makes it null if it is gone.
fn resolve_call_graph(ctx: &mut Context, flag: Md, addresses: &Addresses) {
    let Some(list) = ctx[flag].field(2).as_node().filter(|&list| ctx[list].distinct) else { return };
    let resolve = |&operand: &Field| {
        let address = operand.as_const().and_then(|typed| ctx.untyped(typed)).map(|typed| typed.0);
        let Some((address, symbol)) = address.and_then(|address| Some((address, ctx[address].as_symbol()?))) else {
            return operand;
        };
        addresses.0.get(&symbol).map_or(Field::Null, |&ty| Field::Const(ctx.typed(address, ty)))
    };
    let edges = ctx[list].children().map(|edge| ctx.tuple(ctx[edge].fields.iter().map(resolve)).into()).collect();
    ctx[list].fields = edges;
}
