//! Blocks that stand elsewhere in the new function. Matching lines in order would take each for one block removed
//! and another added.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::align::common;
use super::digest::mix;
use super::listing::Line;
use super::rows::{Facts, Sheet};
use super::{NEW, OLD};

pub(super) struct Moves {
    /// The old lines, with their blocks in the new order.
    pub(super) order: Vec<usize>,
    /// The old labels of the blocks that moved.
    pub(super) moved: FxHashSet<usize>,
    /// The new label of each old one that has one.
    labels: FxHashMap<usize, usize>,
}

impl Moves {
    /// A key that only the two labels of one block share.
    pub(super) fn anchor(&self, side: usize, line: usize) -> u64 {
        match self.labels.get(&line).filter(|_| side == OLD) {
            Some(&new) => mix((NEW, new)),
            None => mix((side, line)),
        }
    }
}

/// The lines of each block.
fn blocks(sheet: &Sheet<'_>) -> Vec<Range<usize>> {
    let lines = &sheet.listing.lines;
    let starts: Vec<usize> = (0..lines.len()).filter(|&line| matches!(lines[line], Line::Label(_))).collect();
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

struct Blocks<'a> {
    sheets: [&'a Sheet<'a>; 2],
    ranges: [Vec<Range<usize>>; 2],
    partners: [Vec<Option<usize>>; 2],
}

/// `None` if no block moved.
pub(super) fn find(sheets: [&Sheet<'_>; 2]) -> Option<Moves> {
    let ranges = sheets.map(blocks);
    let first_label = ranges[OLD].first()?.start;
    ranges[NEW].first()?;
    let partners = ranges.each_ref().map(|ranges| vec![None; ranges.len()]);
    let mut blocks = Blocks { sheets, ranges, partners };
    blocks.pair([0, 0]);
    blocks.pair_unique(|line| line.content);
    blocks.pair_unique(|line| line.shape);
    blocks.pair_successors();

    let Blocks { ranges, partners, .. } = blocks;
    let in_old_order: Vec<u64> = partners[OLD].iter().flatten().map(|&new| new as u64).collect();
    if in_old_order.is_sorted() {
        return None;
    }
    let mut in_new_order = in_old_order.clone();
    in_new_order.sort_unstable();
    let kept: FxHashSet<u64> = common(&in_old_order, &in_new_order).iter().map(|at| in_old_order[at[OLD]]).collect();

    let (mut moved, mut labels, mut ranked) = (FxHashSet::default(), FxHashMap::default(), Vec::new());
    // A block that was removed stays behind the one before it.
    let mut rank = 0;
    for (range, partner) in ranges[OLD].iter().zip(&partners[OLD]) {
        if let Some(new) = *partner {
            rank = new;
            labels.insert(range.start, ranges[NEW][new].start);
            moved.extend((!kept.contains(&(new as u64))).then_some(range.start));
        }
        ranked.push((rank, range.clone()));
    }
    ranked.sort_by_key(|block| block.0);
    let order = (0..first_label).chain(ranked.into_iter().flat_map(|block| block.1)).collect();
    Some(Moves { order, moved, labels })
}

impl Blocks<'_> {
    /// Says whether both were still free.
    fn pair(&mut self, [old, new]: [usize; 2]) -> bool {
        let are_free = self.partners[OLD][old].is_none() && self.partners[NEW][new].is_none();
        if are_free {
            (self.partners[OLD][old], self.partners[NEW][new]) = (Some(new), Some(old));
        }
        are_free
    }

    /// Pairs the blocks whose lines, seen through `key`, are like those of just one block on each side.
    fn pair_unique(&mut self, key: fn(&Facts) -> u64) {
        let mut holders: FxHashMap<u64, [Vec<usize>; 2]> = FxHashMap::default();
        for side in [OLD, NEW] {
            for (block, range) in self.ranges[side].iter().enumerate() {
                let hash = self.sheets[side].facts[range.clone()].iter().fold(0, |hash, line| mix((hash, key(line))));
                holders.entry(hash).or_default()[side].push(block);
            }
        }
        for [old, new] in holders.into_values() {
            if let ([old], [new]) = (&old[..], &new[..]) {
                self.pair([*old, *new]);
            }
        }
    }

    /// Pairs the blocks that the same edge of a pair leads to.
    fn pair_successors(&mut self) {
        let pairs = self.partners[OLD].iter().enumerate().filter_map(|(old, new)| Some([old, (*new)?]));
        let mut pending: Vec<[usize; 2]> = pairs.collect();
        while let Some(pair) = pending.pop() {
            let [old, new] = [OLD, NEW].map(|side| self.successors(side, pair[side]));
            if old.len() == new.len() {
                pending.extend(old.into_iter().zip(new).map(Into::into).filter(|&next| self.pair(next)));
            }
        }
    }

    fn successors(&self, side: usize, block: usize) -> Vec<usize> {
        let ranges = &self.ranges[side];
        let uses = self.sheets[side].facts[ranges[block].end - 1].uses.iter();
        uses.filter_map(|place| ranges.binary_search_by_key(&(place.line as usize), |range| range.start).ok()).collect()
    }
}
