//! MLIR's locations as debug locations. A location takes its scope from the nearest `fused<scope>`
//! around it, and otherwise from its function.

use rustc_hash::{FxHashMap, FxHashSet};

use super::metadata::Nodes;
use crate::limits::COMPOSITE_LOCATIONS;
use crate::{Attr, Context, DebugLoc, Md, MlirLocation, NodeKind};

/// Turns locations into debug locations, once the nodes of their scopes are made.
pub(super) struct Locations<'a> {
    ctx: &'a Context,
    nodes: &'a Nodes,
    done: FxHashMap<(Attr, Option<Md>, Option<Md>), Option<DebugLoc>>,
    /// The node of each call that something is inlined at.
    calls: FxHashMap<DebugLoc, Md>,
}

impl<'a> Locations<'a> {
    pub fn new(ctx: &'a Context, nodes: &'a Nodes) -> Self {
        Self { ctx, nodes, done: FxHashMap::default(), calls: FxHashMap::default() }
    }

    /// The first subprogram that is fused into `location`.
    pub fn subprogram(&self, location: Attr) -> Option<Md> {
        let (mut pending, mut seen) = (vec![location], FxHashSet::default());
        while let Some(attr) = pending.pop() {
            let Some(location) = self.ctx[attr].as_location().filter(|_| seen.insert(attr)) else { continue };
            if let Some(scope) = self.scope_of(location).filter(|&md| self.ctx[md].kind == NodeKind::Subprogram) {
                return Some(scope);
            }
            pending.extend(location.children().rev());
        }
        None
    }

    /// Fails if so many locations were asked for that the last ones were not made.
    pub fn check(&self) -> Result<(), String> {
        Ok(COMPOSITE_LOCATIONS.check(self.done.len() as u64)?)
    }

    fn scope_of(&self, location: &MlirLocation) -> Option<Md> {
        let MlirLocation::Fused { metadata: Some(metadata), .. } = location else { return None };
        self.nodes.find(*metadata).filter(|&md| is_local_scope(self.ctx, md))
    }

    /// The debug location for `attr` in `scope`, if it can have one.
    pub fn debug_location(&mut self, attr: Attr, scope: Option<Md>, inlined_at: Option<Md>) -> Option<DebugLoc> {
        let ctx = self.ctx;
        let location = ctx[attr].as_location()?;
        let scope = self.scope_of(location).or(scope);
        let plain = |location: &MlirLocation| match *location {
            MlirLocation::File { line, column, .. } => {
                Some(scope.map(|scope| DebugLoc { inlined_at, ..at(scope, line as usize, column as usize) }))
            }
            MlirLocation::Unknown => Some(None),
            _ => None,
        };
        let simple = match location {
            MlirLocation::Fused { children, .. } if children.len() == 1 => plain(ctx[children[0]].as_location()?),
            _ => plain(location),
        };
        let key = (attr, scope, inlined_at);
        simple.or_else(|| self.done.get(&key).copied()).unwrap_or_else(|| {
            self.check().ok()?;
            let debug = crate::recurse(|| self.debug_location_of_parts(location, scope, inlined_at));
            self.done.insert(key, debug);
            debug
        })
    }

    fn debug_location_of_parts(
        &mut self,
        location: &MlirLocation,
        scope: Option<Md>,
        inlined_at: Option<Md>,
    ) -> Option<DebugLoc> {
        let ctx = self.ctx;
        match *location {
            MlirLocation::Name { child, .. } => self.debug_location(child?, scope, inlined_at),
            MlirLocation::CallSite { callee, caller } => {
                let call = self
                    .debug_location(caller, scope, inlined_at)
                    .or_else(|| DebugLoc::from_node(&ctx[inlined_at?]))?;
                let node = *self.calls.entry(call).or_insert_with(|| ctx.node(call.to_node()));
                self.debug_location(callee, None, Some(node)).or(Some(call))
            }
            MlirLocation::Fused { ref children, .. } => {
                let known = children.iter().filter(|&&child| ctx[child].as_location() != Some(&MlirLocation::Unknown));
                known
                    .map(|&child| self.debug_location(child, scope, inlined_at))
                    .reduce(|a, b| Some(merge(ctx, a?, b?)))?
            }
            MlirLocation::Unknown | MlirLocation::File { .. } => None,
        }
    }
}

/// A plain location. LLVM reads a column that is too large as none.
pub(super) fn at(scope: Md, line: usize, column: usize) -> DebugLoc {
    DebugLoc::new(scope, line.try_into().unwrap_or(0), column.try_into().unwrap_or(0))
}

fn is_local_scope(ctx: &Context, md: Md) -> bool {
    matches!(ctx[md].kind, NodeKind::Subprogram | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile)
}

/// The scopes from `scope` out to its subprogram.
fn enclosing(ctx: &Context, scope: Md) -> impl Iterator<Item = Md> {
    let outer = |&md: &Md| ctx[md].get_or_null("scope").as_node().filter(|_| ctx[md].kind != NodeKind::Subprogram);
    std::iter::successors(Some(scope), outer).take_while(|&md| is_local_scope(ctx, md))
}

/// The location of an op that stands for two: all that they agree on, from the outermost call in.
fn merge(ctx: &Context, first: DebugLoc, second: DebugLoc) -> DebugLoc {
    let frames = |innermost: DebugLoc| -> Vec<DebugLoc> {
        std::iter::successors(Some(innermost), |frame| DebugLoc::from_node(&ctx[frame.inlined_at?])).collect()
    };
    let mut merged: Option<DebugLoc> = None;
    for (a, b) in frames(first).into_iter().rev().zip(frames(second).into_iter().rev()) {
        let around_a: FxHashSet<Md> = enclosing(ctx, a.scope).collect();
        let Some(scope) = enclosing(ctx, b.scope).find(|scope| around_a.contains(scope)) else { break };
        let line = if a.line == b.line { a.line } else { 0 };
        let column = if (a.line, a.column) == (b.line, b.column) { a.column } else { 0 };
        let inlined_at = merged.map(|call| ctx.node(call.to_node()));
        merged = Some(DebugLoc { inlined_at, ..DebugLoc::new(scope, line, column) });
    }
    merged.unwrap_or(DebugLoc::new(first.scope, 0, 0))
}
