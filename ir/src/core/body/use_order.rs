//! The order in which LLVM lists a value's uses. It means nothing to the program, but it steers
//! LLVM's passes, and so decides the machine code.

use smallvec::SmallVec;

use crate::{Block, Symbol, Value};

/// Something that has uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Used {
    /// A value of the same body. The result of a constant's op stands for that constant everywhere.
    Value(Value),
    /// A block of the same body.
    Block(Block),
    /// A global, in a module's top level.
    Symbol(Symbol),
}

/// Numbers that count up or down by one, from `first` to `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) first: u32,
    pub(crate) last: u32,
}

impl Run {
    fn bounds(self) -> (u64, u64) {
        (self.first.min(self.last).into(), self.first.max(self.last).into())
    }

    pub(crate) fn len(self) -> u64 {
        u64::from(self.first.abs_diff(self.last)) + 1
    }
}

/// For each use of something, its place in the order that LLVM's bitcode reader gives by default.
/// Export ignores an order once an edit has changed the number of uses, or removed what is used.
#[derive(Clone, Debug, PartialEq)]
pub struct UseOrder {
    /// Whose uses these are.
    pub used: Used,
    pub(crate) runs: SmallVec<[Run; 2]>,
}

impl UseOrder {
    /// The order with these places, which are each number below their count once.
    pub fn new(used: Used, places: &[u32]) -> Self {
        let runs = places.chunk_by(|earlier, later| earlier.abs_diff(*later) == 1);
        Self { used, runs: runs.map(|run| Run { first: run[0], last: run[run.len() - 1] }).collect() }
    }

    /// How many uses it orders.
    pub fn count(&self) -> u64 {
        self.runs.iter().map(|run| run.len()).sum()
    }

    /// The place of each use.
    pub fn places(&self) -> impl Iterator<Item = u32> {
        self.runs.iter().flat_map(|&Run { first, last }| {
            (0..=first.abs_diff(last)).map(move |step| if first < last { first + step } else { first - step })
        })
    }

    /// Whether the places are each number below their count, once.
    pub(crate) fn is_permutation(&self) -> bool {
        let mut bounds: SmallVec<[(u64, u64); 8]> = self.runs.iter().map(|run| run.bounds()).collect();
        bounds.sort_unstable();
        bounds.iter().try_fold(0, |next, &(low, high)| (low == next).then_some(high + 1)).is_some()
    }
}
