//! The fields of a debug-info node, from those of MLIR's attribute.

use super::metadata::{Nodes, named_fields};
use crate::metadata::FieldType;
use crate::metadata::dwarf::{DwEncoding, DwOp};
use crate::upstream::debug_info::{DiAttr, is_distinct};
use crate::{Attr, AttrKind, Context, EnumTable, Enumeration, Field, Md, Node, NodeKind, Record, Type};

/// The node for `record`, whose inner attributes have their nodes.
pub(super) fn node(ctx: &Context, nodes: &Nodes, row: &DiAttr, record: &Record) -> Result<Node, String> {
    if row.kind == NodeKind::Expression {
        return expression(ctx, record);
    }
    let (mut node, name) = (with_defaults(ctx, row.kind), &record.name);
    let mut fields = named_fields(ctx, record).peekable();
    while let Some((key, value)) = fields.next() {
        let key = match (row.kind, key) {
            (NodeKind::CompileUnit | NodeKind::Subprogram, "id") => continue,
            (NodeKind::CompositeType | NodeKind::Subprogram, "recId" | "isRecSelf") => continue,
            (NodeKind::File, "") => "name",
            (NodeKind::File, "in") => "directory",
            _ => key,
        };
        let index = row.kind.field_index(key).ok_or_else(|| format!("has the unknown field '{key}' in '#{name}'"))?;
        node.fields[index] = match row.kind.info().fields[index].ty {
            FieldType::List => {
                let rest = std::iter::from_fn(|| fields.next_if(|field| field.0 == key).map(|field| field.1));
                let items = [value].into_iter().chain(rest).map(|item| nodes.operand(ctx, item));
                ctx.tuple(items.collect::<Result<Vec<_>, _>>()?).into()
            }
            FieldType::Operand | FieldType::Size => nodes.operand(ctx, value)?,
            ty => number(&ctx[value], ty).map(Field::Int).ok_or_else(|| {
                format!("has '{}' as '{key}' of '#{name}', which cannot hold it", ctx.show_attr(value))
            })?,
        };
    }
    let is_missing = |&(key, required): &(&str, bool)| required && record.fields.iter().all(|field| field.0 != key);
    if let Some((key, _)) = row.fields().find(is_missing).filter(|_| row.kind != NodeKind::File) {
        return Err(format!("has a '#{name}' without its '{key}'"));
    }
    node.distinct = is_distinct(&node);
    Ok(node)
}

/// A node with what MLIR's exporter puts in the fields that its attribute leaves out.
fn with_defaults(ctx: &Context, kind: NodeKind) -> Node {
    let mut node = Node::new(kind);
    for (info, field) in kind.info().fields.iter().zip(&mut node.fields) {
        *field = match (kind, info.name) {
            (_, "sizeInBits" | "offsetInBits") => Field::Const(ctx.int(Type::I64, 0)),
            (NodeKind::CompileUnit, "splitDebugInlining") => Field::Int(1),
            (NodeKind::SubroutineType, "types") => ctx.tuple([]).into(),
            (NodeKind::GlobalVariableExpression, "expr") => ctx.node(Node::new(NodeKind::Expression)).into(),
            _ => continue,
        };
    }
    node
}

fn number(value: &AttrKind, ty: FieldType) -> Option<u64> {
    match (ty, value.as_str()) {
        (FieldType::Optional(inner), _) => number(value, *inner),
        (FieldType::Named(_, table), Some(words)) => {
            words.split('|').try_fold(0, |all, word| Some(all | u64::from(named(table(), word.trim())?)))
        }
        // MLIR has more bits than LLVM for columns and argument numbers, which are then unknown.
        (FieldType::Unsigned(bits @ ..64) | FieldType::Named(bits @ ..64, _), _) => {
            value.as_u64().map(|number| if number >> bits == 0 { number } else { 0 })
        }
        _ => value.as_u64(),
    }
}

/// MLIR names some flags by their bits alone.
fn named(table: &EnumTable, word: &str) -> Option<u32> {
    table.value_of(word.as_bytes()).or_else(|| 1u32.checked_shl(word.strip_prefix("Bit")?.parse().ok()?))
}

fn expression(ctx: &Context, record: &Record) -> Result<Node, String> {
    let operations = record.fields.first().and_then(|field| ctx[field.1].as_array()).unwrap_or(&[]);
    let (mut words, mut after_fragment) = (Vec::<u64>::new(), false);
    for &operation in operations {
        let wrong = || format!("has '{}' where a DWARF operation belongs", ctx.show_attr(operation));
        let name = ctx[operation].as_record().map(|call| call.name.as_str()).or(ctx[operation].as_str());
        let opcode = name.and_then(|name| DwOp::table().value_of(name.as_bytes())).ok_or_else(wrong)?;
        let word = |attr: Attr| ctx[attr].as_u64().or_else(|| Some(ctx[attr].as_enum::<DwEncoding>()?.0.into()));
        let operands = ctx.entries(operation).list("").map(word).collect::<Option<Vec<_>>>().ok_or_else(wrong)?;
        let is_fragment = DwOp(opcode) == DwOp::LLVM_FRAGMENT && operands.len() == 2;
        match words.as_mut_slice() {
            // LLVM allows one fragment. A fragment of a fragment keeps its size and adds the offsets.
            [.., offset, _] if after_fragment && is_fragment => *offset = offset.wrapping_add(operands[0]),
            _ => words.extend([opcode.into()].into_iter().chain(operands)),
        }
        after_fragment = is_fragment;
    }
    Ok(Node { fields: words.into_iter().map(Field::Int).collect(), ..Node::new(NodeKind::Expression) })
}

/// The compile unit that the variable of the global variable expression `md` is declared in.
pub(super) fn unit_of(ctx: &Context, md: Md) -> Option<Md> {
    let outer = |&md: &Md| ctx[md].get_or_null("compileUnit").as_node().or(ctx[md].get_or_null("scope").as_node());
    let mut seen = rustc_hash::FxHashSet::default();
    let mut scopes =
        std::iter::successors(ctx[md].get_or_null("var").as_node(), outer).take_while(|&md| seen.insert(md));
    scopes.find(|&md| ctx[md].kind == NodeKind::CompileUnit)
}
