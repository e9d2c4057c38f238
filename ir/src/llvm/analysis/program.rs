//! Many modules that make one program, side by side and not linked.

use super::CallGraph;
use super::symbol_resolution::{Place, Resolution, is_declaration};
use crate::llvm::{Definition, Function, SymbolKey};
use crate::{Module, OpRef};

/// The modules of a program, and which definition each of their symbols stands for.
///
/// The rules are a linker's. A local symbol is its module's own. Of the others, a strong definition wins over the
/// largest common one, that over the first weak or `linkonce` one, and that over one that is `available_externally`.
/// A comdat is kept or dropped as a whole. Every module takes part, even one from an archive that a linker would
/// have no need for.
#[derive(Clone, Debug)]
pub struct Program {
    modules: Vec<Module>,
    names: Vec<String>,
    resolution: Resolution,
}

/// A function, global variable, alias or ifunc of a [`Program`].
#[derive(Clone, Copy)]
pub struct Resolved<'a> {
    /// The index of its module.
    pub module: usize,
    /// The op that defines it.
    pub op: OpRef<'a>,
}

impl<'a> Resolved<'a> {
    /// Its name, linkage and attributes.
    pub fn definition(self) -> Option<Definition<'a>> {
        Definition::of(self.op)
    }

    /// The function, if it is one.
    pub fn function(self) -> Option<Function<'a>> {
        Function::of(self.op)
    }
}

impl Program {
    /// Puts together modules, each with a name for messages, in the order that a linker would get them.
    pub fn new(modules: impl IntoIterator<Item = (String, Module)>) -> Self {
        let (names, modules): (Vec<String>, Vec<Module>) = modules.into_iter().unzip();
        Self { resolution: Resolution::new(&modules), modules, names }
    }

    /// The modules. Both halves of a split LTO unit are among them.
    pub fn modules(&self) -> &[Module] {
        &self.modules
    }

    /// The name of each module, such as `lib.a(one.o)`.
    pub fn module_names(&self) -> &[String] {
        &self.names
    }

    /// The modules, to change or keep.
    pub fn into_modules(self) -> Vec<Module> {
        self.modules
    }

    /// The definition that a symbol of the module at this index stands for; `None` if the program has none.
    pub fn resolve(&self, module: usize, symbol: impl SymbolKey) -> Option<Resolved<'_>> {
        let symbol = symbol.find(&self.modules.get(module)?.ctx)?;
        self.defined_at(self.resolution.target(module, symbol)?)
    }

    /// The definition of a symbol that is not local.
    pub fn definition(&self, name: impl AsRef<[u8]>) -> Option<Resolved<'_>> {
        self.defined_at(self.resolution.find(&self.modules, name.as_ref())?)
    }

    /// For each name with several strong definitions, those definitions. A linker would refuse them, but a build
    /// folder has a `main` for each of its programs. Each module then keeps its own, and the others get the first.
    pub fn clashes(&self) -> Vec<Vec<Resolved<'_>>> {
        let definitions = |winner: Place| {
            let places = std::iter::once(&winner).chain(self.resolution.rivals(winner));
            places.filter_map(|&place| self.defined_at(place)).collect()
        };
        self.resolution.contested().into_iter().map(definitions).collect()
    }

    /// Finds what can call what, across all the modules.
    pub fn call_graph(&self) -> CallGraph<'_> {
        CallGraph::new(&self.modules, &self.resolution)
    }

    fn defined_at(&self, place: Place) -> Option<Resolved<'_>> {
        let op = place.op(&self.modules);
        (!is_declaration(op)).then_some(Resolved { module: place.module as usize, op })
    }
}

impl Module {
    /// Finds what can call what in this module alone.
    pub fn call_graph(&self) -> CallGraph<'_> {
        let modules = std::slice::from_ref(self);
        CallGraph::new(modules, &Resolution::new(modules))
    }
}
