//! What a running pass reports through. Each function has its own, so order does not depend on threads.

use std::cell::{Cell, RefCell};
use std::fmt::{Display, Write};

use rayon::prelude::*;

use super::guarded;
use crate::llvm::FunctionMut;
use crate::remarks::Remarks;
use crate::verify::PARALLEL_OPS;
use crate::{Diagnostic, Module};

/// Takes a pass's text, warnings and, as [`Remarks`], its remarks.
pub struct PassContext {
    pub(super) remarks: Remarks,
    pub(super) text: RefCell<String>,
    pub(super) warnings: RefCell<Vec<Diagnostic>>,
    pub(super) is_guarded: Cell<bool>,
    nested: bool,
}

impl PassContext {
    pub(super) fn new(remarks: Remarks, nested: bool) -> Self {
        Self { remarks, text: RefCell::default(), warnings: RefCell::default(), is_guarded: Cell::new(false), nested }
    }

    /// Whether the pass stands in `llvm.func(...)`, and so should keep to functions.
    pub fn is_nested(&self) -> bool {
        self.nested
    }

    /// Adds to the pass's report, which the program writes to stderr.
    pub fn print(&self, text: impl Display) {
        // Writing to a string does not fail.
        write!(self.text.borrow_mut(), "{text}").ok();
    }

    /// Reports a problem that does not stop the pass.
    pub fn warn(&self, warning: Diagnostic) {
        self.warnings.borrow_mut().push(warning.into_warning());
    }

    /// Runs `work` on each function that has a body, in parallel. What it reports, and which error
    /// is the result, are as if it had run on one after another.
    pub fn for_each_function(
        &self,
        module: &mut Module,
        work: impl Fn(&mut FunctionMut<'_>, &Self) -> Result<(), Diagnostic> + Sync,
    ) -> Result<(), Diagnostic> {
        let (fork, nested, is_guarded) = (self.remarks.forks(), self.nested, self.is_guarded.get());
        let run = |mut function: FunctionMut<'_>| {
            let cx = Self::new(fork(function.symbol()), nested);
            if !is_guarded {
                return (work(&mut function, &cx), cx);
            }
            let name = function.name();
            let outcome = guarded(|| format!("in '@{name}'"), || work(&mut function, &cx));
            (outcome.map_err(|error| error.at(function.as_function().position())), cx)
        };
        let done: Vec<_> = if module.size() < PARALLEL_OPS {
            module.functions_mut().map(run).collect()
        } else {
            module.par_functions_mut().map(run).collect()
        };
        done.into_iter().try_for_each(|(outcome, cx)| {
            self.remarks.collected.borrow_mut().extend(cx.remarks.collected.into_inner());
            self.print(cx.text.into_inner());
            self.warnings.borrow_mut().extend(cx.warnings.into_inner());
            outcome
        })
    }
}

impl std::ops::Deref for PassContext {
    type Target = Remarks;

    fn deref(&self) -> &Remarks {
        &self.remarks
    }
}
