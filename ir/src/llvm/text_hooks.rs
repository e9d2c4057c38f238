//! What the LLVM dialect's text needs beyond its rows.

use super::spelling::{self, Role};
use super::{
    GpuOp, Linkage, LlvmOp, NAMED_TABLES, NVVM_TABLES, NvvmOp, attachment, export_advice, key, key_name, records,
};
use crate::core::MainDialect;
use crate::text::{SEGMENTS, TextHooks, Written, sizes_entry};
use crate::{Attr, AttrInfo, AttrKind, Context, Entries, Entry, EnumTable, Md, Node, OpKind, OpRef, Record};

const CASE_SEGMENTS: &str = "case_operand_segments";
const INDIRECT_SEGMENTS: &str = "indbr_operand_segments";

/// In an unmarked module, the attributes that stand for nodes always get an alias, as in MLIR's text.
const ALIASED_PREFIXES: [&str; 5] =
    ["llvm.di_", "llvm.tbaa_", "llvm.loop_annotation", "llvm.alias_scope", "llvm.access_group"];
const NEVER_ALIASED: [&str; 3] = ["llvm.di_expression", "llvm.di_null_type", "llvm.di_void_result_type"];

/// Whether the bundles' operands are a segment of their own, after the successors'.
fn has_bundle_segment(kind: OpKind) -> bool {
    matches!(kind.cast(), Some(LlvmOp::Call | LlvmOp::CallIntrinsic | LlvmOp::Invoke | LlvmOp::CallBr))
}

impl TextHooks for MainDialect {
    type Role = Role;

    const LISTED: Role = Role::ModuleFlag;
    const PAIR: &str = "dlti.dl_entry";
    const SEGMENT_KEYS: &[&str] = &[CASE_SEGMENTS, INDIRECT_SEGMENTS];

    fn is_spelling(name: &[u8]) -> bool {
        spelling::is_spelling(name)
    }

    fn spelled_node(ctx: &Context, record: Attr, this: Md) -> Result<Node, String> {
        spelling::to_node(ctx, record, this)
    }

    fn spelling(ctx: &Context, md: Md, role: Role, note_role: &mut dyn FnMut(Md, Role)) -> Option<Attr> {
        spelling::from_node(ctx, md, role, note_role)
    }

    fn owned_node(ctx: &Context, md: Md, record: Attr) -> Option<Md> {
        spelling::owned_node(ctx, md, record)
    }

    fn listed_nodes(op: OpRef<'_>) -> &[Attr] {
        if op.kind() == LlvmOp::ModuleFlags { op.attrs().array(key::FLAGS).unwrap_or(&[]) } else { &[] }
    }

    fn attached_nodes(ctx: &Context, key: &str, value: Attr, mut note_role: impl FnMut(Md, Role)) {
        if let AttrKind::Node(_) | AttrKind::Array(_) = ctx[value]
            && let Some(role) = attachment::kind(key).and_then(|kind| Role::of_attachment(&kind))
        {
            attachment::nodes(ctx, value).into_iter().flatten().for_each(|md| note_role(md, role));
        }
    }

    fn written(key: &str) -> Written {
        match key {
            key_name::ARG_ATTRS | key_name::RES_ATTRS => Written::AsDictionaries,
            key_name::FUNCTION_TYPE => Written::AsSignature,
            key_name::CASE_VALUES => Written::AsNumbers,
            _ => Written::Whole,
        }
    }

    fn has_alias(name: &str) -> Option<bool> {
        ALIASED_PREFIXES.iter().any(|prefix| name.starts_with(prefix)).then(|| !NEVER_ALIASED.contains(&name))
    }

    fn is_understood(name: &[u8]) -> bool {
        name.starts_with(b"llvm.") || name.starts_with(b"dlti.")
    }

    fn has_pairs(name: &str) -> bool {
        name.starts_with("dlti.")
    }

    fn named_table(name: &[u8]) -> Option<&'static EnumTable> {
        NAMED_TABLES.iter().map(|table| table()).find(|table| table.mnemonic.as_bytes() == name)
    }

    fn inner_table(dialect: &[u8], name: &[u8]) -> Option<&'static EnumTable> {
        let mnemonic = [dialect, name].join(&b' ');
        NVVM_TABLES.iter().map(|table| table()).find(|table| table.mnemonic.as_bytes() == mnemonic)
    }

    fn stored_record(ctx: &Context, record: Attr) -> Result<Attr, String> {
        records::read_record(ctx, record)
    }

    fn stored_entry(ctx: &Context, marked: bool, entry: Entry) -> Result<Entry, String> {
        records::read_entry(ctx, marked, entry)
    }

    fn enum_value(ctx: &Context, record: &Record, table: &EnumTable) -> Option<u32> {
        records::enum_value(ctx, record, table)
    }

    fn keeps_zero(info: &AttrInfo, marked: bool) -> bool {
        // MLIR has no default dialect of assembly, and keeps one that is stated.
        !marked && info.name == key_name::ASM_DIALECT
    }

    fn is_default(info: &AttrInfo, value: &AttrKind) -> bool {
        match info.name {
            key_name::OP_BUNDLE_SIZES | key_name::OP_BUNDLE_TAGS => {
                value.as_ints() == Some(&[]) || value.as_array() == Some(&[])
            }
            _ => false,
        }
    }

    fn advice(name: &str) -> &'static str {
        export_advice(name)
    }

    fn needs_custom_form(op: OpRef<'_>) -> bool {
        op.attrs().has(GpuOp::TEXT)
    }

    fn trailing_operands(op: OpRef<'_>) -> usize {
        let bundles = op.attrs().ints(key::OP_BUNDLE_SIZES).filter(|_| has_bundle_segment(op.kind())).unwrap_or(&[]);
        bundles.iter().fold(0, |sum: usize, &size| sum.saturating_add(size as usize)).min(op.operands().len())
    }

    fn segments(op: OpRef<'_>, sizes: &[i64]) -> Option<Vec<Entry>> {
        let entry = |key, sizes: &[i64]| sizes_entry(op.ctx, key, sizes);
        Some(match (op.cast(), sizes) {
            _ if has_bundle_segment(op.kind()) => {
                vec![entry(SEGMENTS, &[sizes, &[Self::trailing_operands(op) as i64]].concat())]
            }
            (Some(LlvmOp::Switch), [own, default, cases @ ..]) => {
                vec![entry(SEGMENTS, &[*own, *default, cases.iter().sum()]), entry(CASE_SEGMENTS, cases)]
            }
            (Some(LlvmOp::IndirectBr), [_, targets @ ..]) => vec![entry(INDIRECT_SEGMENTS, targets)],
            (Some(LlvmOp::Br), _) => Vec::new(),
            (_, &[count]) if op.kind() == NvvmOp::Barrier => {
                vec![entry(SEGMENTS, &[count.min(1), (count - 1).max(0), 0])]
            }
            _ => return None,
        })
    }

    fn segment_sizes(kind: OpKind, attrs: Entries<'_>, usual: Option<&[i64]>) -> Option<Vec<i64>> {
        // Sizes that are missing come out too few for the successors, which the parser reports.
        let (leading, rest) = match kind.cast()? {
            LlvmOp::Switch => (usual?.get(..2).unwrap_or(&[]), CASE_SEGMENTS),
            LlvmOp::IndirectBr => (&[1][..], INDIRECT_SEGMENTS),
            _ => return None,
        };
        Some([leading, attrs.ints(rest).unwrap_or(&[])].concat())
    }

    fn add_defaults(op: OpRef<'_>, entries: &mut Vec<Entry>) {
        let lacks = |key: &str| op.kind().attr(key).is_some() && !op.attrs().has(key);
        if lacks(key::OP_BUNDLE_SIZES) && op.kind() != LlvmOp::InlineAsm {
            entries.push(sizes_entry(op.ctx, key::OP_BUNDLE_SIZES, &[]));
        }
        if lacks(key::LINKAGE) {
            entries.push((key_name::LINKAGE.into(), op.ctx.enum_attr(Linkage::External)));
        }
    }
}
