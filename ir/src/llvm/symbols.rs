//! A module's functions and globals: listing, finding and erasing them, and defining functions.

use rayon::prelude::*;

use super::top_level::TopLevel;
use super::{Definition, Function, FunctionMut, Global, GlobalMut};
use crate::{Body, Context, Diagnostic, Module, OpRef, Symbol, Type};

/// A way to say which symbol is meant: its name or its id.
pub trait SymbolKey {
    /// The symbol, if that name has come up.
    fn find(self, ctx: &Context) -> Option<Symbol>;
}

impl SymbolKey for Symbol {
    fn find(self, _: &Context) -> Option<Symbol> {
        Some(self)
    }
}

impl<Name: AsRef<[u8]> + ?Sized> SymbolKey for &Name {
    fn find(self, ctx: &Context) -> Option<Symbol> {
        ctx.find_symbol(self)
    }
}

impl Module {
    /// The functions, declarations included, in order.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> + Clone {
        self.ops().filter_map(Function::of)
    }

    /// The same functions, for `rayon`.
    pub fn par_functions(&self) -> impl IndexedParallelIterator<Item = Function<'_>> {
        self.functions().collect::<Vec<_>>().into_par_iter()
    }

    /// The functions that have a body, in order, to change them.
    pub fn functions_mut(&mut self) -> impl Iterator<Item = FunctionMut<'_>> {
        let (ops, bodies) = self.body.split_off_bodies();
        let (top_level, attrs) = (TopLevel::new(&self.ctx, ops), self.attrs);
        let function = move |(place, (id, body))| FunctionMut::new(top_level.for_function(place, id), id, body, attrs);
        bodies.into_iter().enumerate().filter_map(function)
    }

    /// The same functions, for `rayon`. What is printed afterwards does not depend on the threads.
    pub fn par_functions_mut(&mut self) -> impl ParallelIterator<Item = FunctionMut<'_>> {
        let (ops, bodies) = self.body.split_off_bodies();
        let (top_level, attrs) = (TopLevel::new(&self.ctx, ops), self.attrs);
        let function = move |(place, (id, body))| FunctionMut::new(top_level.for_function(place, id), id, body, attrs);
        bodies.into_par_iter().enumerate().filter_map(function)
    }

    /// The global variables, in order.
    pub fn globals(&self) -> impl Iterator<Item = Global<'_>> + Clone {
        self.ops().filter_map(Global::of)
    }

    /// The functions, global variables, aliases and ifuncs, in order.
    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> + Clone {
        self.ops().filter_map(Definition::of)
    }

    /// The top-level op that defines a symbol.
    pub fn lookup(&self, key: impl SymbolKey) -> Option<OpRef<'_>> {
        self.body.definition(&self.ctx, key.find(&self.ctx)?).map(|op| self.op(op))
    }

    /// A function.
    pub fn function(&self, key: impl SymbolKey) -> Option<Function<'_>> {
        Function::of(self.lookup(key)?)
    }

    /// A function that has a body, to change it.
    pub fn function_mut(&mut self, key: impl SymbolKey) -> Option<FunctionMut<'_>> {
        let id = self.lookup(key)?.id;
        let (ops, body) = self.body.split_off_body(id)?;
        FunctionMut::new(TopLevel::new(&self.ctx, ops).for_function(0, id), id, body, self.attrs)
    }

    /// A global variable.
    pub fn global(&self, key: impl SymbolKey) -> Option<Global<'_>> {
        Global::of(self.lookup(key)?)
    }

    /// The attributes of a global variable, function, alias or ifunc, to change them.
    pub fn global_mut(&mut self, key: impl SymbolKey) -> Option<GlobalMut<'_>> {
        let id = Definition::of(self.lookup(key)?)?.id;
        self.top_level().header(id)
    }

    /// Adds a function with an empty entry block, or gives one to its declaration.
    pub fn add_function(&mut self, name: impl AsRef<[u8]>, ty: Type) -> Result<FunctionMut<'_>, Diagnostic> {
        let symbol = self.declare_function(name, ty)?.symbol;
        let taken = self.ctx.symbol_error(symbol, "is already defined");
        let Some(id) = self.lookup(symbol).filter(|op| op.inner().is_none()).map(|op| op.id) else { return Err(taken) };
        let mut body = Body::default();
        let entry = body.push_block();
        self.ctx[ty].children().skip(1).for_each(|param| _ = body.new_argument(entry, param));
        self.body.replace_inner(id, Some(Box::new(body)));
        self.function_mut(symbol).ok_or(taken)
    }

    /// Erases what defines a symbol, and says whether anything did. Uses that remain are for the
    /// verifier to report.
    pub fn erase(&mut self, key: impl SymbolKey) -> bool {
        self.lookup(key).map(|op| op.id).map(|op| self.body.remove_op(op)).is_some()
    }

    pub(crate) fn unused_symbol(&self, name: impl AsRef<[u8]>) -> Result<Symbol, Diagnostic> {
        let symbol = self.ctx.symbol(name);
        self.lookup(symbol).map_or(Ok(symbol), |_| Err(self.ctx.symbol_error(symbol, "is already defined")))
    }
}
