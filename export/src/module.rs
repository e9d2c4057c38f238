//! The module as a whole: its header, comdats and named metadata, and the order of the work.

use llbridge_ir::llvm::{LlvmOp, key, key_name, module_key};
use llbridge_ir::{self as ir, Diagnostic, FORMAT_KEY, OpRef, Symbol, Used};
use llbridge_llvm_shim::{self as llvm, Assembly, Header, NamedMetadata};
use rustc_hash::FxHashMap;

use crate::globals::kind_of;
use crate::{Exporter, Result, expect, variant};

/// Each comdat, by its table and name.
pub(crate) type Comdats<'m> = FxHashMap<(Symbol, &'m [u8]), llvm::Comdat<'m>>;

impl<'m> Exporter<'m> {
    pub(crate) fn export_module(&mut self, module: &'m ir::Module) -> Result<(), Diagnostic> {
        self.checked_header(module)?;
        let comdats = self.all_comdats(module)?;
        for op in module.ops().filter(|&op| kind_of(op).is_some()) {
            let global = self.new_global(op, &comdats, false).map_err(|fault| fault.at(op))?;
            self.stand_for(op, global);
        }
        self.define_all(module, |_| true)
    }

    pub(crate) fn checked_header(&mut self, module: &'m ir::Module) -> Result<(), Diagnostic> {
        let in_file = |error: Diagnostic| match &module.ctx.source {
            Some(source) => error.in_file(source.name()),
            None => error,
        };
        self.header(module).map_err(|fault| in_file(Diagnostic::error(format!("the module {}", fault.message))))?;
        self.warnings = self.warnings.drain(..).map(in_file).collect();
        // LLVM's verifier takes any profile summary, so one that was imported cannot be refused.
        let faults = module.flags().filter_map(|flag| flag.check_summary().err());
        self.warnings.extend(faults.map(|message| module.error(message).into_warning()));
        Ok(())
    }

    pub(crate) fn all_comdats(&mut self, module: &'m ir::Module) -> Result<Comdats<'m>, Diagnostic> {
        let mut comdats = Comdats::default();
        for op in module.ops().filter(|op| op.kind() == LlvmOp::Comdat) {
            self.comdats(op, &mut comdats).map_err(|fault| fault.at(op))?;
        }
        Ok(comdats)
    }

    /// Fills in the globals and adds the named metadata, as far as `choose` takes them.
    pub(crate) fn define_all(
        &mut self,
        module: &'m ir::Module,
        choose: impl Fn(OpRef) -> bool,
    ) -> Result<(), Diagnostic> {
        for op in module.ops().filter(|&op| choose(op)) {
            match op.cast() {
                Some(LlvmOp::ModuleFlags | LlvmOp::NamedMetadata) => {
                    self.named_metadata(op).map_err(|fault| fault.at(op))?
                }
                Some(LlvmOp::Comdat) => {}
                _ if kind_of(op).is_some() => self.define(op)?,
                _ => {
                    let advice = llbridge_ir::llvm::export_advice(&op.name());
                    return Err(op.error(format!("cannot be exported at the top level of a module{advice}")));
                }
            }
        }
        self.use_orders.add(&module.body.use_orders, |used| match used {
            Used::Symbol(symbol) => Some((*self.globals.get(symbol.index())?)?.1),
            Used::Value(_) | Used::Block(_) => None,
        });
        Ok(())
    }

    fn header(&mut self, module: &'m ir::Module) -> Result<()> {
        let (ctx, mut header) = (self.ctx, Header::default());
        let mut layout = String::new();
        for (key, value) in module.attrs().all() {
            let text = |attr: ir::Attr| expect(key, ctx[attr].as_bytes());
            let texts =
                || expect(key, ctx[*value].as_array())?.iter().map(|&item| text(item)).collect::<Result<Vec<_>>>();
            match key.as_str() {
                FORMAT_KEY | ir::VERSION_KEY | key_name::SYM_NAME | key_name::SYM_VISIBILITY => {}
                // These are for whoever writes the module.
                module_key::LTO_SUMMARY | module_key::LTO_HASH | module_key::USED_BY_OTHER_HALF => {}
                module_key::SOURCE_FILENAME => header.source_filename = text(*value)?.into(),
                module_key::TARGET_TRIPLE => header.target_triple = text(*value)?.into(),
                module_key::DATA_LAYOUT => header.data_layout = text(*value)?.into(),
                module_key::MODULE_ASM => self.assembly(module)?,
                module_key::METADATA_KINDS => texts()?.iter().for_each(|kind| _ = self.target.attachment_kind(kind)),
                // The spec is a view of the string.
                "dlti.dl_spec" if module.attrs().has(module_key::DATA_LAYOUT) => {}
                "dlti.dl_spec" => {
                    layout =
                        module.data_layout().map_err(|why| format!("has an invalid data layout: {why}"))?.to_string()
                }
                _ => self.leave_out(key, || None)?,
            }
        }
        if !layout.is_empty() {
            header.data_layout = layout.as_bytes().into();
        }
        header.identifier = header.source_filename;
        let refusal = |why| {
            let layout = header.data_layout.escape_ascii();
            format!("has the data layout '{layout}', which LLVM {} refuses: {why}", llvm::LLVM_MAJOR)
        };
        Ok(self.target.set_header(&header).map_err(refusal)?)
    }

    fn assembly(&self, module: &ir::Module) -> Result<()> {
        for part in expect(module_key::MODULE_ASM, module.assembly())? {
            let text: Vec<u8> = part.lines.iter().flat_map(|line| line.iter().chain(b"\n")).copied().collect();
            let (target_cpu, target_features) = (part.target_cpu.into(), part.target_features.into());
            self.target.append_assembly(&Assembly { text: text[..].into(), target_cpu, target_features })?;
        }
        Ok(())
    }

    /// Deals with the keys of `op` that are not in its row, where it can have no attachments.
    pub(crate) fn leave_out_others(&mut self, op: OpRef) -> Result<()> {
        let mut others = op.attrs().all().iter().filter(|(key, _)| op.kind().attr(key).is_none());
        others.try_for_each(|(key, _)| self.leave_out(key, || op.position()))
    }

    fn comdats(&mut self, table: OpRef<'m>, comdats: &mut Comdats<'m>) -> Result<()> {
        self.leave_out_others(table)?;
        let root = expect(key::SYM_NAME, table.symbol())?;
        for selector in table.inner().into_iter().flat_map(|body| body.ops().map(|id| body.op(table.ctx, id))) {
            self.leave_out_others(selector)?;
            let name = expect(key::SYM_NAME, selector.attrs().bytes(key::SYM_NAME))?;
            let selection = variant(key::COMDAT, expect(key::COMDAT, selector.attrs().kind(key::COMDAT))?)?;
            comdats.insert((root, name), self.target.comdat(name, selection));
        }
        Ok(())
    }

    fn named_metadata(&mut self, op: OpRef<'m>) -> Result<()> {
        self.leave_out_others(op)?;
        let (name, key) = match op.attrs().bytes(key::METADATA_NAME) {
            Some([]) => return expect(key::METADATA_NAME, None),
            Some(name) => (name, key_name::NODES),
            None => (&b"llvm.module.flags"[..], key_name::FLAGS),
        };
        let nodes = expect(key, op.attrs().array(key))?.iter().map(|&item| self.node_attr(key, item));
        let nodes = nodes.collect::<Result<Vec<_>>>()?;
        self.target.add_named_metadata(&NamedMetadata { name: name.into(), nodes: nodes[..].into() });
        Ok(())
    }
}
