//! The lines of two listings, side by side. Values and blocks pair as the lines that define them do.

use smallvec::SmallVec;

use super::align::align;
use super::digest::{Id, mix};
use super::listing::{Line, Listing, Place};
use super::pairing::Pairing;
use super::{NEW, OLD, moves};
use crate::llvm::key;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Same,
    /// Only the number at the end of a name is another.
    Renumbered,
    /// The label of a block that stands elsewhere.
    Moved,
    /// The line changed, or only one side has it.
    Different,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) lines: [Option<usize>; 2],
    pub(super) state: State,
    /// Whether both sides use the same values and blocks.
    pub(super) has_same_uses: bool,
}

impl Row {
    pub(super) fn alone(side: usize, line: usize) -> Self {
        let mut lines = [None; 2];
        lines[side] = Some(line);
        Self { lines, state: State::Different, has_same_uses: false }
    }

    pub(super) fn is_shown(&self) -> bool {
        matches!(self.state, State::Moved | State::Different)
    }
}

/// What lines are matched by, from the strictest key to the loosest.
const LEVELS: usize = 7;

/// What is known of one line.
pub(super) struct Facts {
    /// All that it says but its uses, with the pairs of entities applied.
    pub(super) content: u64,
    /// What it does, without the details that tools drop.
    pub(super) shape: u64,
    pub(super) uses: SmallVec<[Place; 4]>,
    pub(super) references: SmallVec<[Id; 8]>,
    names: u64,
    keys: [u64; LEVELS],
}

/// One side's listing, and the facts of each line.
pub(super) struct Sheet<'m> {
    pub(super) listing: Listing<'m>,
    pub(super) facts: Vec<Facts>,
}

impl<'m> Sheet<'m> {
    pub(super) fn new(pairing: &Pairing<'m>, side: usize, root: Id) -> Self {
        let listing = pairing.graphs[side].listing(root);
        let facts = listing.lines.iter().map(|&line| Facts::new(pairing, side, &listing, line)).collect();
        let mut sheet = Self { listing, facts };
        sheet.add_neighbours();
        sheet
    }

    /// Completes the keys. Equal lines are told apart by what they use and what uses them.
    fn add_neighbours(&mut self) {
        let facts = &mut self.facts;
        let mut users = vec![0u64; facts.len()];
        for (index, line) in facts.iter().enumerate() {
            for place in &line.uses {
                users[place.line as usize] = users[place.line as usize].wrapping_add(line.content);
            }
            if index > 0 && matches!(self.listing.lines[index - 1], Line::Label(_)) {
                users[index - 1] = users[index - 1].wrapping_add(line.content);
            }
        }
        for (index, users) in users.into_iter().enumerate() {
            let with_uses = |of: fn(&Facts) -> u64| {
                let uses = facts[index].uses.iter().map(|place| (of(&facts[place.line as usize]), place.ordinal));
                uses.fold(of(&facts[index]), |hash, used| mix((hash, used)))
            };
            let (contents, shapes) = (with_uses(|line| line.content), with_uses(|line| line.shape));
            let Facts { content, shape, keys: [.., position, _, _, kind], .. } = facts[index];
            facts[index].keys = [mix((contents, users)), contents, content, position, shapes, shape, kind];
        }
    }
}

impl Facts {
    fn new<'m>(pairing: &Pairing<'m>, side: usize, listing: &Listing<'m>, line: Line<'m>) -> Self {
        let digester = &pairing.graphs[side].digester;
        let said = listing.digest(digester, line);
        let (kind, callee) = match line {
            Line::Property(entry) => (mix(&entry.0), None),
            Line::Op(op) => (mix(listing.op(op).name()), listing.op(op).attrs().symbol(key::CALLEE)),
            _ => (mix(std::mem::discriminant(&line)), None),
        };
        let code = listing.digest_code(digester, line).digest.hash();
        let shape = mix((kind, code, callee.map(|callee| &listing.ctx[callee])));
        let position = listing.location(line).debug(listing.ctx).map(|at| (at.line, at.column));
        Self {
            content: pairing.resolve(side, &said.digest),
            shape,
            uses: said.uses,
            references: said.digest.references,
            names: said.names,
            keys: [0, 0, 0, mix((shape, position)), 0, 0, kind],
        }
    }
}

/// Every line of both sheets in a row, in the order of the new one.
pub(super) fn rows(sheets: [&Sheet<'_>; 2]) -> Vec<Row> {
    let [old_count, new_count] = sheets.map(|sheet| sheet.facts.len());
    let in_order: Vec<usize> = (0..old_count).collect();
    let key = |level: usize, side: usize, line: usize| sheets[side].facts[line].keys[level];
    let mut rows = fill(sheets, &in_order, &align([0..old_count, 0..new_count], LEVELS, key));
    let cost = |rows: &[Row]| rows.iter().filter(|row| row.is_shown()).count();
    if let Some(moves) = (cost(&rows) > 2).then(|| moves::find(sheets)).flatten() {
        let matches = align([0..old_count, 0..new_count], 1 + LEVELS, |level, side, place| {
            let line = if side == OLD { moves.order[place] } else { place };
            level.checked_sub(1).map_or_else(|| moves.anchor(side, line), |level| key(level, side, line))
        });
        let mut with_moves = fill(sheets, &moves.order, &matches);
        for row in &mut with_moves {
            if row.lines[NEW].is_some() && row.lines[OLD].is_some_and(|line| moves.moved.contains(&line)) {
                row.state = State::Moved;
            }
        }
        if cost(&with_moves) < cost(&rows) {
            rows = with_moves;
        }
    }
    rows
}

/// The rows for `matches`, whose old places are places in `order`.
fn fill(sheets: [&Sheet<'_>; 2], order: &[usize], matches: &[[usize; 2]]) -> Vec<Row> {
    let mut partners = vec![None; order.len()];
    matches.iter().for_each(|&[old, new]| partners[order[old]] = Some(new as u32));
    let both = |old: usize, new: usize| {
        let lines = [Some(old), Some(new)];
        let (old, new) = (&sheets[OLD].facts[old], &sheets[NEW].facts[new]);
        let moved = old.uses.iter().map(|place| Some(Place { line: partners[place.line as usize]?, ..*place }));
        let has_same_uses = moved.eq(new.uses.iter().copied().map(Some));
        let state = match has_same_uses && old.content == new.content {
            true if old.names == new.names => State::Same,
            true => State::Renumbered,
            false => State::Different,
        };
        Row { lines, state, has_same_uses }
    };
    let (mut rows, mut next) = (Vec::new(), [0, 0]);
    let end = [order.len(), sheets[NEW].facts.len()];
    for &[old, new] in matches.iter().chain([&end]) {
        rows.extend((next[OLD]..old).map(|place| Row::alone(OLD, order[place])));
        rows.extend((next[NEW]..new).map(|line| Row::alone(NEW, line)));
        rows.extend(order.get(old).map(|&old| both(old, new)));
        next = [old + 1, new + 1];
    }
    rows
}
