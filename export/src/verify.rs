//! LLVM's verifier, with its complaint traced back to an op.

use llbridge_ir::{self as ir, Diagnostic, OpRef};
use llbridge_llvm_shim::{self as llvm, Reader, ValueKind, inkwell};

use crate::globals::kind_of;

/// Has LLVM verify `exported`, which was exported from `module`. The error points at the op that
/// LLVM complains of, where that can be told.
pub fn verify(module: &ir::Module, exported: &inkwell::module::Module) -> Result<(), Diagnostic> {
    let found = llvm::scope(exported, |exported, _| {
        let (error, culprit) = exported.verify().err()?;
        Some((error, culprit.and_then(|culprit| origin(module, exported, culprit))))
    });
    let Some((error, op)) = found else { return Ok(()) };
    let message = match error.only_debug_info {
        true => format!("LLVM rejects the debug info, which --strip-debuginfo removes: {error}"),
        false => format!("LLVM rejects the module: {error}"),
    };
    let diagnostic = Diagnostic::error(message).at(op.and_then(OpRef::position));
    Err(match &module.ctx.source {
        Some(source) => diagnostic.in_file(source.name()),
        None => diagnostic,
    })
}

/// The op that a global or instruction came from. Export keeps their order, so this counts.
fn origin<'a, 'm>(module: &'a ir::Module, exported: llvm::Module<'m>, value: llvm::Value<'m>) -> Option<OpRef<'a>> {
    let mut reader = Reader::default();
    if value.kind() != ValueKind::Instruction {
        let kind = reader.global(value)?.kind;
        let all = reader.globals(exported).to_vec();
        let mut of_kind = all.into_iter().filter(|&other| reader.global(other).is_some_and(|data| data.kind == kind));
        let place = of_kind.position(|other| other == value)?;
        return module.ops().filter(|&op| kind_of(op).is_some_and(|found| found.0 == kind)).nth(place);
    }
    let (block, function) = (value.parent()?, value.parent()?.parent()?);
    let owner = origin(module, exported, function)?;
    let Some(body) = owner.inner() else { return Some(owner) };
    let ours = body.blocks().nth(reader.children(function).iter().position(|&other| other == block)?)?;
    let ops: Vec<_> = body.ops_in(ours).filter(|&op| body[op].kind.spec.opcode.is_some()).collect();
    // Counted from the end, since phis have no op. They are blamed on the block's first.
    let from_end = reader.children(block).iter().rev().position(|&other| other == value)?;
    Some(ops.iter().rev().nth(from_end).or(ops.first()).map_or(owner, |&op| body.op(&module.ctx, op)))
}
