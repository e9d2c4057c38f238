//! What MLIR has no place for: counted if the program does without it, and otherwise an error.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;

use crate::{Diagnostic, OpRef};

/// The name of a kind of thing that is left out.
pub(super) type Loss = Cow<'static, str>;

/// How many things of each kind were left out.
#[derive(Default)]
pub(super) struct Losses(BTreeMap<Loss, usize>);

impl Losses {
    pub fn add(&mut self, kind: impl Into<Loss>, count: usize) {
        if count > 0 {
            *self.0.entry(kind.into()).or_default() += count;
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(kind, count)| self.add(kind, count));
    }

    /// A warning for each kind, in the order of their names.
    pub fn into_warnings(self) -> Vec<Diagnostic> {
        let warning = |(kind, count)| Diagnostic::error(format!("left out for MLIR: {kind} ({count})")).into_warning();
        self.0.into_iter().map(warning).collect()
    }
}

/// The error for `what`, which `op` has. `owner` is the global that `op` is in, or `op` itself.
pub(super) fn refuse(owner: OpRef<'_>, op: OpRef<'_>, what: impl Display) -> Diagnostic {
    let place = owner.symbol().map(|symbol| format!(" in '@{}'", owner.ctx.symbol_name(symbol))).unwrap_or_default();
    Diagnostic::error(format!("MLIR 22 cannot express {what}{place}")).at(op.position())
}
