//! Checks one op against its row.

use super::{Scope, VerifyHooks};
use crate::core::MainDialect;
use crate::core::attr::fits;
use crate::{Arity, Attr, AttrKind, AttrType, Context, OpKind, OpRef, Traits, Type};

type Outcome = Result<(), String>;

pub(super) fn verify(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let (kind, body) = (op.kind(), op.body);
    kind.counts_fit(op)?;
    // MLIR gives inline assembly that returns nothing such a result.
    if scope.marked && op.results().iter().any(|&result| body[result].ty == Type::VOID) {
        return Err("cannot have a result of type '!llvm.void'".into());
    }
    if kind.has(Traits::TOP_LEVEL) && scope.owner.is_some() {
        return Err("must appear at the module level".into());
    }
    scope.checked.once(body[op.id].attrs, kind.index, std::ptr::from_ref(kind.0).addr(), || {
        kind.attrs_fit(op)?;
        MainDialect::verify_keys(op, scope)
    })?;
    verify_types(op, scope)
}

/// Checks the type of the result, and all that the row leaves to a function.
#[inline(always)]
pub(crate) fn verify_types(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let (kind, body) = (op.kind(), op.body);
    if let Some(infer) = kind.spec.infer {
        let types: smallvec::SmallVec<[Option<Type>; 4]> =
            op.operands().iter().map(|&value| Some(body[value].ty)).collect();
        match infer(op.ctx, &types, op.attrs()) {
            Some(ty) if ty == op.result_type() => {}
            Some(ty) => return Err(format!("must have a result of type '{}'", op.ctx.show_type(ty))),
            None => return Err("has operands or attributes that give it no result type".into()),
        }
    }
    kind.spec.check.map_or(Ok(()), |check| check(op, scope))
}

impl OpKind {
    /// Checks how many operands, results, successors and regions `op` has.
    #[inline(always)]
    pub(crate) fn counts_fit(self, op: OpRef<'_>) -> Result<(), String> {
        let (kind, body) = (self, op.body);
        let has_run = kind.operands.last().is_some_and(|operand| operand.arity == Arity::Many);
        let (fixed, found) = (kind.operands.len() - usize::from(has_run), op.operands().len());
        if found < fixed || (found > fixed && !has_run) {
            return Err(format!("expects {}{fixed} operands, but has {found}", if has_run { "at least " } else { "" }));
        }
        if !kind.results.allows(op.results().len()) {
            return Err(format!("cannot have {} results", op.results().len()));
        }
        let (least, most) = kind.spec.successors;
        if !(least..=most).contains(&(body.successors(op.id).len() as u32)) {
            return Err(format!("cannot have {} successors", body.successors(op.id).len()));
        }
        if (op.inner().is_some() && !kind.has(Traits::ISOLATED))
            || !(body.regions(op.id).is_empty() || kind.has(Traits::REGIONS))
        {
            return Err("cannot have this region".into());
        }
        Ok(())
    }

    /// Checks that `op` has the attributes that its row requires, and that each is of its kind.
    pub(crate) fn attrs_fit(self, op: OpRef<'_>) -> Result<(), String> {
        if !matches!(op.ctx[op.body[op.id].attrs], AttrKind::Dict(_)) {
            return Err("must have a dictionary as its attributes".into());
        }
        let attrs = op.attrs();
        if let Some(missing) = self.all_attrs().find(|info| info.required && !attrs.has(info.name)) {
            return Err(format!("requires attribute '{}'", missing.name));
        }
        for (key, value) in attrs.all() {
            if let Some(expected) = self.attr(key).and_then(|info| mismatch(op.ctx, info.ty, *value)) {
                return Err(format!("attribute '{key}' must be {expected}"));
            }
        }
        Ok(())
    }
}

/// What `value` should have been, unless it is a `ty`.
fn mismatch(ctx: &Context, ty: AttrType, value: Attr) -> Option<String> {
    let kind = &ctx[value];
    let (fits, expected) = match ty {
        AttrType::Unit => (value == Attr::UNIT, "a unit attribute".into()),
        AttrType::Int(ty) => {
            let width = ctx[ty].bits().unwrap_or(64);
            let is_right = kind.as_int().is_some_and(|value| fits(value, width));
            return (!is_right).then(|| format!("an integer of at most {width} bits"));
        }
        AttrType::Float(_) => (kind.as_float_bits().is_some(), "a floating-point number".into()),
        AttrType::String | AttrType::LocalName => (kind.as_bytes().is_some(), "a string".into()),
        AttrType::Type => (kind.as_type().is_some(), "a type".into()),
        AttrType::Symbol => (kind.as_symbol().is_some(), "a symbol".into()),
        AttrType::Array => (kind.as_array().is_some(), "an array".into()),
        AttrType::Ints(ty) => (
            matches!(kind, AttrKind::Ints { element, .. } if *element == ty),
            "an 'array<...>' of the right integer type".into(),
        ),
        AttrType::Any | AttrType::Metadata(_) => return None,
        AttrType::Record(name) if kind.as_record().is_some_and(|record| record.name == name) => return None,
        AttrType::Record(name) => (false, std::borrow::Cow::from(format!("a '#{name}'"))),
        AttrType::Enum(table) => match kind {
            AttrKind::Enum(found) if std::ptr::eq(found.table, table()) && found.table.has(found.value) => return None,
            _ => (
                false,
                format!("one of: {}", table().cases.iter().map(|case| case.name).collect::<Vec<_>>().join(", ")).into(),
            ),
        },
    };
    (!fits).then(|| expected.into_owned())
}
