//! The direct calls of each function of a module.

use rustc_hash::FxHashMap;

use crate::llvm::{Call, Function, SymbolKey};
use crate::{Context, Module, Symbol};

/// A call, and the function that makes it.
#[derive(Clone, Copy)]
pub struct CallSite<'a> {
    /// The function that the call is in.
    pub caller: Function<'a>,
    /// The call.
    pub call: Call<'a>,
}

/// The calls that name their callee, by callee.
pub struct Callers<'a> {
    ctx: &'a Context,
    sites: FxHashMap<Symbol, Vec<CallSite<'a>>>,
}

impl<'a> Callers<'a> {
    /// The calls of `callee`, in the order of the text.
    pub fn of(&self, callee: impl SymbolKey) -> &[CallSite<'a>] {
        callee.find(self.ctx).and_then(|symbol| self.sites.get(&symbol)).map_or(&[], Vec::as_slice)
    }
}

impl Module {
    /// Finds every direct call, in one walk of the module.
    pub fn callers(&self) -> Callers<'_> {
        let mut sites: FxHashMap<Symbol, Vec<CallSite<'_>>> = FxHashMap::default();
        for caller in self.functions() {
            for (call, callee) in caller.calls().filter_map(|call| Some((call, call.target()?))) {
                sites.entry(callee).or_default().push(CallSite { caller, call });
            }
        }
        Callers { ctx: &self.ctx, sites }
    }
}
