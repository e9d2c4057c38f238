//! The parts of an op that is about to be built, and edges as builders and views show them.

use smallvec::SmallVec;

use crate::{Block, Body, OpKind, OpRef, Successor, Type, Value};

/// An op for [`Editor::build`](crate::Editor::build), which is what each builder method calls.
#[derive(Clone, Debug)]
pub struct NewOp<'a> {
    pub(super) kind: OpKind,
    pub(super) results: ResultTypes<'a>,
    pub(super) operands: SmallVec<[Value; 4]>,
    pub(crate) targets: SmallVec<[Target<'a>; 2]>,
}

impl<'a> NewOp<'a> {
    /// An op with no operands or successors yet.
    pub fn new(kind: impl Into<OpKind>, results: ResultTypes<'a>) -> Self {
        Self { kind: kind.into(), results, operands: SmallVec::new(), targets: SmallVec::new() }
    }

    /// Adds operands.
    pub fn operands(mut self, operands: &[Value]) -> Self {
        self.operands.extend_from_slice(operands);
        self
    }

    /// Adds successors.
    pub fn targets(mut self, targets: &[Target<'a>]) -> Self {
        self.targets.extend_from_slice(targets);
        self
    }
}

/// The results of a [`NewOp`].
#[derive(Clone, Copy, Debug)]
pub enum ResultTypes<'a> {
    /// One, of the type that the op's row infers, or else of its last operand's.
    Inferred,
    /// One of this type; none for `!llvm.void`.
    Single(Type),
    /// One of each of these types.
    List(&'a [Type]),
}

impl From<Type> for ResultTypes<'_> {
    fn from(ty: Type) -> Self {
        Self::Single(ty)
    }
}

/// Where an edge goes and what it passes. Builders take a `block` or a `(block, &[values])` for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target<'a> {
    /// The block.
    pub block: Block,
    /// The values for the block's arguments.
    pub args: &'a [Value],
}

impl Target<'_> {
    /// A copy that borrows nothing, to build with after the view that it came from is gone.
    pub fn to_owned(self) -> OwnedTarget {
        OwnedTarget { block: self.block, args: self.args.into() }
    }
}

/// A [`Target`] that owns its values. Builders take a reference to one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnedTarget {
    /// The block.
    pub block: Block,
    /// The values for the block's arguments.
    pub args: Vec<Value>,
}

impl<'a> From<&'a OwnedTarget> for Target<'a> {
    fn from(target: &'a OwnedTarget) -> Self {
        Self { block: target.block, args: &target.args }
    }
}

impl From<Block> for Target<'_> {
    fn from(block: Block) -> Self {
        Self { block, args: &[] }
    }
}

impl<'a, Values: AsRef<[Value]> + ?Sized> From<(Block, &'a Values)> for Target<'a> {
    fn from((block, args): (Block, &'a Values)) -> Self {
        Self { block, args: args.as_ref() }
    }
}

/// A run of an op's edges.
#[derive(Clone, Copy)]
pub struct Targets<'a> {
    body: &'a Body,
    edges: &'a [Successor],
}

impl<'a> Targets<'a> {
    /// Takes the first edge off the run.
    #[doc(hidden)]
    pub fn split_off_first(&mut self) -> Option<Target<'a>> {
        self.edges.split_off_first().map(|edge| Target { block: edge.block, args: self.body.passed(edge) })
    }

    /// The edges, in order.
    pub fn iter(mut self) -> impl Iterator<Item = Target<'a>> {
        std::iter::from_fn(move || self.split_off_first())
    }
}

impl<'a> OpRef<'a> {
    /// The edges that leave the op.
    pub fn targets(self) -> Targets<'a> {
        Targets { body: self.body, edges: self.body.successors(self.id) }
    }
}
