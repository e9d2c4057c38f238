//! The values of MLIR's constants and globals, which it reads loosely against their types.

use rustc_hash::FxHashMap;

use crate::limits::EXPANDED_BYTES;
use crate::llvm::Constant;
use crate::{Attr, AttrKind, Context, Dense, Type, TypeKind};

/// The constant of type `ty` that MLIR's attribute `value` stands for.
pub(super) fn constant(ctx: &Context, value: Attr, ty: Type) -> Result<Attr, String> {
    convert(ctx, value, ty, &mut FxHashMap::default())
}

/// Aliases let a short text repeat an array any number of times, so each is converted once.
fn convert(ctx: &Context, value: Attr, ty: Type, done: &mut FxHashMap<(Attr, Type), Attr>) -> Result<Attr, String> {
    let wrong = || format!("has '{}' where a constant of type '{}' belongs", ctx.show_attr(value), ctx.show_type(ty));
    let is_integer = matches!(ctx[ty], TypeKind::Int(_));
    match &ctx[value] {
        AttrKind::Int { ty: own, value: number } if is_integer && *own != Some(ty) => Ok(ctx.int(ty, number.clone())),
        // Formats that LLVM lacks are carried as integers.
        float @ AttrKind::Float { ty: own, .. } if is_integer && ctx[*own].bits() == ctx[ty].bits() => {
            Ok(ctx.int(ty, float.as_float_bits().ok_or_else(wrong)?))
        }
        AttrKind::Opaque(text) => complex(ctx, text, ty)?.ok_or_else(wrong),
        AttrKind::Typed { value, .. } => crate::recurse(|| convert(ctx, *value, ty, done)),
        AttrKind::Array(items) if ctx[ty].element_count() == Some(items.len() as u64) => crate::recurse(|| {
            if let Some(&known) = done.get(&(value, ty)) {
                return Ok(known);
            }
            let element = |(index, &item)| convert(ctx, item, ctx[ty].element(index).ok_or_else(wrong)?, done);
            let array = ctx.array((0..).zip(items).map(element).collect::<Result<Vec<_>, _>>()?);
            Ok(*done.entry((value, ty)).or_insert(array))
        }),
        AttrKind::Dense(dense) if Constant::of(ctx, value, ty).is_none() => reshape(ctx, dense, ty)?.ok_or_else(wrong),
        _ => Constant::of(ctx, value, ty).map(|_| value).ok_or_else(wrong),
    }
}

/// The arrays and vectors that `ty` is made of, from the outside in with their lengths, and what
/// the innermost holds.
fn levels(ctx: &Context, mut ty: Type) -> (Vec<(Type, u64)>, Type) {
    let mut levels = Vec::new();
    while let TypeKind::Array { len, element } | TypeKind::Vector { len, element, .. } = ctx[ty] {
        levels.push((ty, len));
        ty = element;
    }
    (levels, ty)
}

/// `items` grouped into `levels` of arrays; a single item fills them all.
fn nest(ctx: &Context, mut items: Vec<Attr>, levels: &[(Type, u64)]) -> Result<Option<Attr>, String> {
    let count = levels.iter().try_fold(1u64, |count, level| count.checked_mul(level.1));
    if count == Some(0) {
        return Ok(Some(Attr::ZERO));
    }
    if items.len() != 1 && Some(items.len() as u64) != count {
        return Ok(None);
    }
    for &(_, len) in levels.iter().rev() {
        items = if let [only] = *items {
            EXPANDED_BYTES
                .check(len.saturating_mul(size_of::<Attr>() as u64))
                .map_err(|limit| format!("is too large: {limit}"))?;
            vec![ctx.array(std::iter::repeat_n(only, len as usize))]
        } else {
            items.chunks(len as usize).map(|group| ctx.array(group.iter().copied())).collect()
        };
    }
    Ok(items.first().copied())
}

/// The elements of `dense`, of any rank, as the nested arrays and vectors of `ty`.
fn reshape(ctx: &Context, dense: &Dense, ty: Type) -> Result<Option<Attr>, String> {
    let ((mut levels, scalar), splat) = (levels(ctx, ty), dense.is_splat(ctx));
    let count = levels.iter().try_fold(1u64, |count, level| count.checked_mul(level.1));
    if !splat && count != ctx[dense.ty].element_count() {
        return Ok(None);
    }
    let Some((row_type, row_len)) = levels.pop() else {
        return dense.stored(ctx).next().map(|only| constant(ctx, only, scalar)).transpose();
    };
    if count == Some(0) || dense.data.iter().all(|&byte| byte == 0) {
        return Ok(Some(Attr::ZERO));
    }
    let row_type = if let TypeKind::Array { .. } = ctx[row_type] { ctx.tensor_type(row_len, scalar) } else { row_type };
    let data = if ctx[dense.element_type(ctx)].bits() == ctx[scalar].bits() {
        &dense.data
    } else {
        let elements = dense.stored(ctx).map(|element| constant(ctx, element, scalar));
        let converted = ctx.dense(row_type, elements.collect::<Result<Vec<_>, _>>()?);
        let Some(converted) = converted.and_then(|attr| ctx[attr].as_dense()) else { return Ok(None) };
        &converted.data
    };
    let row_bytes = if splat { data.len() } else { row_len as usize * Dense::stride(ctx, scalar) };
    nest(ctx, data.chunks(row_bytes).map(|row| ctx.dense_from_bytes(row_type, row)).collect(), &levels)
}

/// The complex numbers in `text`, which is `dense<...>`, as the structs in the nested arrays of `ty`.
fn complex(ctx: &Context, text: &[Attr], ty: Type) -> Result<Option<Attr>, String> {
    let (levels, pair) = levels(ctx, ty);
    let pairs = || {
        let part = ctx[pair].element(0).filter(|&part| ctx[pair].children().eq([part; 2]))?;
        let text = ctx[*text.first()?].as_bytes().filter(|text| text.starts_with(b"dense"))?;
        let data = crate::text::complex_parts(ctx, text, part).filter(|_| ctx[part].bits().is_some())?;
        let parts: Vec<Attr> = Dense { ty: ctx.tensor_type(0, part), data: data.into() }.stored(ctx).collect();
        Some(parts.chunks_exact(2).map(|pair| ctx.array(pair.iter().copied())).collect())
    };
    pairs().map_or(Ok(None), |pairs| nest(ctx, pairs, &levels))
}
