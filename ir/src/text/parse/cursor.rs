//! The parser's place in the text, and the tokens that it reads there.

use std::borrow::Cow;

use super::op::DictKey;
use super::{File, Result};
use crate::text::chars::{self, Class};
use crate::{Attr, Context, Md, Memo, Node, Symbol, Type, limits};

/// How the message about an alias that has no definition starts.
pub(super) const UNDEFINED_ALIAS: &str = "undefined symbol alias id";

/// A message and the offset that it is about.
#[derive(Debug)]
pub struct ParseError(pub(super) Box<(usize, String)>);

impl ParseError {
    /// An error at a byte offset.
    #[cold]
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self(Box::new((offset, message.into())))
    }
}

/// Reads tokens, types and attributes. It always stands at a token, never at space or a comment.
pub struct Parser<'a> {
    /// The tables that what is read goes into.
    pub ctx: &'a Context,
    pub(super) file: &'a File<'a>,
    pub(super) text: &'a [u8],
    pub(super) at: usize,
    /// Where the last token ended.
    pub(super) end: usize,
    depth: u64,
    /// While guessing, the start of the alias being read, which may use only those before it.
    pub(super) horizon: u32,
    /// What texts that recur have been read as.
    attrs: Memo<&'a [u8], Attr>,
    pub(super) lists: Vec<(&'a [u8], Attr)>,
    pub(super) types: Memo<&'a [u8], Type>,
    pub(super) op_dicts: Memo<DictKey, Attr>,
    /// The scope and the call of the last location, each with the byte after it.
    pub(super) last_nodes: [Option<(&'a [u8], Md)>; 2],
    /// How many nodes have been made; a text that makes one reads differently each time.
    pub(super) nodes_made: usize,
    pub(super) late_nodes: Vec<(Md, Node)>,
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        self.file.nodes.lock().push(std::mem::take(&mut self.late_nodes));
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(file: &'a File<'a>) -> Self {
        let mut parser = Self {
            ctx: file.ctx,
            file,
            text: file.text,
            at: 0,
            end: 0,
            depth: 0,
            horizon: u32::MAX,
            attrs: Memo::default(),
            lists: Vec::new(),
            types: Memo::default(),
            op_dicts: Memo::default(),
            last_nodes: [None; 2],
            nodes_made: 0,
            late_nodes: Vec::new(),
        };
        parser.advance_to(0);
        parser
    }

    /// Whether the text is [marked](crate::Module::is_marked).
    pub fn is_marked(&self) -> bool {
        self.file.marked
    }

    /// The offset of the next token.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// An error at the next token or, if that is on a later line, just after the last one.
    #[cold]
    pub fn error<T>(&self, message: impl Into<String>) -> Result<T> {
        let later_line = self.end > 0 && self.text.get(self.end..self.at).is_some_and(|space| space.contains(&b'\n'));
        let message = message.into();
        Err(ParseError::new(if later_line && message.starts_with("expected '") { self.end } else { self.at }, message))
    }

    #[inline]
    pub(super) fn byte(&self, offset: usize) -> u8 {
        self.text.get(offset).copied().unwrap_or(0)
    }

    /// The first byte of the next token; 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.text.get(self.at..).unwrap_or(&[])
    }

    /// Ends a token at `end`, and moves on to the next.
    #[inline]
    pub(super) fn advance_to(&mut self, end: usize) {
        (self.end, self.at) = (end, self.after_space(end));
    }

    /// Where the first token from `at` on starts. Most follow at once, or after one space.
    #[inline(always)]
    pub(super) fn after_space(&self, at: usize) -> usize {
        let byte = self.byte(at);
        if !chars::GAP.contains(byte) {
            at
        } else if byte == b' ' && !chars::GAP.contains(self.byte(at + 1)) {
            at + 1
        } else {
            self.after_long_space(at)
        }
    }

    #[inline(never)]
    fn after_long_space(&self, mut at: usize) -> usize {
        loop {
            match self.byte(at) {
                b' ' | b'\n' | b'\t' | b'\r' => at += 1,
                b'/' if self.byte(at + 1) == b'/' => {
                    at = memchr::memchr2(b'\n', b'\r', &self.text[at..]).map_or(self.text.len(), |length| at + length);
                }
                _ => return at,
            }
        }
    }

    /// Reads `byte` if it is next.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.advance_to(self.at + 1);
        }
        found
    }

    /// Reads `byte`.
    #[inline]
    pub fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) { Ok(()) } else { self.missing(&[byte]) }
    }

    #[cold]
    fn missing(&self, token: &[u8]) -> Result<()> {
        self.error(format!("expected '{}'", token.escape_ascii()))
    }

    /// Whether the keyword or punctuation `token` is next.
    #[inline(always)]
    pub fn sees(&self, token: &str) -> bool {
        let (token, rest) = (token.as_bytes(), self.rest());
        // Tokens are too short for a call of `memcmp` to pay.
        rest.len() >= token.len()
            && token.iter().zip(rest).all(|(a, b)| a == b)
            && !(token.last().is_some_and(|&last| chars::BARE.contains(last))
                && chars::BARE.contains(self.byte(self.at + token.len())))
    }

    /// Reads the keyword or punctuation `token` if it is next.
    #[inline(always)]
    pub fn eat_token(&mut self, token: &str) -> bool {
        let found = self.sees(token);
        if found {
            self.advance_to(self.at + token.len());
        }
        found
    }

    /// Reads the keyword or punctuation `token`.
    #[inline]
    pub fn expect_token(&mut self, token: &str) -> Result<()> {
        if self.eat_token(token) { Ok(()) } else { self.missing(token.as_bytes()) }
    }

    /// The bytes from `start` on that are in `class`.
    #[inline(always)]
    pub(super) fn run(&self, start: usize, class: &Class) -> &'a [u8] {
        class.run(self.text.get(start..).unwrap_or(&[]))
    }

    /// The bare word that is next; empty if there is none.
    #[inline]
    pub fn peek_word(&self) -> &'a [u8] {
        if chars::BARE_START.contains(self.peek()) { self.run(self.at, &chars::BARE) } else { &[] }
    }

    /// Reads a bare word; empty if there is none.
    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        let word = self.peek_word();
        self.advance_to(self.at + word.len());
        word
    }

    /// The `%name`, `^name`, `#name` or `!name` that is next, with its first byte.
    #[inline]
    pub(super) fn peek_prefixed(&self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..rest.len().min(1 + self.run(self.at + 1, &chars::SUFFIX).len())]
    }

    /// Reads `key =` if that is next.
    #[inline]
    pub(super) fn eat_key(&mut self) -> Option<&'a [u8]> {
        self.peek_key().inspect(|key| self.pass_key(key))
    }

    /// Steps over what [`peek_key`](Self::peek_key) gave, and the `=` after it.
    #[inline(always)]
    pub(super) fn pass_key(&mut self, key: &[u8]) {
        self.advance_to(self.after_space(self.at + key.len()) + 1);
    }

    #[inline(always)]
    pub(super) fn peek_key(&self) -> Option<&'a [u8]> {
        let key = self.peek_word();
        (!key.is_empty() && self.byte(self.after_space(self.at + key.len())) == b'=').then_some(key)
    }

    /// Reads a decimal number that fits `T`.
    #[inline]
    pub fn unsigned<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let (length, value) = leading_decimal(self.rest());
        match value.and_then(|value| T::try_from(value).ok()) {
            Some(value) => {
                self.advance_to(self.at + length);
                Ok(value)
            }
            None => self.error(if length == 0 { "expected integer value" } else { "integer value too large" }),
        }
    }

    /// Reads a string.
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != b'"' {
            return self.error("expected string");
        }
        let (mut value, mut at) = (Cow::Borrowed(&[][..]), self.at + 1);
        loop {
            // Escapes come in runs, where a search costs more than it saves.
            if self.byte(at) != b'\\' {
                let rest = self.text.get(at..).unwrap_or(&[]);
                let plain = &rest[..memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len())];
                if value.is_empty() {
                    value = plain.into()
                } else {
                    value.to_mut().extend_from_slice(plain)
                }
                at += plain.len();
            }
            let digit = |offset: usize| char::from(self.byte(at + offset)).to_digit(16);
            let (byte, length) = match (self.byte(at), self.byte(at + 1)) {
                (b'"', _) => break,
                (b'\\', escaped @ (b'"' | b'\\')) => (escaped, 2),
                (b'\\', b'n') => (b'\n', 2),
                (b'\\', b't') => (b'\t', 2),
                (b'\\', _) => match digit(1).zip(digit(2)) {
                    Some((high, low)) => ((high * 16 + low) as u8, 3),
                    None => return Err(ParseError::new(at, "unknown escape in string literal")),
                },
                _ => return Err(ParseError::new(at, "expected '\"' in string literal")),
            };
            value.to_mut().push(byte);
            at += length;
        }
        self.advance_to(at + 1);
        Ok(value)
    }

    /// Reads a bare word or a string.
    pub fn word_or_string(&mut self) -> Result<Cow<'a, [u8]>> {
        match self.word() {
            [] if self.peek() != b'"' => self.error("expected valid keyword or string"),
            [] => self.string(),
            word => Ok(word.into()),
        }
    }

    /// Reads `@name` as a plain name.
    pub fn at_name(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != b'@' {
            return self.error("expected valid '@'-identifier for symbol name");
        }
        self.at += 1;
        self.word_or_string()
    }

    /// Reads `@name`, or `@0` for an unnamed symbol.
    pub fn symbol(&mut self) -> Result<Symbol> {
        let start = self.at;
        if self.peek() == b'@' && self.byte(start + 1).is_ascii_digit() {
            self.at += 1;
            let number = self.unsigned()?;
            return Ok(*self.file.unnamed_symbols.lock().entry(number).or_insert_with(|| self.ctx.symbol("")));
        }
        let name = self.at_name()?;
        if name.is_empty() {
            return Ok(*self.file.unnamed_symbols.lock().entry(u64::MAX).or_insert_with(|| self.ctx.symbol("")));
        }
        Ok(self.ctx.symbol(name))
    }

    /// Reads items with commas between them, and then `close`.
    #[inline]
    pub fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(b',') {
                return self.expect(close);
            }
        }
    }

    /// Counts one more level of nesting, until [`leave`](Self::leave).
    #[inline]
    pub(super) fn enter(&mut self) -> Result<()> {
        self.depth += 1;
        limits::NESTING.check(self.depth).or_else(|message| self.error(message))
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Runs `read` one level of nesting deeper.
    #[inline]
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.enter()?;
        let value = crate::recurse(|| read(self))?;
        self.leave();
        Ok(value)
    }

    /// Runs `read` at `offset`, and comes back.
    pub(super) fn elsewhere<T>(&mut self, offset: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let place = (self.at, self.end);
        self.advance_to(offset);
        let value = read(self)?;
        (self.at, self.end) = place;
        Ok(value)
    }

    /// Has `read` read an attribute that ends with `close`, unless the same text has been read before.
    /// Most have no such bracket inside, and recur.
    #[inline]
    pub(super) fn recurring(&mut self, close: u8, read: impl FnOnce(&mut Self) -> Result<Attr>) -> Result<Attr> {
        let (start, rest, nodes_made) = (self.at, self.rest(), self.nodes_made);
        let flat = memchr::memchr(close, &rest[..rest.len().min(512)]).map(|last| &rest[..=last]);
        if let Some((text, &attr)) = flat.and_then(|text| Some((text, self.attrs.get(&text)?))) {
            self.advance_to(start + text.len());
            return Ok(attr);
        }
        let attr = read(self)?;
        if let Some(text) = flat.filter(|text| start + text.len() == self.end && nodes_made == self.nodes_made) {
            self.attrs.insert(text, attr);
        }
        Ok(attr)
    }

    /// Accounts for `bytes` of data that the text does not spell out.
    pub(super) fn expand(&self, bytes: u64) -> Result<()> {
        let mut total = self.file.expanded.lock();
        *total = total.saturating_add(bytes);
        limits::EXPANDED_BYTES.check(*total).or_else(|message| self.error(message))
    }
}

/// How many decimal digits `text` starts with, and their value; `None` for none, or too many.
#[inline(always)]
fn leading_decimal(text: &[u8]) -> (usize, Option<u64>) {
    let (mut length, mut value) = (0, 0u64);
    while let Some(digit @ 0..10) = text.get(length).map(|byte| byte.wrapping_sub(b'0')) {
        (length, value) = (length + 1, value.wrapping_mul(10).wrapping_add(digit.into()));
    }
    // Up to 19 digits cannot have wrapped around.
    (length, if length < 20 { Some(value).filter(|_| length > 0) } else { checked_decimal(&text[..length]) })
}

#[cold]
fn checked_decimal(digits: &[u8]) -> Option<u64> {
    str::from_utf8(digits).ok()?.parse().ok()
}

/// The length and value of the number that `text` starts with, if that is all the rest of a name. One with
/// a leading zero does not count, as it would give two names one number.
#[inline(always)]
pub(super) fn final_number(text: &[u8]) -> Option<(usize, usize)> {
    let (length, value) = leading_decimal(text);
    let goes_on = text.get(length).is_some_and(|&next| chars::SUFFIX.contains(next));
    Some((length, value?.try_into().ok()?)).filter(|_| !goes_on && (length == 1 || text[0] != b'0'))
}

/// The value of `digits`, if they are all decimal digits and it fits.
#[inline]
pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    let (length, value) = leading_decimal(digits);
    value.filter(|_| length == digits.len())
}

/// Bytes of the text, for a message.
pub(super) fn show(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(200)])
}
