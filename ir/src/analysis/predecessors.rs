//! The edges into each block.

use cranelift_entity::EntityRef;

use crate::support::groups::Groups;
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
pub struct Predecessors(Groups<Edge>);

impl Predecessors {
    /// Finds the edges.
    pub fn new(body: &Body) -> Self {
        let edges = body.blocks().filter_map(|from| Some((from, body.last_op(from)?))).flat_map(|(from, op)| {
            (0..).zip(body.successors(op)).map(move |(index, to)| (to.block.index(), Edge { from, op, index }))
        });
        Self(Groups::new(body.block_count(), edges))
    }

    pub(super) fn block_count(&self) -> usize {
        self.0.count()
    }

    /// The edges into `block`. A predecessor appears once for each of its edges.
    pub fn of(&self, block: Block) -> &[Edge] {
        self.0.of(block.index())
    }
}
