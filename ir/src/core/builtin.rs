//! The built-in dialect.

use crate::{Spec, Traits};

/// The attribute with the name of a module, or of the symbol that an op defines.
pub const SYM_NAME: &str = "sym_name";
/// The attribute in which a [`BuiltinOp::Unregistered`] keeps its name.
pub const UNREGISTERED_NAME: &str = "builtin.op_name";
/// The attribute in which a [`BuiltinOp::Unregistered`] keeps its `<{...}>` properties.
pub const UNREGISTERED_PROPERTIES: &str = "builtin.properties";

crate::dialect! {
    /// MLIR's own ops, and the stand-in for ops of dialects that are not known.
    pub enum BuiltinOp in "builtin" {
        Module module "module" () -> Zero { sym_name?: LocalName, sym_visibility?: String }
            = Spec::syntax("{ $sym_name } attributes region").with(Traits::ISOLATED.union(Traits::SYMBOL_TABLE));
        UnrealizedConversionCast unrealized_conversion_cast "unrealized_conversion_cast" (inputs*) -> Many {}
            = Spec::syntax("{ %inputs : :inputs } to :results attrs").with(Traits::PURE);
        Unregistered unregistered "unregistered" (operands*) -> Many {}
            = Spec { successors: (0, u32::MAX), ..Spec::GENERIC.with(Traits::REGIONS) };
    }
}
