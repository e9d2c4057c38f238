//! What the parser does with the dialects' attributes as it reads them: it checks each, and turns
//! older spellings into today's wherever that says the same.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::loops::{GROUP_PREFIX, check_group};
use super::{CgProfileEntry, LlvmOp, LoopAnnotation, LoopOptions, MemoryEffects, ProfileSummary};
use crate::metadata::spelling;
use crate::verify::Scope;
use crate::{Attr, AttrKind, Brackets, Context, Entry, Name, OpRef, Record, dlti};

const VOID_RESULT: &str = "llvm.di_void_result_type";

/// Checks a named [`Record`] that has just been parsed, and gives it in today's spelling.
pub(crate) fn read_record(ctx: &Context, record: Attr) -> Result<Attr, String> {
    let Some(Record { name, .. }) = ctx[record].as_record() else { return Ok(record) };
    match name.as_str() {
        MemoryEffects::NAME => Ok(MemoryEffects::from_attr(ctx, record)?.to_attr(ctx)),
        ProfileSummary::NAME => Ok(ProfileSummary::from_attr(ctx, record)?.to_attr(ctx)),
        CgProfileEntry::NAME => Ok(CgProfileEntry::from_attr(ctx, record)?.to_attr(ctx)),
        LoopOptions::NAME => Ok(LoopOptions::from_attr(ctx, record)?.to_attr(ctx)),
        "llvm.di_subroutine_type" => subroutine_type(ctx, record),
        name if spelling::is_spelling(name.as_bytes()) => spelling::check(ctx, record).map(|()| record),
        name if name.starts_with(GROUP_PREFIX) => check_group(ctx, record, name).map(|()| record),
        name if name.starts_with("dlti.") => dlti::read_record(ctx, record, name),
        _ => Ok(record),
    }
}

/// A subroutine type with `#llvm.di_null_type` for the older `#llvm.di_void_result_type`.
fn subroutine_type(ctx: &Context, attr: Attr) -> Result<Attr, String> {
    let is_void = |entry: &Entry| ctx[entry.1].as_record().is_some_and(|record| record.name == VOID_RESULT);
    let Some(record) = ctx[attr].as_record().filter(|record| record.fields.iter().any(is_void)) else {
        return Ok(attr);
    };
    let mut record = record.clone();
    for entry in record.fields.iter_mut().filter(|entry| is_void(entry)) {
        if entry.0 != "types" {
            return Err("expected subroutine to have non-void argument types".into());
        }
        let null = Record { name: "llvm.di_null_type".into(), brackets: Brackets::None, fields: [].into() };
        entry.1 = ctx.attr(AttrKind::Record(Box::new(null)));
    }
    Ok(ctx.attr(AttrKind::Record(Box::new(record))))
}

/// Gives an entry of an op's or module's dictionary in today's spelling.
pub(crate) fn read_entry(ctx: &Context, marked: bool, (key, value): Entry) -> Result<Entry, String> {
    let is_a = |name: &str| ctx[value].as_record().is_some_and(|record| record.name == name);
    match key.as_str() {
        "memory" if is_a(MemoryEffects::NAME) => Ok((Name::new_static(MemoryEffects::KEY), value)),
        "llvm.loop" | LoopAnnotation::KEY => {
            Ok((Name::new_static(LoopAnnotation::KEY), loop_annotation(ctx, marked, value)?))
        }
        "access_groups" if !marked => Ok((key, access_groups(ctx, value).map_or(value, |groups| ctx.array(groups)))),
        name if name.starts_with("dlti.") => dlti::read_entry(ctx, (key, value)),
        _ => Ok((key, value)),
    }
}

/// What a branch says of its loop: a node, an annotation, or loop options that no annotation can say.
fn loop_annotation(ctx: &Context, marked: bool, value: Attr) -> Result<Attr, String> {
    const KEYS: [&str; 2] = ["options", "parallel_access"];
    let current = |value| LoopOptions::from_attr(ctx, value).ok().and_then(|options| options.to_annotation_attr(ctx));
    let AttrKind::Dict(entries) = &ctx[value] else { return Ok(current(value).unwrap_or(value)) };
    if let Some((key, _)) = entries.iter().find(|entry| !KEYS.contains(&entry.0.as_str())) {
        return Err(format!("unknown key '{key}' in 'llvm.loop'"));
    }
    let [options, parallel] = KEYS.map(|key| ctx.entries(value).get(key));
    if marked {
        let node = options.filter(|&options| ctx[options].as_node().is_some() && parallel.is_none());
        return node.ok_or_else(|| "with 'llbridge.format', 'llvm.loop' takes only 'options'".into());
    }
    let parsed = options.map_or(Ok(LoopOptions::default()), |options| LoopOptions::from_attr(ctx, options));
    let parsed = parsed.map_err(|_| "expected 'options' to be a `loopopts` attribute")?;
    let groups = parallel.map_or(Some(Vec::new()), |groups| access_groups(ctx, groups));
    let groups = groups.ok_or("expected 'parallel_access' to be an array of references to access groups")?;
    if groups.is_empty() {
        return Ok(parsed.to_annotation_attr(ctx).unwrap_or_else(|| parsed.to_attr(ctx)));
    }
    // An annotation cannot say a false `disable_unroll` or `disable_licm`, which to LLVM is their absence.
    let if_set = |switch: Option<bool>| switch.filter(|&on| on);
    let kept =
        parsed.to_builder().disable_unroll(if_set(parsed.disable_unroll())).disable_licm(if_set(parsed.disable_licm()));
    let fields = ctx.entries(LoopAnnotation::from(kept.build()).to_attr(ctx)).all().iter().cloned();
    let keys = std::iter::once("parallelAccesses").chain(std::iter::repeat("")).map(Name::new_static);
    Ok(ctx.record(LoopAnnotation::NAME, fields.chain(keys.zip(groups))))
}

/// The `#llvm.access_group`s for the older `[@table::@group]`. The names give each its identity.
fn access_groups(ctx: &Context, references: Attr) -> Option<Vec<Attr>> {
    let group = |&value: &Attr| {
        let AttrKind::NestedSymbol { root, path } = &ctx[value] else { return None };
        let names: Vec<&[u8]> = path.iter().map(|&name| &ctx[name]).chain([&ctx[*root]]).collect();
        let id = FxBuildHasher.hash_one(names) >> 1;
        Some(ctx.record("llvm.access_group", [("id", ctx.attr(AttrKind::Distinct { id, value: Attr::UNIT }))]))
    };
    ctx[references].as_array()?.iter().map(group).collect()
}

/// Checks `llvm.metadata`, in which older text declares its access groups.
pub(super) fn check_access_groups(op: OpRef<'_>, scope: &Scope<'_>) -> Result<(), String> {
    let mut kinds = op.inner().into_iter().flat_map(|body| body.ops().map(|op| body[op].kind));
    match kinds.all(|kind| kind == LlvmOp::AccessGroup || kind == LlvmOp::Return) {
        _ if scope.marked => Err("has no place in a module with 'llbridge.format'".into()),
        true => Ok(()),
        false => Err("may hold only access groups".into()),
    }
}
