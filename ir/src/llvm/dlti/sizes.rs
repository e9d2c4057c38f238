//! Sizes, alignments and field offsets under a data layout, as LLVM computes them.

use rustc_hash::FxHashMap;

use super::DataLayout;
use super::tokens::{Alignments, Item, Pointer};
use crate::{Context, Type, TypeKind};

/// What LLVM assumes where a layout is silent.
const DEFAULTS: &str = "p:64:64-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64";

/// How the values of one type lie in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeLayout {
    /// The bits that a value has.
    pub size_in_bits: u64,
    /// Whether sizes and offsets are to be multiplied by `vscale`.
    pub scalable: bool,
    /// The alignment that the ABI requires, in bytes.
    pub abi_alignment: u64,
    /// The alignment that the target prefers, in bytes.
    pub preferred_alignment: u64,
    /// For a struct, the offset of each field in bytes.
    pub field_offsets: Vec<u64>,
}

impl TypeLayout {
    /// The bytes that a store may write.
    pub fn store_size(&self) -> u64 {
        self.size_in_bits.div_ceil(8)
    }

    /// The bytes from one element of an array to the next: C's `sizeof`.
    pub fn size(&self) -> u64 {
        self.store_size().next_multiple_of(self.abi_alignment)
    }

    fn new(size_in_bits: u64, alignments: Alignments) -> Self {
        let [abi_alignment, preferred_alignment] = alignments.map(|bits| u64::from(bits / 8).max(1));
        Self { size_in_bits, scalable: false, abi_alignment, preferred_alignment, field_offsets: Vec::new() }
    }
}

/// Answers for many types under one layout, remembering each.
pub struct Sizes<'a> {
    ctx: &'a Context,
    layout: DataLayout,
    known: FxHashMap<Type, Option<TypeLayout>>,
}

impl DataLayout {
    /// The layout of one type; see [`Sizes::of`].
    pub fn of(&self, ctx: &Context, ty: Type) -> Option<TypeLayout> {
        self.sizes(ctx).of(ty).cloned()
    }

    /// A cache, for asking about many types.
    pub fn sizes<'a>(&self, ctx: &'a Context) -> Sizes<'a> {
        let mut layout: Self = DEFAULTS.parse().unwrap_or_default();
        if self.aligns_vectors_as_elements() {
            layout.items.retain(|slot, _| slot.0 != 'v');
        }
        layout.items.extend(self.items.clone());
        Sizes { ctx, layout, known: FxHashMap::default() }
    }
}

impl Sizes<'_> {
    /// The layout of `ty`; `None` if it has no size, or one of 2^64 bits or more.
    pub fn of(&mut self, ty: Type) -> Option<&TypeLayout> {
        if !self.known.contains_key(&ty) {
            let layout = crate::recurse(|| self.compute(ty));
            self.known.insert(ty, layout);
        }
        self.known[&ty].as_ref()
    }

    /// The bits of the offsets that index pointers into `address_space`.
    pub fn index_width(&self, address_space: u32) -> u32 {
        self.pointer(address_space).map_or(64, |pointer| pointer.index)
    }

    fn pointer(&self, space: u32) -> Option<&Pointer> {
        let item = self.layout.items.get(&('p', space)).or(self.layout.items.get(&('p', 0)))?;
        if let Item::Pointer(pointer) = item { Some(pointer) } else { None }
    }

    /// A floating-point type or a vector: aligned as listed for exactly its width, or else naturally.
    fn exact(&self, letter: char, bits: u64) -> TypeLayout {
        match u32::try_from(bits).ok().and_then(|bits| self.layout.items.get(&(letter, bits))) {
            Some(Item::Aligned(_, _, alignments)) => TypeLayout::new(bits, *alignments),
            _ => {
                let natural = bits.div_ceil(8).next_power_of_two();
                TypeLayout { abi_alignment: natural, preferred_alignment: natural, ..TypeLayout::new(bits, [0; 2]) }
            }
        }
    }

    fn compute(&mut self, ty: Type) -> Option<TypeLayout> {
        let ctx = self.ctx;
        Some(match ctx[ty] {
            ref integer @ (TypeKind::Int(_) | TypeKind::SignedInt { .. } | TypeKind::Index) => {
                let (width, items) = (integer.bits()?, &self.layout.items);
                let wide_enough = items.range(('i', width)..=('i', u32::MAX)).next();
                let (_, Item::Aligned(_, _, alignments)) = wide_enough.or(items.range(..('i', width)).next_back())?
                else {
                    return None;
                };
                TypeLayout::new(width.into(), *alignments)
            }
            TypeKind::Float(kind) => self.exact('f', kind.bits().into()),
            TypeKind::Ptr(space) => {
                self.pointer(space).map(|found| TypeLayout::new(found.size.into(), found.alignments))?
            }
            TypeKind::Label => self.of(Type::PTR)?.clone(),
            TypeKind::Byte(_) => self.of(ctx.number_type(ty))?.clone(),
            TypeKind::X86Mmx => self.exact('v', 64),
            TypeKind::X86Amx => TypeLayout::new(8192, [512; 2]),
            TypeKind::Vector { len, scalable, element } => {
                let element = self.of(element)?.clone();
                let size_in_bits = element.size_in_bits.checked_mul(len)?;
                let is_listed =
                    u32::try_from(size_in_bits).is_ok_and(|bits| self.layout.items.contains_key(&('v', bits)));
                if self.layout.aligns_vectors_as_elements() && !is_listed {
                    return Some(TypeLayout { size_in_bits, scalable, ..element });
                }
                TypeLayout { scalable, ..self.exact('v', size_in_bits) }
            }
            TypeKind::Array { len, element } => {
                let element = self.of(element)?;
                let size_in_bits = element.size().checked_mul(len)?.checked_mul(8)?;
                TypeLayout { size_in_bits, field_offsets: Vec::new(), ..*element }
            }
            TypeKind::Struct { packed, ref fields, .. } => self.structure(fields.as_ref()?, packed)?,
            TypeKind::Target { name, ref types, ref ints } => self.of(stand_in(ctx, &ctx[name], types, ints)?)?.clone(),
            _ => return None,
        })
    }

    fn structure(&mut self, fields: &[Type], packed: bool) -> Option<TypeLayout> {
        let Item::Aligned(_, _, least) = *self.layout.items.get(&('a', 0))? else { return None };
        let (mut layout, mut end, mut alignment) = (TypeLayout::new(0, least), 0u64, 1);
        for &field in fields {
            let field = self.of(field)?;
            let own = if packed { 1 } else { field.abi_alignment };
            // Only structs of one scalable type have a size, and those need no padding.
            if !layout.field_offsets.is_empty() && field.scalable != layout.scalable {
                return None;
            }
            let offset = if field.scalable { end } else { end.checked_next_multiple_of(own)? };
            layout.field_offsets.push(offset);
            (end, alignment, layout.scalable) = (offset.checked_add(field.size())?, alignment.max(own), field.scalable);
        }
        layout.size_in_bits =
            if layout.scalable { end } else { end.checked_next_multiple_of(alignment)? }.checked_mul(8)?;
        layout.abi_alignment = if packed { 1 } else { layout.abi_alignment.max(alignment) };
        layout.preferred_alignment = layout.preferred_alignment.max(alignment);
        Some(layout)
    }
}

/// The type that a target extension type is laid out as.
fn stand_in(ctx: &Context, name: &[u8], types: &[Type], ints: &[u32]) -> Option<Type> {
    let scalable = |len: u64, element| ctx.ty(TypeKind::Vector { len, scalable: true, element });
    Some(match (name, ints) {
        (b"aarch64.svcount", _) => scalable(16, Type::I1),
        (b"riscv.vector.tuple", &[count]) => {
            scalable(ctx[*types.first()?].element_count()?.max(8).checked_mul(count.into())?, Type::I8)
        }
        (b"amdgcn.named.barrier", _) => ctx.vector_type(4, Type::I32),
        (b"spirv.Padding" | b"dx.Padding", &[bytes, ..]) => ctx.array_type(bytes.into(), Type::I8),
        (b"spirv.Type", &[_, size, alignment]) if size > 0 && alignment > 0 => {
            ctx.array_type((size / alignment).into(), ctx.int_type(alignment.checked_mul(8)?))
        }
        (b"spirv.Type", _) => Type::I32,
        (b"spirv.IntegralConstant" | b"spirv.Literal", _) => return None,
        _ if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => Type::PTR,
        _ => return None,
    })
}
