//! Finding a missing bracket or quote, once a text has failed to parse.
//!
//! The parser may notice one far from where it is missing: after it no alias seems to be at the top level, and a
//! function without its `}` takes in the next. Counting says which kind is missing, and the layout says where.

use super::ParseError;
use super::aliases::string_end;
use super::cursor::UNDEFINED_ALIAS;

const OPENERS: &[u8; 4] = b"([{<";
const CLOSERS: &[u8; 4] = b")]}>";
/// The columns that a block is indented by.
const LEVEL: usize = 2;

/// The error to report for `text`, in which the parser has found `error`.
pub(super) fn explain(text: &[u8], error: ParseError) -> ParseError {
    let Some((offset, closer)) = find_missing(text) else { return error };
    let expected = format!("expected '{}'", char::from(closer));
    let (found_at, message) = &*error.0;
    let between = text.get(offset.min(*found_at)..offset.max(*found_at)).unwrap_or_default();
    let is_on_that_line = !between.contains(&b'\n');
    let is_at_the_same_gap = between.trim_ascii().is_empty();
    // The parser is the more exact where it has noticed the fault, or stopped before it on its line.
    let stopped_before = is_on_that_line && *found_at < offset && !message.starts_with(UNDEFINED_ALIAS);
    if message.starts_with(&expected) && (is_on_that_line || !is_at_the_same_gap) {
        error
    } else if closer == b'"' {
        ParseError::new(offset, "expected '\"': the quotes on this line do not pair up")
    } else if stopped_before {
        ParseError::new(*found_at, format!("{message}; a '{}' is missing", char::from(closer)))
    } else {
        ParseError::new(offset, expected)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// With its place in [`OPENERS`].
    Open(usize),
    Close(usize),
    EndlessString,
    Other,
}

/// A string, or one other byte that is neither space nor in a comment.
#[derive(Clone, Copy)]
struct Token {
    kind: Kind,
    start: usize,
    end: usize,
    line_start: usize,
    /// The column of the first token on its line. A label counts as being where its ops are.
    indent: usize,
    starts_line: bool,
}

fn tokens(text: &[u8]) -> impl Iterator<Item = Token> {
    let (mut at, mut line_start, mut line_indent) = (0, 0, None);
    std::iter::from_fn(move || {
        loop {
            match text.get(at..)? {
                [] => return None,
                [b'\n', ..] => (at, line_start, line_indent) = (at + 1, at + 1, None),
                [b' ' | b'\t' | b'\r', ..] => at += 1,
                rest @ [b'/', b'/', ..] => at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                _ => break,
            }
        }
        let (start, (kind, end)) = (at, token_at(text, at));
        let starts_line = line_indent.is_none();
        at = end;
        let indent = *line_indent.get_or_insert(start - line_start + if text[start] == b'^' { LEVEL } else { 0 });
        Some(Token { kind, start, end, line_start, indent, starts_line })
    })
}

/// The kind and the end of the token at `start`.
fn token_at(text: &[u8], start: usize) -> (Kind, usize) {
    match text[start..] {
        [b'"', ..] => match string_end(text, start) {
            last if text.get(last) == Some(&b'"') => (Kind::Other, last + 1),
            end => (Kind::EndlessString, end),
        },
        // An arrow, and the comparisons of affine sets.
        [b'-', b'>', ..] | [b'<', b'=', ..] => (Kind::Other, start + 2),
        [b'>', b'=', ..] if text[..start].ends_with(b" ") => (Kind::Other, start + 2),
        _ => {
            let place = |brackets: &[u8]| brackets.iter().position(|&bracket| bracket == text[start]);
            let kind = place(OPENERS).map(Kind::Open).or(place(CLOSERS).map(Kind::Close));
            (kind.unwrap_or(Kind::Other), start + 1)
        }
    }
}

/// A bracket that has not been closed yet.
struct Open {
    /// Its place in [`OPENERS`].
    bracket: usize,
    token: Token,
    /// If it ends its line, and so opens a block: the indent of what is in there.
    block_indent: Option<usize>,
}

impl Open {
    /// Whether `token`, which is not its closing bracket, cannot be inside it.
    fn excludes(&self, token: Token) -> bool {
        let indent = self.token.indent;
        match self.block_indent {
            _ if matches!(token.kind, Kind::Close(_)) => true,
            _ if !token.starts_line => false,
            // What followed a lost `}` on its line stands one column to the right of it.
            Some(inner) => inner > indent && token.indent < inner.min(indent + LEVEL),
            None => token.indent <= indent,
        }
    }

    /// Whether the closing bracket `token` is too far to the left to be this one's.
    fn is_passed_by(&self, token: Token) -> bool {
        token.starts_line && token.indent < self.token.indent
    }
}

/// Where a closing bracket or a quote is missing, and which.
fn find_missing(text: &[u8]) -> Option<(usize, u8)> {
    let mut surplus = [0i64; OPENERS.len()];
    for token in tokens(text) {
        match token.kind {
            Kind::Open(bracket) => surplus[bracket] += 1,
            Kind::Close(bracket) => surplus[bracket] -= 1,
            Kind::EndlessString => return Some((token.start, b'"')),
            Kind::Other => {}
        }
    }
    if surplus.iter().all(|&count| count <= 0) {
        return None;
    }
    let mut stack: Vec<Open> = Vec::new();
    let mut previous_end = 0;
    for token in tokens(text) {
        if let Some(missing) = open_block(&mut stack, token, previous_end, &surplus) {
            return Some(missing);
        }
        if let Some(open) = stack.last().filter(|open| surplus[open.bracket] > 0) {
            let is_left_open = match token.kind {
                Kind::Close(bracket) if bracket == open.bracket => open.is_passed_by(token),
                _ => open.excludes(token),
            };
            if is_left_open {
                return Some(place_of_closer(text, open, previous_end, token.start));
            }
        }
        match token.kind {
            Kind::Open(bracket) => stack.push(Open { bracket, token, block_indent: None }),
            Kind::Close(_) => _ = stack.pop(),
            _ => {}
        }
        previous_end = token.end;
    }
    stack.last().map(|open| place_of_closer(text, open, previous_end, text.len()))
}

/// Notes the indent of a block that `token` is the first in. If an earlier bracket on the line that opens the
/// block should have been closed there, gives that place and the closing bracket.
fn open_block(stack: &mut [Open], token: Token, previous_end: usize, surplus: &[i64]) -> Option<(usize, u8)> {
    let (open, outer) = stack.split_last_mut()?;
    if !token.starts_line || open.token.end != previous_end {
        return None;
    }
    open.block_indent = Some(token.indent);
    let on_its_line = outer.iter().rev().take_while(|outer| outer.token.start >= open.token.line_start);
    // The generic form has its regions in parentheses: `({`.
    let mut earlier = on_its_line.filter(|outer| outer.token.end != open.token.start);
    earlier.find(|outer| surplus[outer.bracket] > 0).map(|outer| (open.token.start, CLOSERS[outer.bracket]))
}

/// Where the closing bracket of `open` belongs, between a token that ends at `after` and one that starts at `before`.
fn place_of_closer(text: &[u8], open: &Open, after: usize, before: usize) -> (usize, u8) {
    let next_line = memchr::memchr(b'\n', &text[after..before]).map(|newline| after + newline + 1);
    (next_line.filter(|_| open.block_indent.is_some()).unwrap_or(after), CLOSERS[open.bracket])
}
