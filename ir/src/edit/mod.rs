//! The editor: builds and rewrites the ops of one body, and keeps what it knows about them right.

mod blocks;
mod build;
mod foreign;
mod new_op;
mod rewrite;

use std::cell::OnceCell;

use smallvec::SmallVec;

pub use self::new_op::{NewOp, OwnedTarget, ResultTypes, Target, Targets};
use crate::analysis::{Dominators, Edge, Loops, Predecessors, Uses};
use crate::core::MainDialect;
use crate::{Attr, Block, Body, Context, Entry, Location, Md, Op, OpKind, OpRef, Type, Value};

/// Builds and rewrites the ops of one body.
///
/// New ops go to the insertion point, through the methods of a dialect's builder trait, such as
/// [`LlvmBuilder`](crate::llvm::LlvmBuilder). An edit that leaves the body wrong does not panic:
/// [`Module::verify`](crate::Module::verify) names the op. It also reports an op, block or value of another
/// function: in a release build, only one whose number this function does not have.
///
/// ```
/// use llbridge_ir::llvm::{LlvmBuilder, LlvmView};
/// use llbridge_ir::{Module, Type};
///
/// let mut module = Module::new();
/// let ty = module.ctx.function_type(Type::I32, &[Type::I32], false);
/// let mut function = module.add_function("twice", ty)?;
/// let x = function.params()[0];
/// let sum = function.add(x, x);
/// function.ret(&[sum]);
///
/// function.walk(|editor, op| {
///     if let LlvmView::Add { lhs, rhs, .. } = editor.op(op).view() && lhs == rhs {
///         let one = editor.int(Type::I32, 1);
///         let shifted = editor.shl(lhs, one);
///         editor.replace(op, shifted);
///     }
/// });
/// let names: Vec<_> = function.ops().map(|op| function.op(op).name()).collect();
/// assert_eq!(names, ["llvm.mlir.constant", "llvm.shl", "llvm.return"]);
/// module.verify()?;
/// # Ok::<(), llbridge_ir::Diagnostic>(())
/// ```
pub struct Editor<'a> {
    /// The module's shared tables.
    pub ctx: &'a Context,
    pub(crate) body: &'a mut Body,
    pub(crate) point: Point,
    pub(crate) location: Location,
    /// The place in the source text that errors about new ops point to.
    pub(crate) source: u32,
    /// The function's `DISubprogram`.
    pub(crate) subprogram: Option<Md>,
    pub(crate) staged: Staged,
    uses: Option<Uses>,
    constants: Option<build::Constants>,
    pub(crate) flow: Flow,
    pub(crate) funclets: <MainDialect as EditHooks>::Funclets,
}

/// What the next op gets beside the arguments of its builder method.
#[derive(Default)]
pub(crate) struct Staged {
    pub(crate) attrs: SmallVec<[Entry; 4]>,
    /// These follow its own.
    pub(crate) operands: Vec<Value>,
}

/// What the editor needs of the main dialect.
pub(crate) trait EditHooks {
    /// How often each block runs.
    type Counts;
    /// Which exception handler each block is part of.
    type Funclets: Default;

    /// Called once `op` has been put in its place, or one of its edges has changed.
    fn placed(editor: &mut Editor<'_>, op: Op);

    /// The op of `block` that no code may follow but the terminator, if it has one.
    fn final_call(editor: &Editor<'_>, block: Block) -> Option<Op>;

    /// The first handler of `pad`, which is a terminator.
    fn first_handler(editor: &Editor<'_>, pad: Op) -> Option<Block>;

    /// What a debug record is to name once its value is gone.
    fn absent_value(editor: &mut Editor<'_>, ty: Type) -> Value;

    /// The one way to write the constant that an op of `kind` brings in, so that equal ones are found.
    fn plain_constant(ctx: &Context, kind: OpKind, attrs: Attr) -> (OpKind, Attr);

    /// The part of a terminator's dictionary that the [`Counts`](Self::Counts) depend on.
    fn edge_weights(ctx: &Context, attrs: Attr) -> Option<Attr>;
}

/// Where the next op goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Point {
    Start,
    Before(Op),
    End(Block),
    /// Beside an op that has no place.
    Lost,
}

/// What is known of the control flow. Any change to that forgets it.
#[derive(Default)]
pub(crate) struct Flow {
    /// Splitting edges keeps this, since it stays right for the blocks that it knows.
    pub(crate) dominators: Option<Dominators>,
    pub(crate) predecessors: Option<Predecessors>,
    pub(crate) counts: OnceCell<<MainDialect as EditHooks>::Counts>,
}

impl<'a> Editor<'a> {
    /// An editor whose insertion point is the start of `body`.
    pub fn new(ctx: &'a Context, body: &'a mut Body) -> Self {
        Self {
            ctx,
            body,
            point: Point::Start,
            location: Location::Unknown,
            source: 0,
            subprogram: None,
            staged: Staged::default(),
            uses: None,
            constants: None,
            flow: Flow::default(),
            funclets: Default::default(),
        }
    }

    /// The body, to read it.
    pub fn body(&self) -> &Body {
        self.body
    }

    /// The body, for edits that the editor has no method for. Its use lists are built anew after this.
    pub fn body_mut(&mut self) -> &mut Body {
        (self.uses, self.constants, self.flow, self.funclets) = Default::default();
        self.body
    }

    /// A view of `op`.
    pub fn op(&self, op: Op) -> OpRef<'_> {
        if self.body.admits(op) { self.body.op(self.ctx, op) } else { foreign::stand_in(self.ctx) }
    }

    /// The op that defines `value`, if it is a result.
    pub fn definition_of(&self, value: Value) -> Option<OpRef<'_>> {
        self.body.admits(value).then(|| self.body.defining_op(value))?.map(|op| self.op(op))
    }

    /// The type of `value`.
    pub fn type_of(&self, value: Value) -> Type {
        if self.body.admits(value) { self.body[value].ty } else { Type::VOID }
    }

    /// The text of one block.
    pub fn display_block(&self, block: Block) -> impl std::fmt::Display {
        self.body.display_block(self.ctx, block)
    }

    /// The blocks as they are now. The list borrows nothing, so they can be edited on the way.
    pub fn blocks(&self) -> std::vec::IntoIter<Block> {
        self.body.blocks().collect::<Vec<_>>().into_iter()
    }

    /// The ops as they are now. The list borrows nothing, so they can be edited on the way.
    pub fn ops(&self) -> std::vec::IntoIter<Op> {
        self.body.ops().collect::<Vec<_>>().into_iter()
    }

    /// Calls `visit` on each op, with the insertion point before it. `visit` may add, move and
    /// erase any ops; those that it adds or erases are not visited.
    pub fn walk(&mut self, mut visit: impl FnMut(&mut Self, Op)) {
        for op in self.ops() {
            if self.body.block_of(op).is_some() {
                visit(self.before(op), op);
            }
        }
    }

    /// The dominator tree. It does not know the blocks that have been put on edges since it was built.
    pub(crate) fn dominators(&mut self) -> &Dominators {
        self.flow.dominators.get_or_insert_with(|| Dominators::new(self.body, &Predecessors::new(self.body)))
    }

    /// The edges into `block`.
    pub fn edges_into(&mut self, block: Block) -> Vec<Edge> {
        let block = self.own_block(block);
        self.flow.predecessors.get_or_insert_with(|| Predecessors::new(self.body)).of(block).to_vec()
    }

    /// The natural loops.
    pub fn loops(&self) -> Loops {
        Loops::of(self.body)
    }
}
