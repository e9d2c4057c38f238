//! The verifier: ops against their rows, terminators, dominance and symbols. It accepts whatever
//! LLVM's verifier does, and leaves the finer rules to that one.

mod constants;
mod ops;
mod structure;

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::llvm::LlvmOp;
use crate::{Attr, Body, BuiltinOp, Context, Diagnostic, Module, OpRef, Symbol, SymbolTable, Traits, Type};

/// Below this many ops, starting threads costs more than it saves.
pub(crate) const PARALLEL_OPS: usize = 4096;

/// What an op's [`Check`](crate::Check) can see around the op.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The function, global or other op whose body the op is in; `None` at a module's top level.
    pub owner: Option<OpRef<'a>>,
    /// Whether the module is [marked](Module::is_marked).
    pub marked: bool,
    shared: &'a Shared<'a>,
    checked: &'a ops::Checked,
}

/// What all ops of one module share.
struct Shared<'a> {
    ctx: &'a Context,
    symbols: SymbolTable<'a>,
    comdats: FxHashSet<(Symbol, &'a [u8])>,
    valid_constants: Mutex<FxHashSet<(Attr, Type)>>,
}

impl<'a> Scope<'a> {
    /// The op that defines `symbol` in the enclosing module.
    #[inline]
    pub fn definition(&self, symbol: Symbol) -> Result<OpRef<'a>, String> {
        let missing = || format!("refers to '@{}', which is not defined", self.shared.ctx.symbol_name(symbol));
        self.shared.symbols.get(symbol).ok_or_else(missing)
    }

    /// Whether the `llvm.comdat` called `table` has a selector called `name`.
    pub fn has_comdat(&self, table: Symbol, name: &[u8]) -> bool {
        self.shared.comdats.contains(&(table, name))
    }
}

impl Module {
    /// Checks the module. Of several faults it reports the same one at any thread count.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        let shared = Shared::new(&self.ctx, &self.body);
        let checked = ops::Checked::new(&self.ctx);
        let scope = Scope { owner: None, marked: self.is_marked(), shared: &shared, checked: &checked };
        crate::dlti::verify(self)?;
        verify_definitions(&self.body, scope)?;
        constants::verify_metadata(self, &scope)
    }

    /// The number of ops ever made in the module and its functions: a measure of its size.
    pub fn size(&self) -> usize {
        size_of_body(&self.body)
    }
}

fn size_of_body(body: &Body) -> usize {
    body.op_count() + body.ops().filter_map(|op| body.inner(op)).map(Body::op_count).sum::<usize>()
}

impl<'a> Shared<'a> {
    fn new(ctx: &'a Context, body: &'a Body) -> Self {
        let mut comdats = FxHashSet::default();
        for table in body.ops().map(|op| body.op(ctx, op)).filter(|op| op.kind() == LlvmOp::Comdat) {
            let selectors = table.inner().into_iter().flat_map(|inner| inner.ops().map(|op| inner.op(ctx, op)));
            comdats.extend(selectors.filter_map(|op| table.symbol().zip(op.attrs().bytes("sym_name"))));
        }
        Self { ctx, symbols: SymbolTable::new(ctx, body), comdats, valid_constants: Mutex::default() }
    }
}

/// Checks a module's top level, and then the bodies that its ops own.
fn verify_definitions(body: &Body, scope: Scope<'_>) -> Result<(), Diagnostic> {
    let ops: Vec<OpRef<'_>> = body.ops().map(|op| body.op(scope.shared.ctx, op)).collect();
    let verify = |&op: &OpRef<'_>| {
        if let Some(symbol) =
            op.symbol().filter(|&symbol| scope.definition(symbol).is_ok_and(|first| first.id != op.id))
        {
            return Err(op.error(format!("redefinition of symbol named '{}'", op.ctx.symbol_name(symbol))));
        }
        verify_op(op, scope)
    };
    if size_of_body(body) < PARALLEL_OPS {
        ops.iter().try_for_each(verify)
    } else {
        ops.par_iter().map(verify).find_map_first(Result::err).map_or(Ok(()), Err)
    }
}

/// Checks `op` and the body that it owns.
fn verify_op(op: OpRef<'_>, scope: Scope<'_>) -> Result<(), Diagnostic> {
    ops::verify(op, &scope).map_err(|message| op.error(message))?;
    let Some(inner) = op.inner() else { return Ok(()) };
    crate::recurse(|| {
        if op.kind() == BuiltinOp::Module || op.kind() == crate::llvm::GpuOp::Module {
            return verify_definitions(inner, Scope { owner: None, shared: &Shared::new(op.ctx, inner), ..scope });
        }
        let scope = Scope { owner: Some(op), ..scope };
        inner.ops().try_for_each(|id| verify_op(inner.op(op.ctx, id), scope))?;
        if op.kind().has(Traits::SYMBOL_TABLE) { Ok(()) } else { structure::verify(op, inner) }
    })
}
