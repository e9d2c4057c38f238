//! What the parser does with the dialects' attributes as it reads them: it checks each, and turns
//! older spellings into today's wherever that says the same.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::loops::{GROUP_PREFIX, check_group};
use super::{
    CgProfileEntry, ComdatKind, DenormalEnv, LlvmOp, LoopAnnotation, LoopOptions, MemoryEffects, ModuleFlag, Overflow,
};
use super::{ProfileSummary, attribute};
use crate::llvm::spelling::{self, Reader};
use crate::verify::Scope;
use crate::{Attr, AttrKind, Brackets, Context, Entry, EnumTable, Enumeration, Name, NodeKind, OpRef, Record, dlti};

const VOID_RESULT: &str = "llvm.di_void_result_type";

type Table = fn() -> &'static EnumTable;

/// The enumerations that MLIR writes as numbers, but also reads under a name.
const NAMED_ENUMS: [(&str, Table); 2] = [("llvm.overflow", Overflow::table), ("llvm.comdat", ComdatKind::table)];

/// The dialect's records, MLIR's and ours, apart from those for metadata nodes.
const OTHER_RECORDS: &str = "address_space blockaddress blocktag cgprofile_entry comdat constant_range \
    dependent_libraries dereferenceable di_annotation di_expression_elem di_null_type di_void_result_type \
    dso_local_equivalent framePointerKind memory_effects mlir.workgroup_attribution mmra_tag no_cfi none overflow \
    poison profile_summary profile_summary_detailed ptrauth \
    attribute denormal_fpenv module_asm string_attribute target target_features tbaa_member \
    undef uwtableKind vec_type_hint vscale_range zero";

/// Checks a named [`Record`] that has just been parsed, and gives it in today's spelling.
pub(crate) fn read_record(ctx: &Context, record: Attr) -> Result<Attr, String> {
    let Some(Record { name, fields, .. }) = ctx[record].as_record() else { return Ok(record) };
    match name.as_str() {
        MemoryEffects::NAME => Ok(MemoryEffects::from_attr(ctx, record)?.to_attr(ctx)),
        DenormalEnv::NAME => Ok(DenormalEnv::from_attr(ctx, record)?.to_attr(ctx)),
        ProfileSummary::NAME => Ok(ProfileSummary::from_attr(ctx, record)?.to_attr(ctx)),
        CgProfileEntry::NAME => Ok(CgProfileEntry::from_attr(ctx, record)?.to_attr(ctx)),
        LoopOptions::NAME => Ok(LoopOptions::from_attr(ctx, record)?.to_attr(ctx)),
        "llvm.di_subroutine_type" => subroutine_type(ctx, record),
        "llvm.dereferenceable" => dereferenceable(ctx, record).map(|()| record),
        attribute::VSCALE_RANGE => Ok(attribute::vscale_range(ctx, record).map(|_| record)?),
        "llvm.blocktag" => block_tag(ctx, record).map(|()| record),
        "llvm.blockaddress" => block_address(ctx, record).map(|()| record),
        "llvm.dso_local_equivalent" | "llvm.no_cfi" if fields.len() > 1 => Err(format!("'#{name}' takes one symbol")),
        "llvm.ptrauth" | attribute::CONSTANT_RANGE | attribute::STRING_ATTRIBUTE | ModuleFlag::NAME
            if let Some((key, _)) = fields.iter().find(|field| !field.0.is_empty()) =>
        {
            Err(format!("the parameters of '#{name}' have no names, such as '{key}'"))
        }
        name if name.starts_with("llvm.di_") => debug_info(ctx, name, fields).map(|()| record),
        name if spelling::is_spelling(name.as_bytes()) => spelling::check(ctx, record).map(|()| record),
        name if name.starts_with(GROUP_PREFIX) => check_group(ctx, record, name).map(|()| record),
        name if name.starts_with("dlti.") => dlti::read_record(ctx, record, name),
        _ => Ok(record),
    }
}

fn dereferenceable(ctx: &Context, record: Attr) -> Result<(), String> {
    let fields = Reader::new(ctx).fields(record, "llvm.dereferenceable", &["bytes", "mayBeNull"])?;
    fields.number::<u64>("bytes")?;
    fields.optional("mayBeNull", "true or false", |attr| ctx[attr].as_bool()).map(drop)
}

fn block_tag(ctx: &Context, record: Attr) -> Result<(), String> {
    Reader::new(ctx).fields(record, "llvm.blocktag", &["id"])?.number::<u64>("id").map(drop)
}

fn block_address(ctx: &Context, record: Attr) -> Result<(), String> {
    let fields = Reader::new(ctx).fields(record, "llvm.blockaddress", &["function", "tag"])?;
    block_tag(ctx, fields.required("tag", "a block tag", Some)?)
}

/// Checks the keys of one of MLIR's debug-info attributes, and that its numbers fit LLVM's fields.
fn debug_info(ctx: &Context, name: &str, fields: &[Entry]) -> Result<(), String> {
    /// What MLIR writes that is no field of the node.
    const OTHER_KEYS: [&str; 5] = ["", "in", "id", "recId", "isRecSelf"];
    let Some(kind) = NodeKind::from_name(name.as_bytes()) else { return Ok(()) };
    let mut given = 0u64;
    for (key, value) in fields {
        let Some(index) = kind.field_index(key).filter(|index| given >> index & 1 == 0) else {
            if OTHER_KEYS.contains(&key.as_str()) {
                continue;
            }
            return Err(format!("duplicate or unknown struct parameter name in '#{name}': {key}"));
        };
        given |= 1 << index;
        // MLIR has 32 bits for a column or an argument's number, and so takes some that LLVM reads as none.
        let is_narrow = kind.info().fields[index].ty.unsigned_bits().is_some_and(|bits| bits <= 32);
        if is_narrow && ctx[*value].as_int().is_some_and(|number| u32::try_from(number).is_err()) {
            return Err(format!("expected '{key}' of '#{name}' to be an integer from 0 to {}", u32::MAX));
        }
    }
    Ok(())
}

/// The value of `table` that a record such as `#llvm.overflow<nsw, nuw>` spells.
pub(crate) fn enum_value(ctx: &Context, record: &Record, table: &EnumTable) -> Option<u32> {
    let is_another = NAMED_ENUMS.iter().any(|(name, own)| record.name == *name && !std::ptr::eq(own(), table));
    if is_another || (table.separator.is_empty() && record.fields.len() != 1) {
        return None;
    }
    let word = |(key, value): &Entry| table.value_of(ctx[*value].as_str().filter(|_| key.is_empty())?.as_bytes());
    record.fields.iter().try_fold(0, |all, field| Some(all | word(field)?))
}

/// Whether the LLVM dialect has an attribute called `name` that is kept as a record.
fn is_known(name: &str) -> bool {
    let is_listed = |name| OTHER_RECORDS.split_ascii_whitespace().any(|known| known == name);
    name.strip_prefix("llvm.").is_some_and(is_listed)
        || NodeKind::from_name(name.as_bytes()).is_some()
        || spelling::is_spelling(name.as_bytes())
        || name.starts_with(GROUP_PREFIX)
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
    if let Some(Record { name, .. }) = ctx[value].as_record()
        && name.starts_with("llvm.")
        && !is_known(name)
        && !attribute::is_foreign(&key)
    {
        return Err(format!("unknown attribute '#{name}'"));
    }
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
