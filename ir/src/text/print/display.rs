//! The text of one op or block, for people. It has no aliases, so nodes are not spelled out.

use std::fmt;

use super::aliases::Aliases;
use super::body::Names;
use super::{BodyPrinter, PrintOptions, Printer};
use crate::{Block, Body, Context, OpRef};

/// The bytes of types and attributes that an op may take, on average. Without aliases they can be exponential.
const BUDGET_PER_OP: usize = 4096;

fn display(
    f: &mut fmt::Formatter<'_>,
    ctx: &Context,
    body: &Body,
    ops: usize,
    write: impl FnOnce(&mut BodyPrinter<'_, '_>),
) -> fmt::Result {
    let (aliases, names) = (Aliases::default(), Names::new(ctx, body, usize::MAX));
    let mut printer =
        Printer { budget: BUDGET_PER_OP * (ops + 1), ..Printer::new(ctx, &aliases, PrintOptions::default()) };
    write(&mut BodyPrinter::new(&mut printer, body, &names, 0));
    f.write_str(String::from_utf8_lossy(&printer.out).trim_end())?;
    f.write_str(if printer.out.len() > printer.budget { " // cut short" } else { "" })
}

/// The op as in the module's text, with metadata left short. To name its values takes a walk of its body.
impl fmt::Display for OpRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, self.ctx, self.body, self.inner().map_or(0, Body::op_count), |printer| printer.op(self.id))
    }
}

impl Body {
    /// The label and ops of `block`, as [`OpRef`] displays them.
    pub fn display_block<'a>(&'a self, ctx: &'a Context, block: Block) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            if !self.owns(block) {
                return f.write_str("<<a block of another function>>");
            }
            display(f, ctx, self, self.ops_in(block).count(), |printer| {
                printer.block_label(block, self.arguments(block));
                for op in self.ops_in(block) {
                    printer.str("  ");
                    printer.op(op);
                }
            })
        })
    }
}
