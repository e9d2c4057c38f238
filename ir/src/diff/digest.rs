//! Types, attributes and nodes as hashes that are the same in every context.
//!
//! A hash covers all of an item but *which* entities it refers to. Those are listed beside it, in order.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;

use foldhash::quality::{FixedState, FoldHasher};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::llvm::{Constant, LlvmOp, key};
use crate::metadata::FieldType;
use crate::walk::Item;
use crate::{
    Attr, AttrKind, Context, Counts, Entry, Field, IBig, Location, Md, Module, Node, NodeKind, OpRef, StructName,
    Symbol, Type, TypeKind,
};

/// An entity of one module: the module itself, its top-level ops, and then a place for each node, type and attribute.
pub(super) type Id = u32;

/// A type or attribute with more references than this is an entity, so that no shared one is written out as a tree.
const MOST_REFERENCES: usize = 16;

/// The fields in which LLVM's text makes no difference between zero and null.
const EXTENTS: [&str; 2] = ["sizeInBits", "offsetInBits"];

pub(super) fn mix(parts: impl Hash) -> u64 {
    FixedState::default().hash_one(parts)
}

/// A hash in the making, and the references so far.
pub(super) struct Digest {
    hasher: FoldHasher<'static>,
    /// How many parts there are. The hasher alone cannot tell a last zero from nothing.
    count: u64,
    pub(super) references: SmallVec<[Id; 8]>,
}

impl Default for Digest {
    fn default() -> Self {
        Self { hasher: FixedState::default().build_hasher(), count: 0, references: SmallVec::new() }
    }
}

impl Digest {
    #[inline]
    pub(super) fn add(&mut self, part: impl Hash) {
        part.hash(&mut self.hasher);
        self.count += 1;
    }

    pub(super) fn hash(&self) -> u64 {
        self.hasher.finish().wrapping_add(self.count)
    }
}

/// What a type or attribute adds to a digest.
#[derive(Clone, Copy)]
struct Summary {
    hash: u64,
    /// Where [`Digester::references`] has its references.
    start: u32,
    end: u32,
}

/// Knows the hash of every string, type and attribute of one module.
pub(super) struct Digester<'m> {
    pub(super) ctx: &'m Context,
    strings: Vec<u64>,
    definitions: Vec<Option<Id>>,
    comdats: Option<Symbol>,
    /// The number within its function of each block whose address is taken. The tags themselves are arbitrary.
    block_numbers: FxHashMap<(Symbol, u64), usize>,
    /// The ids of the first node, type and attribute, and the end of those.
    starts: [usize; 4],
    /// By id, from the first type.
    summaries: Vec<Option<Summary>>,
    references: Vec<Id>,
}

impl<'m> Digester<'m> {
    /// The ops in `tops` get the ids from 1.
    pub(super) fn new(module: &'m Module, tops: &[OpRef<'m>]) -> Self {
        let ctx = &module.ctx;
        let Counts { strings, symbols, types, attrs, nodes } = ctx.counts();
        let mut definitions = vec![None; symbols];
        for (id, top) in (1..).zip(tops) {
            if let Some(symbol) = top.symbol() {
                definitions[symbol.index()] = Some(id);
            }
        }
        let first = 1 + tops.len();
        let mut digester = Self {
            ctx,
            strings: (0..strings).map(|index| mix(&ctx[crate::Str::at(index)])).collect(),
            definitions,
            comdats: module.ops().find(|op| op.kind() == LlvmOp::Comdat).and_then(OpRef::symbol),
            block_numbers: FxHashMap::default(),
            starts: [first, first + nodes, first + nodes + types, first + nodes + types + attrs],
            summaries: vec![None; types + attrs],
            references: Vec::new(),
        };
        digester.number_blocks(tops, attrs);
        for id in digester.starts[1]..digester.starts[3] {
            digester.summarise(digester.item(id as Id));
        }
        digester
    }

    fn number_blocks(&mut self, tops: &[OpRef<'m>], attrs: usize) {
        let addresses = (0..attrs).filter_map(|index| self.block_address(Attr::at(index)));
        let mut functions: Vec<Symbol> = addresses.map(|address| address.0).collect();
        functions.sort_unstable_by_key(|symbol| symbol.index());
        functions.dedup();
        for function in functions {
            let Some(body) = self.definition(function).and_then(|id| tops[id as usize - 1].inner()) else {
                continue;
            };
            let tags = body.ops().filter_map(|op| body.op(self.ctx, op).attrs().group(key::TAG)?.u64("id"));
            self.block_numbers.extend(tags.enumerate().map(|(number, tag)| ((function, tag), number)));
        }
    }

    fn block_address(&self, attr: Attr) -> Option<(Symbol, u64)> {
        match self.ctx[attr].as_record().and_then(|_| Constant::of(self.ctx, attr, Type::PTR))? {
            Constant::BlockAddress { function, tag } => Some((function, tag)),
            _ => None,
        }
    }

    /// One more than the greatest id.
    pub(super) fn id_count(&self) -> usize {
        self.starts[3]
    }

    pub(super) fn id(&self, item: Item) -> Id {
        (match item {
            Item::Node(md) => self.starts[0] + md.index(),
            Item::Type(ty) => self.starts[1] + ty.index(),
            Item::Attr(attr) => self.starts[2] + attr.index(),
        }) as Id
    }

    /// What an id stands for, past those of the module and its ops.
    pub(super) fn item(&self, id: Id) -> Item {
        match id as usize {
            id if id < self.starts[1] => Item::Node(Md::at(id - self.starts[0])),
            id if id < self.starts[2] => Item::Type(Type::at(id - self.starts[1])),
            id => Item::Attr(Attr::at(id - self.starts[2])),
        }
    }

    fn summarise(&mut self, item: Item) {
        let Some(slot) = (self.id(item) as usize).checked_sub(self.starts[1]) else { return };
        if self.summaries[slot].is_some() {
            return;
        }
        item.for_each_child(self.ctx, |child| crate::recurse(|| self.summarise(child)));
        let (content, start) = (self.content(item), self.references.len() as u32);
        let hash = if is_identified(self.ctx, item) || content.references.len() > MOST_REFERENCES {
            self.references.push(self.id(item));
            mix(discriminant(&item))
        } else {
            self.references.extend(&content.references);
            content.hash()
        };
        self.summaries[slot] = Some(Summary { hash, start, end: self.references.len() as u32 });
    }

    /// Adds a use of `item`.
    #[inline]
    pub(super) fn add(&self, digest: &mut Digest, item: Item) {
        match item {
            Item::Node(md) if is_plain_expression(&self.ctx[md]) => digest.add(mix(&self.ctx[md].fields)),
            Item::Node(_) => {
                digest.add(0u64);
                digest.references.push(self.id(item));
            }
            _ => {
                let summary = self.summaries[self.id(item) as usize - self.starts[1]];
                let Some(Summary { hash, start, end }) = summary else { return };
                digest.add(hash);
                self.references[start as usize..end as usize].iter().for_each(|&id| digest.references.push(id));
            }
        }
    }

    pub(super) fn add_entries<'e>(&self, digest: &mut Digest, entries: impl IntoIterator<Item = &'e Entry>) {
        for (key, value) in entries {
            digest.add(key.as_str());
            self.add(digest, Item::Attr(*value));
        }
    }

    #[inline]
    pub(super) fn add_location(&self, digest: &mut Digest, location: Location) {
        match location {
            Location::Unknown | Location::Mlir(_) => {}
            Location::Node(md) => self.add(digest, Item::Node(md)),
            Location::Debug(at) => {
                digest.add((at.line, at.column, at.atom_rank, at.implicit, at.atom_group, at.inlined_at.is_some()));
                digest.references.push(self.id(Item::Node(at.scope)));
                digest.references.extend(at.inlined_at.map(|call| self.id(Item::Node(call))));
            }
        }
    }

    /// What is in `item`, but for the name of a struct.
    pub(super) fn content(&self, item: Item) -> Digest {
        let mut digest = Digest::default();
        match item {
            Item::Node(md) => {
                self.add_node(&mut digest, md, |_| {});
                return digest;
            }
            Item::Type(ty) => self.add_own_type(&mut digest, ty),
            Item::Attr(attr) => match self.block_address(attr) {
                Some(address) => {
                    digest.add(("blockaddress", self.block_numbers.get(&address)));
                    self.add_symbol(&mut digest, address.0);
                    return digest;
                }
                None => self.add_own_attr(&mut digest, attr),
            },
        }
        item.for_each_child(self.ctx, |child| self.add(&mut digest, child));
        digest
    }

    /// Adds what is in a node, and tells `on_reference` the field of each reference.
    pub(super) fn add_node(&self, digest: &mut Digest, md: Md, mut on_reference: impl FnMut(usize)) {
        let node = &self.ctx[md];
        let infos = node.kind.info().fields;
        digest.add((node.kind as u16, node.distinct, node.fields.len() as u32));
        for (index, &field) in node.fields.iter().enumerate() {
            let is_extent = || infos.get(index).is_some_and(|info| EXTENTS.contains(&info.name));
            let field = match field {
                Field::Const(attr) if infos.get(index).is_some_and(|info| matches!(info.ty, FieldType::Size)) => {
                    let is_unsigned = is_extent() || node.get_or_null("isUnsigned") == Field::Int(1);
                    match bare_number(self.ctx, attr, is_unsigned) {
                        Some(number) if is_unsigned && let Ok(bits) = u64::try_from(&number) => Field::Int(bits),
                        Some(number) if let Ok(bits) = i64::try_from(&number) => Field::Int(bits.cast_unsigned()),
                        Some(number) => {
                            digest.add((index, number));
                            continue;
                        }
                        None => field,
                    }
                }
                _ => field,
            };
            if field == Field::Null || (field == Field::Int(0) && is_extent()) {
                continue;
            }
            let before = digest.references.len();
            digest.add((index, discriminant(&field)));
            match field {
                Field::Null => {}
                Field::Int(value) => digest.add(value),
                Field::Str(string) => digest.add(self.strings[string.index()]),
                Field::Node(child) => self.add(digest, Item::Node(child)),
                Field::Const(constant) => self.add(digest, Item::Attr(constant)),
            }
            (before..digest.references.len()).for_each(|_| on_reference(index));
        }
    }

    pub(super) fn string(&self, string: crate::Str) -> u64 {
        self.strings[string.index()]
    }

    pub(super) fn definition(&self, symbol: Symbol) -> Option<Id> {
        self.definitions[symbol.index()]
    }

    fn add_symbol(&self, digest: &mut Digest, symbol: Symbol) {
        match self.definition(symbol) {
            Some(id) => digest.references.push(id),
            None => digest.add(&self.ctx[symbol]),
        }
    }

    /// Adds all of a type but its children. Every field is named, so that a new one cannot be forgotten.
    fn add_own_type(&self, digest: &mut Digest, ty: Type) {
        use TypeKind::*;
        let kind = &self.ctx[ty];
        digest.add(("type", discriminant(kind)));
        match kind {
            Void | Label | Metadata | Token | X86Amx | X86Mmx | Index | Opaque(_) => {}
            Int(number) | Byte(number) | Ptr(number) => digest.add(number),
            Float(kind) => digest.add(kind),
            Array { len, element: _ } => digest.add(len),
            Vector { len, scalable, element: _ } => digest.add((len, scalable)),
            Struct { name: _, packed, fields } => digest.add((packed, fields.is_some())),
            Function { result: _, params: _, variadic } => digest.add(variadic),
            Target { name, types: _, ints } => digest.add((self.string(*name), ints)),
            SignedInt { width, signed } => digest.add((width, signed)),
            Shaped { vector, shape, element: _ } => digest.add((vector, shape)),
            Signature { inputs, results: _ } => digest.add(inputs.len()),
        }
    }

    /// The same for an attribute.
    fn add_own_attr(&self, digest: &mut Digest, attr: Attr) {
        use AttrKind::*;
        let kind = &self.ctx[attr];
        let add_keys = |digest: &mut Digest, entries: &[Entry]| entries.iter().for_each(|entry| digest.add(&*entry.0));
        digest.add(discriminant(kind));
        match kind {
            Unit | Type(_) | Node(_) | Typed { value: _, ty: _ } => {}
            Array(items) | Opaque(items) => digest.add(items.len()),
            Int { ty: _, value } => digest.add(value),
            Float { ty: _, bits } => digest.add(bits),
            String(bytes) | Dense(crate::Dense { ty: _, data: bytes }) => digest.add(bytes),
            Keyword(word) => digest.add(word),
            Enum(value) => digest.add((value.table.mnemonic, value.value)),
            Symbol(symbol) => self.add_symbol(digest, *symbol),
            NestedSymbol { root, path } => {
                digest.add((Some(*root) != self.comdats).then(|| &self.ctx[*root]));
                path.iter().for_each(|&name| digest.add(self.string(name)));
            }
            Dict(entries) => add_keys(digest, entries),
            Ints { element, values } => digest.add((&self.ctx[*element], values)),
            Record(record) => {
                let crate::Record { name, brackets, fields } = &**record;
                digest.add((name, brackets));
                add_keys(digest, fields);
            }
            Expr { op, operands: _, attrs: _ } => digest.add(op.name),
            Location(_) => digest.add(self.ctx.show_attr(attr)),
            Distinct { id, value: _ } => digest.add(id),
        }
    }
}

/// An integer as LLVM's text has it in a field of debug info, where its width does not show.
fn bare_number(ctx: &Context, attr: Attr, is_unsigned: bool) -> Option<IBig> {
    let (value, width) = (ctx[attr].as_int()?, ctx[ctx[attr].own_type()?].bits()?);
    Some(match is_unsigned {
        true if *value < IBig::ZERO => value + (IBig::ONE << width as usize),
        false if width == 1 => -value,
        _ => value.clone(),
    })
}

/// Whether `item` is a struct with an identity.
pub(super) fn is_identified(ctx: &Context, item: Item) -> bool {
    matches!(item, Item::Type(ty) if matches!(ctx[ty], TypeKind::Struct { name, .. } if name != StructName::Literal))
}

/// Whether `node` is an expression of numbers alone. LLVM writes those in place, so they are no entities.
pub(super) fn is_plain_expression(node: &Node) -> bool {
    node.kind == NodeKind::Expression && node.fields.iter().all(|word| matches!(word, Field::Int(_)))
}
