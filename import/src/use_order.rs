//! The order of uses, kept in the body that names what is used.

use llbridge_ir::{self as ir, Used};
use llbridge_llvm_shim::{self as llvm, UseOrder};
use rustc_hash::FxHashMap;

use crate::Importer;

/// The orders that are not the default, by their function. Those of globals have none.
pub(crate) type ByOwner<'m> = FxHashMap<Option<llvm::Value<'m>>, Vec<&'m UseOrder<'m, 'm>>>;

pub(crate) fn by_owner<'m>(orders: &'m [UseOrder<'m, 'm>]) -> ByOwner<'m> {
    let mut by_owner = ByOwner::default();
    for order in orders {
        by_owner.entry(order.owner).or_default().push(order);
    }
    by_owner
}

impl<'m> Importer<'m> {
    /// The orders that belong to `owner`, where `find` tells what each value became.
    pub(crate) fn use_orders_of(
        &self,
        owner: Option<llvm::Value<'m>>,
        find: impl Fn(llvm::Value<'m>) -> Option<Used>,
    ) -> Vec<ir::UseOrder> {
        let orders = self.use_orders.get(&owner).into_iter().flatten();
        orders.filter_map(|order| Some(ir::UseOrder::new(find(order.used)?, &order.order))).collect()
    }
}
