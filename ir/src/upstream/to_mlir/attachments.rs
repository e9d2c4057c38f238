//! Metadata attachments as the attributes that MLIR has for them.

use super::metadata::Nodes;
use crate::llvm::spelling::Role;
use crate::llvm::{IntrinsicOp, LlvmOp, attachment, hints, key_name};
use crate::upstream::attributes::{METADATA_ATTRS, MMRA_TAG, MetadataForm};
use crate::{Attr, Context, Entry, Field, Md, NodeKind, OpKind, Type};

/// The kinds that tell what memory an access may touch.
pub(super) const ALIASING: [&str; 4] = ["tbaa", "alias.scope", "noalias", "llvm.access.group"];

/// Whether MLIR's op `op` has a place for attachments of `kind`.
fn has_place(op: OpKind, kind: &str) -> bool {
    use IntrinsicOp::{Memcpy, MemcpyInline, Memmove, Memset, MemsetInline};
    use LlvmOp::*;
    let ops: &[LlvmOp] = match kind {
        _ if ALIASING.contains(&kind)
            && matches!(op.cast(), Some(Memcpy | MemcpyInline | Memmove | Memset | MemsetInline)) =>
        {
            return true;
        }
        _ if ALIASING.contains(&kind) => &[Load, Store, AtomicRmw, CmpXchg, Call],
        "mmra" => &[Load, Store, AtomicRmw, CmpXchg, Call, Fence],
        _ if kind.starts_with("amdgpu.") => &[Load, Store, AtomicRmw, CmpXchg, Call, CallIntrinsic, Fence],
        "llvm.loop" => &[Br, CondBr],
        "nontemporal" | "invariant.group" => &[Load, Store],
        "invariant.load" => &[Load],
        "dereferenceable" | "dereferenceable_or_null" => &[Load, IntToPtr],
        "prof" => &[Func, CondBr, Switch, Invoke],
        "dbg" => &[Global],
        _ => &[Func],
    };
    op.cast().is_some_and(|op| ops.contains(&op))
}

impl Nodes {
    /// The entry that says what `op` attaches under `kind`, if MLIR has one.
    pub fn attachment(&mut self, ctx: &Context, op: OpKind, kind: &str, value: Attr) -> Option<Entry> {
        has_place(op, kind).then_some(())?;
        let nodes = attachment::nodes(ctx, value)?;
        let (&md, operands) = nodes.first().map(|md| (md, &*ctx[*md].fields))?;
        let int = |field: &Field| ctx[field.as_const()?].as_i64();
        if let Some(marker) = attachment::MARKERS.iter().find(|marker| marker.0 == kind) {
            return Some((marker.1.into(), Attr::UNIT));
        } else if kind.starts_with("dereferenceable") {
            let bytes = Some(("bytes", ctx.number(ctx.unsigned_operand(*operands.first()?)?)));
            let may_be_null = kind.ends_with("null").then_some(("mayBeNull", Attr::TRUE));
            return Some((
                key_name::DEREFERENCEABLE.into(),
                ctx.record("llvm.dereferenceable", bytes.into_iter().chain(may_be_null)),
            ));
        } else if kind == "prof" && op != LlvmOp::Func {
            let (_, rest) = ctx.named_tuple(md.into()).filter(|tuple| tuple.0 == b"branch_weights")?;
            let weights = &rest[usize::from(rest.first()?.as_str().is_some())..];
            // The exporter crashes on the one weight of a switch without cases.
            let is_complete = weights.len() > 1;
            (is_complete && weights.iter().any(|weight| int(weight) != Some(0))).then_some(())?;
            self.losses.add(hints::WEIGHTS_ORIGIN, rest.len() - weights.len());
            let weights = weights.iter().map(|weight| int(weight).map(|weight| i64::from(weight as i32)));
            return Some((key_name::BRANCH_WEIGHTS.into(), ctx.ints(Type::I32, weights.collect::<Option<Vec<_>>>()?)));
        }
        let row = METADATA_ATTRS.iter().find(|row| row.kind == kind)?;
        let listed = || operands.iter().map(Field::as_node).collect::<Option<Vec<Md>>>();
        let value = match (row.form, operands) {
            (MetadataForm::One, _) | (MetadataForm::Empty, []) => Attr::UNIT,
            (MetadataForm::Node, _) => self.tuple(ctx, md, Role::Loop)?,
            (MetadataForm::Single, _) => self.tuples(ctx, vec![md], Role::TbaaTag)?,
            (MetadataForm::List, _) => self.tuples(ctx, listed()?, Role::AliasScope)?,
            (MetadataForm::NodeOrList, _) if kind == "mmra" => match listed() {
                Some(tags) => ctx.array(tags.into_iter().map(|tag| mmra_tag(ctx, tag)).collect::<Option<Vec<_>>>()?),
                None => mmra_tag(ctx, md)?,
            },
            (MetadataForm::NodeOrList, []) => self.tuples(ctx, vec![md], Role::AccessGroup)?,
            (MetadataForm::NodeOrList, _) => self.tuples(ctx, listed()?, Role::AccessGroup)?,
            (MetadataForm::Each, _) => {
                let variable = |&md: &Md| self.debug_info.attr(ctx, md, &[NodeKind::GlobalVariableExpression]);
                ctx.array(nodes.iter().filter_map(variable))
            }
            (MetadataForm::Ints, [size]) if kind == "intel_reqd_sub_group_size" => ctx.int(Type::I32, int(size)?),
            (MetadataForm::Ints, _) if kind != "intel_reqd_sub_group_size" => {
                let sizes = operands.iter().map(|size| int(size).filter(|&size| i32::try_from(size).is_ok()));
                ctx.ints(Type::I32, sizes.collect::<Option<Vec<_>>>()?)
            }
            (MetadataForm::EntryCount, &[Field::Str(name), count, ref imports @ ..])
                if ctx[name] == *row.mlir.as_bytes() =>
            {
                self.losses.add(hints::FUNCTION_TO_IMPORT, imports.len());
                ctx.int(Type::I64, ctx.unsigned_operand(count)?)
            }
            (MetadataForm::TypeHint, [hint, signed]) => {
                let hint = Some(("hint", ctx.type_attr(ctx.untyped(hint.as_const()?)?.1)));
                let signed = (int(signed)? != 0).then_some(("is_signed", Attr::TRUE));
                ctx.record("llvm.vec_type_hint", hint.into_iter().chain(signed))
            }
            _ => return None,
        };
        Some((row.mlir.into(), value))
    }

    fn tuples(&mut self, ctx: &Context, nodes: Vec<Md>, role: Role) -> Option<Attr> {
        Some(ctx.array(nodes.into_iter().map(|md| self.tuple(ctx, md, role)).collect::<Option<Vec<_>>>()?))
    }
}

fn mmra_tag(ctx: &Context, md: Md) -> Option<Attr> {
    let &[Field::Str(prefix), Field::Str(suffix)] = &*ctx[md].fields else { return None };
    Some(ctx.record(MMRA_TAG, [("", ctx.string(&ctx[prefix])), (":", ctx.string(&ctx[suffix]))]))
}
