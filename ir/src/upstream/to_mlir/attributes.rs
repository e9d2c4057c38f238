//! An op's dictionary, with only what MLIR's op has, under MLIR's keys.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::metadata::Nodes;
use super::parameters::{self, ARGUMENTS, RESULTS, Room};
use super::passthrough;
use crate::llvm::hints::{self, Hint};
use crate::llvm::spelling::Role;
use crate::llvm::{CConv, IntrinsicOp, LlvmOp, TailCallKind, attachment};
use crate::{Attr, AttrKind, Context, Entry, Enumeration, NodeKind, OpKind, TypeKind};

/// Our additions to MLIR's ops that the program depends on.
const REFUSED: [(&str, &str); 9] = [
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
        lost: &mut Vec<Hint>,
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
                    lost.push(hints::debug_info(format!("'{}' op", kind.name)));
                    return Ok(None);
                };
                new.push((key.clone(), value));
                continue;
            }
            if let Some(name) = attachment::kind(key) {
                let name = String::from_utf8_lossy(&name);
                match self
                    .attachment(ctx, kind, &name, value)
                    .filter(|entry| new.iter().all(|other| other.0 != entry.0))
                {
                    Some(entry) => new.push(entry),
                    None => lost.push(hints::attachment(&name)?),
                }
                continue;
            }
            if let Some(row) = REFUSED.iter().find(|row| row.0 == key) {
                return Err(row.1.into());
            }
            match (key.as_str(), op) {
                ("sameSign", _) => lost.push(hints::SAME_SIGN),
                ("inrange", _) => lost.push(hints::IN_RANGE),
                ("fastmathFlags", Some(FpTrunc | FpExt | Invoke | InlineAsm)) => lost.push(hints::FAST_MATH),
                ("memory_effects", _) if !matches!(op, Some(Func | Call)) => {
                    lost.push(hints::call_attribute("memory", kind.name)?)
                }
                ("op_bundle_tags", Some(InlineAsm)) => return Err("an operand bundle on inline assembly".into()),
                ("CConv", Some(InlineAsm)) => lost.push(hints::ASSEMBLY_CONVENTION),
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
                ("TailCallKind", _) if op != Some(Call) => match ctx[value].as_enum() {
                    Some(TailCallKind::None) => {}
                    Some(TailCallKind::Tail) => lost.push(hints::TAIL_MARKER),
                    _ => return Err(format!("'musttail' or 'notail' on '{}'", kind.name)),
                },
                ("alignment" | "comdat" | "section" | "thread_local_", Some(IFunc))
                | ("alignment" | "comdat" | "section", Some(Alias)) => {
                    return Err(format!("'{key}' on '{}'", kind.name));
                }
                (passthrough::KEY | "target_specific_attrs", _) => {
                    passthrough::split(ctx, holder, (key.clone(), value), &mut new, lost)?
                }
                (ARGUMENTS, Some(InlineAsm)) => {
                    let kept = parameters::rewrite(ctx, value, Room::Assembly, lost)?;
                    new.extend(kept.map(|list| ("operand_attrs".into(), list)));
                }
                (ARGUMENTS | RESULTS, _) => {
                    let room = match (old.ty("function_type").map(|ty| &ctx[ty]), kind.cast::<IntrinsicOp>()) {
                        (Some(TypeKind::Function { params, .. }), _) if key == ARGUMENTS => Room::Parameters(params),
                        (Some(TypeKind::Function { result, .. }), _) => Room::Result(*result),
                        _ if op == Some(InlineAsm) || kind.attr(key).is_none() => Room::Call(0),
                        // The arguments after these have become attributes of the op.
                        (_, Some(_)) => Room::Call(kind.0.operands.len()),
                        _ => Room::Call(usize::MAX),
                    };
                    new.extend(parameters::rewrite(ctx, value, room, lost)?.map(|list| (key.clone(), list)));
                }
                _ if key.contains('.') && holds_nodes(ctx, value) => lost.push(hints::foreign_attribute(key)),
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
