//! `symbol-dce`: erases the functions, globals and comdats that nothing needs.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::{Linkage, LlvmOp, base_of, key};
use crate::pass::{Pass, PassContext};
use crate::walk::{self, Item, Walk};
use crate::{Attr, AttrKind, Diagnostic, Module, Op, OpRef, Symbol};

/// Erases each symbol that may be dropped when unused, unless one that stays leads to it.
///
/// Those are declarations, symbols of `private`, `internal`, `linkonce` or `available_externally`
/// linkage, and those whose `sym_visibility` is private. The members of a comdat stay or go
/// together, and an alias is in the comdat of its aliasee. A reference from metadata counts as a use.
#[derive(Clone, Copy, Debug, Default)]
pub struct SymbolDce;

impl Pass for SymbolDce {
    const NAME: &str = "symbol-dce";
    const SUMMARY: &str = "Erase unused declarations, and unused functions and globals that are not exported";
    const TAKES_MLIR_MEANING: bool = true;

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        let live = live_ops(module);
        let dead: Vec<Op> = module.ops().map(|op| op.id).filter(|op| !live.contains(op)).collect();
        let mut orphans = FxHashSet::default();
        for op in dead {
            let view = module.op(op);
            view.symbol().into_iter().for_each(|symbol| drop(cx.passed("erased", view).arg("symbol", symbol)));
            orphans.extend(comdat_of(view));
            module.body.remove_op(op);
        }
        erase_comdats(module, &orphans);
        Ok(())
    }
}

fn is_discardable(op: OpRef<'_>) -> bool {
    use Linkage::{AvailableExternally, Internal, Linkonce, LinkonceOdr, Private};
    let attrs = op.attrs();
    let linkage = attrs.enumerated(key::LINKAGE);
    let is_empty = op.inner().is_none() && !attrs.has(key::VALUE);
    // To MLIR, a global with no value and any other linkage is a definition.
    let is_external = matches!(linkage, None | Some(Linkage::External | Linkage::ExternWeak));
    let is_declaration = matches!(op.cast(), Some(LlvmOp::Func | LlvmOp::Global)) && is_empty && is_external;
    let is_local = matches!(linkage, Some(Private | Internal | Linkonce | LinkonceOdr | AvailableExternally));
    op.symbol().is_some() && (is_declaration || is_local || attrs.str("sym_visibility") == Some("private"))
}

fn comdat_of(op: OpRef<'_>) -> Option<Attr> {
    op.attrs().get(key::COMDAT)
}

/// The members of each comdat, with the aliases that lead to them.
fn comdat_members(module: &Module) -> FxHashMap<Attr, Vec<Op>> {
    let mut aliases = FxHashMap::<Symbol, Vec<OpRef<'_>>>::default();
    for alias in module.ops().filter(|op| op.kind() == LlvmOp::Alias) {
        if let Some(aliasee) = alias.attrs().get(key::VALUE).and_then(|value| base_of(&module.ctx, value)) {
            aliases.entry(aliasee).or_default().push(alias);
        }
    }
    let mut members = FxHashMap::<Attr, Vec<Op>>::default();
    let mut pending: Vec<(Attr, OpRef<'_>)> = module.ops().filter_map(|op| Some((comdat_of(op)?, op))).collect();
    while let Some((comdat, op)) = pending.pop() {
        members.entry(comdat).or_default().push(op.id);
        let own_aliases = op.symbol().and_then(|symbol| aliases.remove(&symbol));
        pending.extend(own_aliases.into_iter().flatten().map(|alias| (comdat, alias)));
    }
    members
}

/// The top-level ops that stay. One search serves all, so what they share is read once.
fn live_ops(module: &Module) -> FxHashSet<Op> {
    let (ctx, mut members) = (&module.ctx, comdat_members(module));
    let (symbols, mut search, mut live) = (module.symbol_table(), Walk::default(), FxHashSet::default());
    let mut follow = |root: Item, pending: &mut Vec<Op>| {
        search.from(ctx, root, |item| {
            if let Item::Attr(attr) = item
                && let AttrKind::Symbol(symbol) | AttrKind::NestedSymbol { root: symbol, .. } = ctx[attr]
            {
                pending.extend(symbols.get(symbol).map(|op| op.id));
                pending.extend(members.remove(&attr).unwrap_or_default());
            }
            !matches!(item, Item::Type(_))
        });
    };
    let mut pending: Vec<Op> = module.ops().filter(|&op| !is_discardable(op)).map(|op| op.id).collect();
    follow(Item::Attr(module.attrs), &mut pending);
    while let Some(op) = pending.pop() {
        if live.insert(op) {
            walk::op_items(&module.body, op, &mut |item| follow(item, &mut pending));
        }
    }
    live
}

/// Erases the selectors that `references` name, and any table that this empties.
fn erase_comdats(module: &mut Module, references: &FxHashSet<Attr>) {
    let ctx = &module.ctx;
    let selector = |&reference: &Attr| match &ctx[reference] {
        AttrKind::NestedSymbol { root, path } => Some((*root, &ctx[*path.first()?])),
        _ => None,
    };
    let dead: FxHashSet<(Symbol, &[u8])> = references.iter().filter_map(selector).collect();
    let tables = module.ops().filter(|op| op.kind() == LlvmOp::Comdat).filter_map(|op| Some((op.id, op.symbol()?)));
    for (table, symbol) in tables.collect::<Vec<_>>() {
        let Some(body) = module.body.inner_mut(table) else { continue };
        let is_dead =
            |&op: &Op| body.op(ctx, op).attrs().bytes(key::SYM_NAME).is_some_and(|name| dead.contains(&(symbol, name)));
        let gone: Vec<Op> = body.ops().filter(is_dead).collect();
        gone.iter().for_each(|&op| body.remove_op(op));
        if !gone.is_empty() && body.ops().next().is_none() {
            module.body.remove_op(table);
        }
    }
}
