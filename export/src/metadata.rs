//! The metadata graph, attachments and locations.
//!
//! LLVM wants a node's operands before the node. Where a cycle rules that out, an operand is a
//! stand-in at first, and its edge is redirected later. A distinct node does so for every operand
//! that does not exist yet, which is cheap and breaks most cycles. A uniqued node, which must be
//! hashed again for each change, does so only for an operand that is waiting for it in turn.

use std::sync::LazyLock;

use llbridge_ir::llvm::attachment;
use llbridge_ir::{Attr, Changes, Field, Location, Md, NodeKind};
use llbridge_llvm_shim::{self as llvm, Attachment, LocationData, NodeData};
use rustc_hash::FxHashMap;

use crate::{Exporter, Fault, Result, expect, lacking};

/// LLVM's kind of node, and the place there of each of the IR's fields that it has.
type Layout = (llvm::NodeKind, Vec<Option<usize>>);

/// By the IR's kind.
static LAYOUTS: LazyLock<Vec<Option<Layout>>> = LazyLock::new(|| {
    let all = NodeKind::ALL.iter();
    all.map(|info| llvm::NodeKind::find(info.class, info.fields.iter().map(|field| field.name))).collect()
});

#[derive(Clone, Copy)]
enum State<'m> {
    Unseen,
    /// A uniqued node that waits for its operands.
    Waiting,
    Done(llvm::Node<'m>),
}

/// An edge that leads to a stand-in.
struct Edge<'m> {
    from: llvm::Node<'m>,
    index: usize,
    stand_in: llvm::Node<'m>,
}

pub(crate) struct Cache<'m> {
    states: Vec<State<'m>>,
    /// The uniqued nodes that are waiting, each with the next field to look at.
    stack: Vec<(Md, usize)>,
    /// The stand-in for a waiting node, and the edges that lead to it. Each has its own, so that
    /// nodes which differ stay apart.
    awaited: FxHashMap<Md, (llvm::Node<'m>, Vec<Edge<'m>>)>,
    /// The edges from distinct nodes, with their real targets.
    postponed: Vec<(Edge<'m>, Md)>,
    /// The stand-ins that all distinct nodes share.
    spares: Vec<llvm::Node<'m>>,
    fields: Vec<llvm::Field<'m>>,
    /// The previous location, which the next op often shares.
    location: (Location, Option<llvm::Node<'m>>),
}

impl Cache<'_> {
    pub(crate) fn new(nodes: usize) -> Self {
        Cache {
            states: vec![State::Unseen; nodes],
            stack: Vec::new(),
            awaited: FxHashMap::default(),
            postponed: Vec::new(),
            spares: Vec::new(),
            fields: Vec::new(),
            location: (Location::Unknown, None),
        }
    }
}

impl<'m> Exporter<'m> {
    /// A node, with all that it leads to.
    #[inline]
    pub(crate) fn node(&mut self, md: Md) -> Result<llvm::Node<'m>> {
        if let Some(&State::Done(known)) = self.metadata.states.get(md.index()) {
            return Ok(known);
        }
        self.metadata.states.resize(self.ctx.counts().nodes, State::Unseen);
        let node = self.reach(md)?;
        while let Some((edge, target)) = self.metadata.postponed.pop() {
            edge.from.redirect_edge(edge.index, edge.stand_in, self.reach(target)?);
        }
        Ok(node)
    }

    /// Has the nodes that import saw stand for the same ones again, unless they are among the `changes`.
    pub(crate) fn keep_nodes(&mut self, originals: &[(usize, llvm::Node<'m>)], changes: &Changes<'_>) {
        for &(index, node) in originals {
            self.metadata.states[index] = State::Done(node);
        }
        for md in changes.nodes() {
            self.metadata.states[md.index()] = State::Unseen;
        }
    }

    /// The node in `attr`, the value of the attribute `key`.
    pub(crate) fn node_attr(&mut self, key: &str, attr: Attr) -> Result<llvm::Node<'m>> {
        self.node(expect(key, self.ctx[attr].as_node())?)
    }

    /// Makes `root` after the uniqued nodes below it.
    fn reach(&mut self, root: Md) -> Result<llvm::Node<'m>> {
        let ctx = self.ctx;
        loop {
            match (self.metadata.states[root.index()], self.metadata.stack.pop()) {
                (State::Done(node), _) => return Ok(node),
                (_, None) => self.enter(root)?,
                (_, Some((md, next))) => {
                    let is_unseen = |child: &Md| matches!(self.metadata.states[child.index()], State::Unseen);
                    let mut rest = ctx[md].fields.iter().enumerate().skip(next);
                    match rest.find_map(|(index, field)| Some((index, field.as_node().filter(is_unseen)?))) {
                        Some((index, child)) => {
                            self.metadata.stack.push((md, index + 1));
                            self.enter(child)?;
                        }
                        None => self.make(md)?,
                    }
                }
            }
        }
    }

    fn enter(&mut self, md: Md) -> Result<()> {
        if self.ctx[md].distinct {
            return self.make(md);
        }
        self.metadata.states[md.index()] = State::Waiting;
        self.metadata.stack.push((md, 0));
        Ok(())
    }

    fn make(&mut self, md: Md) -> Result<()> {
        let mut missing = FxHashMap::default();
        let made = self.new_node(md, &mut missing).map_err(|fault| Fault { node: Some(md), ..fault })?;
        self.metadata.states[md.index()] = State::Done(made);
        if !missing.is_empty() {
            for (index, target) in self.reader.edges(made).iter().enumerate() {
                let Some((&stand_in, &target)) = target.and_then(|node| missing.get_key_value(&node)) else { continue };
                let edge = Edge { from: made, index, stand_in };
                match self.metadata.awaited.get_mut(&target).filter(|awaited| awaited.0 == stand_in) {
                    Some((_, edges)) => edges.push(edge),
                    None => self.metadata.postponed.push((edge, target)),
                }
            }
        }
        for edge in self.metadata.awaited.remove(&md).into_iter().flat_map(|awaited| awaited.1) {
            edge.from.redirect_edge(edge.index, edge.stand_in, made);
        }
        Ok(())
    }

    /// Makes the node for `md`, and notes in `missing` what each of its stand-ins is for.
    fn new_node(&mut self, md: Md, missing: &mut FxHashMap<llvm::Node<'m>, Md>) -> Result<llvm::Node<'m>> {
        let (ctx, node) = (self.ctx, &self.ctx[md]);
        let info = node.kind.info();
        let (kind, places) =
            LAYOUTS[node.kind as usize].as_ref().ok_or_else(|| lacking(format_args!("'#{}'", info.name)))?;
        // LLVM's verifier takes this link on trust.
        if node.kind == NodeKind::GlobalVariableExpression
            && node.get_or_null("var").as_node().is_none_or(|var| ctx[var].kind != NodeKind::GlobalVariable)
        {
            return Err("needs a '#llvm.di_global_variable' as its 'var'".into());
        }
        let mut fields = std::mem::take(&mut self.metadata.fields);
        fields.clear();
        let missing_fields = places.iter().filter(|place| place.is_none()).count();
        fields.resize(node.fields.len().max(places.len()) - missing_fields, llvm::Field::Null);
        for (index, field) in node.fields.iter().enumerate() {
            let Some(place) = places.get(index).copied().unwrap_or(Some(index)) else {
                if *field != Field::Null && *field != info.fields[index].ty.default() {
                    return Err(lacking(format_args!("'{}' in '#{}'", info.fields[index].name, info.name)));
                }
                continue;
            };
            fields[place] = match *field {
                Field::Null => continue,
                Field::Int(number) => llvm::Field::Integer(number),
                Field::Str(text) => llvm::Field::String(ctx[text].into()),
                Field::Const(attr) => llvm::Field::Value(self.typed_constant(attr)?),
                Field::Node(child) => llvm::Field::Node(match self.metadata.states[child.index()] {
                    State::Done(known) => known,
                    _ => {
                        let stand_in = if node.distinct { self.spare(missing.len())? } else { self.stand_in(child)? };
                        missing.insert(stand_in, child);
                        stand_in
                    }
                }),
            };
        }
        let made = self.target.make_node(&NodeData { kind: *kind, distinct: node.distinct, fields: fields[..].into() });
        self.metadata.fields = fields;
        Ok(made?)
    }

    fn spare(&mut self, number: usize) -> Result<llvm::Node<'m>> {
        if number == self.metadata.spares.len() {
            self.metadata.spares.push(self.empty_node(NodeKind::Tuple, true)?);
        }
        Ok(self.metadata.spares[number])
    }

    fn stand_in(&mut self, md: Md) -> Result<llvm::Node<'m>> {
        if !self.metadata.awaited.contains_key(&md) {
            self.metadata.awaited.insert(md, (self.empty_node(NodeKind::Tuple, true)?, Vec::new()));
        }
        Ok(self.metadata.awaited[&md].0)
    }

    /// A tuple or expression with nothing in it.
    pub(crate) fn empty_node(&self, kind: NodeKind, distinct: bool) -> Result<llvm::Node<'m>> {
        let (kind, _) = LAYOUTS[kind as usize].as_ref().ok_or("needs a kind of node that LLVM does not have")?;
        Ok(self.target.make_node(&NodeData { kind: *kind, distinct, fields: llvm::Slice::default() })?)
    }

    #[inline]
    pub(crate) fn location(&mut self, location: Location) -> Result<Option<llvm::Node<'m>>> {
        if location == self.metadata.location.0 {
            return Ok(self.metadata.location.1);
        }
        let node = match location {
            Location::Unknown | Location::Mlir(_) => return Ok(None),
            Location::Node(md) => self.node(md)?,
            Location::Debug(at) => {
                let data = LocationData {
                    scope: self.node(at.scope)?,
                    inlined_at: at.inlined_at.map(|call| self.node(call)).transpose()?,
                    atom_group: at.atom_group.into(),
                    line: at.line,
                    column: at.column,
                    atom_rank: at.atom_rank,
                    implicit: at.implicit,
                    distinct: false,
                };
                self.target.make_location(&data)?
            }
        };
        self.metadata.location = (location, Some(node));
        Ok(Some(node))
    }

    /// Adds to `all` what the entry `key = value` attaches. Returns false if it is no attachment.
    pub(crate) fn attachments(&mut self, key: &str, value: Attr, all: &mut Vec<Attachment<'m>>) -> Result<bool> {
        let Some(name) = attachment::kind(key) else { return Ok(false) };
        let kind = self.target.attachment_kind(&name);
        for md in expect(key, attachment::nodes(self.ctx, value))? {
            all.push(Attachment { kind, node: self.node(md)? });
        }
        Ok(true)
    }
}
