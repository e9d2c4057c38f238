//! Values in general, constants and inline assembly.

use std::borrow::Cow;

use inkwell::llvm_sys::core::{LLVMGetValueName2, LLVMTypeOf};

use crate::ffi::{Bits, Bytes, Invalid, OrError, Reader, Scratch, Slice, answer_if, handle, numbered};
use crate::instructions::{InstructionFlags, Opcode};
use crate::module::Module;
use crate::types::Type;

handle! {
    /// A value: a constant, global, argument, block, instruction, or wrapped metadata or assembly.
    Value
}

numbered! {
    /// The kinds of value. Globals are constants.
    ValueKind { Constant, Argument, Block, Instruction, Metadata, InlineAsm }
}

/// The kinds of constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum ConstantKind {
    /// `undef`.
    Undef,
    /// `poison`.
    Poison,
    /// `zeroinitializer`, `null` or `none`.
    Zero,
    /// An integer, byte or float, in `words`. If LLVM is set to, it holds a splat this way too.
    Bits,
    /// An array or vector of plain numbers, in `data`.
    Data,
    /// An array, struct or vector of its operands.
    Aggregate,
    /// A vector that repeats its operand. LLVM gives a fixed one back as `Data` or `Aggregate`.
    Splat,
    /// The address of a global, which is the value itself.
    Global,
    /// The address of the block that is its operand.
    BlockAddress,
    /// An opcode applied to its operands.
    Expression,
    /// `dso_local_equivalent` of its operand.
    DsoLocalEquivalent,
    /// `no_cfi` of its operand.
    NoCfi,
    /// A signed pointer: pointer, key, discriminator, address discriminator, deactivation symbol.
    PtrAuth,
}

/// All there is to a constant. Fields that its kind does not have are zero or empty.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ConstantParts<'a, 'm> {
    /// The kind of constant.
    pub kind: ConstantKind,
    /// An expression's opcode.
    pub opcode: Opcode,
    /// A comparison's predicate; see [`Opcode::variant`].
    pub predicate: u8,
    /// An expression's flags.
    pub flags: InstructionFlags,
    /// The constant's type.
    pub ty: Type<'m>,
    /// The type that a `getelementptr` indexes.
    pub source_type: Option<Type<'m>>,
    /// The bits of a number, least significant word first.
    pub words: Slice<'a, u64>,
    /// The elements of flat data, in the host's byte order.
    pub data: Bytes<'a>,
    /// The values that the constant is made of.
    pub operands: Slice<'a, Value<'m>>,
    /// The two integer bounds of a `getelementptr`'s `inrange`, if it has one.
    pub in_range: Slice<'a, Bits<'a>>,
    /// A `shufflevector`'s mask, where -1 is poison.
    pub mask: Slice<'a, i32>,
}

impl<'m> ConstantParts<'_, 'm> {
    /// A description with nothing but a kind and a type.
    pub fn new(kind: ConstantKind, ty: Type<'m>) -> Self {
        ConstantParts {
            kind,
            opcode: Opcode::default(),
            predicate: 0,
            flags: InstructionFlags::empty(),
            ty,
            source_type: None,
            words: Slice::default(),
            data: Slice::default(),
            operands: Slice::default(),
            in_range: Slice::default(),
            mask: Slice::default(),
        }
    }

    /// The constant with this description, folded as LLVM folds all constants.
    pub fn make(&self) -> Result<Value<'m>, Invalid> {
        llbridge_constant(self).get()
    }

    /// The value of this expression under the data layout of `module`. Its opcode may be that of
    /// any arithmetic, cast, comparison or `select`.
    pub fn fold(&self, module: Module<'m>) -> Result<Value<'m>, Invalid> {
        llbridge_folded_expression(module, self).get()
    }
}

/// Converts flat data with elements of `stride` bytes between the host's order and little-endian.
pub fn swap_host_order(data: &[u8], stride: usize) -> Cow<'_, [u8]> {
    if cfg!(target_endian = "little") {
        return data.into();
    }
    data.chunks(stride).flat_map(|element| element.iter().rev().copied()).collect()
}

/// All there is to a piece of inline assembly.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InlineAsmData<'a, 'm> {
    /// The function type that it is called with.
    pub signature: Type<'m>,
    /// The assembly.
    pub text: Bytes<'a>,
    /// The constraints on its operands and results.
    pub constraints: Bytes<'a>,
    /// `sideeffect`.
    pub side_effects: bool,
    /// `alignstack`.
    pub align_stack: bool,
    /// `inteldialect`.
    pub intel: bool,
    /// `unwind`.
    pub can_unwind: bool,
}

impl<'m> InlineAsmData<'_, 'm> {
    /// The callee with this description.
    pub fn make(&self) -> Result<Value<'m>, Invalid> {
        llbridge_inline_asm(self).get()
    }
}

impl<'m> Value<'m> {
    /// The kind of value.
    pub fn kind(self) -> ValueKind {
        llbridge_value_kind(self)
    }

    /// The value's type.
    pub fn ty(self) -> Type<'m> {
        // SAFETY: every value has a type, which lives as long as the context.
        unsafe { Type(std::ptr::NonNull::new_unchecked(LLVMTypeOf(self.0.as_ptr().cast())).cast(), self.1) }
    }

    /// The value's name, empty if it has none.
    pub fn name(self) -> &'m [u8] {
        let mut len = 0;
        // SAFETY: LLVM returns `len` bytes, and no safe code in a scope renames a value that has a name.
        unsafe {
            let name = LLVMGetValueName2(self.0.as_ptr().cast(), &mut len);
            if len == 0 { &[] } else { std::slice::from_raw_parts(name.cast(), len) }
        }
    }

    /// The number in a constant of type `i32`.
    pub fn as_i32(self) -> Option<i32> {
        let mut number = 0;
        llbridge_as_i32(self, &mut number).then_some(number)
    }

    /// Describes the value, if it is inline assembly.
    pub fn inline_asm(self) -> Option<InlineAsmData<'m, 'm>> {
        // SAFETY: C++ fills the description with memory of the context.
        unsafe { answer_if(|data| llbridge_inline_asm_data(self, data)) }
    }
}

impl Reader {
    /// Describes a value, if it is a constant.
    pub fn constant<'a, 'm: 'a>(&'a mut self, value: Value<'m>) -> Option<ConstantParts<'a, 'm>> {
        // SAFETY: C++ fills the description with memory of the reader or the context.
        unsafe { answer_if(|parts| llbridge_constant_data(self.scratch(), value, parts)) }
    }
}

unsafe extern "C" {
    safe fn llbridge_as_i32(value: Value, number: &mut i32) -> bool;
    fn llbridge_constant_data(scratch: Scratch, value: Value, parts: *mut ConstantParts) -> bool;
    fn llbridge_inline_asm_data(value: Value, data: *mut InlineAsmData) -> bool;
    safe fn llbridge_folded_expression<'m>(module: Module<'m>, parts: &ConstantParts<'_, 'm>) -> OrError<Value<'m>>;
    safe fn llbridge_constant<'m>(parts: &ConstantParts<'_, 'm>) -> OrError<Value<'m>>;
    safe fn llbridge_inline_asm<'m>(data: &InlineAsmData<'_, 'm>) -> OrError<Value<'m>>;
    safe fn llbridge_value_kind(value: Value) -> ValueKind;
}
