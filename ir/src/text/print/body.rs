//! Writing regions and blocks, and the names of the values and blocks in them.

use std::ops::{Deref, DerefMut};

use cranelift_entity::EntityRef;
use rustc_hash::FxHashSet;

use super::Printer;
use super::tokens::{copy_run, with_commas};
use crate::text::chars;
use crate::{Block, Body, Context, Region, Str, Successor, Used, Value};

#[derive(Clone, Copy)]
enum Label {
    /// It has no place in the body, so the text will not parse, as the IR would not verify.
    Missing,
    Number(u32),
    /// `%arg0`, `^bb0`
    Prefixed(u32),
    Name(Str),
    /// One of an excerpt's own texts.
    Text(u32),
}

/// What the values and blocks of one body are called in its text.
pub(super) struct Names {
    values: Vec<Label>,
    blocks: Vec<Label>,
    /// Present in [an excerpt](super::Excerpts), which has no function bodies and no phis' inputs.
    texts: Option<Vec<String>>,
}

/// Gives out the labels of one sort.
#[derive(Default)]
struct Labels {
    next: u32,
    taken: FxHashSet<Str>,
    repeats: u32,
}

impl Labels {
    fn number(&mut self) -> u32 {
        self.next += 1;
        self.next - 1
    }

    /// `name`, or if that is taken `name.N`, as LLVM would make it.
    fn name(&mut self, ctx: &Context, name: Option<Str>) -> Option<Label> {
        let name = name.filter(|&name| !ctx[name].is_empty())?;
        let mut unique = name;
        while !self.taken.insert(unique) {
            self.repeats += 1;
            unique = ctx.str([&ctx[name], format!(".{}", self.repeats).as_bytes()].concat());
        }
        Some(Label::Name(unique))
    }
}

impl Names {
    fn missing(body: &Body) -> Self {
        let (values, blocks) = (vec![Label::Missing; body.value_count()], vec![Label::Missing; body.block_count()]);
        Self { values, blocks, texts: None }
    }

    pub(super) fn for_excerpts(body: &Body) -> Self {
        Self { texts: Some(Vec::new()), ..Self::missing(body) }
    }

    pub(super) fn set_text(&mut self, local: Used, text: String) {
        let texts = self.texts.get_or_insert_default();
        let label = Label::Text(texts.len() as u32);
        texts.push(text);
        match local {
            Used::Value(value) => self.values[value.index()] = label,
            Used::Block(block) => self.blocks[block.index()] = label,
            Used::Symbol(_) => {}
        }
    }

    pub(super) fn text(&self, local: Used) -> &str {
        match local {
            Used::Value(value) => self.text_of(self.values[value.index()]),
            Used::Block(block) => self.text_of(self.blocks[block.index()]),
            Used::Symbol(_) => "",
        }
    }

    fn text_of(&self, label: Label) -> &str {
        match (label, &self.texts) {
            (Label::Text(index), Some(texts)) => &texts[index as usize],
            _ => "",
        }
    }

    /// The first `parameters` arguments of the entry block are a function's.
    pub(super) fn new(ctx: &Context, body: &Body, parameters: usize) -> Self {
        let mut names = Self::missing(body);
        let mut labels = [Labels::default(), Labels::default()];
        for (number, &value) in (0..).zip(body.entry().map_or(&[][..], |entry| body.arguments(entry))).take(parameters)
        {
            names.values[value.index()] = labels[0].name(ctx, body[value].name).unwrap_or(Label::Prefixed(number));
        }
        names.name_region(ctx, body, Body::ROOT, &mut labels);
        names
    }

    fn name_region(&mut self, ctx: &Context, body: &Body, region: Region, labels: &mut [Labels; 2]) {
        for block in body.blocks_in(region) {
            let number = labels[1].number();
            self.blocks[block.index()] = labels[1].name(ctx, body[block].name).unwrap_or(Label::Prefixed(number));
            self.name_values(ctx, body, body.arguments(block), &mut labels[0]);
            for op in body.ops_in(block) {
                self.name_values(ctx, body, body.results(op), &mut labels[0]);
                body.regions(op)
                    .iter()
                    .for_each(|&region| crate::recurse(|| self.name_region(ctx, body, region, labels)));
            }
        }
    }

    #[inline]
    fn name_values(&mut self, ctx: &Context, body: &Body, values: &[Value], labels: &mut Labels) {
        for &value in values {
            if let slot @ Label::Missing = &mut self.values[value.index()] {
                *slot = labels.name(ctx, body[value].name).unwrap_or_else(|| Label::Number(labels.number()));
            }
        }
    }
}

/// Writes the ops of one [`Body`]. It is a [`Printer`] too.
pub struct BodyPrinter<'p, 'a> {
    printer: &'p mut Printer<'a>,
    /// The body.
    pub body: &'p Body,
    names: &'p Names,
    depth: usize,
    /// The names in the body of the op being written, and how many of its arguments a signature has.
    pub(super) signature: Option<(Names, usize)>,
}

impl<'a> Deref for BodyPrinter<'_, 'a> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        self.printer
    }
}

impl DerefMut for BodyPrinter<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.printer
    }
}

impl<'p, 'a> BodyPrinter<'p, 'a> {
    pub(super) fn new(printer: &'p mut Printer<'a>, body: &'p Body, names: &'p Names, depth: usize) -> Self {
        Self { printer, body, names, depth, signature: None }
    }

    /// Writes the spaces that start a line of this body, and `more` beyond them.
    #[inline]
    pub fn indent(&mut self, more: usize) {
        // Bounded, so that deep nesting does not make the text quadratic.
        const SPACES: &[u8] = &[b' '; 64];
        copy_run(&mut self.printer.out, SPACES, 0..(2 * self.depth + more).min(SPACES.len()));
    }

    #[inline]
    fn label(&mut self, sigil: u8, prefix: &str, label: Label) {
        self.out.push(sigil);
        match label {
            Label::Number(number) => self.number(number),
            Label::Prefixed(number) => self.between(prefix, number, ""),
            Label::Missing => self.str("<<undefined>>"),
            Label::Text(_) => {
                self.out.pop();
                self.printer.str(self.names.text_of(label));
            }
            Label::Name(name) => {
                let name = &self.printer.ctx[name];
                let is_bare = !name[0].is_ascii_digit() && chars::SUFFIX.covers(name);
                if is_bare && !chars::is_numbered(name, prefix.as_bytes()) {
                    self.out.extend_from_slice(name)
                } else {
                    self.string(name)
                }
            }
        }
    }

    /// Whether `value` has a place in the body.
    pub(super) fn has_value(&self, value: Value) -> bool {
        !matches!(self.names.values.get(value.index()), None | Some(Label::Missing))
    }

    /// Whether `block` has a place in the body.
    pub(super) fn has_block(&self, block: Block) -> bool {
        !matches!(self.names.blocks.get(block.index()), None | Some(Label::Missing))
    }

    /// Writes `%name`.
    #[inline]
    pub fn value(&mut self, value: Value) {
        self.label(b'%', "arg", self.names.values[value.index()]);
    }

    /// Writes `items` with commas between them.
    #[inline]
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) {
        with_commas(self, Self::deref_mut, items, write);
    }

    /// Writes `%a, %b`.
    #[inline]
    pub fn values(&mut self, values: &[Value]) {
        self.list(values, |printer, &value| printer.value(value));
    }

    /// Writes the types of `values`, with commas between them.
    #[inline]
    pub fn types_of(&mut self, values: &[Value]) {
        self.list(values, |printer, &value| printer.printer.ty(printer.body[value].ty));
    }

    /// Writes `%a, %b : types`, or nothing.
    #[inline]
    pub fn typed_values(&mut self, values: &[Value]) {
        self.values(values);
        self.str(if values.is_empty() { "" } else { " : " });
        self.types_of(values);
    }

    /// Writes `^name`.
    #[inline]
    pub fn block(&mut self, block: Block) {
        self.label(b'^', "bb", self.names.blocks[block.index()]);
    }

    /// Writes `^block` or `^block(%a, %b : types)`.
    pub fn successor(&mut self, successor: &Successor) {
        self.block(successor.block);
        if let passed @ [_, ..] = self.body.passed(successor)
            && (self.names.texts.is_none() || self.depth > 1)
        {
            self.str("(");
            self.typed_values(passed);
            self.str(")");
        }
    }

    /// Lets `write` name the first `count` arguments of `inner`, the body of the op being written,
    /// which its entry block then leaves out.
    pub fn with_parameters(&mut self, inner: &Body, count: usize, write: impl FnOnce(&mut BodyPrinter<'_, 'a>)) {
        let names = Names::new(self.ctx, inner, count);
        write(&mut BodyPrinter::new(self.printer, inner, &names, self.depth));
        self.signature = Some((names, count));
    }

    pub(super) fn inner(&mut self, inner: &Body) {
        if self.names.texts.is_some() && self.depth == 0 {
            return;
        }
        let (names, written) = self.signature.take().unwrap_or_else(|| (Names::new(self.ctx, inner, usize::MAX), 0));
        BodyPrinter::new(self.printer, inner, &names, self.depth).region(Body::ROOT, written);
    }

    /// The first `written` arguments of the entry block are in a signature.
    pub(super) fn region(&mut self, region: Region, written: usize) {
        let body = self.body;
        self.str("{\n");
        for (index, block) in body.blocks_in(region).enumerate() {
            let arguments = body.arguments(block).get(if index == 0 { written } else { 0 }..).unwrap_or(&[]);
            let needed_to_exist =
                body.first_op(block).is_none() && (self.options.generic || body.next_block(block).is_some());
            if index > 0 || !arguments.is_empty() || body[block].name.is_some() || needed_to_exist {
                self.block_label(block, arguments);
            }
            self.depth += 1;
            crate::recurse(|| body.ops_in(block).for_each(|op| self.op(op)));
            self.depth -= 1;
        }
        if region == Body::ROOT {
            self.use_orders();
        }
        self.indent(0);
        self.str("}");
    }

    pub(super) fn block_label(&mut self, block: Block, arguments: &[Value]) {
        self.indent(0);
        self.block(block);
        self.str(if arguments.is_empty() { "" } else { "(" });
        self.list(arguments, |printer, &value| {
            printer.value(value);
            printer.str(": ");
            printer.types_of(&[value]);
            if let Some(argument) = printer.body.argument(value) {
                printer.optional_dict(argument.attrs);
                printer.optional_location(argument.location);
            }
        });
        self.str(if arguments.is_empty() { ":\n" } else { "):\n" });
    }
}
