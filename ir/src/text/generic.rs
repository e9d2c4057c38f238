//! MLIR's generic form has one flat list of operands, and attributes that say how it divides among
//! the op and its successors. These functions translate.

use smallvec::SmallVec;

use super::TextHooks;
use crate::core::MainDialect;
use crate::{BuiltinOp, Context, Entries, Entry, Name, OpKind, OpRef, Type, Value};

/// The usual attribute for that.
pub(crate) const SEGMENTS: &str = "operandSegmentSizes";
const OLDER_SEGMENTS: &str = "operand_segment_sizes";

/// Whether `key` exists only in the generic form.
pub(super) fn is_own_key(key: &str) -> bool {
    key == SEGMENTS || key == OLDER_SEGMENTS || MainDialect::SEGMENT_KEYS.contains(&key)
}

pub(crate) fn sizes_entry(ctx: &Context, key: &'static str, sizes: &[i64]) -> Entry {
    (Name::new_static(key), ctx.ints(Type::I32, sizes.iter().copied()))
}

/// The flat operands of `op`, and the attributes that MLIR needs beside the op's own.
pub(super) fn flatten(op: OpRef<'_>) -> (Vec<Value>, Vec<Entry>) {
    let (leading, trailing) = op.operands().split_at(op.operands().len() - MainDialect::trailing_operands(op));
    let passed = || op.body.successors(op.id).iter().map(|successor| op.body.passed(successor));
    let sizes: Vec<i64> = [leading].into_iter().chain(passed()).map(|segment| segment.len() as i64).collect();
    let has_segments = sizes.len() > 1 && op.kind() != BuiltinOp::Unregistered;
    let usual = || if has_segments { vec![sizes_entry(op.ctx, SEGMENTS, &sizes)] } else { Vec::new() };
    let mut entries = MainDialect::segments(op, &sizes).unwrap_or_else(usual);
    MainDialect::add_defaults(op, &mut entries);
    (leading.iter().chain(passed().flatten()).chain(trailing).copied().collect(), entries)
}

/// Where among `operand_count` flat operands those for the successors start, and how many each gets.
pub(super) fn divide(
    ctx: &Context,
    kind: OpKind,
    entries: &[Entry],
    operand_count: usize,
    successor_count: usize,
) -> Option<(usize, SmallVec<[usize; 2]>)> {
    let undivided = Some((operand_count, SmallVec::from_elem(0, successor_count)));
    if successor_count == 0 || kind == BuiltinOp::Unregistered {
        return undivided;
    }
    let attrs = Entries::new(ctx, entries);
    let usual = attrs.ints(SEGMENTS).or(attrs.ints(OLDER_SEGMENTS));
    let fixed = kind.operands.len().min(operand_count) as i64;
    let sizes = match (MainDialect::segment_sizes(kind, attrs, usual), usual) {
        (Some(sizes), _) => sizes,
        (None, Some(sizes)) => sizes.get(..=successor_count)?.to_vec(),
        (None, None) if successor_count == 1 => vec![fixed, operand_count as i64 - fixed],
        (None, None) => return undivided,
    };
    let sizes: SmallVec<[usize; 2]> =
        sizes.into_iter().map(|size| u32::try_from(size).ok().map(|size| size as usize)).collect::<Option<_>>()?;
    (sizes.len() == successor_count + 1 && sizes.iter().sum::<usize>() <= operand_count)
        .then(|| (sizes[0], sizes[1..].into()))
}
