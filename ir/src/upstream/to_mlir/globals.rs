//! Functions, globals, aliases and ifuncs: their attributes and initialisers.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::Holder;
use super::constants::{Expander, is_data};
use super::metadata::Nodes;
use super::unstated_layout::UnstatedLayout;
use super::uses::Uses;
use super::{MLIR, passthrough};
use crate::dlti::DataLayout;
use crate::llvm::hints::{self, Hint};
use crate::llvm::losses::Losses;
use crate::llvm::{IntrinsicOp, Linkage, LlvmOp, Visibility, attachment, key, key_name, module_key};
use crate::upstream::debug_info::is_distinct;
use crate::{
    Attr, Body, BuiltinOp, Context, DebugLoc, Diagnostic, Location, Md, Module, NodeKind, Op, OpKind, OpRef, Symbol,
    Type,
};

/// What a symbol names.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub op: Op,
    pub kind: OpKind,
    pub is_extern_weak: bool,
    pub has_body: bool,
    pub address_space: u32,
    /// The op for the intrinsic that it declares.
    pub intrinsic: Option<IntrinsicOp>,
}

/// The globals of a module.
pub(super) struct Symbols {
    targets: FxHashMap<Symbol, Target>,
    /// Present if the module does not say how their members are laid out.
    pub unstated_layout: Option<UnstatedLayout>,
}

impl Symbols {
    /// Indexes the globals, and refuses those that refer to others as MLIR's cannot. Its exporter puts
    /// every function in the program's address space.
    pub fn new(module: &Module, layout: &DataLayout) -> Result<Self, Diagnostic> {
        let target = |op: OpRef<'_>| {
            let (symbol, kind, has_body) = (op.symbol()?, op.kind(), op.inner().is_some());
            let is_extern_weak = op.attrs().enumerated(key::LINKAGE) == Some(Linkage::ExternWeak);
            let intrinsic = super::intrinsics::op_for(&op.ctx[symbol]).filter(|_| kind == LlvmOp::Func && !has_body);
            Some((
                symbol,
                Target { op: op.id, kind, is_extern_weak, has_body, address_space: op.address_space(), intrinsic },
            ))
        };
        let symbols = Self {
            targets: module.ops().filter_map(target).collect(),
            unstated_layout: UnstatedLayout::of(module, layout),
        };
        for op in module.ops() {
            let names_other = |key| op.attrs().get(key).is_some_and(|value| symbols.function(op, value).is_none());
            let what = match op.cast() {
                Some(LlvmOp::Func) if op.address_space() != layout.program_space() => {
                    "a function outside the program's address space"
                }
                Some(LlvmOp::Func) if names_other(key::PERSONALITY) => "a personality that is not a function",
                Some(LlvmOp::IFunc) if names_other(key::RESOLVER) => "a resolver that is not a function",
                None if op.kind() == BuiltinOp::Module => "a nested module with llbridge's meaning",
                _ => continue,
            };
            return Err(MLIR.refuse(op, op, what));
        }
        Ok(symbols)
    }

    #[inline]
    pub fn get(&self, symbol: Symbol) -> Option<Target> {
        self.targets.get(&symbol).copied()
    }

    /// The function that `constant`, which `user` has, is the address of.
    pub fn function(&self, user: OpRef<'_>, constant: Attr) -> Option<Target> {
        self.get(user.ctx[constant].as_symbol()?).filter(|target| target.kind == LlvmOp::Func)
    }
}

/// Removes the declarations of the intrinsics whose calls have all become ops.
pub(super) fn remove_unused_intrinsics(module: &mut Module, symbols: &Symbols, functions: &[Uses]) {
    let used: FxHashSet<Symbol> = functions.iter().flat_map(|uses| &uses.intrinsics).copied().collect();
    let replaced: FxHashSet<Symbol> = functions.iter().flat_map(|uses| &uses.replaced_intrinsics).copied().collect();
    for target in replaced.difference(&used).filter_map(|&symbol| symbols.get(symbol)) {
        if module.op(target.op).attrs().all().iter().all(|entry| attachment::kind(&entry.0).is_none()) {
            module.body.remove_op(target.op);
        }
    }
}

/// Gives each global MLIR's attributes, and each function its subprogram as its location.
pub(super) fn rewrite_attributes(module: &mut Module, nodes: &mut Nodes) -> Result<(), Diagnostic> {
    let of_kinds =
        |kinds: &'static [LlvmOp]| module.ops().filter(|op| op.cast().is_some_and(|kind| kinds.contains(&kind)));
    let in_order = of_kinds(&[LlvmOp::Func]).chain(of_kinds(&[LlvmOp::Global, LlvmOp::Alias, LlvmOp::IFunc]));
    for id in in_order.map(|op| op.id).collect::<Vec<_>>() {
        let (ctx, op, mut lost) = (&module.ctx, module.op(id), Vec::new());
        let (mut attrs, mut location) = (module.body[id].attrs, None);
        if op.kind() == LlvmOp::Func {
            let line = |md: Md| ctx[md].get_or_null("line").as_int().unwrap_or(0) as u32;
            location = attachment::get(ctx, attrs, "dbg")
                .filter(|&md| is_distinct(&ctx[md]) == ctx[md].distinct)
                .and_then(|md| nodes.location(ctx, DebugLoc::new(md, line(md), 0)));
            if location.is_some() {
                attrs = attachment::set(ctx, attrs, "dbg", &[]);
            }
            if op.attrs().has(key::ADDR_SPACE) {
                attrs = ctx.with_entry(attrs, key::ADDR_SPACE, None);
            }
            if op.inner().is_none() {
                attrs = reshape_declaration(module, attrs, &mut lost).map_err(|what| MLIR.refuse(op, op, what))?;
            }
        } else if op.kind() == LlvmOp::Alias && states_dso_local(op) {
            // MLIR's op has it, but the exporter does not read it.
            lost.push(hints::LOCAL_ALIAS);
        } else if op.kind() == LlvmOp::Global {
            let variables = attachment::get(ctx, attrs, "dbg").filter(|&md| !reaches_its_unit(ctx, md));
            lost.extend(variables.map(|_| hints::debug_info("listing of a DIGlobalVariable in its compile unit")));
        }
        let holder = Holder { kind: op.kind(), has_body: op.inner().is_some() };
        let rewritten = nodes.dictionary(ctx, holder, attrs, &mut lost).map_err(|what| MLIR.refuse(op, op, what))?;
        lost.into_iter().for_each(|loss| nodes.losses.add(loss, 1));
        module.body[id].attrs = rewritten.unwrap_or(attrs);
        module.body[id].location = location.map_or(Location::Unknown, Location::Mlir);
    }
    Ok(())
}

/// MLIR's exporter reads `section` and `vscale_range` only on a function with a body.
fn reshape_declaration(module: &Module, mut attrs: Attr, lost: &mut Vec<Hint>) -> Result<Attr, String> {
    let (ctx, old) = (&module.ctx, module.ctx.entries(attrs));
    if let Some(section) = old.bytes(key::SECTION) {
        lost.push(hints::declared_section(section, module.attrs().str(module_key::TARGET_TRIPLE).unwrap_or_default())?);
    }
    if let Some(range) = old.get(key_name::VSCALE_RANGE) {
        let bound = |key| u64::from(ctx.entries(range).u64(key).unwrap_or(0) as u32);
        let packed = bound("minRange") << 32 | bound("maxRange");
        let item = ctx.array([ctx.string(key_name::VSCALE_RANGE), ctx.string(packed.to_string())]);
        let items = old.array(passthrough::KEY).unwrap_or(&[]).iter().copied().chain([item]);
        attrs = ctx.with_entry(attrs, passthrough::KEY, ctx.array(items));
        attrs = ctx.with_entry(attrs, key_name::VSCALE_RANGE, None);
    }
    Ok(attrs)
}

/// Whether `op` is `dso_local`, and that does not follow from its linkage or visibility.
fn states_dso_local(op: OpRef<'_>) -> bool {
    let attrs = op.attrs();
    attrs.has(key::DSO_LOCAL)
        && !matches!(attrs.enumerated(key::LINKAGE), Some(Linkage::Private | Linkage::Internal))
        && matches!(attrs.enumerated(key::VISIBILITY), None | Some(Visibility::Default))
}

/// Whether MLIR's exporter finds the compile unit that should list the variable of `expression`.
fn reaches_its_unit(ctx: &Context, expression: Md) -> bool {
    let scope_of = |md: Md| ctx[md].get_or_null("scope").as_node();
    let Some(scope) = ctx[expression].get_or_null("var").as_node().and_then(scope_of) else { return false };
    let outer = scope_of(scope).map(|outer| ctx[outer].kind);
    match ctx[scope].kind {
        NodeKind::CompileUnit | NodeKind::Subprogram => true,
        NodeKind::Module => outer == Some(NodeKind::CompileUnit),
        NodeKind::CommonBlock => outer == Some(NodeKind::Subprogram),
        _ => false,
    }
}

/// Moves each initialiser and aliasee that MLIR's attributes cannot hold into a region.
pub(super) fn rewrite_initializers(
    module: &mut Module,
    symbols: &Symbols,
    losses: &mut Losses,
) -> Result<(), Diagnostic> {
    let has_value =
        |op: &OpRef<'_>| matches!(op.cast(), Some(LlvmOp::Global | LlvmOp::Alias)) && op.attrs().has(key::VALUE);
    let ops: Vec<Op> = module.ops().filter(has_value).map(|op| op.id).collect();
    let regions = ops.par_iter().with_min_len(64).map_init(FxHashMap::default, |known, &id| {
        let (ctx, op) = (&module.ctx, module.op(id));
        let ty = op.attrs().ty(key::GLOBAL_TYPE).unwrap_or_else(|| ctx.ptr_type(op.address_space()));
        // MLIR knows the zero that common linkage needs only in a region, or as a number.
        let is_common = op.attrs().enumerated(key::LINKAGE) == Some(Linkage::Common);
        let mut needs_region =
            |value| is_common || value == Attr::ZERO || value == Attr::UNDEF || !is_data(ctx, value, ty, known);
        op.attrs()
            .get(key::VALUE)
            .filter(|&value| needs_region(value))
            .map(|value| region(op, value, ty, symbols))
            .transpose()
    });
    for (id, region) in ops.iter().copied().zip(regions.collect::<Vec<_>>()) {
        if let Some((attrs, body, lost)) = region? {
            module.body[id].attrs = attrs;
            module.body.replace_inner(id, Some(body));
            losses.merge(lost);
        }
    }
    Ok(())
}

/// The attributes of `op` without its value, and the region that returns that.
fn region(op: OpRef<'_>, value: Attr, ty: Type, symbols: &Symbols) -> Result<(Attr, Box<Body>, Losses), Diagnostic> {
    let (ctx, mut body, mut losses) = (op.ctx, Box::new(Body::default()), Losses::default());
    let block = body.push_block();
    let mut expander = Expander {
        ctx,
        symbols,
        body: &mut body,
        losses: &mut losses,
        block,
        before: None,
        built: FxHashMap::default(),
    };
    let value = expander.value(value, ty).map_err(|what| MLIR.refuse(op, op, what))?;
    // MLIR's exporter makes ifuncs after all initialisers.
    let named = |op| symbols.get(body.op(ctx, op).attrs().symbol(key::GLOBAL_NAME)?);
    if body.ops().filter_map(named).any(|target| target.kind == LlvmOp::IFunc) {
        return Err(MLIR.refuse(op, op, "the address of an ifunc outside a function"));
    }
    let end = body.new_op(LlvmOp::Return, &[value], Attr::EMPTY_DICT, Location::Unknown);
    body.insert_op(end, block, None);
    let is_kept = |key: &str| key != key_name::VALUE && (key != key_name::ADDR_SPACE || op.kind() == LlvmOp::Global);
    Ok((ctx.dict(op.attrs().all().iter().filter(|entry| is_kept(&entry.0)).cloned()), body, losses))
}
