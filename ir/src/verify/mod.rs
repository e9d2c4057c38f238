//! The verifier: ops against their rows, terminators, dominance and symbols. It accepts whatever
//! LLVM's verifier does, and leaves the finer rules to that one.

mod constants;
mod keys;
mod ops;
mod structure;
mod types;

use std::sync::OnceLock;

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::LlvmOp;
use crate::{Attr, Body, BuiltinOp, Context, Diagnostic, Module, Op, OpRef, Symbol, SymbolTable, Traits, Type};

/// Below this many ops, starting threads costs more than it saves.
pub(crate) const PARALLEL_OPS: usize = 4096;

/// What an op's [`Check`](crate::Check) can see around the op.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The function, global or other op whose body the op is in; `None` at a module's top level.
    pub owner: Option<OpRef<'a>>,
    /// Whether the module is [marked](Module::is_marked).
    pub marked: bool,
    shared: &'a Shared<'a>,
    checked: &'a ops::Checked,
}

/// What all ops of one module share.
struct Shared<'a> {
    ctx: &'a Context,
    body: &'a Body,
    symbols: SymbolTable<'a>,
    comdats: FxHashSet<(Symbol, &'a [u8])>,
    /// The kind of the first selector of each name, in any table.
    selections: FxHashMap<&'a [u8], Option<Attr>>,
    /// The first `llvm.blocktag` with each id in each function. Few modules have any.
    block_tags: OnceLock<FxHashMap<(Symbol, u64), Op>>,
    valid_constants: Mutex<FxHashSet<(Attr, Type)>>,
}

impl<'a> Scope<'a> {
    /// The op that defines `symbol` in the enclosing module.
    #[inline]
    pub fn definition(&self, symbol: Symbol) -> Result<OpRef<'a>, String> {
        let missing = || format!("refers to '@{}', which is not defined", self.shared.ctx.symbol_name(symbol));
        self.shared.symbols.get(symbol).ok_or_else(missing)
    }

    /// Whether the `llvm.comdat` called `table` has a selector called `name`.
    pub fn has_comdat(&self, table: Symbol, name: &[u8]) -> bool {
        self.shared.comdats.contains(&(table, name))
    }

    /// The kind of the first selector called `name`. LLVM has one table for all.
    pub(crate) fn comdat_selection(&self, name: &[u8]) -> Option<Attr> {
        *self.shared.selections.get(name)?
    }

    /// The first `llvm.blocktag` of `function` that has `id`.
    pub(crate) fn block_tag(&self, function: Symbol, id: u64) -> Option<Op> {
        self.shared.block_tags.get_or_init(|| self.shared.find_block_tags()).get(&(function, id)).copied()
    }
}

impl Module {
    /// Checks the module. Of several faults it reports the same one at any thread count.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        let shared = Shared::new(&self.ctx, &self.body);
        let checked = ops::Checked::new(&self.ctx);
        let scope = Scope { owner: None, marked: self.is_marked(), shared: &shared, checked: &checked };
        crate::dlti::verify(self)?;
        keys::verify_module(self).map_err(|message| self.error(message))?;
        verify_definitions(&self.body, scope)?;
        types::verify(self)?;
        constants::verify_metadata(self, &scope)
    }

    /// An error about the module as a whole: `the module MESSAGE`.
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        let error = Diagnostic::error(format!("the module {message}"));
        match &self.ctx.source {
            Some(source) => error.in_file(source.name()),
            None => error,
        }
    }

    /// The number of ops ever made in the module and its functions: a measure of its size.
    pub fn size(&self) -> usize {
        size_of_body(&self.body)
    }
}

fn size_of_body(body: &Body) -> usize {
    body.op_count() + body.ops().filter_map(|op| body.inner(op)).map(Body::op_count).sum::<usize>()
}

impl<'a> Shared<'a> {
    fn new(ctx: &'a Context, body: &'a Body) -> Self {
        let (mut comdats, mut selections) = (FxHashSet::default(), FxHashMap::default());
        for table in body.ops().map(|op| body.op(ctx, op)).filter(|op| op.kind() == LlvmOp::Comdat) {
            for selector in table.inner().into_iter().flat_map(|inner| inner.ops().map(|op| inner.op(ctx, op))) {
                let Some((table, name)) = table.symbol().zip(selector.attrs().bytes("sym_name")) else { continue };
                comdats.insert((table, name));
                selections.entry(name).or_insert(selector.attrs().get("comdat"));
            }
        }
        let (block_tags, valid_constants) = Default::default();
        Self { ctx, body, symbols: SymbolTable::new(ctx, body), comdats, selections, block_tags, valid_constants }
    }

    fn find_block_tags(&self) -> FxHashMap<(Symbol, u64), Op> {
        let mut tags = FxHashMap::default();
        for function in self.body.ops().map(|op| self.body.op(self.ctx, op)) {
            let Some((symbol, body)) = function.symbol().zip(function.inner()) else { continue };
            for op in body.ops().filter(|&op| body[op].kind == LlvmOp::BlockTag) {
                if let Some(id) = body.op(self.ctx, op).attrs().group("tag").and_then(|tag| tag.u64("id")) {
                    tags.entry((symbol, id)).or_insert(op);
                }
            }
        }
        tags
    }
}

/// Checks a module's top level, and then the bodies that its ops own.
fn verify_definitions(body: &Body, scope: Scope<'_>) -> Result<(), Diagnostic> {
    let ops: Vec<OpRef<'_>> = body.ops().map(|op| body.op(scope.shared.ctx, op)).collect();
    let verify = |&op: &OpRef<'_>| {
        if let Some(symbol) =
            op.symbol().filter(|&symbol| scope.definition(symbol).is_ok_and(|first| first.id != op.id))
        {
            return Err(op.error(format!("redefinition of symbol named '{}'", op.ctx.symbol_name(symbol))));
        }
        if scope.marked {
            verify_top_level(op).map_err(|message| op.error(message))?;
        }
        verify_op(op, scope)
    };
    if size_of_body(body) < PARALLEL_OPS {
        ops.iter().try_for_each(verify)
    } else {
        ops.par_iter().map(verify).find_map_first(Result::err).map_or(Ok(()), Err)
    }
}

/// Checks that `op` has a meaning at the top level of a marked module, if it is LLVM's.
fn verify_top_level(op: OpRef<'_>) -> Result<(), &'static str> {
    match op.cast() {
        Some(LlvmOp::GlobalCtors | LlvmOp::GlobalDtors) => Err("is an ordinary global with 'llbridge.format'"),
        Some(LlvmOp::LinkerOptions) => Err("is the named metadata \"llvm.linker.options\" with 'llbridge.format'"),
        _ if op.kind().name.starts_with("llvm.") && !op.kind().has(Traits::TOP_LEVEL) => {
            Err("cannot appear at the module level")
        }
        _ => Ok(()),
    }
}

/// Checks the dictionaries of the block arguments of `body`, which `owner` owns, in a marked module.
fn verify_arguments(owner: OpRef<'_>, body: &Body, scope: Scope<'_>) -> Result<(), String> {
    let parameters = owner.attrs().ty("function_type").map_or(0, |ty| owner.ctx[ty].children().skip(1).count());
    let arguments = body.blocks().flat_map(|block| body.arguments(block)).filter_map(|&value| body.argument(value));
    for (place, argument) in arguments.enumerate().filter(|(_, argument)| argument.attrs != Attr::EMPTY_DICT) {
        if place < parameters {
            return Err(format!("has attributes on argument #{place} of its entry block, and not in 'arg_attrs'"));
        }
        let checked = scope.checked.once_for_phi(argument.attrs, || keys::verify_phi(owner.ctx, argument.attrs));
        checked.map_err(|message| format!("has a block argument that {message}"))?;
    }
    Ok(())
}

/// Checks `op` and the body that it owns.
fn verify_op(op: OpRef<'_>, scope: Scope<'_>) -> Result<(), Diagnostic> {
    ops::verify(op, &scope).map_err(|message| op.error(message))?;
    let Some(inner) = op.inner() else { return Ok(()) };
    crate::recurse(|| {
        if op.kind() == BuiltinOp::Module || op.kind() == crate::llvm::GpuOp::Module {
            return verify_definitions(inner, Scope { owner: None, shared: &Shared::new(op.ctx, inner), ..scope });
        }
        let scope = Scope { owner: Some(op), ..scope };
        inner.ops().try_for_each(|id| verify_op(inner.op(op.ctx, id), scope))?;
        if scope.marked && op.kind() == LlvmOp::Func {
            verify_arguments(op, inner, scope).map_err(|message| op.error(message))?;
        }
        if op.kind().has(Traits::SYMBOL_TABLE) { Ok(()) } else { structure::verify(op, inner) }
    })
}
