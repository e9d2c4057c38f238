//! `#name = ...` and `!name = ...`. All are found before any is read, so they may refer forward.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cursor::{UNDEFINED_ALIAS, final_number, show};
use super::{File, ParseError, Parser, Result};
use crate::core::MainDialect;
use crate::support::pool::{self, Pool};
use crate::text::TextHooks;
use crate::text::chars;
use crate::walk::Item;
use crate::{Context, Md, NodeKind};

#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// In the order of the text.
    definitions: Vec<Definition>,
    names: Names<'a>,
}

/// Printed aliases are a few prefixes, each counting up, so most are found by their number.
#[derive(Default)]
struct Names<'a> {
    numbered: FxHashMap<&'a [u8], Vec<Option<Target>>>,
    others: FxHashMap<&'a [u8], Target>,
    /// How many more places `numbered` may have, which bounds the room that gaps take.
    spare: usize,
}

impl<'a> Names<'a> {
    /// The prefix, the length and the number of the name that `text` starts with, if it has a number.
    #[inline(always)]
    fn split(text: &[u8]) -> Option<(&[u8], usize, usize)> {
        let (prefix, rest) = text.split_at(1 + chars::LOWER_CASE.run(text.get(1..)?).len());
        final_number(rest).map(|(digits, number)| (prefix, prefix.len() + digits, number))
    }

    /// The alias that `text` starts with, and the length of its name.
    #[inline(always)]
    fn get(&self, text: &[u8]) -> Option<(Target, usize)> {
        let numbered =
            |(prefix, length, number): (_, _, usize)| Some(((*self.numbered.get(prefix)?.get(number)?)?, length));
        Self::split(text).and_then(numbered).or_else(|| self.get_other(text))
    }

    #[inline(never)]
    fn get_other(&self, text: &[u8]) -> Option<(Target, usize)> {
        let name = &text[..1 + chars::SUFFIX.run(text.get(1..)?).len()];
        Some((*self.others.get(name)?, name.len()))
    }

    /// Gives false if the name is taken.
    fn insert(&mut self, name: &'a [u8], target: Target) -> bool {
        if let Some((prefix, _, number)) = Self::split(name) {
            let targets = self.numbered.entry(prefix).or_default();
            let added = number.saturating_add(1).saturating_sub(targets.len());
            if added <= self.spare {
                self.spare -= added;
                targets.resize(targets.len() + added, None);
                return targets[number].replace(target).is_none() && !self.others.contains_key(name);
            }
        }
        self.others.insert(name, target).is_none()
    }
}

#[derive(Clone, Copy)]
enum Target {
    /// A node has its id before it is read, which is what lets nodes form cycles.
    Node(Md),
    Definition(u32),
}

pub(super) struct Definition {
    start: u32,
    value: u32,
    /// Known once it is read; but while guessing, a node is taken to end with its line.
    end: AtomicU32,
    node: Option<Md>,
    item: OnceLock<Item>,
}

impl<'a> Aliases<'a> {
    /// Finds the definitions. Also gives the offset of each that is a node, in the order of their ids.
    pub(super) fn index(text: &'a [u8], ctx: &mut Context, marked: bool, guessing: bool) -> Result<Self> {
        let find = |start: usize| {
            let (name, value) = split_definition(&text[start..])?;
            let is_node = marked && name[0] == b'#' && spells_node(value);
            let end = if guessing && is_node { memchr::memchr(b'\n', value).unwrap_or(value.len()) } else { 0 };
            let value = text.len() - value.len();
            Some((name, is_node, [start, value, value + end].map(|offset| offset as u32)))
        };
        let chunks: Vec<Vec<_>> = if guessing {
            (0..text.len().div_ceil(CHUNK))
                .into_par_iter()
                .map(|chunk| at_line_starts(text, chunk).filter_map(find).collect())
                .collect()
        } else {
            vec![outside_brackets(text).into_iter().filter_map(find).collect()]
        };
        let count = chunks.iter().map(Vec::len).sum();
        let mut aliases =
            Self { definitions: Vec::with_capacity(count), names: Names { spare: 4 * count, ..Names::default() } };
        for (name, is_node, [start, value, end]) in chunks.into_iter().flatten() {
            let node = is_node.then(|| ctx.reserve_aliased_node(start));
            if !aliases
                .names
                .insert(name, node.map_or(Target::Definition(aliases.definitions.len() as u32), Target::Node))
            {
                return Err(ParseError::new(start as usize, format!("redefinition of alias '{}'", show(name))));
            }
            aliases.definitions.push(Definition { start, value, end: end.into(), node, item: OnceLock::new() });
        }
        Ok(aliases)
    }

    /// Where definition number `index` starts.
    pub(super) fn start(&self, index: usize) -> Option<usize> {
        self.definitions.get(index).map(|definition| definition.start as usize)
    }

    /// Steps `index` over the definitions that follow one another from there, and gives their end.
    pub(super) fn skip(&self, index: &mut usize, guessing: bool) -> usize {
        loop {
            let end = self.definitions[*index].end.load(Relaxed) as usize;
            *index += 1;
            if !guessing || self.start(*index) != Some(end + 1) {
                return end;
            }
        }
    }
}

/// The definitions that one thread reads at a time, few enough for a chain through them to be within the
/// limit on nesting.
const PLAIN_RUN: usize = 256;

/// The bytes that one thread searches at a time.
const CHUNK: usize = 1 << 18;

fn at_line_starts(text: &[u8], chunk: usize) -> impl Iterator<Item = usize> {
    let first = chunk * CHUNK;
    let starts =
        memchr::memchr_iter(b'\n', &text[first..text.len().min(first + CHUNK)]).map(move |newline| first + newline + 1);
    (chunk == 0).then_some(0).into_iter().chain(starts).filter(|&start| matches!(text.get(start), Some(b'#' | b'!')))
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
    let (name, rest) = text.split_at(1 + chars::SUFFIX.run(&text[1..]).len());
    let value = rest.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
    // `#variable = %value` is part of a debug record.
    (name.len() > 1 && !name.contains(&b'.') && value.first() != Some(&b'%')).then_some((name, value))
}

fn spells_node(value: &[u8]) -> bool {
    match value.strip_prefix(b"#") {
        Some(rest) => {
            let name = chars::SUFFIX.run(rest);
            NodeKind::from_name(name).is_some() || MainDialect::is_spelling(name)
        }
        None => value.strip_prefix(b"distinct").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"#")),
    }
}

impl File<'_> {
    /// In order, so that an alias of aliases finds them read, however long the chain. While guessing,
    /// runs that follow one another are read at once, and one that needs another's alias reads it too.
    pub(super) fn read_plain_aliases(&self) -> Result<()> {
        let parsers = Pool::new(|| Parser::new(self));
        let read = |run: &&[Definition]| {
            let mut plain = run.iter().filter(|definition| definition.node.is_none());
            parsers.with(|parser| plain.try_for_each(|definition| parser.alias_value(definition).map(drop)))
        };
        let runs = self.aliases.definitions.chunks(PLAIN_RUN);
        let runs: Vec<_> = runs.filter(|run| run.iter().any(|definition| definition.node.is_none())).collect();
        if self.guessing { pool::stream(&runs, read, |outcome| outcome) } else { runs.iter().try_for_each(read) }
    }

    /// The runs of definitions that can be read in parallel.
    pub(super) fn alias_runs(&self) -> impl Iterator<Item = &[Definition]> {
        self.aliases.definitions.chunks(1024).filter(|run| run.iter().any(|definition| definition.node.is_some()))
    }
}

impl Parser<'_> {
    pub(super) fn read_node_aliases(&mut self, run: &[Definition]) -> Result<()> {
        for (definition, md) in run.iter().filter_map(|definition| Some((definition, definition.node?))) {
            self.advance_to(definition.value as usize);
            let node = self.node(md)?;
            self.late_nodes.push((md, node));
            if !self.file.guessing {
                definition.end.store(self.end as u32, Relaxed);
            } else if !(self.end..=self.at).contains(&(definition.end.load(Relaxed) as usize)) {
                return self.error("the alias ends elsewhere");
            }
        }
        Ok(())
    }

    /// Whether the `#name` or `!name` that is next is an alias.
    pub(super) fn sees_alias(&self) -> bool {
        self.file.aliases.names.get(self.rest()).is_some()
    }

    /// Reads the `#name` or `!name` that is next, if it is an alias.
    #[inline]
    pub(super) fn eat_alias(&mut self) -> Result<Option<Item>> {
        if matches!(self.rest(), [_, b'l', b'l', b'v', b'm', b'.', ..]) {
            return Ok(None);
        }
        let aliases = &self.file.aliases;
        let (item, length) = match aliases.names.get(self.rest()) {
            Some((Target::Node(md), length)) => (Item::Node(md), length),
            Some((Target::Definition(index), length)) => {
                (self.alias_value(&aliases.definitions[index as usize])?, length)
            }
            None => return self.expect_dialect_name().map(|()| None),
        };
        self.advance_to(self.at + length);
        Ok(Some(item))
    }

    /// A name that is no alias has to be a dialect's.
    #[cold]
    fn expect_dialect_name(&self) -> Result<()> {
        let name = self.peek_prefixed();
        if name.contains(&b'.') || self.byte(self.at + name.len()) == b'<' {
            return Ok(());
        }
        self.error(format!("{UNDEFINED_ALIAS} '{}'", show(name.get(1..).unwrap_or(&[]))))
    }

    #[inline]
    fn alias_value(&mut self, definition: &Definition) -> Result<Item> {
        // Whether a long chain that leads forward is within the limit on nesting would depend on timing.
        if definition.start >= self.horizon {
            return self.error("an alias refers forward");
        }
        definition.item.get().copied().map_or_else(|| self.read_alias(definition), Ok)
    }

    fn read_alias(&mut self, definition: &Definition) -> Result<Item> {
        const BEING_READ: u32 = u32::MAX;
        let horizon = self.horizon;
        if self.file.guessing {
            self.horizon = definition.start;
        } else if definition.end.swap(BEING_READ, Relaxed) == BEING_READ {
            return self.error("this alias is defined in terms of itself");
        }
        let item = self.elsewhere(definition.value as usize, |parser| {
            let is_type = parser.byte(definition.start as usize) == b'!';
            let item = parser
                .nested(|parser| if is_type { parser.ty().map(Item::Type) } else { parser.attr().map(Item::Attr) })?;
            definition.end.store(parser.end as u32, Relaxed);
            Ok(item)
        })?;
        self.horizon = horizon;
        Ok(*definition.item.get_or_init(|| item))
    }
}
