//! What has changed in a module since some moment, and going back to that moment.
//!
//! The tables of a context only grow, so a snapshot copies none of them. The context keeps a journal
//! of the two things in them that can be edited: metadata nodes, and the names of symbols.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::walk::{Item, op_items};
use crate::{Attr, Body, EntityRef, Md, Module, Node, Op, OpRef, Symbol};

/// The edits of a context since a snapshot.
#[derive(Clone, Default)]
pub(crate) struct Journal {
    /// Shared with the snapshot, which so knows the context and its clones from any other.
    identity: Arc<()>,
    /// What each node was before its first edit.
    pub(crate) nodes: FxHashMap<Md, Node>,
    /// For each change of a symbol's name, the name before it.
    pub(crate) names: Vec<(Symbol, Box<[u8]>)>,
    all_changed: bool,
}

/// A module as it was at one moment.
pub struct Snapshot {
    identity: Arc<()>,
    body: Body,
    attrs: Attr,
}

/// How a module differs from a [`Snapshot`]. An edit that was undone may still count.
pub struct Changes<'a> {
    before: &'a Body,
    module: &'a Module,
    attrs: bool,
    ops: FxHashSet<Op>,
    /// The edited nodes, and all that leads to one.
    items: FxHashSet<Item>,
}

impl Module {
    /// Notes the module as it is now. Only the latest snapshot of a module is of any use.
    pub fn snapshot(&mut self) -> Snapshot {
        let identity = self.ctx.journal.insert(Box::default()).identity.clone();
        Snapshot { identity, body: self.body.clone(), attrs: self.attrs }
    }

    /// Makes the module's attributes and all of its ops count as changed since its snapshot, if it has one.
    pub(crate) fn mark_all_changed(&mut self) {
        if let Some(journal) = &mut self.ctx.journal {
            journal.all_changed = true;
        }
    }
}

impl Snapshot {
    fn journal<'a>(&self, module: &'a Module) -> Option<&'a Journal> {
        module.ctx.journal.as_deref().filter(|journal| Arc::ptr_eq(&journal.identity, &self.identity))
    }

    /// What has changed. `None` means that another module has taken the place of the one in the snapshot.
    pub fn changes<'a>(&'a self, module: &'a Module) -> Option<Changes<'a>> {
        let journal = self.journal(module)?;
        let edited = journal.nodes.iter().filter(|&(&md, old)| module.ctx[md] != *old);
        let items = with_ancestors(module, edited.map(|(&md, _)| Item::Node(md)).collect());
        let renamed: FxHashSet<Symbol> = journal.names.iter().map(|&(symbol, _)| symbol).collect();
        let is_changed = |op: &OpRef<'_>| {
            journal.all_changed
                || !self.has_same(*op)
                || op.symbol().is_some_and(|symbol| renamed.contains(&symbol))
                || names_any(*op, &items)
        };
        let ops = module.ops().filter(is_changed).map(|op| op.id).collect();
        let attrs = journal.all_changed || module.attrs != self.attrs;
        Some(Changes { before: &self.body, module, attrs, ops, items })
    }

    fn has_same(&self, op: OpRef<'_>) -> bool {
        op.id.index() < self.body.op_count()
            && self.body.block_of(op.id).is_some()
            && self.body[op.id].kind == op.kind()
            && self.body[op.id].attrs == op.body[op.id].attrs
            && self.body.inner(op.id) == op.inner()
    }

    /// Undoes every change, and says whether it could: not if another module has taken this one's place.
    #[doc(hidden)]
    pub fn restore(self, module: &mut Module) -> bool {
        let is_same_module = self.journal(module).is_some();
        let Some(journal) = module.ctx.journal.take_if(|_| is_same_module) else { return false };
        for (md, node) in journal.nodes {
            module.ctx[md] = node;
        }
        for (symbol, name) in journal.names.into_iter().rev() {
            module.ctx.set_symbol_name(symbol, name);
        }
        (module.body, module.attrs) = (self.body, self.attrs);
        true
    }
}

impl Changes<'_> {
    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        !self.attrs && !self.any_among(|_| true)
    }

    /// Whether the module's own attributes have changed.
    #[doc(hidden)]
    pub fn has_attrs(&self) -> bool {
        self.attrs
    }

    /// Whether a top-level op is new, or anything in it has changed.
    #[doc(hidden)]
    pub fn has_op(&self, op: Op) -> bool {
        self.ops.contains(&op)
    }

    /// The nodes that have been edited, and those in use that lead to one, in no set order.
    pub fn nodes(&self) -> impl Iterator<Item = Md> {
        self.items.iter().filter_map(|item| if let Item::Node(md) = item { Some(*md) } else { None })
    }

    /// Whether any of the top-level ops that `choose` takes was added, changed, moved or erased.
    #[doc(hidden)]
    pub fn any_among(&self, choose: impl Fn(OpRef<'_>) -> bool) -> bool {
        let before = self.before.ops().filter(|&op| choose(self.before.op(&self.module.ctx, op)));
        let mut now = self.module.ops().filter(|&op| choose(op)).map(|op| op.id);
        !before.eq(self.module.ops().filter(|&op| choose(op)).map(|op| op.id)) || now.any(|op| self.has_op(op))
    }
}

/// The `pending` items, and every item in use that leads to one.
fn with_ancestors(module: &Module, mut pending: Vec<Item>) -> FxHashSet<Item> {
    let mut parents = FxHashMap::<Item, Vec<Item>>::default();
    if !pending.is_empty() {
        module.for_each_item(|item| {
            item.for_each_child(&module.ctx, |child| parents.entry(child).or_default().push(item))
        });
    }
    let mut found = FxHashSet::default();
    while let Some(item) = pending.pop() {
        found.insert(item);
        pending.extend(parents.remove(&item).into_iter().flatten());
    }
    found
}

fn names_any(op: OpRef<'_>, items: &FxHashSet<Item>) -> bool {
    let mut found = false;
    if !items.is_empty() {
        op_items(op.body, op.id, &mut |item| found |= items.contains(&item));
    }
    found
}
