//! Variables, functions, aliases and ifuncs, apart from the bodies of functions.

use llbridge_ir::llvm::{
    CConv, CodeModel, DllStorage, Linkage, LlvmOp, Sanitizers, TlsModel, UnnamedAddr, Visibility, key, key_name,
};
use llbridge_ir::{self as ir, Attr, AttrKind, Context};
use llbridge_llvm_shim::{self as llvm, GlobalData, GlobalKind, Reader, ThreadLocalMode};

use crate::attributes::Holder;
use crate::functions::Locals;
use crate::{Dict, Importer, Result, unsupported};

/// A top-level op that has no place in the module yet.
pub(crate) struct Definition {
    pub(crate) op: LlvmOp,
    pub(crate) attrs: Attr,
    pub(crate) body: Option<Box<ir::Body>>,
}

impl Definition {
    pub(crate) fn add_to(self, module: &mut ir::Module) {
        module.push(self.op, self.attrs, self.body.map(|body| *body));
    }
}

impl<'m> Importer<'_, 'm> {
    /// The op for `global`, and what the values in its body became.
    pub(crate) fn global(
        &mut self,
        reader: &mut Reader,
        global: llvm::Value<'m>,
    ) -> Result<(Definition, Option<Locals<'m>>)> {
        let data = reader.global(global).ok_or_else(|| unsupported("this global"))?;
        let (op, type_key, holder) = match data.kind {
            GlobalKind::Variable => (LlvmOp::Global, key_name::GLOBAL_TYPE, Holder::Variable),
            GlobalKind::Function => (LlvmOp::Func, key_name::FUNCTION_TYPE, Holder::Function),
            GlobalKind::Alias => (LlvmOp::Alias, key_name::ALIAS_TYPE, Holder::Variable),
            GlobalKind::IFunc => (LlvmOp::IFunc, key_name::IFUNC_TYPE, Holder::Variable),
        };
        let mut dict = properties(self.ctx, &data)?;
        let ty = self.ty(data.value_type)?;
        dict.set(type_key, self.ctx.type_attr(ty));
        dict.set(key::SYM_NAME, self.ctx.symbol_attr(self.symbol(Some(global))?));
        dict.set(key::COMDAT, data.comdat.and_then(|comdat| self.shared.comdats.get(&comdat).copied()));
        let arity = data.value_type.data().types.len().saturating_sub(1);
        self.attribute_list(&mut dict, data.attributes, holder, arity)?;

        let operands = global.global_operands();
        if let Some((target, ty)) = operands.target.map(|target| self.constant(target)).transpose()? {
            dict.set(if op == LlvmOp::IFunc { key_name::RESOLVER } else { key_name::VALUE }, target);
            dict.set(key::RESOLVER_TYPE, (op == LlvmOp::IFunc).then(|| self.ctx.type_attr(ty)));
        }
        for (key, value) in [
            (key_name::PERSONALITY, operands.personality),
            (key_name::PREFIX, operands.prefix),
            (key_name::PROLOGUE, operands.prologue),
        ] {
            dict.set(key, value.map(|value| self.symbol_or_typed(value)).transpose()?);
        }
        self.attachments(&mut dict, Some(op.into()), reader.global_attachments(global))?;
        let body = self.body(reader, global).map_err(|mut error| {
            error.message += &format!(", in '@{}'", String::from_utf8_lossy(global.name()));
            error
        })?;
        let (body, locals) = body.unzip();
        Ok((Definition { op, attrs: dict.finish(self.ctx), body }, locals))
    }

    fn symbol_or_typed(&mut self, value: llvm::Value<'m>) -> Result<Attr> {
        let (attr, ty) = self.constant(value)?;
        Ok(if matches!(self.ctx[attr], AttrKind::Symbol(_)) { attr } else { self.ctx.typed(attr, ty) })
    }
}

fn properties(ctx: &Context, data: &GlobalData) -> Result<Dict> {
    let mut dict = Dict::default();
    dict.optional::<Linkage>(ctx, key::LINKAGE, data.linkage)?;
    dict.optional::<Visibility>(ctx, key::VISIBILITY, data.visibility)?;
    dict.optional::<DllStorage>(ctx, key::DLL_STORAGE, data.dll_storage)?;
    dict.optional::<UnnamedAddr>(ctx, key::UNNAMED_ADDR, data.unnamed_addr)?;
    dict.numbered::<Sanitizers>(ctx, key::SANITIZER, data.sanitizers)?;
    dict.numbered::<CConv>(ctx, key::CALLING_CONVENTION, data.calling_convention)?;
    dict.optional::<CodeModel>(ctx, key::CODE_MODEL, data.code_model)?;
    dict.flag(key::THREAD_LOCAL, data.thread_local != ThreadLocalMode::NotThreadLocal);
    if data.thread_local != ThreadLocalMode::GeneralDynamic {
        dict.optional::<TlsModel>(ctx, key::TLS_MODEL, data.thread_local)?;
    }
    dict.flag(key::DSO_LOCAL, data.dso_local);
    dict.flag(key::CONSTANT, data.is_constant);
    dict.flag(key::EXTERNALLY_INITIALIZED, data.externally_initialized);
    let space_key = if data.kind == GlobalKind::IFunc { key_name::IFUNC_ADDR_SPACE } else { key_name::ADDR_SPACE };
    dict.number(ctx, space_key, ir::Type::I32, data.address_space.into());
    dict.number(ctx, key::ALIGNMENT, ir::Type::I64, data.alignment);
    dict.number(ctx, key::PREFERRED_ALIGNMENT, ir::Type::I64, data.preferred_alignment);
    dict.text(ctx, key::SECTION, &data.section);
    dict.text(ctx, key::PARTITION, &data.partition);
    dict.set(key::GARBAGE_COLLECTOR, data.has_collector.then(|| ctx.string(&*data.collector)));
    Ok(dict)
}
