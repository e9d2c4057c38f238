//! What the editor can do with LLVM's ops in particular.

mod builders;
mod bundles;
mod demote;
mod funclets;
mod split;
mod ssa;

use super::analysis::BlockCounts;
use super::{Call, LlvmBuilder, LlvmOp, attachment, key};
use crate::core::MainDialect;
use crate::edit::EditHooks;
use crate::{Attr, Block, Context, Editor, Md, Op, OpKind, Traits, Type, Value};

impl EditHooks for MainDialect {
    type Counts = BlockCounts;
    type Funclets = funclets::Funclets;

    fn placed(editor: &mut Editor<'_>, op: Op) {
        editor.settle_funclets(op);
    }

    fn final_call(editor: &Editor<'_>, block: Block) -> Option<Op> {
        let body = editor.body();
        let end = body.last_op(block).filter(|&op| body[op].kind == LlvmOp::Return)?;
        let may_intervene =
            |&op: &Op| body[op].kind == LlvmOp::Bitcast || body[op].kind.spec.traits.intersects(Traits::NO_CODE);
        let last =
            std::iter::successors(body.previous_op(end), |&op| body.previous_op(op)).find(|op| !may_intervene(op))?;
        Call::of(editor.op(last))?.must_precede_return().then_some(last)
    }

    fn first_handler(editor: &Editor<'_>, pad: Op) -> Option<Block> {
        let unwind_edges = usize::from(editor.op(pad).attrs().has(key::HAS_UNWIND_DEST));
        editor.body().successors(pad).get(unwind_edges).map(|edge| edge.block)
    }

    fn absent_value(editor: &mut Editor<'_>, ty: Type) -> Value {
        editor.poison(ty)
    }

    fn plain_constant(ctx: &Context, kind: OpKind, attrs: Attr) -> (OpKind, Attr) {
        match ctx.entries(attrs).all() {
            [(_, value)] if kind == LlvmOp::Constant => {
                let (op, plain) = ctx.constant_op(*value);
                (op.into(), plain)
            }
            _ => (kind, attrs),
        }
    }

    fn edge_weights(ctx: &Context, attrs: Attr) -> Option<Attr> {
        let is_profile = |key: &str| attachment::kind(key).is_some_and(|kind| *kind == *b"prof");
        ctx.entries(attrs).all().iter().find(|entry| is_profile(&entry.0)).map(|entry| entry.1)
    }
}

impl Editor<'_> {
    /// Attaches `node` to `op` under LLVM's metadata `kind`, or for `None` detaches that kind.
    pub fn set_metadata(&mut self, op: Op, kind: &str, node: impl Into<Option<Md>>) {
        let op = self.own_op(op);
        self.set_attrs(op, attachment::set(self.ctx, self.body[op].attrs, kind, node.into().as_slice()));
    }

    /// Sets the weight of each successor of `op`, or for none removes its profile data.
    pub fn set_branch_weights(&mut self, op: Op, weights: &[u32]) {
        let op = self.own_op(op);
        self.flow.counts.take();
        self.body.set_branch_weights(self.ctx, op, weights);
    }
}
