//! Finding the types, attributes and metadata that ops refer to, without recursion.

use crate::{Attr, AttrKind, Body, Context, Counts, Field, Location, Md, Module, Op, Type, TypeKind};

/// Anything that a [`Context`] holds and that can refer to more of the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant is its type")]
pub enum Item {
    Type(Type),
    Attr(Attr),
    Node(Md),
}

impl Item {
    /// The item as an attribute.
    pub fn to_attr(self, ctx: &Context) -> Attr {
        match self {
            Self::Type(ty) => ctx.type_attr(ty),
            Self::Attr(attr) => attr,
            Self::Node(md) => ctx.node_attr(md),
        }
    }

    /// Calls `visit` on each item that this one refers to directly, in the order of the text.
    #[inline]
    pub fn for_each_child(self, ctx: &Context, mut visit: impl FnMut(Item)) {
        match self {
            Self::Type(ty) => match &ctx[ty] {
                TypeKind::Opaque(text) => visit(Self::Attr(*text)),
                kind => kind.children().map(Self::Type).for_each(visit),
            },
            Self::Attr(attr) => match &ctx[attr] {
                AttrKind::Node(md) => visit(Self::Node(*md)),
                kind => {
                    kind.for_each_child(|child| visit(Self::Attr(child)));
                    kind.own_type().map(Self::Type).into_iter().for_each(visit);
                }
            },
            Self::Node(md) => {
                for field in &ctx[md].fields {
                    match *field {
                        Field::Node(child) => visit(Self::Node(child)),
                        Field::Const(constant) => visit(Self::Attr(constant)),
                        _ => {}
                    }
                }
            }
        }
    }
}

/// A value for each [`Item`]; the default until it is set.
#[derive(Clone, Debug, Default)]
pub struct ItemMap<T> {
    tables: [Vec<T>; 3],
    default: T,
}

impl<T: Clone + Default> ItemMap<T> {
    /// A map that need not grow for the items that `ctx` has now.
    pub(crate) fn with_room_for(ctx: &Context) -> Self {
        let Counts { types, attrs, nodes, .. } = ctx.counts();
        Self { tables: [types, attrs, nodes].map(|count| vec![T::default(); count]), default: T::default() }
    }
}

impl Item {
    #[inline]
    pub(crate) fn slot(self) -> (usize, usize) {
        match self {
            Self::Type(ty) => (0, ty.index()),
            Self::Attr(attr) => (1, attr.index()),
            Self::Node(md) => (2, md.index()),
        }
    }
}

impl<T> std::ops::Index<Item> for ItemMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, item: Item) -> &T {
        let (table, index) = item.slot();
        self.tables[table].get(index).unwrap_or(&self.default)
    }
}

impl<T: Clone> std::ops::IndexMut<Item> for ItemMap<T> {
    #[inline]
    fn index_mut(&mut self, item: Item) -> &mut T {
        let (table, index) = item.slot();
        if index >= self.tables[table].len() {
            self.tables[table].resize(index + 1, self.default.clone());
        }
        &mut self.tables[table][index]
    }
}

/// Calls `visit` on the items that `location` names.
#[inline]
pub(crate) fn location_items(location: Location, visit: &mut impl FnMut(Item)) {
    match location {
        Location::Unknown => {}
        Location::Debug(location) => {
            visit(Item::Node(location.scope));
            location.inlined_at.map(Item::Node).into_iter().for_each(visit);
        }
        Location::Node(md) => visit(Item::Node(md)),
        Location::Mlir(attr) => visit(Item::Attr(attr)),
    }
}

/// Calls `visit` on the items that `op` and its own body name directly, with repeats.
pub(crate) fn op_items(body: &Body, op: Op, visit: &mut impl FnMut(Item)) {
    visit(Item::Attr(body[op].attrs));
    body.results(op).iter().for_each(|&result| visit(Item::Type(body[result].ty)));
    location_items(body[op].location, visit);
    for &region in body.regions(op) {
        region_items(body, region, visit);
    }
    if let Some(inner) = body.inner(op) {
        region_items(inner, Body::ROOT, visit);
    }
}

fn region_items(body: &Body, region: crate::Region, visit: &mut impl FnMut(Item)) {
    crate::recurse(|| {
        for block in body.blocks_in(region) {
            for &value in body.arguments(block) {
                visit(Item::Type(body[value].ty));
                if let Some(argument) = body.argument(value) {
                    visit(Item::Attr(argument.attrs));
                    location_items(argument.location, visit);
                }
            }
            body.ops_in(block).for_each(|op| op_items(body, op, visit));
        }
    });
}

/// Calls `visit` on the items that `module` and its ops name directly, with repeats.
pub(crate) fn module_items(module: &Module, visit: &mut impl FnMut(Item)) {
    visit(Item::Attr(module.attrs));
    location_items(module.location, visit);
    region_items(&module.body, Body::ROOT, visit);
}

/// A search that meets each item once, however many roots it is given.
#[derive(Default)]
pub struct Walk {
    seen: ItemMap<bool>,
    pending: Vec<Item>,
}

impl Walk {
    /// Calls `visit` on `root` and on all that it leads to, unless met before. Where `visit`
    /// gives false, the search does not go on from that item.
    #[inline]
    pub fn from(&mut self, ctx: &Context, root: Item, mut visit: impl FnMut(Item) -> bool) {
        let mut next = Some(root);
        while let Some(item) = next {
            if !std::mem::replace(&mut self.seen[item], true) && visit(item) {
                let start = self.pending.len();
                item.for_each_child(ctx, |child| self.pending.push(child));
                self.pending[start..].reverse();
            }
            next = self.pending.pop();
        }
    }
}

impl Module {
    /// Calls `visit` once on each type, attribute and node in use, in an order that ids do not affect.
    pub fn for_each_item(&self, mut visit: impl FnMut(Item)) {
        let mut walk = Walk::default();
        module_items(self, &mut |root| {
            walk.from(&self.ctx, root, |item| {
                visit(item);
                true
            });
        });
    }
}
