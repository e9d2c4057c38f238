//! How often each block runs, from the function's entry count and the branches' weights.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::analysis::{Dominators, Loops, Predecessors};
use crate::llvm::{Function, LlvmOp};
use crate::{Block, OpRef};

/// As in LLVM, no edge is less likely than this, whatever its weight.
const LEAST_PROBABILITY: f64 = 1.0 / (1u64 << 31) as f64;
/// How often LLVM takes a loop with no exit to go round.
const ENDLESS_TRIPS: f64 = 4096.0;
/// LLVM's guesses for a branch with no weights: an edge that leaves a loop, or leads to failure,
/// against 1 for any other.
const EXIT_WEIGHT: f64 = 1.0 / 31.0;
const FAILURE_WEIGHT: f64 = 1.0 / (1 << 20) as f64;

/// The frequency and count of each block of a function.
///
/// These solve the flow equations exactly where control flow is reducible. A cycle that is no
/// natural loop is counted as running once each time that it is entered.
#[derive(Clone, Debug)]
pub struct BlockCounts {
    entry_count: Option<u64>,
    frequencies: SecondaryMap<Block, f64>,
    probabilities: SecondaryMap<Block, SmallVec<[f64; 2]>>,
}

impl BlockCounts {
    /// Computes the counts.
    pub fn of(function: Function<'_>) -> Self {
        let predecessors = Predecessors::new(function.body());
        let dominators = Dominators::new(function.body(), &predecessors);
        Self::new(function, &predecessors, &dominators, &Loops::new(&predecessors, &dominators))
    }

    /// Computes the counts from analyses that are at hand.
    pub fn new(function: Function<'_>, predecessors: &Predecessors, dominators: &Dominators, loops: &Loops) -> Self {
        let mut rank = SecondaryMap::<Block, usize>::new();
        dominators.reverse_postorder().enumerate().for_each(|(number, block)| rank[block] = number);
        let mut probabilities = SecondaryMap::<Block, SmallVec<[f64; 2]>>::new();
        // Each block is listed under the header of the loop directly around it.
        let mut members = SecondaryMap::<Block, Vec<Block>>::new();
        let entry = function.body().entry();
        for block in dominators.reverse_postorder() {
            let is_followed = |to: Block| rank[to] > rank[block] || dominators.dominates(to, block);
            if let Some(terminator) = function.body().last_op(block) {
                probabilities[block] = edge_probabilities(function.op(terminator), block, loops, is_followed);
            }
            let around = loops
                .innermost(block)
                .and_then(|it| if it.header() == block { it.parent() } else { Some(it.header()) });
            if let Some(head) = around.or(entry).filter(|&head| head != block) {
                members[head].push(block);
            }
        }

        let (mut ratios, mut trips) = (Ratios::default(), SecondaryMap::with_default(1.0));
        let inflow = |ratios: &mut Ratios, block: Block, back: bool| -> f64 {
            let edges = predecessors.of(block).iter().filter(|edge| dominators.is_reachable(edge.from));
            let edges =
                edges.filter(
                    |edge| if back { dominators.dominates(block, edge.from) } else { rank[edge.from] < rank[block] },
                );
            edges.map(|edge| ratios.per_root(edge.from) * probabilities[edge.from][edge.index as usize]).sum()
        };
        for head in loops.iter().rev().map(|it| it.header()).chain(entry) {
            for &block in &members[head] {
                ratios.links[block] = Some((head, inflow(&mut ratios, block, false) * trips[block]));
            }
            let leaving = 1.0 - inflow(&mut ratios, head, true);
            trips[head] =
                if leaving > LEAST_PROBABILITY * LEAST_PROBABILITY.sqrt() { 1.0 / leaving } else { ENDLESS_TRIPS };
        }
        let mut frequencies = SecondaryMap::new();
        dominators.reverse_postorder().for_each(|block| frequencies[block] = ratios.per_root(block));
        Self { entry_count: function.entry_count(), frequencies, probabilities }
    }

    /// How often `block` runs for each call of the function. Where weights are missing it is a guess.
    pub fn frequency(&self, block: Block) -> f64 {
        self.frequencies[block]
    }

    /// How often `block` ran; `None` if the function has no entry count.
    pub fn count(&self, block: Block) -> Option<u64> {
        self.entry_count.map(|entries| (entries as f64 * self.frequencies[block]).round() as u64)
    }

    /// The chance that `block` leaves by its edge number `index`.
    pub fn probability(&self, block: Block, index: usize) -> f64 {
        self.probabilities[block].get(index).copied().unwrap_or(0.0)
    }
}

/// An edge that closes an irreducible cycle is not followed. Its share goes to the others.
fn edge_probabilities(
    op: OpRef<'_>,
    from: Block,
    loops: &Loops,
    is_followed: impl Fn(Block) -> bool,
) -> SmallVec<[f64; 2]> {
    let (body, edges) = (op.body, op.body.successors(op.id));
    let guess = |(index, to): (usize, Block)| {
        let fails = body.last_op(to).is_some_and(|last| body[last].kind == LlvmOp::Unreachable);
        match loops.innermost(from) {
            _ if fails || (op.kind() == LlvmOp::Invoke && index == 1) => FAILURE_WEIGHT,
            Some(around) if !loops.contains(around, to) => EXIT_WEIGHT,
            _ => 1.0,
        }
    };
    let mut weights: SmallVec<[f64; 2]> = match op.branch_weights().filter(|weights| weights.len() == edges.len()) {
        Some(weights) => weights.into_iter().map(|weight| weight as f64).collect(),
        None => edges.iter().map(|edge| edge.block).enumerate().map(guess).collect(),
    };
    let least = weights.iter().sum::<f64>().max(1.0) * LEAST_PROBABILITY;
    for (weight, edge) in weights.iter_mut().zip(edges) {
        *weight = if is_followed(edge.block) { weight.max(least) } else { 0.0 };
    }
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    weights.iter().map(|weight| weight / total).collect()
}

/// A forest in which each block knows how often it runs for each run of a header above it. Paths
/// are shortened as they are read, so deep nests take no more time than flat ones.
#[derive(Default)]
struct Ratios {
    links: SecondaryMap<Block, Option<(Block, f64)>>,
}

impl Ratios {
    fn per_root(&mut self, mut block: Block) -> f64 {
        let mut product = 1.0;
        while let Some((above, ratio)) = self.links[block] {
            let (further, ratio) = self.links[above].map_or((above, ratio), |(further, more)| (further, ratio * more));
            self.links[block] = Some((further, ratio));
            (block, product) = (further, product * ratio);
        }
        product
    }
}
