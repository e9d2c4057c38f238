//! The rewrite that gives an unmarked module the meaning that MLIR's exporter would, and marks it.
//!
//! Metadata is made in one pass over the module, since the first use of a recursive attribute
//! decides its node. All else is done for each function and global in parallel.

mod attributes;
mod debug_info;
mod edges;
mod fold;
mod function;
mod globals;
mod gpu_ops;
mod intrinsics;
mod kernels;
mod literals;
mod locations;
mod metadata;
mod module;

use attributes::Dictionaries;
use fold::{Addresses, Folder};
pub use intrinsics::with_intrinsics_as_calls;
pub use kernels::why_not_left_out;
use metadata::Nodes;
use rayon::prelude::*;

use crate::dlti::DataLayout;
use crate::llvm::{GpuOp, LlvmOp};
use crate::{Attr, Body, BuiltinOp, Context, Diagnostic, Location, Module, Op, OpRef, Traits};

/// Makes all that MLIR's exporter implies explicit, and marks the module. A marked module is left
/// as it is. The result is a warning for each thing that LLVM has no place for.
///
/// The module should have been [verified](Module::verify). After an error it is only partly
/// rewritten, and of no further use.
pub fn make_explicit(module: &mut Module) -> Result<Vec<Diagnostic>, Diagnostic> {
    if module.is_marked() {
        return Ok(Vec::new());
    }
    let mut warnings = remove_nested_modules(module)?;
    warnings.extend(rewrite_all_but_kernels(module)?);
    kernels::rewrite(module)?;
    Ok(warnings)
}

/// Makes an unmarked module that holds no others explicit, apart from the attributes of GPU
/// kernels, which export reads in a marked module too.
pub(super) fn rewrite_all_but_kernels(module: &mut Module) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    // No function can see a constant that stands outside it.
    let unused: Vec<Op> = module.ops().filter(|op| op.kind().has(Traits::CONSTANT)).map(|op| op.id).collect();
    unused.into_iter().for_each(|op| module.body.remove_op(op));
    let layout = module::rewrite_layout(module)?;
    let program_space = layout.program_space();
    let globals: Vec<Op> = module.ops().filter(|&op| globals::is_global(op)).map(|op| op.id).collect();
    let address = |op: OpRef<'_>| Some((op.symbol()?, op.ctx.ptr_type(globals::address_space(op, program_space))));
    let addresses = Addresses(globals.iter().filter_map(|&op| address(module.op(op))).collect());

    let mut nodes = make_metadata(module, &mut warnings)?;
    let bodies = globals.iter().map(|&op| module.body.replace_inner(op, None));
    let mut bodies: Vec<Option<Box<Body>>> = bodies.collect();
    let work = globals.par_iter().zip(&mut bodies).with_min_len(if module.body.op_count() < 64 { 64 } else { 1 });
    let done: Vec<_> =
        work.map(|(&op, body)| rewrite_global(module.op(op), body, &nodes, &addresses, &layout)).collect();
    let mut callees = Vec::new();
    for ((op, body), result) in globals.into_iter().zip(bodies).zip(done) {
        let (attrs, outcome) = result?;
        module.body[op].attrs = attrs;
        module.body.replace_inner(op, body);
        warnings.extend(outcome.warning);
        callees.extend(outcome.callees);
    }
    gpu_ops::declare(module, callees)?;

    module::rewrite_structors(module, &addresses, program_space)?;
    module::rewrite_metadata(module, &mut nodes, &addresses)?;
    module.location = Location::Unknown;
    module.set_marked(true);
    Ok(warnings)
}

/// An LLVM module holds no others. Device code is compiled apart, but any other would be lost.
fn remove_nested_modules(module: &mut Module) -> Result<Vec<Diagnostic>, Diagnostic> {
    let has_ops = |op: &OpRef<'_>| op.inner().is_some_and(|body| body.ops().next().is_some());
    if let Some(nested) = module.ops().find(|op| op.kind() == BuiltinOp::Module && has_ops(op)) {
        let message = "is inside another module or beside other ops, but LLVM takes one module: put all ops in one";
        return Err(nested.error(message));
    }
    Ok(take_nested_modules(module).into_iter().map(|op| left_out_warning(module.op(op))).collect())
}

/// Takes the modules that are nested in `module` out of their places.
pub(super) fn take_nested_modules(module: &mut Module) -> Vec<Op> {
    let is_module = |op: &OpRef<'_>| op.kind() == BuiltinOp::Module || op.kind() == GpuOp::Module;
    let nested: Vec<Op> = module.ops().filter(is_module).map(|op| op.id).collect();
    nested.iter().for_each(|&op| module.body.remove_op(op));
    nested
}

pub(super) fn left_out_warning(nested: OpRef<'_>) -> Diagnostic {
    let message = if nested.kind() == GpuOp::Module {
        "is device code, and is left out with all that it holds; to export it, make it a file's only 'module'"
    } else {
        "is nested in another module, and is left out with all that it holds"
    };
    nested.error(message).into_warning()
}

/// Makes every node, and rewrites the dictionaries that name them.
fn make_metadata(module: &mut Module, warnings: &mut Vec<Diagnostic>) -> Result<Nodes, Diagnostic> {
    let mut dicts = Dictionaries::default();
    module::filter_attrs(module, &mut dicts, warnings);
    let known = module.ops().filter(|op| op.kind() != BuiltinOp::Unregistered).map(|op| op.id);
    let (functions, others): (Vec<Op>, Vec<Op>) = known.partition(|&op| module.body[op].kind == LlvmOp::Func);
    for &op in functions.iter().chain(&others) {
        globals::rewrite_metadata(module, op, &mut dicts).map_err(|message| module.op(op).error(message))?;
        warnings.extend(dicts.left_out.drain(..).map(|message| module.op(op).error(message).into_warning()));
    }
    for op in functions {
        if let Some(body) = module.body.inner_mut(op) {
            make_body_metadata(&mut module.ctx, body, &mut dicts, warnings)?;
        }
    }
    Ok(dicts.nodes)
}

fn make_body_metadata(
    ctx: &mut Context,
    body: &mut Body,
    dicts: &mut Dictionaries,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut next_block = body.entry();
    while let Some(block) = next_block {
        for argument in body.arguments(block).iter().filter_map(|&value| body.argument(value)) {
            if let Location::Mlir(location) = argument.location {
                dicts
                    .nodes
                    .make_all_in(ctx, location)
                    .map_err(|message| Diagnostic::error(format!("a location {message}")))?;
            }
        }
        let mut next = body.first_op(block);
        while let Some(op) = next {
            next = body.next_op(op);
            if body[op].kind == BuiltinOp::Unregistered {
                continue;
            }
            let located = match body[op].location {
                Location::Mlir(location) if !body[op].kind.has(Traits::CONSTANT) => {
                    dicts.nodes.make_all_in(ctx, location)
                }
                _ => Ok(()),
            };
            let attrs = located.and_then(|()| dicts.of_instruction(ctx, body[op].kind, body[op].attrs));
            body[op].attrs = attrs.map_err(|message| body.op(ctx, op).error(message))?;
            warnings.extend(dicts.left_out.drain(..).map(|message| body.op(ctx, op).error(message).into_warning()));
        }
        next_block = body.next_block(block);
    }
    Ok(())
}

/// Rewrites `body`, which `op` owns, and gives the op's new attributes.
fn rewrite_global(
    op: OpRef<'_>,
    body: &mut Option<Box<Body>>,
    nodes: &Nodes,
    addresses: &Addresses,
    layout: &DataLayout,
) -> Result<(Attr, function::Outcome), Diagnostic> {
    let (mut returned, mut outcome) = (None, function::Outcome::default());
    match body.take().filter(|body| body.entry().is_some()) {
        Some(code) if op.kind() == LlvmOp::Func => {
            outcome = function::rewrite(op, body.insert(code), nodes, addresses, layout)?
        }
        Some(initializer) => returned = Folder::initializer(op.ctx, addresses, &initializer)?,
        None => {}
    }
    let attrs =
        globals::explicit_attrs(op, body.is_some(), returned, addresses).map_err(|message| op.error(message))?;
    Ok((attrs, outcome))
}
