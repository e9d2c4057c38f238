//! The spellings of what alias analysis reads: TBAA, alias scopes and access groups.

use super::{Reader, Role, Tuple};
use crate::{Attr, AttrKind, Brackets, Context, Field, Md, Record, Type};

pub(super) const TBAA_ROOT: &str = "llvm.tbaa_root";
pub(super) const TBAA_TYPE: &str = "llvm.tbaa_type_desc";
pub(super) const TBAA_TAG: &str = "llvm.tbaa_tag";
pub(super) const DOMAIN: &str = "llvm.alias_scope_domain";
pub(super) const SCOPE: &str = "llvm.alias_scope";
pub(super) const ACCESS_GROUP: &str = "llvm.access_group";

type Lowered = Result<Tuple, String>;

pub(super) fn read_tbaa_root(reader: Reader<'_>, record: Attr) -> Lowered {
    let id = reader.fields(record, TBAA_ROOT, &["id"])?.string("id")?;
    Ok(id.map_or(Tuple::SelfReferring(Vec::new()), |id| Tuple::Uniqued(vec![id])))
}

pub(super) fn read_tbaa_type(reader: Reader<'_>, record: Attr) -> Lowered {
    let (ctx, fields) = (reader.ctx, reader.fields(record, TBAA_TYPE, &["id", "members"])?);
    let mut operands = vec![fields.required("id", "a string", |id| Some(ctx.string_operand(ctx[id].as_bytes()?)))?];
    fields.required("members", "a list such as {<#type, 0>}", |members| {
        let members = if members == Attr::EMPTY_DICT { &[][..] } else { &ctx[members].as_record()?.fields };
        for (_, member) in members {
            let ((_, ty), offset) = ctx[*member].as_record()?.fields.split_first().filter(|split| split.1.len() < 2)?;
            operands.push(reader.node(*ty)?.into());
            for (_, offset) in offset {
                operands.push(ctx.int_operand(Type::I64, ctx[*offset].as_i64()?));
            }
        }
        Some(())
    })?;
    Ok(Tuple::Uniqued(operands))
}

pub(super) fn read_tbaa_tag(reader: Reader<'_>, record: Attr) -> Lowered {
    let (ctx, fields) =
        (reader.ctx, reader.fields(record, TBAA_TAG, &["base_type", "access_type", "offset", "constant"])?);
    let offset = ctx.int_operand(Type::I64, fields.number::<i64>("offset")?);
    let mut operands = vec![fields.node("base_type")?, fields.node("access_type")?, offset];
    if fields.optional("constant", "true or false", |attr| ctx[attr].as_bool())? == Some(true) {
        operands.push(ctx.int_operand(Type::I64, 1));
    }
    Ok(Tuple::Uniqued(operands))
}

pub(super) fn read_domain(reader: Reader<'_>, record: Attr) -> Lowered {
    let description = reader.fields(record, DOMAIN, &["id", "description"])?.string("description")?;
    identified(reader.ctx, record, description.into_iter().collect())
}

pub(super) fn read_scope(reader: Reader<'_>, record: Attr) -> Lowered {
    let fields = reader.fields(record, SCOPE, &["id", "domain", "description"])?;
    identified(reader.ctx, record, [fields.node("domain")?].into_iter().chain(fields.string("description")?).collect())
}

pub(super) fn read_access_group(reader: Reader<'_>, record: Attr) -> Lowered {
    let is_distinct = |id: Attr| matches!(reader.ctx[id], AttrKind::Distinct { .. }).then_some(());
    reader.fields(record, ACCESS_GROUP, &["id"])?.optional("id", "a distinct attribute", is_distinct)?;
    Ok(Tuple::Distinct(Vec::new()))
}

/// A scope or domain, which a string identifies, or else the node itself.
fn identified(ctx: &Context, record: Attr, rest: Vec<Field>) -> Lowered {
    match ctx.entries(record).kind("id") {
        Some(AttrKind::String(id)) => Ok(Tuple::Uniqued([ctx.string_operand(id)].into_iter().chain(rest).collect())),
        None | Some(AttrKind::Distinct { .. }) => Ok(Tuple::SelfReferring(rest)),
        Some(_) => Err("id of an alias scope must be a StringAttr or a DistinctAttr".into()),
    }
}

/// The spelling that is nearest to the tuple `md`; if `for_mlir`, with all the fields that MLIR requires.
pub(super) fn describe(
    ctx: &Context,
    md: Md,
    role: Role,
    for_mlir: bool,
    note_role: &mut dyn FnMut(Md, Role),
) -> Option<Attr> {
    let node = &ctx[md];
    let mut leaf = |operand: Field, role: Role| {
        note_role(operand.as_node()?, role);
        Some(ctx.node_attr(operand.as_node()?))
    };
    let string = |index: usize| node.field(index).as_str().map(|string| ctx.string(&ctx[string]));
    let number = |operand: Field| Some(ctx.number(ctx[operand.as_const()?].as_i64()?));
    let identity = || for_mlir.then(|| ctx.attr(AttrKind::Distinct { id: md.index() as u64, value: Attr::UNIT }));
    let record = |name: &str, fields: &[(&'static str, Option<Attr>)]| {
        Some(ctx.record(name, fields.iter().filter_map(|&(key, value)| Some((key, value?)))))
    };
    let bracketed = |name: &str, brackets, items: Vec<Attr>| {
        let fields = items.into_iter().map(|item| ("".into(), item)).collect();
        ctx.attr(AttrKind::Record(Box::new(Record { name: name.into(), brackets, fields })))
    };
    match role {
        Role::TbaaTag => {
            let (base, access) = (leaf(node.field(0), Role::TbaaType)?, leaf(node.field(1), Role::TbaaType)?);
            (node.fields.len() <= 4).then_some(())?;
            let constant = ctx.unsigned_operand(node.field(3)).filter(|&flag| flag != 0).map(|_| Attr::TRUE);
            let offset = Some(number(node.field(2))?);
            let types = [("base_type", Some(base)), ("access_type", Some(access))];
            record(TBAA_TAG, &[types[0], types[1], ("offset", offset), ("constant", constant)])
        }
        Role::TbaaType if node.field(0) == md.into() => Some(bracketed(TBAA_ROOT, Brackets::None, Vec::new())),
        Role::TbaaType if node.fields.len() == 1 => record(TBAA_ROOT, &[("id", Some(string(0)?))]),
        Role::TbaaType => {
            let id = Some(string(0)?);
            let member = |pair: &[Field]| {
                let offset = match pair.get(1) {
                    Some(&offset) => Some(number(offset)?),
                    None => for_mlir.then(|| ctx.number(0)),
                };
                record("", &[("", Some(leaf(pair[0], Role::TbaaType)?)), ("", offset)])
            };
            let members = node.fields[1..].chunks(2).map(member).collect::<Option<_>>()?;
            record(TBAA_TYPE, &[("id", id), ("members", Some(bracketed("", Brackets::Curly, members)))])
        }
        Role::AliasDomain => record(DOMAIN, &[("id", string(0).or_else(identity)), ("description", string(1))]),
        Role::AliasScope => {
            let domain = Some(leaf(node.field(1), Role::AliasDomain)?);
            record(SCOPE, &[("id", string(0).or_else(identity)), ("domain", domain), ("description", string(2))])
        }
        Role::AccessGroup if node.fields.is_empty() => record(ACCESS_GROUP, &[("id", identity())]),
        Role::AccessGroup | Role::AliasScopes | Role::TbaaStruct => {
            let item = match role {
                Role::AliasScopes => Role::AliasScope,
                Role::TbaaStruct => Role::TbaaTag,
                _ => role,
            };
            node.children().for_each(|child| note_role(child, item));
            None
        }
        Role::ModuleFlag | Role::Loop => None,
    }
}
