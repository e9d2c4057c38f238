//! Checks that every key has a meaning where it stands, so that no edit of a marked module is ignored.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::dlti::SpecKind;
use crate::llvm::attribute::{self, is_foreign};
use crate::llvm::{
    FOLD, FastMath, INCOMING_ORDER, IntrinsicOp, LlvmOp, attachment, call_attrs, key, key_name, module_key,
};
use crate::verify::Scope;
use crate::{Attr, Context, Entries, FORMAT_KEY, Module, OpKind, OpRef, VERSION_KEY};

const OWN_PREFIX: &str = "llbridge.";

/// The keys in rows that only the text of MLIR, or a constant expression, may have.
const NOT_ON_INSTRUCTIONS: [&str; 2] = [key_name::OPERAND_ATTRS, key_name::INRANGE];
/// The keys in rows whose values are nodes.
const NODE_KEYS: [&str; 6] = [
    key_name::VARIABLE,
    key_name::EXPRESSION,
    key_name::LABEL,
    key_name::ASSIGN_ID,
    key_name::ADDRESS_EXPRESSION,
    "scope",
];
/// All that a constant expression may have of its op's keys.
const EXPRESSION_KEYS: [&str; 7] = [
    key_name::ELEM_TYPE,
    key_name::INRANGE,
    key_name::MASK,
    key_name::NO_WRAP,
    key_name::OVERFLOW,
    key_name::INT_PREDICATE,
    key_name::CONSTANT_INDICES,
];

/// Checks a key that is in no row. That of another dialect is for whoever reads it.
fn verify_other(key: &str) -> Result<(), String> {
    let is_known = if key.starts_with(OWN_PREFIX) { matches!(key, FORMAT_KEY | VERSION_KEY) } else { is_foreign(key) };
    if is_known { Ok(()) } else { Err(format!("has the unknown attribute '{key}'")) }
}

/// Checks the module's own attributes.
pub(super) fn verify_module(module: &Module) -> Result<(), String> {
    use module_key::*;
    let (ctx, attrs) = (&module.ctx, module.attrs());
    if !module.is_marked() {
        // A misspelt mark would change the meaning of all else.
        let mut own = attrs.all().iter().filter(|entry| entry.0.starts_with(OWN_PREFIX));
        return own.try_for_each(|entry| verify_other(&entry.0));
    }
    let is_string = |&attr: &Attr| ctx[attr].as_bytes().is_some();
    for (key, value) in attrs.all() {
        match key.as_str() {
            DATA_LAYOUT | SOURCE_FILENAME | TARGET_TRIPLE | key_name::SYM_NAME | key_name::SYM_VISIBILITY => {
                expect(key, is_string(value), "a string")?
            }
            MODULE_ASM => expect(key, module.assembly().is_some(), "an array of strings or '#llvm.module_asm's")?,
            METADATA_KINDS => {
                let are_strings = ctx[*value].as_array().is_some_and(|items| items.iter().all(is_string));
                expect(key, are_strings, "an array of strings")?
            }
            LTO_SUMMARY | LTO_HASH => expect(key, *value == Attr::UNIT, "no value")?,
            USED_BY_OTHER_HALF => {
                let is_symbol = |&attr: &Attr| ctx[attr].as_symbol().is_some();
                let are_symbols = ctx[*value].as_array().is_some_and(|items| items.iter().all(is_symbol));
                expect(key, are_symbols, "an array of symbols")?
            }
            _ => verify_other(key)?,
        }
    }
    if attrs.has(DATA_LAYOUT) && module.spec(SpecKind::Layout).is_some() {
        return Err(format!("has both '{DATA_LAYOUT}' and a 'dlti.dl_spec', which it would hide"));
    }
    module.data_layout().map(drop).map_err(|why| format!("has an unusable '{DATA_LAYOUT}': {why}"))
}

/// Checks the dictionary of `op`, whose attributes are known to fit its row.
pub(super) fn verify_op(op: OpRef<'_>, scope: &Scope<'_>) -> Result<(), String> {
    let (ctx, kind, attrs) = (op.ctx, op.kind(), op.attrs());
    let is_intrinsic = kind.cast::<IntrinsicOp>().is_some();
    if !is_intrinsic && kind.cast::<LlvmOp>().is_none() {
        return Ok(());
    }
    verify_attributes(ctx, attrs, scope)?;
    if kind.attr(key::CALLEE).is_some() {
        call_attrs(op)?;
    }
    if !scope.marked {
        return Ok(());
    }
    let is_instruction = kind.spec.opcode.is_some() || is_intrinsic;
    let is_object = matches!(kind.cast(), Some(LlvmOp::Func | LlvmOp::Global | LlvmOp::IFunc));
    let mut attachments = Attachments::default();
    for (key, value) in attrs.all() {
        let in_row = |kind: OpKind| kind.attr(key).is_some() && !NOT_ON_INSTRUCTIONS.contains(&key.as_str());
        if (is_instruction || is_object) && attachments.add(ctx, key, *value, is_instruction)? {
            continue;
        } else if in_row(kind) || (is_intrinsic && in_row(LlvmOp::CallIntrinsic.into())) {
            expect(key, !NODE_KEYS.contains(&key.as_str()) || ctx[*value].as_node().is_some(), "a metadata node")?;
            attachments.add_implied(ctx, key, *value)?;
        } else {
            verify_other(key)?;
        }
    }
    Ok(())
}

/// Checks the dictionary of a block argument that stands for a phi.
pub(super) fn verify_phi(ctx: &Context, dict: Attr) -> Result<(), String> {
    let mut attachments = Attachments::default();
    for (key, value) in ctx.entries(dict).all() {
        match key.as_str() {
            key_name::FAST_MATH => expect(key, ctx[*value].as_enum::<FastMath>().is_some(), "a '#llvm.fastmath'")?,
            INCOMING_ORDER => {
                let is_order = ctx[*value].as_ints().is_some_and(is_permutation);
                expect(key, is_order, "an 'array<i32: ...>' with each number below its length")?
            }
            _ if attachments.add(ctx, key, *value, true)? => {}
            _ => verify_other(key)?,
        }
    }
    Ok(())
}

/// Checks the dictionary of a constant expression whose op is of `kind`.
pub(super) fn verify_expression(kind: OpKind, attrs: Entries<'_>) -> Result<(), String> {
    let belongs = |key: &str| key == FOLD || (EXPRESSION_KEYS.contains(&key) && kind.attr(key).is_some());
    match attrs.all().iter().find(|entry| !belongs(&entry.0)) {
        Some((key, _)) => Err(format!("has '{key}', which a constant cannot have")),
        None => Ok(()),
    }
}

/// Checks LLVM's attributes of a function, call or variable, and of its arguments and result.
fn verify_attributes(ctx: &Context, attrs: Entries<'_>, scope: &Scope<'_>) -> Result<(), String> {
    if let Some(list) = attrs.get(key::PASSTHROUGH).or(attrs.get(key::TARGET_SPECIFIC_ATTRS)) {
        scope.checked.once_for_list(list, || attribute::check_list(ctx, list, scope.marked))?;
    }
    if !scope.marked {
        return Ok(());
    }
    if let Some(list) = attrs.get(key::PASSTHROUGH) {
        scope.checked.once_for_function_list(list, || super::signatures::verify_own(ctx, list))?;
    }
    for (key, name) in attribute::KEYED.into_iter().filter(|row| attrs.has(row.0)) {
        let is_twin = |&item: &Attr| ctx[item].as_array().and_then(|pair| ctx[*pair.first()?].as_str()) == Some(name);
        if attrs.array(key::PASSTHROUGH).is_some_and(|items| items.iter().any(is_twin)) {
            return Err(format!("has '{name}' both in 'passthrough' and as '{key}'"));
        }
    }
    let [arguments, results] =
        [key_name::ARG_ATTRS, key_name::RES_ATTRS].map(|key| attrs.array(key).unwrap_or_default());
    expect(key::RES_ATTRS, results.len() <= 1, "one dictionary")?;
    for &dict in arguments.iter().chain(results) {
        scope.checked.once_for_parameter(dict, || {
            let mut others = SmallVec::<[&str; 2]>::new();
            attribute::check_set(&attribute::of_parameter(ctx, dict, &mut |key| others.push(key))?)?;
            others.into_iter().try_for_each(verify_other)
        })?;
    }
    Ok(())
}

fn is_permutation(order: &[i64]) -> bool {
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..order.len() as i64)
}

fn expect(key: &str, holds: bool, what: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("needs {what} as its '{key}'")) }
}

/// The kinds of metadata that one dictionary attaches, each with its key.
#[derive(Default)]
struct Attachments<'a>(SmallVec<[(Kind<'a>, &'a str); 4]>);

type Kind<'a> = Cow<'a, [u8]>;

impl<'a> Attachments<'a> {
    /// Checks the entry if it is an attachment, and says whether it is.
    fn add(&mut self, ctx: &Context, key: &'a str, value: Attr, is_instruction: bool) -> Result<bool, String> {
        let Some(kind) = attachment::kind(key) else { return Ok(false) };
        let nodes = attachment::nodes(ctx, value).filter(|_| ctx[value].as_ints().is_none() || *kind == *b"prof");
        expect(key, nodes.is_some(), key_name::METADATA)?;
        if is_instruction && *kind == *b"dbg" {
            return Err(format!("has '{key}', but an instruction's '!dbg' is its location"));
        }
        expect(key, !is_instruction || nodes.is_some_and(|nodes| nodes.len() <= 1), "one node")?;
        self.push(kind, key).map(|()| true)
    }

    /// Notes the attachment that one of a row's attributes stands for, if any.
    fn add_implied(&mut self, ctx: &Context, key: &'a str, value: Attr) -> Result<(), String> {
        let kind = match key {
            "dereferenceable" if ctx.entries(value).bool("mayBeNull") == Some(true) => Some("dereferenceable_or_null"),
            key_name::DEREFERENCEABLE => Some(key),
            _ => attachment::MARKERS.iter().find(|row| row.1 == key).map(|row| row.0),
        };
        kind.map_or(Ok(()), |kind| self.push(kind.as_bytes().into(), key))
    }

    fn push(&mut self, kind: Kind<'a>, key: &'a str) -> Result<(), String> {
        if let Some((_, other)) = self.0.iter().find(|known| known.0 == kind) {
            return Err(format!("has '!{}' twice, as '{other}' and as '{key}'", String::from_utf8_lossy(&kind)));
        }
        self.0.push((kind, key));
        Ok(())
    }
}
