//! How large a module's tables are once they are written out.

use crate::module::Module;

/// The elements in the initialisers of a module's globals, as its text spells them out: a part that is
/// shared counts at each use. It recurses on constants, so it wants a large stack.
pub fn table_elements(module: &inkwell::module::Module) -> u64 {
    llbridge_table_elements(Module::of(module))
}

unsafe extern "C" {
    safe fn llbridge_table_elements(module: Module) -> u64;
}
