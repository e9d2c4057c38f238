//! The rewrite of a marked module into the subset that MLIR 22 reads, with MLIR's meaning.
//!
//! What counts is what MLIR's exporter makes of the text, since it ignores some of what its ops can hold.
//! Each thing is kept in a spelling that it reads, left out as a [hint](crate::llvm::hints), or refused.
//!
//! Bodies are reshaped in parallel. Then one pass turns metadata into attributes, in the order in
//! which MLIR's exporter meets it, since the first use of a recursive type is where it is defined.
//! The bodies then take those attributes, in parallel again.

mod attachments;
mod attributes;
mod calls;
mod constants;
mod debug_fields;
mod debug_info;
mod debug_records;
mod function;
mod globals;
mod instructions;
mod intrinsics;
mod locations;
mod metadata;
mod module;
mod other_versions;
mod packaging;
mod parameters;
mod passthrough;
mod unstated_layout;
mod uses;

use metadata::Nodes;

use crate::llvm::losses::{Destination, Losses};
use crate::{Diagnostic, Module};

const MLIR: Destination = Destination { name: "MLIR", release: "MLIR 22" };

/// Rewrites a marked module into an unmarked one, whose text MLIR 22's tools accept. An unmarked
/// module is left as it is. The result is a warning for each kind of hint that does not come out of
/// MLIR's exporter, with its count. Anything else that would not come out is an error.
///
/// The module should have been [verified](Module::verify). After an error it is only partly
/// rewritten, and of no further use.
///
/// ```
/// let mut module = llbridge_ir::Module::new();
/// let warnings = llbridge_ir::upstream::to_upstream(&mut module)?;
/// assert!(warnings.is_empty() && !module.is_marked());
/// # Ok::<(), llbridge_ir::Diagnostic>(())
/// ```
pub fn to_upstream(module: &mut Module) -> Result<Vec<Diagnostic>, Diagnostic> {
    rewrite(module, Origin::Llvm)
}

/// Whose exporter the module was meant for before it was marked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Llvm,
    Mlir,
}

pub(super) fn rewrite(module: &mut Module, origin: Origin) -> Result<Vec<Diagnostic>, Diagnostic> {
    if !module.is_marked() {
        return Ok(Vec::new());
    }
    let mut losses = Losses::default();
    packaging::remove(module, &mut losses);
    module::name_everything(module, &mut losses);
    let layout = module.data_layout().map_err(Diagnostic::error)?;
    other_versions::refuse(module, &layout)?;
    module::state_layout(module, &layout);
    let symbols = globals::Symbols::new(module, &layout)?;
    let functions = module.map_bodies(|op, body| function::reshape(op, body, &symbols));
    let functions = functions.into_iter().collect::<Result<Vec<_>, _>>()?;
    globals::remove_unused_intrinsics(module, &symbols, &functions);
    module::rewrite_structors(module, &symbols);

    let mut nodes = Nodes::new(losses, origin);
    globals::rewrite_attributes(module, &mut nodes)?;
    let dicts = uses::rewrite_all(module, functions, &mut nodes)?;
    module.map_bodies(|op, body| uses::apply(op, body, &dicts, &nodes.locations));

    globals::rewrite_initializers(module, &symbols, &mut nodes.losses)?;
    module::rewrite_metadata(module, &mut nodes)?;
    module.set_marked(false);
    Ok(MLIR.warnings(nodes.into_losses()))
}
