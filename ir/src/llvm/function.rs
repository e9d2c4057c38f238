//! Views of functions: one that reads, one that edits, and a handle to call one by.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Deref, DerefMut};

use super::top_level::TopLevel;
use super::{CConv, Call, Constant, Definition, GlobalMut, LlvmOp, key};
use crate::analysis::{BlockCounts, Loops, Uses};
use crate::{Attr, Block, Body, Editor, Location, Md, Op, OpRef, Symbol, Type, TypeKind, Value};

/// What a call needs to know of a function. It borrows nothing, so it can be used while editing another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionRef {
    /// The function's symbol.
    pub symbol: Symbol,
    /// Its type.
    pub ty: Type,
    /// Its calling convention.
    pub convention: CConv,
}

/// A function, defined or declared.
#[derive(Clone, Copy)]
pub struct Function<'a> {
    definition: Definition<'a>,
    body: Option<&'a Body>,
}

/// What a declaration has in place of a body.
static NO_BODY: std::sync::LazyLock<Body> = std::sync::LazyLock::new(Body::default);

impl<'a> Function<'a> {
    /// `op` as a function, if it is one.
    pub fn of(op: OpRef<'a>) -> Option<Self> {
        (op.kind() == LlvmOp::Func).then_some(())?;
        Some(Self { definition: Definition::of(op)?, body: op.inner() })
    }

    /// Its type.
    pub fn ty(self) -> Type {
        self.attrs().ty(key::FUNCTION_TYPE).unwrap_or(Type::VOID)
    }

    /// The handle to call it by.
    pub fn reference(self) -> FunctionRef {
        FunctionRef {
            symbol: self.symbol,
            ty: self.ty(),
            convention: self.attrs().enumerated(key::CALLING_CONVENTION).unwrap_or(CConv::C),
        }
    }

    /// Whether it has no body here.
    pub fn is_declaration(self) -> bool {
        self.body.is_none()
    }

    /// Its body; an empty one for a declaration.
    pub fn body(self) -> &'a Body {
        self.body.unwrap_or_else(|| &NO_BODY)
    }

    /// The values of its parameters; none for a declaration.
    pub fn params(self) -> &'a [Value] {
        let arguments = self.body().entry().map_or(&[][..], |entry| self.body().arguments(entry));
        let TypeKind::Function { params, .. } = &self.ctx[self.ty()] else { return arguments };
        arguments.get(..params.len()).unwrap_or(arguments)
    }

    /// Its blocks, in order.
    pub fn blocks(self) -> impl Iterator<Item = Block> + Clone {
        self.body().blocks()
    }

    /// One of its ops.
    pub fn op(self, op: Op) -> OpRef<'a> {
        self.body().op(self.ctx, op)
    }

    /// Its ops, in order.
    pub fn ops(self) -> impl Iterator<Item = OpRef<'a>> + Clone {
        self.body().ops().map(move |op| self.op(op))
    }

    /// The ops of one block, in order.
    pub fn ops_in(self, block: Block) -> impl Iterator<Item = OpRef<'a>> + Clone {
        self.body().ops_in(block).map(move |op| self.op(op))
    }

    /// The text of one block.
    pub fn display_block(self, block: Block) -> impl fmt::Display + 'a {
        self.body().display_block(self.definition.ctx, block)
    }

    /// The constant that `value` is, if it is one.
    pub fn constant(self, value: Value) -> Option<Constant<'a>> {
        Constant::of(self.ctx, self.op(self.body().defining_op(value)?).constant()?, self.body()[value].ty)
    }

    /// The calls of every kind that it makes, in order.
    pub fn calls(self) -> impl Iterator<Item = Call<'a>> + Clone {
        self.ops().filter_map(Call::of)
    }

    /// Finds the uses of all its values.
    pub fn uses(self) -> Uses {
        Uses::new(self.body())
    }

    /// Finds its natural loops.
    pub fn loops(self) -> Loops {
        Loops::of(self.body())
    }

    /// Finds how often each of its blocks ran.
    pub fn block_counts(self) -> BlockCounts {
        BlockCounts::of(self)
    }

    /// The location of the first op of `block` that has a line.
    pub fn block_location(self, block: Block) -> Location {
        let mut locations = self.ops_in(block).filter(|op| !op.kind().is_debug_record()).map(OpRef::location);
        locations.find(|at| at.file_line_column(self.ctx).is_some_and(|place| place.1 > 0)).unwrap_or_default()
    }
}

/// The function as in the module's text, with metadata left short.
impl fmt::Display for Function<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The module's own op is out of reach while the function is being edited.
        let mut top_level = Body::default();
        let op = top_level.new_op(LlvmOp::Func, &[], self.data.attrs, self.data.location);
        top_level.replace_inner(op, self.body.cloned().map(Box::new));
        top_level.op(self.ctx, op).fmt(f)
    }
}

impl fmt::Display for FunctionMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_function().fmt(f)
    }
}

impl<'a> Deref for Function<'a> {
    type Target = Definition<'a>;

    fn deref(&self) -> &Definition<'a> {
        &self.definition
    }
}

/// A function that has a body, to change it. It is an [`Editor`] of that body.
pub struct FunctionMut<'a> {
    header: GlobalMut<'a>,
    editor: Editor<'a>,
    top_level: TopLevel<'a>,
    /// The module's own attributes.
    pub(super) module_attrs: Attr,
}

impl<'a> FunctionMut<'a> {
    pub(super) fn new(top_level: TopLevel<'a>, id: Op, body: &'a mut Body, module_attrs: Attr) -> Option<Self> {
        let header = top_level.clone().header(id).filter(|header| header.data.kind == LlvmOp::Func)?;
        let mut editor = Editor::new(top_level.ctx, body);
        editor.subprogram = header.definition().metadata("dbg");
        Some(Self { header, editor, top_level, module_attrs })
    }

    pub(super) fn top_level(&self) -> TopLevel<'a> {
        self.top_level.clone()
    }

    /// A view that reads it.
    pub fn as_function(&self) -> Function<'_> {
        Function { definition: self.header.definition(), body: Some(self.editor.body()) }
    }

    /// Its own attributes, to change them: linkage, section, metadata.
    pub fn header(&mut self) -> &mut GlobalMut<'a> {
        self.editor.flow = Default::default();
        &mut self.header
    }

    /// The symbol that it defines.
    pub fn symbol(&self) -> Symbol {
        self.header.symbol
    }

    /// The name as text; empty if it has none.
    pub fn name(&self) -> Cow<'a, str> {
        self.header.ctx.symbol_name(self.header.symbol)
    }

    /// The handle to call it by.
    pub fn reference(&self) -> FunctionRef {
        self.as_function().reference()
    }

    /// The values of its parameters.
    pub fn params(&self) -> &[Value] {
        self.as_function().params()
    }

    /// How often `block` ran; `None` without an entry count. The counts are kept until the control
    /// flow or a weight changes.
    pub fn count(&self, block: Block) -> Option<u64> {
        self.editor.flow.counts.get_or_init(|| self.as_function().block_counts()).count(block)
    }

    /// Attaches its `DISubprogram`, which becomes the scope of new ops.
    pub fn set_subprogram(&mut self, subprogram: impl Into<Md>) {
        let subprogram = subprogram.into();
        self.header.set_metadata("dbg", &[subprogram]);
        self.editor.subprogram = Some(subprogram);
        self.editor.with_location(Location::Unknown);
    }
}

impl<'a> Deref for FunctionMut<'a> {
    type Target = Editor<'a>;

    fn deref(&self) -> &Editor<'a> {
        &self.editor
    }
}

impl DerefMut for FunctionMut<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.editor
    }
}
