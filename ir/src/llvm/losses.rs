//! Reporting what a module loses on its way to a reader that has less than we do: a counted warning
//! for each kind of [hint](super::hints) that is left out, and an error for anything else.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::hints::Hint;
use crate::{Diagnostic, Module, OpRef};

/// How many hints of each kind were left out.
#[derive(Default)]
pub(crate) struct Losses(BTreeMap<Hint, usize>);

impl Losses {
    pub fn add(&mut self, kind: Hint, count: usize) {
        if count > 0 {
            *self.0.entry(kind).or_default() += count;
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(kind, count)| self.add(kind, count));
    }
}

/// What a module is being rewritten for.
pub(crate) struct Destination {
    /// Its name in warnings.
    pub name: &'static str,
    /// Its name in errors, where the version matters.
    pub release: &'static str,
}

impl Destination {
    /// A warning for each kind of loss, in the order of their names.
    pub fn warnings(&self, losses: Losses) -> Vec<Diagnostic> {
        let warning = |(kind, count)| Diagnostic::error(format!("left out for {}: {kind} ({count})", self.name));
        losses.0.into_iter().map(warning).map(Diagnostic::into_warning).collect()
    }

    /// The error for `what`, which no one op of `module` has.
    pub fn refuse_module(&self, module: &Module, what: impl Display) -> Diagnostic {
        let error = Diagnostic::error(format!("{} cannot express {what}", self.release));
        match &module.ctx.source {
            Some(source) => error.in_file(source.name()),
            None => error,
        }
    }

    /// The error for `what`, which `op` has. `owner` is the global that `op` is in, or `op` itself.
    pub fn refuse(&self, owner: OpRef<'_>, op: OpRef<'_>, what: impl Display) -> Diagnostic {
        let name = owner.symbol().map(|symbol| owner.ctx.symbol_name(symbol));
        let place = name.map(|name| format!(" in '@{name}'")).unwrap_or_default();
        Diagnostic::error(format!("{} cannot express {what}{place}", self.release)).at(op.position())
    }
}
