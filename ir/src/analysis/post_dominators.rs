//! Post-dominators, and the control dependence that follows from them.

use cranelift_entity::EntityRef;

use super::{Dominators, Predecessors};
use crate::support::groups::Groups;
use crate::{Block, Body};

/// The post-dominator tree of a body's outermost region.
///
/// An exit is a block without successors. As in LLVM, a loop that leads to no exit counts as ending in one of its
/// blocks, so every block is in the tree.
#[derive(Clone, Debug)]
pub struct PostDominators {
    /// The dominators of the reversed graph, from a block past the body's own that stands for every exit.
    tree: Dominators,
    end: Block,
}

impl PostDominators {
    /// Builds the tree.
    pub fn new(body: &Body, predecessors: &Predecessors) -> Self {
        let mut exits: Vec<Block> = body.blocks().filter(|&block| body.edges_from(block).is_empty()).collect();
        let this = Self::with_exits(body, predecessors, &exits);
        let mut endless: Vec<Block> = body.blocks().filter(|&block| !this.tree.is_reachable(block)).collect();
        if endless.is_empty() {
            return this;
        }
        // A backward search finishes last in a loop that leads to no other.
        endless.reverse();
        let order = Self::with_exits(body, predecessors, &endless).tree;
        let mut has_exit: Vec<bool> =
            (0..=body.block_count()).map(|it| this.tree.is_reachable(Block::new(it))).collect();
        for block in order.reverse_postorder() {
            if has_exit[block.index()] {
                continue;
            }
            exits.push(block);
            let mut pending = vec![block];
            while let Some(block) = pending.pop() {
                if !std::mem::replace(&mut has_exit[block.index()], true) {
                    pending.extend(predecessors.of(block).iter().map(|edge| edge.from));
                }
            }
        }
        Self::with_exits(body, predecessors, &exits)
    }

    fn with_exits(body: &Body, predecessors: &Predecessors, exits: &[Block]) -> Self {
        let end = Block::new(body.block_count());
        let mut is_exit = vec![false; body.block_count()];
        exits.iter().for_each(|exit| is_exit[exit.index()] = true);
        let before = |block: Block| {
            let exits = if block == end { exits } else { &[] };
            predecessors.of(block).iter().map(|edge| edge.from).chain(exits.iter().copied())
        };
        let after = |block: Block| {
            body.edges_from(block).iter().map(|edge| edge.block).chain(is_exit[block.index()].then_some(end))
        };
        Self { tree: Dominators::of_graph(end.index() + 1, Some(end), before, after), end }
    }

    /// Whether every path from `b` to an exit goes through `a`.
    pub fn post_dominates(&self, a: Block, b: Block) -> bool {
        self.tree.dominates(a, b)
    }

    /// The nearest other block that post-dominates `block`; `None` if its paths end in different exits, or in itself.
    pub fn immediate(&self, block: Block) -> Option<Block> {
        self.tree.immediate(block).filter(|&next| next != self.end)
    }
}

/// Which branches decide whether each block runs. A block depends on a branch if one of the branch's edges always
/// leads to it, and another may avoid it.
#[derive(Clone, Debug)]
pub struct ControlDependence {
    controllers: Groups<Block>,
    dependents: Groups<Block>,
}

impl ControlDependence {
    /// Finds the dependences.
    pub fn new(body: &Body, post_dominators: &PostDominators) -> Self {
        let (mut pairs, mut last_branch) = (Vec::new(), vec![None; body.block_count()]);
        for branch in body.blocks().filter(|&block| body.edges_from(block).len() > 1) {
            let join = post_dominators.immediate(branch);
            for edge in body.edges_from(branch) {
                let mut next = Some(edge.block);
                while let Some(block) = next.filter(|block| next != join && last_branch[block.index()] != Some(branch))
                {
                    last_branch[block.index()] = Some(branch);
                    pairs.push((branch, block));
                    next = post_dominators.immediate(block);
                }
            }
        }
        Self {
            controllers: Groups::new(body.block_count(), pairs.iter().map(|&(branch, block)| (block.index(), branch))),
            dependents: Groups::new(body.block_count(), pairs.iter().map(|&(branch, block)| (branch.index(), block))),
        }
    }

    /// The blocks whose terminators decide directly whether `block` runs, in the order of the text.
    pub fn controllers(&self, block: Block) -> &[Block] {
        self.controllers.of(block.index())
    }

    /// The blocks that the terminator of `branch` decides about directly.
    pub fn dependents(&self, branch: Block) -> &[Block] {
        self.dependents.of(branch.index())
    }

    /// Whether `branch` decides about `block`, directly or through other branches.
    pub fn depends_on(&self, block: Block, branch: Block) -> bool {
        let (mut pending, mut seen) = (self.controllers(block).to_vec(), rustc_hash::FxHashSet::default());
        while let Some(next) = pending.pop() {
            if seen.insert(next) {
                pending.extend(self.controllers(next));
            }
        }
        seen.contains(&branch)
    }
}
