//! What the parser does with the dialects' attributes as it reads them: it checks each, and turns
//! older spellings into today's wherever that says the same.

use super::loops::{GROUP_PREFIX, check_group};
use super::{CgProfileEntry, LoopAnnotation, LoopOptions, MemoryEffects, ProfileSummary};
use crate::metadata::spelling;
use crate::{Attr, AttrKind, Brackets, Context, Entry, Name, Record, dlti};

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
pub(crate) fn read_entry(ctx: &Context, _marked: bool, (key, value): Entry) -> Result<Entry, String> {
    let is_a = |name: &str| ctx[value].as_record().is_some_and(|record| record.name == name);
    match key.as_str() {
        "memory" if is_a(MemoryEffects::NAME) => Ok((Name::new_static(MemoryEffects::KEY), value)),
        "llvm.loop" | LoopAnnotation::KEY => Ok((Name::new_static(LoopAnnotation::KEY), loop_annotation(ctx, value)?)),
        name if name.starts_with("dlti.") => dlti::read_entry(ctx, (key, value)),
        _ => Ok((key, value)),
    }
}

/// What a branch says of its loop: a node, an annotation, or loop options that no annotation can say.
fn loop_annotation(ctx: &Context, mut value: Attr) -> Result<Attr, String> {
    if let AttrKind::Dict(entries) = &ctx[value] {
        if let Some((key, _)) = entries.iter().find(|entry| entry.0 != "options") {
            return Err(format!("'{key}' of 'llvm.loop' is not supported; write a '#llvm.loop_annotation'"));
        }
        let Some(&(_, options)) = entries.first() else { return Ok(LoopAnnotation::default().to_attr(ctx)) };
        if ctx[options].as_node().is_none() && LoopOptions::from_attr(ctx, options).is_err() {
            return Err("expected 'options' to be a `loopopts` attribute".into());
        }
        value = options;
    }
    let options = LoopOptions::from_attr(ctx, value).ok();
    Ok(options.and_then(|options| options.to_annotation_attr(ctx)).unwrap_or(value))
}
