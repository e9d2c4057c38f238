//! Debug-info nodes as MLIR's attributes, which cannot be cyclic.
//!
//! A search from each node that is asked for makes the attributes of all that it leads to. An edge
//! back to a composite type or subprogram that is still being made becomes a reference to its
//! `recId`. Each of those two kinds gets one attribute, so the text grows as the graph does. Any other
//! node is made again where a reference in it would stand outside its definition.
//!
//! A type that is first met inside another keeps its references to that one wherever it is used.
//! MLIR's exporter resolves them once it has seen the outer type, so nodes must be asked for in
//! the exporter's order. A reference that a later pass cuts off still reads as a declaration.

use super::debug_fields::{self, Lost, Slot, Value};
use crate::limits::DEBUG_NODE_COPIES;
use crate::llvm::hints;
use crate::llvm::losses::Losses;
use crate::walk::{Item, ItemMap};
use crate::{Attr, AttrKind, Context, Md, Name, NodeKind};

/// A composite type or subprogram that is being made, and how many were opened before it.
type Open = (u32, Md);

#[derive(Clone, Copy, Default)]
struct State {
    /// Its latest attribute; `Some(None)` if it can have none.
    made: Option<Option<Attr>>,
    /// The innermost of the open nodes that the attribute refers to without passing through another.
    refers_to: Option<Open>,
    /// While it is being made, how many recursive nodes were open at the start, itself included.
    depth: Option<u32>,
    /// The reference to it, once something inside it needs one.
    reference: Option<Attr>,
    copies: u8,
}

struct Frame {
    md: Md,
    /// Where its slots start, and the next one to look at.
    start: usize,
    next: usize,
    refers_to: Option<Open>,
    /// The `depth` of an outer frame for the same node.
    outer: Option<u32>,
}

/// The attributes of one module's debug info.
#[derive(Default)]
pub(super) struct DebugInfo {
    states: ItemMap<State>,
    frames: Vec<Frame>,
    /// The fields of all frames. One whose node has no attribute keeps the node.
    slots: Vec<Slot>,
    depth: u32,
    identities: u64,
    lost: Lost,
}

fn is_recursive(kind: NodeKind) -> bool {
    matches!(kind, NodeKind::CompositeType | NodeKind::Subprogram)
}

impl DebugInfo {
    /// A new `distinct[N]<>`.
    pub fn identity(&mut self, ctx: &Context) -> Attr {
        self.identities += 1;
        ctx.attr(AttrKind::Distinct { id: self.identities - 1, value: Attr::UNIT })
    }

    /// Whether `md` has an attribute by now.
    pub fn has(&self, md: Md) -> bool {
        self.states[Item::Node(md)].made.flatten().is_some()
    }

    /// The attribute for `root`, if it is of one of `kinds` and MLIR can hold it.
    pub fn attr(&mut self, ctx: &Context, root: Md, kinds: &[NodeKind]) -> Option<Attr> {
        kinds.contains(&ctx[root].kind).then_some(())?;
        let mut found = self.visit(ctx, root);
        while let Some(frame) = self.frames.last_mut() {
            if let Some((attr, refers_to)) = found.take() {
                frame.refers_to = frame.refers_to.into_iter().chain(refers_to).max_by_key(|open| open.0);
                attr.into_iter().for_each(|attr| self.slots[frame.next - 1].value = Value::Ready(attr));
            }
            frame.next += 1;
            found = match self.slots.get(frame.next - 1).map(|slot| slot.value) {
                Some(Value::Ready(_)) => None,
                Some(Value::Node(md)) => self.visit(ctx, md),
                None => self.finish(ctx),
            };
        }
        found?.0
    }

    /// The attribute for `md` at this point of the search and what it refers to; `None` if a frame
    /// has been opened to make it.
    fn visit(&mut self, ctx: &Context, md: Md) -> Option<(Option<Attr>, Option<Open>)> {
        let (node, state) = (&ctx[md], self.states[Item::Node(md)]);
        let may_copy = u64::from(state.copies) < DEBUG_NODE_COPIES.max;
        let is_stale = state.refers_to.is_some_and(|open| self.states[Item::Node(open.1)].depth.is_none());
        match (state.made, state.depth) {
            (Some(made), _) if !is_stale => return Some((made, state.refers_to)),
            (Some(made), _) if !may_copy => return Some((made, None)),
            (_, Some(depth)) if is_recursive(node.kind) => {
                return Some((Some(self.reference(ctx, md)), Some((depth, md))));
            }
            // MLIR can close a cycle only at a recursive node, so this edge is cut.
            (_, Some(depth)) if depth == self.depth || !may_copy => return Some((None, None)),
            _ => {}
        }
        let (start, lost) = (self.slots.len(), &mut self.lost);
        let lose = |index| *lost.entry((node.kind, Some(index))).or_default() += usize::from(state.copies == 0);
        if node.kind == NodeKind::Expression || debug_fields::push_slots(ctx, node, &mut self.slots, lose).is_none() {
            self.slots.truncate(start);
            let attr = (node.kind == NodeKind::Expression).then(|| debug_fields::expression(ctx, node)).flatten();
            *self.lost.entry((node.kind, None)).or_default() += usize::from(attr.is_none());
            let attr = attr.or_else(|| debug_fields::unspecified_type(ctx, node));
            self.states[Item::Node(md)].made = Some(attr);
            return Some((attr, None));
        }
        self.depth += u32::from(is_recursive(node.kind));
        self.states[Item::Node(md)] = State { depth: Some(self.depth), copies: state.copies + 1, ..state };
        self.frames.push(Frame { md, start, next: start, refers_to: None, outer: state.depth });
        None
    }

    /// What stands for `md` inside its own attribute.
    fn reference(&mut self, ctx: &Context, md: Md) -> Attr {
        if let Some(known) = self.states[Item::Node(md)].reference {
            return known;
        }
        let node = &ctx[md];
        let mut fields = vec![("recId", self.identity(ctx)), ("isRecSelf", Attr::TRUE)];
        let tag = node.get_or_null("tag").as_int().map(|tag| crate::metadata::dwarf::DwTag(tag as u32));
        fields.extend(tag.map(|tag| ("tag", ctx.keyword(&tag.to_string()))));
        fields.extend(node.get_or_null("name").as_str().map(|name| ("name", ctx.string(&ctx[name]))));
        fields.extend(tag.map(|_| ("flags", ctx.keyword("FwdDecl"))));
        *self.states[Item::Node(md)].reference.insert(ctx.record(node.kind.info().name, fields))
    }

    /// Makes the attribute of the innermost frame, whose slots are all done.
    fn finish(&mut self, ctx: &Context) -> Option<(Option<Attr>, Option<Open>)> {
        let Frame { md, start, refers_to, outer, .. } = self.frames.pop()?;
        let (node, state) = (&ctx[md], self.states[Item::Node(md)]);
        let (info, recursive) = (node.kind.info(), is_recursive(node.kind));
        let mut fields: Vec<(Name, Attr)> = Vec::with_capacity(self.slots.len() - start + 2);
        fields.extend(state.reference.and_then(|reference| ctx.entries(reference).all().first().cloned()));
        if node.kind == NodeKind::CompileUnit || (node.kind == NodeKind::Subprogram && node.distinct) {
            fields.push(("id".into(), self.identity(ctx)));
        }
        let (mut complete, mut previous) = (true, None);
        for Slot { index, required, value } in self.slots.drain(start..) {
            let name = info.fields[index].name;
            let value = match value {
                Value::Ready(attr) => attr,
                Value::Node(child) => {
                    // A node that has no attribute anywhere has been counted itself.
                    let is_cut = self.states[Item::Node(child)].made != Some(None);
                    *self.lost.entry((node.kind, Some(index))).or_default() += usize::from(is_cut);
                    complete &= !required;
                    if name == "types" { debug_fields::null_type(ctx) } else { continue }
                }
            };
            let key = match (node.kind, name) {
                _ if previous.replace(index) == Some(index) => "",
                (NodeKind::File, "name") => "",
                (NodeKind::File, _) => "in",
                _ => name,
            };
            fields.push((Name::new_static(key), value));
        }
        *self.lost.entry((node.kind, None)).or_default() += usize::from(!complete && state.copies == 1);
        let (made, refers_to) = (complete.then(|| ctx.record(info.name, fields)), refers_to.filter(|_| !recursive));
        self.depth -= u32::from(recursive);
        self.states[Item::Node(md)] = State { made: Some(made), refers_to, depth: outer, ..state };
        Some((made, refers_to))
    }

    /// Counts the nodes and fields that were left out.
    pub fn report(self, losses: &mut Losses) {
        for ((kind, field), count) in self.lost {
            let info = kind.info();
            let field = field.map(|index| format!(" field '{}'", info.fields[index].name)).unwrap_or_default();
            losses.add(hints::debug_info(format!("{}{field}", info.class)), count);
        }
    }
}
