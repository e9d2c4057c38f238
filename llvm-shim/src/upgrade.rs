//! LLVM's upgrades of what an older version made, and what its targets know.

use inkwell::llvm_sys::prelude::LLVMModuleRef;

use crate::ffi::{Bytes, Sink, with_message};

/// Rewrites calls of older intrinsics, as LLVM's readers do, and like them takes the number of arguments on trust.
/// Gives the `llvm.` functions that are still used, and that this LLVM does not have with their signature.
pub fn upgrade_intrinsics(module: &mut inkwell::module::Module) -> Vec<String> {
    // SAFETY: no scope can reach an inkwell module, so no handle sees the objects that this deletes.
    let ((), unknown) = with_message(|sink| unsafe { llbridge_upgrade_intrinsics(module.as_mut_ptr(), sink) });
    unknown.lines().map(str::to_owned).collect()
}

/// Rewrites older attributes, module flags and named metadata, as LLVM's bitcode reader does.
pub fn upgrade_module(module: &mut inkwell::module::Module) {
    // SAFETY: as above.
    unsafe { llbridge_upgrade_module(module.as_mut_ptr()) }
}

/// This LLVM's form of the data layout that an older one had for `triple`.
pub fn upgrade_layout(layout: &str, triple: &str) -> String {
    with_message(|sink| llbridge_upgrade_layout(&layout.as_bytes().into(), &triple.as_bytes().into(), sink)).1
}

/// The processors and the features of the target for `triple`; `None` if this LLVM lacks the target.
pub fn target_names(triple: &str) -> Option<(Vec<String>, Vec<String>)> {
    // A host has registered its targets, which may be fewer than this LLVM's headers name.
    if cfg!(not(feature = "guest")) {
        llbridge_register_assemblers();
    }
    let (is_known, text) = with_message(|sink| llbridge_target_names(&triple.as_bytes().into(), sink));
    let (processors, features) = text.split_once("\n\n").filter(|_| is_known)?;
    let lines = |text: &str| text.lines().map(str::to_owned).collect();
    Some((lines(processors), lines(features)))
}

unsafe extern "C" {
    fn llbridge_upgrade_intrinsics(module: LLVMModuleRef, unknown: &Sink);
    fn llbridge_upgrade_module(module: LLVMModuleRef);
    pub(crate) safe fn llbridge_register_assemblers();
    safe fn llbridge_upgrade_layout(layout: &Bytes, triple: &Bytes, out: &Sink);
    safe fn llbridge_target_names(triple: &Bytes, out: &Sink) -> bool;
}
