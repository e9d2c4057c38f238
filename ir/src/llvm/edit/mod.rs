//! What the editor can do with LLVM's ops in particular.

mod builders;
mod split;

use super::analysis::BlockCounts;
use super::{LlvmBuilder, LlvmOp, attachment};
use crate::core::MainDialect;
use crate::edit::EditHooks;
use crate::{Attr, Context, Editor, Md, Op, OpKind, Type, Value};

impl EditHooks for MainDialect {
    type Counts = BlockCounts;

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
        self.set_attrs(op, attachment::set(self.ctx, self.body[op].attrs, kind, node.into().as_slice()));
    }

    /// Sets the weight of each successor of `op`, or for none removes its profile data.
    pub fn set_branch_weights(&mut self, op: Op, weights: &[u32]) {
        self.flow.counts.take();
        self.body.set_branch_weights(self.ctx, op, weights);
    }
}
