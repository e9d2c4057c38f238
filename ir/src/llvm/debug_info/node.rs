//! Any debug-info node, read by the names that the table of kinds gives its fields.

use std::borrow::Cow;
use std::fmt;

use super::{DiFile, DiScope};
use crate::limits::DEBUG_CHAIN;
use crate::metadata::FieldInfo;
use crate::metadata::dwarf::{DiFlags, DwTag};
use crate::{Context, Enumeration, Field, Md, NodeKind};

/// A debug-info node. A getter gives `None` if the node has no such field, or has null there.
#[derive(Clone, Copy)]
pub struct DiNode<'a> {
    pub(super) ctx: &'a Context,
    md: Md,
}

/// Where something is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourcePosition<'a> {
    /// The file.
    pub file: DiFile<'a>,
    /// The line, from 1; 0 for none.
    pub line: u32,
}

impl<'a> DiNode<'a> {
    /// A view of `md`, unless it is a plain tuple.
    pub fn new(ctx: &'a Context, md: Md) -> Option<Self> {
        (ctx[md].kind != NodeKind::Tuple).then_some(Self { ctx, md })
    }

    /// The node's id.
    pub fn id(self) -> Md {
        self.md
    }

    /// What kind of node it is.
    pub fn kind(self) -> NodeKind {
        self.ctx[self.md].kind
    }

    /// Whether it has an identity of its own.
    pub fn is_distinct(self) -> bool {
        self.ctx[self.md].distinct
    }

    /// The node as one of class `C`, if it is one.
    pub fn cast<C: TryFrom<Self>>(self) -> Option<C> {
        C::try_from(self).ok()
    }

    /// Every field of the node's kind, with its value.
    pub fn fields(self) -> impl Iterator<Item = (&'static FieldInfo, Field)> + use<'a> {
        self.kind().info().fields.iter().zip(self.ctx[self.md].fields.iter().copied())
    }

    /// A field, whatever it holds; null if there is none.
    pub fn field(self, name: &str) -> Field {
        self.ctx[self.md].get_or_null(name)
    }

    /// A number. Cast it for a field that is signed.
    pub fn number(self, name: &str) -> Option<u64> {
        let field = self.field(name);
        field.as_int().or_else(|| self.ctx[field.as_const()?].as_u64())
    }

    /// Whether a switch such as `isOptimized` is on.
    pub fn is(self, name: &str) -> bool {
        self.number(name).is_some_and(|value| value != 0)
    }

    /// One of the values or flag sets of [`dwarf`](crate::metadata::dwarf).
    pub fn enumerated<E: Enumeration>(self, name: &str) -> Option<E> {
        E::from_value(self.number(name)?.try_into().ok()?)
    }

    /// A string's exact bytes.
    pub fn bytes(self, name: &str) -> Option<&'a [u8]> {
        Some(&self.ctx[self.field(name).as_str()?])
    }

    /// A string, with anything that is not UTF-8 replaced.
    pub fn string(self, name: &str) -> Option<Cow<'a, str>> {
        self.bytes(name).map(String::from_utf8_lossy)
    }

    /// A node, if it is of class `C`.
    pub fn node<C: TryFrom<Self>>(self, name: &str) -> Option<C> {
        self.operand(self.field(name))
    }

    /// The nodes of class `C` in a list such as `elements`.
    pub fn list<C: TryFrom<Self>>(self, name: &str) -> impl Iterator<Item = C> + use<'a, C> {
        self.operands(name).iter().filter_map(move |&operand| self.operand(operand))
    }

    pub(super) fn operands(self, name: &str) -> &'a [Field] {
        self.field(name).as_node().and_then(|list| self.ctx.tuple_operands(list)).unwrap_or_default()
    }

    pub(super) fn operand<C: TryFrom<Self>>(self, operand: Field) -> Option<C> {
        Self::new(self.ctx, operand.as_node()?)?.cast()
    }

    /// The DWARF tag, for the kinds that can have several.
    pub fn tag(self) -> Option<DwTag> {
        self.enumerated("tag")
    }

    /// The name.
    pub fn name(self) -> Option<Cow<'a, str>> {
        self.string("name")
    }

    /// The flags; none for a kind that has no such field.
    pub fn flags(self) -> DiFlags {
        self.field("flags").as_int().map_or(DiFlags::ZERO, |flags| DiFlags(flags as u32))
    }

    /// The scope that it is declared in.
    pub fn scope(self) -> Option<DiScope<'a>> {
        self.node("scope")
    }

    /// The scopes around it, innermost first.
    pub fn scopes(self) -> impl Iterator<Item = DiScope<'a>> {
        std::iter::successors(self.scope(), |scope| scope.scope()).take(DEBUG_CHAIN.max as usize)
    }

    /// The name after those of the namespaces, types and functions around it: `std::vector<int>`.
    pub fn qualified_name(self) -> Option<String> {
        let mut names = vec![self.name()?];
        names.extend(self.scopes().filter(|scope| scope.kind() != NodeKind::File).filter_map(|scope| scope.name()));
        names.reverse();
        Some(names.join("::"))
    }

    /// The file and line of its declaration.
    pub fn position(self) -> Option<SourcePosition<'a>> {
        Some(SourcePosition { file: self.node("file")?, line: self.number("line").unwrap_or(0) as u32 })
    }
}

impl PartialEq for DiNode<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.ctx, other.ctx) && self.md == other.md
    }
}

impl Eq for DiNode<'_> {}

impl std::hash::Hash for DiNode<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.md.hash(state);
    }
}

impl fmt::Debug for DiNode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}<{}>", self.kind().info().name, self.name().unwrap_or_default())
    }
}

/// `file:line`, with the file's name as the compiler was given it.
impl fmt::Display for SourcePosition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.name().unwrap_or_default(), self.line)
    }
}
