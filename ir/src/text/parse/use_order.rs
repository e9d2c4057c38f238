//! `use_order %a = 1 0, ^b = 3-0 4`: the line at the end of a body that orders uses for LLVM.

use smallvec::SmallVec;

use super::{BodyParser, ParseError, Result};
use crate::core::body::Run;
use crate::{UseOrder, Used};

impl BodyParser<'_, '_> {
    /// Reads the line, if it is next. An edit may have removed what an entry names, which just ends that order.
    pub(super) fn eat_use_orders(&mut self) -> Result<bool> {
        if self.peek() != b'u' || !self.is_marked() || !self.eat_token("use_order") {
            return Ok(false);
        }
        loop {
            let start = self.offset();
            let used = match self.peek() {
                b'@' => Some(Used::Symbol(self.symbol()?)),
                b'^' => self.known_block()?.map(Used::Block),
                _ => self.known_value()?.map(Used::Value),
            };
            self.expect(b'=')?;
            let mut runs = SmallVec::from_elem(self.places()?, 1);
            while self.peek().is_ascii_digit() {
                runs.push(self.places()?);
            }
            if let Some(order) = used.map(|used| UseOrder { used, runs }) {
                if !order.is_permutation() {
                    let message = format!("this order must have each number from 0 to {} once", order.count() - 1);
                    return Err(ParseError::new(start, message));
                }
                self.body.use_orders.push(order);
            }
            if !self.eat(b',') {
                return Ok(true);
            }
        }
    }

    fn places(&mut self) -> Result<Run> {
        let first = self.unsigned()?;
        let last = if self.eat(b'-') { self.unsigned()? } else { first };
        Ok(Run { first, last })
    }
}
