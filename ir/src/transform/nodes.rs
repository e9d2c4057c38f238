//! Copies of the metadata that copied code cannot share with its original.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::walk::Item;
use crate::{Attr, AttrKind, Context, DebugLoc, Field, Location, Md, NodeKind};

/// The kinds of node that can lead to a node of one function. Types and units lead to the whole program.
const LOCAL_KINDS: [NodeKind; 7] = [
    NodeKind::Tuple,
    NodeKind::Location,
    NodeKind::LexicalBlock,
    NodeKind::LexicalBlockFile,
    NodeKind::LocalVariable,
    NodeKind::Label,
    NodeKind::ImportedEntity,
];

/// The copy of each node that has one.
pub(super) struct Copies(FxHashMap<Md, Md>);

impl Copies {
    /// Copies the nodes among what `items` lead to that `is_own` picks, and all that leads to those.
    pub(super) fn new(ctx: &mut Context, items: Vec<Item>, is_own: impl Fn(&Context, Md) -> bool) -> Self {
        let own = own_nodes(ctx, items, is_own);
        let this = Self(own.into_iter().map(|md| (md, ctx.reserve_node())).collect());
        for (original, copy) in this.pairs() {
            let mut node = ctx[original].clone();
            for field in &mut node.fields {
                *field = field.as_node().map_or(*field, |child| this.node(child).into());
            }
            if node.kind == NodeKind::Subprogram {
                this.retain_only_copies(ctx, original, &mut node);
            }
            ctx[copy] = node;
        }
        this
    }

    /// A subprogram may retain its local types and static variables, which stay with the `original`.
    fn retain_only_copies(&self, ctx: &Context, original: Md, copy: &mut crate::Node) {
        const RETAINED: &str = "retainedNodes";
        let Some(list) = ctx[original].get_or_null(RETAINED).as_node() else { return };
        let Some(index) = NodeKind::Subprogram.field_index(RETAINED) else { return };
        if ctx[list].children().any(|child| !self.0.contains_key(&child)) {
            let copies = ctx[list].children().filter_map(|child| self.0.get(&child));
            copy.fields[index] = ctx.tuple(copies.map(|&child| Field::from(child))).into();
        }
    }

    /// Each original with its copy, in no set order.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (Md, Md)> {
        self.0.iter().map(|(&original, &copy)| (original, copy))
    }

    pub(super) fn node(&self, md: Md) -> Md {
        self.0.get(&md).copied().unwrap_or(md)
    }

    /// The copy of `subprogram`, made to describe the function called `name`.
    pub(super) fn subprogram(&self, ctx: &mut Context, subprogram: Md, name: &[u8]) -> Md {
        let (copy, name) = (self.node(subprogram), Field::Str(ctx.str(name)));
        if let Some(field) = ctx[copy].get_mut("linkageName") {
            *field = name;
        }
        copy
    }

    /// Nodes stand directly in a dictionary, or in an array there.
    pub(super) fn dict(&self, ctx: &Context, dict: Attr) -> Attr {
        let leaf = |attr: Attr| ctx[attr].as_node().map_or(attr, |md| ctx.node_attr(self.node(md)));
        let value = |attr: Attr| match &ctx[attr] {
            AttrKind::Array(items) if items.first().is_some_and(|&item| ctx[item].as_node().is_some()) => {
                ctx.array(items.iter().map(|&item| leaf(item)))
            }
            _ => leaf(attr),
        };
        ctx.dict(ctx.entries(dict).all().iter().map(|(key, attr)| (key.clone(), value(*attr))))
    }

    pub(super) fn location(&self, location: Location) -> Location {
        match location {
            Location::Debug(at) => Location::Debug(DebugLoc {
                scope: self.node(at.scope),
                inlined_at: at.inlined_at.map(|md| self.node(md)),
                ..at
            }),
            Location::Node(md) => Location::Node(self.node(md)),
            Location::Unknown | Location::Mlir(_) => location,
        }
    }
}

fn own_nodes(ctx: &Context, mut pending: Vec<Item>, is_own: impl Fn(&Context, Md) -> bool) -> FxHashSet<Md> {
    let (mut seen, mut users, mut roots) = (FxHashSet::default(), FxHashMap::<Md, Vec<Md>>::default(), Vec::new());
    while let Some(item) = pending.pop() {
        match item {
            Item::Attr(_) if seen.insert(item) => item.for_each_child(ctx, |child| pending.push(child)),
            Item::Node(md) if seen.insert(item) => {
                if is_own(ctx, md) {
                    roots.push(md);
                } else if !LOCAL_KINDS.contains(&ctx[md].kind) {
                    continue;
                }
                for child in ctx[md].children() {
                    users.entry(child).or_default().push(md);
                    pending.push(Item::Node(child));
                }
            }
            _ => {}
        }
    }
    let mut own = FxHashSet::default();
    while let Some(md) = roots.pop() {
        own.insert(md);
        roots.extend(users.remove(&md).unwrap_or_default());
    }
    own
}
