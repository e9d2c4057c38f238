//! Changing, moving and erasing ops, and the use lists that this keeps right.

use smallvec::SmallVec;

use super::{EditHooks, Editor, Point};
use crate::analysis::{Use, Uses};
use crate::core::MainDialect;
use crate::{Attr, KeyFor, Location, Op, ToAttr, Traits, Value};

impl Editor<'_> {
    /// The uses of `value`. The first call that needs use lists builds them, in one walk of the body.
    pub fn uses(&mut self, value: Value) -> Vec<Use> {
        let value = self.own_value(value);
        self.uses.get_or_insert_with(|| Uses::new(self.body)).pruned(self.body, value).to_vec()
    }

    /// Whether anything but a debug record uses `value`.
    pub fn is_used(&mut self, value: Value) -> bool {
        let value = self.own_value(value);
        let body = &*self.body;
        self.uses
            .get_or_insert_with(|| Uses::new(body))
            .any(body, value, |place| !body[place.op].kind.is_debug_record())
    }

    /// Puts `value` in one place of use, and returns what was there; `None` if there is no such place.
    pub fn set_use(&mut self, place: Use, value: Value) -> Option<Value> {
        let (place, value) = (Use { op: self.own_op(place.op), ..place }, self.own_value(value));
        let old = std::mem::replace(place.get_mut(self.body)?, value);
        if let Some(uses) = &mut self.uses {
            uses.add(value, place);
        }
        Some(old)
    }

    /// Replaces the operands of `op`.
    pub fn set_operands(&mut self, op: Op, operands: &[Value]) {
        let (op, operands) = (self.own_op(op), &self.own_values(operands));
        self.body.set_operands(op, operands);
        if let Some(uses) = &mut self.uses {
            uses.add_all(operands, op, None);
        }
    }

    /// Makes every use of `old` a use of `new`.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        self.replace_uses_if(old, new, |_| true);
    }

    /// Makes the uses of `old` that `choose` accepts uses of `new`.
    pub fn replace_uses_if(&mut self, old: Value, new: Value, mut choose: impl FnMut(Use) -> bool) {
        for place in self.uses(old).into_iter().filter(|&place| choose(place)) {
            self.set_use(place, new);
        }
    }

    /// Makes every use of the result of `op` a use of `value`, and erases `op`. An op's result
    /// that has no name takes over the old one's.
    pub fn replace(&mut self, op: Op, value: Value) {
        let value = self.own_value(value);
        if let Some(old) = self.op(op).result() {
            if old == value {
                return;
            }
            if self.definition_of(value).is_some_and(|new| !new.kind().has(Traits::CONSTANT)) {
                self.body[value].name = self.body[value].name.or(self.body[old].name);
            }
            self.replace_all_uses(old, value);
        }
        self.erase(op);
    }

    /// Erases `op` and all that is inside it. Debug records of its results then say that the value
    /// is gone; any other use that remains is for the verifier to report.
    pub fn erase(&mut self, op: Op) {
        let mut pending: SmallVec<[Op; 4]> = smallvec::smallvec![self.own_op(op)];
        while let Some(op) = pending.pop() {
            let blocks = self.body.regions(op).iter().flat_map(|&region| self.body.blocks_in(region));
            pending.extend(blocks.flat_map(|block| self.body.ops_in(block)));
            let ended = self.body.block_of(op).filter(|&block| self.body.last_op(block) == Some(op));
            self.unlink(op);
            // A terminator's replacement is often built before it, and takes effect only now.
            if let Some(last) = ended.and_then(|block| self.body.last_op(block))
                && self.body[last].kind.has(Traits::TERMINATOR)
            {
                MainDialect::placed(self, last);
            }
            for result in SmallVec::<[Value; 2]>::from_slice(self.body.results(op)) {
                self.release_debug_uses(result);
            }
        }
    }

    /// Points the debug records of `value` to poison.
    pub(crate) fn release_debug_uses(&mut self, value: Value) {
        for place in self.uses(value) {
            if self.body[place.op].kind.is_debug_record() {
                let poison = MainDialect::absent_value(self, self.type_of(value));
                self.set_use(place, poison);
            }
        }
    }

    /// Moves `op` to just before `anchor`. The insertion point stays.
    pub fn move_before(&mut self, op: Op, anchor: Op) {
        let (op, anchor) = (self.own_op(op), self.own_op(anchor));
        if op != anchor {
            self.unlink(op);
            let point = std::mem::replace(&mut self.point, Point::Before(anchor));
            self.move_here(op);
            self.point = point;
        }
    }

    /// Sets an attribute of `op`.
    pub fn set_attr<V: ToAttr>(&mut self, op: Op, key: impl KeyFor<V>, value: V) {
        let (op, key) = (self.own_op(op), key.name());
        let value = self.body[op].kind.fit(self.ctx, key, value.to_attr(self.ctx));
        self.set_attrs(op, self.ctx.with_entry(self.body[op].attrs, key, value));
    }

    /// Removes an attribute of `op`.
    pub fn remove_attr(&mut self, op: Op, key: &str) {
        let op = self.own_op(op);
        self.set_attrs(op, self.ctx.with_entry(self.body[op].attrs, key, None));
    }

    /// Replaces the dictionary of `op`.
    pub fn set_attrs(&mut self, op: Op, attrs: Attr) {
        let op = self.own_op(op);
        if let Some(constants) = &mut self.constants {
            constants.forget(self.body, op);
        }
        let weights = |attrs| MainDialect::edge_weights(self.ctx, attrs);
        if !self.body.successors(op).is_empty() && weights(attrs) != weights(self.body[op].attrs) {
            self.flow.counts.take();
        }
        self.body[op].attrs = attrs;
    }

    /// Sets the location of `op`.
    pub fn set_location(&mut self, op: Op, location: Location) {
        let op = self.own_op(op);
        self.body[op].location = location;
    }

    /// Names `value` in LLVM; an empty name is none.
    pub fn set_name(&mut self, value: Value, name: impl AsRef<[u8]>) {
        let value = self.own_value(value);
        self.body[value].name = (!name.as_ref().is_empty()).then(|| self.ctx.str(name));
    }
}
