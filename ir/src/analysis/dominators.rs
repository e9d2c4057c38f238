//! The dominator tree, by Lengauer and Tarjan's algorithm with path compression and no recursion.

use cranelift_entity::EntityRef;

use super::{Edge, Predecessors};
use crate::{Block, Body};

const NONE: u32 = u32::MAX;

/// The dominator tree of a body's outermost region.
#[derive(Clone, Debug)]
pub struct Dominators {
    /// Each block's place in `preorder`, which indexes the other tables.
    number: Vec<u32>,
    preorder: Vec<Block>,
    postorder: Vec<Block>,
    idom: Vec<u32>,
    /// The tree's nodes, numbered so that a subtree is a range.
    subtree: Vec<std::ops::Range<u32>>,
}

impl Dominators {
    /// Builds the tree.
    pub fn new(body: &Body, predecessors: &Predecessors) -> Self {
        let after = |block| body.edges_from(block).iter().map(|edge| edge.block);
        let before = |block| predecessors.of(block).iter().map(|edge| edge.from);
        Self::of_graph(body.block_count(), body.entry(), after, before)
    }

    /// Builds the tree of any graph on `count` blocks.
    pub(super) fn of_graph<After: Iterator<Item = Block>, Before: Iterator<Item = Block>>(
        count: usize,
        entry: Option<Block>,
        successors: impl Fn(Block) -> After,
        predecessors: impl Fn(Block) -> Before,
    ) -> Self {
        let mut this = Self {
            number: vec![NONE; count],
            preorder: Vec::new(),
            postorder: Vec::new(),
            idom: Vec::new(),
            subtree: Vec::new(),
        };
        let parent = this.search(entry, successors);
        this.idom = this.immediate_dominators(&parent, predecessors);
        let mut size = vec![1; parent.len()];
        (1..size.len()).rev().for_each(|node| size[this.idom[node] as usize] += size[node]);
        let mut next_free = vec![0; size.len()];
        for (node, size) in size.into_iter().enumerate() {
            let start = next_free[this.idom[node] as usize];
            next_free[this.idom[node] as usize] += size;
            next_free[node] = start + 1;
            this.subtree.push(start..start + size);
        }
        this
    }

    /// Numbers the reachable blocks depth first, and gives each one's parent in that search.
    fn search<I: Iterator<Item = Block>>(&mut self, entry: Option<Block>, successors: impl Fn(Block) -> I) -> Vec<u32> {
        let (mut parent, mut stack) = (Vec::new(), Vec::new());
        let mut found = entry.map(|entry| (entry, 0));
        loop {
            if let Some((block, from)) = found.take() {
                self.number[block.index()] = self.preorder.len() as u32;
                self.preorder.push(block);
                parent.push(from);
                stack.push((block, successors(block)));
            }
            let Some((block, edges)) = stack.last_mut() else { return parent };
            found = edges.find(|&next| !self.is_reachable(next)).map(|next| (next, self.number[block.index()]));
            if found.is_none() {
                self.postorder.push(*block);
                stack.pop();
            }
        }
    }

    fn immediate_dominators<I: Iterator<Item = Block>>(
        &self,
        parent: &[u32],
        predecessors: impl Fn(Block) -> I,
    ) -> Vec<u32> {
        let count = parent.len();
        let mut forest = Forest {
            ancestor: vec![NONE; count],
            label: (0..count as u32).collect(),
            semi: (0..count as u32).collect(),
            path: Vec::new(),
        };
        let (mut idom, mut bucket, mut next_in_bucket) = (vec![0; count], vec![NONE; count], vec![NONE; count]);
        for node in (1..count).rev() {
            for from in predecessors(self.preorder[node]).filter(|&from| self.is_reachable(from)) {
                let least = forest.least_on_path(self.number[from.index()]);
                forest.semi[node] = forest.semi[node].min(forest.semi[least as usize]);
            }
            next_in_bucket[node] = std::mem::replace(&mut bucket[forest.semi[node] as usize], node as u32);
            forest.ancestor[node] = parent[node];
            let mut waiting = std::mem::replace(&mut bucket[parent[node] as usize], NONE);
            while waiting != NONE {
                let least = forest.least_on_path(waiting);
                let deferred = forest.semi[least as usize] < forest.semi[waiting as usize];
                idom[waiting as usize] = if deferred { least } else { parent[node] };
                waiting = next_in_bucket[waiting as usize];
            }
        }
        for node in 1..count {
            if idom[node] != forest.semi[node] {
                idom[node] = idom[idom[node] as usize];
            }
        }
        idom
    }

    /// Whether some path leads from the entry to `block`.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.node(block).is_some()
    }

    /// Whether every path from the entry to `b` goes through `a`; so always, if none leads to `b`.
    #[inline]
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        self.node(b).is_none_or(|b| self.node(a).is_some_and(|a| self.subtree[a].contains(&self.subtree[b].start)))
    }

    /// Whether every path from the entry to `block` comes along `edge`, which leads there.
    pub(crate) fn is_only_way_in(&self, predecessors: &Predecessors, edge: Edge, block: Block) -> bool {
        predecessors.of(block).iter().all(|&other| other == edge || self.dominates(block, other.from))
    }

    /// The nearest other block that dominates `block`; `None` for the entry and unreachable blocks.
    pub fn immediate(&self, block: Block) -> Option<Block> {
        self.node(block).filter(|&node| node > 0).map(|node| self.preorder[self.idom[node] as usize])
    }

    /// The reachable blocks, each before its successors except along back edges.
    pub fn reverse_postorder(&self) -> impl DoubleEndedIterator<Item = Block> + ExactSizeIterator + Clone {
        self.postorder.iter().rev().copied()
    }

    #[inline]
    fn node(&self, block: Block) -> Option<usize> {
        self.number.get(block.index()).filter(|&&node| node != NONE).map(|&node| node as usize)
    }
}

/// The part of the search tree that has been processed.
struct Forest {
    ancestor: Vec<u32>,
    label: Vec<u32>,
    semi: Vec<u32>,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the least semidominator on the path from `node` to just below its root.
    fn least_on_path(&mut self, node: u32) -> u32 {
        let mut at = node as usize;
        while self.ancestor[at] != NONE && self.ancestor[self.ancestor[at] as usize] != NONE {
            self.path.push(at);
            at = self.ancestor[at] as usize;
        }
        while let Some(at) = self.path.pop() {
            let above = self.ancestor[at] as usize;
            if self.semi[self.label[above] as usize] < self.semi[self.label[at] as usize] {
                self.label[at] = self.label[above];
            }
            self.ancestor[at] = self.ancestor[above];
        }
        self.label[node as usize]
    }
}
