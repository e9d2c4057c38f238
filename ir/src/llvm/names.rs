//! Finding functions by the names that they have in the source.

use std::borrow::Cow;

use super::{Definition, Function};
use crate::support::demangle::{demangle, select};
use crate::{Diagnostic, Module};

impl<'a> Definition<'a> {
    /// The [demangled](crate::demangle) name, or else the symbol's own.
    pub fn demangled_name(self) -> Cow<'a, str> {
        demangle(&self.ctx[self.symbol]).map_or_else(|| self.name(), Cow::Owned)
    }
}

impl Module {
    /// Whether the module says what it was compiled from. Where it does not, LLVM fills in the module's own name.
    #[doc(hidden)]
    pub fn names_a_source(&self) -> bool {
        let name = self.attrs().bytes(super::module_key::SOURCE_FILENAME).unwrap_or_default();
        !(matches!(name, b"" | b"<stdin>" | b"LLVMDialectModule") || name.ends_with(b".ll"))
    }

    /// The functions that a user means by `name`, in order: the one with that symbol, or else those with that
    /// demangled name. Without its parameters or generic arguments, a name stands for every overload and instance.
    pub fn functions_named(&self, name: &str) -> Vec<Function<'_>> {
        select(name, self.functions().map(|function| (&self.ctx[function.symbol], function)))
    }

    /// The one function that [`functions_named`](Self::functions_named) gives. The error lists several.
    pub fn function_named(&self, name: &str) -> Result<Function<'_>, Diagnostic> {
        match self.functions_named(name)[..] {
            [only] => Ok(only),
            [] => Err(Diagnostic::error(format!("there is no function '{name}'"))),
            ref several => {
                let line = |function: &Function<'_>| format!("\n  {}: {}", function.name(), function.demangled_name());
                let lines: String = several.iter().map(line).collect();
                Err(Diagnostic::error(format!("'{name}' is the name of {} functions:{lines}", several.len())))
            }
        }
    }
}
