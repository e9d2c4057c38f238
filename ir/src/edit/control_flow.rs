//! Adding, splitting and erasing blocks and edges.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Editor, Flow, Point, Target};
use crate::analysis::{Edge, Predecessors};
use crate::llvm::{INCOMING_ORDER, LOOP_KIND, LlvmBuilder, LlvmOp, attachment};
use crate::{Block, Body, Diagnostic, Md, Op, Type, Value};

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

    /// Moves `op` and the ops after it to a new block, which the old one then branches to. It
    /// follows the old one in the text, so the inputs of phis keep their order.
    pub fn split_block(&mut self, op: Op) -> Result<Block, Diagnostic> {
        let block =
            self.body.block_of(op).ok_or_else(|| self.op(op).error("was erased, so no block can be split at it"))?;
        if self.pad_of(block) == Some(op) {
            return Err(self.op(op).error("must stay first in its block, so that cannot be split at it"));
        }
        let (tail, mut next) = (self.block_after(block), self.skip_constants(op));
        while let Some(moved) = next {
            next = self.body.next_op(moved);
            self.body.insert_op(moved, tail, None);
        }
        if self.point == Point::End(block) {
            self.point = Point::End(tail);
        }
        self.branch(block, tail.into(), op);
        Ok(tail)
    }

    /// Puts a new block on edge number `index` of `op`; see [`split_edges`](Self::split_edges).
    pub fn split_edge(&mut self, op: Op, index: usize) -> Result<Block, Diagnostic> {
        Ok(self.split_edges(&[self.edge(op, index)?])?[0])
    }

    /// Puts a new block on each of `edges`. The inputs of phis keep their order, and the new latch
    /// of a loop gets the loop's metadata. An edge to an exception pad or from an `llvm.indirectbr`
    /// cannot be split: then none is.
    ///
    /// Split the edges of a large switch in one call, since each call may walk the body once.
    pub fn split_edges(&mut self, edges: &[Edge]) -> Result<Vec<Block>, Diagnostic> {
        let (mut seen, mut joins, mut passing) = (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        for given in edges {
            let Edge { op, index, .. } = self.edge(given.op, given.index as usize)?;
            let to = self.body.successors(op)[index as usize].block;
            if self.pad_of(to).is_some() || self.body[op].kind == LlvmOp::IndirectBr || !seen.insert((op, index)) {
                return Err(self.op(op).error(format!("successor #{index} cannot be split")));
            }
            if !self.body.arguments(to).is_empty() {
                passing.insert(op);
            }
        }
        // New blocks follow their source, so only the edges of one terminator can change places.
        for op in passing {
            let mut targets = FxHashSet::default();
            joins.extend(self.body.successors(op).iter().map(|edge| edge.block).filter(|&to| !targets.insert(to)));
        }
        let before = (!joins.is_empty()).then(|| Predecessors::new(self.body));
        let loop_ids: Vec<Option<Md>> =
            edges.iter().map(|edge| self.loop_closed_by(edge.op, edge.index as usize)).collect();
        let dominators = self.flow.dominators.take();
        let mut heirs = FxHashMap::default();
        let mut blocks = Vec::with_capacity(edges.len());
        for (&Edge { op, index, .. }, id) in edges.iter().zip(loop_ids).rev() {
            let (from, successor) = (self.edge(op, index as usize)?.from, self.body.successors(op)[index as usize]);
            let (block, passed) = (self.block_after(from), self.body.passed(&successor).to_vec());
            let branch = self.branch(block, (successor.block, &passed).into(), op);
            self.set_metadata(branch, LOOP_KIND, id);
            self.set_target(op, index as usize, block)?;
            heirs.insert((op, index), (branch, 0));
            blocks.push(block);
        }
        self.flow.dominators = dominators;
        if let Some(before) = before {
            let after = Predecessors::new(self.body);
            for join in joins {
                let numbers: FxHashMap<_, _> =
                    after.of(join).iter().map(|edge| (edge.op, edge.index)).zip(0..).collect();
                let old = before.of(join).iter().map(|edge| (edge.op, edge.index));
                let renumbered: Vec<i64> =
                    old.filter_map(|edge| numbers.get(heirs.get(&edge).unwrap_or(&edge)).copied()).collect();
                self.renumber_inputs(join, &renumbered);
            }
        }
        blocks.reverse();
        Ok(blocks)
    }

    /// The loop id on `op`, if its edge number `index` is one that closes a loop.
    fn loop_closed_by(&mut self, op: Op, index: usize) -> Option<Md> {
        let id = attachment::get(self.ctx, self.body[op].attrs, LOOP_KIND)?;
        let (from, edges) = (self.body.block_of(op)?, self.body.successors(op));
        let (to, is_only_edge) = (edges.get(index)?.block, edges.len() == 1);
        (is_only_edge || self.dominators().dominates(to, from)).then_some(id)
    }

    /// Keeps the order of the inputs of `block`'s phis, given the new number of each old edge.
    fn renumber_inputs(&mut self, block: Block, renumbered: &[i64]) {
        for value in self.body.arguments(block).to_vec() {
            let Some(argument) = self.body.argument_mut(value) else { continue };
            let old = self.ctx.entries(argument.attrs).ints(INCOMING_ORDER).filter(|old| old.len() == renumbered.len());
            let mapped = old.and_then(|old| old.iter().map(|&edge| renumbered.get(edge as usize).copied()).collect());
            let order: Vec<i64> = mapped.unwrap_or_else(|| renumbered.to_vec());
            let order = (!order.is_sorted()).then(|| self.ctx.ints(Type::I32, order));
            argument.attrs = self.ctx.with_entry(argument.attrs, INCOMING_ORDER, order);
        }
    }

    fn edge(&self, op: Op, index: usize) -> Result<Edge, Diagnostic> {
        let from = self.body.block_of(op).filter(|_| index < self.body.successors(op).len());
        let from = from.ok_or_else(|| self.op(op).error(format!("has no successor #{index}")))?;
        Ok(Edge { from, op, index: index as u32 })
    }

    fn block_after(&mut self, block: Block) -> Block {
        let new = self.body.new_block();
        self.body.insert_block(new, self.body.region_of(block).unwrap_or(Body::ROOT), self.body.next_block(block));
        new
    }

    /// Ends `block` with a branch that is located like `near`. The insertion point stays.
    fn branch(&mut self, block: Block, target: Target<'_>, near: Op) -> Op {
        let saved = (self.point, self.location, self.source, std::mem::take(&mut self.staged));
        let branch = self.before(near).at_end(block).br(target);
        (self.point, self.location, self.source, self.staged) = saved;
        branch
    }
}
