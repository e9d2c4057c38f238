//! The body of a function, once the nodes for all its metadata are made.

use super::edges;
use super::fold::{Addresses, Folder};
use super::gpu_ops::Callees;
use super::intrinsics;
use super::locations::{self, Locations};
use super::metadata::Nodes;
use crate::dlti::DataLayout;
use crate::llvm::{LlvmOp, attachment, key};
use crate::{Block, Body, Context, Diagnostic, Editor, Location, Md, Op, OpRef, Traits, Type};

/// What the rewrite of a body leaves for the module.
#[derive(Default)]
pub(super) struct Outcome {
    pub warning: Option<Diagnostic>,
    pub callees: Callees,
}

/// Makes `body`, which is that of `function`, explicit.
pub(super) fn rewrite(
    function: OpRef<'_>,
    body: &mut Body,
    nodes: &Nodes,
    addresses: &Addresses,
    layout: &DataLayout,
) -> Result<Outcome, Diagnostic> {
    let ctx = function.ctx;
    Folder::function(ctx, addresses, body)?;
    let subprogram = attachment::get(ctx, function.body[function.id].attrs, "dbg");
    let (mut locations, mut calls, mut warning) = (Locations::new(ctx, nodes), Vec::new(), None);
    let (blocks, mut idle_casts): (Vec<Block>, Vec<Op>) = (body.blocks().collect(), Vec::new());
    for (place, &block) in blocks.iter().enumerate() {
        for index in 0..body.arguments(block).len() {
            if let Some(argument) = body.argument_mut(body.arguments(block)[index]) {
                // Parameters are no instructions, and so have no location.
                let own = if place == 0 { Location::Unknown } else { argument.location };
                argument.location = debug_location(ctx, &mut locations, own, 0, subprogram);
            }
        }
        let mut next = body.first_op(block);
        while let Some(op) = next {
            next = body.next_op(op);
            if body[op].kind.has(Traits::CONSTANT) {
                continue;
            }
            let location = debug_location(ctx, &mut locations, body[op].location, body[op].source, subprogram);
            if location == Location::Unknown && body[op].kind.has(Traits::DEBUG_RECORD) {
                let message =
                    "has no location in a subprogram, and is left out with any others like it in its function";
                warning.get_or_insert_with(|| body.op(ctx, op).error(message).into_warning());
                body.remove_op(op);
                continue;
            }
            body[op].location = location;
            calls.extend(intrinsics::is_intrinsic(body[op].kind).then_some(op));
            remove_void(ctx, body, op);
            idle_casts.extend(is_idle_cast(body.op(ctx, op)).then_some(op));
        }
    }
    locations.check().map_err(|limit| function.error(format!("has too many locations: {limit}")))?;
    let mut editor = Editor::new(ctx, body);
    let callees = intrinsics::to_calls(&mut editor, &calls, layout)?;
    for cast in idle_casts {
        editor.replace(cast, editor.op(cast).operands()[0]);
    }
    for branch in blocks.into_iter().filter_map(|block| body.last_op(block)).collect::<Vec<_>>() {
        edges::split_repeated(body, branch);
    }
    Ok(Outcome { warning, callees })
}

/// An op that was written without a location is at its own place in the text, `source`.
fn debug_location(
    ctx: &Context,
    locations: &mut Locations<'_>,
    own: Location,
    source: u32,
    scope: Option<Md>,
) -> Location {
    let debug = match (own, scope, &ctx.source) {
        (Location::Mlir(attr), ..) => locations.debug_location(attr, scope, None),
        (Location::Unknown, Some(scope), Some(text)) if source > 0 => {
            let (line, column) = text.line_and_column(source as usize - 1);
            Some(locations::at(scope, line, column))
        }
        _ => return own,
    };
    debug.map_or(Location::Unknown, Location::Debug)
}

/// Whether `op` casts a value to its own type. Intrinsics that need to see an `alloca` or a global
/// do not look through one, and LLVM has no such `addrspacecast`.
fn is_idle_cast(op: OpRef<'_>) -> bool {
    matches!(op.cast(), Some(LlvmOp::Bitcast | LlvmOp::AddrSpaceCast)) && op.operand_type(0) == op.result_type()
}

/// MLIR lets a value have the type `!llvm.void`, for which LLVM has none, and treats such a
/// result differently from a missing one.
fn remove_void(ctx: &Context, body: &mut Body, id: Op) {
    let op = body.op(ctx, id);
    if op.result().is_some() && op.result_type() == Type::VOID {
        body.set_results(id, &[]);
    } else if op.kind() == LlvmOp::Return && !op.operands().is_empty() && op.operand_type(0) == Type::VOID {
        body.set_operands(id, &[]);
    } else if op.kind() == LlvmOp::InlineAsm
        && let (None, Some([_, dicts @ ..])) = (op.result(), op.attrs().array(key::ARG_ATTRS))
        && dicts.len() == op.operands().len()
    {
        // For MLIR's exporter, the first dictionary is that of the result where there is none.
        body[id].attrs = ctx.with_entry(body[id].attrs, key::ARG_ATTRS, ctx.array(dicts.iter().copied()));
    }
}
