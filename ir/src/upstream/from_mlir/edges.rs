//! Edge splitting. A phi has one value for each predecessor, but MLIR's branches may pass different
//! values along two edges to one block.

use rustc_hash::FxHashMap;

use crate::llvm::LlvmOp;
use crate::{Attr, Block, Body, Op, Value};

/// Sends each repeated edge of `branch` that passes values through a new block at the end.
pub(super) fn split_repeated(body: &mut Body, branch: Op) {
    if body.successors(branch).iter().filter(|edge| !body.passed(edge).is_empty()).count() < 2 {
        return;
    }
    let mut firsts: FxHashMap<Block, usize> = FxHashMap::default();
    let mut repeats = Vec::new();
    for (index, edge) in body.successors(branch).iter().enumerate() {
        let first = *firsts.entry(edge.block).or_insert(index);
        if first != index && !body.passed(edge).is_empty() {
            repeats.push((first, index));
        }
    }
    repeats.sort_unstable();
    for (first, index) in repeats {
        let edge = body.successors(branch)[first];
        if body[branch].kind == LlvmOp::IndirectBr {
            // The jump goes to the block's address, so only its first edge is ever taken.
            let passed = body.passed(&edge).to_vec();
            body.set_passed(branch, index, &passed);
            continue;
        }
        let passed: Vec<Value> = body.passed(&body.successors(branch)[index]).to_vec();
        let (middle, jump) = (body.push_block(), body.new_op(LlvmOp::Br, &[], Attr::EMPTY_DICT, body[branch].location));
        body.insert_op(jump, middle, None);
        body.push_successor(jump, edge.block, &passed);
        body.successors_mut(branch)[index].block = middle;
        body.set_passed(branch, index, &[]);
    }
}
