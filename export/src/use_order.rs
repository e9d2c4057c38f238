//! The order of uses. It is set last, since the uses of a global or constant are all over the module.

use llbridge_ir::{self as ir, Used};
use llbridge_llvm_shim::{self as llvm, UseOrder};

/// The orders of the bodies so far, each with what its value became.
#[derive(Default)]
pub(crate) struct Orders<'m>(Vec<(llvm::Value<'m>, ir::UseOrder)>);

impl<'m> Orders<'m> {
    /// Adds the orders of a body, where `find` tells what each used thing became, if it is still there.
    pub(crate) fn add(&mut self, orders: &[ir::UseOrder], find: impl Fn(Used) -> Option<llvm::Value<'m>>) {
        self.0.extend(orders.iter().filter_map(|order| Some((find(order.used)?, order.clone()))));
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn apply(&self, target: llvm::Module<'m>) {
        self.with_list(0, |orders| target.set_use_orders(orders));
    }

    pub(crate) fn apply_to_blocks(&self) {
        self.with_list(0, |orders| orders.iter().for_each(UseOrder::order_predecessors));
    }

    /// Lends `take` the orders after the first `skipped`, as LLVM takes them.
    pub(crate) fn with_list(&self, skipped: usize, take: impl FnOnce(&[UseOrder<'_, 'm>])) {
        let (mut places, mut ranges) = (Vec::new(), Vec::new());
        for (used, order) in self.0[skipped..].iter().filter(|(used, order)| is_plausible(*used, order.count())) {
            let start = places.len();
            places.extend(order.places());
            ranges.push((*used, start..places.len()));
        }
        let orders = ranges.into_iter().map(|(used, range)| UseOrder::new(used, &places[range]));
        take(&orders.collect::<Vec<_>>());
    }
}

/// A short text can state any count, so a large one is checked before its places are spelled out.
fn is_plausible(used: llvm::Value<'_>, count: u64) -> bool {
    const SMALL: u64 = 64;
    count <= SMALL || used.has_at_least_uses(count)
}
