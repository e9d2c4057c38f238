//! What a check of one op can see around that op.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::MainDialect;
use crate::{Attr, Body, Context, Invalid, OpRef, Symbol, SymbolTable};

/// What an op's [`Check`](crate::Check) can see around the op.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The function, global or other op whose body the op is in; `None` at a module's top level.
    pub owner: Option<OpRef<'a>>,
    /// Whether the module is [marked](crate::Module::is_marked).
    pub marked: bool,
    pub(crate) shared: &'a Shared<'a>,
    pub(crate) checked: &'a Checked,
}

/// What the main dialect's checks want to know of a whole module.
pub(crate) trait ScopeHooks {
    type Facts: Sync;

    fn facts(ctx: &Context, top_level: &Body) -> Self::Facts;
}

/// What all ops of one module share.
pub(crate) struct Shared<'a> {
    pub(crate) ctx: &'a Context,
    pub(crate) body: &'a Body,
    pub(crate) facts: <MainDialect as ScopeHooks>::Facts,
    symbols: SymbolTable<'a>,
}

impl<'a> Shared<'a> {
    pub(crate) fn new(ctx: &'a Context, body: &'a Body) -> Self {
        Self { ctx, body, facts: MainDialect::facts(ctx, body), symbols: SymbolTable::new(ctx, body) }
    }
}

impl<'a> Scope<'a> {
    /// The op that defines `symbol` in the enclosing module.
    #[inline]
    pub fn definition(&self, symbol: Symbol) -> Result<OpRef<'a>, Invalid> {
        let missing = || format!("refers to '@{}', which is not defined", self.shared.ctx.symbol_name(symbol));
        Ok(self.shared.symbols.get(symbol).ok_or_else(missing)?)
    }
}

/// For each attribute, two uses that it has been found right for. Most recur many times.
pub(crate) struct Checked(Box<[AtomicUsize]>);

// The uses other than as the dictionary of a kind of op, which is known by the address of its row.
const LIST: usize = 1;
const PARAMETER: usize = 2;
const PHI: usize = 3;
const FUNCTION_LIST: usize = 4;

type Outcome = Result<(), String>;

impl Checked {
    pub(crate) fn new(ctx: &Context) -> Self {
        Self((0..2 * ctx.counts().attrs).map(|_| AtomicUsize::new(0)).collect())
    }

    #[inline]
    pub(crate) fn once(&self, attr: Attr, side: usize, usage: usize, check: impl FnOnce() -> Outcome) -> Outcome {
        let slot = self.0.get(2 * attr.index() + side % 2);
        let known = slot.map(|slot| slot.load(Relaxed));
        if known != Some(usage) {
            check()?;
            // The first use stays, or threads would fight over the slot.
            slot.filter(|_| known == Some(0)).inspect(|slot| slot.store(usage, Relaxed));
        }
        Ok(())
    }

    pub(crate) fn once_for_list(&self, list: Attr, check: impl FnOnce() -> Outcome) -> Outcome {
        self.once(list, 0, LIST, check)
    }

    pub(crate) fn once_for_function_list(&self, list: Attr, check: impl FnOnce() -> Outcome) -> Outcome {
        self.once(list, 1, FUNCTION_LIST, check)
    }

    pub(crate) fn once_for_parameter(&self, dict: Attr, check: impl FnOnce() -> Outcome) -> Outcome {
        if dict == Attr::EMPTY_DICT { Ok(()) } else { self.once(dict, 0, PARAMETER, check) }
    }

    pub(crate) fn once_for_phi(&self, dict: Attr, check: impl FnOnce() -> Outcome) -> Outcome {
        self.once(dict, 0, PHI, check)
    }
}
