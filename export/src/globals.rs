//! Variables, functions, aliases and ifuncs, apart from the bodies of functions. All are declared
//! before any is defined, since they refer to each other.

use llbridge_ir::llvm::{LlvmOp, key, key_name};
use llbridge_ir::{AttrKind, Diagnostic, OpRef};
use llbridge_llvm_shim::{self as llvm, AttributeList, GlobalData, GlobalKind, GlobalOperands, ThreadLocalMode};

use crate::module::Comdats;
use crate::{Exporter, Result, attributes, expect, number, variant};

/// The kind of global that `op` defines, and the key of its type.
pub(crate) fn kind_of(op: OpRef) -> Option<(GlobalKind, &'static str)> {
    Some(match op.cast()? {
        LlvmOp::Global => (GlobalKind::Variable, key_name::GLOBAL_TYPE),
        LlvmOp::Func => (GlobalKind::Function, key_name::FUNCTION_TYPE),
        LlvmOp::Alias => (GlobalKind::Alias, key_name::ALIAS_TYPE),
        LlvmOp::IFunc => (GlobalKind::IFunc, key_name::IFUNC_TYPE),
        _ => return None,
    })
}

impl<'m> Exporter<'m> {
    /// Adds the global for `op`. One that `is_from_target` has been in the target module before.
    pub(crate) fn new_global(
        &mut self,
        op: OpRef<'m>,
        comdats: &Comdats<'m>,
        is_from_target: bool,
    ) -> Result<llvm::Value<'m>> {
        let (kind, type_key) = kind_of(op).ok_or("is no function or global")?;
        let (ctx, symbol) = (self.ctx, expect(key::SYM_NAME, op.symbol())?);
        let mut data = GlobalData::new(kind, self.ty(expect(type_key, op.attrs().ty(type_key))?)?);
        data.name = ctx[symbol].into();
        data.attributes = self.attribute_list(op)?;
        // As in LLVM's readers, an intrinsic has the attributes of its kind. MLIR's text lacks some.
        let own = data.value_type.intrinsic_attributes(&data.name);
        if kind == GlobalKind::Function && own != AttributeList::default() && !is_from_target {
            data.attributes = own;
        }
        for (key, value) in op.attrs().all().iter().filter(|(key, _)| op.kind().attr(key).is_some()) {
            let value = &ctx[*value];
            let text = || expect(key, value.as_bytes().map(llvm::Bytes::from));
            match key.as_str() {
                key_name::LINKAGE => data.linkage = variant(key, value)?,
                key_name::VISIBILITY => data.visibility = variant(key, value)?,
                key_name::DLL_STORAGE => data.dll_storage = variant(key, value)?,
                key_name::UNNAMED_ADDR => data.unnamed_addr = variant(key, value)?,
                key_name::CODE_MODEL => data.code_model = variant(key, value)?,
                // Keys are sorted, so a model comes after the flag.
                key_name::THREAD_LOCAL => data.thread_local = ThreadLocalMode::GeneralDynamic,
                key_name::TLS_MODEL => data.thread_local = variant(key, value)?,
                key_name::SANITIZER if kind == GlobalKind::Variable => data.sanitizers = number(key, value)?,
                key_name::CALLING_CONVENTION => data.calling_convention = number(key, value)?,
                key_name::ADDR_SPACE | key_name::IFUNC_ADDR_SPACE => data.address_space = number(key, value)?,
                key_name::ALIGNMENT if matches!(kind, GlobalKind::Variable | GlobalKind::Function) => {
                    data.alignment = number(key, value)?
                }
                key_name::PREFERRED_ALIGNMENT => data.preferred_alignment = number(key, value)?,
                key_name::DSO_LOCAL => data.dso_local = true,
                key_name::CONSTANT => data.is_constant = true,
                key_name::EXTERNALLY_INITIALIZED => data.externally_initialized = true,
                key_name::SECTION if kind != GlobalKind::Alias => data.section = text()?,
                key_name::PARTITION => data.partition = text()?,
                key_name::GARBAGE_COLLECTOR => (data.has_collector, data.collector) = (true, text()?),
                key_name::COMDAT if kind != GlobalKind::Alias => {
                    let AttrKind::NestedSymbol { root, path } = value else { return expect(key, None) };
                    let comdat = path.first().and_then(|&name| comdats.get(&(*root, &ctx[name])));
                    data.comdat = Some(*expect(key, comdat)?);
                }
                key_name::SYM_NAME
                | key_name::SYM_VISIBILITY
                | key_name::VALUE
                | key_name::RESOLVER
                | key_name::RESOLVER_TYPE
                | key_name::PERSONALITY
                | key_name::PREFIX
                | key_name::PROLOGUE => {}
                key if key == type_key || attributes::handles(key) => {}
                key => self.leave_out(key, || op.position())?,
            }
        }
        Ok(self.target.add_global(&data)?)
    }

    /// Notes that `op` has become `global`.
    pub(crate) fn stand_for(&mut self, op: OpRef<'m>, global: llvm::Value<'m>) -> llvm::Value<'m> {
        if let Some(symbol) = op.symbol() {
            self.globals[symbol.index()] = Some((op, global));
        }
        global
    }

    pub(crate) fn define(&mut self, op: OpRef<'m>) -> Result<(), Diagnostic> {
        let global = self.operands_and_attachments(op).map_err(|fault| fault.at(op))?;
        let taken = self.bodies.remove(&op.id);
        match taken.as_deref().or(op.inner()).filter(|body| body.entry().is_some()) {
            Some(body) if op.kind() == LlvmOp::Func => self.body(op, body, global),
            Some(_) => {
                Err(op.error("has an initialiser region, which a module with 'llbridge.format' writes as a value"))
            }
            None => Ok(()),
        }
    }

    fn operands_and_attachments(&mut self, op: OpRef<'m>) -> Result<llvm::Value<'m>> {
        let (attrs, (_, global)) = (op.attrs(), self.global(expect(key::SYM_NAME, op.symbol())?)?);
        let ty = attrs.ty(key::GLOBAL_TYPE).or(attrs.ty(key::RESOLVER_TYPE));
        let ty = ty.unwrap_or_else(|| self.ctx.ptr_type(op.address_space()));
        let target =
            attrs.get(key::VALUE).or(attrs.get(key::RESOLVER)).map(|target| self.constant(target, ty)).transpose()?;
        let mut typed = |key| attrs.get(key).map(|attr| self.typed_constant(attr)).transpose();
        global.set_global_operands(&GlobalOperands {
            target,
            personality: typed(key_name::PERSONALITY)?,
            prefix: typed(key_name::PREFIX)?,
            prologue: typed(key_name::PROLOGUE)?,
        })?;
        let mut all = Vec::new();
        for (key, value) in attrs.all().iter().filter(|(key, _)| op.kind().attr(key).is_none()) {
            if !self.attachments(key, *value, &mut all)? {
                self.leave_out(key, || op.position())?;
            }
        }
        all.into_iter().try_for_each(|attachment| global.attach_to_global(attachment))?;
        Ok(global)
    }
}
