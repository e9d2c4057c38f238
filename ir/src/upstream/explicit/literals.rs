//! The values of MLIR's constants and globals, which it reads loosely against their types.

use crate::limits::EXPANDED_BYTES;
use crate::llvm::Constant;
use crate::{Attr, AttrKind, Context, Dense, Type, TypeKind};

/// The constant of type `ty` that MLIR's attribute `value` stands for.
pub(super) fn constant(ctx: &Context, value: Attr, ty: Type) -> Result<Attr, String> {
    let wrong = || format!("has '{}' where a constant of type '{}' belongs", ctx.show_attr(value), ctx.show_type(ty));
    let is_integer = matches!(ctx[ty], TypeKind::Int(_));
    match &ctx[value] {
        AttrKind::Int { ty: own, value: number } if is_integer && *own != Some(ty) => Ok(ctx.int(ty, number.clone())),
        // Formats that LLVM lacks are carried as integers.
        float @ AttrKind::Float { ty: own, .. } if is_integer && ctx[*own].bits() == ctx[ty].bits() => {
            Ok(ctx.int(ty, float.as_float_bits().ok_or_else(wrong)?))
        }
        AttrKind::Typed { value, .. } => constant(ctx, *value, ty),
        AttrKind::Array(items) if ctx[ty].element_count() == Some(items.len() as u64) => crate::recurse(|| {
            let element = |(index, &item)| constant(ctx, item, ctx[ty].element(index).ok_or_else(wrong)?);
            Ok(ctx.array((0..).zip(items).map(element).collect::<Result<Vec<_>, _>>()?))
        }),
        AttrKind::Dense(dense) if Constant::of(ctx, value, ty).is_none() => reshape(ctx, dense, ty)?.ok_or_else(wrong),
        _ => Constant::of(ctx, value, ty).map(|_| value).ok_or_else(wrong),
    }
}

/// The elements of `dense`, of any rank, as the nested arrays and vectors of `ty`.
fn reshape(ctx: &Context, dense: &Dense, ty: Type) -> Result<Option<Attr>, String> {
    let (mut levels, mut scalar) = (Vec::new(), ty);
    while let TypeKind::Array { len, element } | TypeKind::Vector { len, element, .. } = ctx[scalar] {
        levels.push((scalar, len));
        scalar = element;
    }
    if levels.iter().any(|level| level.1 == 0) {
        return Ok(Some(Attr::ZERO));
    }
    let count = levels.iter().try_fold(1u64, |count, level| count.checked_mul(level.1));
    let splat = dense.is_splat(ctx);
    if !splat && count != ctx[dense.ty].element_count() {
        return Ok(None);
    }
    if splat && !levels.is_empty() && dense.data.iter().all(|&byte| byte == 0) {
        return Ok(Some(Attr::ZERO));
    }
    let Some((row_type, row_len)) = levels.pop() else {
        return dense.stored(ctx).next().map(|only| constant(ctx, only, scalar)).transpose();
    };
    let row_type = if let TypeKind::Array { .. } = ctx[row_type] { ctx.tensor_type(row_len, scalar) } else { row_type };

    let converted;
    let data = if ctx[dense.element_type(ctx)].bits() == ctx[scalar].bits() {
        &dense.data
    } else {
        let elements = dense.stored(ctx).map(|element| constant(ctx, element, scalar));
        converted = ctx.dense(row_type, elements.collect::<Result<Vec<_>, _>>()?);
        let Some(converted) = converted.and_then(|attr| ctx[attr].as_dense()) else { return Ok(None) };
        &converted.data
    };
    let row_bytes = if splat { data.len() } else { row_len as usize * Dense::stride(ctx, scalar) };
    let mut items: Vec<Attr> = data.chunks(row_bytes.max(1)).map(|row| ctx.dense_from_bytes(row_type, row)).collect();
    for &(_, len) in levels.iter().rev() {
        items = if splat {
            EXPANDED_BYTES.check(len.saturating_mul(size_of::<Attr>() as u64))?;
            vec![ctx.array(std::iter::repeat_n(items[0], len as usize))]
        } else {
            items.chunks(len as usize).map(|group| ctx.array(group.iter().copied())).collect()
        };
    }
    Ok(items.first().copied())
}
