//! Single lines of a module for people to read, in which the caller chooses what things are called.

use super::aliases::Aliases;
use super::body::Names;
use super::{BodyPrinter, PrintOptions, Printer};
use crate::text::chars;
use crate::walk::Item;
use crate::{Attr, AttrKind, Block, Body, Context, Entry, Location, OpRef, Symbol, Value};

/// Past this many bytes a line's attributes are left out, since shared parts are written at each use.
const LINE_BYTES: usize = 64 << 10;
/// The same for a global, which may be a large table.
const GLOBAL_BYTES: usize = 4 << 20;

/// Writes lines. Only what has been given a label is written as one.
pub(crate) struct Excerpts<'a> {
    ctx: &'a Context,
    aliases: Aliases,
}

/// The text that stands for each value and block of a body.
pub(crate) struct LocalLabels(Names);

impl LocalLabels {
    pub(crate) fn new(body: &Body) -> Self {
        Self(Names::for_excerpts(body))
    }

    pub(crate) fn set_value(&mut self, value: Value, text: String) {
        self.0.set_text(crate::Used::Value(value), text);
    }

    pub(crate) fn set_block(&mut self, block: Block, text: String) {
        self.0.set_text(crate::Used::Block(block), text);
    }

    /// Empty until it is set.
    pub(crate) fn value(&self, value: Value) -> &str {
        self.0.text(crate::Used::Value(value))
    }

    pub(crate) fn block(&self, block: Block) -> &str {
        self.0.text(crate::Used::Block(block))
    }
}

impl<'a> Excerpts<'a> {
    pub(crate) fn new(ctx: &'a Context) -> Self {
        Self { ctx, aliases: Aliases::default() }
    }

    pub(crate) fn label(&mut self, item: Item, text: String) {
        self.aliases.set(item, text);
    }

    pub(crate) fn number_symbol(&mut self, symbol: Symbol, number: usize) {
        self.aliases.set_symbol_number(symbol, number);
    }

    fn write(&self, budget: usize, write: impl FnOnce(&mut Printer<'_>)) -> String {
        let mut printer = Printer { budget, ..Printer::new(self.ctx, &self.aliases, PrintOptions::default()) };
        write(&mut printer);
        String::from_utf8_lossy(printer.out.trim_ascii_end()).into_owned()
    }

    /// `name` after `sigil`, in quotes if it needs them.
    pub(crate) fn name(&self, sigil: &str, name: &[u8]) -> String {
        self.write(LINE_BYTES, |printer| {
            printer.str(sigil);
            match name.first() {
                Some(first) if !first.is_ascii_digit() && chars::SUFFIX.covers(name) => printer.out.extend(name),
                _ => printer.string(name),
            }
        })
    }

    /// `item` where it is used.
    pub(crate) fn reference(&self, item: Item) -> String {
        self.write(GLOBAL_BYTES, |printer| match item {
            Item::Type(ty) => printer.ty(ty),
            Item::Attr(attr) => printer.attr(attr),
            Item::Node(md) => printer.node(md),
        })
    }

    /// What the label of `item` stands for.
    pub(crate) fn in_full(&self, item: Item) -> String {
        self.write(GLOBAL_BYTES, |printer| printer.item_in_full(item))
    }

    /// A constant as an operand, whose type its op says.
    pub(crate) fn constant(&self, attr: Attr) -> String {
        self.write(LINE_BYTES, |printer| match self.ctx[attr] {
            AttrKind::Int { ty, ref value } => printer.int(ty, value),
            ref float @ AttrKind::Float { ty, .. } => printer.float(ty, float.as_float_bits().unwrap_or(0)),
            _ => printer.attr(attr),
        })
    }

    /// A dictionary and a location, each after a space unless it is empty.
    pub(crate) fn annotations<'e>(&self, entries: impl IntoIterator<Item = &'e Entry>, location: Location) -> String {
        let mut entries = entries.into_iter().peekable();
        self.write(LINE_BYTES, |printer| {
            if entries.peek().is_some() {
                printer.str(" ");
                printer.entries(entries);
            }
            printer.optional_location(location);
        })
    }

    /// A top-level op without its body.
    pub(crate) fn header(&self, op: OpRef<'_>) -> String {
        let names = Names::for_excerpts(op.body);
        self.write(GLOBAL_BYTES, |printer| BodyPrinter::new(printer, op.body, &names, 0).op(op.id))
    }

    /// An op of a function, without what it passes to its successors.
    pub(crate) fn op(&self, op: OpRef<'_>, labels: &LocalLabels) -> String {
        let budget = if op.inner().is_some() || !op.body.regions(op.id).is_empty() { GLOBAL_BYTES } else { LINE_BYTES };
        self.write(budget, |printer| BodyPrinter::new(printer, op.body, &labels.0, 1).op(op.id))
    }
}
