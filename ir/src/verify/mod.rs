//! The verifier: ops against their rows, terminators, dominance and symbols, and LLVM's rules for instructions,
//! exceptions, attributes and linkage. It accepts whatever LLVM's verifier does. It leaves to that one what
//! metadata and debug info may hold, and what single intrinsics, inline assembly and targets demand.

mod ops;
mod structure;
mod types;

pub(crate) use ops::verify_types;
use rayon::prelude::*;

use crate::core::MainDialect;
pub use crate::core::scope::Scope;
use crate::core::scope::{Checked, Shared};
use crate::{Body, BuiltinOp, Diagnostic, Module, OpKind, OpRef, Traits};

/// Below this many ops, starting threads costs more than it saves.
pub(crate) const PARALLEL_OPS: usize = 4096;

/// The main dialect's checks that belong to no single row.
pub(crate) trait VerifyHooks {
    /// Checks the module's own attributes.
    fn verify_header(module: &Module) -> Result<(), Diagnostic>;

    /// Checks what the nodes of metadata hold.
    fn verify_metadata(module: &Module, scope: &Scope<'_>) -> Result<(), Diagnostic>;

    /// Checks a dictionary that fits the row of `op`. It runs once for all ops of a kind that share it.
    fn verify_keys(op: OpRef<'_>, scope: &Scope<'_>) -> Result<(), String>;

    /// Checks that `op` may stand at a module's top level.
    fn verify_definition(op: OpRef<'_>, scope: Scope<'_>) -> Result<(), String>;

    /// Checks an op at the top level that has passed, with its body if it has one.
    fn verify_whole(op: OpRef<'_>, scope: Scope<'_>) -> Result<(), Diagnostic>;

    /// Whether ops of `kind` hold a module with symbols of its own, as the built-in one does.
    fn is_module(kind: OpKind) -> bool;
}

impl Module {
    /// Checks the module. Of several faults it reports the same one at any thread count.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        let shared = Shared::new(&self.ctx, &self.body);
        let checked = Checked::new(&self.ctx);
        let scope = Scope { owner: None, marked: self.is_marked(), shared: &shared, checked: &checked };
        MainDialect::verify_header(self)?;
        verify_definitions(&self.body, scope)?;
        types::verify(self)?;
        MainDialect::verify_metadata(self, &scope)
    }

    /// An error about the module as a whole: `the module MESSAGE`.
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        let error = Diagnostic::error(format!("the module {message}"));
        match &self.ctx.source {
            Some(source) => error.in_file(source.name()),
            None => error,
        }
    }

    /// The number of ops ever made in the module and its functions: a measure of its size.
    pub fn size(&self) -> usize {
        size_of_body(&self.body)
    }
}

fn size_of_body(body: &Body) -> usize {
    body.op_count() + body.ops().filter_map(|op| body.inner(op)).map(Body::op_count).sum::<usize>()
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
        MainDialect::verify_definition(op, scope).map_err(|message| op.error(message))?;
        verify_op(op, scope)?;
        MainDialect::verify_whole(op, scope)
    };
    if size_of_body(body) < PARALLEL_OPS {
        ops.iter().try_for_each(verify)
    } else {
        ops.par_iter().map(verify).find_map_first(Result::err).map_or(Ok(()), Err)
    }
}

/// Checks `op` and the body that it owns.
fn verify_op(op: OpRef<'_>, scope: Scope<'_>) -> Result<(), Diagnostic> {
    structure::verify_ids(op)?;
    ops::verify(op, &scope).map_err(|message| op.error(message))?;
    let Some(inner) = op.inner() else { return Ok(()) };
    if let Some(id) = inner.refused_id() {
        let name = op.symbol().map(|symbol| op.ctx.symbol_name(symbol)).unwrap_or_default();
        return Err(op.error(format!("'@{name}' was edited with {id} of another function")));
    }
    crate::recurse(|| {
        if op.kind() == BuiltinOp::Module || MainDialect::is_module(op.kind()) {
            return verify_definitions(inner, Scope { owner: None, shared: &Shared::new(op.ctx, inner), ..scope });
        }
        let scope = Scope { owner: Some(op), ..scope };
        inner.ops().try_for_each(|id| verify_op(inner.op(op.ctx, id), scope))?;
        if op.kind().has(Traits::SYMBOL_TABLE) { Ok(()) } else { structure::verify(op, inner, scope.marked) }
    })
}
