//! Imports an LLVM module into llbridge's IR, losing nothing. Each file faces the one of the same
//! name in `llbridge-export`, but for `schedule.rs`, which shares the work among threads.

mod attributes;
mod constants;
mod debug_records;
mod functions;
mod globals;
mod instructions;
mod metadata;
mod module;
mod schedule;
mod types;
mod use_order;

use llbridge_ir::{self as ir, Attr, Context, Diagnostic, Enumeration};
use llbridge_llvm_shim::{self as llvm, InstructionFlags, Keyword, Originals, Reader, inkwell};
use rustc_hash::FxHashMap;

use crate::schedule::{Import, Shared};

/// Imports a module, verified or not. The result is marked, and if LLVM's verifier accepts the module,
/// exports to the same one. The error names whatever the IR has no place for, which a valid module does not have.
pub fn import(module: &inkwell::module::Module) -> Result<ir::Module, Diagnostic> {
    llvm::scope(module, |source, _| Import::new(source)?.run())
}

/// The same, but it frees the bodies of functions along the way, so that a large module is never held in both forms.
pub fn import_and_free(module: inkwell::module::Module) -> Result<ir::Module, Diagnostic> {
    // SAFETY: the scope has no other handles.
    llvm::scope(&module, |source, _| unsafe { Import::new(source)?.run_and_empty() })
}

/// As [`import`] inside a scope, on this thread alone. It also gives what the result's types, symbols, nodes and
/// block tags stand for.
#[doc(hidden)]
pub fn import_with_originals(source: llvm::Module<'_>) -> Result<(ir::Module, Originals<'_>)> {
    Import::new(source)?.run_with_originals()
}

type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// One thread's part in an import, with what each of the objects that it has met became.
struct Importer<'a, 'm> {
    ctx: &'a Context,
    shared: &'a Shared<'m>,
    findings: Findings,
    readers: Vec<Reader>,
    types: FxHashMap<llvm::Type<'m>, ir::Type>,
    constants: FxHashMap<llvm::Value<'m>, (Attr, ir::Type)>,
    block_tags: FxHashMap<llvm::Value<'m>, u64>,
    attributes: attributes::Cache<'m>,
    metadata: metadata::Cache<'m>,
    instructions: instructions::Cache<'m>,
}

/// What threads leave for the module as a whole.
#[derive(Default)]
struct Findings {
    /// The fields of nodes, which only the context's owner can fill in.
    nodes: Vec<(ir::Md, ir::Node)>,
    metadata: metadata::Summary,
    needs_newest_format: bool,
}

impl Findings {
    /// Adds those of a thread that is done, and fills in its nodes.
    fn merge(&mut self, other: Self, ctx: &mut Context) {
        other.nodes.into_iter().for_each(|(md, node)| ctx[md] = node);
        self.metadata.merge(other.metadata);
        self.needs_newest_format |= other.needs_newest_format;
    }
}

impl<'a, 'm> Importer<'a, 'm> {
    fn new(ctx: &'a Context, shared: &'a Shared<'m>) -> Self {
        Self {
            ctx,
            shared,
            findings: Findings::default(),
            readers: Vec::new(),
            types: FxHashMap::default(),
            constants: FxHashMap::default(),
            block_tags: FxHashMap::default(),
            attributes: attributes::Cache::default(),
            metadata: metadata::Cache::default(),
            instructions: instructions::Cache::default(),
        }
    }

    fn into_originals(self) -> Originals<'m> {
        Originals {
            types: self.types.into_iter().map(|(original, ty)| (ty.index(), original)).collect(),
            globals: self.shared.symbols.iter().map(|(&global, symbol)| (symbol.index(), global)).collect(),
            nodes: self.metadata.originals.unwrap_or_default(),
            blocks: self.block_tags.into_iter().map(|(block, tag)| (tag, block)).collect(),
        }
    }

    /// Lends `work` a reader of its own, so that it can import the parts of what it reads.
    fn reading<T>(&mut self, work: impl FnOnce(&mut Self, &mut Reader) -> T) -> T {
        let mut reader = self.readers.pop().unwrap_or_default();
        let result = work(self, &mut reader);
        self.readers.push(reader);
        result
    }
}

fn unsupported(what: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot import {what}"))
}

/// The entries of a dictionary in the making. Defaults are left out.
#[derive(Default)]
struct Dict(smallvec::SmallVec<[ir::Entry; 8]>);

impl Dict {
    fn set(&mut self, key: &'static str, value: impl Into<Option<Attr>>) {
        self.0.extend(value.into().map(|value| (ir::Name::new_static(key), value)));
    }

    fn flag(&mut self, key: &'static str, present: bool) {
        self.set(key, present.then_some(Attr::UNIT));
    }

    fn text(&mut self, ctx: &Context, key: &'static str, bytes: &[u8]) {
        self.set(key, (!bytes.is_empty()).then(|| ctx.string(bytes)));
    }

    fn number(&mut self, ctx: &Context, key: &'static str, ty: ir::Type, value: u64) {
        self.set(key, (value != 0).then(|| ctx.int(ty, value)));
    }

    /// Sets the `E` that LLVM's text writes as `keyword`.
    fn keyword<E: Enumeration>(&mut self, ctx: &Context, key: &'static str, keyword: &str) -> Result<()> {
        // MLIR puts `_` before the keywords that C++ has too.
        let case = E::table().cases.iter().find(|case| case.name.trim_start_matches('_') == keyword);
        let value = case.and_then(|case| E::from_value(case.value));
        self.set(key, ctx.enum_attr(value.ok_or_else(|| unsupported(format_args!("'{keyword}' as '{key}'")))?));
        Ok(())
    }

    /// Sets the `E` with the keyword of `value`, unless that is the default.
    fn optional<E: Enumeration>(&mut self, ctx: &Context, key: &'static str, value: impl Keyword) -> Result<()> {
        if value == Default::default() { Ok(()) } else { self.keyword::<E>(ctx, key, value.keyword()) }
    }

    /// Sets an `E` whose number is the same for every LLVM, unless that is 0.
    fn numbered<E: Enumeration>(&mut self, ctx: &Context, key: &'static str, number: impl Into<u32>) -> Result<()> {
        let number = number.into();
        if number != 0 {
            let value = E::from_value(number).ok_or_else(|| unsupported(format_args!("{number} as '{key}'")))?;
            self.set(key, ctx.enum_attr(value));
        }
        Ok(())
    }

    /// Sets those of `flags` that `E` has keywords for.
    fn flags<E: Enumeration>(&mut self, ctx: &Context, key: &'static str, flags: InstructionFlags) -> Result<()> {
        if flags.is_empty() {
            return Ok(());
        }
        let present = E::table().cases.iter().filter(|case| flags.intersects(InstructionFlags::from_word(case.name)));
        self.numbered::<E>(ctx, key, present.fold(0, |all, case| all | case.value))
    }

    fn finish(self, ctx: &Context) -> Attr {
        ctx.dict(self.0)
    }
}
