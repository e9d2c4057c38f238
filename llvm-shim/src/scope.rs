//! The only way to get handles, which keeps their objects alive and unchanged while they exist.

use std::marker::PhantomData;
use std::ptr::NonNull;

use crate::io::configure;
use crate::module::Module;

/// Tells the compiler that what a [`scope`]'s closure borrows from outside (`'env`) outlives the handles (`'m`).
#[derive(Clone, Copy)]
pub struct Outlived<'m, 'env>(PhantomData<&'m &'env ()>);

/// Runs `work` with the handle of `module`, and with sole access to that module and its context.
///
/// inkwell renames and deletes through shared references, and through values that do not borrow their
/// module, so a `&mut` would not keep it out. `Send` does, as none of its modules, values or builders
/// are, nor is a reference to its context. `work` runs on this thread.
///
/// ```
/// # use llbridge_llvm_shim::{Reader, inkwell::context::Context, read, scope};
/// let context = Context::create();
/// let module = read(&context, b"declare void @f()", b"").unwrap();
/// let name = scope(&module, |module, _| Reader::default().globals(module)[0].name().to_vec());
/// assert_eq!(name, b"f");
/// ```
///
/// Neither a handle nor a name can leave:
///
/// ```compile_fail
/// # use llbridge_llvm_shim::{Reader, inkwell::context::Context, read, scope};
/// # let context = Context::create();
/// # let module = read(&context, b"declare void @f()", b"").unwrap();
/// let function = scope(&module, |module, _| Reader::default().globals(module)[0]);
/// ```
///
/// ```compile_fail
/// # use llbridge_llvm_shim::{Reader, inkwell::context::Context, read, scope};
/// # let context = Context::create();
/// # let module = read(&context, b"declare void @f()", b"").unwrap();
/// let name = scope(&module, |module, _| Reader::default().globals(module)[0].name());
/// ```
///
/// inkwell cannot rename anything inside:
///
/// ```compile_fail,E0277
/// # use llbridge_llvm_shim::{Reader, inkwell::context::Context, read, scope};
/// # let context = Context::create();
/// # let module = read(&context, b"declare void @f()", b"").unwrap();
/// let function = module.get_first_function().unwrap().as_global_value();
/// scope(&module, |module, _| {
///     let name = Reader::default().globals(module)[0].name();
///     function.set_name("other");
///     name.to_vec()
/// });
/// ```
///
/// And the handles of two scopes do not mix:
///
/// ```compile_fail
/// # use llbridge_llvm_shim::{Module, Type, AlignmentKind};
/// fn mix<'a, 'b>(module: Module<'a>, foreign: Type<'b>) {
///     module.alignment(foreign, AlignmentKind::Abi);
/// }
/// ```
pub fn scope<'env, R>(
    module: &inkwell::module::Module<'_>,
    work: impl for<'m> FnOnce(Module<'m>, Outlived<'m, 'env>) -> R + Send,
) -> R {
    configure();
    // SAFETY: an inkwell module is never null.
    let pointer = unsafe { NonNull::new_unchecked(module.as_mut_ptr().cast()) };
    work(Module(pointer, PhantomData), Outlived(PhantomData))
}
