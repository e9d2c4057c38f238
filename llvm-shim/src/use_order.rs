//! The order of each value's uses, stated against the one that LLVM's bitcode reader gives by default.

use crate::constants::Value;
use crate::ffi::{Reader, Scratch, Slice, list};
use crate::module::Module;

/// The order of one value's uses.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct UseOrder<'a, 'm> {
    /// An argument, block, instruction, global or constant.
    pub used: Value<'m>,
    /// The first function that has the value as an operand; none for a global.
    pub owner: Option<Value<'m>>,
    /// For each use, its place in the default order.
    pub order: Slice<'a, u32>,
    /// Whether any user is no instruction. LLVM's writer can misplace those.
    pub has_constant_users: bool,
}

impl<'a, 'm> UseOrder<'a, 'm> {
    /// An order to set.
    pub fn new(used: Value<'m>, order: &'a [u32]) -> Self {
        Self { used, owner: None, order: order.into(), has_constant_users: false }
    }

    /// Sets this order if it is a block's, whose uses must be in the default order until then. That is all that
    /// LLVM's text shows of orders, and takes no walk of the module.
    pub fn order_predecessors(&self) {
        llbridge_order_predecessors(self);
    }
}

impl Value<'_> {
    /// Whether LLVM lists `count` or more uses of this value.
    pub fn has_at_least_uses(self, count: u64) -> bool {
        count.try_into().is_ok_and(|count| llbridge_has_at_least_uses(self, count))
    }
}

impl<'m> Module<'m> {
    /// Puts the uses of every value in the order stated for it, or else in the default one. An order
    /// of another length than the value has uses is ignored.
    pub fn set_use_orders(self, orders: &[UseOrder<'_, 'm>]) {
        llbridge_set_use_orders(self, &orders.into());
    }
}

impl Reader {
    /// The orders of those values in a module whose uses are not in the default one.
    pub fn use_orders<'a, 'm: 'a>(&'a mut self, module: Module<'m>) -> &'a [UseOrder<'a, 'm>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_use_orders(self.scratch(), module, all) })
    }
}

unsafe extern "C" {
    fn llbridge_use_orders(scratch: Scratch, module: Module, all: &mut Slice<UseOrder>);
    safe fn llbridge_has_at_least_uses(value: Value, count: u32) -> bool;
    safe fn llbridge_order_predecessors(order: &UseOrder);
    safe fn llbridge_set_use_orders(module: Module, orders: &Slice<UseOrder>);
}
