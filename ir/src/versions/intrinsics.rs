//! The older spellings of intrinsics. Each call becomes an `llvm.call_intrinsic`, which export declares.

use super::instructions::insert;
use super::table::Surroundings;
use crate::llvm::{Call, Callee, FloatPredicate, LlvmBuilder, LlvmOp, key, key_name};
use crate::{Attr, Editor, NewOp, Op, OpRef, ResultTypes, Traits, Type, TypeKind, Value};

pub(super) const PARTIAL_REDUCTION: &str = "llvm.experimental.vector.partial.reduce.add";
const ALIGN: &str = "llvm.align";

/// The name of the function that `call` names; empty if it names none.
pub(super) fn name_of(call: Call<'_>) -> &[u8] {
    match call.callee {
        Callee::Symbol(symbol) => &call.op.ctx[symbol],
        Callee::Intrinsic(name) => name,
        Callee::Value(_) | Callee::Asm => &[],
    }
}

/// Whether nothing else depends on `op` being there.
pub(super) fn is_plain_statement(op: OpRef<'_>) -> bool {
    op.result().is_none() && !op.kind().has(Traits::TERMINATOR)
}

/// The name and arguments of the call `op`, unless it ends its block.
fn parts(editor: &Editor<'_>, op: Op) -> Option<(Vec<u8>, Vec<Value>)> {
    let call = Call::of(editor.op(op)).filter(|call| !call.op.kind().has(Traits::TERMINATOR))?;
    Some((name_of(call).to_vec(), call.args.to_vec()))
}

/// Has the call `op` be one of the intrinsic `name`, whose ending for types export works out again.
pub(super) fn call_by_name(editor: &mut Editor<'_>, op: Op, name: &[u8]) -> Option<()> {
    parts(editor, op)?;
    let ctx = editor.ctx;
    let data = &mut editor.body_mut()[op];
    data.kind = LlvmOp::CallIntrinsic.into();
    data.attrs = ctx.with_entry(data.attrs, key::CALLEE, None);
    data.attrs = ctx.with_entry(data.attrs, key::VAR_CALLEE_TYPE, None);
    data.attrs = ctx.with_entry(data.attrs, key::INTRINSIC, ctx.string(name));
    Some(())
}

/// Gives the call `op` another argument at `index`, and keeps the others with their attributes.
fn insert_argument(editor: &mut Editor<'_>, op: Op, index: usize, value: Value) -> Option<()> {
    let (name, mut args) = parts(editor, op)?;
    args.insert(index, value);
    editor.set_arguments(op, &args);
    if let Some(old) = editor.op(op).attrs().array(key::ARG_ATTRS) {
        let mut all = old.to_vec();
        all.resize(args.len() - 1, Attr::EMPTY_DICT);
        all.insert(index, Attr::EMPTY_DICT);
        editor.set_attr(op, key_name::ARG_ATTRS, editor.ctx.array(all));
    }
    call_by_name(editor, op, &name)
}

/// A marker is for the whole of its object. -1 says so where the size is not known.
pub(super) fn lifetime_with_size(editor: &mut Editor<'_>, op: Op, surroundings: &Surroundings) -> Option<()> {
    let object = *parts(editor, op)?.1.first()?;
    let size = || {
        let alloca = editor.definition_of(object).filter(|op| op.kind() == LlvmOp::Alloca)?;
        let element = surroundings.layout.as_ref()?.of(alloca.ctx, alloca.attrs().ty(key::ELEM_TYPE)?)?;
        let count = alloca.uniform_integer(*alloca.operands().first()?).filter(|_| !element.scalable)?;
        i64::try_from(element.size().checked_mul(count)?).ok()
    };
    let size = size().unwrap_or(-1);
    let size = editor.int(Type::I64, size);
    insert_argument(editor, op, 0, size)
}

/// A masked access has its alignment as the argument after the address, which is number `ADDRESS`.
pub(super) fn alignment_after<const ADDRESS: usize>(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    let ctx = editor.ctx;
    let attributes = editor.op(op).attrs().array(key::ARG_ATTRS).and_then(|all| all.get(ADDRESS).copied());
    let alignment = attributes.and_then(|dict| ctx.entries(dict).u64(ALIGN)).unwrap_or(1);
    // The argument has 32 bits.
    let alignment = editor.int(Type::I32, alignment.min(1 << 30));
    insert_argument(editor, op, ADDRESS + 1, alignment)
}

/// Takes the argument at `index` from the call `op`, and has `edit` see the attributes of the others.
fn remove_argument(editor: &mut Editor<'_>, op: Op, index: usize, edit: impl FnOnce(&mut [Attr])) -> Option<()> {
    let (name, mut args) = parts(editor, op)?;
    let mut attributes = editor.op(op).attrs().array(key::ARG_ATTRS).unwrap_or_default().to_vec();
    attributes.resize(args.len(), Attr::EMPTY_DICT);
    args.remove(index);
    attributes.remove(index);
    edit(&mut attributes);
    editor.set_arguments(op, &args);
    editor.set_attr(op, key_name::ARG_ATTRS, editor.ctx.array(attributes));
    call_by_name(editor, op, &name)
}

/// A marker without a size can be only for an `alloca`.
pub(super) fn lifetime_without_size(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    editor.definition_of(*parts(editor, op)?.1.last()?).filter(|object| object.kind() == LlvmOp::Alloca)?;
    remove_argument(editor, op, 0, |_| {})
}

/// The reverse of [`alignment_after`].
pub(super) fn alignment_on<const ADDRESS: usize>(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    let ctx = editor.ctx;
    let alignment = editor.op(op).uniform_integer(*parts(editor, op)?.1.get(ADDRESS + 1)?)?;
    let alignment = ctx.int(Type::I64, alignment.max(1));
    remove_argument(editor, op, ADDRESS + 1, |all| all[ADDRESS] = ctx.with_entry(all[ADDRESS], ALIGN, alignment))
}

pub(super) fn with_unused_result(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    let (name, _) = parts(editor, op)?;
    editor.body_mut().new_result(op, Type::I1);
    call_by_name(editor, op, &name)
}

/// The one older intrinsic takes a constant, which counts from the end of the first vector if it is negative.
pub(super) fn signed_splice<const SIGN: i64>(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    let [first, second, offset] = parts(editor, op)?.1[..] else { return None };
    let offset = i64::from(i32::try_from(editor.op(op).uniform_integer(offset)?).ok()?);
    let TypeKind::Vector { len, .. } = editor.ctx[editor.type_of(first)] else { return None };
    if offset == 0 {
        editor.replace(op, if SIGN > 0 { first } else { second });
        return Some(());
    }
    let length = i64::try_from(len).ok()?;
    let offset = Some(SIGN * offset).filter(|offset| (-length..length).contains(offset))?;
    let offset = editor.int(Type::I32, offset);
    editor.set_arguments(op, &[first, second, offset]);
    call_by_name(editor, op, b"llvm.vector.splice")
}

/// A call of `name`, whose result has the type of its first argument.
fn call(editor: &mut Editor<'_>, name: &str, args: &[Value]) -> Option<Value> {
    let call = editor.call_intrinsic(args, name.as_bytes(), editor.type_of(*args.first()?));
    editor.op(call).result()
}

/// The arguments of the call `op`, before which the editor then builds.
fn start_replacing<const COUNT: usize>(editor: &mut Editor<'_>, op: Op) -> Option<[Value; COUNT]> {
    let (args, location) = (parts(editor, op)?.1, editor.op(op).location());
    editor.before(op).with_location(location);
    args.try_into().ok()
}

fn replace_with_pair(editor: &mut Editor<'_>, op: Op, pair: [Value; 2]) -> Option<()> {
    let ty = editor.op(op).result().map(|result| editor.type_of(result))?;
    let empty = editor.poison(ty);
    let whole = (0..).zip(pair).fold(empty, |whole, (index, part)| insert(editor, whole, part, index));
    editor.replace(op, whole);
    Some(())
}

fn compare(editor: &mut Editor<'_>, predicate: FloatPredicate, operands: [Value; 2]) -> Value {
    let new = NewOp::new(LlvmOp::FCmp, ResultTypes::Inferred).operands(&operands);
    editor.with(key::FLOAT_PREDICATE, predicate).build_value(new)
}

pub(super) fn sine_and_cosine(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    let angle: [Value; 1] = start_replacing(editor, op)?;
    let pair = [call(editor, "llvm.sin", &angle)?, call(editor, "llvm.cos", &angle)?];
    replace_with_pair(editor, op, pair)
}

/// The fraction has the sign of the number, and is zero for an infinity too.
pub(super) fn fraction_and_whole(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    let [number] = start_replacing(editor, op)?;
    let whole = call(editor, "llvm.trunc", &[number])?;
    let is_whole = compare(editor, FloatPredicate::Oeq, [number, whole]);
    let (zero, difference) = (editor.zero(editor.type_of(number)), editor.fsub(number, whole));
    let fraction = editor.select(is_whole, zero, difference);
    let fraction = call(editor, "llvm.copysign", &[fraction, number])?;
    replace_with_pair(editor, op, [fraction, whole])
}

/// `llvm.minimum` and `llvm.maximum` differ only in giving NaN, so each NaN first gives way to the other operand.
pub(super) fn extremum_of_numbers(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    let name = if parts(editor, op)?.0.starts_with(b"llvm.min") { "llvm.minimum" } else { "llvm.maximum" };
    let [left, right] = start_replacing(editor, op)?;
    let numbers = [(left, right), (right, left)].map(|(own, other)| {
        let is_nan = compare(editor, FloatPredicate::Uno, [own, own]);
        editor.select(is_nan, other, own)
    });
    let result = call(editor, name, &numbers)?;
    editor.replace(op, result);
    Some(())
}
