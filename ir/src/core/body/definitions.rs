//! A module's top level: finding the op that defines a symbol, and borrowing the ops and their bodies apart.

use cranelift_entity::{EntityList, EntityRef, PrimaryMap};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ids::Brand;
use super::layout::list;
use super::{Block, BlockData, Body, Extra, ExtraId, Op, OpData};
use crate::{Attr, Context, Location, OpKind, Symbol};

/// The ops that name each symbol. Ops are only ever added, so a lookup just reads the new ones.
#[derive(Debug, Default)]
pub(super) struct Index(Mutex<Indexed>);

#[derive(Debug, Default)]
struct Indexed {
    count: usize,
    ops: FxHashMap<Symbol, SmallVec<[Op; 2]>>,
}

impl Clone for Index {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// It only repeats what the ops say.
impl PartialEq for Index {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Index {
    fn find(&self, ctx: &Context, ops: &PrimaryMap<Op, OpData>, symbol: Symbol) -> Option<Op> {
        let mut index = self.0.lock();
        for op in (std::mem::replace(&mut index.count, ops.len())..ops.len()).map(Op::new) {
            if let Some(symbol) = ops[op].symbol(ctx) {
                index.ops.entry(symbol).or_default().push(op);
            }
        }
        let defines = |&op: &Op| ops[op].block.is_some() && ops[op].symbol(ctx) == Some(symbol);
        index.ops.get(&symbol)?.iter().copied().find(defines)
    }
}

/// The ops of a module's top level without their bodies, so that ops can be added while those are borrowed.
pub(crate) struct OpList<'a> {
    ops: &'a mut PrimaryMap<Op, OpData>,
    blocks: &'a mut PrimaryMap<Block, BlockData>,
    definitions: &'a Index,
    block: Block,
    brand: Brand,
}

impl OpList<'_> {
    list!(Op: ops, Block: blocks.block, insert_op, remove_op);

    pub(crate) fn definition(&self, ctx: &Context, symbol: Symbol) -> Option<Op> {
        self.definitions.find(ctx, self.ops, symbol).map(|op| self.brand.mark(op))
    }

    pub(crate) fn data(&mut self, op: Op) -> &mut OpData {
        &mut self.ops[op]
    }

    /// An op with no body and no place yet.
    pub(crate) fn new_op(&mut self, kind: OpKind, attrs: Attr) -> Op {
        self.brand.mark(self.ops.push(OpData::new(kind, EntityList::new(), attrs, Location::Unknown)))
    }

    /// Moves `op` to just before `before`, or else to the end.
    pub(crate) fn place(&mut self, op: Op, before: Option<Op>) {
        let block = before.and_then(|next| self.ops[next].block.expand()).unwrap_or(self.block);
        self.insert_op(op, block, before);
    }
}

impl Body {
    /// The op that defines `symbol`, in constant time on average. An op keeps its `sym_name` for
    /// life: it is the symbol that is [renamed](crate::Module::rename).
    pub fn definition(&self, ctx: &Context, symbol: Symbol) -> Option<Op> {
        self.definitions.find(ctx, &self.ops, symbol).map(|op| self.brand.mark(op))
    }

    fn split(&mut self) -> (OpList<'_>, &mut PrimaryMap<ExtraId, Extra>) {
        let block = self.entry().unwrap_or_else(|| self.push_block());
        let Self { ops, blocks, definitions, brand, extras, .. } = self;
        (OpList { ops, blocks, definitions, block, brand: *brand }, extras)
    }

    /// The ops alone.
    pub(crate) fn op_list(&mut self) -> OpList<'_> {
        self.split().0
    }

    /// The ops, and the body that `op` owns.
    pub(crate) fn split_off_body(&mut self, op: Op) -> Option<(OpList<'_>, &mut Body)> {
        let extra = self.ops[op].extra.expand()?;
        let (list, extras) = self.split();
        Some((list, extras[extra].inner.as_deref_mut()?))
    }

    /// The ops, and each that owns a body, in order, with that body.
    pub(crate) fn split_off_bodies(&mut self) -> (OpList<'_>, Vec<(Op, &mut Body)>) {
        let owners: Vec<(Op, ExtraId)> = self.ops().filter_map(|op| Some((op, self.ops[op].extra.expand()?))).collect();
        let (list, extras) = self.split();
        let mut bodies: Vec<_> = extras.values_mut().map(|extra| extra.inner.as_deref_mut()).collect();
        (list, owners.into_iter().filter_map(|(op, extra)| Some((op, bodies[extra.index()].take()?))).collect())
    }

    /// The bodies that the ops own, in no set order.
    pub(crate) fn inner_bodies_mut(&mut self) -> Vec<&mut Body> {
        self.extras.values_mut().filter_map(|extra| extra.inner.as_deref_mut()).collect()
    }
}
