//! Reading attributes.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use smallvec::SmallVec;

use super::aliases::string_end;
use super::cursor::{decimal, show};
use super::types::names_builtin_type;
use super::unread::UnreadText;
use super::{ParseError, Parser, Result};
use crate::core::MainDialect;
use crate::text::TextHooks;
use crate::text::chars;
use crate::walk::Item;
use crate::{Attr, AttrKind, Brackets, Entry, EnumTable, EnumValue, Name, NodeKind, Record, Type, TypeKind};

/// A number before its type is known.
pub(super) enum Literal {
    Int { value: IBig, hex: bool },
    Float(f64),
}

/// The bytes of a name as a [`Name`].
fn name_of(bytes: &[u8], offset: usize) -> Result<Name> {
    str::from_utf8(bytes).map(Name::new).map_err(|_| ParseError::new(offset, "an attribute's name must be UTF-8"))
}

impl<'a> Parser<'a> {
    /// Reads an attribute.
    pub fn attr(&mut self) -> Result<Attr> {
        self.attr_in(false)
    }

    /// Inside a record, bare words, numbers without a type and groups without a name are values too.
    pub(super) fn attr_in(&mut self, record: bool) -> Result<Attr> {
        let ctx = self.ctx;
        let value = match self.peek() {
            b'"' => ctx.attr(AttrKind::String(self.string()?.into())),
            b'@' => self.symbol_reference()?,
            b'0'..=b'9' | b'-' => match self.number(record)? {
                // An integer has a second type only as a constant of a byte type.
                number if self.peek() == b':' && self.rest().starts_with(b": !llvm.byte<") => number,
                number => return Ok(number),
            },
            b'#' => match self.eat_alias()? {
                Some(Item::Node(md)) => return Ok(ctx.node_attr(md)),
                Some(Item::Attr(attr)) => attr,
                _ => self.recurring(b'>', |parser| parser.nested(Self::dialect_attr))?,
            },
            b'[' if !record && matches!(self.byte(self.at + 1), b'"' | b'[') => self.string_list()?,
            b'[' => self.array(record)?,
            b'<' if record => return self.nested(|parser| parser.record(Name::default(), Brackets::Angle)),
            b'{' if record && self.byte(self.after_space(self.at + 1)) == b'<' => {
                return self.nested(|parser| parser.record(Name::default(), Brackets::Curly));
            }
            b'{' => return self.dict(),
            b'!' | b'(' => return self.ty().map(|ty| ctx.type_attr(ty)),
            _ => self.nested(|parser| parser.word_attr(record))?,
        };
        // A colon before a string is `#llvm.mmra_tag`'s.
        if self.peek() == b':'
            && self.byte(self.after_space(self.at + 1)) != b'"'
            && !matches!(ctx[value], AttrKind::Type(_))
        {
            self.expect(b':')?;
            return self.ty().map(|ty| ctx.typed(value, ty));
        }
        Ok(value)
    }

    fn array(&mut self, record: bool) -> Result<Attr> {
        let mut items = SmallVec::<[Attr; 16]>::new();
        self.nested(|parser| {
            parser.expect(b'[')?;
            parser.list(b']', |parser| parser.attr_in(record).map(|item| items.push(item)))
        })?;
        Ok(self.ctx.attr(AttrKind::Array(items[..].into())))
    }

    /// Most functions have one of a few long lists of attributes, in a dictionary that is theirs alone.
    fn string_list(&mut self) -> Result<Attr> {
        const LONG: usize = 80;
        const KEPT: usize = 16;
        let (start, rest, nodes_made) = (self.at, self.rest(), self.nodes_made);
        if let Some(&(text, list)) = self.lists.iter().find(|known| rest.starts_with(known.0)) {
            self.advance_to(start + text.len());
            return Ok(list);
        }
        let list = self.array(false)?;
        if self.end - start >= LONG && nodes_made == self.nodes_made {
            self.lists.truncate(KEPT - 1);
            self.lists.insert(0, (&rest[..self.end - start], list));
        }
        Ok(list)
    }

    fn symbol_reference(&mut self) -> Result<Attr> {
        let (root, mut path) = (self.symbol()?, Vec::new());
        while self.eat_token("::") {
            path.push(self.ctx.str(self.at_name()?));
        }
        Ok(self.ctx.attr(if path.is_empty() {
            AttrKind::Symbol(root)
        } else {
            AttrKind::NestedSymbol { root, path: path.into() }
        }))
    }

    fn word_attr(&mut self, record: bool) -> Result<Attr> {
        let (ctx, word) = (self.ctx, self.peek_word());
        let next = self.byte(self.after_space(self.at + word.len()));
        let plain = match (word, next) {
            (b"true", _) => Attr::TRUE,
            (b"false", _) => Attr::FALSE,
            (b"unit", _) => Attr::UNIT,
            (b"dense" | b"dense_resource" | b"sparse", b'<') => return self.elements(),
            (b"array", b'<') => return self.ints_attr(),
            (b"loc", b'(') => return self.location_attr(),
            (b"distinct", b'[') => return self.distinct_attr(),
            (b"distinct", b'#') if self.file.marked => return self.inline_node().map(|md| ctx.node_attr(md)),
            (b"affine_map" | b"affine_set" | b"strided", b'<') => return self.opaque(),
            _ if self.sees_builtin_type() && !(record && word == b"none") => {
                return self.ty().map(|ty| ctx.type_attr(ty));
            }
            ([_, ..], b'(') if record => {
                let name = name_of(self.word(), self.at)?;
                return self.record(name, Brackets::Round);
            }
            ([_, ..], _) if record => return self.keywords(),
            _ => return self.error("expected attribute value"),
        };
        self.word();
        Ok(plain)
    }

    /// Reads `A`, `a-b` or `A|B`.
    fn keywords(&mut self) -> Result<Attr> {
        let mut words = Vec::new();
        loop {
            let word = self.run(self.at, &chars::SUFFIX);
            words.extend_from_slice(word);
            self.advance_to(self.at + word.len());
            if !self.eat(b'|') {
                return Ok(self.ctx.attr(AttrKind::Keyword(name_of(&words, self.at)?)));
            }
            words.push(b'|');
        }
    }

    fn distinct_attr(&mut self) -> Result<Attr> {
        self.word();
        self.expect(b'[')?;
        let id = self.unsigned()?;
        self.expect(b']')?;
        self.expect(b'<')?;
        let value = if self.peek() == b'>' { Attr::UNIT } else { self.attr()? };
        self.expect(b'>').map(|()| self.ctx.attr(AttrKind::Distinct { id, value }))
    }

    /// Reads `{key = value, key}`.
    pub fn dict(&mut self) -> Result<Attr> {
        self.recurring(b'}', Self::new_dict)
    }

    #[inline(never)]
    fn new_dict(&mut self) -> Result<Attr> {
        let (start, mut entries) = (self.at, SmallVec::<[Entry; 8]>::new());
        self.expect(b'{')?;
        self.nested(|parser| {
            parser.list(b'}', |parser| {
                let start = parser.at;
                let key = name_of(&parser.word_or_string()?, start)?;
                if key.is_empty() {
                    return Err(ParseError::new(start, "expected valid attribute name"));
                }
                let value = if parser.eat(b'=') { parser.attr()? } else { Attr::UNIT };
                let entry = MainDialect::stored_entry(parser.ctx, parser.file.marked, (key, value));
                entry.map(|entry| entries.push(entry)).map_err(|message| ParseError::new(start, message))
            })
        })?;
        self.distinct_keys(entries, start)
    }

    /// The dictionary of `entries`, unless a key repeats.
    pub(super) fn distinct_keys(&self, mut entries: SmallVec<[Entry; 8]>, start: usize) -> Result<Attr> {
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(ParseError::new(start, format!("duplicate key '{}' in dictionary attribute", pair[0].0))),
            None => Ok(self.ctx.attr(AttrKind::Dict(entries[..].into()))),
        }
    }

    pub(super) fn literal(&mut self) -> Result<Literal> {
        let negative = self.eat(b'-');
        let (start, hex) = (self.at, self.rest().starts_with(b"0x") && self.byte(self.at + 2).is_ascii_hexdigit());
        let digits = if hex { self.run(start + 2, &chars::HEX_DIGITS) } else { self.run(start, &chars::DIGITS) };
        let mut end = start + digits.len() + if hex { 2 } else { 0 };
        if digits.is_empty() {
            return self.error("expected integer value");
        }
        if !hex && self.byte(end) == b'.' {
            end += 1 + self.run(end + 1, &chars::DIGITS).len();
            let sign = usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            let exponent = self.run(end + 1 + sign, &chars::DIGITS);
            if matches!(self.byte(end), b'e' | b'E') && !exponent.is_empty() {
                end += 1 + sign + exponent.len();
            }
            let value: f64 = String::from_utf8_lossy(&self.text[start..end])
                .parse()
                .or_else(|_| self.error("expected floating point literal"))?;
            self.advance_to(end);
            return Ok(Literal::Float(if negative { -value } else { value }));
        }
        let magnitude = match decimal(digits).filter(|_| !hex) {
            Some(small) => UBig::from(small),
            None => {
                // A digit holds at least three bits.
                crate::limits::INTEGER_WIDTH
                    .check((digits.len() as u64 - 1) * 3)
                    .or_else(|message| self.error(message))?;
                UBig::from_str_radix(&String::from_utf8_lossy(digits), if hex { 16 } else { 10 })
                    .or_else(|_| self.error("expected integer value"))?
            }
        };
        self.advance_to(end);
        Ok(Literal::Int { value: if negative { -IBig::from(magnitude) } else { magnitude.into() }, hex })
    }

    /// The value, or for a floating-point type the bits, that `literal` at `start` has as a `ty`.
    pub(super) fn literal_as(&self, literal: Literal, ty: Type, start: usize) -> Result<IBig> {
        let kind = &self.ctx[ty];
        let width =
            kind.bits().ok_or_else(|| ParseError::new(start, "a number needs an integer or floating-point type"))?
                as usize;
        let message = match (literal, kind) {
            (Literal::Float(value), TypeKind::Float(format)) => return Ok(format.encode(value).into()),
            (Literal::Float(_), _) => "floating point value not valid for specified type",
            (Literal::Int { hex: false, .. }, TypeKind::Float(_)) => {
                "unexpected decimal integer literal for a floating point value; add a trailing dot"
            }
            (Literal::Int { value, .. }, _) => {
                let fits = match (value < IBig::ZERO, kind) {
                    (true, TypeKind::Float(_) | TypeKind::SignedInt { signed: false, .. }) => false,
                    (true, _) => (&value + IBig::ONE).bit_len() < width,
                    (false, TypeKind::SignedInt { signed: true, .. }) => value.bit_len() < width,
                    (false, _) => value.bit_len() <= width,
                };
                if fits {
                    return Ok(value);
                }
                "integer constant out of range for attribute"
            }
        };
        Err(ParseError::new(start, message))
    }

    /// Reads a number, with no type after it, as a `ty`; for `i1` also `true` or `false`.
    pub fn bare_number(&mut self, ty: Type) -> Result<IBig> {
        let start = self.at;
        if ty == Type::I1 && matches!(self.peek_word(), b"true" | b"false") {
            return Ok((self.word() == b"true").into());
        }
        let literal = self.literal()?;
        self.literal_as(literal, ty, start)
    }

    /// The attribute for what [`bare_number`](Self::bare_number) gave.
    pub fn number_attr(&self, ty: Type, value: IBig) -> Attr {
        match self.ctx[ty] {
            TypeKind::Float(_) => self.ctx.float_from_bits(ty, value.try_into().unwrap_or(0)),
            _ => self.ctx.int(ty, value),
        }
    }

    fn number(&mut self, record: bool) -> Result<Attr> {
        let (start, literal) = (self.at, self.literal()?);
        let ty = match literal {
            _ if self.eat(b':') => self.ty()?,
            Literal::Int { value, .. } if record => return Ok(self.ctx.number(value)),
            Literal::Int { .. } => Type::I64,
            Literal::Float(_) => Type::F64,
        };
        if let Some(width @ 129..) = self.ctx[ty].bits() {
            self.expand(u64::from(width / 8).saturating_sub(self.end as u64 - start as u64))?;
        }
        self.literal_as(literal, ty, start).map(|value| self.number_attr(ty, value))
    }

    fn ints_attr(&mut self) -> Result<Attr> {
        self.word();
        self.expect(b'<')?;
        let element = self.ty()?;
        if !self.eat(b':') && self.peek() != b'>' {
            return self.error("expected ':' after dense array type");
        }
        self.ints(element, b'>')
    }

    /// Reads numbers of type `element` up to `close`, as an `array<...>`.
    pub(super) fn ints(&mut self, element: Type, close: u8) -> Result<Attr> {
        let Some(width @ 1..=64) = self.ctx[element].bits() else {
            return self.error("expected an integer or float type of at most 64 bits");
        };
        let (mut values, spare) = (Vec::new(), if element == Type::I1 { 0 } else { 64 - width });
        self.list(close, |parser| {
            let value = i128::try_from(parser.bare_number(element)?).unwrap_or(0) as i64;
            values.push(value << spare >> spare);
            Ok(())
        })?;
        Ok(self.ctx.attr(AttrKind::Ints { element, values: values.into() }))
    }

    /// Reads a keyword of `table`, or several if they are flags; `None` if none is next.
    pub fn eat_enum(&mut self, table: &'static EnumTable) -> Result<Option<u32>> {
        let word = |parser: &mut Self| table.value_of(parser.peek_word()).inspect(|_| _ = parser.word());
        let Some(mut value) = word(self) else { return Ok(None) };
        while table.separator.bytes().next().is_some_and(|separator| self.eat(separator)) {
            value |= word(self).map_or_else(|| self.not_one_of(table), Ok)?;
        }
        Ok(Some(value))
    }

    /// Reads a value of `table`, which may be in quotes.
    pub fn enum_value(&mut self, table: &'static EnumTable) -> Result<u32> {
        let quoted = self.eat(b'"');
        let value = self.eat_enum(table)?.map_or_else(|| self.not_one_of(table), Ok)?;
        if quoted { self.expect(b'"').map(|()| value) } else { Ok(value) }
    }

    pub(super) fn not_one_of<T>(&self, table: &EnumTable) -> Result<T> {
        let names: Vec<&str> = table.cases.iter().map(|case| case.name).take(24).collect();
        self.error(format!(
            "expected one of: {}{}",
            names.join(", "),
            if names.len() < table.cases.len() { ", ..." } else { "" }
        ))
    }

    /// Reads a `#dialect.name`, and what is in its brackets.
    fn dialect_attr(&mut self) -> Result<Attr> {
        let (ctx, name) = (self.ctx, &self.peek_prefixed()[1..]);
        if self.file.marked && (NodeKind::from_name(name).is_some() || MainDialect::is_spelling(name)) {
            return self.inline_node().map(|md| ctx.node_attr(md));
        }
        if let Some(value) = self.inner_enum(name)? {
            return Ok(value);
        }
        if !MainDialect::is_understood(name) {
            return self.opaque();
        }
        let table = MainDialect::named_table(name);
        if table.is_none() && name != b"llvm.expr" {
            return self.named_record();
        }
        self.advance_to(self.at + 1 + name.len());
        self.expect(b'<')?;
        let kind = match table {
            Some(table) => AttrKind::Enum(EnumValue { table, value: self.enum_value(table)? }),
            None => self.expression()?,
        };
        self.expect(b'>').map(|()| ctx.attr(kind))
    }

    /// Reads `#dialect<name keyword>`, if `name` is that of a known enumeration.
    fn inner_enum(&mut self, dialect: &[u8]) -> Result<Option<Attr>> {
        let opening = self.at + 1 + dialect.len();
        if dialect.contains(&b'.') || self.byte(opening) != b'<' {
            return Ok(None);
        }
        let name = self.run(opening + 1, &chars::BARE);
        let Some(table) = MainDialect::inner_table(dialect, name) else { return Ok(None) };
        self.advance_to(opening + 1 + name.len());
        let value = self.enum_value(table)?;
        self.expect(b'>').map(|()| Some(self.ctx.attr(AttrKind::Enum(EnumValue { table, value }))))
    }

    /// Reads `op(operands) {attributes}`.
    fn expression(&mut self) -> Result<AttrKind> {
        let (start, name) = (self.at, self.word());
        let op = self.file.options.dialects.find(&[b"llvm.", name].concat());
        let op =
            op.ok_or_else(|| ParseError::new(start, format!("'{}' is not an op of the LLVM dialect", show(name))))?;
        let mut operands = Vec::new();
        self.expect(b'(')?;
        self.list(b')', |parser| parser.attr().map(|operand| operands.push(operand)))?;
        let dict = if self.peek() == b'{' { self.dict()? } else { Attr::EMPTY_DICT };
        Ok(AttrKind::Expr { op, operands: operands.into(), attrs: self.op_dict(op, SmallVec::new(), dict, start)? })
    }

    pub(super) fn named_record(&mut self) -> Result<Attr> {
        let (start, name) = (self.at, self.peek_prefixed());
        self.advance_to(start + name.len());
        let brackets = if self.peek() == b'<' { Brackets::Angle } else { Brackets::None };
        self.record(name_of(&name[1..], start)?, brackets)
    }

    /// Reads the brackets and fields of the record called `name`.
    pub(super) fn record(&mut self, name: Name, brackets: Brackets) -> Result<Attr> {
        let (start, mut fields) = (self.end.saturating_sub(name.len() + 1), SmallVec::<[Entry; 12]>::new());
        if let Some([open, close]) = brackets.bytes() {
            self.expect(open)?;
            self.list(close, |parser| parser.record_field(&name, &mut fields))?;
        }
        let checked = brackets != Brackets::Round && !name.is_empty();
        let record = self.ctx.attr(AttrKind::Record(Box::new(Record { name, brackets, fields: fields[..].into() })));
        if checked {
            MainDialect::stored_record(self.ctx, record).map_err(|message| ParseError::new(start, message))
        } else {
            Ok(record)
        }
    }

    fn record_field(&mut self, name: &str, fields: &mut SmallVec<[Entry; 12]>) -> Result<()> {
        let key = self.peek_key().filter(|key| !names_builtin_type(key)).inspect(|key| self.pass_key(key));
        let (start, mut value) = (self.at, self.attr_in(true)?);
        if key.is_none() && self.eat(b'=') {
            if !MainDialect::has_pairs(name) && !matches!(self.ctx[value], AttrKind::String(_) | AttrKind::Type(_)) {
                return Err(ParseError::new(start, "expected a parameter name"));
            }
            value = self.ctx.record(MainDialect::PAIR, [("", value), ("", self.attr()?)]);
        }
        fields.push((name_of(key.unwrap_or(b""), self.at)?, value));
        if !matches!(self.peek(), b',' | b'>')
            && let Some(infix) = Record::INFIXES.into_iter().find(|infix| self.eat_token(infix))
        {
            fields.push((Name::new_static(infix), self.attr_in(true)?));
        }
        Ok(())
    }

    /// Reads a name and its brackets as text, keeping only aliases apart.
    pub(super) fn opaque(&mut self) -> Result<Attr> {
        let (start, foreign) = (self.at, matches!(self.peek(), b'#' | b'!'));
        let name = self.peek_prefixed();
        if foreign && !self.file.options.allow_unregistered && !self.file.options.dialects.knows_dialect_of(&name[1..])
        {
            return self.error(format!(
                "'{}' is of an unregistered dialect; if this is intended, use --allow-unregistered-dialect{}",
                show(name),
                MainDialect::advice(&show(&name[1..]))
            ));
        }
        let (mut text, mut at, mut depth) = (UnreadText::starting_at(start), start + name.len(), 0);
        while depth > 0 || (at == start + name.len() && self.byte(at) == b'<') {
            match self.text.get(at) {
                None => return Err(ParseError::new(start, "unbalanced '<' character in pretty dialect name")),
                Some(b'>') if self.byte(at - 1) == b'-' || self.byte(at + 1) == b'=' => {}
                Some(b'<') if self.byte(at + 1) == b'=' => {}
                Some(b'<' | b'(' | b'[' | b'{') => depth += 1,
                Some(b'>' | b')' | b']' | b'}') => depth -= 1,
                Some(b'"') => at = string_end(self.text, at),
                Some(b'#' | b'!') => at = text.take_alias(self, at)?,
                Some(_) => {}
            }
            at += 1;
        }
        text.finish(self, at)
    }
}
