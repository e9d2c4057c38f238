//! Replacing some of a module's globals and bodies, while the rest of it stays as it is.

use std::ffi::{CStr, c_void};
use std::marker::PhantomData;
use std::ptr::NonNull;

use inkwell::targets::TargetData;

use crate::ffi::Slice;
use crate::{Module, Node, Type, TypeData, UseOrder, Value};

/// Those objects of a module that have an identity, each with the number that its reader knows it by.
#[derive(Default)]
pub struct Originals<'m> {
    /// Types, of which structs cannot be made a second time.
    pub types: Vec<(usize, Type<'m>)>,
    /// Variables, functions, aliases and ifuncs.
    pub globals: Vec<(usize, Value<'m>)>,
    /// Metadata nodes.
    pub nodes: Vec<(usize, Node<'m>)>,
    /// The blocks whose address is taken.
    pub blocks: Vec<(u64, Value<'m>)>,
}

/// The replacing of some globals. Until it is finished, the module is not valid.
pub struct Rewrite<'m>(NonNull<c_void>, PhantomData<Module<'m>>);

impl<'m> Rewrite<'m> {
    /// Takes from each of the `stale` globals its name, operands and attachments.
    ///
    /// # Safety
    /// From here on, nothing uses a name that a stale global had, or a handle or name of what the other
    /// methods say that they delete. The module has no other `Rewrite`.
    pub unsafe fn begin(module: Module<'m>, stale: &[Value<'m>]) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { llbridge_rewrite_begin(module, &stale.into()) }, PhantomData)
    }

    /// Has the global `new`, which was just added, follow the stale one `old`. Where it can, `old`
    /// takes its name and properties, and `new` is deleted. The result is the one to go on with.
    pub fn replace_global(&self, old: Value<'m>, new: Value<'m>) -> Value<'m> {
        // SAFETY: `self` owns the state.
        unsafe { llbridge_rewrite_global(self.0, old, new) }
    }

    /// Deletes the body of `function`, if it is stale. A block whose address is taken stays, empty, until the end.
    pub fn start_body(&self, function: Value<'m>) {
        // SAFETY: `self` owns the state.
        unsafe { llbridge_rewrite_start_body(self.0, function) }
    }

    /// Arranges the uses of the values in a body that has just been written, as [`Module::set_use_orders`] does.
    pub fn finish_body(&self, function: Value<'m>, orders: &[UseOrder<'_, 'm>]) {
        // SAFETY: `self` owns the state.
        unsafe { llbridge_rewrite_finish_body(self.0, function, &orders.into()) }
    }

    /// Has the address of the stale block `old` become that of `new`.
    pub fn replace_block(&self, old: Value<'m>, new: Value<'m>) {
        // SAFETY: `self` owns the state.
        unsafe { llbridge_rewrite_block(self.0, old, new) }
    }

    /// Deletes what is stale and has not been kept, and gives the uses of globals and constants the order that
    /// they had at the start. Of the `orders`, it takes those of blocks whose address is taken.
    pub fn finish(self, orders: &[UseOrder<'_, 'm>]) {
        // SAFETY: `self` owns the state.
        unsafe { llbridge_rewrite_finish(self.0, &orders.into()) }
    }
}

impl Drop for Rewrite<'_> {
    fn drop(&mut self) {
        // SAFETY: `self` owns the state.
        unsafe { llbridge_rewrite_free(self.0) }
    }
}

impl<'m> Module<'m> {
    /// Moves these globals so that those of each kind are in the order given.
    pub fn order_globals(self, globals: &[Value<'m>]) {
        llbridge_order_globals(self, &globals.into());
    }

    /// Removes every named list of nodes.
    pub fn clear_named_metadata(self) {
        llbridge_clear_named_metadata(self);
    }

    /// Removes the module-level assembly.
    pub fn clear_assembly(self) {
        llbridge_clear_assembly(self);
    }

    /// The named struct of the context that is exactly as described, if there is one.
    pub fn find_struct(self, data: &TypeData<'_, 'm>) -> Option<Type<'m>> {
        llbridge_find_struct(self, data)
    }
}

/// Has inkwell look at a module's data layout again. It keeps a pointer to the text, which a new layout frees.
pub fn refresh_data_layout(module: &mut inkwell::module::Module) {
    // SAFETY: the module is live, and so is its text until the next line.
    let text = unsafe { CStr::from_ptr(inkwell::llvm_sys::core::LLVMGetDataLayoutStr(module.as_mut_ptr())) };
    module.set_data_layout(&TargetData::create(&text.to_string_lossy()).get_data_layout());
}

unsafe extern "C" {
    fn llbridge_rewrite_begin(module: Module, stale: &Slice<Value>) -> NonNull<c_void>;
    safe fn llbridge_order_globals(module: Module, globals: &Slice<Value>);
    safe fn llbridge_clear_named_metadata(module: Module);
    safe fn llbridge_clear_assembly(module: Module);
    safe fn llbridge_find_struct<'m>(module: Module<'m>, data: &TypeData) -> Option<Type<'m>>;
    fn llbridge_rewrite_global<'m>(state: NonNull<c_void>, old: Value<'m>, new: Value<'m>) -> Value<'m>;
    fn llbridge_rewrite_block(state: NonNull<c_void>, old: Value, new: Value);
    fn llbridge_rewrite_finish(state: NonNull<c_void>, orders: &Slice<UseOrder>);
    fn llbridge_rewrite_start_body(state: NonNull<c_void>, function: Value);
    fn llbridge_rewrite_finish_body(state: NonNull<c_void>, function: Value, orders: &Slice<UseOrder>);
    fn llbridge_rewrite_free(state: NonNull<c_void>);
}
