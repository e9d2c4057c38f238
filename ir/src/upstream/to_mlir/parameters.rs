//! The attributes of arguments and results.

use crate::llvm::attribute::{PASSTHROUGH, PREFIX};
use crate::llvm::hints::{self, Hint};
use crate::llvm::key_name;
use crate::upstream::attributes::{ON_ANY, ON_INTEGERS, ON_POINTERS, lists};
use crate::{Attr, Context, Entry, Type, TypeKind};

pub(super) const ARGUMENTS: &str = key_name::ARG_ATTRS;
pub(super) const RESULTS: &str = key_name::RES_ATTRS;
pub(super) const ALIGN: &str = "llvm.align";
const ELEMENT_TYPE: &str = "elementtype";

/// What MLIR's op has a place for.
#[derive(Clone, Copy)]
pub(super) enum Room<'a> {
    /// What MLIR allows on the parameters of a function, which have these types.
    Parameters(&'a [Type]),
    /// What it allows on the result of a function.
    Result(Type),
    /// All that MLIR has, on this many arguments. It does not check a call's types.
    Call(usize),
    /// The types that the operands of inline assembly point to.
    Assembly,
}

impl Room<'_> {
    /// The attribute `entry` of the argument at `index`, as MLIR has it.
    fn keep(self, ctx: &Context, index: usize, entry: &Entry) -> Option<Entry> {
        let Some(name) = entry.0.strip_prefix(PREFIX) else {
            // It belongs to another dialect.
            return (!matches!(self, Self::Assembly | Self::Call(0))).then(|| entry.clone());
        };
        let is_kept = match self {
            Self::Assembly => return (name == ELEMENT_TYPE).then(|| (ELEMENT_TYPE.into(), entry.1)),
            Self::Call(count) => {
                index < count && [ON_ANY, ON_POINTERS, ON_INTEGERS].iter().any(|list| lists(list, name))
            }
            Self::Parameters(types) => types.get(index).is_some_and(|&ty| suits(name, &ctx[ty])),
            Self::Result(ty) => name != "alignstack" && suits(name, &ctx[ty]),
        };
        is_kept.then(|| entry.clone())
    }
}

/// Whether MLIR lets a function's parameter of type `ty` have the attribute `name`.
fn suits(name: &str, ty: &TypeKind) -> bool {
    match ty {
        _ if lists(ON_ANY, name) => true,
        TypeKind::Ptr(_) => lists(ON_POINTERS, name),
        TypeKind::Int(_) => lists(ON_INTEGERS, name),
        _ => false,
    }
}

/// The array of dictionaries `list` with what there is room for, unless that is nothing.
pub(super) fn rewrite(ctx: &Context, list: Attr, room: Room<'_>, lost: &mut Vec<Hint>) -> Result<Option<Attr>, String> {
    let mut dicts = Vec::new();
    for (index, &dict) in ctx[list].as_array().unwrap_or(&[]).iter().enumerate() {
        let mut kept: Vec<Entry> = Vec::new();
        for entry in ctx.entries(dict).all() {
            match (room.keep(ctx, index, entry), entry.0.strip_prefix(PREFIX)) {
                (Some(entry), _) => kept.push(entry),
                (None, None) => lost.push(hints::foreign_attribute(&entry.0)),
                // Only an intrinsic's declaration can have it, and LLVM puts it back.
                (None, Some("immarg")) if matches!(room, Room::Parameters(_)) => {}
                (None, Some(_)) if entry.0 == PASSTHROUGH => {
                    let first = ctx[entry.1].as_array().and_then(<[_]>::first);
                    let name = first.map(|&item| super::passthrough::name_and_value(ctx, item).0);
                    return Err(format!("the string attribute '{}' of a parameter", name.unwrap_or_default()));
                }
                (None, Some(name)) => lost.push(hints::parameter_attribute(name)?),
            }
        }
        dicts.push(ctx.dict(kept));
    }
    if let Room::Parameters(types) = room {
        dicts.resize(types.len(), Attr::EMPTY_DICT);
    }
    Ok(dicts.iter().any(|&dict| dict != Attr::EMPTY_DICT).then(|| ctx.array(dicts)))
}

/// The keys of all attributes in the array of dictionaries `list`.
pub(super) fn keys(ctx: &Context, list: Attr) -> impl Iterator<Item = &str> {
    let dicts = ctx[list].as_array().unwrap_or(&[]);
    dicts.iter().flat_map(|&dict| ctx.entries(dict).all()).map(|entry| entry.0.as_str())
}
