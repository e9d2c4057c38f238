//! Metadata: one graph of nodes, in which cycles are ordinary edges. Every walk uses a worklist.

pub mod dwarf;
mod kinds;

pub(crate) use kinds::field;
pub use kinds::{FieldInfo, FieldType, KindInfo, NodeKind};

use crate::core::attr::getters;
use crate::support::intern::id;
use crate::{Attr, Context, Invalid, Str};

id! {
    /// A metadata node in a [`Context`].
    Md
}

/// One operand of a tuple, or one field of a debug-info node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Field {
    /// `null`, or an optional number that is absent.
    #[default]
    Null,
    /// A number, flag set or enumerated value of a debug-info node.
    Int(u64),
    /// `!"string"`
    Str(Str),
    /// Another node.
    Node(Md),
    /// A constant that says its type; see [`Context::typed`].
    Const(Attr),
}

impl Field {
    getters! {
        /// A number.
        as_int -> u64: Self::Int(value) => Some(*value),
        /// A string.
        as_str -> Str: Self::Str(string) => Some(*string),
        /// A node.
        as_node -> Md: Self::Node(md) => Some(*md),
        /// A constant.
        as_const -> Attr: Self::Const(attr) => Some(*attr),
    }
}

impl From<Md> for Field {
    fn from(md: Md) -> Self {
        Self::Node(md)
    }
}

impl From<Option<Md>> for Field {
    fn from(md: Option<Md>) -> Self {
        md.map_or(Self::Null, Self::Node)
    }
}

/// A metadata node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// What kind of node it is.
    pub kind: NodeKind,
    /// Whether it has an identity of its own. Equal nodes that have none are one node to LLVM.
    pub distinct: bool,
    /// The fields, in the order of the kind's row; any number for a tuple or expression.
    pub fields: Box<[Field]>,
}

impl Node {
    /// A uniqued node of `kind` with every field at its default.
    pub fn new(kind: NodeKind) -> Self {
        Self { kind, distinct: false, fields: kind.info().fields.iter().map(|field| field.ty.default()).collect() }
    }

    /// A uniqued tuple.
    pub fn tuple(fields: impl IntoIterator<Item = Field>) -> Self {
        Self { kind: NodeKind::Tuple, distinct: false, fields: fields.into_iter().collect() }
    }

    /// The same node with an identity of its own.
    pub fn into_distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// Field number `index`; null past the end.
    pub fn field(&self, index: usize) -> Field {
        self.fields.get(index).copied().unwrap_or_default()
    }

    /// The field called `name`. It is an error if this kind has none.
    pub fn get(&self, name: &str) -> Result<Field, Invalid> {
        let missing = || format!("'#{}' has no field '{name}'", self.kind.info().name);
        Ok(self.field(self.kind.field_index(name).ok_or_else(missing)?))
    }

    /// The field called `name`; null if this kind has none. It is for nodes that may be of several kinds.
    pub fn get_or_null(&self, name: &str) -> Field {
        self.kind.field_index(name).map_or(Field::Null, |index| self.field(index))
    }

    /// The field called `name`, to change it.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Field> {
        self.fields.get_mut(self.kind.field_index(name)?)
    }

    /// The nodes that this one refers to directly.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = Md> {
        self.fields.iter().filter_map(Field::as_node)
    }
}

impl Context {
    /// The uniqued tuple of `fields`.
    pub fn tuple(&self, fields: impl IntoIterator<Item = Field>) -> Md {
        self.node(Node::tuple(fields))
    }

    /// A distinct tuple whose first operand is itself, as loop ids and alias scopes are.
    pub fn self_referring_tuple(&self, rest: impl IntoIterator<Item = Field>) -> Md {
        let fields: Vec<Field> = rest.into_iter().collect();
        self.push_node_with(|this| Node::tuple([this.into()].into_iter().chain(fields)).into_distinct())
    }
}
