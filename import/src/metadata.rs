//! The metadata graph, attachments and locations.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use llbridge_ir::llvm::attachment;
use llbridge_ir::{self as ir, Attr, DebugLoc, Field, Location, Md, NodeKind, OpKind};
use llbridge_llvm_shim::{self as llvm, Attachment, NodeData};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Dict, Importer, Result, unsupported};

/// A kind of node in the IR, and where LLVM has each of its fields, if it does.
struct Layout {
    kind: NodeKind,
    places: Vec<Option<usize>>,
    /// The fields in which LLVM makes no difference between zero and null; see [`Zeros`].
    extents: Vec<usize>,
}

/// By the index of LLVM's kind.
static LAYOUTS: LazyLock<Vec<Option<Layout>>> = LazyLock::new(|| {
    let mut layouts = Vec::new();
    for info in NodeKind::ALL {
        let Some((theirs, places)) = llvm::NodeKind::find(info.class, info.fields.iter().map(|field| field.name))
        else {
            continue;
        };
        let extents: &[&str] = match info.kind {
            NodeKind::DerivedType => &["sizeInBits", "offsetInBits"],
            NodeKind::CompositeType => &["offsetInBits"],
            _ => &[],
        };
        let extents = extents.iter().filter_map(|name| info.kind.field_index(name)).collect();
        layouts.resize_with(layouts.len().max(theirs.index() + 1), || None);
        layouts[theirs.index()] = Some(Layout { kind: info.kind, places, extents });
    }
    layouts
});

/// Compilers give most types a size or offset of zero, where LLVM's text gives them none. We keep
/// the shorter form, unless the module has both for one tag: they would tell two nodes apart.
#[derive(Default)]
struct Zeros {
    fields: Vec<(Md, usize)>,
    /// The kinds, tags and fields that are null somewhere.
    nulls: FxHashSet<(NodeKind, Field, usize)>,
}

/// What each node became, in pages of a table by [`llvm::Node::number`]. Nodes that are used together were
/// made together, so here they share cache lines, as they would not in one large hash table.
#[derive(Default)]
struct Ids(FxHashMap<usize, Box<[Option<Md>; Self::PAGE]>>);

impl Ids {
    const PAGE: usize = 512;

    fn slot(&mut self, node: llvm::Node<'_>) -> &mut Option<Md> {
        let page = self.0.entry(node.number() / Self::PAGE).or_insert_with(|| Box::new([None; Self::PAGE]));
        &mut page[node.number() % Self::PAGE]
    }
}

#[derive(Default)]
pub(crate) struct Cache<'m> {
    nodes: Ids,
    /// Nodes that have an id, but no fields yet.
    pending: Vec<(llvm::Node<'m>, Md)>,
    zeros: Zeros,
    /// The previous location, which the next instruction often shares.
    location: Option<(llvm::Node<'m>, Location)>,
    /// Its scope and call, which the next one shares more often still.
    location_parts: [Option<(llvm::Node<'m>, Md)>; 2],
    pub(crate) kind_names: Vec<&'m [u8]>,
    custom_kinds: BTreeSet<u32>,
    /// Every node so far, if that has been asked for.
    pub(crate) originals: Option<Vec<(usize, llvm::Node<'m>)>>,
}

impl<'m> Importer<'m> {
    /// A node, with all that it leads to.
    pub(crate) fn node(&mut self, node: llvm::Node<'m>) -> Result<Md> {
        let md = self.node_id(node);
        while let Some((node, md)) = self.metadata.pending.pop() {
            self.module.ctx[md] = self.reading(|this, reader| this.new_node(&reader.node(node), md))?;
        }
        Ok(md)
    }

    pub(crate) fn node_attr(&mut self, node: llvm::Node<'m>) -> Result<Attr> {
        let md = self.node(node)?;
        Ok(self.ctx().node_attr(md))
    }

    fn node_id(&mut self, node: llvm::Node<'m>) -> Md {
        *self.metadata.nodes.slot(node).get_or_insert_with(|| {
            let md = self.module.ctx.reserve_node_mut();
            self.metadata.pending.push((node, md));
            if let Some(originals) = &mut self.metadata.originals {
                originals.push((md.index(), node));
            }
            md
        })
    }

    fn new_node(&mut self, data: &NodeData<'_, 'm>, md: Md) -> Result<ir::Node> {
        let layout = LAYOUTS.get(data.kind.index()).and_then(Option::as_ref);
        let layout = layout.ok_or_else(|| unsupported(data.kind.name()))?;
        let count = data.fields.len().max(layout.places.len());
        let mut fields = Vec::with_capacity(count);
        for index in 0..count {
            let Some(place) = layout.places.get(index).copied().unwrap_or(Some(index)) else {
                fields.push(layout.kind.info().fields[index].ty.default());
                continue;
            };
            fields.push(match data.fields[place] {
                llvm::Field::Null => Field::Null,
                llvm::Field::Integer(number) => Field::Int(number),
                llvm::Field::String(text) => Field::Str(self.ctx().str(&*text)),
                llvm::Field::Wide(bits) => Field::Const(self.integer(bits)),
                llvm::Field::Node(node) => Field::Node(self.node_id(node)),
                llvm::Field::Value(value) => Field::Const(self.typed_constant(value)?),
                llvm::Field::ArgList(_) => return Err(unsupported("a DIArgList inside a node")),
            });
        }
        for &index in &layout.extents {
            match fields[index] {
                Field::Int(0) => self.metadata.zeros.fields.push((md, index)),
                Field::Null => _ = self.metadata.zeros.nulls.insert((layout.kind, fields[0], index)),
                _ => {}
            }
        }
        Ok(ir::Node { kind: layout.kind, distinct: data.distinct, fields: fields.into() })
    }

    /// Settles what depends on all of the module's metadata, and gives its custom kinds of
    /// attachment if their order matters.
    pub(crate) fn finish_metadata(&mut self) -> Option<Attr> {
        let Cache { zeros, custom_kinds, kind_names, .. } = &self.metadata;
        let ctx = &mut self.module.ctx;
        for &(md, index) in &zeros.fields {
            let node = &mut ctx[md];
            if !zeros.nulls.contains(&(node.kind, node.fields[0], index)) {
                node.fields[index] = Field::Null;
            }
        }
        (custom_kinds.len() > 1)
            .then(|| ctx.array(custom_kinds.iter().map(|&kind| ctx.string(kind_names[kind as usize]))))
    }

    #[inline(always)]
    pub(crate) fn location(&mut self, node: Option<llvm::Node<'m>>) -> Result<Location> {
        match (node, self.metadata.location) {
            (None, _) => Ok(Location::Unknown),
            (Some(node), Some((previous, location))) if node == previous => Ok(location),
            (Some(node), _) => self.new_location(node),
        }
    }

    fn new_location(&mut self, node: llvm::Node<'m>) -> Result<Location> {
        let location = match node.location() {
            Some(data) if !data.distinct && data.atom_group <= u32::MAX.into() => Location::Debug(DebugLoc {
                line: data.line,
                column: data.column,
                scope: self.node_in_location(0, data.scope)?,
                inlined_at: data.inlined_at.map(|call| self.node_in_location(1, call)).transpose()?,
                atom_group: data.atom_group as u32,
                atom_rank: data.atom_rank,
                implicit: data.implicit,
            }),
            _ => Location::Node(self.node(node)?),
        };
        self.metadata.location = Some((node, location));
        Ok(location)
    }

    #[inline]
    fn node_in_location(&mut self, place: usize, node: llvm::Node<'m>) -> Result<Md> {
        let known = self.metadata.location_parts[place].filter(|previous| previous.0 == node);
        let md = known.map_or_else(|| self.node(node), |previous| Ok(previous.1))?;
        self.metadata.location_parts[place] = Some((node, md));
        Ok(md)
    }

    /// Adds the entries for the attachments of an op of kind `op`, or of a phi.
    pub(crate) fn attachments(&mut self, dict: &mut Dict, op: Option<OpKind>, all: &[Attachment<'m>]) -> Result<()> {
        for same_kind in all.chunk_by(|a, b| a.kind == b.kind) {
            let nodes = same_kind.iter().map(|attachment| self.node(attachment.node));
            let nodes = nodes.collect::<Result<smallvec::SmallVec<[Md; 2]>>>()?;
            let first = same_kind[0];
            let name = *self
                .metadata
                .kind_names
                .get(first.kind as usize)
                .ok_or_else(|| unsupported("a nameless attachment"))?;
            if !first.has_fixed_kind() {
                self.metadata.custom_kinds.insert(first.kind);
            }
            let marker = attachment::MARKERS.iter().find(|(kind, key)| {
                kind.as_bytes() == name
                    && op.is_some_and(|op| op.attr(key).is_some())
                    && self.ctx()[nodes[0]] == ir::Node::default()
            });
            match marker {
                Some((_, key)) => dict.flag(key, true),
                None => dict.0.push(attachment::entry(self.ctx(), name, &nodes)),
            }
        }
        Ok(())
    }
}
