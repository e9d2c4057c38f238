//! The order of uses, kept in the body that names what is used.

use llbridge_ir::{self as ir, Used};
use llbridge_llvm_shim::{self as llvm, Reader, with_large_stack};
use rustc_hash::FxHashMap;

use crate::functions::Locals;
use crate::schedule::Shared;

/// The orders that are not the default, each after its value, by their function. Those of globals have none.
pub(crate) type ByOwner<'m> = FxHashMap<Option<llvm::Value<'m>>, Vec<(llvm::Value<'m>, Box<[u32]>)>>;

/// The bodies that have yet to get their orders, each by its place among what its thread has made.
pub(crate) type Unordered<'m> = Vec<(usize, Locals<'m>)>;

impl<'m> Shared<'m> {
    /// All orders. The first call walks the module.
    pub(crate) fn use_orders(&self) -> &ByOwner<'m> {
        self.use_orders.get_or_init(|| {
            let (mut by_owner, mut reader) = (ByOwner::default(), Reader::default());
            // The walk recurses on constants.
            for order in with_large_stack(|| reader.use_orders(self.source)) {
                by_owner.entry(order.owner).or_default().push((order.used, order.order.get().into()));
            }
            by_owner
        })
    }

    /// The orders that belong to `owner`, where `find` tells what each value became.
    pub(crate) fn use_orders_of(
        &self,
        owner: Option<llvm::Value<'m>>,
        find: impl Fn(llvm::Value<'m>) -> Option<Used>,
    ) -> Vec<ir::UseOrder> {
        let orders = self.use_orders().get(&owner).into_iter().flatten();
        orders.filter_map(|(used, places)| Some(ir::UseOrder::new(find(*used)?, places))).collect()
    }
}
