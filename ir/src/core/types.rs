//! Types: LLVM's, and the built-in ones that MLIR's attributes use.

use crate::support::intern::id;
use crate::{Attr, Context, FloatKind, Str};

id! {
    /// An interned type. Equal types have equal ids.
    Type
}

/// What a [`Type`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum TypeKind {
    /// `!llvm.void`
    Void,
    /// `iN`
    Int(u32),
    /// `f32` and its kin.
    Float(FloatKind),
    /// `!llvm.ptr<N>`, by address space.
    Ptr(u32),
    /// `!llvm.array<len x element>`
    Array { len: u64, element: Type },
    /// `vector<len x element>`, or `vector<[len] x element>` if scalable.
    Vector { len: u64, scalable: bool, element: Type },
    /// `!llvm.struct<...>`; an opaque one has no `fields`.
    Struct { name: StructName, packed: bool, fields: Option<Box<[Type]>> },
    /// `!llvm.func<result (params, ...)>`
    Function { result: Type, params: Box<[Type]>, variadic: bool },
    /// `!llvm.target<"name", types, ints>`
    Target { name: Str, types: Box<[Type]>, ints: Box<[u32]> },
    /// `!llvm.label`
    Label,
    /// `!llvm.metadata`
    Metadata,
    /// `!llvm.token`
    Token,
    /// `!llvm.x86_amx`
    X86Amx,
    /// `!llvm.x86_mmx`, which LLVM had up to version 19.
    X86Mmx,
    /// `!llvm.byte<N>`: `N` bits of raw memory, which LLVM has from version 23.
    Byte(u32),
    /// MLIR's `siN` and `uiN`.
    SignedInt { width: u32, signed: bool },
    /// MLIR's `index`.
    Index,
    /// MLIR's `tensor<...>`, or its `vector<...>` of any rank but one.
    Shaped { vector: bool, shape: Box<[u64]>, element: Type },
    /// MLIR's `(inputs) -> results`.
    Signature { inputs: Box<[Type]>, results: Box<[Type]> },
    /// Any other type, as an [`AttrKind::Opaque`](crate::AttrKind::Opaque) of its text.
    Opaque(Attr),
}

/// What identifies a struct type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StructName {
    /// Its fields alone.
    Literal,
    /// Its name.
    Named(Str),
    /// A number, which tells LLVM's unnamed identified structs (`%0`) apart.
    Numbered(u32),
}

/// Defines constants for ids that every context has, and the function that interns them in order.
macro_rules! well_known {
    ($id:ident, $intern:ident: $($(#[$doc:meta])* $name:ident = $kind:expr,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "named for the constants")]
        enum WellKnown { $($name),* }

        impl $id {
            $($(#[$doc])* pub const $name: Self = Self::at(WellKnown::$name as usize);)*

            pub(crate) fn intern_well_known(ctx: &Context) {
                $(ctx.$intern($kind);)*
            }
        }
    };
}
pub(crate) use well_known;

well_known! { Type, ty:
    /// `!llvm.void`
    VOID = TypeKind::Void,
    /// `i1`
    I1 = TypeKind::Int(1),
    /// `i8`
    I8 = TypeKind::Int(8),
    /// `i16`
    I16 = TypeKind::Int(16),
    /// `i32`
    I32 = TypeKind::Int(32),
    /// `i64`
    I64 = TypeKind::Int(64),
    /// `f32`
    F32 = TypeKind::Float(FloatKind::F32),
    /// `f64`
    F64 = TypeKind::Float(FloatKind::F64),
    /// `!llvm.ptr`
    PTR = TypeKind::Ptr(0),
    /// `!llvm.token`
    TOKEN = TypeKind::Token,
    /// `!llvm.metadata`
    METADATA = TypeKind::Metadata,
    /// `index`
    INDEX = TypeKind::Index,
}

impl TypeKind {
    /// The types directly inside this one.
    pub fn children(&self) -> impl Iterator<Item = Type> {
        let (first, second): (&[Type], &[Type]) = match self {
            Self::Array { element, .. } | Self::Vector { element, .. } | Self::Shaped { element, .. } => {
                (std::slice::from_ref(element), &[])
            }
            Self::Struct { fields: Some(types), .. } | Self::Target { types, .. } => (types, &[]),
            Self::Function { result, params, .. } => (std::slice::from_ref(result), params),
            Self::Signature { inputs, results } => (inputs, results),
            _ => (&[], &[]),
        };
        first.iter().chain(second).copied()
    }

    /// The width of an integer or floating-point type.
    pub fn bits(&self) -> Option<u32> {
        match *self {
            Self::Int(width) | Self::SignedInt { width, .. } => Some(width),
            Self::Index => Some(64),
            Self::Float(kind) => Some(kind.bits()),
            _ => None,
        }
    }

    /// The number of elements or fields of an array, vector, tensor or struct.
    pub fn element_count(&self) -> Option<u64> {
        match self {
            Self::Array { len, .. } | Self::Vector { len, .. } => Some(*len),
            Self::Struct { fields, .. } => fields.as_ref().map(|fields| fields.len() as u64),
            Self::Shaped { shape, .. } => shape.iter().try_fold(1u64, |count, &len| count.checked_mul(len)),
            _ => None,
        }
    }

    /// The type of field `index` of a struct, or of any element of an array, vector or tensor.
    pub fn element(&self, index: u64) -> Option<Type> {
        match self {
            Self::Array { element, .. } | Self::Vector { element, .. } | Self::Shaped { element, .. } => Some(*element),
            Self::Struct { fields, .. } => fields.as_ref()?.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }
}

impl Context {
    /// `iN`
    pub fn int_type(&self, width: u32) -> Type {
        match width {
            1 => Type::I1,
            8 => Type::I8,
            16 => Type::I16,
            32 => Type::I32,
            64 => Type::I64,
            _ => self.ty(TypeKind::Int(width)),
        }
    }

    /// The type of the numbers that spell constants of `ty`: the integer as wide as a byte type, or else `ty`.
    #[doc(hidden)]
    pub fn number_type(&self, ty: Type) -> Type {
        if let TypeKind::Byte(width) = self[ty] { self.int_type(width) } else { ty }
    }

    /// `!llvm.ptr<N>`
    pub fn ptr_type(&self, address_space: u32) -> Type {
        if address_space == 0 { Type::PTR } else { self.ty(TypeKind::Ptr(address_space)) }
    }

    /// `!llvm.array<len x element>`
    pub fn array_type(&self, len: u64, element: Type) -> Type {
        self.ty(TypeKind::Array { len, element })
    }

    /// `vector<len x element>`
    pub fn vector_type(&self, len: u64, element: Type) -> Type {
        self.ty(TypeKind::Vector { len, scalable: false, element })
    }

    /// `tensor<len x element>`
    pub fn tensor_type(&self, len: u64, element: Type) -> Type {
        self.ty(TypeKind::Shaped { vector: false, shape: [len].into(), element })
    }

    /// `!llvm.struct<(fields)>`
    pub fn struct_type(&self, fields: &[Type]) -> Type {
        self.ty(TypeKind::Struct { name: StructName::Literal, packed: false, fields: Some(fields.into()) })
    }

    /// `!llvm.func<result (params)>`
    pub fn function_type(&self, result: Type, params: &[Type], variadic: bool) -> Type {
        self.ty(TypeKind::Function { result, params: params.into(), variadic })
    }

    /// The element type of a vector; any other type itself.
    pub fn scalar_type(&self, ty: Type) -> Type {
        match self[ty] {
            TypeKind::Vector { element, .. } | TypeKind::Shaped { element, .. } => element,
            _ => ty,
        }
    }

    /// `element`, in a vector of the same shape if `like` is a vector.
    #[doc(hidden)]
    pub fn shaped_like(&self, like: Type, element: Type) -> Type {
        match self[like] {
            TypeKind::Vector { len, scalable, .. } => self.ty(TypeKind::Vector { len, scalable, element }),
            _ => element,
        }
    }

    /// The type that `extractvalue` finds at `path` in an aggregate, if the path is in bounds.
    pub fn member_type(&self, aggregate: Type, path: &[i64]) -> Option<Type> {
        path.iter().try_fold(aggregate, |ty, &index| {
            let (kind, index) = (&self[ty], u64::try_from(index).ok()?);
            let is_aggregate = matches!(kind, TypeKind::Array { .. } | TypeKind::Struct { .. });
            kind.element(index).filter(|_| is_aggregate && Some(index) < kind.element_count())
        })
    }
}
