//! Writing a module back into the LLVM module that it was imported from.
//!
//! What has not changed stays the object that it was. A global that has changed is emptied and filled
//! again, so it too stays the same object, unless its kind or type is new.

use llbridge_ir::llvm::LlvmOp;
use llbridge_ir::{self as ir, Changes, Diagnostic, OpRef};
use llbridge_llvm_shim::{self as llvm, Originals, Outlived, Rewrite, inkwell};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Exporter;
use crate::globals::kind_of;
use crate::module::Comdats;

/// What to write back.
pub struct Edited<'e, 'm> {
    /// The module. Its intrinsics must be calls; see [`ir::upstream::with_intrinsics_as_calls`]. Its edges to one
    /// block must pass the same values, as `Module::with_distinct_edges` arranges.
    pub module: &'e ir::Module,
    /// How it differs from what was imported, or `None` to [`overwrite`] everything.
    pub changes: Option<Changes<'e>>,
    /// What import saw.
    pub originals: Originals<'m>,
}

/// Has `edit` import and change `target`, and writes back what that gives, if anything. The result is the warnings.
/// Writing deletes and renames, which is safe since `edit` can keep no handle.
///
/// LLVM's verifier has not seen the result. After an error in writing, only [`overwrite`] can mend `target`.
pub fn write_back<'e, E: From<Diagnostic>>(
    target: &inkwell::module::Module<'_>,
    edit: impl for<'m> FnOnce(llvm::Module<'m>) -> Result<Option<Edited<'e, 'm>>, E> + Send,
) -> Result<Option<Vec<Diagnostic>>, E> {
    llvm::scope(target, |target, _: Outlived<'_, 'e>| {
        let Some(Edited { module, changes, originals }) = edit(target)? else { return Ok(None) };
        Ok(Some(match changes {
            Some(changes) => write_changes(module, &changes, &originals, target)?,
            None => write_everything(module, target)?,
        }))
    })
}

/// Makes `module` all that is in `target`, and gives the warnings. A global or struct of a name that
/// both have stays the same object.
pub fn overwrite(module: &ir::Module, target: &inkwell::module::Module<'_>) -> Result<Vec<Diagnostic>, Diagnostic> {
    llvm::scope(target, |target, _| write_everything(module, target))
}

fn write_changes<'m>(
    module: &'m ir::Module,
    changes: &Changes<'_>,
    originals: &Originals<'m>,
    target: llvm::Module<'m>,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut exporter = Exporter::new(module, target);
    for &(index, ty) in &originals.types {
        exporter.types[index] = Some(ty);
    }
    exporter.keep_nodes(&originals.nodes, changes);
    let by_symbol: FxHashMap<usize, llvm::Value<'m>> = originals.globals.iter().copied().collect();
    let original = |op: OpRef<'_>| by_symbol.get(&op.symbol()?.index()).copied();
    let unchanged: FxHashSet<_> = module.ops().filter(|op| !changes.has_op(op.id)).filter_map(original).collect();
    let symbols: FxHashMap<llvm::Value<'m>, usize> =
        by_symbol.iter().map(|(&symbol, &global)| (global, symbol)).collect();
    let mut emptied_blocks = Vec::new();
    for &(tag, block) in &originals.blocks {
        let Some(function) = block.parent() else { continue };
        if unchanged.contains(&function) {
            exporter.tagged.entry(function).or_default().by_tag.insert(tag, block);
        } else {
            emptied_blocks.push((symbols[&function], tag, block));
        }
    }

    let rewrite = exporter.rewrite(module, Some(changes), &unchanged, original)?;
    for (symbol, tag, old) in emptied_blocks {
        let blocks = exporter.globals[symbol].and_then(|(_, function)| exporter.tagged.get(&function));
        if let Some(&new) = blocks.and_then(|blocks| blocks.by_tag.get(&tag)) {
            rewrite.replace_block(old, new);
        }
    }
    exporter.use_orders.with_list(0, |orders| rewrite.finish(orders));
    Ok(exporter.warnings)
}

fn write_everything<'m>(module: &'m ir::Module, target: llvm::Module<'m>) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut exporter = Exporter::new(module, target);
    let named = exporter.reader.globals(exporter.target).iter().filter(|global| !global.name().is_empty());
    let by_name: FxHashMap<Vec<u8>, _> = named.map(|&global| (global.name().to_vec(), global)).collect();
    let original = |op: OpRef<'_>| by_name.get(&op.ctx[op.symbol()?]).copied();
    exporter.rewrite(module, None, &FxHashSet::default(), original)?.finish(&[]);
    exporter.use_orders.apply(exporter.target);
    Ok(exporter.warnings)
}

fn is_named_metadata(op: OpRef<'_>) -> bool {
    matches!(op.cast(), Some(LlvmOp::ModuleFlags | LlvmOp::NamedMetadata))
}

impl<'m> Exporter<'m> {
    /// Writes the `changes`, or without any everything. `original` gives the global that an op was.
    fn rewrite(
        &mut self,
        module: &'m ir::Module,
        changes: Option<&Changes<'_>>,
        unchanged: &FxHashSet<llvm::Value<'m>>,
        original: impl Fn(OpRef<'_>) -> Option<llvm::Value<'m>>,
    ) -> Result<Rewrite<'m>, Diagnostic> {
        let is_changed = |op: OpRef<'_>| changes.is_none_or(|changes| changes.has_op(op.id));
        if changes.is_none_or(Changes::has_attrs) {
            self.replace_header(module)?;
        }
        let has_new_metadata = changes.is_none_or(|changes| changes.any_among(is_named_metadata));
        if has_new_metadata {
            self.target.clear_named_metadata();
        }

        let mut stale = self.reader.globals(self.target).to_vec();
        stale.retain(|global| !unchanged.contains(global));
        // SAFETY: export keeps no names, and uses only the globals that the rewrite gives back, the blocks that it
        // keeps, and what is new. Nobody else has handles of this scope.
        self.rewrite = Some(unsafe { Rewrite::begin(self.target, &stale) });

        let (comdats, mut order) = (self.all_comdats(module)?, Vec::new());
        for op in module.ops().filter(|&op| kind_of(op).is_some()) {
            order.push(match original(op) {
                Some(global) if unchanged.contains(&global) => self.stand_for(op, global),
                old => self.redeclare(op, old, &comdats)?,
            });
        }
        self.target.order_globals(&order);
        self.define_all(module, |op| if is_named_metadata(op) { has_new_metadata } else { is_changed(op) })?;
        Ok(self.rewrite.take().expect("it was begun above"))
    }

    fn replace_header(&mut self, module: &'m ir::Module) -> Result<(), Diagnostic> {
        // A thin link knows its modules by their identifiers, which the IR does not hold.
        let identifier = self.reader.header(self.target).identifier.to_vec();
        self.target.clear_assembly();
        self.checked_header(module)?;
        let header = llvm::Header { identifier: identifier[..].into(), ..self.reader.header(self.target) };
        self.target.set_header(&header).map_err(|why| Diagnostic::error(why.message))
    }

    fn redeclare(
        &mut self,
        op: OpRef<'m>,
        old: Option<llvm::Value<'m>>,
        comdats: &Comdats<'m>,
    ) -> Result<llvm::Value<'m>, Diagnostic> {
        let new = self.new_global(op, comdats, old.is_some()).map_err(|fault| fault.at(op))?;
        let global = old.zip(self.rewrite.as_ref()).map_or(new, |(old, rewrite)| rewrite.replace_global(old, new));
        Ok(self.stand_for(op, global))
    }
}
