//! Attributes: interned, immutable values that form a DAG. Constants are attributes too.

use dashu_int::IBig;
use smallvec::SmallVec;

use crate::core::types::well_known;
use crate::support::intern::id;
use crate::{Context, Dense, EnumValue, Enumeration, Md, MlirLocation, OpKind, Str, Symbol, Type, TypeKind};

id! {
    /// An interned attribute. Equal attributes have equal ids.
    Attr
}

/// A key or keyword. Short ones are stored inline.
pub type Name = smol_str::SmolStr;

/// A key and its value.
pub type Entry = (Name, Attr);

/// What an [`Attr`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum AttrKind {
    /// `unit`: present, with no value.
    Unit,
    /// `7 : i32`, or a bare `7` inside a record. A signless value is kept signed, but `i1` as 0 or 1.
    Int { ty: Option<Type>, value: IBig },
    /// `1.5 : f32`, as bits, low word first.
    Float { ty: Type, bits: [u64; 2] },
    /// `"bytes"`
    String(Box<[u8]>),
    /// A bare word inside a record, or several joined by `|`.
    Keyword(Name),
    /// `#llvm.linkage<internal>`, or a value that MLIR writes as a number.
    Enum(EnumValue),
    /// A type.
    Type(Type),
    /// `@name`
    Symbol(Symbol),
    /// `@root::@path`
    NestedSymbol { root: Symbol, path: Box<[Str]> },
    /// `[a, b]`
    Array(Box<[Attr]>),
    /// `{a = 1, b}`, sorted by key.
    Dict(Box<[Entry]>),
    /// `array<i32: 1, 2>`. Floating-point elements are kept as bits.
    Ints { element: Type, values: Box<[i64]> },
    /// `dense<[1, 2]> : tensor<2xi32>`
    Dense(Dense),
    /// `#dialect.name<fields>`, for the `llvm` and `dlti` dialects.
    Record(Box<Record>),
    /// `value : ty`, for a constant that does not say its own type.
    Typed { value: Attr, ty: Type },
    /// A constant expression: an op's operands (each with its type) and attributes, as a value.
    Expr { op: OpKind, operands: Box<[Attr]>, attrs: Attr },
    /// A metadata node.
    Node(Md),
    /// `loc(...)`
    Location(MlirLocation),
    /// `distinct[id]<value>`
    Distinct { id: u64, value: Attr },
    /// An attribute of another dialect: its text as strings, and between them each alias that it
    /// uses, in an array of one.
    Opaque(Box<[Attr]>),
}

/// The brackets around a [`Record`]'s fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brackets {
    /// `#llvm.zero`
    None,
    /// `#llvm.name<a = 1, 2>`, or with no name `<a = 1, 2>`.
    Angle,
    /// `name(1, 2)`
    Round,
    /// `{<a>, <b>}`
    Curly,
}

impl Brackets {
    /// The opening and the closing bracket.
    pub fn bytes(self) -> Option<[u8; 2]> {
        [None, Some(*b"<>"), Some(*b"()"), Some(*b"{}")][self as usize]
    }
}

/// A dialect attribute as written: a name and fields in order, each with a key or an empty one.
///
/// A list without brackets (`types = #a, #b`) is a keyed field and the unkeyed ones after it.
/// `KEY = VALUE` with a type or string for its key is an unkeyed `dlti.dl_entry<KEY, VALUE>`.
/// Metadata in an unmarked module stays in this form until the module is made explicit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// The name without `#`, such as `llvm.memory_effects`; empty for a nested group.
    pub name: Name,
    /// How it is written.
    pub brackets: Brackets,
    /// The fields.
    pub fields: Box<[Entry]>,
}

impl Record {
    /// The keys that are written between two fields, as in `"file" in "directory"`.
    pub const INFIXES: [&str; 2] = ["in", ":"];
}

fn bare(name: &'static str) -> AttrKind {
    AttrKind::Record(Box::new(Record { name: Name::new_static(name), brackets: Brackets::None, fields: [].into() }))
}

well_known! { Attr, attr:
    /// `unit`
    UNIT = AttrKind::Unit,
    /// `{}`
    EMPTY_DICT = AttrKind::Dict([].into()),
    /// `false`
    FALSE = AttrKind::Int { ty: Some(Type::I1), value: IBig::ZERO },
    /// `true`
    TRUE = AttrKind::Int { ty: Some(Type::I1), value: IBig::ONE },
    /// `#llvm.zero`: `null`, `zeroinitializer`.
    ZERO = bare("llvm.zero"),
    /// `#llvm.undef`
    UNDEF = bare("llvm.undef"),
    /// `#llvm.poison`
    POISON = bare("llvm.poison"),
    /// `#llvm.none`, the token constant.
    NONE = bare("llvm.none"),
}

impl From<bool> for Attr {
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

/// Defines a getter per variant, which gives `None` for the other variants.
macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident -> $output:ty: $pattern:pat => $value:expr,)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&self) -> Option<$output> {
            match self {
                $pattern => $value,
                _ => None,
            }
        }
    )*};
}
pub(crate) use getters;

impl AttrKind {
    getters! {
        /// An integer.
        as_int -> &IBig: Self::Int { value, .. } => Some(value),
        /// An integer that fits an `i64`.
        as_i64 -> i64: Self::Int { value, .. } => value.try_into().ok(),
        /// An integer that fits 64 bits; a negative one gives its two's complement in 64 bits.
        as_u64 -> u64: Self::Int { value, .. } => value.try_into().or(i64::try_from(value).map(i64::cast_unsigned)).ok(),
        /// `true` or `false`.
        as_bool -> bool: Self::Int { ty: Some(Type::I1), value } => Some(!value.is_zero()),
        /// The bits of a floating-point number.
        as_float_bits -> u128: Self::Float { bits: [low, high], .. } => Some(u128::from(*high) << 64 | u128::from(*low)),
        /// A string's bytes.
        as_bytes -> &[u8]: Self::String(bytes) => Some(bytes),
        /// A type.
        as_type -> Type: Self::Type(ty) => Some(*ty),
        /// A symbol.
        as_symbol -> Symbol: Self::Symbol(symbol) => Some(*symbol),
        /// An array's elements.
        as_array -> &[Attr]: Self::Array(elements) => Some(elements),
        /// The values of an `array<...>`.
        as_ints -> &[i64]: Self::Ints { values, .. } => Some(values),
        /// Dense elements.
        as_dense -> &Dense: Self::Dense(dense) => Some(dense),
        /// A record.
        as_record -> &Record: Self::Record(record) => Some(record),
        /// A metadata node.
        as_node -> Md: Self::Node(md) => Some(*md),
        /// A location.
        as_location -> &MlirLocation: Self::Location(location) => Some(location),
    }

    /// A keyword, or a string that is UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Keyword(name) => Some(name),
            _ => str::from_utf8(self.as_bytes()?).ok(),
        }
    }

    /// A value of `E`, whether it is stored as one or, inside a record, spelled as a word.
    pub fn as_enum<E: Enumeration>(&self) -> Option<E> {
        match self {
            Self::Enum(value) => value.cast(),
            _ => E::from_value(E::table().value_of(self.as_str()?.as_bytes())?),
        }
    }

    /// Calls `visit` on each attribute directly inside this one, in the order of the text.
    pub fn for_each_child(&self, mut visit: impl FnMut(Attr)) {
        match self {
            Self::Array(items) | Self::Opaque(items) => items.iter().copied().for_each(visit),
            Self::Dict(entries) => entries.iter().for_each(|entry| visit(entry.1)),
            Self::Record(record) => record.fields.iter().for_each(|entry| visit(entry.1)),
            Self::Typed { value, .. } | Self::Distinct { value, .. } => visit(*value),
            Self::Expr { operands, attrs, .. } => operands.iter().chain([attrs]).copied().for_each(visit),
            Self::Location(location) => location.children().for_each(visit),
            _ => {}
        }
    }

    /// The type that this attribute names directly, if any.
    pub fn own_type(&self) -> Option<Type> {
        match self {
            Self::Int { ty, .. } => *ty,
            Self::Float { ty, .. } | Self::Type(ty) | Self::Typed { ty, .. } | Self::Dense(Dense { ty, .. }) => {
                Some(*ty)
            }
            _ => None,
        }
    }
}

impl Context {
    /// An integer of type `ty`. The value wraps around to the type's width.
    pub fn int(&self, ty: Type, value: impl Into<IBig>) -> Attr {
        let (width, signed) = match self[ty] {
            TypeKind::SignedInt { width, signed } => (width, signed),
            ref kind => (kind.bits().unwrap_or(64), ty != Type::I1),
        };
        self.attr(AttrKind::Int { ty: Some(ty), value: wrap(value.into(), width as usize, signed) })
    }

    /// An integer with no type, as records hold.
    pub fn number(&self, value: impl Into<IBig>) -> Attr {
        self.attr(AttrKind::Int { ty: None, value: value.into() })
    }

    /// A floating-point number of type `ty` from its bits.
    pub fn float_from_bits(&self, ty: Type, bits: u128) -> Attr {
        self.attr(AttrKind::Float { ty, bits: [bits as u64, (bits >> 64) as u64] })
    }

    /// The floating-point number of type `ty` that is nearest to `value`. For any other kind of type it is no
    /// constant, which [`Module::verify`](crate::Module::verify) reports.
    pub fn float(&self, ty: Type, value: f64) -> Attr {
        match self[ty] {
            TypeKind::Float(kind) => self.float_from_bits(ty, kind.encode(value)),
            _ => self.float_from_bits(ty, value.to_bits().into()),
        }
    }

    /// The value of a floating-point attribute, to the nearest `f64`.
    pub fn float_value(&self, attr: Attr) -> Option<f64> {
        let TypeKind::Float(kind) = self[self[attr].own_type()?] else { return None };
        Some(kind.decode(self[attr].as_float_bits()?))
    }

    /// A string.
    pub fn string(&self, bytes: impl AsRef<[u8]>) -> Attr {
        self.attr(AttrKind::String(bytes.as_ref().into()))
    }

    /// A bare word, as records hold.
    pub fn keyword(&self, word: &str) -> Attr {
        self.attr(AttrKind::Keyword(word.into()))
    }

    /// An enumerated value or a set of flags.
    pub fn enum_attr(&self, value: impl Enumeration) -> Attr {
        self.attr(AttrKind::Enum(value.erase()))
    }

    /// A type as an attribute.
    #[inline]
    pub fn type_attr(&self, ty: Type) -> Attr {
        self.attr(AttrKind::Type(ty))
    }

    /// A reference to a symbol.
    #[inline]
    pub fn symbol_attr(&self, symbol: Symbol) -> Attr {
        self.attr(AttrKind::Symbol(symbol))
    }

    /// A reference to a metadata node.
    #[inline]
    pub fn node_attr(&self, md: Md) -> Attr {
        self.attr(AttrKind::Node(md))
    }

    /// An array.
    pub fn array(&self, elements: impl IntoIterator<Item = Attr>) -> Attr {
        self.attr(AttrKind::Array(elements.into_iter().collect()))
    }

    /// An `array<element: ...>`.
    pub fn ints(&self, element: Type, values: impl IntoIterator<Item = i64>) -> Attr {
        self.attr(AttrKind::Ints { element, values: values.into_iter().collect() })
    }

    /// `#name<fields>`; see [`Record`].
    pub fn record<K: Into<Name>>(&self, name: &str, fields: impl IntoIterator<Item = (K, Attr)>) -> Attr {
        let fields = fields.into_iter().map(|(key, value)| (key.into(), value)).collect();
        self.attr(AttrKind::Record(Box::new(Record { name: name.into(), brackets: Brackets::Angle, fields })))
    }

    /// A dictionary. Of entries with the same key, the last wins.
    pub fn dict<K: Into<Name>>(&self, entries: impl IntoIterator<Item = (K, Attr)>) -> Attr {
        let mut entries: SmallVec<[Entry; 8]> = entries.into_iter().map(|(key, value)| (key.into(), value)).collect();
        if entries.is_empty() {
            return Attr::EMPTY_DICT;
        }
        if !entries.is_sorted_by(|a, b| a.0 < b.0) {
            entries.reverse();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            entries.dedup_by(|a, b| a.0 == b.0);
        }
        self.attr(AttrKind::Dict(entries[..].into()))
    }

    /// The dictionary `dict` with `key` set to `value`, or for `None` without it.
    pub fn with_entry(&self, dict: Attr, key: &str, value: impl Into<Option<Attr>>) -> Attr {
        let others = self.entries(dict).all().iter().filter(|entry| entry.0 != key).cloned();
        self.dict(others.chain(value.into().map(|value| (key.into(), value))))
    }
}

/// Whether `width` bits hold `value`, as a signed or as an unsigned number.
pub(crate) fn fits(value: &IBig, width: u32) -> bool {
    use dashu_int::ops::BitTest;
    if *value < IBig::ZERO { (value + IBig::ONE).bit_len() < width as usize } else { value.bit_len() <= width as usize }
}

/// Reduces `value` to the range of an integer of `width` bits.
fn wrap(value: IBig, width: usize, signed: bool) -> IBig {
    use dashu_int::ops::BitTest;
    if value.bit_len() < width && (signed || value >= IBig::ZERO) {
        return value;
    }
    let modulus = IBig::ONE << width;
    let value = value & (&modulus - IBig::ONE);
    if signed && width > 0 && value.bit(width - 1) { value - modulus } else { value }
}
