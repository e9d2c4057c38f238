//! Natural loops: a header, and the blocks that reach an edge back to it without passing it.

use std::ops::Range;
use std::sync::Arc;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{Dominators, Predecessors};
use crate::{Block, Body};

/// One natural loop. It borrows nothing, so the function can be edited while it is held.
#[derive(Clone, Debug)]
pub struct Loop {
    latches: SmallVec<[Block; 2]>,
    parent: Option<Block>,
    depth: u32,
    /// The blocks of all loops, ordered so that each loop is a range that starts with its header.
    all_blocks: Arc<[Block]>,
    range: Range<usize>,
    /// How many blocks the body had.
    block_count: usize,
}

impl Loop {
    /// The block through which the loop is entered.
    pub fn header(&self) -> Block {
        self.all_blocks[self.range.start]
    }

    /// The blocks that branch back to the header, in the order of the text.
    pub fn latches(&self) -> &[Block] {
        &self.latches
    }

    /// Every block, those of inner loops included; the header is the first.
    pub fn blocks(&self) -> &[Block] {
        &self.all_blocks[self.range.clone()]
    }

    /// Whether `block` was added after the loop was found.
    pub(crate) fn predates(&self, block: Block) -> bool {
        crate::EntityRef::index(block) >= self.block_count
    }

    /// The header of the loop around this one.
    pub fn parent(&self) -> Option<Block> {
        self.parent
    }

    /// 1 for an outermost loop, 2 for a loop in that, and so on.
    pub fn depth(&self) -> u32 {
        self.depth
    }
}

/// The natural loops of a body's outermost region, each before those inside it. A cycle that can
/// be entered at two blocks is no natural loop.
#[derive(Clone, Debug)]
pub struct Loops {
    loops: Vec<Loop>,
    /// For each block in a loop, the innermost one and the block's place in `all_blocks`.
    places: SecondaryMap<Block, Option<(usize, usize)>>,
}

impl Loops {
    /// Finds the loops.
    pub fn of(body: &Body) -> Self {
        let predecessors = Predecessors::new(body);
        Self::new(&predecessors, &Dominators::new(body, &predecessors))
    }

    /// Finds the loops from analyses that are at hand.
    pub fn new(predecessors: &Predecessors, dominators: &Dominators) -> Self {
        let Nesting { around, size, mut latches } = Nesting::new(predecessors, dominators);
        let (mut loops, mut places) = (Vec::<Loop>::new(), SecondaryMap::<Block, Option<(usize, usize)>>::new());
        let (mut ordered, mut next_free, mut end) = (Vec::new(), Vec::new(), 0);
        let empty: Arc<[Block]> = Arc::new([]);
        for block in dominators.reverse_postorder().filter(|&block| around[block].is_some() || size[block] > 0) {
            let outer = around[block].and_then(|header| places[header]).map(|place| place.0);
            let free = outer.map_or(&mut end, |outer| &mut next_free[outer]);
            let start = std::mem::replace(free, *free + size[block].max(1));
            ordered.resize(end, block);
            ordered[start] = block;
            places[block] = outer.map(|outer| (outer, start));
            if size[block] > 0 {
                places[block] = Some((loops.len(), start));
                next_free.push(start + 1);
                loops.push(Loop {
                    latches: std::mem::take(&mut latches[block]),
                    parent: around[block],
                    depth: outer.map_or(1, |outer| loops[outer].depth + 1),
                    all_blocks: empty.clone(),
                    range: start..start + size[block],
                    block_count: predecessors.block_count(),
                });
            }
        }
        let ordered: Arc<[Block]> = ordered.into();
        loops.iter_mut().for_each(|found| found.all_blocks = ordered.clone());
        Self { loops, places }
    }

    /// The innermost loop that `block` is in.
    pub fn innermost(&self, block: Block) -> Option<&Loop> {
        self.places[block].map(|(index, _)| &self.loops[index])
    }

    /// Whether `block` is in `outer`, or in a loop inside it.
    pub fn contains(&self, outer: &Loop, block: Block) -> bool {
        self.places[block].is_some_and(|(_, place)| outer.range.contains(&place))
    }
}

impl std::ops::Deref for Loops {
    type Target = [Loop];

    fn deref(&self) -> &[Loop] {
        &self.loops
    }
}

impl IntoIterator for Loops {
    type Item = Loop;
    type IntoIter = std::vec::IntoIter<Loop>;

    fn into_iter(self) -> Self::IntoIter {
        self.loops.into_iter()
    }
}

/// The loop forest as links from each block to a header.
#[derive(Default)]
struct Nesting {
    /// The header of the innermost loop that has the block, but not as its header.
    around: SecondaryMap<Block, Option<Block>>,
    /// For a header, the number of blocks in its loop.
    size: SecondaryMap<Block, usize>,
    latches: SecondaryMap<Block, SmallVec<[Block; 2]>>,
}

impl Nesting {
    /// Walks back from the latches of each header, inner ones first, stepping over finished loops.
    fn new(predecessors: &Predecessors, dominators: &Dominators) -> Self {
        let sources =
            |block| predecessors.of(block).iter().map(|edge| edge.from).filter(|&from| dominators.is_reachable(from));
        let (mut this, mut shortcut, mut pending) = (Self::default(), SecondaryMap::new(), Vec::new());
        for header in dominators.reverse_postorder().rev() {
            pending.extend(sources(header).filter(|&from| dominators.dominates(header, from)));
            if pending.is_empty() {
                continue;
            }
            pending.dedup();
            (this.latches[header], this.size[header]) = (pending.as_slice().into(), 1);
            while let Some(block) = pending.pop() {
                let block = outermost(&mut shortcut, block);
                if block != header {
                    (this.around[block], shortcut[block]) = (Some(header), Some(header));
                    this.size[header] += this.size[block].max(1);
                    pending.extend(sources(block));
                }
            }
        }
        this
    }
}

/// The end of the chain of shortcuts from `block`, which is halved on the way.
fn outermost(shortcut: &mut SecondaryMap<Block, Option<Block>>, mut block: Block) -> Block {
    while let Some(next) = shortcut[block] {
        let further = shortcut[next].unwrap_or(next);
        (shortcut[block], block) = (Some(further), further);
    }
    block
}
