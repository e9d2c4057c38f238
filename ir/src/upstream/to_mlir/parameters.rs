//! The attributes of arguments and results.

use super::losses::Loss;
use crate::llvm::attribute::PREFIX;
use crate::upstream::attributes::{ON_ANY, ON_INTEGERS, ON_POINTERS, lists};
use crate::{Attr, Context, Entry, Type, TypeKind};

/// Those that say how a value is passed.
const BINDING: &str = "alignstack nest noext signext swiftasync swifterror swiftself zeroext";

/// The array of dictionaries `list` with what MLIR has of it, unless that is nothing. `types` are
/// those of a function's parameters or result; MLIR does not check a call's.
pub(super) fn rewrite(
    ctx: &Context,
    list: Attr,
    types: Option<&[Type]>,
    lost: &mut Vec<Loss>,
) -> Result<Option<Attr>, String> {
    let mut dicts = Vec::new();
    for (index, &dict) in ctx[list].as_array().unwrap_or(&[]).iter().enumerate() {
        let ty = types.and_then(|types| types.get(index)).map(|&ty| &ctx[ty]);
        let mut kept: Vec<Entry> = Vec::new();
        for entry in ctx.entries(dict).all() {
            match entry.0.strip_prefix(PREFIX) {
                Some(name) if lists(ON_POINTERS, name) && matches!(ty, None | Some(TypeKind::Ptr(_))) => {}
                Some(name) if lists(ON_INTEGERS, name) && matches!(ty, None | Some(TypeKind::Int(_))) => {}
                Some(name) if lists(BINDING, name) => return Err(format!("the parameter attribute '{name}'")),
                Some(name) if !lists(ON_ANY, name) => {
                    // LLVM gives an intrinsic its `immarg`s itself.
                    lost.extend((name != "immarg").then(|| loss(name)));
                    continue;
                }
                _ => {}
            }
            kept.push(entry.clone());
        }
        dicts.push(ctx.dict(kept));
    }
    dicts.resize(types.map_or(dicts.len(), <[_]>::len), Attr::EMPTY_DICT);
    Ok(dicts.iter().any(|&dict| dict != Attr::EMPTY_DICT).then(|| ctx.array(dicts)))
}

fn loss(name: &str) -> Loss {
    match name {
        "passthrough" => "string attributes of a parameter".into(),
        _ => format!("parameter attribute '{name}'").into(),
    }
}

/// Counts all of `list` as lost, but for the entries with the key `kept`.
pub(super) fn lose_all(ctx: &Context, list: Attr, kept: &str, lost: &mut Vec<Loss>) {
    let entries = ctx[list].as_array().unwrap_or(&[]).iter().flat_map(|&dict| ctx.entries(dict).all());
    lost.extend(entries.filter(|entry| entry.0 != kept).map(|entry| loss(entry.0.trim_start_matches(PREFIX))));
}
