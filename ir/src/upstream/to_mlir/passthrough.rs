//! The function attributes in `passthrough`: under MLIR's own keys where its exporter reads those.

use super::attributes::Holder;
use crate::llvm::attribute::OWN_ATTRIBUTE;
use crate::llvm::hints::{self, Hint};
use crate::llvm::{LlvmOp, key_name};
use crate::upstream::attributes::{FUNCTION_ATTRS, FunctionAttr, FunctionForm, Place, UNWIND_TABLES};
use crate::{Attr, Context, Entry, OpRef, Traits};

pub(super) const KEY: &str = key_name::PASSTHROUGH;

/// What the attributes for Arm's streaming mode and its ZA state start with.
const ARM: &str = "aarch64_";
const STREAMING_MODE: &str = "aarch64_pstate_sm_";

/// The items of the `passthrough` of `op`.
pub(super) fn items(op: OpRef<'_>) -> &[Attr] {
    op.attrs().array(KEY).unwrap_or(&[])
}

/// The name of an item, and its value if it has one.
pub(super) fn name_and_value(ctx: &Context, item: Attr) -> (&str, Option<Attr>) {
    let (name, value) = match (ctx[item].as_array(), ctx[item].as_record()) {
        (Some(&[name, value]), _) => (name, Some(value)),
        (_, Some(record)) => (record.fields.first().map_or(item, |field| field.1), Some(item)),
        _ => (item, None),
    };
    (ctx[name].as_str().unwrap_or_default(), value)
}

/// The row of the attribute `name`, if MLIR's exporter reads its key on `holder`.
pub(super) fn row_for(holder: Holder, name: &str) -> Option<&'static FunctionAttr> {
    let row = FUNCTION_ATTRS.iter().find(|row| row.llvm == name)?;
    let is_read = match holder.kind.cast()? {
        LlvmOp::Func => holder.has_body || (row.place != Place::Definition && !name.starts_with(ARM)),
        LlvmOp::Call => row.place == Place::FunctionOrCall,
        _ => false,
    };
    is_read.then_some(row)
}

/// Gives the items of `list` that MLIR has keys for those keys. A global keeps the rest, and a call cannot.
pub(super) fn split(
    ctx: &Context,
    holder: Holder,
    list: Entry,
    new: &mut Vec<Entry>,
    lost: &mut Vec<Hint>,
) -> Result<(), String> {
    let mut rest = Vec::new();
    let mut has_streaming_mode = false;
    for &item in ctx[list.1].as_array().unwrap_or(&[]) {
        let (name, value) = name_and_value(ctx, item);
        // A function can have two streaming modes, but the exporter reads the key of only one.
        let is_streaming_mode = name.starts_with(STREAMING_MODE);
        let row = row_for(holder, name).filter(|_| !(is_streaming_mode && has_streaming_mode));
        has_streaming_mode |= is_streaming_mode;
        if ctx[item].as_record().is_some_and(|record| record.name == OWN_ATTRIBUTE) {
            return Err(format!("the attribute '{name}'"));
        } else if ctx[item].as_record().is_some() {
            return Err(format!("the string attribute '{name}', which has the name of one of LLVM's own,"));
        } else if let Some(entry) = row.and_then(|row| Some((row.mlir.into(), typed_value(ctx, row, value)?))) {
            new.push(entry);
        } else if !holder.kind.has(Traits::SYMBOL) {
            lost.push(hints::call_attribute(name, holder.kind.name)?);
        } else if value.is_some_and(|value| ctx[value].as_bytes().is_none()) {
            return Err(format!("the attribute '{name}'"));
        } else {
            rest.push(item);
        }
    }
    new.extend((!rest.is_empty()).then(|| (list.0, ctx.array(rest))));
    Ok(())
}

/// The value of MLIR's attribute in `row`, if it can hold `value`.
fn typed_value(ctx: &Context, row: &FunctionAttr, value: Option<Attr>) -> Option<Attr> {
    let Some(value) = value else { return (row.form == FunctionForm::Flag).then_some(Attr::UNIT) };
    let (text, record) = (ctx[value].as_str()?, |name, inner| Some(ctx.record(name, [("", inner)])));
    match row.form {
        FunctionForm::Flag => None,
        FunctionForm::String => Some(value),
        FunctionForm::Bool => text.parse::<bool>().ok().map(Attr::from),
        FunctionForm::FramePointer => match text {
            "none" | "all" | "reserved" => record("llvm.framePointerKind", ctx.keyword(text)),
            "non-leaf" => record("llvm.framePointerKind", value),
            _ => None,
        },
        FunctionForm::Features => {
            text.split(',').all(|feature| feature.starts_with(['+', '-'])).then_some(())?;
            record("llvm.target_features", ctx.array(text.split(',').map(|feature| ctx.string(feature))))
        }
        FunctionForm::UnwindTable => {
            record("llvm.uwtableKind", ctx.keyword(UNWIND_TABLES.get(text.parse::<usize>().ok()?)?))
        }
    }
}
