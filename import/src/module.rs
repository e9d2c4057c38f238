//! The module as a whole: its header, comdats and named metadata, and the order of the work.

use llbridge_ir::llvm::{ComdatKind, LlvmOp, ModuleAsm, key, key_name, module_key};
use llbridge_ir::{Attr, AttrKind, Body, Location, Used};
use llbridge_llvm_shim::{self as llvm, Keyword, Reader};
use rustc_hash::FxHashMap;

use crate::{Dict, Importer, Result};

/// The reference to each comdat.
pub(crate) type Comdats<'m> = FxHashMap<llvm::Comdat<'m>, Attr>;

impl<'m> Importer<'m> {
    pub(crate) fn import_module(&mut self) -> Result<()> {
        let mut reader = Reader::default();
        self.metadata.kind_names = reader.attachment_kinds(self.source).iter().map(|name| name.get()).collect();
        self.instructions.sync_scopes = reader.sync_scopes(self.source).iter().map(|name| name.get()).collect();
        let globals = reader.globals(self.source).to_vec();
        for &global in &globals {
            let (symbol, ty) = (self.ctx().symbol(global.name()), self.ty(global.ty())?);
            self.constants.insert(global, (self.ctx().symbol_attr(symbol), ty));
        }
        let comdats = self.comdats(&mut reader)?;
        for global in globals {
            self.global(&mut reader, global, &comdats)?;
        }
        self.named_metadata(&mut reader)?;
        let kinds = self.finish_metadata();
        let assembly = self.assembly(&mut reader);

        let (header, ctx) = (reader.header(self.source), self.ctx());
        let mut dict = Dict(self.module.attrs().all().iter().cloned().collect());
        dict.text(ctx, module_key::SOURCE_FILENAME, &header.source_filename);
        dict.text(ctx, module_key::TARGET_TRIPLE, &header.target_triple);
        dict.text(ctx, module_key::DATA_LAYOUT, &header.data_layout);
        dict.set(module_key::MODULE_ASM, assembly);
        dict.set(module_key::METADATA_KINDS, kinds);
        self.module.attrs = dict.finish(ctx);

        self.module.body.use_orders = self.use_orders_of(None, |used| self.symbol(Some(used)).ok().map(Used::Symbol));
        if !self.use_orders.is_empty() {
            self.module.require_newest_format();
        }
        Ok(())
    }

    fn assembly(&mut self, reader: &mut Reader) -> Option<Attr> {
        let mut items = Vec::new();
        for part in reader.assembly(self.source) {
            let text = part.text.strip_suffix(b"\n").unwrap_or(&part.text);
            let lines = text.split(|&byte| byte == b'\n').collect();
            let part = ModuleAsm { lines, target_cpu: &part.target_cpu, target_features: &part.target_features };
            if part.has_target() {
                self.module.require_newest_format();
            }
            items.extend(part.to_items(self.ctx()));
        }
        (!items.is_empty()).then(|| self.ctx().array(items))
    }

    fn comdats(&mut self, reader: &mut Reader) -> Result<Comdats<'m>> {
        let mut all = reader.comdats(self.source).to_vec();
        let mut comdats = Comdats::default();
        if all.is_empty() {
            return Ok(comdats);
        }
        all.sort_unstable_by_key(|comdat| comdat.name.get());
        let ctx = self.ctx();
        let mut name = String::from("__llvm_global_comdat");
        while ctx.find_symbol(&name).is_some() {
            name.push('_');
        }
        let (root, mut body) = (ctx.symbol(name), Body::with_capacity(all.len()));
        let block = body.push_block();
        for comdat in all {
            let mut dict = Dict::default();
            dict.set(key::SYM_NAME, ctx.string(&*comdat.name));
            dict.keyword::<ComdatKind>(ctx, key::COMDAT, comdat.selection.keyword())?;
            let selector = body.new_op(LlvmOp::ComdatSelector, &[], dict.finish(ctx), Location::Unknown);
            body.insert_op(selector, block, None);
            comdats.insert(
                comdat.handle,
                ctx.attr(AttrKind::NestedSymbol { root, path: [ctx.str(&*comdat.name)].into() }),
            );
        }
        let attrs = ctx.dict([(key_name::SYM_NAME, ctx.symbol_attr(root))]);
        self.module.push(LlvmOp::Comdat, attrs, Some(body));
        Ok(comdats)
    }

    fn named_metadata(&mut self, reader: &mut Reader) -> Result<()> {
        for named in reader.named_metadata(self.source) {
            let nodes = named.nodes.iter().map(|&node| self.node_attr(node)).collect::<Result<Vec<_>>>()?;
            let ctx = self.ctx();
            let (op, attrs) = match &*named.name {
                b"llvm.module.flags" => (LlvmOp::ModuleFlags, ctx.dict([(key_name::FLAGS, ctx.array(nodes))])),
                name => (
                    LlvmOp::NamedMetadata,
                    ctx.dict([(key_name::METADATA_NAME, ctx.string(name)), (key_name::NODES, ctx.array(nodes))]),
                ),
            };
            self.module.push(op, attrs, None);
        }
        Ok(())
    }
}
