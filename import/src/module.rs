//! The module as a whole: its header, comdats and named metadata.

use llbridge_ir::llvm::{ComdatKind, LlvmOp, ModuleAsm, key, key_name, module_key};
use llbridge_ir::{self as ir, Attr, AttrKind, Body, Location, Used};
use llbridge_llvm_shim::{self as llvm, ComdatData, Keyword, NamedMetadata, Reader};
use rustc_hash::FxHashMap;

use crate::globals::Definition;
use crate::schedule::Shared;
use crate::{Dict, Findings, Importer, Result};

/// The reference to each comdat.
pub(crate) type Comdats<'m> = FxHashMap<llvm::Comdat<'m>, Attr>;

/// Adds what is left once `module` has all of its ops.
pub(crate) fn finish(module: &mut ir::Module, shared: &Shared<'_>, findings: Findings) {
    let mut reader = Reader::default();
    let kinds = findings.metadata.finish(&mut module.ctx, &shared.kind_names);
    let assembly = assembly(module, reader.assembly(shared.source));

    let (header, ctx) = (reader.header(shared.source), &module.ctx);
    let mut dict = Dict(module.attrs().all().iter().cloned().collect());
    dict.text(ctx, module_key::SOURCE_FILENAME, &header.source_filename);
    dict.text(ctx, module_key::TARGET_TRIPLE, &header.target_triple);
    dict.text(ctx, module_key::DATA_LAYOUT, &header.data_layout);
    dict.set(module_key::MODULE_ASM, assembly);
    dict.set(module_key::METADATA_KINDS, kinds);
    module.attrs = dict.finish(ctx);

    module.body.use_orders = shared.use_orders_of(None, |used| shared.symbols.get(&used).copied().map(Used::Symbol));
    if findings.needs_newest_format || !shared.use_orders().is_empty() {
        module.require_newest_format();
    }
    if !shared.struct_numbers.is_empty() {
        module.renumber_structs();
    }
    module.set_llvm_version(llvm::LLVM_MAJOR);
}

fn assembly(module: &mut ir::Module, parts: &[llvm::Assembly<'_>]) -> Option<Attr> {
    let mut items = Vec::new();
    for part in parts {
        let text = part.text.strip_suffix(b"\n").unwrap_or(&part.text);
        let lines = text.split(|&byte| byte == b'\n').collect();
        let part = ModuleAsm { lines, target_cpu: &part.target_cpu, target_features: &part.target_features };
        if part.has_target() {
            module.require_newest_format();
        }
        items.extend(part.to_items(&module.ctx));
    }
    (!items.is_empty()).then(|| module.ctx.array(items))
}

/// Adds the table of comdats to a module whose globals all have their symbols.
pub(crate) fn add_comdats<'m>(module: &mut ir::Module, all: &[ComdatData<'m>]) -> Result<Comdats<'m>> {
    let (mut all, mut comdats) = (all.to_vec(), Comdats::default());
    if all.is_empty() {
        return Ok(comdats);
    }
    all.sort_unstable_by_key(|comdat| comdat.name.get());
    let ctx = &module.ctx;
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
        comdats.insert(comdat.handle, ctx.attr(AttrKind::NestedSymbol { root, path: [ctx.str(&*comdat.name)].into() }));
    }
    let attrs = ctx.dict([(key_name::SYM_NAME, ctx.symbol_attr(root))]);
    module.push(LlvmOp::Comdat, attrs, Some(body));
    Ok(comdats)
}

/// A named list of nodes.
pub(crate) struct NamedList<'m> {
    name: Vec<u8>,
    nodes: Vec<llvm::Node<'m>>,
}

impl<'m> From<&NamedMetadata<'_, 'm>> for NamedList<'m> {
    fn from(named: &NamedMetadata<'_, 'm>) -> Self {
        Self { name: named.name.to_vec(), nodes: named.nodes.to_vec() }
    }
}

impl<'m> Importer<'_, 'm> {
    pub(crate) fn named_list(&mut self, list: &NamedList<'m>) -> Result<Definition> {
        let nodes = list.nodes.iter().map(|&node| self.node_attr(node)).collect::<Result<Vec<_>>>()?;
        let ctx = self.ctx;
        let (op, attrs) = match &*list.name {
            b"llvm.module.flags" => (LlvmOp::ModuleFlags, ctx.dict([(key_name::FLAGS, ctx.array(nodes))])),
            name => (
                LlvmOp::NamedMetadata,
                ctx.dict([(key_name::METADATA_NAME, ctx.string(name)), (key_name::NODES, ctx.array(nodes))]),
            ),
        };
        Ok(Definition { op, attrs, body: None })
    }
}
