//! Which entity of the old module is which of the new one.
//!
//! Names give the first pairs. Each pair then proposes the entities that its two sides refer to from the same place,
//! and the likeliest proposals are taken first. What nothing leads to pairs by content.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::align::align;
use super::digest::{Digest, Id, mix};
use super::graph::{Entity, Graph, Naming, Vertex};
use super::{NEW, OLD};

/// How many references deep the entities that nothing leads to are told apart.
const CONTENT_DEPTH: usize = 12;

type Pair = [Id; 2];

/// The pairs, once they are all made.
pub(super) struct Pairing<'a> {
    pub(super) graphs: &'a [Graph<'a>; 2],
    partners: [Vec<Option<Id>>; 2],
    /// What each [`Entity::Large`] is, with the pairs applied.
    contents: [FxHashMap<Id, u64>; 2],
}

impl<'a> Pairing<'a> {
    pub(super) fn new(graphs: &'a [Graph<'a>; 2]) -> Self {
        let partners = graphs.each_ref().map(|graph| vec![None; graph.id_count()]);
        let mut search = Search {
            pairing: Self { graphs, partners, contents: Default::default() },
            fresh: VecDeque::new(),
            alike: VecDeque::new(),
            related: VecDeque::new(),
            twins: None,
        };
        search.run();
        let mut pairing = search.pairing;
        for side in [OLD, NEW] {
            graphs[side].order.iter().for_each(|&id| pairing.note_content(side, id));
        }
        pairing
    }

    #[inline]
    pub(super) fn partner(&self, side: usize, id: Id) -> Option<Id> {
        self.partners[side][id as usize]
    }

    fn note_content(&mut self, side: usize, id: Id) {
        let graph = &self.graphs[side];
        if !graph.is_large(id) || self.contents[side].contains_key(&id) {
            return;
        }
        let mut hash = graph[id].label;
        for reference in graph.references(id) {
            crate::recurse(|| self.note_content(side, reference.target));
            hash = mix((hash, self.identity(side, reference.target)));
        }
        self.contents[side].insert(id, hash);
    }

    /// A number that is the same for the two sides of a pair, and for nothing else.
    #[inline]
    pub(super) fn identity(&self, side: usize, id: Id) -> u64 {
        let id = self.graphs[side].canonical(id);
        match self.graphs[side].is_large(id).then(|| self.contents[side].get(&id)).flatten() {
            Some(&content) => content,
            None => self.pair_number(side, id),
        }
    }

    #[inline]
    fn pair_number(&self, side: usize, id: Id) -> u64 {
        match (side, self.partner(side, id)) {
            (OLD, _) => id.into(),
            (_, Some(old)) => old.into(),
            (_, None) => 1 << Id::BITS | u64::from(id),
        }
    }

    /// A hash of a digest that also covers which entities it refers to.
    pub(super) fn resolve(&self, side: usize, digest: &Digest) -> u64 {
        digest.references.iter().fold(digest.hash(), |hash, &id| mix((hash, self.identity(side, id))))
    }

    /// Whether the two sides of a pair are the same, apart from their names.
    pub(super) fn agrees(&self, pair: Pair) -> bool {
        let identities = |side: usize| {
            self.graphs[side].references(pair[side]).iter().map(move |reference| self.identity(side, reference.target))
        };
        let [old, new] = self.vertices(pair);
        old.label == new.label && identities(OLD).eq(identities(NEW))
    }

    pub(super) fn vertices(&self, pair: Pair) -> [&'a Vertex; 2] {
        [&self.graphs[OLD][pair[OLD]], &self.graphs[NEW][pair[NEW]]]
    }

    fn is_free(&self, pair: Pair) -> bool {
        self.partner(OLD, pair[OLD]).is_none() && self.partner(NEW, pair[NEW]).is_none()
    }

    fn unpaired(&self, side: usize) -> Vec<Id> {
        self.graphs[side].order.iter().copied().filter(|&id| self.partner(side, id).is_none()).collect()
    }
}

impl Graph<'_> {
    #[inline]
    fn is_large(&self, id: Id) -> bool {
        matches!(self.entity(id), Entity::Large)
    }

    /// What a node is called in the source, which outlasts a change of its line or size.
    fn source_name(&self, id: Id) -> Option<u64> {
        Some(self.digester.string(self.node(id)?.get_or_null("name").as_str()?))
    }
}

#[derive(Clone, Copy, Default)]
enum Holders {
    #[default]
    None,
    One(Id),
    Several,
}

struct Search<'a> {
    pairing: Pairing<'a>,
    /// The pairs that have yet to make their proposals.
    fresh: VecDeque<Pair>,
    /// Proposals whose own content is equal, though that of something near is not.
    alike: VecDeque<Pair>,
    /// Proposals that are only of one family.
    related: VecDeque<Pair>,
    /// By fingerprint, the entities that alone had it on each side when a proposal was first in doubt.
    twins: Option<FxHashMap<u64, [Holders; 2]>>,
}

impl Search<'_> {
    fn run(&mut self) {
        let graphs = self.pairing.graphs;
        let counts = |vertex: &Vertex| matches!(vertex.naming, Naming::Loose | Naming::Firm);
        self.pair_by_name(|old, new| counts(old) && old.fingerprint == new.fingerprint);
        self.pair_by_name(|old, new| old.naming == Naming::Firm || new.naming == Naming::Firm);
        self.take_likely();
        self.pair_by_content(|side, id| graphs[side].roots().contains(&id), Self::take_likely);
        self.take_all();
        self.pair_by_name(|_, _| true);
        self.take_all();
        self.pair_by_content(|_, _| true, Self::take_likely);
        self.take_all();
    }

    fn pair(&mut self, pair: Pair) {
        if self.pairing.is_free(pair) {
            self.pairing.partners[OLD][pair[OLD] as usize] = Some(pair[NEW]);
            self.pairing.partners[NEW][pair[NEW] as usize] = Some(pair[OLD]);
            self.fresh.push_back(pair);
        }
    }

    /// Takes a proposal whose sides differ, unless one has its very likeness elsewhere, as when a chain gains a link.
    fn pair_unless_twinned(&mut self, proposal: Pair) {
        let pairing = &self.pairing;
        if !pairing.is_free(proposal) {
            return;
        }
        let twins = self.twins.get_or_insert_with(|| {
            let mut twins: FxHashMap<u64, [Holders; 2]> = FxHashMap::default();
            for side in [OLD, NEW] {
                for id in pairing.unpaired(side).into_iter().filter(|&id| pairing.graphs[side].node(id).is_some()) {
                    let holders = &mut twins.entry(pairing.graphs[side][id].fingerprint).or_default()[side];
                    *holders = if matches!(holders, Holders::None) { Holders::One(id) } else { Holders::Several };
                }
            }
            twins
        });
        let twin_pairs = pairing.vertices(proposal).map(|vertex| match twins.get(&vertex.fingerprint)? {
            &[Holders::One(old), Holders::One(new)] => Some([old, new]),
            _ => None,
        });
        twin_pairs.into_iter().flatten().chain([proposal]).for_each(|pair| self.pair(pair));
    }

    fn pair_by_name(&mut self, accepts: impl Fn(&Vertex, &Vertex) -> bool) {
        let (pairing, graphs) = (&self.pairing, self.pairing.graphs);
        let named = |side: usize| {
            let ids = graphs[side].order.iter().copied();
            ids.filter(move |&id| graphs[side][id].naming != Naming::Unnamed && pairing.partner(side, id).is_none())
        };
        let mut by_name = Buckets::new(named(NEW).map(|id| (graphs[NEW][id].name, id)));
        let pairs = named(OLD).filter_map(|old| Some([old, by_name.take(graphs[OLD][old].name, |_| true)?]));
        let pairs: Vec<Pair> = pairs.filter(|&[old, new]| accepts(&graphs[OLD][old], &graphs[NEW][new])).collect();
        pairs.into_iter().for_each(|pair| self.pair(pair));
    }

    /// Pairs the `eligible` entities that are left, and calls `follow` after each pair.
    fn pair_by_content(&mut self, eligible: impl Fn(usize, Id) -> bool, follow: fn(&mut Self)) {
        let graphs = self.pairing.graphs;
        let mut left = [OLD, NEW].map(|side| self.pairing.unpaired(side));
        if [OLD, NEW].into_iter().any(|side| !left[side].iter().any(|&id| eligible(side, id))) {
            return;
        }
        let colours = [OLD, NEW].map(|side| {
            let ids = 0..graphs[side].id_count() as Id;
            let mut colours: Vec<u64> = ids.map(|id| self.pairing.pair_number(side, id)).collect();
            left[side].iter().for_each(|&id| colours[id as usize] = graphs[side][id].label);
            graphs[side].refine(&mut colours, &left[side], CONTENT_DEPTH);
            colours
        });
        for side in [OLD, NEW] {
            left[side].retain(|&id| eligible(side, id));
            // Equal entities are told apart by their users, so those go first.
            left[side].sort_by_key(|&id| graphs[side][id].users > 0);
        }
        let key = |side: usize, id: Id| {
            let users = graphs[side].references(id).iter().map(|reference| graphs[side][reference.target].users);
            users.fold(mix((colours[side][id as usize], graphs[side][id].users)), |hash, users| mix((hash, users)))
        };
        let keys: [&dyn Fn(usize, Id) -> u64; 2] = [&key, &|side, id| colours[side][id as usize]];
        for key in keys {
            let mut by_content = Buckets::new(left[NEW].iter().map(|&id| (key(NEW, id), id)));
            for &old in &left[OLD] {
                if self.pairing.partner(OLD, old).is_none()
                    && let Some(new) = by_content.take(key(OLD, old), |new| self.pairing.is_free([old, new]))
                {
                    self.pair([old, new]);
                    follow(self);
                }
            }
        }
    }

    fn take_likely(&mut self) {
        loop {
            while let Some(pair) = self.fresh.pop_front() {
                self.propose_from(pair);
            }
            let Some(pair) = self.alike.pop_front() else { return };
            self.pair_unless_twinned(pair);
        }
    }

    fn take_all(&mut self) {
        self.take_likely();
        while let Some(pair) = self.related.pop_front() {
            self.pair_unless_twinned(pair);
            self.take_likely();
        }
    }

    fn propose_from(&mut self, pair: Pair) {
        let [old, new] = [OLD, NEW].map(|side| self.pairing.graphs[side].references(pair[side]));
        let [old_vertex, new_vertex] = self.pairing.vertices(pair);
        let targets = |[at_old, at_new]: [usize; 2]| [old[at_old].target, new[at_new].target];
        let is_free = |proposal: &Pair| self.pairing.is_free(*proposal);
        let mut proposals: Vec<Pair> = if old_vertex.fingerprint == new_vertex.fingerprint {
            (0..old.len().min(new.len())).map(|place| targets([place; 2])).filter(is_free).collect()
        } else if old.iter().any(|reference| self.pairing.partner(OLD, reference.target).is_none()) {
            self.align_references(pair).into_iter().map(targets).filter(is_free).collect()
        } else {
            return;
        };
        // Where one of many uses has gone to another entity that looks the same, the others must decide.
        if proposals.len() > 2 && self.pairing.graphs[OLD].roots().contains(&pair[OLD]) {
            proposals = by_frequency(&proposals);
        }
        for proposal in proposals {
            let [old, new] = self.pairing.vertices(proposal);
            let is_one_sort =
                |[old, new]: [Entity<'_>; 2]| std::mem::discriminant(&old) == std::mem::discriminant(&new);
            if !is_one_sort([OLD, NEW].map(|side| self.pairing.graphs[side].entity(proposal[side]))) {
                continue;
            }
            if old.fingerprint == new.fingerprint && old.naming != Naming::Firm {
                self.pair(proposal);
            } else if old.label == new.label {
                self.alike.push_back(proposal);
            } else if old.family == new.family {
                self.related.push_back(proposal);
            }
        }
    }

    fn align_references(&self, pair: Pair) -> Vec<[usize; 2]> {
        let graphs = self.pairing.graphs;
        let references = [OLD, NEW].map(|side| graphs[side].references(pair[side]));
        align(references.map(|references| 0..references.len()), 5, |level, side, place| {
            let (graph, reference) = (&graphs[side], references[side][place]);
            let target = &graph[reference.target];
            match level {
                0 => mix((reference.surroundings, graph.appearance(reference.target))),
                1 => mix((reference.surroundings, target.label)),
                2 => target.label,
                3 => mix((target.family, graph.source_name(reference.target))),
                _ => mix((reference.surroundings, target.family)),
            }
        })
    }
}

/// Each of `pairs` once, the most frequent first.
fn by_frequency(pairs: &[Pair]) -> Vec<Pair> {
    let (mut places, mut counted) = (FxHashMap::default(), Vec::<(Pair, usize)>::new());
    for &pair in pairs {
        let place = *places.entry(pair).or_insert(counted.len());
        if place == counted.len() {
            counted.push((pair, 0));
        }
        counted[place].1 += 1;
    }
    counted.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counted.into_iter().map(|(pair, _)| pair).collect()
}

/// Ids by a key, in their order.
struct Buckets(FxHashMap<u64, VecDeque<Id>>);

impl Buckets {
    fn new(ids: impl Iterator<Item = (u64, Id)>) -> Self {
        let mut buckets: FxHashMap<u64, VecDeque<Id>> = FxHashMap::default();
        ids.for_each(|(key, id)| buckets.entry(key).or_default().push_back(id));
        Self(buckets)
    }

    /// Takes ids with `key` until one is `wanted`.
    fn take(&mut self, key: u64, wanted: impl Fn(Id) -> bool) -> Option<Id> {
        let bucket = self.0.get_mut(&key)?;
        std::iter::from_fn(|| bucket.pop_front()).find(|&id| wanted(id))
    }
}
