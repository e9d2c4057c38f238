//! What tells the linker to keep things, and to keep them together: `llvm.used`, constructors and comdats.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ComdatKind, Constant, Definition, GlobalMut, Linkage, LlvmOp, SymbolKey, key, key_name};
use crate::{Attr, AttrKind, Body, Context, Diagnostic, Location, Module, Op, OpRef, Str, Symbol, Type};

const USED: &str = "llvm.used";
const COMPILER_USED: &str = "llvm.compiler.used";
const COMDAT_TABLE: &str = "__llvm_global_comdat";

/// A comdat: a group of definitions that the linker keeps or drops together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comdat {
    table: Symbol,
    /// Its name. COFF wants a member of that name, its key.
    pub name: Str,
}

impl Comdat {
    fn to_attr(self, ctx: &Context) -> Attr {
        ctx.attr(AttrKind::NestedSymbol { root: self.table, path: [self.name].into() })
    }
}

impl Definition<'_> {
    /// The comdat that it is in.
    pub fn comdat(self) -> Option<Comdat> {
        let AttrKind::NestedSymbol { root, path } = self.attrs().kind(key::COMDAT)? else { return None };
        Some(Comdat { table: *root, name: *path.first()? })
    }
}

impl GlobalMut<'_> {
    /// Puts it in `comdat`, or for `None` in none. Data that belongs to one function goes in that function's.
    pub fn set_comdat(&mut self, comdat: impl Into<Option<Comdat>>) -> &mut Self {
        match comdat.into() {
            Some(comdat) => self.set(key::COMDAT, comdat.to_attr(self.ctx)),
            None => self.remove(key::COMDAT),
        }
    }
}

impl Module {
    /// Has `function` called before `main`. Lower priorities run first, and 65535 is the usual one.
    pub fn add_constructor(&mut self, function: Symbol, priority: i32) -> Result<(), Diagnostic> {
        self.add_structor("llvm.global_ctors", function, priority)
    }

    /// Has `function` called when the program exits. Lower priorities run last.
    pub fn add_destructor(&mut self, function: Symbol, priority: i32) -> Result<(), Diagnostic> {
        self.add_structor("llvm.global_dtors", function, priority)
    }

    fn add_structor(&mut self, list: &str, function: Symbol, priority: i32) -> Result<(), Diagnostic> {
        let (ctx, code) = (&self.ctx, self.address_type(function)?);
        let item = ctx.array([ctx.int(Type::I32, priority), ctx.symbol_attr(function), Attr::ZERO]);
        let (items, element) = ([self.list(list)?, &[item]].concat(), ctx.struct_type(&[Type::I32, code, Type::PTR]));
        self.set_list(list, element, &items);
        Ok(())
    }

    /// Adds `symbols` to `llvm.used`, so that neither the optimiser nor the linker drops them. Each call
    /// writes the list anew, so give many at once.
    pub fn add_used(&mut self, symbols: &[Symbol]) -> Result<(), Diagnostic> {
        self.add_to_used(USED, symbols)
    }

    /// As [`add_used`](Self::add_used), for `llvm.compiler.used`, which does not bind the linker.
    pub fn add_compiler_used(&mut self, symbols: &[Symbol]) -> Result<(), Diagnostic> {
        self.add_to_used(COMPILER_USED, symbols)
    }

    /// The symbols in `llvm.used`, and then those in `llvm.compiler.used`.
    pub fn used(&self) -> impl Iterator<Item = Symbol> {
        let items = [USED, COMPILER_USED].into_iter().flat_map(|list| self.list(list).unwrap_or_default());
        items.filter_map(|&item| symbol_under_casts(&self.ctx, item))
    }

    /// Takes `symbols` out of `llvm.used` and `llvm.compiler.used`. A list that is left empty is erased.
    pub fn remove_used(&mut self, symbols: &[Symbol]) -> Result<(), Diagnostic> {
        let symbols: FxHashSet<Symbol> = symbols.iter().copied().collect();
        for list in [USED, COMPILER_USED] {
            let mut items = self.list(list)?.to_vec();
            items.retain(|&item| symbol_under_casts(&self.ctx, item).is_none_or(|symbol| !symbols.contains(&symbol)));
            if items.is_empty() {
                self.erase(list);
            } else {
                self.set_list(list, self.used_element(list), &items);
            }
        }
        Ok(())
    }

    fn add_to_used(&mut self, list: &str, symbols: &[Symbol]) -> Result<(), Diagnostic> {
        let (ctx, element, mut items) = (&self.ctx, self.used_element(list), self.list(list)?.to_vec());
        let mut listed: FxHashSet<Symbol> = items.iter().filter_map(|&item| symbol_under_casts(ctx, item)).collect();
        for &symbol in symbols.iter().filter(|&&symbol| listed.insert(symbol)) {
            let (address, ty) = (ctx.symbol_attr(symbol), self.address_type(symbol)?);
            if ctx[symbol].is_empty() {
                return Err(Diagnostic::error(format!("what has no name cannot be in '@{list}'")));
            }
            let operands = &[ctx.typed(address, ty)];
            let cast = Constant::Expr { op: LlvmOp::AddrSpaceCast.into(), operands, attrs: Attr::EMPTY_DICT };
            items.push(if ty == element { address } else { cast.to_attr(ctx, element) });
        }
        if !items.is_empty() {
            self.set_list(list, element, &items).set(key::SECTION, "llvm.metadata");
        }
        Ok(())
    }

    fn used_element(&self, list: &str) -> Type {
        self.global(list).and_then(|list| self.ctx[list.ty()].element(0)).unwrap_or(Type::PTR)
    }

    fn address_type(&self, symbol: Symbol) -> Result<Type, Diagnostic> {
        let definition = self.lookup(symbol).ok_or_else(|| self.ctx.symbol_error(symbol, "is not defined"))?;
        Ok(self.ctx.ptr_type(definition.address_space()))
    }

    /// The items of the appending variable called `name`; none if the module lacks it.
    fn list(&self, name: &str) -> Result<&[Attr], Diagnostic> {
        let Some(list) = self.global(name) else { return Ok(&[]) };
        match list.initializer() {
            Some(Constant::Aggregate(items)) => Ok(items),
            _ if self.ctx[list.ty()].element_count() == Some(0) => Ok(&[]),
            _ => Err(list.error("is no list")),
        }
    }

    fn set_list(&mut self, name: &str, element: Type, items: &[Attr]) -> GlobalMut<'_> {
        let (symbol, ty) = (self.ctx.symbol(name), self.ctx.array_type(items.len() as u64, element));
        let (mut list, _) = self.top_level().find_or_add(LlvmOp::Global, symbol, |_| {});
        list.set(key::GLOBAL_TYPE, ty).set(key::VALUE, items).set_linkage(Linkage::Appending);
        list
    }

    /// The comdat called `name`, and how the linker chooses among those of that name. It searches them all.
    pub fn comdat(&self, name: impl AsRef<[u8]>) -> Option<(Comdat, ComdatKind)> {
        let name = self.ctx.str(name);
        let (comdat, _, selector) = self.selectors().find(|found| found.0.name == name)?;
        Some((comdat, selector.attrs().enumerated(key::SELECTION).unwrap_or(ComdatKind::Any)))
    }

    /// The comdat called `name`, which is made if the module lacks it. It is an error if it is of another kind.
    pub fn add_comdat(&mut self, name: impl AsRef<[u8]>, kind: ComdatKind) -> Result<Comdat, Diagnostic> {
        let name = name.as_ref();
        match self.comdat(name) {
            _ if name.is_empty() => return Err(Diagnostic::error("a comdat needs a name")),
            Some((comdat, found)) if found == kind => return Ok(comdat),
            Some((_, found)) => return Err(comdat_error(name, format!("exists, but is of the kind '{found}'"))),
            None => {}
        }
        let (id, table) = self.comdat_table();
        let ctx = &self.ctx;
        let attrs = ctx.dict([(key_name::SYM_NAME, ctx.string(name)), (key_name::SELECTION, ctx.enum_attr(kind))]);
        if let Some(selectors) = self.body.inner_mut(id) {
            let block = selectors.entry().unwrap_or_else(|| selectors.push_block());
            let selector = selectors.new_op(LlvmOp::ComdatSelector, &[], attrs, Location::Unknown);
            selectors.insert_op(selector, block, None);
        }
        Ok(Comdat { table, name: ctx.str(name) })
    }

    fn comdat_tables(&self) -> impl Iterator<Item = (OpRef<'_>, Symbol, &Body)> {
        self.ops().filter(|op| op.kind() == LlvmOp::Comdat).filter_map(|op| Some((op, op.symbol()?, op.inner()?)))
    }

    /// The first table of comdats, which is made if need be.
    fn comdat_table(&mut self) -> (Op, Symbol) {
        if let Some((op, symbol, _)) = self.comdat_tables().next() {
            return (op.id, symbol);
        }
        let mut name = COMDAT_TABLE.to_owned();
        while self.lookup(&name).is_some() {
            name.push('_');
        }
        let (symbol, block) = (self.ctx.symbol(name), self.block());
        let attrs = self.ctx.dict([(key_name::SYM_NAME, self.ctx.symbol_attr(symbol))]);
        let table = self.push(LlvmOp::Comdat, attrs, Some(Body::default()));
        self.body.insert_op(table, block, self.body.first_op(block));
        (table, symbol)
    }

    /// Each comdat, with its table and its op there.
    fn selectors(&self) -> impl Iterator<Item = (Comdat, Op, OpRef<'_>)> {
        self.comdat_tables().flat_map(|(owner, table, body)| {
            body.ops().map(move |op| body.op(owner.ctx, op)).filter_map(move |selector| {
                let name = owner.ctx.str(selector.attrs().bytes(key::SYM_NAME)?);
                Some((Comdat { table, name }, owner.id, selector))
            })
        })
    }

    /// Renames a symbol wherever it is used. A comdat that it is the key of is renamed too, or else a linker
    /// could drop it for another file's group of the old name. Debug info keeps its names.
    pub fn rename(&mut self, key: impl SymbolKey, name: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        self.rename_all([(key, name)])
    }

    /// [Renames](Self::rename) many symbols, with one search for the members of their comdats. No new name may
    /// be in use beforehand. After an error nothing has changed.
    pub fn rename_all(
        &mut self,
        renames: impl IntoIterator<Item = (impl SymbolKey, impl AsRef<[u8]>)>,
    ) -> Result<(), Diagnostic> {
        let (mut symbols, mut comdats, mut taken) = (Vec::new(), FxHashMap::default(), FxHashSet::default());
        for (key, name) in renames {
            let undefined = || Diagnostic::error("the symbol to rename is not defined");
            let (op, name) = (self.lookup(key).ok_or_else(undefined)?, name.as_ref());
            let (symbol, new) = (op.symbol().ok_or_else(undefined)?, self.ctx.str(name));
            if self.ctx[symbol] == *name {
                continue;
            }
            let holder = self.unused_symbol(name)?;
            if !taken.insert(holder) {
                return Err(self.ctx.symbol_error(holder, "is the new name of two symbols"));
            }
            let comdat = Definition::of(op).and_then(Definition::comdat);
            if let Some(keyed) = comdat.filter(|comdat| self.ctx[comdat.name] == self.ctx[symbol]) {
                if name.is_empty() {
                    return Err(self.ctx.symbol_error(symbol, "is the key of a comdat, and so needs a name"));
                }
                comdats.insert(keyed.name, new);
            }
            symbols.push((symbol, name.to_vec()));
        }
        if !comdats.is_empty() {
            self.rename_comdats(&comdats)?;
        }
        symbols.into_iter().for_each(|(symbol, name)| self.ctx.set_symbol_name(symbol, name));
        Ok(())
    }

    fn rename_comdats(&mut self, renames: &FxHashMap<Str, Str>) -> Result<(), Diagnostic> {
        let (ctx, new_names): (_, FxHashSet<Str>) = (&self.ctx, renames.values().copied().collect());
        let mut selectors = Vec::new();
        for (comdat, table, selector) in self.selectors() {
            if new_names.contains(&comdat.name) {
                return Err(comdat_error(&ctx[comdat.name], "exists already"));
            }
            selectors.extend(renames.get(&comdat.name).map(|&name| (table, selector.id, name)));
        }
        let renamed = |member: Definition<'_>| {
            let old = member.comdat()?;
            Some((member.id, Comdat { name: *renames.get(&old.name)?, ..old }))
        };
        for (member, comdat) in self.definitions().filter_map(renamed).collect::<Vec<_>>() {
            self.body[member].attrs = ctx.with_entry(self.body[member].attrs, key::COMDAT, comdat.to_attr(ctx));
        }
        for (table, selector, name) in selectors {
            if let Some(body) = self.body.inner_mut(table) {
                body[selector].attrs = ctx.with_entry(body[selector].attrs, key::SYM_NAME, ctx.string(&ctx[name]));
            }
        }
        Ok(())
    }
}

fn comdat_error(name: &[u8], message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the comdat '{}' {message}", String::from_utf8_lossy(name)))
}

fn symbol_under_casts(ctx: &Context, mut constant: Attr) -> Option<Symbol> {
    loop {
        constant = match &ctx[constant] {
            AttrKind::Typed { value, .. } => *value,
            AttrKind::Expr { operands, .. } => *operands.first()?,
            kind => return kind.as_symbol(),
        };
    }
}
