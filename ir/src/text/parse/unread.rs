//! Text of other dialects that is kept as it is written, with only the aliases in it resolved.

use super::aliases::string_end;
use super::{ParseError, Parser, Result};
use crate::{Attr, AttrKind};

const RESOURCE: &[u8] = b"dense_resource<";

/// The parts of an [`AttrKind::Opaque`] while it is being read.
pub(super) struct UnreadText {
    parts: Vec<Attr>,
    start: usize,
    part_start: usize,
}

impl UnreadText {
    pub(super) fn starting_at(start: usize) -> Self {
        Self { parts: Vec::new(), start, part_start: start }
    }

    /// Sets the alias at `at` apart, if one is there. Gives the offset of the last byte that was read.
    pub(super) fn take_alias(&mut self, parser: &mut Parser<'_>, at: usize) -> Result<usize> {
        parser.at = at;
        if parser.sees_alias()
            && let Some(item) = parser.eat_alias()?
        {
            return Ok(self.replace(parser, at, parser.ctx.array([item.to_attr(parser.ctx)])));
        }
        Ok(at)
    }

    /// Likewise for the `dense_resource<name>` at `at`. Resources are not printed, so its data goes in its place.
    fn take_resource(&mut self, parser: &mut Parser<'_>, at: usize) -> Result<usize> {
        parser.advance_to(at + RESOURCE.len());
        let name = parser.word_or_string()?;
        parser.expect(b'>')?;
        let Some(data) = parser.resource_bytes(&name)? else { return Ok(at) };
        parser.expand(data.len() as u64)?;
        let elements = parser.ctx.string(format!("dense<\"0x{}\">", hex::encode_upper(data)));
        Ok(self.replace(parser, at, elements))
    }

    /// Puts `part` in place of the text from `at` that `parser` has just read.
    fn replace(&mut self, parser: &Parser<'_>, at: usize, part: Attr) -> usize {
        self.parts.extend([parser.ctx.string(&parser.text[self.part_start..at]), part]);
        self.part_start = parser.end;
        parser.end - 1
    }

    /// The attribute for the text up to `end`, where the parser goes on.
    pub(super) fn finish(mut self, parser: &mut Parser<'_>, end: usize) -> Result<Attr> {
        self.parts.push(parser.ctx.string(&parser.text[self.part_start..end]));
        if str::from_utf8(&parser.text[self.start..end]).is_err() {
            return Err(ParseError::new(self.start, "the text of this type or attribute is not UTF-8"));
        }
        parser.advance_to(end);
        Ok(parser.ctx.attr(AttrKind::Opaque(self.parts.into())))
    }
}

impl Parser<'_> {
    /// Reads the rest of an op that ends in a region, as text. Only braces need to balance in it.
    /// Before the region may stand anything in other brackets, and `attributes {...}`.
    pub(crate) fn unread_region(&mut self) -> Result<Attr> {
        let (start, mut at) = (self.at, self.at);
        let mut text = UnreadText::starting_at(start);
        let (mut depth, mut in_region, mut expects_dict) = (0usize, false, false);
        while depth > 0 || !in_region {
            match self.text.get(at) {
                None => return Err(ParseError::new(start, "expected a region that ends in '}'")),
                Some(b'"') => at = string_end(self.text, at),
                Some(b'/') if self.byte(at + 1) == b'/' => at = self.after_space(at) - 1,
                Some(b'#' | b'!') => at = text.take_alias(self, at)?,
                Some(b'd') if self.text[at..].starts_with(RESOURCE) => at = text.take_resource(self, at)?,
                Some(b'{') if depth == 0 => {
                    in_region = !expects_dict;
                    expects_dict = false;
                    depth = 1;
                }
                Some(b'{') => depth += 1,
                Some(b'<' | b'[') if !in_region => depth += 1,
                Some(b'>') if self.byte(at - 1) == b'-' => {}
                Some(b'>' | b']') if !in_region => depth = depth.saturating_sub(1),
                Some(b'}') => depth = depth.saturating_sub(1),
                Some(b'a') if depth == 0 => expects_dict |= self.text[at..].starts_with(b"attributes"),
                Some(_) => {}
            }
            at += 1;
        }
        text.finish(self, at)
    }
}
