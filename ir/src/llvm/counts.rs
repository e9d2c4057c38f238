//! Profile counts on ops: the weights of a branch, and how often a function was entered.

use super::{Function, GlobalMut, attachment, key};
use crate::{Attr, Body, Context, Field, Op, OpRef, Type};

const KIND: &str = "prof";
const WEIGHTS: &[u8] = b"branch_weights";
const ENTRY_COUNT: &str = "function_entry_count";

/// The operands of the `!prof` attachment in the dictionary `attrs`, if it starts with `name`.
fn profile<'a>(ctx: &'a Context, attrs: Attr, name: &[u8]) -> Option<&'a [Field]> {
    let (found, operands) = ctx.named_tuple(attachment::get(ctx, attrs, KIND)?.into())?;
    (found == name).then_some(operands)
}

impl OpRef<'_> {
    /// The weight of each successor of a branch or each side of a select, or the count of a call.
    pub fn branch_weights(self) -> Option<Vec<u64>> {
        if let Some(weights) = self.attrs().ints(key::BRANCH_WEIGHTS) {
            return Some(weights.iter().map(|&weight| (weight as u32).into()).collect());
        }
        // A string before the weights says where they come from: `expected`.
        let weights = profile(self.ctx, self.body[self.id].attrs, WEIGHTS)?
            .iter()
            .skip_while(|operand| operand.as_str().is_some());
        weights.map(|&weight| self.ctx.unsigned_operand(weight)).collect()
    }
}

impl Function<'_> {
    /// How often the profile saw this function entered.
    pub fn entry_count(self) -> Option<u64> {
        let attached =
            || self.ctx.unsigned_operand(*profile(self.ctx, self.data.attrs, ENTRY_COUNT.as_bytes())?.first()?);
        // A sample profile writes -1 for a function that it knows nothing about.
        self.attrs().u64(ENTRY_COUNT).or_else(attached).filter(|&count| count != u64::MAX)
    }
}

impl Body {
    /// Sets the branch weights of `op`, or for none removes its profile data.
    pub fn set_branch_weights(&mut self, ctx: &Context, op: Op, weights: &[u32]) {
        let operands = weights.iter().map(|&weight| ctx.int_operand(Type::I32, weight));
        let node = (!weights.is_empty()).then(|| ctx.tuple([ctx.string_operand(WEIGHTS)].into_iter().chain(operands)));
        self[op].attrs = attachment::set(ctx, self[op].attrs, KIND, node.as_slice());
    }
}

impl GlobalMut<'_> {
    /// Sets the entry count of a function, or for `None` removes it.
    /// The functions that the count lists for import stay.
    pub fn set_entry_count(&mut self, count: Option<u64>) -> &mut Self {
        let ctx = self.ctx;
        let imports = profile(ctx, self.data.attrs, ENTRY_COUNT.as_bytes()).unwrap_or_default().iter().skip(1).copied();
        let head = |count| [ctx.string_operand(ENTRY_COUNT), ctx.int_operand(Type::I64, count)];
        let node = count.map(|count| ctx.tuple(head(count).into_iter().chain(imports)));
        let attrs = ctx.with_entry(self.data.attrs, ENTRY_COUNT, None::<Attr>);
        self.set_attrs(attachment::set(ctx, attrs, KIND, node.as_slice()))
    }
}
