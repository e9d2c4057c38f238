//! Where exception pads may stand, and which edges may lead to them.

use crate::llvm::checks::{Outcome, require};
use crate::llvm::{LlvmOp, key};
use crate::{OpRef, Type};

/// What the pads of one function must agree on.
pub(super) struct Handlers {
    has_personality: bool,
    /// What its landing pads give and its `resume`s take.
    exception: Option<Type>,
}

impl Handlers {
    pub(super) fn new(function: OpRef<'_>) -> Self {
        Self { has_personality: function.attrs().has(key::PERSONALITY), exception: None }
    }

    /// Checks `op`, a terminator or a pad.
    pub(super) fn verify(&mut self, op: OpRef<'_>, kind: LlvmOp) -> Outcome {
        use LlvmOp::{CatchPad, CatchRet, CatchSwitch, CleanupPad, CleanupRet, Invoke, LandingPad, Resume};
        if !matches!(kind, CatchPad | CatchRet | CatchSwitch | CleanupPad | CleanupRet | Invoke | LandingPad | Resume) {
            return if self.has_personality { verify_edges(op, kind) } else { Ok(()) };
        }
        require!(self.has_personality, "handles exceptions, so its function needs a 'personality'");
        if matches!(kind, CatchPad | CatchSwitch | CleanupPad | LandingPad) {
            let first = op.body.block_of(op.id).and_then(|block| op.body.pad_of(block));
            require!(first == Some(op.id), "must be the first instruction of a block other than the entry");
        }
        if matches!(kind, LandingPad | Resume) {
            let ty = if kind == Resume { op.operand_type(0) } else { op.result_type() };
            let first = *self.exception.get_or_insert(ty);
            require!(first == ty, "needs its function's one type of exception, '{}'", op.ctx.show_type(first));
        }
        let definition = |&value| op.definition_of(value);
        let parent = op.operands().first().and_then(definition);
        let (parent_kind, is_constant) = (parent.and_then(OpRef::cast), |op: OpRef<'_>| op.constant().is_some());
        let (fits, wanted) = match kind {
            LandingPad => (op.operands().iter().all(|value| definition(value).is_some_and(is_constant)), "constants"),
            CatchPad => (parent_kind == Some(CatchSwitch), "an 'llvm.catchswitch'"),
            CatchRet => (parent_kind == Some(CatchPad), "an 'llvm.catchpad'"),
            CleanupRet => (parent_kind == Some(CleanupPad), "an 'llvm.cleanuppad'"),
            CleanupPad | CatchSwitch => {
                let is_none = parent.is_some_and(is_constant);
                (is_none || matches!(parent_kind, Some(CatchPad | CleanupPad)), "a funclet's pad or 'none'")
            }
            _ => (true, ""),
        };
        require!(fits, "needs {wanted} to refer to");
        verify_edges(op, kind)
    }
}

fn verify_edges(op: OpRef<'_>, kind: LlvmOp) -> Outcome {
    use LlvmOp::{CatchPad, CatchSwitch, CleanupPad, CleanupRet, Invoke, LandingPad};
    for (index, edge) in op.body.successors(op.id).iter().enumerate() {
        let pad = op.body.pad_of(edge.block).map(|id| OpRef { id, ..op });
        let found = pad.and_then(OpRef::cast);
        let unwinds = kind == CleanupRet || (kind == CatchSwitch && index == 0 && op.attrs().has(key::HAS_UNWIND_DEST));
        let (fits, wanted) = match kind {
            Invoke if index == 1 => (matches!(found, Some(LandingPad | CleanupPad | CatchSwitch)), "an exception pad"),
            _ if unwinds => (matches!(found, Some(CleanupPad | CatchSwitch)), "a cleanup pad or a catch switch"),
            CatchSwitch => {
                let is_own = pad.is_some_and(|pad| pad.operands().first() == op.results().first());
                (found == Some(CatchPad) && is_own, "a catch pad within it")
            }
            _ => (pad.is_none(), "no exception pad, since it does not unwind there"),
        };
        require!(fits, "needs successor #{index} to begin with {wanted}");
    }
    Ok(())
}
