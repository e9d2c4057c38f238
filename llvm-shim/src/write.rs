//! Writing `.ll` and `.bc`.

use std::io::{self, Write};
use std::marker::PhantomData;

use inkwell::llvm_sys::prelude::LLVMModuleRef;

use crate::ffi::{Sink, Slice, with_message, with_sink};
use crate::lto::Lto;

/// A module that has passed [`verify`](crate::verify()), and what to store with it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Stored<'m> {
    pub(crate) module: LLVMModuleRef,
    pub(crate) lto: Lto,
    pub(crate) use_order: bool,
    borrow: PhantomData<&'m ()>,
}

impl<'m> Stored<'m> {
    /// With `lto` derived for a linker, and if `use_order` is set, the order of each value's uses.
    /// For a summary, writing gives the module's unnamed globals names.
    pub fn new(module: &'m inkwell::module::Module, lto: Lto, use_order: bool) -> Self {
        Self { module: module.as_mut_ptr(), lto, use_order, borrow: PhantomData }
    }

    /// The module alone.
    pub fn plain(module: &'m inkwell::module::Module) -> Self {
        Self::new(module, Lto::default(), false)
    }
}

/// Why a module was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The stream failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// LLVM cannot derive a summary, for this reason. Nothing was written.
    #[error("cannot derive this module's LTO summary: {0}")]
    Summary(String),
}

/// Writes a module that has passed [`verify`](crate::verify()) as text, in blocks of 64 KiB or more.
/// With `use_order`, the text has LLVM's `uselistorder` lines.
pub fn write_text(module: &inkwell::module::Module, use_order: bool, out: &mut dyn Write) -> Result<(), WriteError> {
    // SAFETY: the module is borrowed.
    Ok(with_sink(out, |out| unsafe { llbridge_write_text(module.as_mut_ptr(), use_order, out) }).1?)
}

/// Writes modules as one bitcode file. For none, it writes nothing.
pub fn write_bitcode(modules: &[Stored<'_>], out: &mut dyn Write) -> Result<(), WriteError> {
    let ((derived, reason), written) =
        with_sink(out, |out| with_message(|message| llbridge_write_bitcode(&modules.into(), out, message)));
    if derived { Ok(written?) } else { Err(WriteError::Summary(reason)) }
}

unsafe extern "C" {
    fn llbridge_write_text(module: LLVMModuleRef, use_order: bool, out: &Sink);
    safe fn llbridge_write_bitcode(modules: &Slice<Stored>, out: &Sink, message: &Sink) -> bool;
}
