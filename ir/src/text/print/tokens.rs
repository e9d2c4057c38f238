//! The printer's buffer, and the tokens that it writes there.

use std::ops::Range;

use lexical_write_integer::ToLexical;

use super::PrintOptions;
use super::aliases::Aliases;
use super::op::Plan;
use crate::support::digits::write_number;
use crate::text::chars;
use crate::walk::Item;
use crate::{Attr, Context, Memo, OpKind, Symbol};

/// The longest run that [`copy_run`] is quick for, if the text goes on for that long.
pub(super) const SHORT_RUN: usize = 32;

/// Writes tokens, types and attributes.
pub struct Printer<'a> {
    /// The tables that ids are looked up in.
    pub ctx: &'a Context,
    /// The text so far.
    pub out: Vec<u8>,
    pub(super) aliases: &'a Aliases,
    pub(super) options: PrintOptions,
    /// Past this many bytes, types and attributes are left out.
    pub(super) budget: usize,
    /// How ops of a kind write a dictionary; `None` if its attributes do not fit their syntax.
    pub(super) plans: Memo<(OpKind, Attr), Option<Plan>>,
    /// Where `recent` has what is written in place again and again.
    pub(super) texts: Memo<Item, Range<usize>>,
    pub(super) recent: Vec<u8>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(ctx: &'a Context, aliases: &'a Aliases, options: PrintOptions) -> Self {
        Self {
            ctx,
            out: Vec::new(),
            aliases,
            options,
            budget: usize::MAX,
            plans: Memo::default(),
            texts: Memo::default(),
            recent: Vec::new(),
        }
    }

    /// Has `write` write to `recent` rather than to the text, and gives where that is.
    pub(super) fn set_aside(&mut self, write: impl FnOnce(&mut Self)) -> Range<usize> {
        let start = self.out.len();
        write(self);
        let first = self.recent.len();
        self.recent.extend_from_slice(&self.out[start..]);
        self.out.truncate(start);
        first..self.recent.len()
    }

    /// Has `write` write `item`, unless it has lately.
    #[inline]
    pub(super) fn recurring(&mut self, item: Item, write: impl FnOnce(&mut Self)) {
        let text = self.texts.get(&item).cloned().unwrap_or_else(|| {
            let text = self.set_aside(write);
            self.texts.insert(item, text.clone());
            text
        });
        copy_run(&mut self.out, &self.recent, text);
    }

    /// Forgets what has been set aside, once that is much. No op may be in the middle of being written.
    pub(super) fn trim(&mut self) {
        if self.recent.len() > 256 << 10 {
            (self.plans, self.texts) = Default::default();
            self.recent.clear();
        }
    }

    /// Writes `text` as it is.
    #[inline(always)]
    pub fn str(&mut self, text: &str) {
        // Punctuation is too short for a call of `memcpy` to pay.
        match *text.as_bytes() {
            [] => {}
            [byte] => self.out.push(byte),
            _ => self.out.extend_from_slice(text.as_bytes()),
        }
    }

    /// Writes a space, unless one is there or a bracket has just opened.
    #[inline]
    pub fn space(&mut self) {
        if !matches!(self.out.last(), Some(b' ' | b'(' | b'[' | b'<')) {
            self.out.push(b' ');
        }
    }

    /// Writes a number.
    #[inline]
    pub fn number(&mut self, value: impl ToLexical) {
        write_number(&mut self.out, value);
    }

    /// Writes `items` with commas between them.
    #[inline]
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) {
        with_commas(self, |printer| printer, items, write);
    }

    /// Writes `bytes` in quotes.
    pub fn string(&mut self, mut bytes: &[u8]) {
        self.out.push(b'"');
        while let &[byte, ref rest @ ..] = bytes {
            if chars::PLAIN.contains(byte) {
                let plain = chars::PLAIN.run(bytes);
                self.out.extend_from_slice(plain);
                bytes = &bytes[plain.len()..];
            } else {
                let digit = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble & 15)];
                self.out.extend_from_slice(&[b'\\', digit(byte >> 4), digit(byte)]);
                bytes = rest;
            }
        }
        self.out.push(b'"');
    }

    /// Writes `name` bare, or in quotes if it needs them.
    pub fn word_or_string(&mut self, name: &[u8]) {
        if chars::is_bare(name) { self.out.extend_from_slice(name) } else { self.string(name) }
    }

    /// Writes `@name`.
    pub fn at_name(&mut self, name: &[u8]) {
        self.out.push(b'@');
        self.word_or_string(name);
    }

    /// Writes `@name`, or `@0` for an unnamed symbol.
    pub fn symbol(&mut self, symbol: Symbol) {
        match &self.ctx[symbol] {
            [] => {
                self.out.push(b'@');
                self.number(self.aliases.symbol_number(symbol));
            }
            name => self.at_name(name),
        }
    }
}

/// Appends a run of `text`. Most are short, and copying a fixed length and cutting it back is quicker.
#[inline(always)]
pub(super) fn copy_run(out: &mut Vec<u8>, text: &[u8], run: Range<usize>) {
    match text[run.start..].first_chunk::<SHORT_RUN>() {
        Some(chunk) if run.len() <= SHORT_RUN => {
            let end = out.len() + run.len();
            out.extend_from_slice(chunk);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&text[run]),
    }
}

/// Has `write` write each of `items` through `writer`, with commas between them.
#[inline]
pub(super) fn with_commas<'a, W, T>(
    writer: &mut W,
    printer: impl Fn(&mut W) -> &mut Printer<'a>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut W, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            printer(writer).str(", ");
        }
        write(writer, item);
    }
}
