//! Adding globals and declarations to a module, also while its functions are being edited in parallel.
//!
//! What a function adds goes right before it, and what several ask for goes before the first of them.
//! So the module reads as if they had been edited one after another.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{CConv, FunctionMut, FunctionRef, GlobalMut, Linkage, LlvmOp, UnnamedAddr, key, key_name};
use crate::core::body::OpList;
use crate::{Attr, Context, Diagnostic, Location, Module, Op, OpData, Symbol, Type, TypeKind};

/// A module's top level, as one of those who share it sees it.
#[derive(Clone)]
pub(super) struct TopLevel<'a> {
    pub(super) ctx: &'a Context,
    shared: Arc<Mutex<Shared<'a>>>,
    /// The function that is being edited, after its place among those that are.
    editing: Option<(usize, Op)>,
}

struct Shared<'a> {
    ops: OpList<'a>,
    /// For each op that a function added, the place of the function that it stands before.
    added: FxHashMap<Op, usize>,
}

impl<'a> TopLevel<'a> {
    pub(super) fn new(ctx: &'a Context, ops: OpList<'a>) -> Self {
        Self { ctx, shared: Arc::new(Mutex::new(Shared { ops, added: FxHashMap::default() })), editing: None }
    }

    /// The view of the function `op`, which is number `place` of those being edited.
    pub(super) fn for_function(&self, place: usize, op: Op) -> Self {
        Self { editing: Some((place, op)), ..self.clone() }
    }

    /// The header of `op`, if that defines a symbol.
    pub(super) fn header(self, op: Op) -> Option<GlobalMut<'a>> {
        let data = self.shared.lock().ops.data(op).clone();
        Some(GlobalMut { ctx: self.ctx, id: op, symbol: data.symbol(self.ctx)?, data, home: Some(self) })
    }

    pub(super) fn set_attrs(&self, op: Op, attrs: Attr) {
        self.shared.lock().ops.data(op).attrs = attrs;
    }

    /// What defines `symbol`, and whether that is the op of `kind` that `describe` fills in, for lack of another.
    pub(super) fn find_or_add(
        self,
        kind: LlvmOp,
        symbol: Symbol,
        describe: impl FnOnce(&mut GlobalMut<'a>),
    ) -> (GlobalMut<'a>, bool) {
        // It is described before the lock is taken, so that nobody sees it half made.
        let (ctx, attrs) = (self.ctx, self.ctx.dict([(key_name::SYM_NAME, self.ctx.symbol_attr(symbol))]));
        let data = OpData::new(kind.into(), Default::default(), attrs, Location::Unknown);
        let mut draft = GlobalMut { ctx, id: crate::EntityRef::new(0), symbol, data, home: None };
        describe(&mut draft);

        let mut shared = self.shared.lock();
        let found = shared.ops.definition(ctx, symbol);
        let id = found.unwrap_or_else(|| shared.ops.new_op(kind.into(), draft.data.attrs));
        let (place, function) = self.editing.unzip();
        let is_first_to_ask = place.zip(shared.added.get(&id)).is_some_and(|(own, &other)| own < other);
        if found.is_none() || is_first_to_ask {
            shared.ops.place(id, function);
            shared.added.extend(place.map(|place| (id, place)));
        }
        let data = shared.ops.data(id).clone();
        drop(shared);
        (GlobalMut { ctx, id, symbol, data, home: Some(self) }, found.is_none())
    }

    fn declare_function(
        self,
        name: &[u8],
        ty: Type,
        describe: impl FnOnce(&mut GlobalMut<'_>),
    ) -> Result<FunctionRef, Diagnostic> {
        let (ctx, symbol) = (self.ctx, self.ctx.symbol(name));
        if !matches!(ctx[ty], TypeKind::Function { .. }) {
            return Err(ctx.symbol_error(symbol, format!("needs a function type, not '{}'", ctx.show_type(ty))));
        }
        let (found, _) = self.find_or_add(LlvmOp::Func, symbol, |new| describe(new.set(key::FUNCTION_TYPE, ty)));
        let attrs = found.definition().attrs();
        if attrs.ty(key::FUNCTION_TYPE) != Some(ty) {
            return Err(ctx.symbol_error(symbol, format!("exists, but is no '{}'", ctx.show_type(ty))));
        }
        Ok(FunctionRef { symbol, ty, convention: attrs.enumerated(key::CALLING_CONVENTION).unwrap_or(CConv::C) })
    }

    fn declare_global(
        self,
        name: &[u8],
        ty: Type,
        describe: impl FnOnce(&mut GlobalMut<'_>),
    ) -> Result<Symbol, Diagnostic> {
        let (ctx, symbol) = (self.ctx, self.ctx.symbol(name));
        let (found, _) = self.find_or_add(LlvmOp::Global, symbol, |new| describe(new.set(key::GLOBAL_TYPE, ty)));
        if found.definition().attrs().ty(key::GLOBAL_TYPE) != Some(ty) {
            return Err(ctx.symbol_error(symbol, format!("exists, but is no variable of '{}'", ctx.show_type(ty))));
        }
        Ok(symbol)
    }

    fn add_global(self, name: &[u8], ty: Type, initializer: Option<Attr>) -> Result<GlobalMut<'a>, Diagnostic> {
        let (ctx, symbol) = (self.ctx, self.ctx.symbol(name));
        let (global, is_new) = self.find_or_add(LlvmOp::Global, symbol, |new| {
            new.set(key::GLOBAL_TYPE, ty);
            if let Some(value) = initializer {
                new.set(key::VALUE, value);
            }
        });
        if is_new { Ok(global) } else { Err(ctx.symbol_error(symbol, "is already defined")) }
    }

    fn add_c_string(self, text: &[u8]) -> Symbol {
        let bytes = [text, b"\0"].concat();
        let (symbol, ty) = (self.ctx.symbol(""), self.ctx.array_type(bytes.len() as u64, Type::I8));
        self.find_or_add(LlvmOp::Global, symbol, |new| {
            new.set(key::GLOBAL_TYPE, ty).set(key::VALUE, &bytes[..]).set(key::CONSTANT, true).set(key::ALIGNMENT, 1);
            new.set_linkage(Linkage::Private).set(key::UNNAMED_ADDR, UnnamedAddr::Global);
        });
        symbol
    }
}

impl Context {
    pub(super) fn symbol_error(&self, symbol: Symbol, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("'@{}' {message}", self.symbol_name(symbol)))
    }
}

/// The methods that a module and a function of it both have. What they return borrows the module for `$life`.
macro_rules! additions {
    ($life:lifetime) => {
        /// The function called `name`, which is declared if the module lacks it. It is an error if
        /// the name stands for anything but a function of type `ty`.
        pub fn declare_function(&mut self, name: impl AsRef<[u8]>, ty: Type) -> Result<FunctionRef, Diagnostic> {
            self.declare_function_with(name, ty, |_| {})
        }

        /// As [`declare_function`](Self::declare_function), with the attributes that `describe` gives a new
        /// declaration. All who ask for one name must describe it alike.
        pub fn declare_function_with(
            &mut self,
            name: impl AsRef<[u8]>,
            ty: Type,
            describe: impl FnOnce(&mut GlobalMut<'_>),
        ) -> Result<FunctionRef, Diagnostic> {
            self.top_level().declare_function(name.as_ref(), ty, describe)
        }

        /// The global variable called `name`, which is declared if the module lacks it. It is an error if
        /// the name stands for anything but a variable of type `ty`.
        pub fn declare_global(&mut self, name: impl AsRef<[u8]>, ty: Type) -> Result<Symbol, Diagnostic> {
            self.declare_global_with(name, ty, |_| {})
        }

        /// As [`declare_global`](Self::declare_global), with what `describe` gives a new variable, such as a
        /// value and a linkage. All who ask for one name must describe it alike.
        pub fn declare_global_with(
            &mut self,
            name: impl AsRef<[u8]>,
            ty: Type,
            describe: impl FnOnce(&mut GlobalMut<'_>),
        ) -> Result<Symbol, Diagnostic> {
            self.top_level().declare_global(name.as_ref(), ty, describe)
        }

        /// Adds a global variable that holds a `ty`; without an `initializer`, its declaration. An
        /// empty name is none, and one that is taken is an error.
        pub fn add_global(
            &mut self,
            name: impl AsRef<[u8]>,
            ty: Type,
            initializer: impl Into<Option<Attr>>,
        ) -> Result<GlobalMut<$life>, Diagnostic> {
            self.top_level().add_global(name.as_ref(), ty, initializer.into())
        }

        /// Adds a private constant with no name that holds `text` and a NUL.
        pub fn add_c_string(&mut self, text: impl AsRef<[u8]>) -> Symbol {
            self.top_level().add_c_string(text.as_ref())
        }
    };
}

impl Module {
    additions!('_);

    pub(super) fn top_level(&mut self) -> TopLevel<'_> {
        TopLevel::new(&self.ctx, self.body.op_list())
    }
}

/// Adding to the function's module. Each addition goes before the function, whatever other threads do.
impl<'a> FunctionMut<'a> {
    additions!('a);

    /// The address of a new [C string](Self::add_c_string).
    pub fn c_string(&mut self, text: impl AsRef<[u8]>) -> crate::Value {
        let symbol = self.add_c_string(text);
        self.address(symbol)
    }
}
