//! Metadata attachments as attributes of ops and block arguments in a marked module.
//!
//! `!kind` has the key `md.kind`, or MLIR's key where the table below has one. The value is a node,
//! or an array of nodes where a global has several of one kind. An instruction's `!dbg` is its
//! location; a function's or global's is `md.dbg`.

use std::borrow::Cow;

use smallvec::SmallVec;
use smol_str::SmolStrBuilder;

use crate::llvm::key_name;
use crate::{Attr, AttrKind, Context, Entry, Field, Md, Name, Node, NodeKind, Type};

const PREFIX: &str = "md.";

/// LLVM's kind, MLIR's key, and whether MLIR wraps the one node in an array.
const MLIR_KEYS: [(&str, &str, bool); 2] = [("llvm.loop", "loop_annotation", false), ("tbaa", "tbaa", true)];

/// The kinds whose node is always the empty tuple, and the unit attribute that stands for each on
/// the ops that have it.
pub const MARKERS: [(&str, &str); 2] = [("invariant.load", "invariant"), ("invariant.group", "invariantGroup")];

/// The key for attachments of `kind`. Bytes that are not plain ASCII are written `\XX`.
pub fn key(kind: &[u8]) -> Name {
    if let Some(row) = MLIR_KEYS.iter().find(|row| row.0.as_bytes() == kind) {
        return Name::new_static(row.1);
    }
    let mut key = SmolStrBuilder::new();
    key.push_str(PREFIX);
    for &byte in kind {
        match byte {
            b' '..=b'~' if byte != b'\\' => key.push(byte.into()),
            _ => key.push_str(&format!("\\{byte:02X}")),
        }
    }
    key.finish()
}

/// The kind of attachment that `key` stands for, if it stands for one.
pub fn kind(key: &str) -> Option<Cow<'_, [u8]>> {
    let Some(escaped) = key.strip_prefix(PREFIX) else {
        let kind = MLIR_KEYS.iter().find(|row| row.1 == key).map(|row| row.0);
        return kind.or((key == key_name::BRANCH_WEIGHTS).then_some("prof")).map(|kind| kind.as_bytes().into());
    };
    let mut parts = escaped.as_bytes().split(|&byte| byte == b'\\');
    let mut kind = Cow::from(parts.next()?);
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        kind.to_mut().extend(hex::decode(digits).ok()?.iter().chain(rest));
    }
    Some(kind)
}

/// The entry that attaches `nodes` under `kind`. Plain branch weights become MLIR's
/// `branch_weights = array<i32: ...>`, so the nodes must be filled in already.
pub fn entry(ctx: &Context, kind: &[u8], nodes: &[Md]) -> Entry {
    let weights = if let (b"prof", &[only]) = (kind, nodes) { weights_entry(ctx, &ctx[only]) } else { None };
    weights.unwrap_or_else(|| entry_of_nodes(ctx, kind, nodes))
}

/// As [`entry`] for what is not plain branch weights. It does not look at the nodes.
#[doc(hidden)]
pub fn entry_of_nodes(ctx: &Context, kind: &[u8], nodes: &[Md]) -> Entry {
    let value = match nodes {
        &[only] if !MLIR_KEYS.iter().any(|row| row.2 && row.0.as_bytes() == kind) => ctx.node_attr(only),
        _ => ctx.array(nodes.iter().map(|&md| ctx.node_attr(md))),
    };
    (key(kind), value)
}

/// The nodes that an attachment's value stands for; `None` if it is not such a value.
pub fn nodes(ctx: &Context, value: Attr) -> Option<SmallVec<[Md; 2]>> {
    match &ctx[value] {
        AttrKind::Node(md) => Some([*md].into_iter().collect()),
        AttrKind::Array(items) => items.iter().map(|&item| ctx[item].as_node()).collect(),
        AttrKind::Ints { element: Type::I32, values } => {
            let weights = values.iter().map(|&weight| Field::Const(ctx.int(Type::I32, weight)));
            Some(
                [ctx.tuple([Field::Str(ctx.str(key_name::BRANCH_WEIGHTS))].into_iter().chain(weights))]
                    .into_iter()
                    .collect(),
            )
        }
        _ => None,
    }
}

/// The first node that the dictionary `attrs` attaches under `kind`.
pub fn get(ctx: &Context, attrs: Attr, kind: &str) -> Option<Md> {
    let entries = ctx.entries(attrs).all();
    let entry = entries.iter().find(|entry| self::kind(&entry.0).is_some_and(|found| *found == *kind.as_bytes()))?;
    nodes(ctx, entry.1)?.first().copied()
}

/// The dictionary `attrs` with `nodes` as all that it attaches under `kind`.
pub fn set(ctx: &Context, attrs: Attr, kind: &str, nodes: &[Md]) -> Attr {
    let entries = ctx.entries(attrs).all().iter();
    let others = entries.filter(|entry| self::kind(&entry.0).is_none_or(|found| *found != *kind.as_bytes()));
    ctx.dict(others.cloned().chain((!nodes.is_empty()).then(|| entry(ctx, kind.as_bytes(), nodes))))
}

/// The entry for a `!prof` of `node`, if that is plain branch weights.
#[doc(hidden)]
pub fn weights_entry(ctx: &Context, node: &Node) -> Option<Entry> {
    let (name, weights) = node.fields.split_first().filter(|_| node.kind == NodeKind::Tuple && !node.distinct)?;
    (ctx[name.as_str()?] == *key_name::BRANCH_WEIGHTS.as_bytes()).then_some(())?;
    let weight =
        |field: &Field| Some(&ctx[field.as_const()?]).filter(|kind| kind.own_type() == Some(Type::I32))?.as_i64();
    let weights: Vec<i64> = weights.iter().map(weight).collect::<Option<_>>()?;
    Some((Name::new_static(key_name::BRANCH_WEIGHTS), ctx.ints(Type::I32, weights)))
}
