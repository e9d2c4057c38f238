//! Checks that each attribute of a function or call suits its place, and the type that it describes.

use crate::llvm::attribute::{Class, PREFIX};
use crate::llvm::checks::{Outcome, require};
use crate::llvm::{Call, key};
use crate::{Attr, Context, OpRef, Type, TypeKind};

/// The types that an attribute of a value can describe.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Any,
    /// Any but `!llvm.void`.
    Value,
    Pointer,
    /// A pointer, or a vector of them.
    Pointers,
    Integer,
    /// An integer, or a vector of them.
    Integers,
    Floats,
}

/// Where an attribute of a value can stand, beside on a parameter.
#[derive(Clone, Copy, PartialEq)]
enum Also {
    Nowhere,
    OnResult,
    /// On a function too, and for some on a result.
    Anywhere,
}

/// What `Attributes.td` and LLVM's verifier say of the attributes of values. All others are of functions.
fn rule(name: &str) -> Option<(Subject, Also)> {
    Some(match name {
        "noundef" => (Subject::Value, Also::OnResult),
        "inreg" | "noext" => (Subject::Any, Also::OnResult),
        "nonnull" | "noalias" | "dereferenceable" | "dereferenceable_or_null" | "elementtype" => {
            (Subject::Pointer, Also::OnResult)
        }
        "align" => (Subject::Pointers, Also::OnResult),
        "signext" | "zeroext" => (Subject::Integer, Also::OnResult),
        "range" => (Subject::Integers, Also::OnResult),
        "nofpclass" => (Subject::Floats, Also::OnResult),
        "allocptr" | "byref" | "byval" | "captures" | "dead_on_return" | "dead_on_unwind" | "inalloca"
        | "initializes" | "nocapture" | "readnone" | "readonly" | "sret" | "swifterror" | "writable" => {
            (Subject::Pointer, Also::Nowhere)
        }
        "allocalign" => (Subject::Integer, Also::Nowhere),
        "immarg" | "nest" | "returned" | "swiftasync" | "swiftself" | "writeonly" => (Subject::Any, Also::Nowhere),
        "alignstack" | "nofree" | "preallocated" => (Subject::Any, Also::Anywhere),
        _ => return None,
    })
}

impl Subject {
    fn takes(self, ctx: &Context, ty: Type) -> bool {
        match self {
            Self::Any => true,
            Self::Value => ty != Type::VOID,
            Self::Pointer => matches!(ctx[ty], TypeKind::Ptr(_)),
            Self::Pointers => matches!(ctx[ctx.scalar_type(ty)], TypeKind::Ptr(_)),
            Self::Integer => matches!(ctx[ty], TypeKind::Int(_)),
            Self::Integers => matches!(ctx[ctx.scalar_type(ty)], TypeKind::Int(_)),
            Self::Floats => may_be_floats(ctx, ty),
        }
    }
}

/// Whether `ty` is a floating-point type, or begins with one.
fn may_be_floats(ctx: &Context, ty: Type) -> bool {
    let is_aggregate =
        |&ty: &Type| matches!(ctx[ty], TypeKind::Array { .. } | TypeKind::Vector { .. } | TypeKind::Struct { .. });
    let firsts = std::iter::successors(Some(ty), |ty| ctx[*ty].children().next().filter(|_| is_aggregate(ty)));
    firsts.last().is_some_and(|first| matches!(ctx[first], TypeKind::Float(_)))
}

fn is_statepoint(call: Call<'_>) -> bool {
    call.intrinsic().is_some_and(|name| name.starts_with(b"llvm.experimental.gc.statepoint"))
}

/// Checks the attributes of the parameters and result of `op`, a function or call, against their types.
#[inline]
pub(super) fn verify_values(op: OpRef<'_>, params: impl Iterator<Item = Type>, result: Type) -> Outcome {
    let (ctx, attrs) = (op.ctx, op.attrs());
    let (mut returned, mut sret) = (0, 0);
    for (place, (&dict, ty)) in attrs.array(key::ARG_ATTRS).unwrap_or_default().iter().zip(params).enumerate() {
        for name in names(ctx, dict) {
            verify_value(ctx, name, ty, false).map_err(|why| format!("has '{name}' on argument #{place}, {why}"))?;
            if name == "returned" {
                returned += 1;
                let may_convert = |ty: Type| matches!(ctx[ty], TypeKind::Vector { .. } | TypeKind::X86Amx);
                let fits = ty == result || (may_convert(ty) && may_convert(result));
                require!(returned == 1 && fits, "can have 'returned' only on one argument, of the result's type");
            } else if name == "sret" {
                sret += 1;
                // A statepoint passes on another call's arguments, after its own.
                let may_be_later = || Call::of(op).is_some_and(is_statepoint);
                require!(
                    sret == 1 && (place < 2 || may_be_later()),
                    "can have 'sret' only on one of its first two arguments"
                );
            }
        }
    }
    for name in attrs.array(key::RES_ATTRS).unwrap_or_default().iter().flat_map(|&dict| names(ctx, dict)) {
        verify_value(ctx, name, result, true).map_err(|why| format!("has '{name}' on its result, {why}"))?;
    }
    Ok(())
}

fn names(ctx: &Context, dict: Attr) -> impl Iterator<Item = &str> {
    ctx.entries(dict).all().iter().filter_map(|entry| entry.0.strip_prefix(PREFIX))
}

#[inline]
fn verify_value(ctx: &Context, name: &str, ty: Type, is_result: bool) -> Outcome {
    let Some((subject, also)) = rule(name) else {
        require!(Class::of(name.as_bytes()).is_none(), "but it is an attribute of functions");
        return Ok(());
    };
    require!(!is_result || also != Also::Nowhere, "but it is an attribute of arguments");
    require!(subject.takes(ctx, ty), "whose type '{}' cannot have it", ctx.show_type(ty));
    Ok(())
}

/// Checks the `passthrough` of a function or call.
pub(super) fn verify_own(ctx: &Context, list: Attr) -> Outcome {
    let name = |&item: &Attr| ctx[ctx[item].as_array().and_then(|pair| pair.first().copied()).unwrap_or(item)].as_str();
    let names = || ctx[list].as_array().unwrap_or_default().iter().filter_map(name);
    let is_of_values =
        |name: &&str| Class::of(name.as_bytes()).and(rule(name)).is_some_and(|rule| rule.1 != Also::Anywhere);
    if let Some(name) = names().find(is_of_values) {
        return Err(format!("has '{name}' on itself, but it is an attribute of arguments"));
    }
    require!(
        names().all(|name| name != "optnone") || names().any(|name| name == "noinline"),
        "needs 'noinline' beside 'optnone'"
    );
    Ok(())
}
