//! An op's dictionary, with only what MLIR's op has, under MLIR's keys.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::losses::Loss;
use super::metadata::Nodes;
use super::{attachments, parameters};
use crate::llvm::{CConv, LlvmOp, attachment};
use crate::metadata::spelling::Role;
use crate::upstream::attributes::{FUNCTION_ATTRS, FunctionAttr, FunctionForm, Place, UNWIND_TABLES};
use crate::{Attr, AttrKind, Context, Entry, Enumeration, NodeKind, OpKind, Traits, TypeKind};

/// Our additions to MLIR's ops that the program depends on.
const BINDING: [(&str, &str); 9] = [
    ("can_unwind", "inline assembly that unwinds"),
    ("code_model", "a variable's code model"),
    ("dll_storage", "a DLL storage class"),
    ("partition", "a partition"),
    ("prefix", "prefix data"),
    ("prologue", "prologue data"),
    ("sanitizer", "a variable's sanitizer settings"),
    ("swifterror", "'swifterror'"),
    ("tls_model", "a thread-local storage model"),
];

/// LLVM's keywords for calling conventions that MLIR lacks, for messages.
const CONVENTIONS: [(RangeInclusive<u32>, &str); 10] = [
    (21..=21, "preserve_nonecc"),
    (85..=85, "avr_signalcc"),
    (89..=89, "amdgpu_ps"),
    (104..=104, "amdgpu_cs_chain"),
    (105..=105, "amdgpu_cs_chain_preserve"),
    (106..=106, "m68k_rtdcc"),
    (107..=107, "graalcc"),
    (110..=110, "riscv_vector_cc"),
    (112..=123, "riscv_vls_cc"),
    (124..=124, "amdgpu_gfx_whole_wave"),
];

pub(super) const FAST_MATH: &str = "fast-math flags";
const ELEMENT_TYPE: &str = "llvm.elementtype";

/// What a dictionary belongs to.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    pub kind: OpKind,
    pub has_body: bool,
}

impl Nodes {
    /// MLIR's form of `dict`; `None` if the op must go, as it only describes the program and
    /// MLIR cannot hold that. The error names what MLIR cannot express.
    pub fn dictionary(
        &mut self,
        ctx: &Context,
        holder: Holder,
        dict: Attr,
        lost: &mut Vec<Loss>,
    ) -> Result<Option<Attr>, String> {
        use LlvmOp::*;
        let (kind, old, mut new) = (holder.kind, ctx.entries(dict), Vec::<Entry>::new());
        let op = kind.cast::<LlvmOp>();
        for (key, value) in old.all() {
            let (value, node) = (*value, ctx[*value].as_node());
            let mut debug_info = |kind| self.debug_info.attr(ctx, node?, &[kind]);
            let described = match key.as_str() {
                "varInfo" => Some(debug_info(NodeKind::LocalVariable)),
                "locationExpr" => Some(debug_info(NodeKind::Expression)),
                "label" => Some(debug_info(NodeKind::Label)),
                "scope" => Some(node.and_then(|scope| self.tuple(ctx, scope, Role::AliasScope))),
                _ => None,
            };
            if let Some(described) = described {
                let Some(value) = described else {
                    lost.push(format!("'{}' op", kind.name).into());
                    return Ok(None);
                };
                new.push((key.clone(), value));
                continue;
            }
            if let Some(name) = attachment::kind(key) {
                let name = String::from_utf8_lossy(&name);
                if kind.has(Traits::SYMBOL) && attachments::BINDING.contains(&&*name) {
                    return Err(format!("'!{name}' metadata"));
                }
                match self
                    .attachment(ctx, kind, &name, value)
                    .filter(|entry| new.iter().all(|other| other.0 != entry.0))
                {
                    Some(entry) => new.push(entry),
                    None => lost.push(format!("'!{name}' metadata").into()),
                }
                continue;
            }
            if let Some(row) = BINDING.iter().find(|row| row.0 == key) {
                return Err(row.1.into());
            }
            match (key.as_str(), op) {
                ("sameSign", _) => lost.push("'samesign'".into()),
                ("inrange", _) => lost.push("'inrange'".into()),
                ("fastmathFlags", Some(FpTrunc | FpExt | Invoke | InlineAsm)) => lost.push(FAST_MATH.into()),
                ("memory_effects", _) if !matches!(op, Some(Func | Call)) => {
                    lost.push("call attribute 'memory'".into())
                }
                ("op_bundle_tags", Some(InlineAsm)) => return Err("an operand bundle on inline assembly".into()),
                ("CConv", Some(InlineAsm)) => lost.push("calling convention of inline assembly".into()),
                ("CConv", _) => match ctx[value].as_enum::<CConv>() {
                    Some(CConv(number)) if CConv::table().case(number).is_none() || op == Some(CallIntrinsic) => {
                        let row = CONVENTIONS.iter().find(|row| row.0.contains(&number));
                        return Err(format!(
                            "the calling convention '{}'",
                            row.map_or(format!("cc {number}"), |row| row.1.into())
                        ));
                    }
                    _ => new.push((key.clone(), value)),
                },
                ("TailCallKind", _) if op != Some(Call) => lost.push("tail-call marker of an intrinsic".into()),
                ("passthrough" | "target_specific_attrs", _) => {
                    split_passthrough(ctx, holder, (key.clone(), value), &mut new, lost)?
                }
                ("arg_attrs", Some(InlineAsm)) => {
                    parameters::lose_all(ctx, value, ELEMENT_TYPE, lost);
                    let element =
                        |&dict: &Attr| ctx.dict(ctx.entries(dict).get(ELEMENT_TYPE).map(|ty| ("elementtype", ty)));
                    let dicts: Vec<Attr> = ctx[value].as_array().unwrap_or(&[]).iter().map(element).collect();
                    new.extend(
                        dicts
                            .iter()
                            .any(|&dict| dict != Attr::EMPTY_DICT)
                            .then(|| ("operand_attrs".into(), ctx.array(dicts))),
                    );
                }
                ("arg_attrs" | "res_attrs", _) if op == Some(InlineAsm) || kind.attr(key).is_none() => {
                    parameters::lose_all(ctx, value, "", lost);
                }
                ("arg_attrs" | "res_attrs", _) => {
                    let types = match old.ty("function_type").map(|ty| &ctx[ty]) {
                        Some(TypeKind::Function { params, .. }) if key == "arg_attrs" => Some(&**params),
                        Some(TypeKind::Function { result, .. }) => Some(std::slice::from_ref(result)),
                        _ => None,
                    };
                    new.extend(parameters::rewrite(ctx, value, types, lost)?.map(|list| (key.clone(), list)));
                }
                _ if key.contains('.') && holds_nodes(ctx, value) => lost.push(format!("attribute '{key}'").into()),
                _ => new.push((key.clone(), value)),
            }
        }
        Ok(Some(if *new == *old.all() { dict } else { ctx.dict(new) }))
    }
}

/// Whether `attr` has a node or a constant expression in it, which MLIR could not read.
pub(super) fn holds_nodes(ctx: &Context, attr: Attr) -> bool {
    let (mut pending, mut seen) = (vec![attr], FxHashSet::default());
    while let Some(attr) = pending.pop() {
        match &ctx[attr] {
            AttrKind::Node(_) | AttrKind::Expr { .. } => return true,
            kind => kind.for_each_child(|child| pending.extend(seen.insert(child).then_some(child))),
        }
    }
    false
}

/// The name of an item of `passthrough`, and its value if it has one.
pub(super) fn name_and_value(ctx: &Context, item: Attr) -> (Option<&str>, Option<Attr>) {
    match ctx[item].as_array() {
        Some(&[name, value]) => (ctx[name].as_str(), Some(value)),
        _ => (ctx[item].as_str(), None),
    }
}

/// Gives the items of `list` that MLIR has keys for those keys, and keeps the rest if it can.
fn split_passthrough(
    ctx: &Context,
    holder: Holder,
    list: Entry,
    new: &mut Vec<Entry>,
    lost: &mut Vec<Loss>,
) -> Result<(), String> {
    let places: &[Place] = match holder.kind.cast() {
        Some(LlvmOp::Func) if holder.has_body => &[Place::FunctionOrCall, Place::Function, Place::Definition],
        Some(LlvmOp::Func) => &[Place::FunctionOrCall, Place::Function],
        Some(LlvmOp::Call) => &[Place::FunctionOrCall],
        _ => &[],
    };
    let mut rest = Vec::new();
    for &item in ctx[list.1].as_array().unwrap_or(&[]) {
        let (name, value) = name_and_value(ctx, item);
        let row = FUNCTION_ATTRS.iter().find(|row| Some(row.llvm) == name && places.contains(&row.place));
        if let Some(entry) = row.and_then(|row| Some((row.mlir.into(), typed_value(ctx, row, value)?))) {
            new.push(entry);
        } else if value.is_some_and(|value| ctx[value].as_bytes().is_none()) {
            return Err(format!("the attribute '{}'", name.unwrap_or_default()));
        } else if ctx[item].as_record().is_some() {
            lost.push("string attribute with the name of one of LLVM's own".into());
        } else if holder.kind.has(Traits::SYMBOL) {
            rest.push(item);
        } else {
            lost.push(format!("call attribute '{}'", name.unwrap_or_default()).into());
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
