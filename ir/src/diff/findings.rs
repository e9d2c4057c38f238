//! Saying in words what differs between two forms of a line, for counts by kind.

use std::collections::BTreeMap;

use super::digest::{Digest, Id, mix};
use super::graph::Entity;
use super::listing::{Line, Listing};
use super::pairing::Pairing;
use super::rows::Row;
use super::{Action, Kind, NEW, OLD};
use crate::llvm::{LlvmOp, ModuleFlag, attachment, attribute, key, key_name};
use crate::walk::Item;
use crate::{Attr, AttrKind, Context, Field, Md, NodeKind};

/// The module flags that only say how to write debug info.
pub(super) const DEBUG_FLAGS: [&str; 6] =
    ["Debug Info Version", "Dwarf Version", "DWARF64", "CodeView", "CodeViewGHash", "debug-info-assignment-tracking"];
const DEBUG_ATTACHMENTS: [&[u8]; 4] = [b"call_target", b"dbg", b"DIAssignID", b"heapallocsite"];
const ATTRIBUTE_KEYS: [&str; 6] = [
    key_name::PASSTHROUGH,
    key_name::TARGET_SPECIFIC_ATTRS,
    key_name::ARG_ATTRS,
    key_name::RES_ATTRS,
    key_name::MEMORY_EFFECTS,
    key_name::VSCALE_RANGE,
];

/// A sort of difference, and how often it occurs in one row.
pub(super) type Count = (Kind, String, Action, usize);

/// The kind of metadata that `key` attaches.
fn attached(key: &str) -> Option<Vec<u8>> {
    let marker = attachment::MARKERS.iter().find(|marker| marker.1 == key).map(|marker| marker.0.into());
    marker.or(attachment::kind(key).map(Into::into))
}

/// The kind of an op's attribute, unless it is part of what the op does.
pub(super) fn kind_of_key(key: &str) -> Option<Kind> {
    match attached(key) {
        Some(kind) if DEBUG_ATTACHMENTS.contains(&&*kind) => Some(Kind::DebugInfo),
        Some(_) => Some(Kind::Metadata),
        None => ATTRIBUTE_KEYS.contains(&key).then_some(Kind::Attributes),
    }
}

pub(super) fn kind_of_named_metadata(name: &[u8]) -> Kind {
    if name.starts_with(b"llvm.dbg.") || name == b"llvm.gcov" { Kind::DebugInfo } else { Kind::Metadata }
}

/// Whether `md` is a loop's id that only says where the loop is.
fn has_only_locations(ctx: &Context, md: Md) -> bool {
    let is_location = |field: &Field| field.as_node().is_some_and(|child| ctx[child].kind == NodeKind::Location);
    let rest = ctx[md].fields.strip_prefix(&[Field::Node(md)]);
    rest.is_some_and(|rest| !rest.is_empty() && rest.iter().all(is_location))
}

/// The kind of a change to a node. A tuple is debug info if it belongs to that, or if only that changed in it.
pub(super) fn kind_of_node(pairing: &Pairing<'_>, pair: [Id; 2], differing: &[(usize, Id)]) -> Kind {
    const MOST_TUPLES: usize = 8;
    let is_debug = |side: usize, id: Id| pairing.graphs[side].node(id).is_some_and(|node| node.kind != NodeKind::Tuple);
    let graph = &pairing.graphs[NEW];
    let mut owners = std::iter::successors(Some(pair[NEW]), |&id| graph.node(id).map(|_| graph[id].parent));
    let belongs = owners.by_ref().take(MOST_TUPLES).any(|id| match graph.entity(id) {
        Entity::Top(op) => op.attrs().bytes(key::METADATA_NAME).map(kind_of_named_metadata) == Some(Kind::DebugInfo),
        _ => is_debug(NEW, id),
    });
    let only_debug_changed = !differing.is_empty() && differing.iter().all(|&(side, id)| is_debug(side, id));
    if belongs || only_debug_changed { Kind::DebugInfo } else { Kind::Metadata }
}

/// What differs in a row.
pub(super) fn of_row<'m>(pairing: &Pairing<'m>, listings: [Option<&Listing<'m>>; 2], row: Row) -> Vec<Count> {
    let mut aspects = Aspects { pairing, side: OLD, hashes: BTreeMap::new() };
    let is_paired = row.lines.iter().all(Option::is_some);
    for side in [OLD, NEW] {
        if let Some((listing, line)) = listings[side].zip(row.lines[side]) {
            aspects.side = side;
            aspects.add_line(listing, listing.lines[line], is_paired, row.has_same_uses);
        }
    }
    let mut counts = Vec::new();
    for ((kind, what), [mut old, mut new]) in aspects.hashes {
        old.sort_unstable();
        new.sort_unstable();
        let lacking = |these: &[u64], those: &[u64]| these.iter().filter(|it| those.binary_search(it).is_err()).count();
        let (removed, added) = (lacking(&old, &new), lacking(&new, &old));
        let changed = removed.min(added);
        let actions =
            [(Action::Removed, removed - changed), (Action::Added, added - changed), (Action::Changed, changed)];
        counts.extend(actions.into_iter().filter(|it| it.1 > 0).map(|(action, n)| (kind, what.clone(), action, n)));
    }
    counts
}

/// The parts of a row's two lines, each as a hash under its kind and name.
struct Aspects<'a, 'm> {
    pairing: &'a Pairing<'m>,
    side: usize,
    hashes: BTreeMap<(Kind, String), [Vec<u64>; 2]>,
}

impl<'m> Aspects<'_, 'm> {
    fn add(&mut self, kind: Kind, what: impl Into<String>, hash: u64) {
        self.hashes.entry((kind, what.into())).or_default()[self.side].push(hash);
    }

    fn hash(&self, attr: Attr) -> u64 {
        let mut digest = Digest::default();
        self.pairing.graphs[self.side].digester.add(&mut digest, Item::Attr(attr));
        self.pairing.resolve(self.side, &digest)
    }

    fn add_line(&mut self, listing: &Listing<'m>, line: Line<'m>, is_paired: bool, has_same_uses: bool) {
        let (ctx, digester) = (listing.ctx, &self.pairing.graphs[self.side].digester);
        let (kind, noun) = match line {
            Line::Property((key, value)) => {
                return self.add(Kind::Module, key.trim_start_matches("llvm."), self.hash(*value));
            }
            Line::Header(op) => match op.cast() {
                Some(LlvmOp::ModuleFlags) => return self.add_flags(ctx, op.attrs().array(key::FLAGS)),
                Some(LlvmOp::NamedMetadata) => {
                    let name = op.attrs().bytes(key::METADATA_NAME).unwrap_or_default();
                    let nodes = op.attrs().get(key::NODES).map_or(0, |nodes| self.hash(nodes));
                    return self.add(kind_of_named_metadata(name), format!("!{}", name.escape_ascii()), nodes);
                }
                _ => (Kind::Symbols, super::titles::noun(op).into()),
            },
            Line::Label(_) => (Kind::Code, "block".into()),
            Line::Phi(..) => (Kind::Code, "phi".into()),
            Line::Op(op) if listing.body[op].kind.is_debug_record() => (Kind::DebugInfo, "debug record".into()),
            Line::Op(op) => (Kind::Code, listing.op(op).name().trim_start_matches("llvm.").to_owned()),
        };
        if !is_paired {
            return self.add(kind, noun, 0);
        }
        let code = self.pairing.resolve(self.side, &listing.digest_code(digester, line).digest);
        let part = if kind == Kind::Symbols { "form" } else { "operands" };
        self.add(kind, format!("{part} of {noun}"), mix((code, (!has_same_uses).then_some(self.side))));
        let named = if matches!(line, Line::Label(_)) { "name of a block" } else { "name of a value" };
        for (index, name) in listing.names(line).into_iter().enumerate() {
            name.into_iter().for_each(|name| self.add(Kind::Names, named, mix((index, &ctx[name]))));
        }
        if listing.location(line).debug(ctx).is_some() {
            let mut location = Digest::default();
            digester.add_location(&mut location, listing.location(line));
            self.add(Kind::DebugInfo, "location", self.pairing.resolve(self.side, &location));
        }
        for (key, value) in listing.entries(line) {
            match (kind_of_key(key), attached(key)) {
                (Some(Kind::Attributes), _) => self.add_attributes(ctx, key, *value),
                _ if ctx[*value].as_node().is_some_and(|md| has_only_locations(ctx, md)) => {
                    self.add(Kind::DebugInfo, "location of a loop", self.hash(*value));
                }
                (Some(kind), Some(name)) => self.add(kind, format!("!{}", name.escape_ascii()), self.hash(*value)),
                _ => self.add(kind, format!("{} of {noun}", key.trim_end_matches('_')), self.hash(*value)),
            }
        }
    }

    fn add_flags(&mut self, ctx: &Context, flags: Option<&[Attr]>) {
        for &attr in flags.unwrap_or_default() {
            let key = ModuleFlag::from_attr(ctx, attr).map(|flag| flag.key.escape_ascii().to_string());
            let key = key.unwrap_or_default();
            let kind = if DEBUG_FLAGS.contains(&key.as_str()) { Kind::DebugInfo } else { Kind::Metadata };
            self.add(kind, format!("module flag '{key}'"), self.hash(attr));
        }
    }

    fn add_attributes(&mut self, ctx: &Context, key: &str, value: Attr) {
        let Some(items) = ctx[value].as_array() else { return self.add(Kind::Attributes, key, self.hash(value)) };
        for (index, &item) in items.iter().enumerate() {
            if let AttrKind::Dict(entries) = &ctx[item] {
                for (name, value) in entries {
                    let hash = mix((key, index, self.hash(*value)));
                    self.add(Kind::Attributes, name.trim_start_matches(attribute::PREFIX), hash);
                }
            } else {
                let mut name = ctx[item].as_bytes();
                ctx[item].for_each_child(|part| name = name.or(ctx[part].as_bytes()));
                self.add(Kind::Attributes, name.unwrap_or_default().escape_ascii().to_string(), self.hash(item));
            }
        }
    }
}
