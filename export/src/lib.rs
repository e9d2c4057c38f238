//! Exports llbridge's IR to an LLVM module. Each file faces the one of the same name in
//! `llbridge-import`.
//!
//! Only a marked module can be exported: make any other explicit first. Types and metadata kinds
//! belong to an LLVM context, so use a fresh one for each module to keep their names and order.

mod attributes;
mod constants;
mod debug_records;
mod functions;
mod globals;
mod in_place;
mod instructions;
mod metadata;
mod module;
mod types;
mod use_order;
mod verify;
mod versions;

#[doc(hidden)]
pub use in_place::{Edited, overwrite, write_back};
use llbridge_ir::versions::Adapted;
use llbridge_ir::{self as ir, Attr, AttrKind, Context, Diagnostic, Md, OpRef, Position};
use llbridge_llvm_shim::{self as llvm, InstructionFlags, Invalid, Keyword, Opcode, Reader, inkwell};
use rustc_hash::{FxHashMap, FxHashSet};
pub use verify::verify;

/// A module that LLVM's verifier has not seen yet.
#[derive(Debug)]
pub struct Unverified<'c> {
    /// The module. Do nothing with it before it has passed [`verify()`].
    pub module: inkwell::module::Module<'c>,
    /// One warning for each kind of attribute that was left out because it is not LLVM's, and for each kind
    /// of hint that only other versions of LLVM have.
    pub warnings: Vec<Diagnostic>,
    /// Whether the uses of any value are in another order than the default one.
    pub has_use_order: bool,
}

/// What an exported module is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Any work in memory.
    Memory,
    /// Only to be written as bitcode. A reader gives the default order of uses by itself, which spares arranging it.
    Bitcode,
    /// Only to be written as text, which shows no order but that of each block's predecessors.
    Text,
}

/// Exports a module, and has LLVM verify the result. For the warnings too, or to do other work
/// before verifying, use [`export_unverified`] and [`verify()`].
pub fn export<'c>(
    module: &ir::Module,
    context: &'c inkwell::context::Context,
) -> Result<inkwell::module::Module<'c>, Diagnostic> {
    let exported = export_unverified(module, context, Purpose::Memory)?.module;
    verify(module, &exported)?;
    Ok(exported)
}

/// Exports a module. An op, or an attribute of LLVM's, that has no place in the result is an error.
pub fn export_unverified<'c>(
    module: &ir::Module,
    context: &'c inkwell::context::Context,
    purpose: Purpose,
) -> Result<Unverified<'c>, Diagnostic> {
    let adapted = in_llvms_terms(module)?;
    let (module, warnings) = adapted.as_ref().map_or((module, &[][..]), |it| (&it.module, &it.warnings));
    build(module, Bodies::default(), warnings, context, purpose)
}

/// The same, but it frees the body of each function as soon as LLVM has it, so that a large module is never
/// held in both forms. What is left of `module` serves only [`verify()`], which then points at whole functions.
pub fn export_and_empty<'c>(
    module: &mut ir::Module,
    context: &'c inkwell::context::Context,
    purpose: Purpose,
) -> Result<Unverified<'c>, Diagnostic> {
    let mut warnings = Vec::new();
    if let Some(adapted) = in_llvms_terms(module)? {
        (*module, warnings) = (adapted.module, adapted.warnings);
    }
    let functions: Vec<ir::Op> = module.functions().filter(|it| !it.is_declaration()).map(|it| it.id).collect();
    let bodies = functions.into_iter().filter_map(|op| Some((op, module.take_body(op)?))).collect();
    build(module, bodies, &warnings, context, purpose)
}

/// A copy of `module` with nothing that this LLVM cannot say directly, unless it is that already.
fn in_llvms_terms(module: &ir::Module) -> Result<Option<Adapted>, Diagnostic> {
    if !module.is_marked() {
        return Err(Diagnostic::error("a module without 'llbridge.format' must be made explicit before export"));
    }
    let with_calls = ir::upstream::with_intrinsics_as_calls(module)?;
    let copy = with_calls.as_ref().unwrap_or(module).with_distinct_edges()?.or(with_calls);
    let adapted = ir::versions::adapt(copy.as_ref().unwrap_or(module), &versions::Linked)?;
    Ok(adapted.or(copy.map(|module| Adapted { module, warnings: Vec::new() })))
}

/// The bodies that have been taken out of their functions.
type Bodies = FxHashMap<ir::Op, Box<ir::Body>>;

/// Exports a module that is in LLVM's terms, and that got there with the warnings `earlier`.
fn build<'c>(
    module: &ir::Module,
    bodies: Bodies,
    earlier: &[Diagnostic],
    context: &'c inkwell::context::Context,
    purpose: Purpose,
) -> Result<Unverified<'c>, Diagnostic> {
    let mut exported = context.create_module("");
    let (mut warnings, has_use_order) = llvm::scope(&exported, |target, _| fill(target, module, bodies, purpose))?;
    versions::upgrade(module, &mut exported)?;
    warnings.extend_from_slice(earlier);
    Ok(Unverified { module: exported, warnings, has_use_order })
}

/// Exports `module` into the empty `target`. Gives the warnings, and whether any uses have an order of their own.
fn fill<'m>(
    target: llvm::Module<'m>,
    module: &'m ir::Module,
    bodies: Bodies,
    purpose: Purpose,
) -> Result<(Vec<Diagnostic>, bool), Diagnostic> {
    let mut exporter = Exporter { bodies, ..Exporter::new(module, target) };
    exporter.export_module(module)?;
    let has_use_order = !exporter.use_orders.is_empty();
    match purpose {
        Purpose::Text => exporter.use_orders.apply_to_blocks(),
        Purpose::Bitcode if !has_use_order => {}
        Purpose::Bitcode | Purpose::Memory => exporter.use_orders.apply(exporter.target),
    }
    Ok((exporter.warnings, has_use_order))
}

/// What each of the IR's objects became.
struct Exporter<'m> {
    ctx: &'m Context,
    target: llvm::Module<'m>,
    /// Present while the target is a module that had contents before.
    rewrite: Option<llvm::Rewrite<'m>>,
    /// The version of LLVM that the module came from.
    origin: u32,
    reader: Reader,
    types: Vec<Option<llvm::Type<'m>>>,
    constants: FxHashMap<(Attr, ir::Type), llvm::Value<'m>>,
    /// By symbol. Every global is here before any constant is exported.
    globals: Vec<Option<(OpRef<'m>, llvm::Value<'m>)>>,
    /// Each is freed once it is exported.
    bodies: Bodies,
    /// The functions whose blocks exist ahead of their bodies, for the sake of block addresses.
    tagged: FxHashMap<llvm::Value<'m>, functions::Blocks<'m>>,
    attributes: attributes::Cache<'m>,
    metadata: metadata::Cache<'m>,
    instructions: instructions::Cache<'m>,
    records: debug_records::Cache<'m>,
    use_orders: use_order::Orders<'m>,
    warned: FxHashSet<String>,
    warnings: Vec<Diagnostic>,
}

/// An error that does not know its op yet.
struct Fault {
    /// Reads on from "'llvm.add' op".
    message: String,
    /// The node at fault, whose place is more telling than that of the op which leads to it.
    node: Option<Md>,
}

type Result<T, E = Fault> = std::result::Result<T, E>;

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Fault { message, node: None }
    }
}

impl From<ir::Invalid> for Fault {
    fn from(invalid: ir::Invalid) -> Self {
        String::from(invalid).into()
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl From<Invalid> for Fault {
    fn from(invalid: Invalid) -> Self {
        format!("is not valid in LLVM: {invalid}").into()
    }
}

impl Fault {
    fn at(self, op: OpRef) -> Diagnostic {
        match self.node.and_then(|md| op.ctx.node_position(md)) {
            Some(position) => Diagnostic::error(format!("metadata {}", self.message)).at(position),
            None if self.node.is_some() => op.error(format_args!("has metadata that {}", self.message)),
            None => op.error(self.message),
        }
    }
}

impl<'m> Exporter<'m> {
    fn new(module: &'m ir::Module, target: llvm::Module<'m>) -> Self {
        let counts = module.ctx.counts();
        Self {
            ctx: &module.ctx,
            target,
            rewrite: None,
            origin: module.llvm_version(),
            reader: Reader::default(),
            types: vec![None; counts.types],
            constants: FxHashMap::default(),
            globals: vec![None; counts.symbols],
            bodies: Bodies::default(),
            tagged: FxHashMap::default(),
            attributes: attributes::Cache::default(),
            metadata: metadata::Cache::new(counts.nodes),
            instructions: instructions::Cache::default(),
            records: debug_records::Cache::default(),
            use_orders: use_order::Orders::default(),
            warned: FxHashSet::default(),
            warnings: Vec::new(),
        }
    }

    /// Deals with a key that has no place in LLVM: an error if it is ours or changes the program, else a warning.
    fn leave_out(&mut self, key: &str, position: impl FnOnce() -> Option<Position>) -> Result<()> {
        if !ir::llvm::attribute::is_foreign(key) {
            return Err(format!("has the attribute '{key}', which cannot be exported").into());
        }
        if let Some(why) = ir::upstream::why_not_left_out(key) {
            return Err(format!("has the attribute '{key}', {why}").into());
        }
        if !self.warned.contains(key) {
            self.warned.insert(key.to_owned());
            let message = format!("LLVM has no place for the attribute '{key}', which is left out");
            self.warnings.push(Diagnostic::error(message).into_warning().at(position()));
        }
        Ok(())
    }
}

/// Unwraps the value of the attribute `key`, which is `None` if it is of the wrong kind.
fn expect<T>(key: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| format!("has an invalid '{key}'").into())
}

/// The error for something that only other versions of LLVM have.
fn lacking(what: impl std::fmt::Display) -> Fault {
    format!("needs {what}, which LLVM {} does not have", llvm::LLVM_MAJOR).into()
}

/// A plain number, or that of an enumerated value whose numbers are the same for every LLVM.
fn number<T: TryFrom<u64>>(key: &str, value: &AttrKind) -> Result<T> {
    let number = match value {
        AttrKind::Enum(value) => Some(value.value.into()),
        _ => value.as_u64(),
    };
    expect(key, number.and_then(|number| number.try_into().ok()))
}

/// LLVM's word for an enumerated value. MLIR puts `_` before those that C++ has too.
fn keyword(key: &str, value: &AttrKind) -> Result<&'static str> {
    let AttrKind::Enum(value) = value else { return expect(key, None) };
    expect(key, value.table.case(value.value).map(|case| case.name.trim_start_matches('_')))
}

/// The variant of one of the shim's enums that `value` stands for.
fn variant<T: Keyword>(key: &str, value: &AttrKind) -> Result<T> {
    expect(key, T::from_keyword(keyword(key, value)?))
}

/// The predicate, operation or tail kind of `opcode` that `value` stands for.
fn variant_of(opcode: Opcode, key: &str, value: &AttrKind) -> Result<u8> {
    let keyword = keyword(key, value)?;
    opcode.variant(keyword).ok_or_else(|| lacking(format_args!("'{keyword}'")))
}

/// The flags whose keywords `value` has.
fn flags(key: &str, value: &AttrKind) -> Result<InstructionFlags> {
    let AttrKind::Enum(value) = value else { return expect(key, None) };
    let present = value.table.cases.iter().filter(|case| value.value & case.value == case.value);
    Ok(present.map(|case| InstructionFlags::from_word(case.name)).collect())
}

/// The opcode of the instruction that an op of `kind` stands for.
fn opcode(kind: ir::OpKind) -> Result<Opcode> {
    let keyword = kind.spec.opcode.unwrap_or(kind.name);
    Opcode::from_keyword(keyword).ok_or_else(|| lacking(format_args!("the instruction '{keyword}'")))
}
