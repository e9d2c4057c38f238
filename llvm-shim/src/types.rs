//! Types.

use inkwell::llvm_sys::LLVMTypeKind;
use inkwell::llvm_sys::core::LLVMGetTypeKind;

use crate::ffi::{Bytes, Invalid, OrError, Slice, answer, handle, numbered};
use crate::module::Module;

handle! {
    /// A type.
    Type
}

numbered! {
    /// The kinds of type, in any version of LLVM.
    TypeKind {
        Half, BFloat, Float, Double, X86Fp80, Fp128, PpcFp128, Void, Label, Metadata, X86Amx, Token,
        Integer, Function, Pointer, Struct, Array, FixedVector, ScalableVector, TypedPointer,
        TargetExt, X86Mmx, Byte,
    }
}

impl TypeKind {
    /// Whether this LLVM has such types.
    pub fn is_available(self) -> bool {
        llbridge_has_type_kind(self)
    }
}

/// All there is to a type. Fields that its kind does not have are zero or empty.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TypeData<'a, 'm> {
    /// The kind of type.
    pub kind: TypeKind,
    /// Whether a struct is packed.
    pub packed: bool,
    /// Whether a function is variadic.
    pub variadic: bool,
    /// Whether a struct has an identity, and so perhaps a name.
    pub identified: bool,
    /// Whether an identified struct lacks a body.
    pub opaque: bool,
    /// An integer's or byte's width, a pointer's address space, or the length of an array or vector.
    pub size: u64,
    /// The name of a struct or target type.
    pub name: Bytes<'a>,
    /// The elements; a function's result and then its parameters; a target type's parameters.
    pub types: Slice<'a, Type<'m>>,
    /// A target type's integer parameters.
    pub integers: Slice<'a, u32>,
}

impl<'m> Type<'m> {
    /// Whether this is `void`.
    pub fn is_void(self) -> bool {
        // SAFETY: the handle is a type.
        unsafe { LLVMGetTypeKind(self.0.as_ptr().cast()) == LLVMTypeKind::LLVMVoidTypeKind }
    }

    /// Describes the type.
    pub fn data(self) -> TypeData<'m, 'm> {
        // SAFETY: C++ always fills the description, with memory of the context.
        unsafe { answer(|data| llbridge_type_data(self, data)) }
    }
}

impl<'m> Module<'m> {
    /// The type with this description. An identified struct is new each time.
    pub fn make_type(self, data: &TypeData<'_, 'm>) -> Result<Type<'m>, Invalid> {
        llbridge_type(self, data).get()
    }
}

unsafe extern "C" {
    safe fn llbridge_has_type_kind(kind: TypeKind) -> bool;
    fn llbridge_type_data<'m>(ty: Type<'m>, data: *mut TypeData<'m, 'm>);
    safe fn llbridge_type<'m>(module: Module<'m>, data: &TypeData<'_, 'm>) -> OrError<Type<'m>>;
}
