//! A debug-info node being written: any kind, with its fields set by name and checked against the table.

use crate::metadata::FieldType;
use crate::{Context, Enumeration, Field, Invalid, Md, Node, NodeKind};

/// What can be stored in a field: numbers, switches, strings, nodes, lists of nodes, the values of
/// [`dwarf`](crate::metadata::dwarf), and for null `None`.
pub trait FieldValue {
    /// The stored form.
    fn into_field(self, ctx: &Context) -> Field;
}

macro_rules! field_values {
    ($ctx:ident: $($($ty:ty),* => |$value:ident| $field:expr;)*) => {$($(
        impl FieldValue for $ty {
            #[allow(unused_variables, clippy::unnecessary_cast, reason = "one body serves several types")]
            fn into_field(self, $ctx: &Context) -> Field {
                let $value = self;
                $field
            }
        }
    )*)*};
}

field_values! { ctx:
    bool, u16, u32, u64, i32, i64 => |number| Field::Int(number as u64);
    &str, &[u8] => |text| if text.is_empty() { Field::Null } else { ctx.string_operand(text) };
    Md => |md| Field::Node(md);
    &[Md], &[Option<Md>] => |list| ctx.tuple(list.iter().map(|&item| item.into())).into();
    Field => |field| field;
}

impl<E: Enumeration> FieldValue for E {
    fn into_field(self, _: &Context) -> Field {
        Field::Int(self.value().into())
    }
}

impl<V: FieldValue> FieldValue for Option<V> {
    fn into_field(self, ctx: &Context) -> Field {
        self.map_or(Field::Null, |value| value.into_field(ctx))
    }
}

/// A node that is not in its context yet. The first wrong field is the error of [`Draft::add`].
///
/// ```
/// use llbridge_ir::debug_info::DiNode;
/// use llbridge_ir::{Context, NodeKind};
///
/// let mut ctx = Context::default();
/// let space = ctx.draft(NodeKind::Namespace).set("name", "old").add()?;
/// ctx.edit_node(space, |draft| draft.set("name", "new").set("exportSymbols", true))?;
/// assert_eq!(DiNode::new(&ctx, space).unwrap().name().unwrap(), "new");
/// assert!(ctx.draft(NodeKind::Namespace).set("line", 3).add().is_err());
/// # Ok::<(), llbridge_ir::Invalid>(())
/// ```
#[must_use]
pub struct Draft<'a> {
    ctx: &'a Context,
    pub(super) node: Node,
    error: Option<String>,
}

impl Context {
    /// A uniqued node of `kind` with every field at its default.
    pub fn draft(&self, kind: NodeKind) -> Draft<'_> {
        Draft { ctx: self, node: Node::new(kind), error: None }
    }

    /// A copy of `md`, to change and add as another node.
    pub fn draft_from(&self, md: Md) -> Draft<'_> {
        Draft { ctx: self, node: self[md].clone(), error: None }
    }

    /// Changes `md` in place, for all that refer to it. This is also how to close a cycle.
    pub fn edit_node(&mut self, md: Md, edit: impl FnOnce(Draft<'_>) -> Draft<'_>) -> Result<(), Invalid> {
        self[md] = edit(self.draft_from(md)).finish()?;
        Ok(())
    }
}

impl Draft<'_> {
    /// Sets the field that text calls `name`.
    pub fn set(mut self, name: &str, value: impl FieldValue) -> Self {
        let (kind, value) = (self.node.kind, value.into_field(self.ctx));
        let problem = match kind.field_index(name) {
            Some(index) if holds(kind.info().fields[index].ty, value) => {
                self.node.fields[index] = value;
                return self;
            }
            Some(_) => "cannot hold that value in",
            None => "has no field",
        };
        self.error.get_or_insert_with(|| format!("'#{}' {problem} '{name}'", kind.info().name));
        self
    }

    /// Gives the node an identity of its own.
    pub fn distinct(mut self) -> Self {
        self.node.distinct = true;
        self
    }

    /// Adds the node.
    pub fn add(self) -> Result<Md, Invalid> {
        let ctx = self.ctx;
        self.finish().map(|node| ctx.node(node))
    }

    /// Adds a node whose fields were set from typed arguments, and so cannot be wrong.
    pub(super) fn add_checked(self) -> Md {
        debug_assert_eq!(self.error, None);
        self.ctx.node(self.node)
    }

    fn finish(self) -> Result<Node, Invalid> {
        self.error.map_or(Ok(self.node), |message| Err(message.into()))
    }
}

fn holds(ty: FieldType, value: Field) -> bool {
    match (ty, value) {
        (FieldType::Size, _) | (FieldType::Optional(_), Field::Null) => true,
        (FieldType::Optional(inner), _) => holds(*inner, value),
        (FieldType::Operand | FieldType::List, _) => value.as_int().is_none(),
        (FieldType::Unsigned(bits) | FieldType::Named(bits, _), Field::Int(number)) => number >> (bits - 1) <= 1,
        (FieldType::Signed(bits), Field::Int(number)) => matches!(number.cast_signed() >> (bits - 1), 0 | -1),
        (FieldType::Bool, Field::Int(number)) => number <= 1,
        _ => false,
    }
}
