//! `#name = ...` and `!name = ...`. All are found before any is read, so they may refer forward.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cursor::show;
use super::{File, ParseError, Parser, Result};
use crate::metadata::spelling;
use crate::text::chars;
use crate::walk::Item;
use crate::{Context, Md, NodeKind};

pub(super) struct Aliases<'a> {
    /// In the order of the text.
    definitions: Vec<Definition>,
    by_name: FxHashMap<&'a [u8], Target>,
}

#[derive(Clone, Copy)]
enum Target {
    /// A node has its id before it is read, which is what lets nodes form cycles.
    Node(Md),
    Definition(u32),
}

struct Definition {
    start: u32,
    value: u32,
    end: AtomicU32,
    node: Option<Md>,
    item: OnceLock<Item>,
}

impl<'a> Aliases<'a> {
    /// Finds the definitions. Also gives the offset of each that is a node, in the order of their ids.
    pub(super) fn index(text: &'a [u8], ctx: &Context, marked: bool, guessing: bool) -> Result<(Self, Vec<u32>)> {
        let starts = if guessing { at_line_starts(text) } else { outside_brackets(text) };
        let mut aliases = Self { definitions: Vec::with_capacity(starts.len()), by_name: FxHashMap::default() };
        aliases.by_name.reserve(starts.len());
        let mut node_offsets = Vec::new();
        for start in starts {
            let Some((name, value)) = split_definition(&text[start..]) else { continue };
            let node = (marked && name[0] == b'#' && spells_node(value)).then(|| ctx.reserve_node());
            node_offsets.extend(node.map(|_| start as u32));
            let target = node.map_or(Target::Definition(aliases.definitions.len() as u32), Target::Node);
            if aliases.by_name.insert(name, target).is_some() {
                return Err(ParseError::new(start, format!("redefinition of alias '{}'", show(name))));
            }
            let (start, value) = (start as u32, (text.len() - value.len()) as u32);
            aliases.definitions.push(Definition { start, value, end: AtomicU32::new(0), node, item: OnceLock::new() });
        }
        Ok((aliases, node_offsets))
    }

    /// Where definition number `index` starts and ends, once all have been read.
    pub(super) fn span(&self, index: usize) -> Option<(usize, usize)> {
        self.definitions.get(index).map(|definition| (definition.start as usize, definition.end.load(Relaxed) as usize))
    }
}

fn at_line_starts(text: &[u8]) -> Vec<usize> {
    const CHUNK: usize = 1 << 20;
    let in_chunk = |(number, chunk): (usize, &[u8])| {
        let starts = memchr::memchr_iter(b'\n', chunk).map(|newline| number * CHUNK + newline + 1);
        (number == 0)
            .then_some(0)
            .into_iter()
            .chain(starts)
            .filter(|&start| matches!(text.get(start), Some(b'#' | b'!')))
            .collect()
    };
    text.par_chunks(CHUNK).enumerate().map(in_chunk).collect::<Vec<Vec<usize>>>().concat()
}

fn outside_brackets(text: &[u8]) -> Vec<usize> {
    let (mut starts, mut depth, mut at) = (Vec::new(), 0usize, 0);
    while let Some(&byte) = text.get(at) {
        let previous = if at == 0 { b'\n' } else { text[at - 1] };
        match byte {
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b'>' if previous == b'-' => {}
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b'"' => at = string_end(text, at),
            b'/' if previous == b'/' => at += memchr::memchr2(b'\n', b'\r', &text[at..]).unwrap_or(text.len()),
            b'#' | b'!' if depth == 0 => starts.push(at),
            _ => {}
        }
        at += 1;
    }
    starts
}

/// The offset of the quote that closes the string at `start`, or of whatever cuts it short.
pub(super) fn string_end(text: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(length) = text.get(at..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest)) {
        if text[at + length] != b'\\' {
            return at + length;
        }
        at += length + 2;
    }
    text.len()
}

/// The name and the rest, if `text` starts with a definition.
fn split_definition(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, rest) = text.split_at(1 + text[1..].iter().position(|&byte| !chars::in_suffix(byte) || byte == b'.')?);
    let value = rest.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
    // `#variable = %value` is part of a debug record.
    (name.len() > 1 && value.first() != Some(&b'%')).then_some((name, value))
}

fn spells_node(value: &[u8]) -> bool {
    match value.strip_prefix(b"#") {
        Some(rest) => {
            let name = &rest[..rest.iter().position(|&byte| !chars::in_suffix(byte)).unwrap_or(rest.len())];
            NodeKind::from_name(name).is_some() || spelling::is_spelling(name)
        }
        None => value.strip_prefix(b"distinct").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"#")),
    }
}

impl File<'_> {
    /// In order, so that an alias of aliases finds them read, however long the chain.
    pub(super) fn read_plain_aliases(&self) -> Result<()> {
        let mut parser = Parser::new(self);
        let mut plain = self.aliases.definitions.iter().filter(|definition| definition.node.is_none());
        plain.try_for_each(|definition| parser.alias_value(definition).map(drop))
    }

    pub(super) fn read_node_aliases(&self) -> Result<()> {
        let read = |definitions: &[Definition]| {
            let mut parser = Parser::new(self);
            for (definition, md) in definitions.iter().filter_map(|definition| Some((definition, definition.node?))) {
                parser.advance_to(definition.value as usize);
                let node = parser.node(md)?;
                parser.late_nodes.push((md, node));
                definition.end.store(parser.end as u32, Relaxed);
            }
            Ok(())
        };
        let definitions = &self.aliases.definitions;
        if self.guessing { definitions.par_chunks(2048).try_for_each(read) } else { read(definitions) }
    }
}

impl Parser<'_> {
    /// Reads the `#name` or `!name` that is next, if it is an alias.
    #[inline]
    pub(super) fn eat_alias(&mut self) -> Result<Option<Item>> {
        let (name, aliases) = (self.peek_prefixed(), &self.file.aliases);
        let item = match aliases.by_name.get(name) {
            Some(&Target::Node(md)) => Item::Node(md),
            Some(&Target::Definition(index)) => self.alias_value(&aliases.definitions[index as usize])?,
            None if name.contains(&b'.') || self.byte(self.at + name.len()) == b'<' => return Ok(None),
            None => return self.error(format!("undefined symbol alias id '{}'", show(name.get(1..).unwrap_or(&[])))),
        };
        self.advance_to(self.at + name.len());
        Ok(Some(item))
    }

    #[inline]
    fn alias_value(&mut self, definition: &Definition) -> Result<Item> {
        if let Some(&item) = definition.item.get() {
            return Ok(item);
        }
        const BEING_READ: u32 = u32::MAX;
        if definition.end.swap(BEING_READ, Relaxed) == BEING_READ {
            return self.error("this alias is defined in terms of itself");
        }
        let item = self.elsewhere(definition.value as usize, |parser| {
            let is_type = parser.byte(definition.start as usize) == b'!';
            let item = parser
                .nested(|parser| if is_type { parser.ty().map(Item::Type) } else { parser.attr().map(Item::Attr) })?;
            definition.end.store(parser.end as u32, Relaxed);
            Ok(item)
        })?;
        Ok(*definition.item.get_or_init(|| item))
    }
}
