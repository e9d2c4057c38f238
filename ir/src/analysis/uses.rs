//! Use lists: where each value of a body is used.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::{Body, Op, Value};

/// One place where a value is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Use {
    /// The op that uses it.
    pub op: Op,
    /// The number of the successor that it is passed to; `None` for an operand.
    pub edge: Option<u32>,
    /// Its place among the operands, or among what that edge passes.
    pub index: u32,
}

impl Use {
    /// The value in this place, unless the place is gone.
    pub fn get(self, body: &Body) -> Option<Value> {
        body.block_of(self.op)?;
        let values = match self.edge {
            None => body.operands(self.op),
            Some(edge) => body.passed(body.successors(self.op).get(edge as usize)?),
        };
        values.get(self.index as usize).copied()
    }

    pub(crate) fn get_mut(self, body: &mut Body) -> Option<&mut Value> {
        let values = match self.edge {
            None => body.operands_mut(self.op),
            Some(edge) => body.passed_mut(self.op, edge as usize),
        };
        values.get_mut(self.index as usize)
    }
}

/// The uses of every value of a body.
//
// An editor only ever adds to a list, and prunes it when it is read. So erasing one of a value's
// many users does not search for it.
#[derive(Clone, Debug)]
pub struct Uses(SecondaryMap<Value, SmallVec<[Use; 2]>>);

impl Uses {
    /// Finds the uses.
    pub fn new(body: &Body) -> Self {
        let mut uses = Self(SecondaryMap::with_capacity(body.value_count()));
        body.ops().for_each(|op| uses.add_op(body, op));
        uses
    }

    /// The uses of `value`, in the order of the text.
    pub fn of(&self, value: Value) -> &[Use] {
        &self.0[value]
    }

    pub(crate) fn add(&mut self, value: Value, place: Use) {
        self.0[value].push(place);
    }

    pub(crate) fn add_op(&mut self, body: &Body, op: Op) {
        self.add_all(body.operands(op), op, None);
        (0..).zip(body.successors(op)).for_each(|(edge, to)| self.add_all(body.passed(to), op, Some(edge)));
    }

    pub(crate) fn add_all(&mut self, values: &[Value], op: Op, edge: Option<u32>) {
        (0..).zip(values).for_each(|(index, &value)| self.add(value, Use { op, edge, index }));
    }

    /// The uses of `value` that `body` still has, each once.
    pub(crate) fn pruned(&mut self, body: &Body, value: Value) -> &[Use] {
        let list = &mut self.0[value];
        list.retain(|place| place.get(body) == Some(value));
        list.sort_unstable();
        list.dedup();
        list
    }

    /// Whether `body` still has a use of `value` that `counts`.
    pub(crate) fn any(&mut self, body: &Body, value: Value, counts: impl Fn(Use) -> bool) -> bool {
        let list = &mut self.0[value];
        for at in (0..list.len()).rev() {
            if list[at].get(body) != Some(value) {
                list.swap_remove(at);
            } else if counts(list[at]) {
                // The next search starts with this one.
                let last = list.len() - 1;
                list.swap(at, last);
                return true;
            }
        }
        false
    }
}
