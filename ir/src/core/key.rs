//! Keys of attributes that know the type of their values.

use std::marker::PhantomData;

use crate::{Attr, Enumeration, Symbol, ToAttr, Type};

/// The key of an attribute whose value is a `T`. A dialect's rows make these; those of LLVM's are in
/// [`llvm::key`](crate::llvm::key). A reference to one serves wherever a `&str` does.
#[derive(Debug)]
pub struct Key<T>(&'static str, PhantomData<fn() -> T>);

impl<T> Key<T> {
    #[doc(hidden)]
    pub const fn new(name: &'static str) -> Self {
        Self(name, PhantomData)
    }
}

impl<T> std::ops::Deref for Key<T> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.0
    }
}

/// What can name an attribute that is to get a `V`: a [`Key`] of that type, which the compiler
/// checks, or a string, which [`Module::verify`](crate::Module::verify) checks.
///
/// ```compile_fail,E0277
/// # fn build(editor: &mut llbridge_ir::Editor) {
/// editor.with(llbridge_ir::llvm::key::VOLATILE, "yes");
/// # }
/// ```
pub trait KeyFor<V> {
    /// The key as text.
    fn name(&self) -> &str;
}

impl<V, S: AsRef<str> + ?Sized> KeyFor<V> for &S {
    fn name(&self) -> &str {
        (**self).as_ref()
    }
}

impl<T, V: ValueFor<T>> KeyFor<V> for &Key<T> {
    fn name(&self) -> &str {
        self.0
    }
}

/// A value that can be given for a [`Key<T>`].
#[diagnostic::on_unimplemented(message = "this key takes a `{T}`, not a `{Self}`")]
pub trait ValueFor<T> {}

impl<V: ToAttr> ValueFor<Attr> for V {}
impl<E: Enumeration> ValueFor<E> for E {}
impl ValueFor<bool> for bool {}
impl ValueFor<i64> for i32 {}
impl ValueFor<i64> for i64 {}
impl ValueFor<i64> for u64 {}
impl ValueFor<Type> for Type {}
impl ValueFor<Symbol> for Symbol {}
impl ValueFor<&[u8]> for &str {}
impl<T> ValueFor<&[T]> for &[T] {}
