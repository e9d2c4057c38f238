//! Checks the control flow of one body: terminators, edges and dominance.

use std::cell::LazyCell;

use cranelift_entity::EntityRef;

use crate::analysis::{Dominators, Predecessors};
use crate::{Block, Body, BuiltinOp, Diagnostic, OpRef, Traits};

pub(super) fn verify(owner: OpRef<'_>, body: &Body) -> Result<(), Diagnostic> {
    if body.entry().is_none() {
        return Err(owner.error("has a body with no block"));
    }
    for block in body.blocks() {
        let last =
            body.op(owner.ctx, body.last_op(block).ok_or_else(|| owner.error("has a block with no terminator"))?);
        if !last.kind().has(Traits::TERMINATOR) && last.kind() != BuiltinOp::Unregistered {
            return Err(last.error("ends its block, but is no terminator"));
        }
    }
    let dominators = LazyCell::new(|| Dominators::new(body, &Predecessors::new(body)));
    let (entry, mut passed) = (body.entry(), vec![false; body.op_count()]);
    for op in body.ops().map(|op| body.op(owner.ctx, op)) {
        let Some(block) = body.block_of(op.id) else { continue };
        if op.kind().has(Traits::TERMINATOR) || !body.successors(op.id).is_empty() {
            verify_edges(op, block).map_err(|message| op.error(message))?;
        }
        let operand_count = op.operands().len();
        for (index, value) in body.used_values(op.id).enumerate() {
            let definition = body.defining_op(value);
            // Most operands come from further up in their block, or from the entry block.
            if definition.is_some_and(|op| passed[op.index()] && [Some(block), entry].contains(&body.block_of(op))) {
                continue;
            }
            let home = definition
                .map_or_else(|| body.argument(value).map(|argument| argument.block()), |op| body.block_of(op));
            let Some((home, region)) = home.and_then(|home| Some((home, body.region_of(home)?))) else {
                return Err(op.error(format!("operand #{index} has no definition in this body")));
            };
            let mut outward =
                std::iter::successors(Some(block), |&block| body.block_of(body.owner_of(body.region_of(block)?)?));
            let dominates = match outward.find(|&block| body.region_of(block) == Some(region)) {
                None => false,
                // What order means in another op's region is up to that op.
                Some(_) if region != Body::ROOT || op.kind().has(Traits::DEBUG_RECORD) => true,
                Some(block) if block != home => Some(home) == entry || dominators.dominates(home, block),
                // An invoke may pass its own result along its edges.
                Some(block) => {
                    definition
                        .is_none_or(|defined| passed[defined.index()] || (defined == op.id && index >= operand_count))
                        || !dominators.is_reachable(block)
                }
            };
            if !dominates {
                return Err(op.error(format!("operand #{index} does not dominate this use")));
            }
        }
        passed[op.id.index()] = true;
    }
    Ok(())
}

fn verify_edges(op: OpRef<'_>, block: Block) -> Result<(), String> {
    let body = op.body;
    if body.next_op(op.id).is_some() {
        return Err("must be the last operation in its block".into());
    }
    for (index, successor) in body.successors(op.id).iter().enumerate() {
        if body.region_of(successor.block) != body.region_of(block) {
            return Err(format!("successor #{index} is not a block of this region"));
        }
        if Some(successor.block) == body.entry() {
            return Err("branches to the entry block, which may not have predecessors".into());
        }
        let (passed, arguments) = (body.passed(successor), body.arguments(successor.block));
        if passed.len() != arguments.len() && op.kind() != BuiltinOp::Unregistered {
            return Err(format!(
                "passes {} values to successor #{index}, which has {} arguments",
                passed.len(),
                arguments.len()
            ));
        }
        if let Some(place) = passed.iter().zip(arguments).position(|(&a, &b)| body[a].ty != body[b].ty) {
            return Err(format!("type mismatch for argument #{place} of successor #{index}"));
        }
    }
    Ok(())
}
