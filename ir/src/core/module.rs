//! A module: shared tables, and a body of top-level ops that own the functions' bodies.

use rayon::prelude::*;

use super::walk::Item;
use crate::{
    Attr, Block, Body, Context, Entries, Location, Op, OpKind, OpRef, StructName, Symbol, Traits, Type, TypeKind,
};

/// The module attribute under which nothing is implied; see [`Module::is_marked`].
pub const FORMAT_KEY: &str = "llbridge.format";
/// The module attribute for the version of LLVM that a marked module came from; see [`Module::llvm_version`].
pub const VERSION_KEY: &str = "llbridge.llvm_version";
/// The newest version of the text format. A module that needs nothing of it is marked as format 1.
pub const FORMAT_VERSION: u64 = 2;

/// A whole module, as a plain value.
#[derive(Clone)]
pub struct Module {
    /// Strings, symbols, types, attributes and metadata.
    pub ctx: Context,
    /// The top-level ops, in one block: functions, globals, comdats, named metadata.
    pub body: Body,
    /// The module's own attributes, a dictionary.
    pub attrs: Attr,
    /// The module's own location.
    pub location: Location,
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Module {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Module").field("ops", &self.ops().count()).finish_non_exhaustive()
    }
}

impl Module {
    /// An empty, marked module.
    pub fn new() -> Self {
        let mut module = Self {
            ctx: Context::default(),
            body: Body::default(),
            attrs: Attr::EMPTY_DICT,
            location: Location::Unknown,
        };
        module.body.push_block();
        module.set_marked(true);
        module
    }

    /// Whether the module carries `llbridge.format`, and so means exactly what it says. An
    /// unmarked module has MLIR's meaning, and keeps its metadata as MLIR's attributes.
    pub fn is_marked(&self) -> bool {
        self.attrs().has(FORMAT_KEY)
    }

    /// Adds the mark, or removes it along with the version of LLVM, and changes nothing else.
    pub(crate) fn set_marked(&mut self, marked: bool) {
        self.set_attr(FORMAT_KEY, marked.then(|| self.ctx.int(Type::I64, 1)));
        if !marked {
            self.set_attr(VERSION_KEY, None);
        }
    }

    /// Raises the mark to the newest format, so that a release which would misread the text refuses it.
    #[doc(hidden)]
    pub fn require_newest_format(&mut self) {
        if self.is_marked() {
            self.set_attr(FORMAT_KEY, self.ctx.int(Type::I64, FORMAT_VERSION));
        }
    }

    /// The module's own attributes.
    pub fn attrs(&self) -> Entries<'_> {
        self.ctx.entries(self.attrs)
    }

    /// Sets one of the module's own attributes, or for `None` removes it.
    pub fn set_attr(&mut self, key: &str, value: impl Into<Option<Attr>>) {
        self.attrs = self.ctx.with_entry(self.attrs, key, value);
    }

    /// A top-level op.
    pub fn op(&self, op: Op) -> OpRef<'_> {
        self.body.op(&self.ctx, op)
    }

    /// The top-level ops, in order.
    pub fn ops(&self) -> impl Iterator<Item = OpRef<'_>> + Clone {
        self.body.blocks().flat_map(|block| self.body.ops_in(block)).map(|op| self.op(op))
    }

    /// The block of top-level ops.
    pub fn block(&mut self) -> Block {
        self.body.entry().unwrap_or_else(|| self.body.push_block())
    }

    /// Adds a top-level op at the end.
    pub fn push(&mut self, kind: impl Into<OpKind>, attrs: Attr, inner: Option<Body>) -> Op {
        let (op, block) = (self.body.new_op(kind, &[], attrs, Location::Unknown), self.block());
        self.body.insert_op(op, block, None);
        if let Some(inner) = inner {
            self.body.replace_inner(op, Some(Box::new(inner)));
        }
        op
    }

    /// Gives back the memory that only makes adding to the module quicker. It pays where many modules are kept.
    #[doc(hidden)]
    pub fn shrink_to_fit(&mut self) {
        // A copy has no spare room in any of its arenas.
        self.body = self.body.clone();
        self.ctx.drop_caches();
    }

    /// Numbers the structs that have no name in the order of their first use.
    #[doc(hidden)]
    pub fn renumber_structs(&mut self) {
        let mut numbered = Vec::new();
        self.for_each_item(|item| {
            if let Item::Type(ty) = item
                && let TypeKind::Struct { name: StructName::Numbered(_), .. } = self.ctx[ty]
            {
                numbered.push(ty);
            }
        });
        (0..).zip(numbered).for_each(|(number, ty)| self.ctx.set_struct_number(ty, number));
    }

    /// Takes the body out of a top-level op.
    #[doc(hidden)]
    pub fn take_body(&mut self, op: Op) -> Option<Box<Body>> {
        self.body.replace_inner(op, None)
    }

    /// Which top-level op defines each symbol.
    pub fn symbol_table(&self) -> SymbolTable<'_> {
        SymbolTable::new(&self.ctx, &self.body)
    }

    /// Runs `work` on the body of every function and initialiser, in parallel. It is given the op
    /// that owns the body, and can see the top level, without those bodies, through that op.
    /// The results are in the order of the ops.
    pub(crate) fn map_bodies<R: Send>(&mut self, work: impl Fn(OpRef<'_>, &mut Body) -> R + Sync) -> Vec<R> {
        let owns_code = |op: &OpRef<'_>| op.inner().is_some() && !op.kind().has(Traits::SYMBOL_TABLE);
        let owners: Vec<Op> = self.ops().filter(owns_code).map(|op| op.id).collect();
        let mut bodies: Vec<(Op, Box<Body>)> =
            owners.into_iter().filter_map(|op| Some((op, self.body.replace_inner(op, None)?))).collect();
        let results = bodies.par_iter_mut().map(|(op, body)| work(self.op(*op), body)).collect();
        for (op, body) in bodies {
            self.body.replace_inner(op, Some(body));
        }
        results
    }
}

/// The ops of one module that define symbols, by symbol.
#[derive(Clone)]
pub struct SymbolTable<'a> {
    ctx: &'a Context,
    body: &'a Body,
    ops: rustc_hash::FxHashMap<Symbol, Op>,
}

impl<'a> SymbolTable<'a> {
    /// Indexes the top level of `body`. Of two definitions of a symbol, the first counts.
    pub fn new(ctx: &'a Context, body: &'a Body) -> Self {
        let mut ops = rustc_hash::FxHashMap::default();
        for op in body.blocks().flat_map(|block| body.ops_in(block)) {
            if let Some(symbol) = body.op(ctx, op).symbol() {
                ops.entry(symbol).or_insert(op);
            }
        }
        Self { ctx, body, ops }
    }

    /// The op that defines `symbol`.
    #[inline]
    pub fn get(&self, symbol: Symbol) -> Option<OpRef<'a>> {
        self.ops.get(&symbol).map(|&op| self.body.op(self.ctx, op))
    }
}
