//! Imports an LLVM module into llbridge's IR, losing nothing. Each file faces the one of the same
//! name in `llbridge-export`.

mod attributes;
mod constants;
mod debug_records;
mod functions;
mod globals;
mod instructions;
mod metadata;
mod module;
mod types;
mod use_order;

use llbridge_ir::{self as ir, Attr, Context, Diagnostic, Enumeration};
use llbridge_llvm_shim::{self as llvm, InstructionFlags, Keyword, Originals, Reader, inkwell};
use rustc_hash::FxHashMap;

/// Imports a module, verified or not. The result is marked, and if LLVM's verifier accepts the module,
/// exports to the same one. The error names whatever the IR has no place for, which a valid module does not have.
pub fn import(module: &inkwell::module::Module) -> Result<ir::Module, Diagnostic> {
    let reader = &mut Reader::default();
    llvm::scope(module, move |source, _| import_in_scope(source, reader, None))
}

/// The same inside a scope. `originals` gets what the result's types, symbols, nodes and block tags stand for.
pub fn import_in_scope<'m>(
    source: llvm::Module<'m>,
    reader: &'m mut Reader,
    originals: Option<&mut Originals<'m>>,
) -> Result<ir::Module> {
    let mut importer = Importer {
        source,
        use_orders: use_order::by_owner(reader.use_orders(source)),
        module: ir::Module::new(),
        readers: Vec::new(),
        types: FxHashMap::default(),
        numbered_structs: 0,
        constants: FxHashMap::default(),
        block_tags: FxHashMap::default(),
        attributes: attributes::Cache::default(),
        metadata: metadata::Cache::default(),
        instructions: instructions::Cache::default(),
    };
    importer.metadata.originals = originals.is_some().then(Vec::new);
    importer.import_module()?;
    importer.module.set_llvm_version(llvm::LLVM_MAJOR);
    if let Some(originals) = originals {
        *originals = importer.originals();
    }
    Ok(importer.module)
}

type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// The module so far, and what each of LLVM's objects became.
struct Importer<'m> {
    source: llvm::Module<'m>,
    use_orders: use_order::ByOwner<'m>,
    module: ir::Module,
    readers: Vec<Reader>,
    types: FxHashMap<llvm::Type<'m>, ir::Type>,
    numbered_structs: u32,
    /// Every global is here before any constant is imported.
    constants: FxHashMap<llvm::Value<'m>, (Attr, ir::Type)>,
    block_tags: FxHashMap<llvm::Value<'m>, u64>,
    attributes: attributes::Cache<'m>,
    metadata: metadata::Cache<'m>,
    instructions: instructions::Cache<'m>,
}

impl<'m> Importer<'m> {
    fn originals(&mut self) -> Originals<'m> {
        let symbol = |attr: Attr| self.module.ctx[attr].as_symbol().map(ir::Symbol::index);
        Originals {
            types: self.types.iter().map(|(&original, ty)| (ty.index(), original)).collect(),
            globals: self.constants.iter().filter_map(|(&value, known)| Some((symbol(known.0)?, value))).collect(),
            nodes: self.metadata.originals.take().unwrap_or_default(),
            blocks: self.block_tags.iter().map(|(&block, &tag)| (tag, block)).collect(),
        }
    }

    fn ctx(&self) -> &Context {
        &self.module.ctx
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
