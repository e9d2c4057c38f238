//! The `nvvm.*` and `rocdl.*` attributes of functions and their arguments, as MLIR's exporter reads them.

use crate::llvm::{CConv, GlobalMut, LlvmOp, attribute, key, key_name};
use crate::{Attr, AttrKind, Context, Diagnostic, Field, Module, OpRef, Type};

/// What one of the attributes does to its function.
#[derive(Clone, Copy)]
enum Effect {
    /// It makes a kernel with this convention, and with these attributes unless it has its own.
    Kernel(CConv, &'static [(&'static str, &'static str)]),
    /// It sets the string attribute with this name to its value, as text.
    Text(&'static str),
    /// It sets the string attribute with this name to the range from 1 to its value.
    UpTo(&'static str),
    /// It attaches its integers under this kind.
    Attach(&'static str),
}

const FLAT_SIZE: &str = "amdgpu-flat-work-group-size";
const UNIFORM_SIZE: &str = "uniform-work-group-size";

/// A later row overrides an earlier one.
const FUNCTION_ATTRS: [(&str, Effect); 15] = [
    ("nvvm.kernel", Effect::Kernel(CConv::PTX_KERNEL, &[])),
    ("nvvm.blocksareclusters", Effect::Text("nvvm.blocksareclusters")),
    ("nvvm.cluster_dim", Effect::Text("nvvm.cluster_dim")),
    ("nvvm.cluster_max_blocks", Effect::Text("nvvm.maxclusterrank")),
    ("nvvm.maxnreg", Effect::Text("nvvm.maxnreg")),
    ("nvvm.maxntid", Effect::Text("nvvm.maxntid")),
    ("nvvm.minctasm", Effect::Text("nvvm.minctasm")),
    ("nvvm.reqntid", Effect::Text("nvvm.reqntid")),
    ("rocdl.kernel", Effect::Kernel(CConv::AMDGPU_KERNEL, &[(FLAT_SIZE, "1,256"), (UNIFORM_SIZE, "true")])),
    ("rocdl.flat_work_group_size", Effect::Text(FLAT_SIZE)),
    ("rocdl.max_flat_work_group_size", Effect::UpTo(FLAT_SIZE)),
    ("rocdl.reqd_work_group_size", Effect::Attach("reqd_work_group_size")),
    ("rocdl.uniform_work_group_size", Effect::Text(UNIFORM_SIZE)),
    ("rocdl.unsafe_fp_atomics", Effect::Text("amdgpu-unsafe-fp-atomics")),
    ("rocdl.waves_per_eu", Effect::Text("amdgpu-waves-per-eu")),
];

/// An argument's attribute, which becomes the string attribute of the same name.
const GRID_CONSTANT: &str = "nvvm.grid_constant";

/// Says no more than the vendor's attribute for a kernel, which MLIR's lowering puts beside it.
const GPU_KERNEL: &str = "gpu.kernel";

/// The attributes of other dialects that change what MLIR's exporter writes, and that have no rewrite here.
const UNSUPPORTED: [&str; 9] = [
    "omp.declare_target",
    "omp.flags",
    "omp.host_ir_filepath",
    "omp.is_gpu",
    "omp.is_target_device",
    "omp.requires",
    "omp.target_triples",
    "omp.version",
    "xevm.DecorationCacheControl",
];

/// Why export must not leave out the attribute `key` of another dialect, if it must not.
#[doc(hidden)]
pub fn why_not_left_out(key: &str) -> Option<String> {
    if UNSUPPORTED.contains(&key) {
        Some(format!("which llbridge cannot export{}", crate::llvm::export_advice(key)))
    } else {
        FUNCTION_ATTRS.iter().any(|row| row.0 == key).then(|| "which only a function can have".into())
    }
}

/// Whether `op` is a function with any of the attributes. Only a kernel's arguments may have theirs.
pub(super) fn has_attrs(op: OpRef<'_>) -> bool {
    let is_listed = |key: &str| key.contains('.') && FUNCTION_ATTRS.iter().any(|row| row.0 == key);
    op.kind() == LlvmOp::Func && op.attrs().all().iter().any(|entry| is_listed(&entry.0))
}

/// Rewrites the attributes of every function into LLVM's.
pub(super) fn rewrite(module: &mut Module) -> Result<(), Diagnostic> {
    let functions = module.ops().filter(|&op| has_attrs(op)).filter_map(|op| Some((op.id, op.symbol()?)));
    for (id, symbol) in functions.collect::<Vec<_>>() {
        let rewritten = module.global_mut(symbol).map_or(Ok(()), |mut function| rewrite_function(&mut function));
        rewritten.map_err(|message| module.op(id).error(message))?;
    }
    Ok(())
}

fn rewrite_function(function: &mut GlobalMut<'_>) -> Result<(), String> {
    let ctx = function.ctx;
    for (key, effect) in FUNCTION_ATTRS {
        let Some(value) = function.definition().attrs().get(key) else { continue };
        let wrong = || format!("cannot have '{}' as its '{key}'", ctx.show_attr(value));
        function.remove(key);
        match effect {
            Effect::Kernel(convention, defaults) => {
                function.set(key::CALLING_CONVENTION, convention).remove(GPU_KERNEL);
                for (name, text) in defaults {
                    if !function.definition().has_attribute(name) {
                        function.add_attribute(name, text);
                    }
                }
            }
            Effect::Text(name) => {
                function.add_attribute(name, &text_of(ctx, value).ok_or_else(wrong)?);
            }
            Effect::UpTo(name) => {
                function.add_attribute(name, &format!("1,{}", ctx[value].as_int().ok_or_else(wrong)?));
            }
            Effect::Attach(kind) => {
                let sizes = ctx[value].as_ints().ok_or_else(wrong)?.iter();
                function.set_metadata(kind, &[ctx.tuple(sizes.map(|&size| Field::Const(ctx.int(Type::I32, size))))]);
            }
        }
    }
    if let Some(dicts) = function.definition().attrs().array(key_name::ARG_ATTRS) {
        let dicts = ctx.array(dicts.iter().map(|&dict| rewrite_argument(ctx, dict)));
        function.set(key_name::ARG_ATTRS, dicts);
    }
    Ok(())
}

/// `value` as LLVM's string attributes spell it.
fn text_of(ctx: &Context, value: Attr) -> Option<String> {
    let kind = &ctx[value];
    match kind {
        AttrKind::Unit => Some(String::new()),
        AttrKind::Int { value, .. } => Some(kind.as_bool().map_or_else(|| value.to_string(), |flag| flag.to_string())),
        AttrKind::Ints { values, .. } => Some(values.iter().map(i64::to_string).collect::<Vec<_>>().join(",")),
        _ => kind.as_str().map(str::to_owned),
    }
}

fn rewrite_argument(ctx: &Context, dict: Attr) -> Attr {
    if !ctx.entries(dict).has(GRID_CONSTANT) {
        return dict;
    }
    let others = ctx.entries(dict).array(attribute::PASSTHROUGH).unwrap_or_default();
    let strings = ctx.array(others.iter().copied().chain([ctx.string(GRID_CONSTANT)]));
    ctx.with_entry(ctx.with_entry(dict, GRID_CONSTANT, None), attribute::PASSTHROUGH, strings)
}
