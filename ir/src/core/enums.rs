//! Enumerations and flag sets as attributes. One table gives the Rust type, the keywords and
//! MLIR's numbers.

use std::fmt;
use std::hash::{Hash, Hasher};

/// One keyword of an [`EnumTable`].
#[derive(Debug)]
pub struct EnumCase {
    /// The keyword.
    pub name: &'static str,
    /// The number in MLIR, which is the one stored.
    pub value: u32,
}

/// The keywords of an enumeration or of a set of flags.
#[derive(Debug)]
pub struct EnumTable {
    /// The attribute's name, as in `#llvm.linkage<internal>`; empty where MLIR writes a number.
    /// A dialect and a name with a space between are written `#nvvm<shfl_kind up>`.
    pub mnemonic: &'static str,
    /// What goes between flags; empty for an enumeration.
    pub separator: &'static str,
    /// What goes before the number of a value that has no keyword, if there can be such values.
    pub number_prefix: Option<&'static str>,
    /// The keywords. A case that covers several flags comes before them.
    pub cases: &'static [EnumCase],
}

impl EnumTable {
    /// The value that `name` stands for.
    pub fn value_of(&self, name: &[u8]) -> Option<u32> {
        let named = self
            .cases
            .iter()
            .find(|case| case.name.len() == name.len() && case.name.bytes().eq(name.iter().copied()))
            .map(|case| case.value);
        named.or_else(|| str::from_utf8(name).ok()?.strip_prefix(self.number_prefix?)?.parse().ok())
    }

    /// The case with exactly this value.
    pub fn case(&self, value: u32) -> Option<&'static EnumCase> {
        self.cases.iter().find(|case| case.value == value)
    }

    /// The cases that make up a set of flags.
    pub fn flags(&self, mut value: u32) -> impl Iterator<Item = &'static EnumCase> + use<> {
        self.cases.iter().filter(move |case| {
            let present = case.value != 0 && value & case.value == case.value;
            value &= if present { !case.value } else { !0 };
            present
        })
    }

    /// Whether text can spell `value`.
    pub fn has(&self, value: u32) -> bool {
        if self.separator.is_empty() {
            self.number_prefix.is_some() || self.case(value).is_some()
        } else {
            self.flags(value).fold(0, |all, case| all | case.value) == value
        }
    }

    /// Appends the keyword, or keywords, for `value`.
    pub fn write(&self, value: u32, out: &mut Vec<u8>) {
        if let Some(case) = self.case(value) {
            out.extend_from_slice(case.name.as_bytes());
        } else if self.separator.is_empty() {
            out.extend_from_slice(self.number_prefix.unwrap_or("").as_bytes());
            crate::support::digits::write_number(out, value);
        } else {
            for (i, case) in self.flags(value).enumerate() {
                out.extend_from_slice(if i > 0 { self.separator.as_bytes() } else { b"" });
                out.extend_from_slice(case.name.as_bytes());
            }
        }
    }
}

/// A value of any [`EnumTable`].
#[derive(Clone, Copy, Debug)]
pub struct EnumValue {
    /// The table.
    pub table: &'static EnumTable,
    /// MLIR's number.
    pub value: u32,
}

impl EnumValue {
    /// The Rust value, if this is one of `E`.
    pub fn cast<E: Enumeration>(self) -> Option<E> {
        std::ptr::eq(self.table, E::table()).then(|| E::from_value(self.value))?
    }
}

impl PartialEq for EnumValue {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.table, other.table) && self.value == other.value
    }
}

impl Eq for EnumValue {}

impl Hash for EnumValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.table, state);
        self.value.hash(state);
    }
}

impl fmt::Display for EnumValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.table.write(self.value, &mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

/// A Rust type that stands for the values of an [`EnumTable`]; see [`enumeration!`](crate::enumeration).
pub trait Enumeration: Copy {
    /// The table.
    fn table() -> &'static EnumTable;
    /// MLIR's number.
    fn value(self) -> u32;
    /// The value with MLIR's number.
    fn from_value(value: u32) -> Option<Self>;

    /// This value without its Rust type.
    fn erase(self) -> EnumValue {
        EnumValue { table: Self::table(), value: self.value() }
    }
}

/// Defines an [`Enumeration`]. A row is a name, a keyword and MLIR's number. An `enum` is closed;
/// a `struct` is a set of flags with its separator, or an open set of numbers with their prefix.
#[macro_export]
macro_rules! enumeration {
    ($(#[$doc:meta])* $vis:vis enum $name:ident $mnemonic:literal {
        $($variant:ident $text:literal $value:literal),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant = $value,)*
        }

        $crate::enumeration!(@table $name $mnemonic "" None, |this| this as u32, |value| match value {
            $($value => Some(Self::$variant),)*
            _ => None,
        }, $($text $value,)*);
    };
    ($(#[$doc:meta])* $vis:vis struct $name:ident $mnemonic:literal $separator:literal $prefix:expr => {
        $($constant:ident $text:literal $value:literal),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $vis struct $name(pub u32);

        impl $name {
            $(#[doc = concat!("`", $text, "`")] pub const $constant: Self = Self($value);)*

            /// Whether every bit of `other` is set.
            pub fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        $crate::enumeration!(@table $name $mnemonic $separator $prefix, |this| this.0,
            |value| <Self as $crate::Enumeration>::table().has(value).then_some(Self(value)), $($text $value,)*);
    };
    (@table $name:ident $mnemonic:literal $separator:literal $prefix:expr,
        |$this:ident| $to:expr, |$number:ident| $from:expr,
        $($text:literal $value:literal,)*) => {
        impl $crate::Enumeration for $name {
            fn table() -> &'static $crate::EnumTable {
                static TABLE: $crate::EnumTable = $crate::EnumTable {
                    mnemonic: $mnemonic,
                    separator: $separator,
                    number_prefix: $prefix,
                    cases: &[$($crate::EnumCase { name: $text, value: $value }),*],
                };
                &TABLE
            }

            fn value(self) -> u32 {
                let $this = self;
                $to
            }

            fn from_value($number: u32) -> Option<Self> {
                $from
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::Enumeration::erase(*self).fmt(f)
            }
        }
    };
}
