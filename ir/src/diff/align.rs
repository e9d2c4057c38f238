//! Matching up two sequences: by the strictest key first, and in the gaps that this leaves by looser ones.

use std::ops::Range;

use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffOp};

use super::{NEW, OLD};

/// Longer sequences are matched in parts, which keeps the time linear and may miss some matches.
const LONGEST: usize = 1 << 14;

/// The places that match, in rising order on both sides. `key` takes a level below `levels`, a side and a place.
pub(super) fn align(
    places: [Range<usize>; 2],
    levels: usize,
    key: impl Fn(usize, usize, usize) -> u64,
) -> Vec<[usize; 2]> {
    let mut matches = Vec::new();
    align_from(places, 0..levels, &key, &mut matches);
    matches
}

fn align_from(
    places: [Range<usize>; 2],
    mut levels: Range<usize>,
    key: &impl Fn(usize, usize, usize) -> u64,
    matches: &mut Vec<[usize; 2]>,
) {
    let Some(level) = levels.next().filter(|_| !places.iter().any(Range::is_empty)) else { return };
    let keys = [OLD, NEW].map(|side| places[side].clone().map(|place| key(level, side, place)).collect::<Vec<_>>());
    let mut next = places.each_ref().map(|places| places.start);
    for [old, new] in common(&keys[OLD], &keys[NEW]) {
        let [old, new] = [places[OLD].start + old, places[NEW].start + new];
        align_from([next[OLD]..old, next[NEW]..new], levels.clone(), key, matches);
        matches.push([old, new]);
        next = [old + 1, new + 1];
    }
    align_from([next[OLD]..places[OLD].end, next[NEW]..places[NEW].end], levels, key, matches);
}

/// The places of a long common subsequence.
pub(super) fn common(old: &[u64], new: &[u64]) -> Vec<[usize; 2]> {
    let prefix = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[prefix..], &new[prefix..]);
    let suffix = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[..old.len() - suffix], &new[..new.len() - suffix]);
    let middle = search(old, new).into_iter().map(|places| places.map(|place| prefix + place));
    let end = (prefix..prefix + suffix).map(|place| [old.len() + place, new.len() + place]);
    (0..prefix).map(|place| [place; 2]).chain(middle).chain(end).collect()
}

fn search(old: &[u64], new: &[u64]) -> Vec<[usize; 2]> {
    if old.is_empty() || new.is_empty() {
        return Vec::new();
    }
    // What only one side has cannot match, and without it unrelated sequences are short.
    let shared = |keys: &[u64], other: &[u64]| -> (Vec<usize>, Vec<u64>) {
        let other: FxHashSet<u64> = other.iter().copied().collect();
        keys.iter().copied().enumerate().filter(|(_, key)| other.contains(key)).unzip()
    };
    let ((old_places, old), (new_places, new)) = (shared(old, new), shared(new, old));
    let parts = old.len().min(new.len()).div_ceil(LONGEST);
    let mut matches = Vec::new();
    for part in 0..parts {
        let range = |keys: &[u64]| keys.len() * part / parts..keys.len() * (part + 1) / parts;
        for step in similar::capture_diff(Algorithm::Myers, &old, range(&old), &new, range(&new)) {
            if let DiffOp::Equal { old_index, new_index, len } = step {
                matches.extend((0..len).map(|offset| [old_places[old_index + offset], new_places[new_index + offset]]));
            }
        }
    }
    matches
}
