//! The dictionaries and locations that bodies use: listed in parallel, rewritten once each, and put back.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::MLIR;
use super::attributes::Holder;
use super::locations::Locations;
use super::metadata::Nodes;
use crate::llvm::hints;
use crate::llvm::losses::Losses;
use crate::{
    Attr, Block, Body, Context, DebugLoc, Diagnostic, Location, Md, MlirLocation, Module, Op, OpKind, OpRef, Symbol,
    Traits,
};

/// A dictionary, and the kind of op that has it.
type Key = (OpKind, Attr);

/// MLIR's form of each dictionary; `None` if its ops are left out.
pub(super) type Dictionaries = FxHashMap<Key, Option<Attr>>;

/// A scope, and the call that it was inlined at.
type Frame = (Md, Option<Md>);

enum Use {
    /// The first op that has a dictionary.
    Dictionary(Op),
    Location(Frame),
}

/// What one function needs from the rest of its module.
pub(super) struct Uses {
    owner: Op,
    /// Each at its first use, in the order of MLIR's exporter.
    first: Vec<Use>,
    counts: FxHashMap<Key, usize>,
    /// The intrinsics that have an op, and are still called or named.
    pub intrinsics: Vec<Symbol>,
    /// The intrinsics of which a call has become an op.
    pub replaced_intrinsics: Vec<Symbol>,
    pub losses: Losses,
}

fn key(body: &Body, op: Op) -> Option<Key> {
    let data = &body[op];
    (data.attrs != Attr::EMPTY_DICT && !data.kind.has(Traits::CONSTANT)).then_some((data.kind, data.attrs))
}

impl Uses {
    pub fn new(owner: Op) -> Self {
        let (first, counts, intrinsics, replaced_intrinsics, losses) = Default::default();
        Self { owner, first, counts, intrinsics, replaced_intrinsics, losses }
    }

    /// Lists what `body` uses, with its blocks in `order`.
    pub fn collect(&mut self, ctx: &Context, body: &Body, order: &[Block]) {
        let (mut frames, mut last, mut atoms, mut implicit) = (FxHashSet::default(), None, 0, 0);
        let mut new_frame = |location: Location| {
            let location = location.debug(ctx)?;
            atoms += usize::from(location.atom_group != 0);
            implicit += usize::from(location.implicit);
            let frame = (location.scope, location.inlined_at);
            (last.replace(frame) != Some(frame) && frames.insert(frame)).then_some(Use::Location(frame))
        };
        for &block in order {
            let arguments = body.arguments(block).iter().filter_map(|&value| body.argument(value));
            self.first.extend(arguments.filter_map(|argument| new_frame(argument.location)));
            for op in body.ops_in(block) {
                self.first.extend(new_frame(body[op].location));
                if let Some(key) = key(body, op) {
                    let count = self.counts.entry(key).or_default();
                    self.first.extend((*count == 0).then_some(Use::Dictionary(op)));
                    *count += 1;
                }
            }
        }
        self.losses.add(hints::debug_info("DILocation field 'atomGroup'"), atoms);
        self.losses.add(hints::debug_info("DILocation field 'isImplicitCode'"), implicit);
    }
}

/// Makes the attributes for all that `functions` use.
pub(super) fn rewrite_all(
    module: &Module,
    functions: Vec<Uses>,
    nodes: &mut Nodes,
) -> Result<Dictionaries, Diagnostic> {
    let (ctx, mut dicts, mut lossy) = (&module.ctx, Dictionaries::default(), FxHashMap::default());
    for uses in functions {
        let owner = module.op(uses.owner);
        let Some(body) = owner.inner() else { continue };
        for used in uses.first {
            let op = match used {
                Use::Dictionary(op) => op,
                Use::Location((scope, inlined_at)) => {
                    nodes.prepare_location(ctx, scope, inlined_at);
                    continue;
                }
            };
            let key = (body[op].kind, body[op].attrs);
            if let Entry::Vacant(slot) = dicts.entry(key) {
                let (holder, mut lost) = (Holder { kind: key.0, has_body: false }, Vec::new());
                let dict = nodes.dictionary(ctx, holder, key.1, &mut lost);
                slot.insert(dict.map_err(|what| MLIR.refuse(owner, body.op(ctx, op), what))?);
                lossy.extend((!lost.is_empty()).then_some((key, (lost, 0))));
            }
            lossy.entry(key).and_modify(|(_, count)| *count += uses.counts[&key]);
        }
        nodes.losses.merge(uses.losses);
    }
    for (lost, count) in lossy.into_values() {
        lost.into_iter().for_each(|loss| nodes.losses.add(loss, count));
    }
    Ok(dicts)
}

/// Gives the ops of `body`, which is that of `owner`, MLIR's dictionaries and locations.
pub(super) fn apply(owner: OpRef<'_>, body: &mut Body, dicts: &Dictionaries, locations: &Locations) {
    let ctx = owner.ctx;
    // In a subprogram, an op or phi written without a location would get the line that it stands on.
    let unknown = (owner.location() != Location::Unknown).then(|| Location::Mlir(ctx.location(MlirLocation::Unknown)));
    let mut last: Option<(DebugLoc, Option<Location>)> = None;
    let mut rewrite = |location: Location| {
        let debug = location.debug(ctx)?;
        let known = last.filter(|last| last.0 == debug);
        last.insert(known.unwrap_or_else(|| (debug, locations.get(ctx, debug).map(Location::Mlir)))).1
    };
    let own = |location| if let Location::Mlir(_) = location { location } else { Location::Unknown };
    let mut next_block = body.entry();
    while let Some(block) = next_block {
        let fallback = unknown.filter(|_| body.entry() != Some(block));
        for index in 0..body.arguments(block).len() {
            if let Some(argument) = body.argument_mut(body.arguments(block)[index]) {
                argument.location = rewrite(argument.location).or(fallback).unwrap_or(own(argument.location));
            }
        }
        let mut next = body.first_op(block);
        while let Some(op) = next {
            next = body.next_op(op);
            let fallback = unknown.filter(|_| !body[op].kind.has(Traits::CONSTANT));
            body[op].location = rewrite(body[op].location).or(fallback).unwrap_or(own(body[op].location));
            match key(body, op).and_then(|key| dicts.get(&key)) {
                Some(&Some(attrs)) => body[op].attrs = attrs,
                Some(None) => body.remove_op(op),
                None => {}
            }
        }
        next_block = body.next_block(block);
    }
}
