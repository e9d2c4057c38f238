//! What a module's bitcode holds for link-time optimisation, beside the module itself.

use super::{LlvmOp, module_key};
use crate::{Attr, Module};

/// Which of the parts that a linker reads are written with a module. LLVM derives them anew each
/// time, so they agree with any edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lto {
    /// A summary: a full one if the module flag `ThinLTO` is 0, and otherwise a thin one.
    pub summary: bool,
    /// A hash of the bitcode, which thin LTO needs in order to import from the module.
    pub hash: bool,
}

impl Module {
    /// What the module's bitcode holds for link-time optimisation.
    pub fn lto(&self) -> Lto {
        Lto { summary: self.attrs().has(module_key::LTO_SUMMARY), hash: self.attrs().has(module_key::LTO_HASH) }
    }

    /// Sets what the module's bitcode is to hold for link-time optimisation.
    pub fn set_lto(&mut self, lto: Lto) {
        self.set_attr(module_key::LTO_SUMMARY, lto.summary.then_some(Attr::UNIT));
        self.set_attr(module_key::LTO_HASH, lto.hash.then_some(Attr::UNIT));
        if lto != Lto::default() {
            self.require_newest_format();
        }
    }

    /// For one half of a split LTO unit, notes which of its symbols the other half names, so that no
    /// pass takes those for unused.
    #[doc(hidden)]
    pub fn share_symbols_with(&mut self, other: &Module) {
        let (ctx, ours) = (&self.ctx, self.symbol_table());
        let named_there = other.ops().filter_map(|op| ctx.find_symbol(&other.ctx[op.symbol()?]));
        let shared = named_there.filter(|&symbol| ours.get(symbol).is_some_and(|op| op.kind() != LlvmOp::Comdat));
        let shared = ctx.array(shared.map(|symbol| ctx.symbol_attr(symbol)));
        self.set_attr(module_key::USED_BY_OTHER_HALF, shared);
        self.require_newest_format();
    }
}
