//! Reading one op, in its custom syntax or in the generic form.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::body::{BodyParser, Parameter};
use super::cursor::show;
use super::{ParseError, Parser, Result};
use crate::builtin::{SYM_NAME, UNREGISTERED_NAME, UNREGISTERED_PROPERTIES};
use crate::core::MainDialect;
use crate::text::TextHooks;
use crate::text::syntax::{Element, Operands, Piece};
use crate::text::{chars, generic};
use crate::{
    Attr, AttrInfo, AttrKind, AttrType, Block, Body, Brackets, BuiltinOp, Entry, EnumValue, Name, OpKind, Region,
};
use crate::{EntityRef, Traits, Type, Value};

/// An attribute that an op's syntax gives apart from its dictionary. Keys come from tables, so as part
/// of a [`DictKey`] they are told apart by their addresses.
#[derive(Clone, Copy, Eq)]
pub(super) struct Part(&'static str, Attr);

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) && self.1 == other.1
    }
}

impl Hash for Part {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.1.hash(state);
    }
}

type Parts = SmallVec<[Part; 4]>;

/// All that decides an op's dictionary.
pub(super) type DictKey = (OpKind, Parts, Attr);

/// An op while it is being read.
pub struct OpState {
    /// What kind of op it is.
    pub kind: OpKind,
    /// Its operands.
    pub operands: SmallVec<[Value; 8]>,
    /// The types of its results.
    pub results: SmallVec<[Type; 2]>,
    /// The arguments of the entry block of its region.
    pub parameters: Vec<Parameter>,
    start: usize,
    parts: Parts,
    dict: Attr,
    /// Each successor, and where its values end in `passed`.
    successors: SmallVec<[(Block, usize); 2]>,
    passed: SmallVec<[Value; 8]>,
    inner: Option<Box<Body>>,
    regions: Vec<Region>,
}

impl OpState {
    /// Gives the op an attribute.
    #[inline]
    pub fn set(&mut self, key: &'static str, value: Attr) {
        self.parts.push(Part(key, value));
    }

    /// An attribute that the op's syntax, apart from its dictionary, has given it.
    pub fn get(&self, key: &str) -> Option<Attr> {
        self.parts.iter().find(|part| part.0 == key).map(|part| part.1)
    }
}

impl<'a> BodyParser<'_, 'a> {
    /// Reads an op to the end of `block`.
    pub(super) fn op(&mut self, block: Block) -> Result<()> {
        let start = self.at;
        let mut names = SmallVec::<[(usize, u32); 2]>::new();
        while self.peek() == b'%' || !names.is_empty() {
            names.push((self.skip_value_name()?, if self.eat(b':') { self.unsigned()? } else { 1 }));
            if !self.eat(b',') {
                self.expect(b'=')?;
                break;
            }
        }
        let mut op = OpState {
            kind: BuiltinOp::Unregistered.into(),
            operands: SmallVec::new(),
            results: SmallVec::new(),
            parameters: Vec::new(),
            start: self.at,
            parts: Parts::new(),
            dict: Attr::EMPTY_DICT,
            successors: SmallVec::new(),
            passed: SmallVec::new(),
            inner: None,
            regions: Vec::new(),
        };
        if self.peek() == b'"' {
            self.generic_op(&mut op)?
        } else {
            self.custom_op(&mut op)?
        }
        let attrs = self.op_dict(op.kind, std::mem::take(&mut op.parts), op.dict, op.start)?;
        if let Some(infer) = op.kind.spec.infer.filter(|_| op.results.is_empty()) {
            let types: SmallVec<[_; 4]> = op.operands.iter().map(|&value| self.stated_type(value)).collect();
            let message = || format!("'{}' has types or attributes that give it no result type", op.kind.name);
            op.results.push(
                infer(self.ctx, &types, self.ctx.entries(attrs)).ok_or_else(|| ParseError::new(op.start, message()))?,
            );
        }

        let location = self.optional_location()?;
        let id = self.body.new_op(op.kind, &op.operands, attrs, location);
        self.body[id].source = op.start as u32 + 1;
        self.body.insert_op(id, block, None);
        let named: u64 = names.iter().map(|name| u64::from(name.1)).sum();
        if !names.is_empty() && named != op.results.len() as u64 {
            return Err(ParseError::new(
                start,
                format!("operation defines {} results but was provided {named} to bind", op.results.len()),
            ));
        }
        let mut names = names.iter().flat_map(|&(offset, count)| (0..count).map(move |index| (offset, index)));
        let mut results = SmallVec::<[Value; 2]>::new();
        for &ty in &op.results {
            let value = match names.next() {
                Some((offset, index)) => self.define_value(offset, index, ty)?,
                None => self.body.new_value(ty),
            };
            // At once, so that a name given twice is noticed.
            self.body.set_results(id, &[value]);
            results.push(value);
        }
        if results.len() > 1 {
            self.body.set_results(id, &results);
        }
        let mut first = 0;
        for &(block, end) in &op.successors {
            self.body.push_successor(id, block, &op.passed[std::mem::replace(&mut first, end)..end]);
        }
        if op.inner.is_some() {
            self.body.replace_inner(id, op.inner);
        }
        if !op.regions.is_empty() {
            self.body.set_regions(id, &op.regions);
        }
        Ok(())
    }

    fn custom_op(&mut self, op: &mut OpState) -> Result<()> {
        let (name, dialects) = (self.word(), &self.file.options.dialects);
        let fail = |message: String| Err(ParseError::new(op.start, message));
        op.kind = match dialects.find(name).or_else(|| dialects.find(&[b"builtin.", name].concat())) {
            Some(kind) => kind,
            None if name.is_empty() => return self.error("expected operation name in quotes"),
            None if dialects.knows_dialect_of(name) => return fail(format!("custom op '{}' is unknown", show(name))),
            None if !MainDialect::advice(&show(name)).is_empty() => return fail(not_exported(&show(name))),
            None => {
                return fail(format!(
                    "custom op '{}' is of an unknown dialect, whose ops can be read only in the generic form",
                    show(name)
                ));
            }
        };
        match op.kind.0.syntax() {
            Some(Ok(syntax)) => self.pieces(&syntax.pieces, op),
            Some(Err(message)) => fail(format!("'{}' cannot be read: {message}", op.kind.name)),
            None => fail(format!("'{}' has no custom assembly form", op.kind.name)),
        }
    }

    fn pieces(&mut self, pieces: &[Piece], op: &mut OpState) -> Result<()> {
        for piece in pieces {
            match piece.element {
                Element::Literal(token) => match *token.as_bytes() {
                    [byte] if !chars::BARE.contains(byte) => self.expect(byte)?,
                    _ => self.expect_token(token)?,
                },
                Element::Operands(Operands::One(index)) => {
                    // Syntax may name operands in another order than the row's.
                    if op.operands.len() <= index {
                        op.operands.resize(index + 1, Value::new(0));
                    }
                    op.operands[index] = self.value()?;
                }
                Element::Operands(Operands::From(_)) => self.values(&mut op.operands)?,
                Element::OperandTypes(which) => match which.of(&op.operands) {
                    Some(operands) => self.types_of(operands)?,
                    None => return self.error("expected more operands before this type"),
                },
                Element::ResultTypes => {
                    op.results.push(self.ty()?);
                    while op.kind.results == crate::Arity::Many && self.eat(b',') {
                        op.results.push(self.ty()?);
                    }
                }
                Element::Signature => self.op_signature(op)?,
                Element::Attr { info, .. } => {
                    self.short_attr(info)?.into_iter().for_each(|value| op.set(info.name, value))
                }
                Element::Flag { word, name } if self.eat_token(word) => op.set(name, Attr::UNIT),
                Element::Successor => self.successor(op)?,
                Element::Successors => self.successors(op)?,
                Element::Dict { keyword: true } if !self.eat_token("attributes") => {}
                Element::Dict { keyword } => self.op_attrs(op, keyword)?,
                Element::Region if (self.peek() == b'{' && !self.sees("{-#")) || op.kind.has(Traits::SYMBOL_TABLE) => {
                    self.op_region(op)?
                }
                Element::Region => {}
                Element::Custom(custom) => (custom.parse)(self, op)?,
                Element::Group(ref pieces)
                    if pieces.first().is_some_and(|first| self.sees_start_of(&first.element)) =>
                {
                    self.pieces(pieces, op)?
                }
                Element::Flag { .. } | Element::Group(_) => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn sees_start_of(&self, element: &Element) -> bool {
        match *element {
            Element::Literal(word) | Element::Flag { word, .. } => self.sees(word),
            Element::Operands(_) => self.peek() == b'%',
            Element::Successor | Element::Successors => self.peek() == b'^',
            Element::Attr { info, .. } => match info.ty {
                AttrType::Enum(table) => {
                    chars::BARE_START.contains(self.peek()) && table().value_of(self.peek_word()).is_some()
                }
                AttrType::Symbol | AttrType::LocalName => self.peek() == b'@',
                _ => !b")]}>=,:".contains(&self.peek()),
            },
            _ => true,
        }
    }

    /// Reads the op's dictionary, if it is next or `required`.
    #[inline]
    pub fn op_attrs(&mut self, op: &mut OpState, required: bool) -> Result<()> {
        // MLIR writes some ops' own attributes apart, as `<{...}>`.
        if self.rest().starts_with(b"<{") {
            let (start, own) = (self.at, self.properties()?);
            let others = if self.peek() == b'{' { self.dict()? } else { Attr::EMPTY_DICT };
            op.dict = self.distinct_keys(
                [own, others].iter().flat_map(|&dict| self.ctx.entries(dict).all()).cloned().collect(),
                start,
            )?;
        } else if required || (self.peek() == b'{' && !self.sees("{-#")) {
            op.dict = self.dict()?;
        }
        Ok(())
    }

    fn properties(&mut self) -> Result<Attr> {
        if !self.eat(b'<') {
            return Ok(Attr::EMPTY_DICT);
        }
        let properties = self.dict()?;
        self.expect(b'>').map(|()| properties)
    }

    fn op_region(&mut self, op: &mut OpState) -> Result<()> {
        let parameters = std::mem::take(&mut op.parameters);
        if !op.kind.has(Traits::ISOLATED) {
            op.regions.push(self.nested_region(&parameters)?);
        } else if op.inner.is_none() {
            op.inner = self.inner(op.kind.spec.traits, op.start, parameters)?;
        } else {
            return self.error(format!("'{}' has only one region", op.kind.name));
        }
        Ok(())
    }

    /// Reads `^block` or `^block(%a, %b : types)` as the op's next successor.
    #[inline]
    pub fn successor(&mut self, op: &mut OpState) -> Result<()> {
        let block = self.block()?;
        if self.eat(b'(') {
            self.typed_values(&mut op.passed)?;
            self.expect(b')')?;
        }
        op.successors.push((block, op.passed.len()));
        Ok(())
    }

    /// Reads the successors that are next, with commas between them.
    pub fn successors(&mut self, op: &mut OpState) -> Result<()> {
        let mut more = self.peek() == b'^';
        while more {
            self.successor(op)?;
            more = self.eat(b',');
        }
        Ok(())
    }

    fn op_signature(&mut self, op: &mut OpState) -> Result<()> {
        let (start, (inputs, results)) = (self.at, self.signature()?);
        if inputs.len() != op.operands.len() {
            return Err(ParseError::new(
                start,
                format!("expected {} operand types but had {}", op.operands.len(), inputs.len()),
            ));
        }
        op.results.extend(results);
        op.operands.iter().zip(inputs).try_for_each(|(&value, ty)| self.state_type(value, ty, start))
    }

    fn generic_op(&mut self, op: &mut OpState) -> Result<()> {
        let (ctx, name, options) = (self.ctx, self.string()?, self.file.options);
        let fail = |start: usize, message: String| Err(ParseError::new(start, message));
        match options.dialects.find(&name).filter(|&kind| kind != BuiltinOp::Unregistered) {
            Some(kind) => op.kind = kind,
            None if name.is_empty() || options.dialects.knows_dialect_of(&name) => {
                return fail(op.start, format!("op '{}' is unknown", show(&name)));
            }
            None if options.allow_unregistered => op.set(UNREGISTERED_NAME, ctx.string(&name)),
            None if !MainDialect::advice(&show(&name)).is_empty() => return fail(op.start, not_exported(&show(&name))),
            None => {
                return fail(
                    op.start,
                    format!(
                        "op '{}' is of an unregistered dialect; if this is intended, use --allow-unregistered-dialect",
                        show(&name)
                    ),
                );
            }
        }
        self.expect(b'(')?;
        self.values(&mut op.operands)?;
        self.expect(b')')?;
        let (mut blocks, mut more) = (Vec::new(), self.eat(b'['));
        while more {
            blocks.push(self.block()?);
            more = self.eat(b',') || self.expect(b']').map(|()| false)?;
        }
        let properties = self.properties()?;
        more = self.eat(b'(');
        while more {
            self.op_region(op)?;
            more = self.eat(b',') || self.expect(b')').map(|()| false)?;
        }
        let others = if self.peek() == b'{' { self.dict()? } else { Attr::EMPTY_DICT };
        self.expect(b':')?;
        self.op_signature(op)?;

        let mut entries: SmallVec<[Entry; 8]> = ctx.entries(others).all().into();
        if op.kind != BuiltinOp::Unregistered {
            entries.extend(ctx.entries(properties).all().iter().cloned());
        } else if properties != Attr::EMPTY_DICT {
            op.set(UNREGISTERED_PROPERTIES, properties);
        }
        let Some((first, counts)) = generic::divide(ctx, op.kind, &entries, op.operands.len(), blocks.len()) else {
            return fail(
                op.start,
                format!("'{}' has segment sizes that do not fit its operands and successors", op.kind.name),
            );
        };
        op.passed.extend(op.operands.drain(first..first + counts.iter().sum::<usize>()));
        op.successors.extend(blocks.into_iter().zip(counts).scan(0, |end, (block, count)| {
            *end += count;
            Some((block, *end))
        }));
        entries.retain(|entry| op.kind == BuiltinOp::Unregistered || !generic::is_own_key(&entry.0));
        op.dict = self.distinct_keys(entries, op.start)?;
        Ok(())
    }
}

/// The refusal of an op that only MLIR's exporter takes.
fn not_exported(name: &str) -> String {
    format!(
        "llbridge cannot export the op '{name}', and reads it only in the generic form with \
         --allow-unregistered-dialect{}",
        MainDialect::advice(name)
    )
}

impl Parser<'_> {
    /// Reads an attribute in the short form that an op's syntax has for it.
    fn short_attr(&mut self, info: &AttrInfo) -> Result<Option<Attr>> {
        let ctx = self.ctx;
        Ok(Some(match info.ty {
            AttrType::Enum(table) => {
                let table = table();
                let value = if info.required { Some(self.enum_value(table)?) } else { self.eat_enum(table)? };
                return Ok(value.map(|value| ctx.attr(AttrKind::Enum(EnumValue { table, value }))));
            }
            AttrType::Int(ty) | AttrType::Float(ty) => self.bare_number(ty).map(|value| self.number_attr(ty, value))?,
            AttrType::String if self.peek() == b'"' => ctx.string(self.string()?),
            AttrType::LocalName => ctx.string(self.at_name()?),
            AttrType::Type => ctx.type_attr(self.ty()?),
            AttrType::Symbol => ctx.symbol_attr(self.symbol()?),
            AttrType::Ints(element) if self.eat(b'[') => self.ints(element, b']')?,
            AttrType::Record(name) | AttrType::Metadata(name) if self.peek() == b'<' => {
                self.record(Name::new_static(name), Brackets::Angle)?
            }
            _ => self.attr()?,
        }))
    }

    /// The dictionary of an op of `kind`, from what its syntax gave apart and what it gave as a dictionary.
    #[inline(always)]
    pub(super) fn op_dict(&mut self, kind: OpKind, parts: Parts, dict: Attr, start: usize) -> Result<Attr> {
        if parts.is_empty() && dict == Attr::EMPTY_DICT {
            return Ok(dict);
        }
        let key = (kind, parts, dict);
        match self.op_dicts.get(&key) {
            Some(&attrs) => Ok(attrs),
            None => self.new_op_dict(key, start),
        }
    }

    fn new_op_dict(&mut self, key: DictKey, start: usize) -> Result<Attr> {
        let (kind, given, mut entries) = (key.0, self.ctx.entries(key.2).all(), SmallVec::<[Entry; 8]>::new());
        let parts = key.1.iter().map(|&Part(key, value)| (Name::new_static(key), value));
        // Before defaults are dropped, or one could not contradict its twin.
        if let Some(twice) = key.1.iter().find(|part| given.iter().any(|entry| entry.0 == part.0)) {
            return Err(ParseError::new(start, format!("duplicate key '{}' in dictionary attribute", twice.0)));
        }
        parts.chain(given.iter().cloned()).for_each(|(key, value)| {
            let stored = kind.attr(&key).map_or(Some(value), |info| self.stored_form(info, value));
            if let Some(value) = stored {
                entries.push((key, value));
            }
        });
        let attrs = if entries[..] == *given { key.2 } else { self.distinct_keys(entries, start)? };
        // A symbol's dictionary is its own.
        if !kind.has(Traits::SYMBOL) {
            self.op_dicts.insert(key, attrs);
        }
        Ok(attrs)
    }

    /// An op's attribute as it is stored, from any way of writing it; `None` if it is the default.
    fn stored_form(&self, info: &AttrInfo, value: Attr) -> Option<Attr> {
        let ctx = self.ctx;
        match (info.ty, &ctx[value]) {
            (AttrType::Enum(table), kind) => {
                let table = table();
                let number = match kind {
                    AttrKind::Enum(found) if std::ptr::eq(found.table, table) => Some(found.value),
                    AttrKind::Record(record) => MainDialect::enum_value(ctx, record, table),
                    _ => kind.as_u64().and_then(|number| number.try_into().ok()),
                };
                match number.filter(|&number| table.has(number)) {
                    Some(0) if !info.required && !MainDialect::keeps_zero(info, self.file.marked) => None,
                    Some(value) if !matches!(kind, AttrKind::Enum(_)) => {
                        Some(ctx.attr(AttrKind::Enum(EnumValue { table, value })))
                    }
                    _ => Some(value),
                }
            }
            (AttrType::Symbol, AttrKind::String(name)) if info.name == SYM_NAME => {
                Some(ctx.symbol_attr(ctx.symbol(name)))
            }
            (_, kind) if MainDialect::is_default(info, kind) => None,
            _ => Some(value),
        }
    }
}
