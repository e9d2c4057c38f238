//! A module's functions and globals: listing, finding, adding, renaming and erasing them.

use rayon::prelude::*;

use super::{
    Constant, Definition, Function, FunctionMut, FunctionRef, Global, GlobalMut, Linkage, LlvmOp, UnnamedAddr, key,
    key_name,
};
use crate::{Attr, Body, Context, Diagnostic, Module, Op, OpRef, Symbol, Type, TypeKind};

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
        self.body.owners_mut().into_iter().filter_map(|(id, data, body)| FunctionMut::new(&self.ctx, id, data, body))
    }

    /// The same functions, for `rayon`. What is printed afterwards does not depend on the threads.
    pub fn par_functions_mut(&mut self) -> impl ParallelIterator<Item = FunctionMut<'_>> {
        let ctx = &self.ctx;
        self.body.owners_mut().into_par_iter().filter_map(|(id, data, body)| FunctionMut::new(ctx, id, data, body))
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
        let (data, body) = self.body.owner_mut(id)?;
        FunctionMut::new(&self.ctx, id, data, body)
    }

    /// A global variable.
    pub fn global(&self, key: impl SymbolKey) -> Option<Global<'_>> {
        Global::of(self.lookup(key)?)
    }

    /// The attributes of a global variable, function, alias or ifunc, to change them.
    pub fn global_mut(&mut self, key: impl SymbolKey) -> Option<GlobalMut<'_>> {
        let Definition { id, symbol, .. } = Definition::of(self.lookup(key)?)?;
        Some(self.header(id, symbol))
    }

    /// The function called `name`, which is declared if the module lacks it. It is an error if
    /// the name stands for anything but a function of type `ty`.
    pub fn declare_function(&mut self, name: impl AsRef<[u8]>, ty: Type) -> Result<FunctionRef, Diagnostic> {
        let symbol = self.ctx.symbol(name);
        if !matches!(self.ctx[ty], TypeKind::Function { .. }) {
            return Err(self.symbol_error(symbol, format!("needs a function type, not '{}'", self.ctx.show_type(ty))));
        }
        if self.lookup(symbol).is_none() {
            self.define(LlvmOp::Func, symbol).set(key::FUNCTION_TYPE, ty);
        }
        let function = self.function(symbol).filter(|function| function.ty() == ty).map(Function::reference);
        function.ok_or_else(|| self.symbol_error(symbol, format!("exists, but is no '{}'", self.ctx.show_type(ty))))
    }

    /// Adds a function with an empty entry block, or gives one to its declaration.
    pub fn add_function(&mut self, name: impl AsRef<[u8]>, ty: Type) -> Result<FunctionMut<'_>, Diagnostic> {
        let symbol = self.declare_function(name, ty)?.symbol;
        let taken = self.symbol_error(symbol, "is already defined");
        let Some(id) = self.lookup(symbol).filter(|op| op.inner().is_none()).map(|op| op.id) else { return Err(taken) };
        let mut body = Body::default();
        let entry = body.push_block();
        self.ctx[ty].children().skip(1).for_each(|param| _ = body.new_argument(entry, param));
        self.body.replace_inner(id, Some(Box::new(body)));
        self.function_mut(symbol).ok_or(taken)
    }

    /// Adds a global variable that holds a `ty`; without an `initializer`, its declaration. An
    /// empty name is none.
    pub fn add_global(
        &mut self,
        name: impl AsRef<[u8]>,
        ty: Type,
        initializer: impl Into<Option<Attr>>,
    ) -> Result<GlobalMut<'_>, Diagnostic> {
        let symbol = self.unused_symbol(name)?;
        let mut global = self.define(LlvmOp::Global, symbol);
        global.set(key::GLOBAL_TYPE, ty);
        if let Some(value) = initializer.into() {
            global.set(key::VALUE, value);
        }
        Ok(global)
    }

    /// Adds a private constant with no name that holds `text` and a NUL.
    pub fn add_c_string(&mut self, text: impl AsRef<[u8]>) -> Symbol {
        let bytes = [text.as_ref(), b"\0"].concat();
        let ty = self.ctx.array_type(bytes.len() as u64, Type::I8);
        let mut global = self.define(LlvmOp::Global, self.ctx.symbol(""));
        global.set(key::GLOBAL_TYPE, ty).set(key::VALUE, &bytes[..]).set(key::CONSTANT, true).set(key::ALIGNMENT, 1);
        global.set_linkage(Linkage::Private).set(key::UNNAMED_ADDR, UnnamedAddr::Global).symbol()
    }

    /// Has `function` called before `main`. Lower priorities run first, and 65535 is the usual one.
    pub fn add_constructor(&mut self, function: Symbol, priority: i32) -> Result<(), Diagnostic> {
        self.add_structor("llvm.global_ctors", function, priority)
    }

    /// Has `function` called when the program exits. Lower priorities run last.
    pub fn add_destructor(&mut self, function: Symbol, priority: i32) -> Result<(), Diagnostic> {
        self.add_structor("llvm.global_dtors", function, priority)
    }

    fn add_structor(&mut self, list: &str, function: Symbol, priority: i32) -> Result<(), Diagnostic> {
        let (ctx, symbol) = (&self.ctx, self.ctx.symbol(list));
        let code = self.lookup(function).ok_or_else(|| self.symbol_error(function, "is not defined"))?.address_space();
        let old = match self.global(symbol).map(|list| (list.ty(), list.initializer())) {
            Some((_, Some(Constant::Aggregate(items)))) => items,
            Some((ty, _)) if ctx[ty].element_count() != Some(0) => return Err(self.symbol_error(symbol, "is no list")),
            _ => &[],
        };
        let item = ctx.array([ctx.int(Type::I32, priority), ctx.symbol_attr(function), Attr::ZERO]);
        let ty = ctx.array_type(old.len() as u64 + 1, ctx.struct_type(&[Type::I32, ctx.ptr_type(code), Type::PTR]));
        let items = ctx.array(old.iter().copied().chain([item]));
        let mut list = match self.lookup(symbol).map(|op| op.id) {
            Some(id) => self.header(id, symbol),
            None => self.define(LlvmOp::Global, symbol),
        };
        list.set(key::GLOBAL_TYPE, ty).set(key::VALUE, items).set_linkage(Linkage::Appending);
        Ok(())
    }

    /// Renames a symbol wherever it is used. Its comdat and its debug info keep their names.
    pub fn rename(&mut self, key: impl SymbolKey, name: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        let symbol =
            self.lookup(key).and_then(OpRef::symbol).ok_or(Diagnostic::error("the symbol to rename is not defined"))?;
        if self.ctx[symbol] != *name.as_ref() {
            self.unused_symbol(&name)?;
            self.ctx.set_symbol_name(symbol, name);
        }
        Ok(())
    }

    /// Erases what defines a symbol, and says whether anything did. Uses that remain are for the
    /// verifier to report.
    pub fn erase(&mut self, key: impl SymbolKey) -> bool {
        self.lookup(key).map(|op| op.id).map(|op| self.body.remove_op(op)).is_some()
    }

    pub(super) fn unused_symbol(&self, name: impl AsRef<[u8]>) -> Result<Symbol, Diagnostic> {
        let symbol = self.ctx.symbol(name);
        self.lookup(symbol).map_or(Ok(symbol), |_| Err(self.symbol_error(symbol, "is already defined")))
    }

    fn symbol_error(&self, symbol: Symbol, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("'@{}' {message}", self.ctx.symbol_name(symbol)))
    }

    fn define(&mut self, kind: LlvmOp, symbol: Symbol) -> GlobalMut<'_> {
        let id = self.push(kind, self.ctx.dict([(key_name::SYM_NAME, self.ctx.symbol_attr(symbol))]), None);
        self.header(id, symbol)
    }

    pub(crate) fn header(&mut self, id: Op, symbol: Symbol) -> GlobalMut<'_> {
        GlobalMut { ctx: &self.ctx, id, symbol, data: &mut self.body[id] }
    }
}
