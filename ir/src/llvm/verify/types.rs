//! Which types LLVM can make, and which of them have a size.

use crate::verify::Scope;
use crate::{Context, Type, TypeKind};

const MAX_INT_BITS: u32 = 1 << 23;

/// The worst that is true of a type or of its parts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Standing {
    /// So are the types of other dialects, which are not LLVM's to judge.
    Sized,
    Unsized,
    Malformed,
}

/// The standing of every type, by its index. A type's parts are interned before it, so one pass does.
pub(super) fn standings(ctx: &Context) -> Vec<Standing> {
    let mut all: Vec<Standing> = Vec::with_capacity(ctx.counts().types);
    for kind in (0..ctx.counts().types).map(|index| &ctx[Type::at(index)]) {
        let parts = kind.children().filter_map(|part| all.get(part.index()).copied());
        let of_parts = parts.fold(Standing::Sized, |worst, part| if part > worst { part } else { worst });
        all.push(match kind {
            _ if of_parts == Standing::Malformed || is_malformed(ctx, kind) => Standing::Malformed,
            TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Token => Standing::Unsized,
            TypeKind::Function { .. } | TypeKind::Struct { fields: None, .. } => Standing::Unsized,
            TypeKind::Array { .. } | TypeKind::Struct { .. } => of_parts,
            _ => Standing::Sized,
        });
    }
    all
}

fn is_malformed(ctx: &Context, kind: &TypeKind) -> bool {
    use TypeKind::{Array, Function, Label, Metadata, Struct, Token, Vector, Void, X86Amx};
    let is_no_member = |ty: Type| matches!(ctx[ty], Void | Label | Metadata | Token | Function { .. });
    match *kind {
        TypeKind::Int(bits) => !(1..=MAX_INT_BITS).contains(&bits),
        TypeKind::Ptr(space) => space >= 1 << 24,
        Vector { len, element, .. } => {
            !(1..=u32::MAX.into()).contains(&len)
                || is_no_member(element)
                || matches!(ctx[element], Array { .. } | Vector { .. } | Struct { .. } | X86Amx)
        }
        Array { .. } | Struct { .. } => kind.children().any(is_no_member),
        Function { result, ref params, .. } => {
            matches!(ctx[result], Label | Metadata | Function { .. })
                || params.iter().any(|&param| matches!(ctx[param], Void | Function { .. }))
        }
        _ => false,
    }
}

impl Scope<'_> {
    #[inline]
    fn standing(&self, ty: Type) -> Standing {
        self.shared.facts.standings.get(ty.index()).copied().unwrap_or(Standing::Sized)
    }

    #[inline]
    pub(super) fn check_well_formed(&self, ty: Type) -> Result<(), String> {
        match self.standing(ty) {
            Standing::Malformed => Err(format!("uses '{}', which is no valid type", self.shared.ctx.show_type(ty))),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn check_sized(&self, ty: Type) -> Result<(), String> {
        match self.standing(ty) {
            Standing::Unsized => Err(format!("needs a type that has a size, not '{}'", self.shared.ctx.show_type(ty))),
            _ => self.check_well_formed(ty),
        }
    }
}
