//! What checks of single ops need to know of the whole module.

use std::sync::OnceLock;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::{Standing, standings};
use crate::core::MainDialect;
use crate::core::scope::ScopeHooks;
use crate::llvm::{LlvmOp, key};
use crate::verify::Scope;
use crate::{Attr, Body, Context, Op, Str, Symbol, Type};

#[derive(Default)]
pub(crate) struct Facts {
    comdats: FxHashSet<(Symbol, Str)>,
    /// The kind of the first selector of each name, in any table.
    selections: FxHashMap<Str, Option<Attr>>,
    /// The first `llvm.blocktag` with each id in each function. Few modules have any.
    block_tags: OnceLock<FxHashMap<(Symbol, u64), Op>>,
    pub(super) standings: Vec<Standing>,
    pub(super) valid_constants: Mutex<FxHashSet<(Attr, Type)>>,
}

impl ScopeHooks for MainDialect {
    type Facts = Facts;

    fn facts(ctx: &Context, top_level: &Body) -> Facts {
        let mut facts = Facts { standings: standings(ctx), ..Facts::default() };
        for table in top_level.ops().map(|op| top_level.op(ctx, op)).filter(|op| op.kind() == LlvmOp::Comdat) {
            for selector in table.inner().into_iter().flat_map(|inner| inner.ops().map(|op| inner.op(ctx, op))) {
                let Some((table, name)) = table.symbol().zip(selector.attrs().bytes(key::SYM_NAME)) else { continue };
                let name = ctx.str(name);
                facts.comdats.insert((table, name));
                facts.selections.entry(name).or_insert(selector.attrs().get(key::SELECTION));
            }
        }
        facts
    }
}

impl Scope<'_> {
    /// Whether the `llvm.comdat` called `table` has a selector called `name`.
    pub(crate) fn has_comdat(&self, table: Symbol, name: Str) -> bool {
        self.shared.facts.comdats.contains(&(table, name))
    }

    /// The kind of the first selector called `name`. LLVM has one table for all.
    pub(crate) fn comdat_selection(&self, name: &[u8]) -> Option<Attr> {
        *self.shared.facts.selections.get(&self.shared.ctx.str(name))?
    }

    /// The first `llvm.blocktag` of `function` that has `id`.
    pub(crate) fn block_tag(&self, function: Symbol, id: u64) -> Option<Op> {
        let all = self.shared.facts.block_tags.get_or_init(|| find_block_tags(self.shared.ctx, self.shared.body));
        all.get(&(function, id)).copied()
    }
}

fn find_block_tags(ctx: &Context, top_level: &Body) -> FxHashMap<(Symbol, u64), Op> {
    let mut tags = FxHashMap::default();
    for function in top_level.ops().map(|op| top_level.op(ctx, op)) {
        let Some((symbol, body)) = function.symbol().zip(function.inner()) else { continue };
        for op in body.ops().filter(|&op| body[op].kind == LlvmOp::BlockTag) {
            if let Some(id) = body.op(ctx, op).attrs().group(key::TAG).and_then(|tag| tag.u64("id")) {
                tags.entry((symbol, id)).or_insert(op);
            }
        }
    }
    tags
}
