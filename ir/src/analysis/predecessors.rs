//! The edges into each block.

use cranelift_entity::EntityRef;

use crate::{Block, Body, Op};

/// One edge into a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The block that it leaves.
    pub from: Block,
    /// That block's terminator.
    pub op: Op,
    /// Which of the terminator's successors it is.
    pub index: u32,
}

/// The edges into each block of a body's outermost region, in the order of the text.
#[derive(Clone, Debug)]
pub struct Predecessors {
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Predecessors {
    /// Finds the edges.
    pub fn new(body: &Body) -> Self {
        let edges = || {
            body.blocks().filter_map(|from| Some((from, body.last_op(from)?))).flat_map(|(from, op)| {
                (0..).zip(body.successors(op)).map(move |(index, to)| (to.block.index(), Edge { from, op, index }))
            })
        };
        // A counting sort. Filling moves each start from slot `block + 1` to the block's end.
        let mut starts = vec![0u32; body.block_count() + 2];
        edges().for_each(|(to, _)| starts[to + 2] += 1);
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let blank = Edge { from: Block::new(0), op: Op::new(0), index: 0 };
        let mut sorted = vec![blank; starts[starts.len() - 1] as usize];
        for (to, edge) in edges() {
            sorted[starts[to + 1] as usize] = edge;
            starts[to + 1] += 1;
        }
        Self { starts, edges: sorted }
    }

    pub(super) fn block_count(&self) -> usize {
        self.starts.len() - 2
    }

    /// The edges into `block`. A predecessor appears once for each of its edges.
    pub fn of(&self, block: Block) -> &[Edge] {
        match self.starts.get(block.index()..block.index() + 2) {
            Some(&[start, end]) => &self.edges[start as usize..end as usize],
            _ => &[],
        }
    }
}
