//! Constants, from attributes.

use llbridge_ir::llvm::{Constant, FOLD, key_name};
use llbridge_ir::{self as ir, Attr, AttrKind, Dense, IBig, OpKind, OpRef, Symbol, TypeKind, limits};
use llbridge_llvm_shim::{self as llvm, ConstantKind, ConstantParts};
use smallvec::SmallVec;

use crate::{Exporter, Result, expect, flags, opcode, variant_of};

type Values<'m> = SmallVec<[llvm::Value<'m>; 4]>;

/// The bounds of ranges, which are not constants to LLVM: each a width and its words.
#[derive(Default)]
pub(crate) struct Bounds(Vec<(u32, SmallVec<[u64; 2]>)>);

impl Bounds {
    /// Fails unless `ty` is one of LLVM's integer types.
    pub(crate) fn push(&mut self, ty: &TypeKind, value: &IBig) -> Option<()> {
        let &TypeKind::Int(width @ 1..) = ty else { return None };
        limits::INTEGER_WIDTH.check(width.into()).ok().map(|()| self.0.push((width, words(value, width))))
    }

    pub(crate) fn bits(&self) -> Vec<llvm::Bits<'_>> {
        self.0.iter().filter_map(|(width, words)| llvm::Bits::new(*width, words)).collect()
    }
}

impl<'m> Exporter<'m> {
    /// The constant `attr` of type `ty`.
    #[inline]
    pub(crate) fn constant(&mut self, attr: Attr, ty: ir::Type) -> Result<llvm::Value<'m>> {
        if let Some(&known) = self.constants.get(&(attr, ty)) {
            return Ok(known);
        }
        let exported = ir::recurse(|| self.new_constant(attr, ty))?;
        self.constants.insert((attr, ty), exported);
        Ok(exported)
    }

    /// A constant that says its type, or a symbol.
    pub(crate) fn typed_constant(&mut self, attr: Attr) -> Result<llvm::Value<'m>> {
        if let AttrKind::Symbol(symbol) = self.ctx[attr] {
            return Ok(self.global(symbol)?.1);
        }
        let (attr, ty) = self.ctx.untyped(attr).ok_or("has a constant that does not say its type")?;
        self.constant(attr, ty)
    }

    pub(crate) fn integer(&mut self, ty: ir::Type, value: impl Into<IBig>) -> Result<llvm::Value<'m>> {
        self.constant(self.ctx.int(ty, value), ty)
    }

    /// The op that defines a function, variable, alias or ifunc, and what it became.
    pub(crate) fn global(&self, symbol: Symbol) -> Result<(OpRef<'m>, llvm::Value<'m>)> {
        let known = self.globals.get(symbol.index()).copied().flatten();
        Ok(known
            .ok_or_else(|| format!("refers to '@{}', which is no function or global", self.ctx.symbol_name(symbol)))?)
    }

    fn typed_constants(&mut self, attrs: &[Attr]) -> Result<Values<'m>> {
        attrs.iter().map(|&attr| self.typed_constant(attr)).collect()
    }

    fn new_constant(&mut self, attr: Attr, ty: ir::Type) -> Result<llvm::Value<'m>> {
        let (ctx, exported_type) = (self.ctx, self.ty(ty)?);
        let mismatch =
            || format!("has '{}' where a constant of type '{}' belongs", ctx.show_attr(attr), ctx.show_type(ty));
        let (kind, operands) = match Constant::of(ctx, attr, ty).ok_or_else(mismatch)? {
            Constant::Undef => (ConstantKind::Undef, Values::new()),
            Constant::Poison => (ConstantKind::Poison, Values::new()),
            Constant::Zero | Constant::None => (ConstantKind::Zero, Values::new()),
            Constant::Int(value) => {
                return bits(exported_type, &words(value, ctx[ctx.number_type(ty)].bits().unwrap_or(64)));
            }
            Constant::Float(value) => return bits(exported_type, &[value as u64, (value >> 64) as u64]),
            Constant::Bytes(data) => return flat_data(exported_type, data),
            Constant::Dense(dense) => return self.dense(dense, ty),
            Constant::Aggregate(items) => {
                let element = |index| ctx[ty].element(index).unwrap_or(ir::Type::VOID);
                let items = (0..).zip(items).map(|(index, &item)| self.constant(item, element(index)));
                (ConstantKind::Aggregate, items.collect::<Result<_>>()?)
            }
            Constant::Symbol(symbol) => {
                let (_, global) = self.global(symbol)?;
                return Ok((global.ty() == exported_type).then_some(global).ok_or_else(mismatch)?);
            }
            Constant::Expr { op, operands, attrs } => return self.expression(op, operands, attrs, exported_type),
            Constant::BlockAddress { function, tag } => {
                (ConstantKind::BlockAddress, Values::from_elem(self.tagged_block(function, tag)?, 1))
            }
            Constant::DsoLocalEquivalent(symbol) => {
                (ConstantKind::DsoLocalEquivalent, Values::from_elem(self.global(symbol)?.1, 1))
            }
            Constant::NoCfi(symbol) => (ConstantKind::NoCfi, Values::from_elem(self.global(symbol)?.1, 1)),
            Constant::PtrAuth(operands) => (ConstantKind::PtrAuth, self.typed_constants(&operands)?),
        };
        made_of(kind, exported_type, &operands)
    }

    fn dense(&mut self, dense: &Dense, ty: ir::Type) -> Result<llvm::Value<'m>> {
        let (ctx, exported_type) = (self.ctx, self.ty(ty)?);
        let element = dense.element_type(ctx);
        let (stride, count) = (Dense::stride(ctx, element), ctx[ty].element_count().unwrap_or(0));
        if dense.data.iter().all(|&byte| byte == 0) {
            return made_of(ConstantKind::Zero, exported_type, &[]);
        }
        let is_flat = matches!(ctx[element].bits(), Some(8 | 16 | 32 | 64));
        let is_scalable = matches!(ctx[ty], TypeKind::Vector { scalable: true, .. });
        if dense.is_splat(ctx) {
            let each = if is_flat && !is_scalable { stride } else { size_of::<usize>() * 4 };
            limits::EXPANDED_BYTES
                .check(count.saturating_mul(each as u64))
                .map_err(|limit| format!("is too large: {limit}"))?;
        }
        if is_flat && !is_scalable {
            let data = llvm::swap_host_order(&dense.data, stride);
            return flat_data(
                exported_type,
                &if dense.is_splat(ctx) { data.repeat(count as usize).into() } else { data },
            );
        }
        let (kind, count) =
            if is_scalable { (ConstantKind::Splat, 1) } else { (ConstantKind::Aggregate, count as usize) };
        let items =
            dense.elements(ctx).take(count).map(|item| self.constant(item, ctx[ty].element(0).unwrap_or(element)));
        made_of(kind, exported_type, &items.collect::<Result<Values>>()?)
    }

    fn expression(
        &mut self,
        op: OpKind,
        operands: &[Attr],
        attrs: Attr,
        ty: llvm::Type<'m>,
    ) -> Result<llvm::Value<'m>> {
        let ctx = self.ctx;
        let mut parts = ConstantParts { opcode: opcode(op)?, ..ConstantParts::new(ConstantKind::Expression, ty) };
        let (mut operands, mut in_range, mut mask) = (self.typed_constants(operands)?, Bounds::default(), Vec::new());
        let folds = ctx.entries(attrs).has(FOLD);
        for (key, value) in ctx.entries(attrs).all().iter().filter(|entry| entry.0 != FOLD) {
            let value = &ctx[*value];
            match op.attr(key).map_or("", |info| info.name) {
                key_name::ELEM_TYPE => parts.source_type = Some(self.ty(expect(key, value.as_type())?)?),
                key_name::NO_WRAP | key_name::OVERFLOW => parts.flags = flags(key, value)?,
                key_name::INT_PREDICATE => parts.predicate = variant_of(parts.opcode, key, value)?,
                key_name::INRANGE => {
                    for bound in expect(key, value.as_array())?.iter().map(|&bound| &ctx[bound]) {
                        let (ty, bound) = expect(key, bound.own_type().zip(bound.as_int()))?;
                        expect(key, in_range.push(&ctx[ty], bound))?;
                    }
                }
                key_name::MASK => mask = crate::instructions::indices(key, value)?,
                key_name::CONSTANT_INDICES => {
                    let inline = self.inline_indices(expect(key, value.as_ints())?)?;
                    operands = crate::instructions::merge_indices(&inline, operands.into_iter()).collect();
                }
                _ => return Err(format!("has a constant '{}' with '{key}', which LLVM's cannot have", op.name).into()),
            }
        }
        let in_range = in_range.bits();
        (parts.operands, parts.in_range, parts.mask) = (operands[..].into(), in_range[..].into(), mask[..].into());
        Ok(if folds { parts.fold(self.target) } else { parts.make() }?)
    }
}

pub(crate) fn made_of<'m>(
    kind: ConstantKind,
    ty: llvm::Type<'m>,
    operands: &[llvm::Value<'m>],
) -> Result<llvm::Value<'m>> {
    Ok(ConstantParts { operands: operands.into(), ..ConstantParts::new(kind, ty) }.make()?)
}

fn bits<'m>(ty: llvm::Type<'m>, words: &[u64]) -> Result<llvm::Value<'m>> {
    Ok(ConstantParts { words: words.into(), ..ConstantParts::new(ConstantKind::Bits, ty) }.make()?)
}

fn flat_data<'m>(ty: llvm::Type<'m>, data: &[u8]) -> Result<llvm::Value<'m>> {
    Ok(ConstantParts { data: data.into(), ..ConstantParts::new(ConstantKind::Data, ty) }.make()?)
}

/// The two's complement of `value` in `width` bits.
fn words(value: &IBig, width: u32) -> SmallVec<[u64; 2]> {
    if let (Ok(small), ..=64) = (i64::try_from(value), width) {
        return SmallVec::from_elem(small.cast_unsigned(), 1);
    }
    let mut bytes = Vec::new();
    Dense::push_int(&mut bytes, width, value);
    bytes.chunks(8).map(|word| Dense::bits(word) as u64).collect()
}
