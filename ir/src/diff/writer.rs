//! Lines as text, in which whatever is paired has one label on both sides.

use rustc_hash::FxHashMap;

use super::digest::{Id, is_identified, is_plain_expression};
use super::graph::Entity;
use super::listing::{Line, Listing};
use super::pairing::Pairing;
use super::rows::Row;
use super::titles::printable;
use super::{NEW, OLD};
use crate::text::{Excerpts, LocalLabels};
use crate::walk::{self, Item, Walk};
use crate::{AttrKind, Block, Context, EntityRef, Field, Location, Node, NodeKind, OpRef, Str, Value};

/// Whether a node says more written in place than by a label.
pub(super) fn is_written_in_place(node: &Node) -> bool {
    const MOST_FIELDS: usize = 4;
    let is_small = node.kind == NodeKind::Tuple && !node.distinct && node.fields.len() <= MOST_FIELDS;
    is_plain_expression(node) || (is_small && !node.fields.iter().any(|field| matches!(field, Field::Node(_))))
}

pub(super) struct Writer<'a> {
    pairing: &'a Pairing<'a>,
    excerpts: [Excerpts<'a>; 2],
    /// The items that have their labels.
    labelled: [Walk; 2],
    /// By identity. Numbers count up in the order of the report.
    numbers: FxHashMap<u64, usize>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(pairing: &'a Pairing<'a>) -> Self {
        let excerpts = pairing.graphs.each_ref().map(|graph| Excerpts::new(graph.ctx()));
        Self { pairing, excerpts, labelled: Default::default(), numbers: FxHashMap::default() }
    }

    fn number(&mut self, identity: u64) -> usize {
        let next = self.numbers.len() + 1;
        *self.numbers.entry(identity).or_insert(next)
    }

    /// Gives labels to all the entities that the text of `root` names.
    fn label_within(&mut self, side: usize, root: Item) {
        let (pairing, graph) = (self.pairing, &self.pairing.graphs[side]);
        let ctx = graph.ctx();
        let mut found = Vec::new();
        self.labelled[side].from(ctx, root, |item| {
            found.push(item);
            match item {
                Item::Node(md) => is_written_in_place(&ctx[md]),
                _ => !is_identified(ctx, item),
            }
        });
        let mut in_place = Vec::new();
        for item in found {
            let label = match item {
                Item::Node(md) if is_written_in_place(&ctx[md]) => {
                    in_place.push(item);
                    continue;
                }
                Item::Node(md) => {
                    let number = self.number(pairing.identity(side, graph.digester.id(item)));
                    format!("#{}.{number}", word_for(ctx, &ctx[md]))
                }
                _ if is_identified(ctx, item) => match graph.name(graph.digester.id(item)) {
                    [] => format!("!type.{}", self.number(pairing.identity(side, graph.digester.id(item)))),
                    name => self.excerpts[side].name("!", name),
                },
                Item::Attr(attr) => {
                    if let AttrKind::Symbol(symbol) = ctx[attr]
                        && let Some(id) = graph.digester.definition(symbol).filter(|_| ctx[symbol].is_empty())
                    {
                        let number = self.number(pairing.identity(side, id));
                        self.excerpts[side].number_symbol(symbol, number);
                    }
                    continue;
                }
                Item::Type(_) => continue,
            };
            self.excerpts[side].label(item, label);
        }
        for item in in_place {
            let text = self.excerpts[side].in_full(item);
            self.excerpts[side].label(item, text);
        }
    }

    /// `label = text` of a node or struct.
    pub(super) fn definition(&mut self, side: usize, id: Id) -> String {
        let graph = &self.pairing.graphs[side];
        let item = graph.digester.item(id);
        self.label_within(side, item);
        item.for_each_child(graph.ctx(), |child| self.label_within(side, child));
        let excerpts = &self.excerpts[side];
        match graph.entity(id) {
            Entity::Node(md) if is_written_in_place(&graph.ctx()[md]) => excerpts.in_full(item),
            _ => format!("{} = {}", excerpts.reference(item), excerpts.in_full(item)),
        }
    }

    /// The labels of the values and blocks of each side. Those with no name have LLVM's numbers in the new module.
    pub(super) fn locals(&self, listings: [Option<&Listing<'a>>; 2], rows: &[Row]) -> [Option<LocalLabels>; 2] {
        let numbers = listings.map(|listing| listing.map(llvm_numbers).unwrap_or_default());
        let mut partners = vec![None; numbers[OLD].len()];
        for row in rows {
            if let [Some(old), Some(new)] = row.lines {
                partners[old] = numbers[NEW][new];
            }
        }
        [OLD, NEW].map(|side| {
            let listing = listings[side]?;
            let label = |sigil: &str, prefix: &str, name: Option<Str>, line: usize, ordinal: u32| {
                let suffix = if ordinal > 0 { format!("_{ordinal}") } else { String::new() };
                let own = numbers[side][line].unwrap_or(line);
                match (name, partners.get(line).copied().flatten().filter(|_| side == OLD)) {
                    (Some(name), _) => self.excerpts[side].name(sigil, &listing.ctx[name]),
                    _ if matches!(listing.lines[line], Line::Header(_)) => format!("%arg{ordinal}"),
                    (_, Some(new)) => format!("{sigil}{prefix}{new}{suffix}"),
                    _ if side == OLD && listings[NEW].is_some() => format!("{sigil}old{own}{suffix}"),
                    _ => format!("{sigil}{prefix}{own}{suffix}"),
                }
            };
            let mut labels = LocalLabels::new(listing.body);
            for (value, place) in listing.values.iter().enumerate().filter_map(|(i, at)| Some((Value::new(i), (*at)?)))
            {
                labels.set_value(value, label("%", "", listing.body[value].name, place.line as usize, place.ordinal));
            }
            for (block, place) in listing.blocks.iter().enumerate().filter_map(|(i, at)| Some((Block::new(i), (*at)?)))
            {
                labels.set_block(block, label("^", "bb", listing.body[block].name, place.line as usize, place.ordinal));
            }
            Some(labels)
        })
    }

    pub(super) fn line(
        &mut self,
        side: usize,
        listing: &Listing<'a>,
        labels: &mut LocalLabels,
        index: usize,
    ) -> String {
        let (line, body) = (listing.lines[index], listing.body);
        listing.entries(line).for_each(|entry| self.label_within(side, Item::Attr(entry.1)));
        walk::location_items(listing.location(line), &mut |item| self.label_within(side, item));
        match line {
            Line::Property((key, value)) => format!("{key} = {}", self.excerpts[side].reference(Item::Attr(*value))),
            Line::Header(op) => {
                self.label_within(side, Item::Attr(op.body[op.id].attrs));
                self.excerpts[side].header(op)
            }
            Line::Label(block) => format!("{}:", labels.block(block)),
            Line::Phi(value, number) => {
                self.label_operand(side, listing, labels, value);
                let mut inputs = Vec::new();
                for (input, from) in listing.inputs(value, number) {
                    self.label_operand(side, listing, labels, input);
                    inputs.push(format!("[{}, {}]", labels.value(input), labels.block(from)));
                }
                let ty = self.excerpts[side].reference(Item::Type(body[value].ty));
                let rest = self.excerpts[side].annotations(listing.entries(line), listing.location(line));
                format!("  {} = phi {} : {ty}{rest}", labels.value(value), inputs.join(", "))
            }
            Line::Op(op) => {
                walk::op_items(body, op, &mut |item| self.label_within(side, item));
                self.label_operands(side, listing, labels, listing.op(op));
                self.excerpts[side].op(listing.op(op), labels)
            }
        }
    }

    fn label_operands(&mut self, side: usize, listing: &Listing<'a>, labels: &mut LocalLabels, op: OpRef<'a>) {
        let body = listing.body;
        op.operands().iter().for_each(|&value| self.label_operand(side, listing, labels, value));
        for block in body.regions(op.id).iter().flat_map(|&region| body.blocks_in(region)) {
            for nested in body.ops_in(block) {
                crate::recurse(|| self.label_operands(side, listing, labels, listing.op(nested)));
            }
        }
    }

    /// Labels the type of `value`, and a constant with its text.
    fn label_operand(&mut self, side: usize, listing: &Listing<'a>, labels: &mut LocalLabels, value: Value) {
        self.label_within(side, Item::Type(listing.body[value].ty));
        let Some(op) = listing.inlined(value).filter(|_| labels.value(value).is_empty()) else { return };
        self.label_within(side, Item::Attr(listing.body[op.id].attrs));
        labels.set_value(value, op.name().into());
        let text = match op.constant() {
            Some(constant) => self.excerpts[side].constant(constant),
            None => {
                crate::recurse(|| self.label_operands(side, listing, labels, op));
                let operands: Vec<&str> = op.operands().iter().map(|&operand| labels.value(operand)).collect();
                let entries = self.excerpts[side].annotations(op.attrs().all(), Location::Unknown);
                format!("{}({}){entries}", op.name(), operands.join(", "))
            }
        };
        labels.set_value(value, text);
    }
}

/// The start of a node's label: its name in the source if that is a plain word, or else its kind.
fn word_for(ctx: &Context, node: &Node) -> String {
    const LONGEST: usize = 24;
    let is_word = |name: &&[u8]| {
        (1..=LONGEST).contains(&name.len())
            && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte))
    };
    let name = node.get_or_null("name").as_str().map(|name| &ctx[name]).filter(is_word);
    name.map_or_else(|| node.kind.info().name.trim_start_matches("llvm.").trim_start_matches("di_").into(), printable)
}

/// The number that LLVM's text gives to what each line defines, if that has no name.
fn llvm_numbers(listing: &Listing<'_>) -> Vec<Option<usize>> {
    let mut next = 0;
    let number = |&line| {
        let unnamed = listing.names(line).iter().filter(|name| name.is_none()).count();
        next += unnamed;
        (unnamed > 0).then(|| next - unnamed)
    };
    listing.lines.iter().map(number).collect()
}
