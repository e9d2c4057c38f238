//! The metadata graph, attachments and locations.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, OnceLock};

use llbridge_ir::llvm::attachment;
use llbridge_ir::{self as ir, Attr, Context, DebugLoc, Field, Location, Md, NodeKind, OpKind};
use llbridge_llvm_shim::{self as llvm, Attachment, NodeData};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Dict, Importer, Result, unsupported};

/// A kind of node in the IR, and where LLVM has each of its fields, if it does.
struct Layout {
    kind: NodeKind,
    places: Vec<Option<usize>>,
    /// The fields in which LLVM makes no difference between zero and null; see [`Summary`].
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

fn layout_of(kind: llvm::NodeKind) -> Option<&'static Layout> {
    LAYOUTS.get(kind.index())?.as_ref()
}

/// What can be settled only once all of the module's metadata has been seen.
#[derive(Default)]
pub(crate) struct Summary {
    /// Compilers give most types a size or offset of zero, where LLVM's text gives them none. We keep
    /// the shorter form, unless the module has both for one tag: they would tell two nodes apart.
    zeros: Vec<(Md, usize)>,
    /// The kinds, tags and fields that are null somewhere.
    nulls: FxHashSet<(NodeKind, Field, usize)>,
    custom_kinds: BTreeSet<u32>,
}

impl Summary {
    fn note_extents(&mut self, md: Md, node: &ir::Node, layout: &Layout) {
        for &index in &layout.extents {
            match node.fields[index] {
                Field::Int(0) => self.zeros.push((md, index)),
                Field::Null => _ = self.nulls.insert((node.kind, node.fields[0], index)),
                _ => {}
            }
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.zeros.extend(other.zeros);
        self.nulls.extend(other.nulls);
        self.custom_kinds.extend(other.custom_kinds);
    }

    /// Settles the zeros, and gives the custom kinds of attachment if their order matters.
    pub(crate) fn finish(self, ctx: &mut Context, kind_names: &[&[u8]]) -> Option<Attr> {
        for (md, index) in self.zeros {
            let node = &mut ctx[md];
            if !self.nulls.contains(&(node.kind, node.fields[0], index)) {
                node.fields[index] = Field::Null;
            }
        }
        let names = self.custom_kinds.iter().map(|&kind| ctx.string(kind_names[kind as usize]));
        (self.custom_kinds.len() > 1).then(|| ctx.array(names))
    }
}

/// What each node became, in pages of a table by [`llvm::Node::number`]. Nodes that are used together were
/// made together, so here they share cache lines, as they would not in one large hash table.
pub(crate) type Ids = Mutex<Pages>;
type Pages = FxHashMap<usize, Arc<[OnceLock<Md>; PAGE]>>;
const PAGE: usize = 512;

/// How many ids a thread reserves at a time.
const RESERVED: usize = 64;

#[derive(Default)]
pub(crate) struct Cache<'m> {
    /// Those pages of the shared [`Ids`] that this thread has needed.
    pages: Pages,
    spare_ids: std::vec::IntoIter<Md>,
    /// Nodes that this thread has given an id, but no fields yet.
    pending: Vec<(llvm::Node<'m>, Md)>,
    /// The previous location, which the next instruction often shares.
    location: Option<(llvm::Node<'m>, Location)>,
    /// Its scope and call, which the next one shares more often still.
    location_parts: [Option<(llvm::Node<'m>, Md)>; 2],
    /// Every node so far, if that has been asked for.
    pub(crate) originals: Option<Vec<(usize, llvm::Node<'m>)>>,
}

impl<'m> Importer<'_, 'm> {
    /// The id of a node. Whichever thread meets a node first imports it.
    pub(crate) fn node(&mut self, node: llvm::Node<'m>) -> Result<Md> {
        let md = self.node_id(node);
        while let Some((node, md)) = self.metadata.pending.pop() {
            let (imported, layout) = self.new_node(node)?;
            self.findings.metadata.note_extents(md, &imported, layout);
            self.findings.nodes.push((md, imported));
        }
        Ok(md)
    }

    pub(crate) fn node_attr(&mut self, node: llvm::Node<'m>) -> Result<Attr> {
        let md = self.node(node)?;
        Ok(self.ctx.node_attr(md))
    }

    /// Whether `node` is the uniqued one of `kind` that has no fields.
    pub(crate) fn is_empty(&mut self, node: llvm::Node<'m>, kind: NodeKind) -> bool {
        self.reading(|_, reader| {
            let data = reader.node(node);
            data.fields.is_empty() && !data.distinct && layout_of(data.kind).is_some_and(|layout| layout.kind == kind)
        })
    }

    fn node_id(&mut self, node: llvm::Node<'m>) -> Md {
        let Cache { pages, spare_ids, pending, originals, .. } = &mut self.metadata;
        let (page, slot) = (node.number() / PAGE, node.number() % PAGE);
        let new_page = || Arc::new([const { OnceLock::new() }; PAGE]);
        let shared_page = || Arc::clone(self.shared.node_ids.lock().entry(page).or_insert_with(new_page));
        *pages.entry(page).or_insert_with(shared_page)[slot].get_or_init(|| {
            if spare_ids.len() == 0 {
                *spare_ids = self.ctx.reserve_nodes(RESERVED).into_iter();
            }
            let md = spare_ids.next().expect("some have just been reserved");
            pending.push((node, md));
            originals.iter_mut().for_each(|originals| originals.push((md.index(), node)));
            md
        })
    }

    fn new_node(&mut self, node: llvm::Node<'m>) -> Result<(ir::Node, &'static Layout)> {
        self.reading(|this, reader| {
            let data = reader.node(node);
            let layout = layout_of(data.kind).ok_or_else(|| unsupported(data.kind.name()))?;
            let fields = this.fields(&data, layout)?;
            Ok((ir::Node { kind: layout.kind, distinct: data.distinct, fields }, layout))
        })
    }

    fn fields(&mut self, data: &NodeData<'_, 'm>, layout: &Layout) -> Result<Box<[Field]>> {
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
                llvm::Field::String(text) => Field::Str(self.ctx.str(&*text)),
                llvm::Field::Wide(bits) => Field::Const(self.integer(bits)),
                llvm::Field::Node(node) => Field::Node(self.node_id(node)),
                llvm::Field::Value(value) => Field::Const(self.typed_constant(value)?),
                llvm::Field::ArgList(_) => return Err(unsupported("a DIArgList inside a node")),
            });
        }
        Ok(fields.into())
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
            let first = same_kind[0];
            let name =
                *self.shared.kind_names.get(first.kind as usize).ok_or_else(|| unsupported("a nameless attachment"))?;
            if !first.has_fixed_kind() {
                self.findings.metadata.custom_kinds.insert(first.kind);
            }
            let marker = attachment::MARKERS.iter().find(|(kind, key)| {
                kind.as_bytes() == name
                    && op.is_some_and(|op| op.attr(key).is_some())
                    && self.is_empty(first.node, NodeKind::Tuple)
            });
            match marker {
                Some((_, key)) => dict.flag(key, true),
                None => dict.0.push(self.attachment_entry(name, same_kind)?),
            }
        }
        Ok(())
    }

    fn attachment_entry(&mut self, kind: &[u8], all: &[Attachment<'m>]) -> Result<ir::Entry> {
        // Another thread may be the one to import the node, so this looks at a copy.
        if let (b"prof", [only]) = (kind, all)
            && let Some(weights) = attachment::weights_entry(self.ctx, &self.new_node(only.node)?.0)
        {
            return Ok(weights);
        }
        let nodes = all.iter().map(|attachment| self.node(attachment.node));
        let nodes = nodes.collect::<Result<smallvec::SmallVec<[Md; 2]>>>()?;
        Ok(attachment::entry_of_nodes(self.ctx, kind, &nodes))
    }
}
