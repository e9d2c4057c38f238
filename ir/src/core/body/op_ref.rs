//! An op together with all that is needed to read it.

use std::borrow::Cow;

use crate::builtin::{SYM_NAME, UNREGISTERED_NAME};
use crate::{
    Body, BuiltinOp, Context, Diagnostic, Dialect, Entries, Location, Op, OpKind, Position, Symbol, Traits, Type, Value,
};

/// An op, its body and its context.
#[derive(Clone, Copy)]
pub struct OpRef<'a> {
    /// The module's shared tables.
    pub ctx: &'a Context,
    /// The body that the op is in.
    pub body: &'a Body,
    /// The op.
    pub id: Op,
}

impl<'a> OpRef<'a> {
    /// What kind of op it is.
    #[inline]
    pub fn kind(self) -> OpKind {
        self.body[self.id].kind
    }

    /// The kind as a variant of a dialect's enum, if it is of that dialect.
    #[inline]
    pub fn cast<D: Dialect>(self) -> Option<D> {
        self.kind().cast()
    }

    /// The full name, also of an op whose dialect is not known.
    pub fn name(self) -> Cow<'a, str> {
        let own = self.attrs().bytes(UNREGISTERED_NAME).filter(|_| self.kind() == BuiltinOp::Unregistered);
        own.map_or(self.kind().0.name.into(), String::from_utf8_lossy)
    }

    /// The attributes.
    #[inline]
    pub fn attrs(self) -> Entries<'a> {
        self.ctx.entries(self.body[self.id].attrs)
    }

    /// The location.
    #[inline]
    pub fn location(self) -> Location {
        self.body[self.id].location
    }

    /// The operands, apart from those passed to successors.
    #[inline]
    pub fn operands(self) -> &'a [Value] {
        self.body.operands(self.id)
    }

    /// The results.
    #[inline]
    pub fn results(self) -> &'a [Value] {
        self.body.results(self.id)
    }

    /// The first result.
    #[inline]
    pub fn result(self) -> Option<Value> {
        self.results().first().copied()
    }

    /// The type of the first result; `!llvm.void` if there is none.
    #[inline]
    pub fn result_type(self) -> Type {
        self.result().map_or(Type::VOID, |result| self.body[result].ty)
    }

    /// The type of operand number `index`; `!llvm.void` if there is none.
    #[inline]
    pub fn operand_type(self, index: usize) -> Type {
        self.operands().get(index).map_or(Type::VOID, |&operand| self.body[operand].ty)
    }

    /// The op that defines `value`, if it is a result.
    #[inline]
    pub fn definition_of(self, value: Value) -> Option<Self> {
        self.body.defining_op(value).map(|id| Self { id, ..self })
    }

    /// The symbol that the op defines.
    pub fn symbol(self) -> Option<Symbol> {
        self.body[self.id].symbol(self.ctx)
    }

    /// The op's own body: a function's, an initialiser's or a nested module's.
    #[inline]
    pub fn inner(self) -> Option<&'a Body> {
        self.body.inner(self.id)
    }

    /// Where the op stands in the text that it was parsed from, or else what its location names.
    pub fn position(self) -> Option<Position> {
        self.body[self.id].position(self.ctx)
    }

    /// An error that names this op and its place: `'llvm.add' op MESSAGE`.
    pub fn error(self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("'{}' op {message}", self.name())).at(self.position())
    }
}

impl crate::OpData {
    pub(crate) fn symbol(&self, ctx: &Context) -> Option<Symbol> {
        self.kind.has(Traits::SYMBOL).then(|| ctx.entries(self.attrs).symbol(SYM_NAME))?
    }

    pub(crate) fn position(&self, ctx: &Context) -> Option<Position> {
        if let (Some(source), offset @ 1..) = (&ctx.source, self.source) {
            return Some(source.position(offset as usize - 1));
        }
        self.location.position(ctx)
    }
}
