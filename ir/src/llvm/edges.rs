//! Edges that LLVM cannot tell apart. A phi has one value for each predecessor, but two edges from one
//! terminator to one block may pass different values.

use rustc_hash::FxHashMap;

use super::Function;
use crate::analysis::Edge;
use crate::{Body, Diagnostic, Module, Op, Traits, Value};

/// The numbers of the edges of `op` that pass other values than an earlier edge to the same block.
pub(super) fn conflicting_edges(body: &Body, op: Op) -> Vec<u32> {
    let edges = body.successors(op);
    if edges.len() < 2 || matches!(edges, [first, second] if first.block != second.block) {
        return Vec::new();
    }
    let constant = |value: Value| {
        let op = body.defining_op(value).filter(|&op| body[op].kind.has(Traits::CONSTANT))?;
        Some((body[op].kind, body[op].attrs))
    };
    let is_same = |(&a, &b): (&Value, &Value)| a == b || (constant(a).is_some() && constant(a) == constant(b));
    let (mut firsts, mut conflicting) = (FxHashMap::default(), Vec::new());
    for (index, edge) in (0..).zip(edges).filter(|(_, edge)| !body.passed(edge).is_empty()) {
        let first = *firsts.entry(edge.block).or_insert(body.passed(edge));
        if !first.iter().zip(body.passed(edge)).all(is_same) {
            conflicting.push(index);
        }
    }
    conflicting
}

fn all_conflicting(function: Function<'_>) -> Vec<Edge> {
    let body = function.body();
    let terminators = body.blocks().filter_map(|from| Some((from, body.last_op(from)?)));
    let edges = |(from, op)| conflicting_edges(body, op).into_iter().map(move |index| Edge { from, op, index });
    terminators.flat_map(edges).collect()
}

impl Module {
    /// For export: a copy in which each edge that LLVM could not tell from another has a block of its own, at the
    /// end of its function. `None` if there is no such edge.
    #[doc(hidden)]
    pub fn with_distinct_edges(&self) -> Result<Option<Self>, Diagnostic> {
        if self.functions().all(|function| all_conflicting(function).is_empty()) {
            return Ok(None);
        }
        let mut copy = self.clone();
        for mut function in copy.functions_mut() {
            let edges = all_conflicting(function.as_function());
            // The other blocks keep their places, by which LLVM's complaints are traced back.
            for block in function.split_edges(&edges)? {
                function.body.insert_block(block, Body::ROOT, None);
            }
        }
        Ok(Some(copy))
    }
}
