//! The tables that all of a module shares: strings, symbols, types, attributes and metadata.
//! They only grow, and do so through `&self`, so parallel work can add to them.

use std::borrow::{Borrow, Cow};
use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use super::snapshot::Journal;
use crate::support::intern::{Interner, id};
use crate::{Attr, AttrKind, Md, Node, Source, StructName, Type, TypeKind};

id! {
    /// An interned byte string. LLVM's names need not be UTF-8.
    Str
}

id! {
    /// A function, global or other module-level entity. Its name, if any, is in the [`Context`].
    Symbol
}

/// A symbol's name, a type or a node, and the attribute that only wraps it, which then takes no lookup.
#[derive(Clone, Default)]
struct Wrappable<T> {
    item: T,
    attr: OnceLock<Attr>,
}

impl<T> From<T> for Wrappable<T> {
    fn from(item: T) -> Self {
        Self { item, attr: OnceLock::new() }
    }
}

impl<T> Borrow<T> for Wrappable<T> {
    fn borrow(&self) -> &T {
        &self.item
    }
}

/// Empty for none.
type SymbolName = Wrappable<Box<[u8]>>;

impl Borrow<[u8]> for SymbolName {
    fn borrow(&self) -> &[u8] {
        &self.item
    }
}

/// Held while adding a node, so that a node can know its own id beforehand.
#[derive(Default)]
struct NodeLock(parking_lot::Mutex<()>);

impl Clone for NodeLock {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The shared tables. Index it with an id to get the data: `ctx[ty]`, `ctx[attr]`, `ctx[md]`.
#[derive(Clone)]
pub struct Context {
    strings: Interner<Box<[u8]>>,
    symbols: Interner<SymbolName>,
    types: Interner<Wrappable<TypeKind>>,
    attrs: Interner<AttrKind>,
    nodes: Interner<Wrappable<Node>>,
    node_writer: NodeLock,
    /// The MLIR text that the module was parsed from, which diagnostics point into.
    pub source: Option<Arc<Source>>,
    /// Where the source defines the first nodes, which are those with an alias.
    node_offsets: Vec<u32>,
    /// Kept once the module has a snapshot.
    pub(super) journal: Option<Box<Journal>>,
}

impl Default for Context {
    fn default() -> Self {
        let ctx = Self {
            strings: Interner::default(),
            symbols: Interner::default(),
            types: Interner::default(),
            attrs: Interner::default(),
            nodes: Interner::default(),
            node_writer: NodeLock::default(),
            source: None,
            node_offsets: Vec::new(),
            journal: None,
        };
        Type::intern_well_known(&ctx);
        Attr::intern_well_known(&ctx);
        ctx
    }
}

impl Context {
    /// Interns a string.
    pub fn str(&self, bytes: impl AsRef<[u8]>) -> Str {
        Str::at(self.strings.intern::<[u8], _>(bytes.as_ref(), Box::from))
    }

    /// A string as text, with anything that is not UTF-8 replaced.
    pub fn lossy(&self, string: Str) -> Cow<'_, str> {
        String::from_utf8_lossy(&self[string])
    }

    /// Interns a type.
    pub fn ty(&self, kind: TypeKind) -> Type {
        Type::at(self.types.intern::<TypeKind, _>(kind, Wrappable::from))
    }

    /// Interns an attribute. Integers and dictionaries have one form each, so make those with
    /// [`Context::int`] and [`Context::dict`].
    #[inline]
    pub fn attr(&self, kind: AttrKind) -> Attr {
        let wrapper = match kind {
            AttrKind::Symbol(symbol) => &self.symbols.items[symbol.index()].attr,
            AttrKind::Type(ty) => &self.types.items[ty.index()].attr,
            AttrKind::Node(md) => &self.nodes.items[md.index()].attr,
            _ => return Attr::at(self.attrs.intern::<AttrKind, _>(kind, |kind| kind)),
        };
        *wrapper.get_or_init(|| Attr::at(self.attrs.items.push(kind)))
    }

    /// The symbol called `name`, whether or not anything defines it yet. An empty name gives a
    /// new, unnamed symbol.
    pub fn symbol(&self, name: impl AsRef<[u8]>) -> Symbol {
        Symbol::at(match name.as_ref() {
            [] => self.symbols.items.push(SymbolName::default()),
            name => self.symbols.intern::<[u8], _>(name, |name| Box::<[u8]>::from(name).into()),
        })
    }

    /// The symbol called `name`, if that name has come up.
    pub fn find_symbol(&self, name: impl AsRef<[u8]>) -> Option<Symbol> {
        let name = name.as_ref();
        self.symbols.find(name).filter(|_| !name.is_empty()).map(Symbol::at)
    }

    /// A symbol's name as text, for messages; `ctx[symbol]` has the exact bytes.
    pub fn symbol_name(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(&self[symbol])
    }

    /// Renames `symbol` everywhere. Another symbol that had the name is left unnamed.
    pub fn set_symbol_name(&mut self, symbol: Symbol, name: impl AsRef<[u8]>) {
        let holder = self.find_symbol(&name);
        if let Some(journal) = &mut self.journal {
            let renamed = holder.into_iter().chain([symbol]);
            journal.names.extend(renamed.map(|symbol| (symbol, self.symbols.items[symbol.index()].item.clone())));
        }
        if let Some(holder) = holder {
            self.symbols.items[holder.index()].item = Box::default();
        }
        self.symbols.edit::<[u8]>(symbol.index(), |own| own.item = name.as_ref().into());
    }

    /// Gives each struct that has only a number a name that no other has, and says how many there were.
    pub(crate) fn name_numbered_structs(&mut self) -> usize {
        let (mut taken, mut numbered) = (rustc_hash::FxHashSet::default(), Vec::new());
        for (index, kind) in self.types.items.iter().enumerate() {
            match kind.item {
                TypeKind::Struct { name: StructName::Named(name), .. } => _ = taken.insert(name),
                TypeKind::Struct { name: StructName::Numbered(number), packed, ref fields } => {
                    numbered.push((index, number, packed, fields.clone()));
                }
                _ => {}
            }
        }
        let count = numbered.len();
        for (index, number, packed, fields) in numbered {
            let mut names = (0..).map(|extra| self.str(format!("unnamed.{number}{}", "_".repeat(extra))));
            let name = names.find(|&name| taken.insert(name)).map_or(StructName::Literal, StructName::Named);
            self.types.edit::<TypeKind>(index, |ty| ty.item = TypeKind::Struct { name, packed, fields });
        }
        count
    }

    /// Gives a struct that has only a number another one.
    pub(super) fn set_struct_number(&mut self, ty: Type, number: u32) {
        self.types.edit::<TypeKind>(ty.index(), |ty| {
            if let TypeKind::Struct { name, .. } = &mut ty.item {
                *name = StructName::Numbered(number);
            }
        });
    }

    /// Changes what `ty` is, everywhere. Two ids may then be one type, which only export can take.
    pub(crate) fn redefine_type(&mut self, ty: Type, kind: TypeKind) {
        self.types.items[ty.index()].item = kind;
    }

    /// The same for an attribute.
    pub(crate) fn redefine_attr(&mut self, attr: Attr, kind: AttrKind) {
        self.attrs.items[attr.index()] = kind;
    }

    /// Adds a metadata node. Equal uniqued nodes made here are one node.
    pub fn node(&self, node: Node) -> Md {
        if node.distinct {
            self.push_node(node)
        } else {
            Md::at(self.nodes.find_or_push::<Node, _>(node, |node| self.push_node(node).index()))
        }
    }

    /// Adds a metadata node without looking for an equal one.
    pub(crate) fn push_node(&self, node: Node) -> Md {
        self.push_node_with(|_| node)
    }

    /// Adds the node that `make` builds from the id that it will have. `make` must not add nodes.
    pub(crate) fn push_node_with(&self, make: impl FnOnce(Md) -> Node) -> Md {
        let _only_writer = self.node_writer.0.lock();
        Md::at(self.nodes.items.push(make(Md::at(self.nodes.items.len())).into()))
    }

    /// An id for a node that is filled in later (`ctx[md] = node`), as cycles need.
    pub fn reserve_node(&self) -> Md {
        self.push_node(Node::default())
    }

    /// As [`reserve_node`](Self::reserve_node) for several, with which threads seldom wait for each other.
    #[doc(hidden)]
    pub fn reserve_nodes(&self, count: usize) -> Vec<Md> {
        let _only_writer = self.node_writer.0.lock();
        (0..count).map(|_| Md::at(self.nodes.items.push(Wrappable::default()))).collect()
    }

    /// Where the text that the module was parsed from defines `md`, if it has an alias there.
    #[doc(hidden)]
    pub fn node_position(&self, md: Md) -> Option<crate::Position> {
        Some(self.source.as_ref()?.position(*self.node_offsets.get(md.index())? as usize))
    }

    /// Reserves the node whose alias is defined at `offset`, before anything else is added.
    pub(crate) fn reserve_aliased_node(&mut self, offset: u32) -> Md {
        self.node_offsets.push(offset);
        Md::at(self.nodes.items.push_mut(Wrappable::default()))
    }

    pub(crate) fn drop_caches(&mut self) {
        self.strings.drop_cache();
        self.symbols.drop_cache();
        self.types.drop_cache();
        self.attrs.drop_cache();
        self.nodes.drop_cache();
    }

    /// How many ids of each kind exist, for sizing side tables.
    pub fn counts(&self) -> Counts {
        Counts {
            strings: self.strings.items.len(),
            symbols: self.symbols.items.len(),
            types: self.types.items.len(),
            attrs: self.attrs.items.len(),
            nodes: self.nodes.items.len(),
        }
    }
}

/// The sizes of a [`Context`]'s tables.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each field counts the ids that it is named for")]
pub struct Counts {
    pub strings: usize,
    pub symbols: usize,
    pub types: usize,
    pub attrs: usize,
    pub nodes: usize,
}

macro_rules! index {
    ($($id:ty => $table:ident: $output:ty,)*) => {$(
        impl Index<$id> for Context {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                self.$table.items[id.index()].borrow()
            }
        }
    )*};
}

index! {
    Str => strings: [u8],
    Symbol => symbols: [u8],
    Type => types: TypeKind,
    Attr => attrs: AttrKind,
    Md => nodes: Node,
}

impl IndexMut<Md> for Context {
    fn index_mut(&mut self, md: Md) -> &mut Node {
        let node = &mut self.nodes.items[md.index()].item;
        if let Some(journal) = &mut self.journal {
            journal.nodes.entry(md).or_insert_with(|| node.clone());
        }
        node
    }
}
