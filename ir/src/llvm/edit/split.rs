//! Splitting blocks and edges, which keeps loop metadata and the order of phis' inputs right.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Edge, Predecessors};
use crate::edit::Point;
use crate::llvm::{INCOMING_ORDER, LOOP_KIND, LlvmBuilder, LlvmOp, attachment};
use crate::{Block, Diagnostic, Editor, Md, Op, Target, Type};

impl Editor<'_> {
    /// Moves `op` and the ops after it to a new block, which the old one then branches to. It
    /// follows the old one in the text, so the inputs of phis keep their order. A `musttail` call
    /// moves with its return.
    pub fn split_block(&mut self, op: Op) -> Result<Block, Diagnostic> {
        self.check_own(op)?;
        let block =
            self.body.block_of(op).ok_or_else(|| self.op(op).error("was erased, so no block can be split at it"))?;
        if self.pad_not_before(block, op).is_some() {
            return Err(self.op(op).error("must stay first in its block, so that cannot be split at it"));
        }
        let op = self.final_call_before(block, op).unwrap_or(op);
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
            if self.body.pad_of(to).is_some() || self.body[op].kind == LlvmOp::IndirectBr || !seen.insert((op, index)) {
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

    /// Ends `block` with a branch that is located like `near`. The insertion point stays.
    fn branch(&mut self, block: Block, target: Target<'_>, near: Op) -> Op {
        self.aside(|editor| editor.before(near).at_end(block).br(target))
    }
}
