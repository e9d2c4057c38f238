//! Variables, functions, aliases and ifuncs, apart from the bodies of functions.

use llbridge_ir::llvm::{CConv, CodeModel, DllStorage, Linkage, LlvmOp, Sanitizers, TlsModel, UnnamedAddr, Visibility};
use llbridge_ir::{self as ir, Attr, AttrKind, Context};
use llbridge_llvm_shim::{self as llvm, GlobalData, GlobalKind, Reader, ThreadLocalMode};

use crate::attributes::Holder;
use crate::module::Comdats;
use crate::{Dict, Importer, Result, unsupported};

impl<'m> Importer<'m> {
    pub(crate) fn global(&mut self, reader: &mut Reader, global: llvm::Value<'m>, comdats: &Comdats<'m>) -> Result<()> {
        let data = reader.global(global).ok_or_else(|| unsupported("this global"))?;
        let (op, type_key, holder) = match data.kind {
            GlobalKind::Variable => (LlvmOp::Global, "global_type", Holder::Variable),
            GlobalKind::Function => (LlvmOp::Func, "function_type", Holder::Function),
            GlobalKind::Alias => (LlvmOp::Alias, "alias_type", Holder::Variable),
            GlobalKind::IFunc => (LlvmOp::IFunc, "i_func_type", Holder::Variable),
        };
        let mut dict = properties(self.ctx(), &data)?;
        let ty = self.ty(data.value_type)?;
        dict.set(type_key, self.ctx().type_attr(ty));
        dict.set("sym_name", self.constant(global)?.0);
        dict.set("comdat", data.comdat.and_then(|comdat| comdats.get(&comdat).copied()));
        let arity = data.value_type.data().types.len().saturating_sub(1);
        self.attribute_list(&mut dict, data.attributes, holder, arity)?;

        let operands = global.global_operands();
        if let Some((target, ty)) = operands.target.map(|target| self.constant(target)).transpose()? {
            dict.set(if op == LlvmOp::IFunc { "resolver" } else { "value" }, target);
            dict.set("resolver_type", (op == LlvmOp::IFunc).then(|| self.ctx().type_attr(ty)));
        }
        for (key, value) in
            [("personality", operands.personality), ("prefix", operands.prefix), ("prologue", operands.prologue)]
        {
            dict.set(key, value.map(|value| self.symbol_or_typed(value)).transpose()?);
        }
        self.attachments(&mut dict, Some(op.into()), reader.global_attachments(global))?;
        let body = self.body(reader, global).map_err(|mut error| {
            error.message += &format!(", in '@{}'", String::from_utf8_lossy(global.name()));
            error
        })?;
        let attrs = dict.finish(self.ctx());
        self.module.push(op, attrs, body);
        Ok(())
    }

    fn symbol_or_typed(&mut self, value: llvm::Value<'m>) -> Result<Attr> {
        let (attr, ty) = self.constant(value)?;
        Ok(if matches!(self.ctx()[attr], AttrKind::Symbol(_)) { attr } else { self.ctx().typed(attr, ty) })
    }
}

fn properties(ctx: &Context, data: &GlobalData) -> Result<Dict> {
    let mut dict = Dict::default();
    dict.optional::<Linkage>(ctx, "linkage", data.linkage as u8)?;
    dict.optional::<Visibility>(ctx, "visibility_", data.visibility as u8)?;
    dict.optional::<DllStorage>(ctx, "dll_storage", data.dll_storage as u8)?;
    dict.optional::<UnnamedAddr>(ctx, "unnamed_addr", data.unnamed_addr as u8)?;
    dict.optional::<Sanitizers>(ctx, "sanitizer", data.sanitizers)?;
    dict.optional::<CConv>(ctx, "CConv", data.calling_convention)?;
    if let Some(model) = (data.code_model as u8).checked_sub(1) {
        dict.required::<CodeModel>(ctx, "code_model", model)?;
    }
    dict.flag("thread_local_", data.thread_local != ThreadLocalMode::NotThreadLocal);
    if data.thread_local != ThreadLocalMode::GeneralDynamic {
        dict.optional::<TlsModel>(ctx, "tls_model", data.thread_local as u8)?;
    }
    dict.flag("dso_local", data.dso_local);
    dict.flag("constant", data.is_constant);
    dict.flag("externally_initialized", data.externally_initialized);
    let space_key = if data.kind == GlobalKind::IFunc { "address_space" } else { "addr_space" };
    dict.number(ctx, space_key, ir::Type::I32, data.address_space.into());
    dict.number(ctx, "alignment", ir::Type::I64, data.alignment);
    dict.text(ctx, "section", &data.section);
    dict.text(ctx, "partition", &data.partition);
    dict.set("garbageCollector", data.has_collector.then(|| ctx.string(&*data.collector)));
    Ok(dict)
}
