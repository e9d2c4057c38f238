//! Reading regions and blocks, and the names of the values and blocks in them.

use std::ops::{Deref, DerefMut, Range};

use rustc_hash::FxHashMap;

use super::aliases::string_end;
use super::cursor::{final_number, show};
use super::{ParseError, Parser, Result};
use crate::text::chars;
use crate::{Attr, Block, Body, Location, Region, Str, Traits, Type, Value};

/// The type of a value that has been used, but with no type stated.
const UNSTATED: Type = Type::VOID;

/// A `%name` as written, and which result of that name.
type Key<'a> = (&'a [u8], u32);

/// A `%name` or `^name` as written, and its number if it has that for a name.
#[derive(Clone, Copy)]
struct Label<'a> {
    text: &'a [u8],
    number: Option<usize>,
}

/// An argument of a region's entry block, named before the region starts.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Where its `%name` is.
    pub offset: usize,
    /// Its type.
    pub ty: Type,
    /// Its location.
    pub location: Location,
}

/// A function's body, skipped so that it can be read beside the others.
pub(super) struct Deferred {
    /// The [`source`](crate::OpData::source) of the op that owns it.
    pub(super) owner: u32,
    text: Range<usize>,
    parameters: Vec<Parameter>,
}

impl Deferred {
    pub(super) fn read(&self, parser: &mut Parser<'_>) -> Result<Option<Box<Body>>> {
        parser.advance_to(self.text.start);
        // A printed op has a line to itself, of more than a few bytes.
        let lines = memchr::memchr_iter(b'\n', &parser.text[self.text.clone()]).count();
        let body = BodyParser::new(parser, lines.min(self.text.len() / 16)).isolated(&self.parameters, false)?;
        if parser.end == self.text.end { Ok(body) } else { parser.error("the function ends elsewhere") }
    }
}

/// Reads the ops of one [`Body`]. It is a [`Parser`] too.
pub struct BodyParser<'p, 'a> {
    parser: &'p mut Parser<'a>,
    /// The body so far.
    pub body: Body,
    numbered: Vec<Option<Value>>,
    named: FxHashMap<Key<'a>, Value>,
    /// Whether any key in `named` is a number.
    has_named_numbers: bool,
    /// Values and blocks that were used before their definitions, with the offset of that use.
    early_values: Vec<(Value, usize)>,
    early_blocks: Vec<(Block, usize)>,
    blocks: FxHashMap<&'a [u8], Block>,
    /// Inside an op's region, the names that go out of scope with it.
    scoped: Option<Vec<(Label<'a>, u32)>>,
    /// Takes the functions of a module's top level, while guessing.
    defer: Option<&'p dyn Fn(Deferred)>,
}

impl<'a> Deref for BodyParser<'_, 'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        self.parser
    }
}

impl DerefMut for BodyParser<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.parser
    }
}

impl<'p, 'a> BodyParser<'p, 'a> {
    pub(super) fn new(parser: &'p mut Parser<'a>, ops: usize) -> Self {
        Self {
            parser,
            body: Body::with_capacity(ops),
            numbered: Vec::with_capacity(ops),
            named: FxHashMap::default(),
            has_named_numbers: false,
            early_values: Vec::new(),
            early_blocks: Vec::new(),
            blocks: FxHashMap::default(),
            scoped: None,
            defer: None,
        }
    }

    /// Reads the file's top level, stepping over the aliases.
    pub(super) fn file(mut self, defer: Option<&'p dyn Fn(Deferred)>) -> Result<Body> {
        let (block, aliases, mut alias) = (self.body.push_block(), &self.file.aliases, 0);
        self.defer = defer;
        self.advance_to(0);
        while self.at < self.text.len() {
            if aliases.start(alias) == Some(self.at) {
                self.parser.advance_to(aliases.skip(&mut alias, self.file.guessing));
            } else if self.sees("{-#") {
                self.parser.resources()?;
            } else {
                self.op(block)?;
            }
        }
        if let Some(start) = aliases.start(alias) {
            return Err(ParseError::new(start, "an alias can be defined only at the top level"));
        }
        self.check_blocks()?;
        self.finish()
    }

    /// Reads `{ ... }` as a whole body; `None` if it has no blocks and needs none.
    fn isolated(mut self, parameters: &[Parameter], table: bool) -> Result<Option<Box<Body>>> {
        self.region(Body::ROOT, parameters)?;
        if table && self.body.entry().is_none() {
            self.body.push_block();
        }
        self.finish().map(|body| body.entry().is_some().then(|| Box::new(body)))
    }

    fn finish(self) -> Result<Body> {
        match self.early_values.iter().find(|(value, _)| !self.is_defined(*value)) {
            Some(&(_, offset)) => Err(ParseError::new(offset, "use of undeclared SSA value name")),
            None => Ok(self.body),
        }
    }

    /// Reads the body of the op that starts at `start`, or leaves it for later.
    pub(super) fn inner(
        &mut self,
        traits: Traits,
        start: usize,
        parameters: Vec<Parameter>,
    ) -> Result<Option<Box<Body>>> {
        let table = traits.contains(Traits::SYMBOL_TABLE);
        if let Some(defer) = self.defer.filter(|_| !table)
            && let Some(length) = self.guess_body(start)?
        {
            defer(Deferred { owner: start as u32 + 1, text: self.at..self.at + length, parameters });
            self.parser.advance_to(self.at + length);
            return Ok(None);
        }
        let defer = self.defer.filter(|_| table);
        self.parser.nested(|parser| BodyParser { defer, ..BodyParser::new(parser, 0) }.isolated(&parameters, table))
    }

    /// The bytes from the `{` that is next to the first `}` that is indented as the op at `start` is.
    fn guess_body(&self, start: usize) -> Result<Option<usize>> {
        let (rest, indent) = (self.rest(), self.text[..start].iter().rev().take_while(|&&byte| byte == b' ').count());
        let own_line = start == indent || self.text[start - indent - 1] == b'\n';
        if !own_line || !matches!(rest, [b'{', b'\n' | b'\r', ..]) || indent > 16 {
            return Ok(None);
        }
        let closing = [&b"\n                "[..=indent], b"}"].concat();
        let length = memchr::memmem::find(rest, &closing).map_or_else(|| self.error("the function has no end"), Ok)?;
        Ok(Some(length + closing.len()))
    }

    /// Reads `{ ... }` as a region of an op that is not isolated.
    pub(super) fn nested_region(&mut self, parameters: &[Parameter]) -> Result<Region> {
        let region = self.body.new_region();
        let outer = (std::mem::take(&mut self.blocks), std::mem::take(&mut self.early_blocks), self.defer.take());
        let outer_scope = self.scoped.replace(Vec::new());
        self.enter()?;
        crate::recurse(|| self.region(region, parameters))?;
        self.leave();
        for (label, result) in std::mem::replace(&mut self.scoped, outer_scope).unwrap_or_default() {
            self.named.remove(&(label.text, result));
            let slot = label.number.filter(|_| result == 0).and_then(|number| self.numbered.get_mut(number));
            slot.into_iter().for_each(|slot| *slot = None);
        }
        (self.blocks, self.early_blocks, self.defer) = outer;
        Ok(region)
    }

    fn region(&mut self, region: Region, parameters: &[Parameter]) -> Result<()> {
        self.expect(b'{')?;
        let mut parameters = Some(parameters);
        while !self.eat(b'}') {
            let labelled = self.peek() == b'^';
            let block = if labelled { self.block_label()? } else { self.body.new_block() };
            self.body.insert_block(block, region, None);
            for parameter in parameters.take().unwrap_or(&[]) {
                let value = self.define_value(parameter.offset, 0, parameter.ty)?;
                self.body.attach_argument(block, value).location = parameter.location;
            }
            if labelled {
                self.block_arguments(block)?;
            }
            while !matches!(self.peek(), b'^' | b'}') {
                if !self.eat_use_orders()? {
                    self.op(block)?;
                }
            }
        }
        if parameters.is_some_and(|unused| !unused.is_empty()) {
            return Err(ParseError::new(self.end - 1, "expected non-empty function body"));
        }
        self.check_blocks()
    }

    fn check_blocks(&self) -> Result<()> {
        match self.early_blocks.iter().find(|(block, _)| self.body.region_of(*block).is_none()) {
            Some(&(_, offset)) => Err(ParseError::new(offset, "reference to an undefined block")),
            None => Ok(()),
        }
    }

    fn block_label(&mut self) -> Result<Block> {
        let (start, block) = (self.at, self.block()?);
        if self.body.region_of(block).is_some() {
            return Err(ParseError::new(start, format!("redefinition of block '{}'", show(self.name_at(start).text))));
        }
        self.body[block].name = self.llvm_name(start, b"bb")?;
        Ok(block)
    }

    fn block_arguments(&mut self, block: Block) -> Result<()> {
        let mut more = self.eat(b'(') && !self.eat(b')');
        while more {
            let offset = self.skip_value_name()?;
            self.expect(b':')?;
            let ty = self.ty()?;
            let attrs = if self.peek() == b'{' { self.dict()? } else { Attr::EMPTY_DICT };
            let (location, value) = (self.optional_location()?, self.define_value(offset, 0, ty)?);
            let argument = self.body.attach_argument(block, value);
            (argument.attrs, argument.location) = (attrs, location);
            more = self.eat(b',');
            if !more {
                self.expect(b')')?;
            }
        }
        self.expect(b':')
    }

    /// The `%name`, `%"name"`, `^name` or `^"name"` at `offset`.
    #[inline(always)]
    fn name_at(&self, offset: usize) -> Label<'a> {
        match final_number(&self.text[offset + 1..]) {
            Some((digits, number)) => Label { text: &self.text[offset..offset + 1 + digits], number: Some(number) },
            None => Label { text: self.unnumbered_name_at(offset), number: None },
        }
    }

    fn unnumbered_name_at(&self, offset: usize) -> &'a [u8] {
        let end = match self.byte(offset + 1) {
            b'"' => self.text.len().min(string_end(self.text, offset + 1) + 1),
            _ => offset + 1 + self.run(offset + 1, &chars::SUFFIX).len(),
        };
        &self.text[offset..end]
    }

    #[inline(always)]
    fn name(&mut self, sigil: u8, what: &str) -> Result<Label<'a>> {
        let Some(label) = (self.peek() == sigil).then(|| self.name_at(self.at)).filter(|label| label.text.len() > 1)
        else {
            return self.expected(what);
        };
        self.parser.advance_to(self.at + label.text.len());
        Ok(label)
    }

    #[cold]
    fn expected<T>(&self, what: &str) -> Result<T> {
        self.error(format!("expected {what}"))
    }

    /// The name that LLVM is to know the value or block at `offset` by. MLIR's text has none.
    #[inline]
    fn llvm_name(&mut self, offset: usize, unnamed: &[u8]) -> Result<Option<Str>> {
        match &self.name_at(offset).text[1..] {
            name if !self.file.marked || chars::is_numbered(name, unnamed) => Ok(None),
            [b'"', ..] => Ok(Some(self.parser.elsewhere(offset + 1, Parser::string)?)
                .filter(|name| !name.is_empty())
                .map(|name| self.ctx.str(name))),
            name => Ok(Some(self.ctx.str(name))),
        }
    }

    /// Reads `^name`.
    #[inline]
    pub fn block(&mut self) -> Result<Block> {
        let (start, name) = (self.at, self.name(b'^', "block name")?);
        Ok(*self.blocks.entry(name.text).or_insert_with(|| {
            let block = self.body.new_block();
            self.early_blocks.push((block, start));
            block
        }))
    }

    /// Reads `^name`, and gives the block of that name if there is one so far.
    pub(super) fn known_block(&mut self) -> Result<Option<Block>> {
        let name = self.name(b'^', "block name")?;
        Ok(self.blocks.get(name.text).copied())
    }

    /// Reads `%name`, and gives the value of that name if there is one so far.
    pub(super) fn known_value(&mut self) -> Result<Option<Value>> {
        let name = self.name(b'%', "a value, block or symbol")?;
        let numbered = name.number.and_then(|number| *self.numbered.get(number)?);
        Ok(numbered.or_else(|| self.named.get(&(name.text, 0)).copied()))
    }

    /// Reads the `%name` of a value that is about to be defined, and gives its offset.
    #[inline]
    pub fn skip_value_name(&mut self) -> Result<usize> {
        let start = self.at;
        self.name(b'%', "SSA value name").map(|_| start)
    }

    /// The value with this name, and whether the name is new.
    #[inline(always)]
    fn find_or_add(&mut self, label: Label<'a>, result: u32) -> (Value, bool) {
        let number = label.number.filter(|_| result == 0);
        match number.and_then(|number| *self.numbered.get(number)?) {
            Some(value) => (value, false),
            None => self.find_named_or_add((label.text, result), number),
        }
    }

    /// Numbers near the count of values so far go in a vector; other names go in the map.
    fn find_named_or_add(&mut self, key: Key<'a>, number: Option<usize>) -> (Value, bool) {
        if (number.is_none() || self.has_named_numbers)
            && let Some(&value) = self.named.get(&key)
        {
            return (value, false);
        }
        let value = self.body.new_value(UNSTATED);
        if let Some(number) = number.filter(|&number| number < 2 * self.body.value_count() + 256) {
            if number >= self.numbered.len() {
                self.numbered.resize(number + 32, None);
            }
            self.numbered[number] = Some(value);
        } else {
            self.has_named_numbers |= number.is_some();
            self.named.insert(key, value);
        }
        (value, true)
    }

    #[inline]
    fn is_defined(&self, value: Value) -> bool {
        self.body.defining_op(value).is_some() || self.body.argument(value).is_some()
    }

    /// The value for result `index` of the name at `offset`, which the caller is to define.
    #[inline]
    pub(super) fn define_value(&mut self, offset: usize, index: u32, ty: Type) -> Result<Value> {
        let label = self.name_at(offset);
        let (value, _) = self.find_or_add(label, index);
        if self.is_defined(value) {
            return Err(ParseError::new(offset, format!("redefinition of SSA value '{}'", show(label.text))));
        }
        self.scoped.iter_mut().for_each(|scoped| scoped.push((label, index)));
        if !self.byte(offset + 1).is_ascii_digit() {
            self.body[value].name = self.llvm_name(offset, b"arg")?;
        }
        self.state_type(value, ty, offset).map(|()| value)
    }

    /// Reads a use of a value: `%name` or `%name#1`.
    #[inline]
    pub fn value(&mut self) -> Result<Value> {
        let (start, name) = (self.at, self.name(b'%', "SSA operand")?);
        let is_indexed = self.peek() == b'#' && self.at == self.end;
        let index = if is_indexed && self.eat(b'#') { self.unsigned()? } else { 0 };
        let (value, new) = self.find_or_add(name, index);
        if new {
            self.early_values.push((value, start));
        }
        Ok(value)
    }

    /// Notes that the text at `offset` gives `value` the type `ty`.
    #[inline(always)]
    pub fn state_type(&mut self, value: Value, ty: Type, offset: usize) -> Result<()> {
        match self.body[value].ty {
            known if known == ty => {}
            UNSTATED if !self.is_defined(value) => self.body[value].ty = ty,
            known => return Err(self.type_conflict(ty, known, offset)),
        }
        Ok(())
    }

    #[cold]
    fn type_conflict(&self, ty: Type, known: Type, offset: usize) -> ParseError {
        let (ty, known) = (self.ctx.show_type(ty), self.ctx.show_type(known));
        ParseError::new(offset, format!("a value has type '{ty}' here, but '{known}' in its prior uses"))
    }

    /// The type of `value`, if the text has stated it yet.
    pub fn stated_type(&self, value: Value) -> Option<Type> {
        Some(self.body[value].ty).filter(|&ty| ty != UNSTATED)
    }

    /// Reads the values that are next, with commas between them, into `values`.
    #[inline]
    pub fn values(&mut self, values: &mut impl Extend<Value>) -> Result<()> {
        while self.peek() == b'%' {
            values.extend([self.value()?]);
            if self.peek() != b',' || self.byte(self.after_space(self.at + 1)) != b'%' {
                break;
            }
            self.expect(b',')?;
        }
        Ok(())
    }

    /// Reads the types of `values`, with commas between them.
    #[inline]
    pub fn types_of(&mut self, values: &[Value]) -> Result<()> {
        for (index, &value) in values.iter().enumerate() {
            if index > 0 {
                self.expect(b',')?;
            }
            let (start, ty) = (self.at, self.ty()?);
            self.state_type(value, ty, start)?;
        }
        Ok(())
    }

    /// Reads `%a, %b : types`, or nothing, and adds the values to `values`.
    #[inline]
    pub fn typed_values(&mut self, values: &mut smallvec::SmallVec<[Value; 8]>) -> Result<()> {
        let start = values.len();
        self.values(values)?;
        if values.len() > start {
            self.expect(b':')?;
        }
        self.types_of(&values[start..])
    }
}
