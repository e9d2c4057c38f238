//! The order of ops in blocks and of blocks in regions, as doubly linked lists.

use std::iter::successors;

use super::{Block, Body, Op, Region, Successor};
use crate::Traits;

/// Both lists work alike; only the arenas and the parent link differ.
macro_rules! list {
    ($item:ty: $items:ident, $parent:ty: $parents:ident.$link:ident, $insert:ident, $remove:ident) => {
        /// Moves `item` into `parent`: before `before`, which must be there, or else to the end.
        #[inline]
        pub fn $insert(&mut self, item: $item, parent: $parent, before: Option<$item>) {
            if before == Some(item) {
                return;
            }
            self.$remove(item);
            let slot = match before {
                Some(next) => &mut self.$items[next].previous,
                None => &mut self.$parents[parent].last,
            };
            let previous = std::mem::replace(slot, item.into());
            match previous.expand() {
                Some(previous) => self.$items[previous].next = item.into(),
                None => self.$parents[parent].first = item.into(),
            }
            let data = &mut self.$items[item];
            (data.$link, data.previous, data.next) = (parent.into(), previous, before.into());
        }

        /// Takes `item` out of its place, if it has one. It can be put in another.
        #[inline]
        pub fn $remove(&mut self, item: $item) {
            let data = &mut self.$items[item];
            let Some(parent) = data.$link.take() else { return };
            let (previous, next) = (data.previous.take(), data.next.take());
            match previous {
                Some(previous) => self.$items[previous].next = next.into(),
                None => self.$parents[parent].first = next.into(),
            }
            match next {
                Some(next) => self.$items[next].previous = previous.into(),
                None => self.$parents[parent].last = previous.into(),
            }
        }
    };
}

pub(super) use list;

impl Body {
    list!(Op: ops, Block: blocks.block, insert_op, remove_op);
    list!(Block: blocks, Region: regions.region, insert_block, remove_block);

    /// A new block at the end of the outermost region.
    pub fn push_block(&mut self) -> Block {
        let block = self.new_block();
        self.insert_block(block, Self::ROOT, None);
        block
    }

    /// The first block of the outermost region.
    pub fn entry(&self) -> Option<Block> {
        self.regions[Self::ROOT].first.expand()
    }

    /// The blocks of the outermost region, in order.
    pub fn blocks(&self) -> impl Iterator<Item = Block> + Clone {
        self.blocks_in(Self::ROOT)
    }

    /// The blocks of `region`, in order.
    pub fn blocks_in(&self, region: Region) -> impl Iterator<Item = Block> + Clone {
        successors(self.regions[region].first.expand(), |&block| self.next_block(block))
    }

    /// The ops of `block`, in order.
    #[inline]
    pub fn ops_in(&self, block: Block) -> impl Iterator<Item = Op> + Clone {
        successors(self.first_op(block), |&op| self.next_op(op))
    }

    /// Every op that has a place, in the order of the text, those in regions included. Inner
    /// bodies are not entered.
    #[inline]
    pub fn ops(&self) -> impl Iterator<Item = Op> + Clone {
        successors(self.first_op_from(self.entry()), |&op| {
            if self.ops[op].extra.is_none() && self.ops[op].next.is_some() {
                return self.next_op(op);
            }
            self.first_op_of(self.regions(op)).or_else(|| self.op_after(op))
        })
    }

    fn first_op_from(&self, block: Option<Block>) -> Option<Op> {
        successors(block, |&block| self.next_block(block)).find_map(|block| self.first_op(block))
    }

    fn first_op_of(&self, regions: &[Region]) -> Option<Op> {
        regions.iter().find_map(|&region| self.first_op_from(self.regions[region].first.expand()))
    }

    /// The op that follows `op` and all that is inside it.
    fn op_after(&self, mut op: Op) -> Option<Op> {
        loop {
            let block = self.block_of(op)?;
            if let Some(next) = self.next_op(op).or_else(|| self.first_op_from(self.next_block(block))) {
                return Some(next);
            }
            let region = self.region_of(block)?;
            op = self.owner_of(region)?;
            let later = self.regions(op).rsplit(|&other| other == region).next()?;
            if let Some(next) = self.first_op_of(later) {
                return Some(next);
            }
        }
    }

    /// The first op of `block`.
    #[inline]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].first.expand()
    }

    /// The last op of `block`, which in a valid function is its terminator.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].last.expand()
    }

    /// The exception pad that opens `block`, if one does.
    pub fn pad_of(&self, block: Block) -> Option<Op> {
        if self.entry() == Some(block) {
            return None;
        }
        let first = self.ops_in(block).find(|&op| !self.ops[op].kind.spec.traits.intersects(Traits::NO_CODE))?;
        self.ops[first].kind.has(Traits::PAD).then_some(first)
    }

    /// The op after `op` in its block.
    #[inline]
    pub fn next_op(&self, op: Op) -> Option<Op> {
        self.ops[op].next.expand()
    }

    /// The op before `op` in its block.
    pub fn previous_op(&self, op: Op) -> Option<Op> {
        self.ops[op].previous.expand()
    }

    /// The block after `block` in its region.
    #[inline]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.blocks[block].next.expand()
    }

    /// The block that `op` is in; `None` if it has no place.
    #[inline]
    pub fn block_of(&self, op: Op) -> Option<Block> {
        self.ops[op].block.expand()
    }

    /// The region that `block` is in; `None` if it has no place.
    #[inline]
    pub fn region_of(&self, block: Block) -> Option<Region> {
        self.blocks[block].region.expand()
    }

    /// The op that `region` belongs to; `None` for the outermost.
    pub fn owner_of(&self, region: Region) -> Option<Op> {
        self.regions[region].owner.expand()
    }

    /// The edges that leave `block`.
    #[inline]
    pub fn edges_from(&self, block: Block) -> &[Successor] {
        self.last_op(block).map_or(&[], |op| self.successors(op))
    }
}
