//! Debug locations as MLIR's: `fused<scope>["file":line:column]`, in a `callsite` if inlined.

use rustc_hash::FxHashMap;

use super::metadata::Nodes;
use crate::llvm::hints;
use crate::{Attr, Context, DebugLoc, Md, MlirLocation, NodeKind, Str};

const LOCAL_SCOPES: &[NodeKind] = &[NodeKind::Subprogram, NodeKind::LexicalBlock, NodeKind::LexicalBlockFile];

/// What the locations of ops are made from.
#[derive(Default)]
pub(super) struct Locations {
    /// The attribute and file name of each scope.
    scopes: FxHashMap<Md, Option<(Attr, Str)>>,
    /// The location of each call that something was inlined at.
    calls: FxHashMap<Md, Option<Attr>>,
}

impl Locations {
    /// MLIR's location for one that has been [prepared](Nodes::prepare_location).
    pub fn get(&self, ctx: &Context, location: DebugLoc) -> Option<Attr> {
        let (scope, file) = (*self.scopes.get(&location.scope)?)?;
        let place = MlirLocation::File { file, line: location.line, column: location.column.into(), end: None };
        let callee = fused(ctx, scope, ctx.location(place));
        let Some(call) = location.inlined_at else { return Some(callee) };
        Some(ctx.location(MlirLocation::CallSite { callee, caller: (*self.calls.get(&call)?)? }))
    }
}

fn fused(ctx: &Context, scope: Attr, location: Attr) -> Attr {
    ctx.location(MlirLocation::Fused { metadata: Some(scope), children: [location].into() })
}

impl Nodes {
    /// Makes the attributes that a location in `scope` needs, from the outermost call inwards.
    pub fn prepare_location(&mut self, ctx: &Context, scope: Md, mut inlined_at: Option<Md>) {
        let mut calls = Vec::new();
        while let Some(md) = inlined_at.filter(|md| !self.locations.calls.contains_key(md)) {
            self.locations.calls.insert(md, None);
            let call = DebugLoc::from_node(&ctx[md]);
            calls.extend(call.map(|call| (md, call)));
            inlined_at = call.and_then(|call| call.inlined_at);
        }
        let distinct = calls.iter().filter(|call| ctx[call.0].distinct).count();
        self.losses.add(hints::debug_info("'distinct' on a DILocation"), distinct);
        for (md, call) in calls.into_iter().rev() {
            self.prepare_scope(ctx, call.scope);
            let location = self.locations.get(ctx, call);
            self.locations.calls.insert(md, location);
        }
        self.prepare_scope(ctx, scope);
    }

    fn prepare_scope(&mut self, ctx: &Context, scope: Md) {
        self.locations.scopes.entry(scope).or_insert_with(|| {
            let file = ctx[scope].get_or_null("file").as_node().and_then(|file| ctx[file].get_or_null("name").as_str());
            Some((self.debug_info.attr(ctx, scope, LOCAL_SCOPES)?, file.unwrap_or_else(|| ctx.str(""))))
        });
    }

    /// MLIR's location for `location`.
    pub fn location(&mut self, ctx: &Context, location: DebugLoc) -> Option<Attr> {
        self.prepare_location(ctx, location.scope, location.inlined_at);
        self.locations.get(ctx, location)
    }

    /// The location for the `DILocation` `md` in a loop annotation, which takes only fused ones.
    pub fn fused_location(&mut self, ctx: &Context, md: Md) -> Option<Attr> {
        let debug = DebugLoc::from_node(&ctx[md])?;
        let location = self.location(ctx, debug)?;
        let (scope, _) = (*self.locations.scopes.get(&debug.scope)?)?;
        Some(if debug.inlined_at.is_some() { fused(ctx, scope, location) } else { location })
    }
}
