//! Typed reading of the entries of a dictionary or the fields of a record.

use crate::{Attr, AttrKind, Context, Entry, Enumeration, Md, Symbol, Type};

/// The entries of a dictionary or record. Each getter gives `None` if the key is absent or its
/// value is of another kind.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    pub(crate) ctx: &'a Context,
    entries: &'a [Entry],
}

impl Context {
    /// The entries of a dictionary or record; none for any other attribute.
    #[inline]
    pub fn entries(&self, attr: Attr) -> Entries<'_> {
        let entries: &[Entry] = match &self[attr] {
            AttrKind::Dict(entries) => entries,
            AttrKind::Record(record) => &record.fields,
            _ => &[],
        };
        Entries::new(self, entries)
    }
}

macro_rules! typed {
    ($($(#[$doc:meta])* $name:ident -> $output:ty = $getter:ident,)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self, key: &str) -> Option<$output> {
            self.kind(key)?.$getter()
        }
    )*};
}

impl<'a> Entries<'a> {
    /// A view of entries that are not interned.
    pub fn new(ctx: &'a Context, entries: &'a [Entry]) -> Self {
        Self { ctx, entries }
    }

    /// Every entry, in order.
    pub fn all(self) -> &'a [Entry] {
        self.entries
    }

    /// The value of `key`.
    #[inline]
    pub fn get(self, key: &str) -> Option<Attr> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// What the value of `key` is.
    #[inline]
    pub fn kind(self, key: &str) -> Option<&'a AttrKind> {
        self.get(key).map(|attr| &self.ctx[attr])
    }

    /// Whether `key` is present.
    #[inline]
    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    typed! {
        /// A signed integer.
        i64 -> i64 = as_i64,
        /// An integer's 64 bits.
        u64 -> u64 = as_u64,
        /// `true` or `false`.
        bool -> bool = as_bool,
        /// A string's bytes.
        bytes -> &'a [u8] = as_bytes,
        /// A keyword or UTF-8 string.
        str -> &'a str = as_str,
        /// A type.
        ty -> Type = as_type,
        /// A symbol.
        symbol -> Symbol = as_symbol,
        /// An array's elements.
        array -> &'a [Attr] = as_array,
        /// The values of an `array<...>`.
        ints -> &'a [i64] = as_ints,
        /// A metadata node.
        node -> Md = as_node,
    }

    /// An enumerated value or a set of flags.
    pub fn enumerated<E: Enumeration>(self, key: &str) -> Option<E> {
        self.kind(key)?.as_enum()
    }

    /// The entries of a nested dictionary or record.
    pub fn group(self, key: &str) -> Option<Self> {
        self.get(key).map(|attr| self.ctx.entries(attr))
    }

    /// The items of a record's `key = a, b, c`; with an empty key, its leading unkeyed fields.
    pub fn list(self, key: &str) -> impl Iterator<Item = Attr> + Clone + use<'a> {
        let start = self.entries.iter().position(|entry| entry.0 == key).unwrap_or(self.entries.len());
        let items = self.entries[start..].iter().enumerate();
        items.take_while(|(i, entry)| *i == 0 || entry.0.is_empty()).map(|(_, entry)| entry.1)
    }
}
