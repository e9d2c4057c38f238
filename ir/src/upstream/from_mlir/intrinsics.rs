//! `llvm.intr.*` ops as `llvm.call_intrinsic`, by their rows.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::gpu_ops::{self, Callees};
use super::kernels;
use crate::dlti::DataLayout;
use crate::llvm::{Alignment, GpuCall, IntrinsicArgument, IntrinsicOp, LlvmBuilder, LlvmOp, key, key_name};
use crate::verify::PARALLEL_OPS;
use crate::{
    Attr, AttrKind, Body, Diagnostic, Editor, Field, Module, NewOp, Op, OpKind, OpRef, ResultTypes, Traits, Type, Value,
};

/// Whether an op of `kind` stands for a call of one intrinsic, or of a device library.
#[inline]
pub(super) fn is_intrinsic(kind: OpKind) -> bool {
    kind.cast::<IntrinsicOp>().is_some() || GpuCall::of(kind).is_some()
}

fn intrinsics_in(body: &Body) -> impl Iterator<Item = Op> {
    body.ops().filter(|&op| is_intrinsic(body[op].kind))
}

/// A copy of the marked `module` with a call for each op that stands for one, and with LLVM's
/// attributes for those of GPU kernels; `None` if it has neither.
#[doc(hidden)]
pub fn with_intrinsics_as_calls(module: &Module) -> Result<Option<Module>, Diagnostic> {
    let owners = module.ops().filter(|op| !op.kind().has(Traits::SYMBOL_TABLE));
    let bodies: Vec<&Body> = owners.filter_map(OpRef::inner).collect();
    let has_one = |body: &&Body| intrinsics_in(body).next().is_some();
    let found = if module.size() < PARALLEL_OPS { bodies.iter().any(has_one) } else { bodies.par_iter().any(has_one) };
    if !found && !module.ops().any(kernels::has_attrs) {
        return Ok(None);
    }
    let (mut module, layout) = (module.clone(), module.data_layout().map_err(Diagnostic::error)?);
    let callees = module.map_bodies(|owner, body| {
        let ops: Vec<Op> = intrinsics_in(body).collect();
        to_calls(&mut Editor::new(owner.ctx, body), &ops, &layout)
    });
    gpu_ops::declare(&mut module, callees.into_iter().collect::<Result<Vec<_>, _>>()?.concat())?;
    kernels::rewrite(&mut module)?;
    Ok(Some(module))
}

/// Turns `ops`, each of which [`is_intrinsic`], into calls.
pub(super) fn to_calls(editor: &mut Editor<'_>, ops: &[Op], layout: &DataLayout) -> Result<Callees, Diagnostic> {
    let (ctx, mut dicts, mut calls) = (editor.ctx, FxHashMap::default(), Vec::with_capacity(ops.len()));
    let (mut for_gpus, mut without_result) = (Vec::new(), Vec::new());
    for &id in ops {
        let op = editor.op(id);
        if let Some(call) = GpuCall::of(op.kind()) {
            for_gpus.push((id, call));
        } else if let Some(intrinsic) = op.cast::<IntrinsicOp>() {
            let element = ctx.scalar_type(if op.result().is_some() { op.result_type() } else { op.operand_type(0) });
            let key = (intrinsic, op.body[id].attrs, element);
            calls.push((id, *dicts.entry(key).or_insert_with(|| call_attrs(op, intrinsic, element, layout))));
            let args = arguments(editor, id, intrinsic)?;
            editor.set_operands(id, &args);
            if intrinsic == IntrinsicOp::CoroEnd {
                replace_coro_end_result(editor, id);
                without_result.push(id);
            }
        }
    }
    let body = editor.body_mut();
    calls.into_iter().for_each(|(id, attrs)| (body[id].kind, body[id].attrs) = (LlvmOp::CallIntrinsic.into(), attrs));
    without_result.into_iter().for_each(|id| body.set_results(id, &[]));
    Ok(gpu_ops::to_calls(editor, for_gpus))
}

/// MLIR's op still has the result that `llvm.coro.end` has lost: whether the coroutine was resumed.
/// Uses get what LLVM gives them when it upgrades an older module.
fn replace_coro_end_result(editor: &mut Editor<'_>, id: Op) {
    let Some(result) = editor.op(id).result().filter(|_| editor.op(id).result_type() != Type::VOID) else { return };
    if !editor.uses(result).is_empty() {
        let call = editor.before(id).call_intrinsic(&[], b"llvm.coro.is_in_ramp", Type::I1);
        let (in_ramp, all_ones) = (editor.op(call).results()[0], editor.int(Type::I1, 1));
        let resumed = editor.xor(in_ramp, all_ones);
        editor.replace_all_uses(result, resumed);
    }
}

/// The operands of the call that `id` stands for.
fn arguments(editor: &mut Editor<'_>, id: Op, intrinsic: IntrinsicOp) -> Result<SmallVec<[Value; 8]>, Diagnostic> {
    let (ctx, op) = (editor.ctx, editor.op(id));
    let (attrs, result) = (ctx.entries(op.body[id].attrs), op.result_type());
    let (given, mut args) = (SmallVec::<[Value; 8]>::from(op.operands()), SmallVec::new());
    for argument in intrinsic.arguments() {
        let missing = |editor: &Editor<'_>, name: &str| editor.op(id).error(format!("has no valid '{name}'"));
        match argument {
            IntrinsicArgument::Operand(index) => args.extend(given.get(index).copied()),
            IntrinsicArgument::Rest(index) => args.extend(given.iter().skip(index).copied()),
            IntrinsicArgument::PassThrough(index) if index < given.len() => args.extend_from_slice(&given[index..]),
            IntrinsicArgument::PassThrough(_) => args.push(editor.poison(result)),
            IntrinsicArgument::Immediate(name) => {
                let (value, ty) =
                    attrs.get(name).and_then(|value| ctx.untyped(value)).ok_or_else(|| missing(editor, name))?;
                args.push(editor.constant(value, ty));
            }
            IntrinsicArgument::Metadata(name, prefix) => {
                let metadata = match attrs.kind(name) {
                    Some(AttrKind::Enum(mode)) => ctx.string(format!("{prefix}{mode}")),
                    Some(&AttrKind::Node(scope)) => ctx.node_attr(ctx.tuple([Field::Node(scope)])),
                    _ => return Err(missing(editor, name)),
                };
                let wrapper = NewOp::new(LlvmOp::MetadataAsValue, ResultTypes::Inferred);
                args.push(editor.before(id).with(key::METADATA, metadata).build_value(wrapper));
            }
        }
    }
    Ok(args)
}

/// The dictionary of the call that `op` stands for, which reads or writes `element`s.
fn call_attrs(op: OpRef<'_>, intrinsic: IntrinsicOp, element: Type, layout: &DataLayout) -> Attr {
    let ctx = op.ctx;
    let is_own = |key: &str| op.kind().attrs.iter().any(|info| info.name == key);
    let mut entries: Vec<_> = op.attrs().all().iter().filter(|entry| !is_own(&entry.0)).cloned().collect();
    entries.push((key_name::INTRINSIC.into(), ctx.string(intrinsic.intrinsic_name())));
    if intrinsic.is_constrained() {
        entries.push((key_name::PASSTHROUGH.into(), ctx.array([ctx.string("strictfp")])));
    }
    if let Some((index, alignment)) = intrinsic.aligned_argument() {
        let bytes = match alignment {
            Alignment::Stated => op.attrs().u64(key::ALIGNMENT),
            Alignment::OfElement => layout.of(ctx, element).map(|element| element.abi_alignment),
        };
        let dict = ctx.dict(bytes.map(|bytes| ("llvm.align", ctx.int(Type::I64, bytes))));
        entries
            .push((key_name::ARG_ATTRS.into(), ctx.array(std::iter::repeat_n(Attr::EMPTY_DICT, index).chain([dict]))));
    }
    ctx.dict(entries)
}
