//! LLVM's own passes, by the text of a pipeline.
//!
//! Whatever names them is `#[inline]`, and so is compiled only into the programs that call it. An object
//! file that merely mentioned them would make the linker take all passes, with their start-up code.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;

use inkwell::llvm_sys::prelude::{LLVMDiagnosticInfoRef, LLVMModuleRef};
use inkwell::llvm_sys::target_machine::{self as machine, LLVMCodeGenOptLevel, LLVMCodeModel, LLVMRelocMode};
use inkwell::llvm_sys::transforms::pass_builder;
use inkwell::llvm_sys::{LLVMDiagnosticSeverity, core, error, target};

/// Registers every target, so that passes know what each one's instructions cost.
#[inline]
pub fn register_targets() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    crate::upgrade::llbridge_register_assemblers();
    // SAFETY: this has no preconditions.
    ONCE.call_once(|| unsafe { target::LLVM_InitializeAllTargets() });
}

/// What passes reported through their context.
#[derive(Default)]
struct Reported {
    errors: Vec<String>,
    warnings: Vec<String>,
}

/// Runs a pipeline on a valid module, tuned for its target if that is registered. The result is the
/// warnings, or else the first error.
#[inline]
pub fn run_passes(module: &mut inkwell::module::Module, pipeline: &str) -> Result<Vec<String>, String> {
    let pipeline = CString::new(pipeline).map_err(|_| "the pipeline holds a NUL byte")?;
    let (module, mut reported) = (module.as_mut_ptr(), Reported::default());
    // SAFETY: `&mut` shows that no handle can see what passes delete. The context has its own handler
    // again before `reported` is read, and all that is made here is disposed of once.
    unsafe {
        let context = core::LLVMGetModuleContext(module);
        let previous = (core::LLVMContextGetDiagnosticHandler(context), core::LLVMContextGetDiagnosticContext(context));
        core::LLVMContextSetDiagnosticHandler(context, Some(collect), ptr::from_mut(&mut reported).cast());
        let (target, options) = (machine_for(module), pass_builder::LLVMCreatePassBuilderOptions());
        let failure = pass_builder::LLVMRunPasses(module, pipeline.as_ptr(), target, options);
        pass_builder::LLVMDisposePassBuilderOptions(options);
        machine::LLVMDisposeTargetMachine(target);
        core::LLVMContextSetDiagnosticHandler(context, previous.0, previous.1);
        if !failure.is_null() {
            return Err(take_text(error::LLVMGetErrorMessage(failure), error::LLVMDisposeErrorMessage));
        }
    }
    reported.errors.into_iter().next().map_or(Ok(reported.warnings), Err)
}

/// A new machine for the module's target; null if that is unknown.
///
/// # Safety
/// `module` is live.
#[inline]
unsafe fn machine_for(module: LLVMModuleRef) -> machine::LLVMTargetMachineRef {
    // SAFETY: the caller's promise. LLVM writes no message where there is no place for one.
    unsafe {
        let (triple, mut target) = (core::LLVMGetTarget(module), ptr::null_mut());
        if machine::LLVMGetTargetFromTriple(triple, &mut target, ptr::null_mut()) != 0 {
            return ptr::null_mut();
        }
        // Each function names its own processor and features.
        machine::LLVMCreateTargetMachine(
            target,
            triple,
            c"".as_ptr(),
            c"".as_ptr(),
            LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
            LLVMRelocMode::LLVMRelocDefault,
            LLVMCodeModel::LLVMCodeModelDefault,
        )
    }
}

#[inline]
extern "C" fn collect(diagnostic: LLVMDiagnosticInfoRef, reported: *mut c_void) {
    // SAFETY: `run_passes` installs this with a pointer to its `Reported`.
    unsafe {
        let reported = &mut *reported.cast::<Reported>();
        let list = match core::LLVMGetDiagInfoSeverity(diagnostic) {
            LLVMDiagnosticSeverity::LLVMDSError => &mut reported.errors,
            LLVMDiagnosticSeverity::LLVMDSWarning => &mut reported.warnings,
            LLVMDiagnosticSeverity::LLVMDSRemark | LLVMDiagnosticSeverity::LLVMDSNote => return,
        };
        list.push(take_text(core::LLVMGetDiagInfoDescription(diagnostic), core::LLVMDisposeMessage));
    }
}

/// # Safety
/// `text` is a C string that `dispose` frees.
unsafe fn take_text(text: *mut c_char, dispose: unsafe extern "C" fn(*mut c_char)) -> String {
    // SAFETY: the caller's promise.
    unsafe {
        let copy = CStr::from_ptr(text).to_string_lossy().trim_end().to_owned();
        dispose(text);
        copy
    }
}
