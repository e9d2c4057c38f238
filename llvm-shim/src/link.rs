//! LLVM's linker. Every module here must have passed [`verify`](crate::verify()).

use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use inkwell::context::Context;
use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use inkwell::module::Module;

use crate::ffi::{Bytes, Sink, with_message, with_sink};

/// Links modules into one.
pub struct Linker<'c> {
    /// It points to `module`, so it is dropped first.
    linker: RawLinker,
    module: Module<'c>,
}

struct RawLinker(NonNull<c_void>);

impl Drop for RawLinker {
    fn drop(&mut self) {
        // SAFETY: this owns the linker, whose module is still alive.
        unsafe { llbridge_linker_free(self.0) }
    }
}

impl<'c> Linker<'c> {
    /// Starts with an empty module, which LLVM's messages call `name`.
    pub fn new(context: &'c Context, name: &str) -> Self {
        let module = context.create_module(name);
        // SAFETY: the module outlives the linker.
        Self { linker: RawLinker(unsafe { llbridge_linker_new(module.as_mut_ptr()) }), module }
    }

    /// Links in a module, and adds to `warnings`. An error is LLVM's message, and ends the linking.
    pub fn add(self, source: Module<'c>, warnings: &mut Vec<String>) -> Result<Self, String> {
        if source.get_context() != self.module.get_context() {
            return Err("the modules are of different contexts".into());
        }
        let source = ManuallyDrop::new(source);
        // SAFETY: the contexts are the same, and C++ takes over the module.
        let link = |errors: &Sink, warnings: &Sink| unsafe {
            llbridge_linker_add(self.linker.0, source.as_mut_ptr(), errors, warnings)
        };
        let ((is_linked, warned), errors) = with_message(|errors| with_message(|warnings| link(errors, warnings)));
        warnings.extend(warned.split_terminator('\0').map(|warning| warning.trim().to_owned()));
        if is_linked { Ok(self) } else { Err(errors.split('\0').next().unwrap_or_default().to_owned()) }
    }

    /// The linked module.
    pub fn finish(self) -> Module<'c> {
        drop(self.linker);
        self.module
    }
}

/// Has the modules that are read into `context` share each C++ type's debug info, as `llvm-link` does.
pub fn share_debug_types(context: &Context) {
    // SAFETY: the context is alive.
    unsafe { llbridge_share_debug_types(context.raw()) }
}

/// What a module has under a name that other modules see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum LinkRole {
    /// A symbol that it needs from elsewhere.
    Declared,
    /// A definition that the linker drops unless something has used it so far.
    LinkOnce,
    /// Any other definition that may meet more of its name.
    Replaceable,
    /// A definition that must be the only one.
    Strong,
    /// A module flag.
    Flag,
}

/// The names that have this role in a module.
pub fn link_names(module: &Module<'_>, role: LinkRole) -> Vec<Vec<u8>> {
    let mut names = Vec::new();
    // SAFETY: the module is alive, and is only read. Writing to a vector cannot fail.
    let _ = with_sink(&mut names, |out| unsafe { llbridge_link_names(module.as_mut_ptr(), role, out) });
    names.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(<[u8]>::to_vec).collect()
}

/// Turns a [`LinkRole::LinkOnce`] definition into a weak one, which the linker keeps.
pub fn keep_when_linked(module: &mut Module<'_>, name: &[u8]) {
    // SAFETY: the module is alive, and nothing in it is freed.
    unsafe { llbridge_keep_when_linked(module.as_mut_ptr(), &name.into()) }
}

/// Removes the module flag with this key, if there is one.
pub fn remove_module_flag(module: &mut Module<'_>, key: &str) {
    // SAFETY: the module is alive, and `&mut` shows that no handle into it is.
    unsafe { llbridge_remove_module_flag(module.as_mut_ptr(), &key.as_bytes().into()) }
}

unsafe extern "C" {
    fn llbridge_linker_new(destination: LLVMModuleRef) -> NonNull<c_void>;
    fn llbridge_linker_free(linker: NonNull<c_void>);
    fn llbridge_linker_add(linker: NonNull<c_void>, source: LLVMModuleRef, errors: &Sink, warnings: &Sink) -> bool;
    fn llbridge_share_debug_types(context: LLVMContextRef);
    fn llbridge_link_names(module: LLVMModuleRef, role: LinkRole, out: &Sink);
    fn llbridge_keep_when_linked(module: LLVMModuleRef, name: &Bytes);
    fn llbridge_remove_module_flag(module: LLVMModuleRef, key: &Bytes);
}
