//! Checks the control flow of one body: terminators, edges and dominance.

use std::cell::LazyCell;

use cranelift_entity::EntityRef;

use crate::analysis::{Dominators, Edge, Predecessors};
use crate::{Block, Body, BuiltinOp, Diagnostic, OpRef, Traits, Value};

/// Checks that `op` names only values and blocks of its own body, which all other checks rely on.
#[inline]
pub(super) fn verify_ids(op: OpRef<'_>) -> Result<(), Diagnostic> {
    let body = op.body;
    let all_own = |values: &[Value]| values.iter().all(|&value| body.owns(value));
    let edges = body.successors(op.id);
    if !all_own(op.operands()) || !edges.iter().all(|edge| all_own(body.passed(edge))) {
        return Err(op.error("uses a value of another function"));
    }
    if !edges.iter().all(|edge| body.owns(edge.block)) {
        return Err(op.error("branches to a block of another function"));
    }
    Ok(())
}

/// In a module that is not `marked`, MLIR's rules hold, which take any terminator's result to be there on all edges.
pub(super) fn verify(owner: OpRef<'_>, body: &Body, marked: bool) -> Result<(), Diagnostic> {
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
    let predecessors = LazyCell::new(|| Predecessors::new(body));
    let dominators = LazyCell::new(|| Dominators::new(body, &predecessors));
    let (entry, mut passed) = (body.entry(), vec![false; body.op_count()]);
    for op in body.ops().map(|op| body.op(owner.ctx, op)) {
        let Some(block) = body.block_of(op.id) else { continue };
        if op.kind().has(Traits::TERMINATOR) || !body.successors(op.id).is_empty() {
            verify_edges(op, block).map_err(|message| op.error(message))?;
        }
        // An invoke may pass its own result along its edges.
        let edges = (0..).zip(body.successors(op.id)).map(|(number, edge)| (body.passed(edge), Some(number)));
        let mut index = 0;
        for (values, edge) in std::iter::once((op.operands(), None)).chain(edges) {
            let own = edge.map(|_: u32| op.id);
            for &value in values {
                let definition = body.defining_op(value);
                let is_earlier = definition.is_none_or(|defined| passed[defined.index()] || own == Some(defined));
                let home = definition
                    .map_or_else(|| body.argument(value).map(|argument| argument.block()), |op| body.block_of(op));
                // Most operands come from further up in their block, or from the entry block.
                if !(is_earlier && (home == Some(block) || home == entry)) {
                    verify_use(op, block, home, is_earlier, &dominators)
                        .map_err(|fault| op.error(format!("operand #{index} {fault}")))?;
                }
                if let Some((fallible, from)) = definition.zip(home)
                    && body[fallible].kind.has(Traits::FALLIBLE)
                    && (marked && !op.kind().has(Traits::DEBUG_RECORD) && (own, edge) != (definition, Some(0)))
                    && !follows_first_edge(
                        body,
                        Edge { from, op: fallible, index: 0 },
                        block,
                        &predecessors,
                        &dominators,
                    )
                {
                    let name = body[fallible].kind.name;
                    return Err(op.error(format!(
                        "operand #{index} does not dominate this use: its '{name}' may not have returned"
                    )));
                }
                index += 1;
            }
        }
        passed[op.id.index()] = true;
    }
    Ok(())
}

/// Whether every path from the entry to `block` takes `edge`.
fn follows_first_edge(
    body: &Body,
    edge: Edge,
    block: Block,
    predecessors: &Predecessors,
    dominators: &Dominators,
) -> bool {
    let leads_there = |to: Block| dominators.dominates(to, block) && dominators.is_only_way_in(predecessors, edge, to);
    !dominators.is_reachable(block) || body.successors(edge.op).first().is_some_and(|first| leads_there(first.block))
}

/// Checks that `op`, in `block`, can use a value of the block `home`. `is_earlier` is whether the value
/// comes before it in the text.
fn verify_use(
    op: OpRef<'_>,
    block: Block,
    home: Option<Block>,
    is_earlier: bool,
    dominators: &LazyCell<Dominators, impl FnOnce() -> Dominators>,
) -> Result<(), &'static str> {
    let body = op.body;
    let (home, region) =
        home.and_then(|home| Some((home, body.region_of(home)?))).ok_or("has no definition in this body")?;
    let mut outward =
        std::iter::successors(Some(block), |&block| body.block_of(body.owner_of(body.region_of(block)?)?));
    let dominates = match outward.find(|&block| body.region_of(block) == Some(region)) {
        None => false,
        // What order means in another op's region is up to that op.
        Some(_) if region != Body::ROOT || op.kind().has(Traits::DEBUG_RECORD) => true,
        Some(block) if block != home => Some(home) == body.entry() || dominators.dominates(home, block),
        Some(block) => is_earlier || !dominators.is_reachable(block),
    };
    dominates.then_some(()).ok_or("does not dominate this use")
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
