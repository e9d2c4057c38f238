//! Dialects: tables with one row per op, which gives its operands, attributes, syntax and checks.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::scope::Scope;
use crate::{Context, Entries, EnumTable, OpRef, Type};

bitflags::bitflags! {
    /// What is true of every op of a kind.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u16 {
        /// It ends a block.
        const TERMINATOR = 1;
        /// It has one region, which uses no outer values and so is a [`Body`](crate::Body) of its own.
        const ISOLATED = 1 << 1;
        /// It defines the symbol in its `sym_name`.
        const SYMBOL = 1 << 2;
        /// Its region lists definitions: no terminator, and no order.
        const SYMBOL_TABLE = 1 << 3;
        /// It brings a constant into a body, and is no instruction.
        const CONSTANT = 1 << 4;
        /// It has no effect but its result.
        const PURE = 1 << 5;
        /// It is a debug record, whose operands need not dominate it.
        const DEBUG_RECORD = 1 << 6;
        /// It stands directly in a module.
        const TOP_LEVEL = 1 << 7;
        /// It may have regions that see the values around it.
        const REGIONS = 1 << 8;
        /// It receives an exception, and no code may stand before it in its block.
        const PAD = 1 << 9;
        /// It only names its block.
        const LABEL = 1 << 10;
        /// It is a terminator that has a result only once it has taken its first edge.
        const FALLIBLE = 1 << 11;
    }
}

impl Traits {
    /// An op with any of these is no code.
    pub(crate) const NO_CODE: Self = Self::CONSTANT.union(Self::DEBUG_RECORD).union(Self::LABEL);
}

/// How many there may be of an operand or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// None.
    Zero,
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Many,
}

impl Arity {
    /// Whether `count` is allowed.
    pub fn allows(self, count: usize) -> bool {
        matches!((self, count), (Self::Zero | Self::Optional, 0) | (Self::One | Self::Optional, 1) | (Self::Many, _))
    }
}

/// What an op's attribute must be.
#[derive(Clone, Copy, Debug)]
pub enum AttrType {
    /// Present or absent.
    Unit,
    /// An integer; in custom syntax a bare one, which has this type.
    Int(Type),
    /// A floating-point number; in custom syntax a bare one, which has this type.
    Float(Type),
    /// A string.
    String,
    /// A string, which custom syntax writes as `@name`.
    LocalName,
    /// A type.
    Type,
    /// A symbol.
    Symbol,
    /// An array.
    Array,
    /// An `array<...>` with this element type; in custom syntax `[1, 2]`.
    Ints(Type),
    /// A value from this table. An optional attribute is absent rather than 0.
    Enum(fn() -> &'static EnumTable),
    /// A record with this name; custom syntax leaves the name out.
    Record(&'static str),
    /// A node, or what stands for one. Custom syntax may leave out the name of a record with this name.
    Metadata(&'static str),
    /// Anything.
    Any,
}

/// One attribute that a kind of op has.
#[derive(Clone, Copy, Debug)]
pub struct AttrInfo {
    /// The key.
    pub name: &'static str,
    /// What the value must be.
    pub ty: AttrType,
    /// Whether every op of the kind has it.
    pub required: bool,
}

/// One operand, or run of operands, that a kind of op has. Only the last may be a run.
#[derive(Clone, Copy, Debug)]
pub struct OperandInfo {
    /// The name that the syntax refers to it by.
    pub name: &'static str,
    /// [`Arity::One`] or [`Arity::Many`].
    pub arity: Arity,
}

/// Checks what the row cannot say. It runs once the counts and attribute kinds are known to be right.
pub type Check = fn(OpRef<'_>, &Scope<'_>) -> Result<(), String>;

/// Gives the result's type from the attributes and the operands' types, as far as those are known.
pub type Infer = fn(&Context, &[Option<Type>], Entries<'_>) -> Option<Type>;

/// The part of a row that ops can share. Start from [`Spec::syntax`].
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// The custom syntax, in the notation of [`text::syntax`](crate::text::syntax); `None` for the generic form only.
    pub syntax: Option<&'static str>,
    /// What `@` stands for in the syntax; see [`Spec::custom`].
    #[doc(hidden)]
    pub custom: Option<&'static (dyn Any + Send + Sync)>,
    /// What is true of the op.
    pub traits: Traits,
    /// The least and greatest number of successors.
    pub successors: (u32, u32),
    /// Attributes that the op has beside those in its row. Any other needs a dialect prefix.
    pub more_attrs: &'static [AttrInfo],
    /// How to find the result's type where the syntax does not state it.
    pub infer: Option<Infer>,
    /// The op's own checks.
    pub check: Option<Check>,
    /// The word in LLVM's text for the instruction that it stands for, if any.
    pub opcode: Option<&'static str>,
}

impl Spec {
    /// An op that is only written in the generic form.
    pub const GENERIC: Self = Self {
        syntax: None,
        custom: None,
        traits: Traits::empty(),
        successors: (0, 0),
        more_attrs: &[],
        infer: None,
        check: None,
        opcode: None,
    };

    /// An op with this custom syntax.
    pub const fn syntax(syntax: &'static str) -> Self {
        Self { syntax: Some(syntax), ..Self::GENERIC }
    }

    /// Adds traits.
    pub const fn with(self, traits: Traits) -> Self {
        Self { traits: self.traits.union(traits), ..self }
    }

    /// Makes the op a terminator with between `min` and `max` successors.
    pub const fn terminator(self, min: u32, max: u32) -> Self {
        Self { successors: (min, max), ..self.with(Traits::TERMINATOR) }
    }

    /// Sets the attributes beside those in the row.
    pub(crate) const fn more_attrs(self, more_attrs: &'static [AttrInfo]) -> Self {
        Self { more_attrs, ..self }
    }

    /// Sets how to find the result's type.
    pub const fn infer(self, infer: Infer) -> Self {
        Self { infer: Some(infer), ..self }
    }

    /// Sets the op's own checks.
    pub const fn check(self, check: Check) -> Self {
        Self { check: Some(check), ..self }
    }

    /// Names the LLVM instruction that the op stands for.
    pub const fn opcode(self, opcode: &'static str) -> Self {
        Self { opcode: Some(opcode), ..self }
    }
}

/// One row of a dialect's table; [`dialect!`](crate::dialect!) makes these.
#[derive(Debug)]
pub struct OpInfo {
    /// The full name, such as `llvm.add`.
    pub name: &'static str,
    /// The row's place in its table.
    pub index: usize,
    /// The operands, apart from those passed to successors.
    pub operands: &'static [OperandInfo],
    /// How many results there are.
    pub results: Arity,
    /// The attributes named in the row.
    pub attrs: &'static [AttrInfo],
    /// The rest.
    pub spec: Spec,
    /// Where the text layer keeps the compiled syntax.
    #[doc(hidden)]
    pub syntax: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl OpInfo {
    /// Every attribute that belongs to the op.
    pub fn all_attrs(&self) -> impl Iterator<Item = &'static AttrInfo> + use<> {
        self.attrs.iter().chain(self.spec.more_attrs)
    }

    /// The attribute called `name`, if it belongs to the op.
    pub fn attr(&self, name: &str) -> Option<&'static AttrInfo> {
        self.all_attrs().find(|attr| attr.name == name)
    }
}

/// A kind of op: a reference to its row.
#[derive(Clone, Copy)]
pub struct OpKind(pub &'static OpInfo);

impl OpKind {
    /// Whether the kind has all of `traits`.
    #[inline]
    pub fn has(self, traits: Traits) -> bool {
        self.spec.traits.contains(traits)
    }

    /// The kind as a variant of a dialect's enum, to `match` on, if it is of that dialect.
    #[inline]
    pub fn cast<D: Dialect>(self) -> Option<D> {
        D::rows().get(self.index).filter(|row| std::ptr::eq(*row, self.0)).map(|_| D::ALL[self.index])
    }
}

impl std::ops::Deref for OpKind {
    type Target = OpInfo;

    #[inline]
    fn deref(&self) -> &OpInfo {
        self.0
    }
}

impl<D: Dialect> From<D> for OpKind {
    #[inline]
    fn from(op: D) -> Self {
        op.kind()
    }
}

impl<K: Into<OpKind> + Copy> PartialEq<K> for OpKind {
    #[inline]
    fn eq(&self, other: &K) -> bool {
        std::ptr::eq(self.0, (*other).into().0)
    }
}

impl Eq for OpKind {}

impl Hash for OpKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for OpKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The enum of a table's ops; [`dialect!`](crate::dialect!) makes these.
pub trait Dialect: Copy + 'static {
    /// Every op, in the order of the rows.
    const ALL: &'static [Self];
    /// The table.
    fn rows() -> &'static [OpInfo];
    /// This op's row.
    fn kind(self) -> OpKind;
}

/// The ops that a parser knows. The default has the built-in and LLVM dialects, and some ops for GPUs.
#[derive(Clone, Debug)]
pub struct Dialects {
    ops: FxHashMap<&'static [u8], OpKind>,
    /// The prefixes of the dialects of which only some ops have rows. The others count as unregistered.
    partly_known: &'static [&'static [u8]],
}

impl Dialects {
    pub(crate) fn new(partly_known: &'static [&'static [u8]]) -> Self {
        Self { ops: FxHashMap::default(), partly_known }.with::<crate::BuiltinOp>()
    }

    /// Adds a dialect.
    pub fn with<D: Dialect>(mut self) -> Self {
        self.ops.extend(D::rows().iter().map(|row| (row.name.as_bytes(), OpKind(row))));
        self
    }

    /// The op called `name`.
    #[inline]
    pub fn find(&self, name: &[u8]) -> Option<OpKind> {
        self.ops.get(name).copied()
    }

    /// Every known op, in no particular order.
    pub fn ops(&self) -> impl Iterator<Item = OpKind> {
        self.ops.values().copied()
    }

    /// Whether any known op has the dialect prefix of `name`.
    pub(crate) fn knows_dialect_of(&self, name: &[u8]) -> bool {
        let prefix = memchr::memchr(b'.', name).map(|dot| &name[..=dot]);
        prefix.is_some_and(|prefix| {
            !self.partly_known.contains(&prefix) && self.ops.keys().any(|known| known.starts_with(prefix))
        })
    }
}
