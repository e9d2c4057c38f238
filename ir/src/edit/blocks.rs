//! Adding and erasing blocks, and pointing edges elsewhere.

use super::{Editor, Flow, Target};
use crate::analysis::Edge;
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
        self.body[block].name = (!name.as_ref().is_empty()).then(|| self.ctx.str(name));
    }

    /// Gives `op` one more region, and returns that region's one block.
    pub fn add_region(&mut self, op: Op) -> Block {
        let (region, block) = (self.body.new_region(), self.body.new_block());
        self.body.insert_block(block, region, None);
        self.body.set_regions(op, &[self.body.regions(op), &[region]].concat());
        block
    }

    /// Gives `block` one more argument, which is a phi in LLVM. Each edge into it must pass a value.
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Value {
        self.body.new_argument(block, ty)
    }

    /// Erases `block` and its ops. Edges into it that remain are for the verifier to report.
    pub fn erase_block(&mut self, block: Block) {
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
        self.body.successors_mut(op)[index].block = target.block;
        self.body.set_passed(op, index, target.args);
        if let Some(uses) = &mut self.uses {
            uses.add_all(target.args, op, Some(index as u32));
        }
        self.flow = Flow::default();
        Ok(())
    }

    pub(crate) fn edge(&self, op: Op, index: usize) -> Result<Edge, Diagnostic> {
        let from = self.body.block_of(op).filter(|_| index < self.body.successors(op).len());
        let from = from.ok_or_else(|| self.op(op).error(format!("has no successor #{index}")))?;
        Ok(Edge { from, op, index: index as u32 })
    }

    pub(crate) fn block_after(&mut self, block: Block) -> Block {
        let new = self.body.new_block();
        self.body.insert_block(new, self.body.region_of(block).unwrap_or(Body::ROOT), self.body.next_block(block));
        new
    }

    /// The exception pad that opens `block`, if one does.
    pub(crate) fn pad_of(&self, block: Block) -> Option<Op> {
        let no_code = Traits::CONSTANT | Traits::DEBUG_RECORD | Traits::LABEL;
        let first = self.body.ops_in(block).find(|&op| !self.body[op].kind.spec.traits.intersects(no_code))?;
        (self.body.entry() != Some(block) && self.body[first].kind.has(Traits::PAD)).then_some(first)
    }
}
