//! Writing attributes and locations.

use dashu_int::IBig;

use super::Printer;
use crate::core::MainDialect;
use crate::text::TextHooks;
use crate::walk::Item;
use crate::{
    Attr, AttrKind, Brackets, Dense, Entry, EnumValue, FloatKind, Location, MlirLocation, Record, Type, TypeKind,
};

/// More elements than this are written as one string of hex digits.
const LISTED_ELEMENTS: usize = 100;

impl Printer<'_> {
    /// Writes the alias of `item`, if it has one.
    #[inline]
    pub(super) fn alias(&mut self, item: Item) -> bool {
        self.aliases.write(item, &mut self.out)
    }

    pub(super) fn alias_definition(&mut self, item: Item) {
        self.alias(item);
        self.str(" = ");
        self.item_in_full(item);
        self.str("\n");
    }

    pub(super) fn item_in_full(&mut self, item: Item) {
        match item {
            Item::Type(ty) => self.type_in_full(ty, "!llvm."),
            Item::Attr(attr) => self.attr_in_full(attr),
            Item::Node(md) => self.node_in_full(md),
        }
    }

    /// Writes an attribute.
    #[inline]
    pub fn attr(&mut self, attr: Attr) {
        if !self.alias(Item::Attr(attr)) && self.out.len() <= self.budget {
            crate::recurse(|| self.attr_in_full(attr));
        }
    }

    pub(super) fn attr_in_full(&mut self, attr: Attr) {
        let ctx = self.ctx;
        match ctx[attr] {
            AttrKind::Unit => self.str("unit"),
            AttrKind::Int { ty, ref value } => {
                self.int(ty, value);
                ty.filter(|&ty| ty != Type::I1).into_iter().for_each(|ty| self.colon_type(ty));
            }
            ref float @ AttrKind::Float { ty, .. } => {
                self.float(ty, float.as_float_bits().unwrap_or(0));
                self.colon_type(ty);
            }
            AttrKind::String(ref bytes) => self.string(bytes),
            AttrKind::Keyword(ref word) => self.str(word),
            AttrKind::Enum(value) => self.enum_attr(value),
            AttrKind::Type(ty) => self.ty(ty),
            AttrKind::Symbol(symbol) => self.symbol(symbol),
            AttrKind::NestedSymbol { root, ref path } => {
                self.symbol(root);
                for &name in path {
                    self.str("::");
                    self.at_name(&ctx[name]);
                }
            }
            AttrKind::Array(ref items) if items.len() > 2 && self.aliases.is_shared(attr) => {
                self.recurring(Item::Attr(attr), |printer| printer.bracketed("[", items, "]"));
            }
            AttrKind::Array(ref items) => self.bracketed("[", items, "]"),
            AttrKind::Dict(ref entries) => self.entries(entries),
            AttrKind::Ints { element, ref values } => {
                self.str("array<");
                self.ty(element);
                self.str(if values.is_empty() { "" } else { ": " });
                self.ints(element, values);
                self.str(">");
            }
            AttrKind::Dense(ref dense) => self.dense(dense),
            AttrKind::Record(ref record) => {
                self.str(if record.name.is_empty() || record.brackets == Brackets::Round { "" } else { "#" });
                self.str(&record.name);
                self.record_fields(record);
            }
            AttrKind::Typed { value, ty } => {
                self.attr(value);
                self.colon_type(ty);
            }
            AttrKind::Expr { op, ref operands, attrs } => {
                self.str("#llvm.expr<");
                self.str(op.name.trim_start_matches("llvm."));
                self.bracketed("(", operands, ")");
                self.optional_dict(attrs);
                self.str(">");
            }
            AttrKind::Node(md) => self.node(md),
            AttrKind::Location(ref location) => {
                self.str("loc(");
                self.mlir_location(location);
                self.str(")");
            }
            AttrKind::Distinct { id, value } => {
                self.between("distinct[", id, "]<");
                if value != Attr::UNIT {
                    self.attr(value);
                }
                self.str(">");
            }
            AttrKind::Opaque(ref parts) => {
                for &part in parts {
                    self.out.extend_from_slice(ctx[part].as_bytes().unwrap_or(&[]));
                    ctx[part].for_each_child(|aliased| self.attr(aliased));
                }
            }
        }
    }

    fn bracketed(&mut self, open: &str, items: &[Attr], close: &str) {
        self.str(open);
        self.list(items, |printer, &item| printer.attr(item));
        self.str(close);
    }

    fn colon_type(&mut self, ty: Type) {
        self.str(" : ");
        self.ty(ty);
    }

    fn enum_attr(&mut self, EnumValue { table, value }: EnumValue) {
        if table.mnemonic.is_empty() {
            return self.between("", value, if table.separator.is_empty() { " : i64" } else { " : i32" });
        }
        self.str("#");
        match table.mnemonic.split_once(' ') {
            Some((dialect, name)) => [dialect, "<", name, " "].into_iter().for_each(|text| self.str(text)),
            None => [table.mnemonic, "<"].into_iter().for_each(|text| self.str(text)),
        }
        table.write(value, &mut self.out);
        self.str(">");
    }

    /// Writes `{key = value, key}`.
    pub fn entries<'e>(&mut self, entries: impl IntoIterator<Item = &'e Entry>) {
        self.str("{");
        self.list(entries, |printer, (key, value)| {
            printer.word_or_string(key.as_bytes());
            if *value != Attr::UNIT {
                printer.str(" = ");
                printer.attr(*value);
            }
        });
        self.str("}");
    }

    /// Writes a dictionary, never as an alias.
    pub fn dict(&mut self, dict: Attr) {
        self.entries(self.ctx.entries(dict).all());
    }

    /// Writes a space and a dictionary, unless it is empty.
    #[inline]
    pub fn optional_dict(&mut self, dict: Attr) {
        if dict != Attr::EMPTY_DICT {
            self.str(" ");
            self.recurring(Item::Attr(dict), |printer| printer.dict(dict));
        }
    }

    pub(super) fn record_fields(&mut self, record: &Record) {
        let (ctx, Some([open, close])) = (self.ctx, record.brackets.bytes()) else { return };
        let has_pairs = MainDialect::has_pairs(&record.name);
        // The parser takes an infix only after a field, and never two in a row.
        let mut takes_infix = false;
        self.out.push(open);
        for (index, (key, value)) in record.fields.iter().enumerate() {
            let is_infix = takes_infix && Record::INFIXES.contains(&key.as_str());
            takes_infix = !is_infix;
            if is_infix {
                [" ", key, " "].into_iter().for_each(|text| self.str(text));
            } else {
                if index > 0 {
                    self.str(", ");
                }
                if !key.is_empty() {
                    self.str(key);
                    self.str(" = ");
                }
            }
            let entry = (has_pairs && key.is_empty()).then(|| ctx[*value].as_record()).flatten();
            let entry = entry.filter(|inner| inner.name == MainDialect::PAIR);
            match entry.map(|entry| &*entry.fields) {
                Some(&[(_, key), (_, value)]) if record.name != MainDialect::PAIR => {
                    self.attr(key);
                    self.str(" = ");
                    self.attr(value);
                }
                _ => self.attr(*value),
            }
        }
        self.out.push(close);
    }

    /// Writes an integer without its type.
    pub fn int(&mut self, ty: Option<Type>, value: &IBig) {
        match i64::try_from(value) {
            _ if ty == Some(Type::I1) => self.str(if value.is_zero() { "false" } else { "true" }),
            Ok(small) => self.number(small),
            Err(_) => self.str(&value.to_string()),
        }
    }

    /// Writes a floating-point number without its type: in decimal if that gives the same bits.
    pub(super) fn float(&mut self, ty: Type, bits: u128) {
        // A number of the wrong type must not read as an integer, which it is not.
        let kind = if let TypeKind::Float(kind) = self.ctx[ty] { kind } else { FloatKind::F64 };
        let (value, mut buffer) = (kind.decode(bits), ryu::Buffer::new());
        let text = if kind == FloatKind::F32 { buffer.format(value as f32) } else { buffer.format(value) };
        if !value.is_finite() || text.parse().map(|value| kind.encode(value)) != Ok(bits) {
            return self.str(&format!("0x{bits:0width$X}", width = kind.bits() as usize / 4));
        }
        let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
        [digits, if digits.contains('.') { "" } else { ".0" }, exponent].into_iter().for_each(|text| self.str(text));
    }

    /// Writes the values of an `array<...>`, with commas between them.
    pub(super) fn ints(&mut self, element: Type, values: &[i64]) {
        self.list(values, |printer, &value| match printer.ctx[element] {
            TypeKind::Float(kind) => {
                printer.float(element, (value as u64 & u64::MAX >> 64u32.saturating_sub(kind.bits())).into())
            }
            _ => printer.int(Some(element), &value.into()),
        });
    }

    /// Writes one of a [`Dense`]'s elements from its bytes.
    pub fn element(&mut self, ty: Type, bytes: &[u8]) {
        match self.ctx[ty] {
            TypeKind::Float(_) => self.float(ty, Dense::bits(bytes)),
            TypeKind::Int(width @ 2..=64) => self.number((Dense::bits(bytes) as i64) << (64 - width) >> (64 - width)),
            _ => self.ctx[self.ctx.int(ty, IBig::from_le_bytes(bytes))]
                .as_int()
                .into_iter()
                .for_each(|value| self.int(Some(ty), value)),
        }
    }

    fn dense(&mut self, dense: &Dense) {
        let (ctx, element) = (self.ctx, dense.element_type(self.ctx));
        let stride = Dense::stride(ctx, element);
        self.str("dense<");
        if dense.data.len() > LISTED_ELEMENTS * stride && ctx[element].bits() != Some(1) {
            self.str("\"0x");
            self.str(&hex::encode_upper(&dense.data));
            self.str("\"");
        } else if !dense.data.is_empty() {
            let len = [(dense.data.len() / stride) as u64];
            let dimensions: &[u64] = match &ctx[dense.ty] {
                _ if dense.is_splat(ctx) => &[],
                TypeKind::Shaped { shape, .. } => shape,
                _ => &len,
            };
            self.dense_list(element, dimensions, &dense.data);
        }
        self.str(">");
        self.colon_type(dense.ty);
    }

    fn dense_list(&mut self, element: Type, dimensions: &[u64], data: &[u8]) {
        let Some((&len, inner)) = dimensions.split_first() else { return self.element(element, data) };
        self.str("[");
        let rows = data.chunks((data.len() / len.max(1) as usize).max(1));
        self.list(rows, |printer, row| crate::recurse(|| printer.dense_list(element, inner, row)));
        self.str("]");
    }

    /// Writes a space and `loc(...)`, unless there is no location.
    #[inline]
    pub fn optional_location(&mut self, location: Location) {
        if location == Location::Unknown {
            return;
        }
        self.str(" loc(");
        match location {
            Location::Unknown => {}
            Location::Node(md) => self.node(md),
            Location::Mlir(attr) => self.inner_location(attr),
            Location::Debug(location) => {
                self.node(location.scope);
                self.between(":", location.line, ":");
                self.number(location.column);
                if let Some(call) = location.inlined_at {
                    self.str(" at ");
                    self.node(call);
                }
                if location.atom_group > 0 || location.atom_rank > 0 {
                    self.between(" atom ", location.atom_group, ":");
                    self.number(location.atom_rank);
                }
                self.str(if location.implicit { " implicit" } else { "" });
            }
        }
        self.str(")");
    }

    fn inner_location(&mut self, attr: Attr) {
        match self.ctx[attr].as_location() {
            Some(location) if !self.aliases.has(Item::Attr(attr)) && self.out.len() <= self.budget => {
                self.mlir_location(location)
            }
            _ => self.attr(attr),
        }
    }

    fn mlir_location(&mut self, location: &MlirLocation) {
        match *location {
            MlirLocation::Unknown => self.str("unknown"),
            MlirLocation::File { file, line, column, end } => {
                self.string(&self.ctx[file]);
                self.between(":", line, ":");
                self.number(column);
                if let Some((line, column)) = end {
                    self.between(" to ", line, ":");
                    self.number(column);
                }
            }
            MlirLocation::Name { name, child } => {
                self.string(&self.ctx[name]);
                if let Some(child) = child {
                    self.str("(");
                    self.inner_location(child);
                    self.str(")");
                }
            }
            MlirLocation::CallSite { callee, caller } => {
                self.str("callsite(");
                self.inner_location(callee);
                self.str(" at ");
                self.inner_location(caller);
                self.str(")");
            }
            MlirLocation::Fused { metadata, ref children } => {
                self.str("fused");
                metadata.into_iter().for_each(|metadata| self.bracketed("<", &[metadata], ">"));
                self.str("[");
                self.list(children, |printer, &child| printer.inner_location(child));
                self.str("]");
            }
        }
    }
}
