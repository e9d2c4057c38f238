//! Flat constant data: integers or floating-point numbers stored as bytes.

use dashu_int::IBig;

use crate::{Attr, AttrKind, Context, Type, TypeKind};

/// The elements of a vector or tensor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dense {
    /// The vector or tensor type.
    pub ty: Type,
    /// The elements, little-endian, each in a whole number of bytes with its spare bits clear.
    /// A single element stands for all of them.
    pub data: Box<[u8]>,
}

impl Dense {
    /// The type of the elements.
    pub fn element_type(&self, ctx: &Context) -> Type {
        ctx.scalar_type(self.ty)
    }

    /// The bytes that one element of type `element` takes.
    #[doc(hidden)]
    pub fn stride(ctx: &Context, element: Type) -> usize {
        ctx[element].bits().map_or(1, |bits| bits.div_ceil(8).max(1) as usize)
    }

    /// Whether one element stands for all.
    pub fn is_splat(&self, ctx: &Context) -> bool {
        self.data.len() == Self::stride(ctx, self.element_type(ctx))
    }

    /// The stored elements, as attributes: just one for a splat.
    pub fn stored<'a>(&'a self, ctx: &'a Context) -> impl ExactSizeIterator<Item = Attr> + 'a {
        let ty = self.element_type(ctx);
        self.data.chunks_exact(Self::stride(ctx, ty)).map(move |bytes| match ctx[ty] {
            TypeKind::Float(_) => ctx.float_from_bits(ty, Self::bits(bytes)),
            _ => ctx.int(ty, IBig::from_le_bytes(bytes)),
        })
    }

    /// All the elements, as attributes.
    pub fn elements<'a>(&'a self, ctx: &'a Context) -> impl Iterator<Item = Attr> + 'a {
        let count = if self.is_splat(ctx) { ctx[self.ty].element_count().unwrap_or(1) as usize } else { 1 };
        self.stored(ctx).flat_map(move |element| std::iter::repeat_n(element, count))
    }

    /// The bits of an element of at most 16 bytes.
    pub fn bits(bytes: &[u8]) -> u128 {
        bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
    }

    /// Appends `value` as an element of `width` bits.
    #[doc(hidden)]
    pub fn push_int(data: &mut Vec<u8>, width: u32, value: &IBig) {
        let end = data.len() + width.div_ceil(8).max(1) as usize;
        match i128::try_from(value) {
            Ok(small) => data.extend_from_slice(&small.to_le_bytes()),
            Err(_) => data.extend_from_slice(&value.to_le_bytes()),
        }
        data.resize(end, if *value < IBig::ZERO { 0xFF } else { 0 });
        if !width.is_multiple_of(8) {
            data[end - 1] &= (1 << (width % 8)) - 1;
        }
    }
}

impl Context {
    /// Dense elements of the vector or tensor type `ty`, from their bytes.
    pub fn dense_from_bytes(&self, ty: Type, data: impl Into<Box<[u8]>>) -> Attr {
        self.attr(AttrKind::Dense(Dense { ty, data: data.into() }))
    }

    /// Dense elements of the vector or tensor type `ty`; `None` unless all are numbers.
    pub fn dense(&self, ty: Type, elements: impl IntoIterator<Item = Attr>) -> Option<Attr> {
        let width = self[self.scalar_type(ty)].bits()?;
        let mut data = Vec::new();
        for element in elements {
            match &self[element] {
                AttrKind::Int { value, .. } => Dense::push_int(&mut data, width, value),
                kind => Dense::push_int(&mut data, width, &kind.as_float_bits()?.into()),
            }
        }
        Some(self.dense_from_bytes(ty, data))
    }
}
