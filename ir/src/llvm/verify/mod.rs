//! What the verifier checks of the LLVM dialect beyond its rows: keys, constants, functions and the module itself.

mod constants;
mod exceptions;
mod facts;
mod globals;
mod instructions;
mod keys;
mod signatures;
mod types;

use super::{GpuOp, LlvmOp, dlti, key};
use crate::core::MainDialect;
use crate::verify::{Scope, VerifyHooks};
use crate::{Attr, Body, Diagnostic, Module, OpKind, OpRef, Traits};

impl VerifyHooks for MainDialect {
    fn verify_header(module: &Module) -> Result<(), Diagnostic> {
        dlti::verify(module)?;
        keys::verify_module(module).map_err(|message| module.error(message))
    }

    fn verify_metadata(module: &Module, scope: &Scope<'_>) -> Result<(), Diagnostic> {
        constants::verify_metadata(module, scope)
    }

    fn verify_keys(op: OpRef<'_>, scope: &Scope<'_>) -> Result<(), String> {
        keys::verify_op(op, scope)
    }

    fn verify_definition(op: OpRef<'_>, scope: Scope<'_>) -> Result<(), String> {
        if scope.marked { Ok(verify_top_level(op)?) } else { Ok(()) }
    }

    fn verify_whole(op: OpRef<'_>, scope: Scope<'_>) -> Result<(), Diagnostic> {
        if !scope.marked {
            return Ok(());
        }
        globals::verify(op, &scope).map_err(|message| op.error(message))?;
        let Some(body) = op.inner().filter(|_| op.kind() == LlvmOp::Func) else { return Ok(()) };
        verify_arguments(op, body, scope).map_err(|message| op.error(message))?;
        instructions::verify(op, body, &scope)
    }

    fn is_module(kind: OpKind) -> bool {
        kind == GpuOp::Module
    }
}

/// Checks that `op` has a meaning at the top level of a marked module, if it is LLVM's.
fn verify_top_level(op: OpRef<'_>) -> Result<(), &'static str> {
    match op.cast() {
        Some(LlvmOp::GlobalCtors | LlvmOp::GlobalDtors) => Err("is an ordinary global with 'llbridge.format'"),
        Some(LlvmOp::LinkerOptions) => Err("is the named metadata \"llvm.linker.options\" with 'llbridge.format'"),
        _ if op.kind().name.starts_with("llvm.") && !op.kind().has(Traits::TOP_LEVEL) => {
            Err("cannot appear at the module level")
        }
        _ => Ok(()),
    }
}

/// Checks the dictionaries of the block arguments of `body`, which `owner` owns, in a marked module.
fn verify_arguments(owner: OpRef<'_>, body: &Body, scope: Scope<'_>) -> Result<(), String> {
    let parameters = owner.attrs().ty(key::FUNCTION_TYPE).map_or(0, |ty| owner.ctx[ty].children().skip(1).count());
    let arguments = body.blocks().flat_map(|block| body.arguments(block)).filter_map(|&value| body.argument(value));
    for (place, argument) in arguments.enumerate().filter(|(_, argument)| argument.attrs != Attr::EMPTY_DICT) {
        if place < parameters {
            return Err(format!("has attributes on argument #{place} of its entry block, and not in 'arg_attrs'"));
        }
        let checked = scope.checked.once_for_phi(argument.attrs, || keys::verify_phi(owner.ctx, argument.attrs));
        checked.map_err(|message| format!("has a block argument that {message}"))?;
    }
    Ok(())
}
