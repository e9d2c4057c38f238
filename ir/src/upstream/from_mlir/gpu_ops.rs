//! Ops of the NVVM and ROCDL dialects as the calls that their rows name.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::llvm::{GpuCall, LlvmBuilder, LlvmOp, Ordering, attribute, key};
use crate::{Attr, AttrType, Context, Diagnostic, Editor, Entry, Module, NewOp, Op, OpRef, SecondaryMap};
use crate::{Symbol, Type, Value};

/// The functions that new calls name, each with its type, in the order in which MLIR's exporter declares them.
pub(super) type Callees = Vec<(Symbol, Type)>;

/// Replaces each op with the call that it stands for.
pub(super) fn to_calls(editor: &mut Editor<'_>, mut ops: Vec<(Op, GpuCall)>) -> Callees {
    if ops.is_empty() {
        return Callees::new();
    }
    let mut rank = SecondaryMap::with_default(usize::MAX);
    for (place, block) in editor.dominators().reverse_postorder().enumerate() {
        rank[block] = place;
    }
    ops.sort_by_key(|&(id, _)| editor.body().block_of(id).map(|block| rank[block]));
    let to_call = |(id, call)| match call {
        GpuCall::Library(name, dimension) => call_library(editor, id, name, dimension),
        _ => call_intrinsic(editor, id, call),
    };
    ops.into_iter().map(to_call).collect()
}

/// Declares the functions that [`to_calls`] has called.
pub(super) fn declare(module: &mut Module, callees: Callees) -> Result<(), Diagnostic> {
    let mut declared = FxHashSet::default();
    for (symbol, ty) in callees.into_iter().filter(|&callee| declared.insert(callee)) {
        let name = module.ctx.symbol_name(symbol).into_owned();
        module.declare_function(name, ty)?;
    }
    Ok(())
}

fn call_intrinsic(editor: &mut Editor<'_>, id: Op, call: GpuCall) -> (Symbol, Type) {
    let (ctx, op) = (editor.ctx, editor.op(id));
    let (callee, carried, result) = (ctx.symbol(call.callee(op)), carried_attrs(op), op.result_type());
    let range = op.attrs().get("range");
    let mut args = arguments(editor, id);
    if matches!(call, GpuCall::NumberedBarrier) && args.is_empty() {
        args.push(editor.int(Type::I32, 0));
    }
    let is_fenced = matches!(call, GpuCall::Fenced(_));
    editor.before(id);
    if is_fenced {
        fence(editor, Ordering::Release, &carried);
    }
    let (new, ty) = build_call(editor, callee, &args, result, range, &carried);
    if is_fenced {
        fence(editor, Ordering::Acquire, &carried);
    }
    match editor.op(new).result() {
        Some(value) => editor.replace(id, value),
        None => editor.erase(id),
    }
    (callee, ty)
}

/// The attributes of `op` that its row does not turn into a part of the call, such as attachments.
fn carried_attrs(op: OpRef<'_>) -> Vec<Entry> {
    let is_own = |key: &str| op.kind().attrs.iter().any(|info| info.name == key);
    op.attrs().all().iter().filter(|entry| !is_own(&entry.0)).cloned().collect()
}

fn arguments(editor: &mut Editor<'_>, id: Op) -> SmallVec<[Value; 8]> {
    let (ctx, op) = (editor.ctx, editor.op(id));
    let (kind, attrs) = (op.kind(), ctx.entries(op.body[id].attrs));
    let mut args = SmallVec::from(op.operands());
    for info in kind.0.attrs.iter().filter(|info| info.required) {
        if let (AttrType::Int(ty), Some(number)) = (info.ty, attrs.u64(info.name)) {
            args.push(editor.int(ty, number));
        }
    }
    args
}

fn build(editor: &mut Editor<'_>, op: NewOp<'_>, entries: &[Entry]) -> Op {
    for (key, value) in entries {
        editor.with(key, *value);
    }
    editor.build(op)
}

fn fence(editor: &mut Editor<'_>, ordering: Ordering, entries: &[Entry]) {
    editor.with(key::ORDERING, ordering).with(key::SYNCSCOPE, "workgroup");
    build(editor, NewOp::new(LlvmOp::Fence, Type::VOID.into()), entries);
}

/// Builds a call whose result is within `range`, and gives the type of its callee too.
fn build_call(
    editor: &mut Editor<'_>,
    callee: Symbol,
    args: &[Value],
    result: Type,
    range: Option<Attr>,
    entries: &[Entry],
) -> (Op, Type) {
    let ctx = editor.ctx;
    let params: SmallVec<[Type; 8]> = args.iter().map(|&arg| editor.type_of(arg)).collect();
    // Export checks an `llvm.call_intrinsic` against LLVM's table, and an `llvm.call` only against the declaration.
    let kind = if ctx[callee].starts_with(b"llvm.") {
        editor.with(key::INTRINSIC, &ctx[callee]);
        LlvmOp::CallIntrinsic
    } else {
        editor.with(key::CALLEE, callee);
        LlvmOp::Call
    };
    if let Some(range) = range {
        editor.with(key::RES_ATTRS, &[ctx.dict([("llvm.range", range)])][..]);
    }
    let call = build(editor, NewOp::new(kind, result.into()).operands(args), entries);
    (call, ctx.function_type(result, &params, false))
}

/// The function gives an `i64`, whatever the type of the op.
fn call_library(editor: &mut Editor<'_>, id: Op, name: &str, dimension: i32) -> (Symbol, Type) {
    let (ctx, op) = (editor.ctx, editor.op(id));
    let (callee, carried) = (ctx.symbol(name), carried_attrs(op));
    let range = op.attrs().get("range").map(|range| widened(ctx, range));
    let dimension = editor.int(Type::I32, dimension);
    let (call, ty) = build_call(editor.before(id), callee, &[dimension], Type::I64, range, &carried);
    let wide = editor.op(call).results()[0];
    replace_with_wide(editor, id, wide);
    (callee, ty)
}

/// MLIR's lowering asks for an `i32` and widens it, and its exporter then takes `wide` for the
/// widened value. Any other use gets the low bits.
fn replace_with_wide(editor: &mut Editor<'_>, id: Op, wide: Value) {
    let ty = editor.op(id).result_type();
    let Some(old) = editor.op(id).result().filter(|_| ty != Type::I64) else { return editor.replace(id, wide) };
    for user in editor.uses(old).into_iter().map(|place| place.op) {
        let op = editor.op(user);
        if matches!(op.cast(), Some(LlvmOp::SExt | LlvmOp::ZExt)) && op.result_type() == Type::I64 {
            editor.replace(user, wide);
        }
    }
    if editor.uses(old).is_empty() {
        return editor.erase(id);
    }
    let narrow = editor.before(id).trunc(wide, ty);
    editor.replace(id, narrow);
}

/// `range` over `i64`, with its bounds read as unsigned.
fn widened(ctx: &Context, range: Attr) -> Attr {
    let [(_, ty), bounds @ ..] = ctx.entries(range).all() else { return range };
    let Some(width @ 1..64) = ctx[*ty].as_type().and_then(|ty| ctx[ty].bits()) else { return range };
    let unsigned = |bound: Attr| ctx[bound].as_u64().map_or(bound, |bits| ctx.number(bits % (1 << width)));
    let fields = std::iter::once(ctx.type_attr(Type::I64)).chain(bounds.iter().map(|bound| unsigned(bound.1)));
    ctx.record(attribute::CONSTANT_RANGE, fields.map(|field| ("", field)))
}
