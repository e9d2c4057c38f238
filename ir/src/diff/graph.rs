//! One module's entities, each as a hash of its own content and a list of references.

use std::ops::{Index, Range};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::digest::{Digest, Digester, Id, is_identified, mix};
use super::listing::{self, Listing, stem};
use crate::llvm::{Definition, Linkage, LlvmOp, key};
use crate::verify::PARALLEL_OPS;
use crate::walk::Item;
use crate::{AttrKind, Context, Md, Module, OpRef, StructName, TypeKind};

/// How many references deep a fingerprint looks.
const FINGERPRINT_DEPTH: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Entity<'m> {
    Module,
    Top(OpRef<'m>),
    Node(Md),
    Struct(crate::Type),
    /// A type or attribute with many references. It has no identity, and a change in it is one of its users'.
    Large,
}

/// How much a name says about which entity has it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Naming {
    /// There is none.
    #[default]
    Unnamed,
    /// It helps with pairing, and does not count.
    Ignored,
    /// It counts, but compilers renumber such names.
    Loose,
    /// What has this name in both modules is one thing.
    Firm,
}

#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub(super) target: Id,
    /// A hash of the line or field that it is in.
    pub(super) surroundings: u32,
}

#[derive(Clone, Default)]
pub(super) struct Vertex {
    /// A hash of its own content, without its name.
    pub(super) label: u64,
    /// The same, with the labels of what is near.
    pub(super) fingerprint: u64,
    /// A hash of its name, if it has one.
    pub(super) name: u64,
    /// Entities that differ in content can pair only if they agree in this.
    pub(super) family: u64,
    pub(super) naming: Naming,
    /// The entity that it was first reached from.
    pub(super) parent: Id,
    pub(super) users: u32,
    /// Itself, or an equal node that stands for it, as it would in LLVM.
    canonical: Id,
    is_reached: bool,
    references: Range<u32>,
}

pub(super) struct Graph<'m> {
    pub(super) module: &'m Module,
    pub(super) digester: Digester<'m>,
    tops: Vec<OpRef<'m>>,
    vertices: Vec<Vertex>,
    references: Vec<Reference>,
    /// The entities in use: the roots, and then the others in an order that ids do not affect.
    pub(super) order: Vec<Id>,
    keeps_names: bool,
}

impl Index<Id> for Graph<'_> {
    type Output = Vertex;

    #[inline]
    fn index(&self, id: Id) -> &Vertex {
        &self.vertices[id as usize]
    }
}

/// The top-level ops that are entities. LLVM's text has just the comdats that something is in.
fn tops(module: &Module) -> Vec<OpRef<'_>> {
    let ctx = &module.ctx;
    let comdat = |op: OpRef<'_>| match op.attrs().kind(key::COMDAT)? {
        AttrKind::NestedSymbol { path, .. } => Some(&ctx[*path.last()?]),
        _ => None,
    };
    let used: FxHashSet<&[u8]> = module.ops().filter_map(comdat).collect();
    let mut tops = Vec::new();
    for op in module.ops().filter(|&op| listing::stands_alone(op)) {
        match op.inner().filter(|_| op.kind() == LlvmOp::Comdat) {
            Some(body) => {
                let selectors = body.ops().map(|selector| body.op(ctx, selector));
                tops.extend(selectors.filter(|&selector| used.contains(name_of_op(selector))));
            }
            None => tops.push(op),
        }
    }
    tops
}

fn name_of_op(op: OpRef<'_>) -> &[u8] {
    match (op.symbol(), op.cast()) {
        (Some(symbol), _) => &op.ctx[symbol],
        (_, Some(LlvmOp::ModuleFlags)) => b"llvm.module.flags",
        _ => op.attrs().bytes(key::METADATA_NAME).or(op.attrs().bytes(key::SYM_NAME)).unwrap_or_default(),
    }
}

impl<'m> Graph<'m> {
    pub(super) fn new(module: &'m Module, keeps_names: bool) -> Self {
        let tops = tops(module);
        let digester = Digester::new(module, &tops);
        let vertices = vec![Vertex::default(); digester.id_count()];
        let mut graph =
            Self { module, digester, tops, vertices, references: Vec::new(), order: Vec::new(), keeps_names };
        graph.add_roots();
        graph.add_the_rest();
        graph.take_fingerprints();
        graph
    }

    pub(super) fn ctx(&self) -> &'m Context {
        &self.module.ctx
    }

    pub(super) fn id_count(&self) -> usize {
        self.vertices.len()
    }

    /// The module and its top-level ops, which count whether or not anything refers to them.
    pub(super) fn roots(&self) -> Range<Id> {
        0..1 + self.tops.len() as Id
    }

    pub(super) fn entity(&self, id: Id) -> Entity<'m> {
        let Some(index) = (id as usize).checked_sub(1) else { return Entity::Module };
        if let Some(&op) = self.tops.get(index) {
            return Entity::Top(op);
        }
        match self.digester.item(id) {
            Item::Node(md) => Entity::Node(md),
            Item::Type(ty) if is_identified(self.ctx(), Item::Type(ty)) => Entity::Struct(ty),
            _ => Entity::Large,
        }
    }

    pub(super) fn node(&self, id: Id) -> Option<&'m crate::Node> {
        let Entity::Node(md) = self.entity(id) else { return None };
        Some(&self.ctx()[md])
    }

    /// The lines of a root.
    pub(super) fn listing(&self, id: Id) -> Listing<'m> {
        match self.entity(id) {
            Entity::Top(op) => Listing::of_op(op),
            _ => Listing::of_module(self.module),
        }
    }

    /// An entity's name in LLVM; empty if it has none.
    pub(super) fn name(&self, id: Id) -> &'m [u8] {
        match self.entity(id) {
            Entity::Top(op) => name_of_op(op),
            Entity::Struct(ty) => match self.ctx()[ty] {
                TypeKind::Struct { name: StructName::Named(name), .. } => &self.ctx()[name],
                _ => &[],
            },
            _ => &[],
        }
    }

    #[inline]
    pub(super) fn references(&self, id: Id) -> &[Reference] {
        let Range { start, end } = self[id].references;
        &self.references[start as usize..end as usize]
    }

    /// The entity that stands for one that a [`Digest`] refers to.
    #[inline]
    pub(super) fn canonical(&self, id: Id) -> Id {
        if self[id].is_reached { self[id].canonical } else { id }
    }

    /// What an entity adds to the fingerprints of its users. A firm name keeps a change from spreading to them.
    #[inline]
    pub(super) fn appearance(&self, id: Id) -> u64 {
        if self[id].naming == Naming::Firm { self[id].name } else { self[id].fingerprint }
    }

    fn add_roots(&mut self) {
        let digest = |id: Id| {
            let mut surroundings = Vec::new();
            (self.listing(id).digest_all(&self.digester, |hash| surroundings.push(hash as u32)), surroundings)
        };
        let digests: Vec<_> = match self.module.size() < PARALLEL_OPS {
            true => self.roots().map(digest).collect(),
            false => self.roots().into_par_iter().map(digest).collect(),
        };
        self.references.reserve(digests.iter().map(|digest| digest.1.len()).sum());
        for (id, (digest, surroundings)) in (0..).zip(digests) {
            self.add(id, 0, &digest, &surroundings);
        }
    }

    /// Adds all that the roots lead to, depth first, so that a node is finished after those that it refers to.
    fn add_the_rest(&mut self) {
        let mut uniqued = FxHashMap::with_capacity_and_hasher(self.ctx().counts().nodes, Default::default());
        let mut stack: Vec<(Id, Range<u32>)> = self.roots().rev().map(|id| (id, self[id].references.clone())).collect();
        let mut fields = Vec::new();
        while let Some((id, pending)) = stack.last_mut() {
            let id = *id;
            let mut targets = pending.map(|index| self.references[index as usize].target);
            match targets.find(|&target| !self[target].is_reached) {
                Some(target) => {
                    fields.clear();
                    let digest = self.digest_item(target, &mut fields);
                    self.add(target, id, &digest, &fields);
                    stack.push((target, self[target].references.clone()));
                }
                None => {
                    stack.pop();
                    self.merge_with_equal(id, &mut uniqued);
                }
            }
        }
        let vertices = &mut self.vertices;
        self.order.retain(|&id| vertices[id as usize].canonical == id);
        for &id in &self.order {
            for index in vertices[id as usize].references.clone() {
                let target = &mut self.references[index as usize].target;
                *target = vertices[*target as usize].canonical;
                vertices[*target as usize].users += u32::from(*target != id);
            }
        }
    }

    /// The content of an entity that is no root. For a node, `fields` gets the field that each reference is in.
    fn digest_item(&self, id: Id, fields: &mut Vec<u32>) -> Digest {
        let Entity::Node(md) = self.entity(id) else { return self.digester.content(self.digester.item(id)) };
        let (mut digest, fixed) = (Digest::default(), self.ctx()[md].kind.info().fields.len());
        self.digester.add_node(&mut digest, md, |field| fields.push(field.min(fixed) as u32));
        digest
    }

    fn merge_with_equal(&mut self, id: Id, uniqued: &mut FxHashMap<u64, Id>) {
        if matches!(self.entity(id), Entity::Large) || self.node(id).is_some_and(|node| !node.distinct) {
            let targets = self.references(id).iter().map(|reference| self[reference.target].canonical);
            let content = targets.fold(self[id].label, |hash, target| mix((hash, target)));
            self.vertices[id as usize].canonical = *uniqued.entry(content).or_insert(id);
        }
    }

    fn add(&mut self, id: Id, parent: Id, digest: &Digest, surroundings: &[u32]) {
        let start = self.references.len() as u32;
        let surroundings = surroundings.iter().copied().chain(std::iter::repeat(0));
        let references = digest.references.iter().zip(surroundings);
        self.references.extend(references.map(|(&target, surroundings)| Reference { target, surroundings }));
        let mut vertex = Vertex {
            label: digest.hash(),
            parent,
            canonical: id,
            is_reached: true,
            references: start..self.references.len() as u32,
            ..Vertex::default()
        };
        self.add_name(id, &mut vertex);
        vertex.fingerprint = vertex.label;
        self.vertices[id as usize] = vertex;
        self.order.push(id);
    }

    fn add_name(&self, id: Id, vertex: &mut Vertex) {
        let name = self.name(id);
        let local = |naming| if self.keeps_names { naming } else { Naming::Ignored };
        let (naming, family) = match self.entity(id) {
            Entity::Module => (Naming::Firm, mix("module")),
            Entity::Large => (Naming::Unnamed, mix("large")),
            Entity::Node(md) => (Naming::Unnamed, mix(self.ctx()[md].kind)),
            Entity::Struct(_) => (local(Naming::Loose), mix(("struct", stem(name)))),
            Entity::Top(op) => match Definition::of(op).map(Definition::linkage) {
                Some(Linkage::Private) => (local(Naming::Loose), mix(op.kind())),
                Some(Linkage::Internal) if stem(name) != name => (local(Naming::Loose), mix((op.kind(), stem(name)))),
                Some(Linkage::Internal) => (local(Naming::Firm), mix((op.kind(), name))),
                _ => {
                    // Only a definition can be recognised under another name.
                    if op.inner().is_none() && !op.attrs().has(key::VALUE) {
                        vertex.label = mix((vertex.label, name));
                    }
                    (Naming::Firm, mix((op.kind(), name)))
                }
            },
        };
        vertex.family = family;
        if !name.is_empty() || id == 0 {
            let scope = match self.entity(id) {
                Entity::Top(op) if op.symbol().is_some() => "symbol",
                Entity::Top(op) => op.kind().0.name,
                _ => "",
            };
            (vertex.naming, vertex.name) = (naming, mix((scope, name)));
        }
    }

    fn take_fingerprints(&mut self) {
        let mut appearances: Vec<u64> = (0..self.id_count() as Id).map(|id| self.appearance(id)).collect();
        let spreading: Vec<Id> = self.order.iter().copied().filter(|&id| self[id].naming != Naming::Firm).collect();
        self.refine(&mut appearances, &spreading, FINGERPRINT_DEPTH);
        for id in spreading {
            self.vertices[id as usize].fingerprint = appearances[id as usize];
        }
    }

    /// Mixes into the colour of each of `ids` those of what it refers to, `rounds` times.
    pub(super) fn refine(&self, colours: &mut [u64], ids: &[Id], rounds: usize) {
        let mut next = Vec::with_capacity(ids.len());
        for _ in 0..rounds {
            next.extend(ids.iter().map(|&id| {
                let targets = self.references(id).iter().map(|reference| colours[reference.target as usize]);
                targets.fold(self[id].label, |hash, colour| mix((hash, colour)))
            }));
            ids.iter().zip(next.drain(..)).for_each(|(&id, colour)| colours[id as usize] = colour);
        }
    }
}
