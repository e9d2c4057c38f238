//! Adding and erasing blocks, and pointing edges elsewhere.

use super::{EditHooks, Editor, Flow, Target};
use crate::analysis::{Edge, Use};
use crate::core::MainDialect;
use crate::{Block, Body, Diagnostic, Op, Traits, Type, Value};

impl Editor<'_> {
    /// A new block at the end of the body; an empty name is none. The insertion point stays.
    pub fn add_block(&mut self, name: impl AsRef<[u8]>) -> Block {
        let block = self.body.push_block();
        self.set_block_name(block, name);
        block
    }

    /// Names `block` in LLVM; an empty name is none.
    pub fn set_block_name(&mut self, block: Block, name: impl AsRef<[u8]>) {
        let block = self.own_block(block);
        self.body[block].name = (!name.as_ref().is_empty()).then(|| self.ctx.str(name));
    }

    /// Gives `op` one more region, and returns that region's one block.
    pub fn add_region(&mut self, op: Op) -> Block {
        let (op, region, block) = (self.own_op(op), self.body.new_region(), self.body.new_block());
        self.body.insert_block(block, region, None);
        self.body.set_regions(op, &[self.body.regions(op), &[region]].concat());
        block
    }

    /// Gives `block` one more argument, which is a phi in LLVM. Each edge into it must pass a value.
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Value {
        let block = self.own_block(block);
        self.body.new_argument(block, ty)
    }

    /// Erases `block` and its ops. Edges into it that remain are for the verifier to report.
    pub fn erase_block(&mut self, block: Block) {
        let block = self.own_block(block);
        for op in self.body.ops_in(block).collect::<Vec<_>>().into_iter().rev() {
            self.erase(op);
        }
        for argument in self.body.arguments(block).to_vec() {
            self.release_debug_uses(argument);
        }
        if self.body.entry() == Some(block) {
            self.constants = None;
        }
        self.body.remove_block(block);
        self.flow = Flow::default();
    }

    /// Points edge number `index` of `op` to `target`.
    pub fn set_target<'p>(&mut self, op: Op, index: usize, target: impl Into<Target<'p>>) -> Result<(), Diagnostic> {
        let target = target.into();
        self.edge(op, index)?;
        self.check_own(target.block)?;
        target.args.iter().try_for_each(|&value| self.check_own(value))?;
        self.body.successors_mut(op)[index].block = target.block;
        self.set_passed(op, index, target.args);
        self.flow = Flow::default();
        MainDialect::placed(self, op);
        Ok(())
    }

    /// Replaces what edge number `index` of `op` passes.
    pub(crate) fn set_passed(&mut self, op: Op, index: usize, values: &[Value]) {
        self.body.set_passed(op, index, values);
        if let Some(uses) = &mut self.uses {
            uses.add_all(values, op, Some(index as u32));
        }
    }

    /// Has `edge` pass one more value.
    pub(crate) fn push_passed(&mut self, edge: Edge, value: Value) {
        let index = self.body.passed(&self.body.successors(edge.op)[edge.index as usize]).len() as u32;
        self.body.push_passed(edge.op, edge.index as usize, value);
        if let Some(uses) = &mut self.uses {
            uses.add(value, Use { op: edge.op, edge: Some(edge.index), index });
        }
    }

    pub(crate) fn edge(&self, op: Op, index: usize) -> Result<Edge, Diagnostic> {
        self.check_own(op)?;
        let from = self.body.block_of(op).filter(|_| index < self.body.successors(op).len());
        let from = from.ok_or_else(|| self.op(op).error(format!("has no successor #{index}")))?;
        Ok(Edge { from, op, index: index as u32 })
    }

    pub(crate) fn block_after(&mut self, block: Block) -> Block {
        let new = self.body.new_block();
        self.body.insert_block(new, self.body.region_of(block).unwrap_or(Body::ROOT), self.body.next_block(block));
        new
    }

    /// Whether code can stand in `block`. None can in a block whose pad is its terminator, as `llvm.catchswitch` is.
    pub fn takes_code(&self, block: Block) -> bool {
        self.body.admits(block)
            && self.body.pad_of(block).is_none_or(|pad| !self.body[pad].kind.has(Traits::TERMINATOR))
    }

    /// The pad of `block`, unless `op` comes after it.
    pub(crate) fn pad_not_before(&self, block: Block, op: Op) -> Option<Op> {
        let pad = self.body.pad_of(block)?;
        (self.body.ops_in(block).find(|&other| other == op || other == pad) == Some(op)).then_some(pad)
    }

    /// The call of `block` that only the terminator may follow, if `op` comes after it.
    pub(crate) fn final_call_before(&self, block: Block, op: Op) -> Option<Op> {
        let call = MainDialect::final_call(self, block)?;
        let mut later = std::iter::successors(self.body.next_op(call), |&op| self.body.next_op(op));
        later.any(|other| other == op).then_some(call)
    }
}
