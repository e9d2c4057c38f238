//! The rewrite that gives an unmarked module the meaning that MLIR's exporter would, and marks it.

use crate::{Diagnostic, Module};

/// Makes all that MLIR's exporter implies explicit, and marks the module. A marked module is left
/// as it is. The result is the warnings.
pub fn make_explicit(module: &mut Module) -> Result<Vec<Diagnostic>, Diagnostic> {
    if module.is_marked() { Ok(Vec::new()) } else { Err(Diagnostic::error("unmarked modules are not handled yet")) }
}
