//! The fields of MLIR's attribute for one debug-info node, but for the nodes that it refers to.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::metadata::FieldType;
use crate::metadata::dwarf::{DiFlags, DwLanguage, DwOp, DwTag};
use crate::upstream::debug_info::{ANNOTATION, DiAttr, NULL_TYPE};
use crate::{Attr, AttrKind, Brackets, Context, EnumTable, Enumeration, Field, Md, Name, Node, NodeKind, Record, Type};

use NodeKind::*;

/// What a field of MLIR's attribute holds, where LLVM's holds any operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Text,
    /// A bare number.
    Bits,
    /// A number with its type, an expression or a variable.
    Bound,
    /// Pairs of strings.
    Annotations,
    Nodes(&'static [NodeKind]),
    /// Any node but an expression.
    Entity,
}

const TYPES: &[NodeKind] =
    &[BasicType, CompositeType, DerivedType, StringType, SubroutineType, FixedPointType, SubrangeType];
const SCOPES: &[NodeKind] =
    &[CompileUnit, File, Subprogram, LexicalBlock, LexicalBlockFile, Namespace, Module, CommonBlock, CompositeType];

fn holds(kind: NodeKind, field: &str) -> Holds {
    match field {
        "sizeInBits" | "offsetInBits" => Holds::Bits,
        "count" | "lowerBound" | "upperBound" | "stride" => Holds::Bound,
        "annotations" => Holds::Annotations,
        "elements" | "entity" | "extraData" | "retainedNodes" => Holds::Entity,
        "type" if kind == Subprogram => Holds::Nodes(&[SubroutineType]),
        "type" | "types" | "baseType" => Holds::Nodes(TYPES),
        "scope" => Holds::Nodes(SCOPES),
        "file" => Holds::Nodes(&[File]),
        "compileUnit" => Holds::Nodes(&[CompileUnit]),
        "var" | "decl" => Holds::Nodes(&[GlobalVariable]),
        "stringLength" => Holds::Nodes(&[LocalVariable, GlobalVariable]),
        "expr" | "dataLocation" | "rank" | "allocated" | "associated" | "stringLengthExp" | "stringLocationExp" => {
            Holds::Nodes(&[Expression])
        }
        _ => Holds::Text,
    }
}

/// One field that MLIR's attribute has.
struct Column {
    index: usize,
    required: bool,
    holds: Holds,
}

/// The fields that MLIR has of one kind of node, in its order, and the places of the others.
type Columns = (Vec<Column>, Vec<usize>);

/// By kind of node; `None` for one that MLIR lacks.
static COLUMNS: LazyLock<Vec<Option<Columns>>> = LazyLock::new(|| {
    let columns = |kind: NodeKind| {
        let column =
            |(name, required)| Some(Column { index: kind.field_index(name)?, required, holds: holds(kind, name) });
        let kept: Vec<Column> = DiAttr::named(kind.info().name)?.fields().filter_map(column).collect();
        // MLIR lists a unit's variables itself.
        let derived = kind.field_index("globals");
        let is_lost = |&index: &usize| Some(index) != derived && kept.iter().all(|column| column.index != index);
        let lost = (0..kind.info().fields.len()).filter(is_lost).collect();
        Some((kept, lost))
    };
    NodeKind::ALL.iter().map(|info| columns(info.kind)).collect()
});

/// The value of one field, or of one item of a list.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Ready(Attr),
    Node(Md),
}

/// One field of an attribute in the making.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The place of the node's field.
    pub index: usize,
    pub required: bool,
    pub value: Value,
}

/// How many nodes of each kind were left out, or with a field's place, how many of its values.
pub(super) type Lost = FxHashMap<(NodeKind, Option<usize>), usize>;

/// Whether MLIR has an attribute for `node`.
fn has_attribute(node: &Node) -> bool {
    // MLIR cannot say that a member is static, and would give it a place in the object.
    let is_static = || DiFlags(node.get_or_null("flags").as_int().unwrap_or(0) as u32).contains(DiFlags::STATIC_MEMBER);
    COLUMNS[node.kind as usize].is_some() && !(node.kind == DerivedType && is_static())
}

/// Adds the fields of `node` to `slots`, and calls `lose` with the place of each that MLIR cannot
/// hold. The result is `None` if MLIR cannot hold the node at all.
pub(super) fn push_slots(ctx: &Context, node: &Node, slots: &mut Vec<Slot>, mut lose: impl FnMut(usize)) -> Option<()> {
    let (columns, others) = COLUMNS[node.kind as usize].as_ref().filter(|_| has_attribute(node))?;
    let infos = node.kind.info().fields;
    for &index in others {
        let is_empty = match (infos[index].ty, node.field(index)) {
            (FieldType::Bool, field) if infos[index].name == "splitDebugInlining" => field == Field::Int(1),
            (FieldType::List, Field::Node(list)) => ctx[list].fields.is_empty(),
            (FieldType::Size, field) => matches!(number(ctx, field), Some(0)) || field == Field::Null,
            (ty, field) => field == ty.default(),
        };
        if !is_empty {
            lose(index);
        }
    }
    for &Column { index, required, holds } in columns {
        let (info, field) = (&infos[index], node.field(index));
        let mut push = |value| slots.push(Slot { index, required, value });
        if let (FieldType::List, Field::Node(list)) = (info.ty, field) {
            for &item in &ctx[list].fields {
                // MLIR's parser reads no field after a list.
                if holds == Holds::Annotations
                    && node.get_or_null("retainedNodes").as_node().is_some_and(|list| !ctx[list].fields.is_empty())
                {
                    lose(index);
                    continue;
                }
                let null = || (info.name == "types").then(|| Value::Ready(null_type(ctx)));
                let value = operand(ctx, holds, item);
                if value.is_none() && item != Field::Null {
                    lose(index);
                }
                value.or_else(null).into_iter().for_each(&mut push);
            }
            continue;
        }
        let is_unset = field == info.ty.default() || (holds == Holds::Bits && number(ctx, field) == Some(0));
        if is_unset && !required {
            continue;
        }
        let value = match (info.ty, field) {
            (FieldType::Bool, _) => Some(Value::Ready((field != Field::Int(0)).into())),
            // A versioned language has a code from another table.
            (FieldType::Named(..), _)
                if info.name == "sourceLanguage" && node.get_or_null("sourceLanguageVersion") != Field::Null =>
            {
                None
            }
            (FieldType::Named(_, table), Field::Int(value)) => {
                named(ctx, table(), value as u32, || lose(index)).map(Value::Ready)
            }
            (FieldType::Unsigned(_) | FieldType::Optional(_), Field::Int(value)) => {
                Some(Value::Ready(ctx.number(value)))
            }
            _ => operand(ctx, holds, field),
        };
        if value.is_none() && !is_unset {
            lose(index);
        }
        match value {
            Some(value) => push(value),
            None if required || info.name == "tag" => push(Value::Ready(stand_in(ctx, info.name)?)),
            None => {}
        }
    }
    Some(())
}

/// What says nothing in a field that MLIR requires.
fn stand_in(ctx: &Context, field: &str) -> Option<Attr> {
    Some(match field {
        "name" | "directory" => ctx.string(""),
        "file" => ctx.record(File.info().name, [("", ctx.string("")), ("in", ctx.string(""))]),
        "type" => null_type(ctx),
        "sourceLanguage" => ctx.keyword(&DwLanguage::C.to_string()),
        _ => return None,
    })
}

pub(super) fn null_type(ctx: &Context) -> Attr {
    record(ctx, NULL_TYPE, Brackets::None, [])
}

/// A type of which only the name is known, for one that MLIR has no attribute for.
pub(super) fn unspecified_type(ctx: &Context, node: &Node) -> Option<Attr> {
    matches!(node.kind, FixedPointType | SubrangeType).then(|| {
        let name = ctx.string(node.get_or_null("name").as_str().map_or(&[][..], |name| &ctx[name]));
        ctx.record(BasicType.info().name, [("tag", ctx.keyword(&DwTag::UNSPECIFIED_TYPE.to_string())), ("name", name)])
    })
}

fn record(ctx: &Context, name: &str, brackets: Brackets, items: impl IntoIterator<Item = Attr>) -> Attr {
    let fields = items.into_iter().map(|item| (Name::default(), item)).collect();
    ctx.attr(AttrKind::Record(Box::new(Record { name: name.into(), brackets, fields })))
}

fn number(ctx: &Context, field: Field) -> Option<u64> {
    field.as_int().or_else(|| ctx[field.as_const()?].as_u64())
}

fn operand(ctx: &Context, holds: Holds, field: Field) -> Option<Value> {
    let Field::Node(md) = field else {
        return Some(Value::Ready(match holds {
            Holds::Text => ctx.string(&ctx[field.as_str()?]),
            Holds::Bits => ctx.number(number(ctx, field)?),
            Holds::Bound => ctx.int(Type::I64, number(ctx, field)?),
            _ => return None,
        }));
    };
    let kind = ctx[md].kind;
    let fits = match (holds, &*ctx[md].fields) {
        (Holds::Annotations, &[Field::Str(name), Field::Str(value)]) if kind == Tuple => {
            let fields = [("name", ctx.string(&ctx[name])), ("value", ctx.string(&ctx[value]))];
            return Some(Value::Ready(ctx.record(ANNOTATION, fields)));
        }
        (Holds::Bound, _) => matches!(kind, Expression | LocalVariable | GlobalVariable),
        (Holds::Nodes(kinds), _) => kinds.contains(&kind),
        (Holds::Entity, _) => !matches!(kind, Tuple | Expression | GlobalVariableExpression),
        _ => false,
    };
    fits.then_some(Value::Node(md))
}

/// The keyword for `value`, or the string of its flags. `lose` is called if some flags are left out.
fn named(ctx: &Context, table: &EnumTable, value: u32, lose: impl FnOnce()) -> Option<Attr> {
    if table.separator.is_empty() {
        return table.case(value).map(|case| ctx.keyword(case.name));
    }
    // MLIR gives all three kinds of inheritance one number.
    let unknown = [DiFlags::VIRTUAL_INHERITANCE, DiFlags::MULTIPLE_INHERITANCE, DiFlags::NAME_IS_SIMPLIFIED];
    let (kept, names): (Vec<u32>, Vec<&str>) = table
        .flags(value)
        .filter(|case| !unknown.contains(&DiFlags(case.value)))
        .map(|case| (case.value, case.name))
        .unzip();
    let attr = match *names {
        [] => return None,
        [only] => ctx.keyword(only),
        _ => ctx.string(names.join(table.separator)),
    };
    if kept.iter().sum::<u32>() != value {
        lose();
    }
    Some(attr)
}

/// The words of an expression, split into operations.
pub(super) fn operations(mut words: &[Field]) -> impl Iterator<Item = (DwOp, &[Field])> {
    std::iter::from_fn(move || {
        let op = DwOp(words.first()?.as_int().and_then(|word| word.try_into().ok()).unwrap_or(0));
        Some((op, words.split_off(..words.len().min(1 + op.argument_count()))?))
    })
}

/// The attribute for a `DIExpression`, if all its operations have names.
pub(super) fn expression(ctx: &Context, node: &Node) -> Option<Attr> {
    let operation = |(op, words): (DwOp, &[Field])| {
        let name = DwOp::table().case(op.0)?.name;
        let arguments = words[1..].iter().map(|word| Some(ctx.number(word.as_int()?))).collect::<Option<Vec<_>>>()?;
        Some(if arguments.is_empty() { ctx.keyword(name) } else { record(ctx, name, Brackets::Round, arguments) })
    };
    let all = operations(&node.fields).map(operation).collect::<Option<Vec<_>>>()?;
    Some(record(ctx, Expression.info().name, Brackets::Angle, (!all.is_empty()).then(|| ctx.array(all))))
}
