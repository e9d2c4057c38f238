//! A module's top level: finding the op that defines a symbol, and borrowing the ops' bodies apart.

use cranelift_entity::EntityRef;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Body, Op, OpData};
use crate::{Context, Symbol};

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

impl Body {
    /// The op that defines `symbol`, in constant time on average. An op keeps its `sym_name` for
    /// life: it is the symbol that is [renamed](crate::Module::rename).
    pub fn definition(&self, ctx: &Context, symbol: Symbol) -> Option<Op> {
        let mut index = self.definitions.0.lock();
        for op in (std::mem::replace(&mut index.count, self.op_count())..self.op_count()).map(Op::new) {
            if let Some(symbol) = self.op(ctx, op).symbol() {
                index.ops.entry(symbol).or_default().push(op);
            }
        }
        let defines = |&op: &Op| self.block_of(op).is_some() && self.op(ctx, op).symbol() == Some(symbol);
        index.ops.get(&symbol)?.iter().copied().find(defines)
    }

    /// `op` and the body that it owns.
    pub(crate) fn owner_mut(&mut self, op: Op) -> Option<(&mut OpData, &mut Body)> {
        let data = &mut self.ops[op];
        let inner = self.extras[data.extra.expand()?].inner.as_deref_mut()?;
        Some((data, inner))
    }

    /// Each op that owns a body, in order, with that body.
    pub(crate) fn owners_mut(&mut self) -> Vec<(Op, &mut OpData, &mut Body)> {
        let order: Vec<Op> = self.ops().filter(|&op| self.inner(op).is_some()).collect();
        if order.is_empty() {
            return Vec::new();
        }
        let mut ops: Vec<_> = self.ops.values_mut().map(Some).collect();
        let mut bodies: Vec<_> = self.extras.values_mut().map(|extra| extra.inner.as_deref_mut()).collect();
        let owner = |op: Op| {
            let data = ops[op.index()].take()?;
            let inner = bodies[data.extra.expand()?.index()].take()?;
            Some((op, data, inner))
        };
        order.into_iter().filter_map(owner).collect()
    }
}
