//! An op's dictionary, with only what MLIR's op has, under MLIR's keys.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::metadata::Nodes;
use super::parameters::{self, ARGUMENTS, RESULTS, Room};
use super::passthrough;
use crate::llvm::hints::{self, Hint};
use crate::llvm::spelling::Role;
use crate::llvm::{AtomicBinOp, CConv, IntrinsicOp, LlvmOp, TailCallKind, attachment, key, key_name};
use crate::{Attr, AttrKind, Context, Entry, Enumeration, NodeKind, OpKind, TypeKind};

/// Our additions to MLIR's ops that the program depends on.
const REFUSED: [(&str, &str); 12] = [
    (key_name::CAN_UNWIND, "inline assembly that unwinds"),
    (key_name::CODE_MODEL, "a variable's code model"),
    (key_name::DLL_STORAGE, "a DLL storage class"),
    (key_name::DENORMAL_ENV, "'denormal_fpenv'"),
    (key_name::ELEMENTWISE, "'elementwise'"),
    (key_name::PREFERRED_ALIGNMENT, "'prefalign'"),
    (key_name::PARTITION, "a partition"),
    (key_name::PREFIX, "prefix data"),
    (key_name::PROLOGUE, "prologue data"),
    (key_name::SANITIZER, "a variable's sanitizer settings"),
    (key_name::SWIFTERROR, "'swifterror'"),
    (key_name::TLS_MODEL, "a thread-local storage model"),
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
                key_name::VARIABLE => Some(debug_info(NodeKind::LocalVariable)),
                key_name::EXPRESSION => Some(debug_info(NodeKind::Expression)),
                key_name::LABEL => Some(debug_info(NodeKind::Label)),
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
                (key_name::BIN_OP, _)
                    if let Some(how @ (AtomicBinOp::FMaximumNum | AtomicBinOp::FMinimumNum)) = ctx[value].as_enum() =>
                {
                    return Err(format!("'atomicrmw {how}'"));
                }
                (key_name::SAME_SIGN, _) => lost.push(hints::SAME_SIGN),
                (key_name::INRANGE, _) => lost.push(hints::IN_RANGE),
                (key_name::FAST_MATH, Some(FpTrunc | FpExt | UiToFp | SiToFp | Invoke | InlineAsm)) => {
                    lost.push(hints::FAST_MATH)
                }
                (key_name::MEMORY_EFFECTS, _) if !matches!(op, Some(Func | Call)) => {
                    lost.push(hints::call_attribute("memory", kind.name)?)
                }
                (key_name::OP_BUNDLE_TAGS, Some(InlineAsm)) => {
                    return Err("an operand bundle on inline assembly".into());
                }
                (key_name::CALLING_CONVENTION, Some(InlineAsm)) => lost.push(hints::ASSEMBLY_CONVENTION),
                (key_name::CALLING_CONVENTION, _) => match ctx[value].as_enum::<CConv>() {
                    Some(CConv(number)) if CConv::table().case(number).is_none() || op == Some(CallIntrinsic) => {
                        let row = CONVENTIONS.iter().find(|row| row.0.contains(&number));
                        return Err(format!(
                            "the calling convention '{}'",
                            row.map_or(format!("cc {number}"), |row| row.1.into())
                        ));
                    }
                    _ => new.push((key.clone(), value)),
                },
                (key_name::TAIL_CALL_KIND, _) if op != Some(Call) => match ctx[value].as_enum() {
                    Some(TailCallKind::None) => {}
                    Some(TailCallKind::Tail) => lost.push(hints::TAIL_MARKER),
                    _ => return Err(format!("'musttail' or 'notail' on '{}'", kind.name)),
                },
                (key_name::ALIGNMENT | key_name::COMDAT | key_name::SECTION | key_name::THREAD_LOCAL, Some(IFunc))
                | (key_name::ALIGNMENT | key_name::COMDAT | key_name::SECTION, Some(Alias)) => {
                    return Err(format!("'{key}' on '{}'", kind.name));
                }
                (passthrough::KEY | key_name::TARGET_SPECIFIC_ATTRS, _) => {
                    passthrough::split(ctx, holder, (key.clone(), value), &mut new, lost)?
                }
                (ARGUMENTS, Some(InlineAsm)) => {
                    let kept = parameters::rewrite(ctx, value, Room::Assembly, lost)?;
                    new.extend(kept.map(|list| (key_name::OPERAND_ATTRS.into(), list)));
                }
                (ARGUMENTS | RESULTS, _) => {
                    let room = match (old.ty(key::FUNCTION_TYPE).map(|ty| &ctx[ty]), kind.cast::<IntrinsicOp>()) {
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
