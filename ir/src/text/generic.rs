//! MLIR's generic form has one flat list of operands, and attributes that say how it divides among
//! the op, its successors and its bundles. These two functions translate.

use smallvec::SmallVec;

use crate::llvm::{Linkage, LlvmOp, NvvmOp};
use crate::{Context, Entries, Entry, Name, OpKind, OpRef, Type, Value};

const SEGMENTS: &str = "operandSegmentSizes";
const CASE_SEGMENTS: &str = "case_operand_segments";
const INDIRECT_SEGMENTS: &str = "indbr_operand_segments";
const BUNDLE_SIZES: &str = "op_bundle_sizes";

/// The attributes that exist only in the generic form.
pub(super) const KEYS: [&str; 4] = [SEGMENTS, "operand_segment_sizes", CASE_SEGMENTS, INDIRECT_SEGMENTS];

/// Whether the bundles' operands are a segment of their own, after the successors'.
fn has_bundle_segment(kind: OpKind) -> bool {
    matches!(kind.cast(), Some(LlvmOp::Call | LlvmOp::CallIntrinsic | LlvmOp::Invoke | LlvmOp::CallBr))
}

/// The flat operands of `op`, and the attributes that MLIR needs beside the op's own.
pub(super) fn flatten(op: OpRef<'_>) -> (Vec<Value>, Vec<Entry>) {
    let (ctx, kind) = (op.ctx, op.kind());
    let bundles = op.attrs().ints(BUNDLE_SIZES).filter(|_| has_bundle_segment(kind)).unwrap_or(&[]);
    let own_count = bundles.iter().fold(op.operands().len(), |left, &size| left.saturating_sub(size as usize));
    let (own, bundled) = op.operands().split_at(own_count);
    let passed = || op.body.successors(op.id).iter().map(|successor| op.body.passed(successor));
    let sizes: Vec<i64> = [own].into_iter().chain(passed()).map(|segment| segment.len() as i64).collect();
    let entry = |key, sizes: &[i64]| (Name::new_static(key), ctx.ints(Type::I32, sizes.iter().copied()));
    let mut entries = match (kind.cast(), sizes.as_slice()) {
        _ if has_bundle_segment(kind) => vec![entry(SEGMENTS, &[&sizes[..], &[bundled.len() as i64]].concat())],
        (Some(LlvmOp::Switch), [own, default, cases @ ..]) => {
            vec![entry(SEGMENTS, &[*own, *default, cases.iter().sum()]), entry(CASE_SEGMENTS, cases)]
        }
        (Some(LlvmOp::IndirectBr), [_, targets @ ..]) => vec![entry(INDIRECT_SEGMENTS, targets)],
        (_, &[count]) if kind == NvvmOp::Barrier => vec![entry(SEGMENTS, &[count.min(1), (count - 1).max(0), 0])],
        (Some(LlvmOp::Br), _) | (_, [_]) => Vec::new(),
        _ if kind == crate::BuiltinOp::Unregistered => Vec::new(),
        _ => vec![entry(SEGMENTS, &sizes)],
    };
    if kind.attr(BUNDLE_SIZES).is_some() && kind != LlvmOp::InlineAsm && !op.attrs().has(BUNDLE_SIZES) {
        entries.push(entry(BUNDLE_SIZES, &[]));
    }
    if kind.attr("linkage").is_some() && !op.attrs().has("linkage") {
        entries.push(("linkage".into(), ctx.enum_attr(Linkage::External)));
    }
    (own.iter().chain(passed().flatten()).chain(bundled).copied().collect(), entries)
}

/// Where among `operand_count` flat operands those for the successors start, and how many each gets.
pub(super) fn divide(
    ctx: &Context,
    kind: OpKind,
    entries: &[Entry],
    operand_count: usize,
    successor_count: usize,
) -> Option<(usize, SmallVec<[usize; 2]>)> {
    let attrs = Entries::new(ctx, entries);
    let segments = attrs.ints(SEGMENTS).or(attrs.ints(KEYS[1])).filter(|_| kind != crate::BuiltinOp::Unregistered);
    let fixed = kind.operands.len().min(operand_count) as i64;
    let sizes: Vec<i64> = match (kind.cast(), segments) {
        _ if successor_count == 0 => return Some((operand_count, SmallVec::new())),
        (Some(LlvmOp::Switch), Some(segments)) => {
            [segments.get(..2)?, attrs.ints(CASE_SEGMENTS).unwrap_or(&[])].concat()
        }
        (Some(LlvmOp::IndirectBr), _) => [&[1], attrs.ints(INDIRECT_SEGMENTS)?].concat(),
        (_, Some(segments)) => segments.get(..=successor_count)?.to_vec(),
        _ if successor_count == 1 && kind != crate::BuiltinOp::Unregistered => {
            vec![fixed, operand_count as i64 - fixed]
        }
        _ => return Some((operand_count, SmallVec::from_elem(0, successor_count))),
    };
    let sizes: SmallVec<[usize; 2]> =
        sizes.into_iter().map(|size| u32::try_from(size).ok().map(|size| size as usize)).collect::<Option<_>>()?;
    (sizes.len() == successor_count + 1 && sizes.iter().sum::<usize>() <= operand_count)
        .then(|| (sizes[0], sizes[1..].into()))
}
