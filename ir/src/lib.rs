//! An MLIR-style IR with the LLVM dialect: its data, text form, verifier, analyses and passes.
//!
//! A [`Module`] is a plain value. What its functions share (strings, symbols, types, attributes and
//! metadata) is interned in its [`Context`], and each function has a [`Body`] of its own.

#![forbid(unsafe_code)]

pub mod analysis;
mod attr;
mod attr_value;
mod body;
pub mod builtin;
mod context;
pub mod debug_info;
mod dense;
mod diagnostic;
mod dialect;
mod dialect_macro;
pub mod dlti;
mod edit;
mod entries;
mod enums;
mod float;
mod intern;
pub mod limits;
pub mod llvm;
mod location;
mod memo;
pub mod metadata;
mod module;
pub mod pass;
pub mod passes;
mod pool;
pub mod prelude;
pub mod remarks;
pub mod text;
mod types;
pub mod upstream;
pub mod verify;
pub mod walk;

pub use attr::{Attr, AttrKind, Brackets, Entry, Name, Record};
pub use attr_value::{FromAttr, ToAttr};
pub use body::{
    Argument, Block, BlockData, Body, Op, OpData, OpRef, Region, Successor, UseOrder, Used, Value, ValueData,
};
pub use builtin::BuiltinOp;
pub use context::{Context, Counts, Str, Symbol};
pub use cranelift_entity::{EntityRef, SecondaryMap};
pub use dashu_int::IBig;
pub use dense::Dense;
pub use diagnostic::{Diagnostic, Position, Severity, Source};
pub use dialect::{
    Arity, AttrInfo, AttrType, Check, Dialect, Dialects, Infer, OpInfo, OpKind, OperandInfo, Spec, Traits,
};
pub use edit::{Editor, NewOp, OwnedTarget, ResultTypes, Target, Targets};
pub use entries::Entries;
pub use enums::{EnumCase, EnumTable, EnumValue, Enumeration};
pub use float::FloatKind;
pub use location::{DebugLoc, Location, MlirLocation};
#[doc(hidden)]
pub use memo::Memo;
pub use metadata::{Field, Md, Node, NodeKind};
pub use module::{FORMAT_KEY, FORMAT_VERSION, Module, SymbolTable};
pub use types::{StructName, Type, TypeKind};

/// Runs `step`, one level of a recursion over types or attributes, on a new stack if this one is low.
#[inline]
pub fn recurse<R>(step: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 << 10, 4 << 20, step)
}
