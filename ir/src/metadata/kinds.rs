//! The table of node kinds. A row drives import, export, parsing, printing and the typed views.

use crate::{EnumTable, Field};

/// What a field holds, and so how it is written.
#[derive(Clone, Copy, Debug)]
pub enum FieldType {
    /// Any metadata operand: null, a node, a string or a constant.
    Operand,
    /// An operand that is usually a tuple, written as its elements: `types = #a, #b`.
    List,
    /// An operand that is usually an `i64` constant, written as a bare number.
    Size,
    /// An unsigned number of this many bits.
    Unsigned(u32),
    /// A signed number of this many bits, stored sign-extended.
    Signed(u32),
    /// 0 or 1.
    Bool,
    /// A number of this many bits, with keywords for some values or for its flags.
    Named(u32, fn() -> &'static EnumTable),
    /// Null, or a number of the inner type.
    Optional(&'static FieldType),
}

impl FieldType {
    /// The value of a field that the text leaves out.
    pub fn default(self) -> Field {
        match self {
            Self::Operand | Self::List | Self::Size | Self::Optional(_) => Field::Null,
            Self::Unsigned(_) | Self::Signed(_) | Self::Bool | Self::Named(..) => Field::Int(0),
        }
    }
}

/// One field of a kind of node.
#[derive(Debug)]
pub struct FieldInfo {
    /// The name in text: MLIR's where it has the field, otherwise LLVM's.
    pub name: &'static str,
    /// What it holds.
    pub ty: FieldType,
}

/// One kind of node.
#[derive(Debug)]
pub struct KindInfo {
    /// The kind.
    pub kind: NodeKind,
    /// The attribute's name in text.
    pub name: &'static str,
    /// The fields that every node of this kind has. Operands of a tuple or a generic DI node, and
    /// the words of an expression, follow them.
    pub fields: &'static [FieldInfo],
}

macro_rules! kinds {
    ($($(#[$meta:meta])* $variant:ident $name:literal { $($field:ident: $ty:expr),* $(,)? })*) => {
        /// The kinds of metadata node.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum NodeKind {
            $(#[doc = concat!("`#llvm.", $name, "`")] $(#[$meta])* $variant,)*
        }

        impl NodeKind {
            /// Every kind's row.
            pub const ALL: &[KindInfo] = {
                use FieldType::*;
                &[$(KindInfo {
                    kind: NodeKind::$variant,
                    name: concat!("llvm.", $name),
                    fields: &[$(FieldInfo { name: stringify!($field), ty: $ty }),*],
                }),*]
            };
        }
    };
}

kinds! {
    #[default]
    Tuple "md" {}
    Expression "di_expression" {}
    GenericDi "di_generic" { tag: Unsigned(16), header: Operand }
    Location "di_location" {
        line: Unsigned(32), column: Unsigned(16), scope: Operand, inlinedAt: Operand, isImplicitCode: Bool,
        atomGroup: Unsigned(61), atomRank: Unsigned(3),
    }
    File "di_file" { name: Operand, directory: Operand, checksumKind: Optional(&Unsigned(2)), checksum: Operand, source: Operand }
}

/// The places of a `DILocation`'s fields.
pub(crate) mod field {
    pub const LINE: usize = 0;
    pub const COLUMN: usize = 1;
    pub const SCOPE: usize = 2;
    pub const INLINED_AT: usize = 3;
    pub const IMPLICIT: usize = 4;
    pub const ATOM_GROUP: usize = 5;
    pub const ATOM_RANK: usize = 6;
}

impl NodeKind {
    /// This kind's row.
    pub fn info(self) -> &'static KindInfo {
        &Self::ALL[self as usize]
    }

    /// The kind that text calls `name`, such as `llvm.di_file`.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().find(|info| info.name.as_bytes() == name).map(|info| info.kind)
    }

    /// The place of the field called `name`.
    pub fn field_index(self, name: &str) -> Option<usize> {
        self.info().fields.iter().position(|field| field.name == name)
    }
}
