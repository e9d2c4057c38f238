//! From pairs to changes: checking each pair, and writing hunks for those that differ.

use std::collections::VecDeque;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::digest::Id;
use super::findings::{self, Count};
use super::graph::{Entity, Graph, Naming};
use super::hunk::{Forms, HunkBuilder};
use super::listing::{self, Listing};
use super::pairing::Pairing;
use super::render::shorten_example;
use super::rows::{self, Row, Sheet, State};
use super::titles::{noun_of_node, printable};
use super::writer::{Writer, is_written_in_place};
use super::{Action, Change, Diff, Finding, Hunk, Kind, Line, NEW, OLD, Options, Sign, Subject};
use crate::NodeKind;
use crate::text::LocalLabels;

const SIGNS: [Sign; 2] = [Sign::Removed, Sign::Added];
/// A change shows this many definitions of what its lines name, and one more for each so many lines.
const DEFINITIONS: usize = 8;
/// How many renumbered names are spelled out.
const RENUMBERED: usize = 2;
/// How many functions are aligned at a time, in parallel.
const BATCH: usize = 256;

/// An entity on either side or on both.
type Ids = [Option<Id>; 2];

#[derive(Clone, Copy, PartialEq)]
enum Renaming {
    None,
    Renumbered,
    Renamed,
}

pub(super) fn changes<'a>(pairing: &'a Pairing<'a>, options: &'a Options) -> Diff {
    let mut report = Report {
        pairing,
        options,
        writer: Writer::new(pairing),
        defined: FxHashSet::default(),
        mentioned: Vec::new(),
        findings: Vec::new(),
    };
    let (differing, renumbered) = differences(pairing, options);
    let is_root =
        |ids: &Ids| [OLD, NEW].iter().any(|&s| ids[s].is_some_and(|id| pairing.graphs[s].roots().contains(&id)));
    let (roots, items): (Vec<Ids>, Vec<Ids>) = differing.into_iter().partition(is_root);
    let mut changes = Vec::new();
    for batch in roots.chunks(BATCH) {
        let align = |&ids: &Ids| Aligned::new(pairing, ids);
        let aligned: Vec<_> = match batch.len() > 8 {
            true => batch.par_iter().map(align).collect(),
            false => batch.iter().map(align).collect(),
        };
        changes.extend(aligned.iter().map(|aligned| report.root(aligned)));
    }
    changes.extend(items.into_iter().filter_map(|[old, new]| Some(report.item([old?, new?]))));
    changes.extend((!renumbered.is_empty()).then(|| report.numbering(&renumbered)));
    Diff { changes }
}

/// The entities to report, and the pairs whose names only have another number.
fn differences(pairing: &Pairing<'_>, options: &Options) -> (Vec<Ids>, Vec<[Id; 2]>) {
    let [old, new] = pairing.graphs;
    let selected = pairing.graphs.each_ref().map(|graph| selection(graph, &options.functions));
    let is_selected = |ids: &Ids| {
        options.functions.is_empty() || [OLD, NEW].iter().any(|&s| ids[s].is_some_and(|id| selected[s].contains(&id)))
    };
    let removed = old.roots().filter(|&id| pairing.partner(OLD, id).is_none()).map(|id| [Some(id), None]);
    let of_new = |&id: &Id| [pairing.partner(NEW, id), Some(id)];
    // The module goes first, and it is always paired.
    let all = new.order[..1].iter().map(of_new).chain(removed).chain(new.order[1..].iter().map(of_new));
    let (mut differing, mut renumbered) = (Vec::new(), Vec::new());
    for ids in all.filter(is_selected) {
        let differs = match ids {
            [Some(_), Some(id)] if matches!(new.entity(id), Entity::Large) => false,
            [Some(old), Some(new)] => {
                let renaming = renaming(pairing, [old, new]);
                renumbered.extend((renaming == Renaming::Renumbered).then_some([old, new]));
                renaming == Renaming::Renamed || !pairing.agrees([old, new])
            }
            // Any other new entity is shown with a line that names it.
            [_, id] => id.is_none_or(|id| new.roots().contains(&id)),
        };
        differing.extend(differs.then_some(ids));
    }
    (differing, renumbered)
}

/// The functions with these names, and the types and nodes that they use.
fn selection(graph: &Graph<'_>, names: &[String]) -> FxHashSet<Id> {
    let functions = names.iter().flat_map(|name| graph.module.functions_named(name));
    let mut pending: Vec<Id> = functions.filter_map(|function| graph.digester.definition(function.symbol)).collect();
    let mut selected: FxHashSet<Id> = pending.iter().copied().collect();
    // A compile unit leads to everything.
    let is_own =
        |&id: &Id| !graph.roots().contains(&id) && graph.node(id).is_none_or(|node| node.kind != NodeKind::CompileUnit);
    while let Some(id) = pending.pop() {
        let targets = graph.references(id).iter().map(|reference| reference.target);
        pending.extend(targets.filter(is_own).filter(|&target| selected.insert(target)));
    }
    selected
}

fn renaming(pairing: &Pairing<'_>, pair: [Id; 2]) -> Renaming {
    let [old, new] = pairing.vertices(pair);
    let counts = |naming| matches!(naming, Naming::Loose | Naming::Firm);
    match (old.naming, new.naming) {
        _ if old.name == new.name || !(counts(old.naming) || counts(new.naming)) => Renaming::None,
        (Naming::Loose, Naming::Loose) => {
            let stems = [OLD, NEW].map(|side| listing::stem(pairing.graphs[side].name(pair[side])));
            if stems[OLD] == stems[NEW] { Renaming::Renumbered } else { Renaming::Renamed }
        }
        _ => Renaming::Renamed,
    }
}

/// The lines of a root that differs.
struct Aligned<'a> {
    ids: Ids,
    sheets: [Option<Sheet<'a>>; 2],
    rows: Vec<Row>,
    is_renamed: bool,
}

impl<'a> Aligned<'a> {
    fn new(pairing: &Pairing<'a>, ids: Ids) -> Self {
        let sheets = [OLD, NEW].map(|side| Some(Sheet::new(pairing, side, ids[side]?)));
        let alone =
            |side: usize, sheet: &Sheet<'_>| (0..sheet.facts.len()).map(|line| Row::alone(side, line)).collect();
        let mut rows: Vec<Row> = match &sheets {
            [Some(old), Some(new)] => rows::rows([old, new]),
            [Some(old), None] => alone(OLD, old),
            [_, new] => new.as_ref().map(|new| alone(NEW, new)).unwrap_or_default(),
        };
        let is_renamed = matches!(ids, [Some(old), Some(new)] if renaming(pairing, [old, new]) == Renaming::Renamed);
        if let Some(header) = rows.first_mut().filter(|_| is_renamed) {
            header.state = State::Different;
        }
        // The first few stand for all, as one new value can renumber the rest of a function.
        let renumbered = rows.iter_mut().filter(|row| row.state == State::Renumbered);
        renumbered.take(RENUMBERED).for_each(|row| row.state = State::Different);
        Self { ids, sheets, rows, is_renamed }
    }

    fn listings(&self) -> [Option<&Listing<'a>>; 2] {
        self.sheets.each_ref().map(|sheet| sheet.as_ref().map(|sheet| &sheet.listing))
    }

    /// The rows of each hunk.
    fn groups(&self, context: usize) -> Vec<Range<usize>> {
        let mut groups: Vec<Range<usize>> = Vec::new();
        // An unchanged header is long, and the title says as much.
        let first = usize::from(self.ids[NEW] != Some(0) && self.rows.first().is_some_and(|row| !row.is_shown()));
        for index in (0..self.rows.len()).filter(|&index| self.rows[index].is_shown()) {
            let start = index.saturating_sub(context).max(first);
            let end = (index + 1).saturating_add(context).min(self.rows.len());
            match groups.last_mut() {
                Some(last) if last.end >= start => last.end = end,
                _ => groups.push(start..end),
            }
        }
        groups
    }

    /// The first source line among `rows` from the first change on, or else the label of the block that they start in.
    fn heading(&self, rows: Range<usize>, labels: &[Option<LocalLabels>; 2]) -> Option<String> {
        let listings = self.listings();
        let lines = |row: &Row| {
            let lines = row.lines;
            [NEW, OLD].into_iter().filter_map(move |side| Some((side, listings[side]?, lines[side]?)))
        };
        let from_change = self.rows[rows.clone()].iter().skip_while(|row| !row.is_shown());
        let position = from_change.flat_map(lines).find_map(|(_, listing, line)| {
            let (file, line, _) = listing.location(listing.lines[line]).file_line_column(listing.ctx)?;
            (line > 0).then(|| format!("{}:{line}", printable(&listing.ctx[file])))
        });
        position.or_else(|| {
            let (side, listing, line) = lines(&self.rows[rows.start]).next()?;
            Some(labels[side].as_ref()?.block(listing.block_of(listing.lines[line])?).to_owned())
        })
    }
}

struct Report<'a> {
    pairing: &'a Pairing<'a>,
    options: &'a Options,
    writer: Writer<'a>,
    /// The identities of the nodes and structs whose definitions have been given or counted.
    defined: FxHashSet<u64>,
    /// For the current change: what its changed lines name on one side only, and its findings.
    mentioned: Vec<(usize, Id)>,
    findings: Vec<Finding>,
}

impl<'a> Report<'a> {
    fn root(&mut self, aligned: &Aligned<'a>) -> Change {
        let mut labels = self.writer.locals(aligned.listings(), &aligned.rows);
        let mut hunks = Vec::new();
        for group in aligned.groups(self.options.context) {
            let mut hunk = HunkBuilder::new(self.options.context);
            for index in group.clone() {
                match self.row(aligned, index, &mut labels) {
                    [None, Some(text)] if !aligned.rows[index].is_shown() => hunk.push_unchanged(&text),
                    forms => hunk.push_changed(forms),
                }
            }
            hunks.push(hunk.finish(aligned.heading(group, &labels)));
        }
        let renumbered = aligned.rows.iter().filter(|row| row.state == State::Renumbered).count();
        if renumbered > 0 {
            hunks
                .push(Hunk { heading: Some(format!("{renumbered} more names have other numbers")), lines: Vec::new() });
            self.count((Kind::Names, "name of a value".into(), Action::Changed, renumbered), &[None, None]);
        }
        self.finish(aligned.ids, hunks)
    }

    /// The text of a row's lines; of an unchanged row, only the new one.
    fn row(&mut self, aligned: &Aligned<'a>, index: usize, labels: &mut [Option<LocalLabels>; 2]) -> Forms {
        let (row, listings) = (aligned.rows[index], aligned.listings());
        let mut texts = [OLD, NEW].map(|side| {
            let line = row.lines[side].filter(|_| row.is_shown() || side == NEW)?;
            Some(self.writer.line(side, listings[side]?, labels[side].as_mut()?, line))
        });
        if !row.is_shown() {
            return texts;
        }
        let mut counts = Vec::new();
        if row.state == State::Moved {
            texts[NEW].iter_mut().for_each(|text| *text += "  // moved");
            counts.push((Kind::Code, "place of a block".into(), Action::Changed, 1));
        }
        if index == 0 && aligned.is_renamed {
            counts.push((Kind::Names, "name of a global".into(), Action::Changed, 1));
        }
        // What is added or removed whole counts once, by its header.
        if index == 0 || aligned.ids.iter().all(Option::is_some) {
            counts.extend(findings::of_row(self.pairing, listings, row));
            if counts.is_empty() {
                let kind = match aligned.ids[NEW].map(|id| self.pairing.graphs[NEW].subject(id)) {
                    Some(Subject::Function | Subject::Global) => Kind::Attributes,
                    _ => Kind::Metadata,
                };
                counts.push((kind, "order or spelling".into(), Action::Changed, 1));
            }
        }
        counts.into_iter().for_each(|count| self.count(count, &texts));
        let references = [OLD, NEW].map(|side| match aligned.sheets[side].as_ref().zip(row.lines[side]) {
            Some((sheet, line)) => sheet.facts[line].references.to_vec(),
            None => Vec::new(),
        });
        let differing = self.differing(references);
        let is_paired = row.lines.iter().all(Option::is_some);
        let is_new = |&(side, id): &(usize, Id)| is_paired || self.pairing.partner(side, id).is_none();
        self.mentioned.extend(differing.into_iter().filter(is_new).collect::<Vec<_>>());
        texts
    }

    /// The entities that only one of two lists has.
    fn differing(&self, mut lists: [Vec<Id>; 2]) -> Vec<(usize, Id)> {
        for side in [OLD, NEW] {
            let (graph, list) = (&self.pairing.graphs[side], &mut lists[side]);
            let (mut opened, mut next) = (FxHashSet::default(), 0);
            while let Some(id) = list.get(next).map(|&id| graph.canonical(id)) {
                list[next] = id;
                next += 1;
                if matches!(graph.entity(id), Entity::Large) && opened.insert(id) {
                    list.extend(graph.references(id).iter().map(|reference| reference.target));
                }
            }
        }
        let identities: [FxHashSet<u64>; 2] =
            [OLD, NEW].map(|side| lists[side].iter().map(|&id| self.pairing.identity(side, id)).collect());
        let all = [OLD, NEW].into_iter().flat_map(|side| lists[side].iter().map(move |&id| (side, id)));
        all.filter(|&(side, id)| !identities[1 - side].contains(&self.pairing.identity(side, id))).collect()
    }

    fn count(&mut self, (kind, what, action, count): Count, texts: &Forms) {
        match self.findings.iter_mut().find(|known| (known.kind, known.action) == (kind, action) && known.what == what)
        {
            Some(known) => known.count += count,
            None => self.findings.push(Finding { kind, what, action, count, example: shorten_example(texts) }),
        }
    }

    /// The change to a node or struct.
    fn item(&mut self, pair: [Id; 2]) -> Change {
        let (pairing, graphs) = (self.pairing, self.pairing.graphs);
        let texts = [OLD, NEW].map(|side| Some(self.writer.definition(side, pair[side])));
        let targets = |side: usize| graphs[side].references(pair[side]).iter().map(|it| it.target).collect();
        self.mentioned = self.differing([OLD, NEW].map(targets));
        if !pairing.agrees(pair) {
            let (kind, what) = match graphs[NEW].node(pair[NEW]) {
                Some(node) => (findings::kind_of_node(pairing, pair, &self.mentioned), noun_of_node(node)),
                None => (Kind::Types, "struct".into()),
            };
            self.count((kind, what, Action::Changed, 1), &texts);
        }
        if renaming(pairing, pair) == Renaming::Renamed {
            self.count((Kind::Names, "name of a struct".into(), Action::Changed, 1), &texts);
        }
        let mut hunk = HunkBuilder::new(0);
        hunk.push_changed(texts);
        Change {
            users: Some(graphs[NEW][pair[NEW]].users as usize),
            ..self.finish(pair.map(Some), vec![hunk.finish(None)])
        }
    }

    fn numbering(&mut self, pairs: &[[Id; 2]]) -> Change {
        let graphs = self.pairing.graphs;
        let names = |pair: &[Id; 2]| [OLD, NEW].map(|side| Some(printable(graphs[side].name(pair[side]))));
        let mut hunk = HunkBuilder::new(0);
        pairs.iter().take(RENUMBERED).for_each(|pair| hunk.push_changed(names(pair)));
        self.count(
            (Kind::Names, "number of a global or struct".into(), Action::Changed, pairs.len()),
            &names(&pairs[0]),
        );
        Change {
            action: Action::Changed,
            subject: Subject::Numbering,
            name: None,
            title: format!("numbers in the names of globals and structs ({} in all)", pairs.len()),
            position: None,
            users: None,
            hunks: vec![hunk.finish(None)],
            findings: std::mem::take(&mut self.findings),
        }
    }

    fn finish(&mut self, ids: Ids, mut hunks: Vec<Hunk>) -> Change {
        let (action, side, id) = match ids {
            [Some(_), Some(new)] => (Action::Changed, NEW, new),
            [None, Some(new)] => (Action::Added, NEW, new),
            [old, None] => (Action::Removed, OLD, old.unwrap_or_default()),
        };
        let lines: usize = hunks.iter().map(|hunk| hunk.lines.len()).sum();
        hunks.extend(self.definitions(DEFINITIONS + lines / DEFINITIONS));
        let graph = &self.pairing.graphs[side];
        Change {
            action,
            subject: graph.subject(id),
            name: Some(String::from_utf8_lossy(graph.name(id)).into_owned()).filter(|name| !name.is_empty()),
            title: graph.title(id),
            position: graph.position(id),
            users: None,
            hunks,
            findings: Finding::sum(std::mem::take(&mut self.findings)),
        }
    }

    /// The definitions of the mentioned nodes and structs, and of the new or removed ones that those lead to.
    fn definitions(&mut self, most: usize) -> Option<Hunk> {
        let pairing = self.pairing;
        let mut pending = VecDeque::from(std::mem::take(&mut self.mentioned));
        let (mut lines, mut left_out) = (Vec::new(), 0);
        while let Some((side, id)) = pending.pop_front() {
            let graph = &pairing.graphs[side];
            if graph.roots().contains(&id) || !self.defined.insert(pairing.identity(side, id)) {
                continue;
            }
            let is_paired = pairing.partner(side, id).is_some();
            if !is_paired {
                let targets = graph.references(id).iter().map(|reference| (side, reference.target));
                pending.extend(targets.filter(|&(side, target)| pairing.partner(side, target).is_none()));
            }
            if matches!(graph.entity(id), Entity::Large) || graph.node(id).is_some_and(is_written_in_place) {
                continue;
            }
            if lines.len() < most {
                let sign = if is_paired { Sign::Context } else { SIGNS[side] };
                lines.push(Line::new(sign, self.writer.definition(side, id)));
            } else {
                left_out += 1;
            }
        }
        let heading = if left_out > 0 { format!("definitions, without {left_out} more") } else { "definitions".into() };
        (!lines.is_empty()).then_some(Hunk { heading: Some(heading), lines })
    }
}
