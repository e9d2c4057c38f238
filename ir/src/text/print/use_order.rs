//! `use_order %a = 1 0, ^b = 3-0 4`: the line at the end of a body that orders uses for LLVM.

use super::BodyPrinter;
use crate::{SymbolTable, UseOrder, Used};

impl BodyPrinter<'_, '_> {
    /// Writes the line, without the orders of whatever has been removed from the body.
    pub(super) fn use_orders(&mut self) {
        let (ctx, body, mut symbols) = (self.ctx, self.body, None);
        let is_present = |order: &&UseOrder| match order.used {
            Used::Value(value) => self.has_value(value),
            Used::Block(block) => self.has_block(block),
            Used::Symbol(symbol) => symbols.get_or_insert_with(|| SymbolTable::new(ctx, body)).get(symbol).is_some(),
        };
        let orders: Vec<&UseOrder> = body.use_orders.iter().filter(is_present).collect();
        if orders.is_empty() {
            return;
        }
        self.indent(2);
        self.str("use_order ");
        self.list(orders, Self::use_order);
        self.str("\n");
    }

    fn use_order(&mut self, order: &UseOrder) {
        match order.used {
            Used::Value(value) => self.value(value),
            Used::Block(block) => self.block(block),
            Used::Symbol(symbol) => self.symbol(symbol),
        }
        self.str(" =");
        for run in &order.runs {
            self.str(" ");
            self.number(run.first);
            if run.len() > 1 {
                self.str(if run.len() == 2 { " " } else { "-" });
                self.number(run.last);
            }
        }
    }
}
