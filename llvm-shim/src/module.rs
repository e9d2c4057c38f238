//! What belongs to a module as a whole, and to its context.

use inkwell::context::Context;
use inkwell::llvm_sys::prelude::LLVMModuleRef;

use crate::ffi::{Bytes, Invalid, Nothing, OrError, Reader, Scratch, Sink, Slice, handle, list, with_message};
use crate::metadata::Node;
use crate::scope::scope;
use crate::types::Type;

handle! {
    /// The module of a [`scope`], through which objects are made.
    Module
}

/// The strings at the top of a module.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Header<'a> {
    /// The `ModuleID`, which readers set to the name of their input.
    pub identifier: Bytes<'a>,
    /// `source_filename`.
    pub source_filename: Bytes<'a>,
    /// `target triple`.
    pub target_triple: Bytes<'a>,
    /// `target datalayout`, as written.
    pub data_layout: Bytes<'a>,
}

/// Lines of `module asm` that have the same target properties.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Assembly<'a> {
    /// The lines, each with its newline.
    pub text: Bytes<'a>,
    /// `target_cpu`.
    pub target_cpu: Bytes<'a>,
    /// `target_features`.
    pub target_features: Bytes<'a>,
}

/// What LLVM has against a data layout string.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct DataLayoutError {
    /// LLVM's message.
    pub message: String,
}

/// A named list of nodes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct NamedMetadata<'a, 'm> {
    /// The name.
    pub name: Bytes<'a>,
    /// The nodes.
    pub nodes: Slice<'a, Node<'m>>,
}

/// The alignments that a data layout gives a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum AlignmentKind {
    /// The least that the ABI requires: the default of loads and stores.
    Abi,
    /// The preferred one: the default of allocations.
    Preferred,
    /// The type's size: the default of `atomicrmw` and `cmpxchg`.
    Natural,
}

impl<'m> Module<'m> {
    /// Sets the strings at the top of the module.
    pub fn set_header(self, header: &Header) -> Result<(), DataLayoutError> {
        let (valid, message) = with_message(|sink| llbridge_set_header(self, header, sink));
        if valid { Ok(()) } else { Err(DataLayoutError { message }) }
    }

    /// Adds to the module-level assembly.
    pub fn append_assembly(self, assembly: &Assembly) -> Result<(), Invalid> {
        llbridge_append_assembly(self, assembly).done()
    }

    /// An alignment of a type under the module's data layout, in bytes.
    pub fn alignment(self, ty: Type<'m>, kind: AlignmentKind) -> Result<u64, Invalid> {
        let mut bytes = 0;
        llbridge_alignment(self, ty, kind, &mut bytes).done().map(|()| bytes)
    }

    /// The address space that the data layout puts functions in.
    pub fn program_address_space(self) -> u32 {
        llbridge_program_address_space(self)
    }

    /// The number of a kind of attachment. New kinds are numbered as they come, and attachments
    /// print in the order of their numbers.
    pub fn attachment_kind(self, name: &[u8]) -> u32 {
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_attachment_kind(self, name.as_ptr(), name.len()) }
    }

    /// The number of a sync scope.
    pub fn sync_scope(self, name: &[u8]) -> Result<u8, Invalid> {
        let mut scope = 0;
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_sync_scope(self, name.as_ptr(), name.len(), &mut scope) }.done()?;
        Ok(scope)
    }

    /// Appends to a named list of nodes, which is added after the others if it is new.
    pub fn add_named_metadata(self, named: &NamedMetadata<'_, 'm>) {
        llbridge_add_named_metadata(self, named);
    }
}

impl Reader {
    /// The strings at the top of a module.
    pub fn header(&mut self, module: Module) -> Header<'_> {
        let mut header = Header::default();
        // SAFETY: C++ answers with memory of the reader.
        unsafe { llbridge_header(self.scratch(), module, &mut header) };
        header
    }

    /// A module's assembly, in order.
    pub fn assembly(&mut self, module: Module) -> &[Assembly<'_>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_assembly(self.scratch(), module, all) })
    }

    /// The names of the kinds of attachment, by number.
    pub fn attachment_kinds<'a, 'm: 'a>(&'a mut self, module: Module<'m>) -> &'a [Bytes<'m>] {
        // SAFETY: C++ answers with memory of the reader and the context.
        list(|all| unsafe { llbridge_registered_names(self.scratch(), module, false, all) })
    }

    /// The names of the sync scopes, by number.
    pub fn sync_scopes<'a, 'm: 'a>(&'a mut self, module: Module<'m>) -> &'a [Bytes<'m>] {
        // SAFETY: C++ answers with memory of the reader and the context.
        list(|all| unsafe { llbridge_registered_names(self.scratch(), module, true, all) })
    }

    /// A module's named lists of nodes, in order.
    pub fn named_metadata<'a, 'm: 'a>(&'a mut self, module: Module<'m>) -> &'a [NamedMetadata<'a, 'm>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_named_metadata(self.scratch(), module, all) })
    }
}

/// Checks a data layout string.
pub fn check_data_layout(layout: &[u8]) -> Result<(), DataLayoutError> {
    let context = Context::create();
    let module = context.create_module("");
    scope(&module, |module, _| module.set_header(&Header { data_layout: layout.into(), ..Header::default() }))
}

/// Removes all debug info from a module, and says whether there was any.
pub fn strip_debug_info(module: &mut inkwell::module::Module) -> bool {
    // SAFETY: no scope can reach an inkwell module, so no handle sees the objects that this deletes.
    unsafe { llbridge_strip_debug_info(module.as_mut_ptr()) }
}

unsafe extern "C" {
    safe fn llbridge_append_assembly(module: Module, assembly: &Assembly) -> OrError<Nothing>;
    fn llbridge_assembly(scratch: Scratch, module: Module, all: &mut Slice<Assembly>);
    safe fn llbridge_set_header(module: Module, header: &Header, message: &Sink) -> bool;
    safe fn llbridge_alignment(module: Module, ty: Type, kind: AlignmentKind, bytes: &mut u64) -> OrError<Nothing>;
    safe fn llbridge_program_address_space(module: Module) -> u32;
    safe fn llbridge_add_named_metadata(module: Module, named: &NamedMetadata);
    fn llbridge_header(scratch: Scratch, module: Module, header: &mut Header);
    fn llbridge_registered_names(scratch: Scratch, module: Module, sync_scopes: bool, all: &mut Slice<Bytes>);
    fn llbridge_attachment_kind(module: Module, name: *const u8, len: usize) -> u32;
    fn llbridge_sync_scope(module: Module, name: *const u8, len: usize, scope: &mut u8) -> OrError<Nothing>;
    fn llbridge_named_metadata(scratch: Scratch, module: Module, all: &mut Slice<NamedMetadata>);
    fn llbridge_strip_debug_info(module: LLVMModuleRef) -> bool;
}
