//! How large a module's tables are once they are written out.

use crate::module::Module;
use crate::scope::scope;

/// The elements in the initialisers of a module's globals, as its text spells them out: a part that is
/// shared counts at each use. It recurses on constants, so it wants a large stack.
pub fn table_elements(module: &inkwell::module::Module) -> u64 {
    scope(module, |module, _| llbridge_table_elements(module))
}

unsafe extern "C" {
    safe fn llbridge_table_elements(module: Module) -> u64;
}
