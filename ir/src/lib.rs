//! An MLIR-style IR with the LLVM dialect: its data, text form, verifier, analyses and passes.
//!
//! A [`Module`] is a plain value. What its functions share (strings, symbols, types, attributes and
//! metadata) is interned in its [`Context`], and each function has a [`Body`] of its own.

#![forbid(unsafe_code)]

mod core;
pub mod diff;
mod edit;
#[path = "analysis/mod.rs"]
mod graph_analysis;
pub mod llvm;
pub mod pass;
pub mod passes;
pub mod prelude;
pub mod remarks;
mod support;
pub mod text;
pub mod transform;
pub mod upstream;
pub mod verify;
pub mod versions;

/// Facts about control flow, uses and calls. Each describes the IR as it was when it was computed.
pub mod analysis {
    pub use crate::graph_analysis::*;
    pub use crate::llvm::analysis::*;
}

pub use self::core::attr::{Attr, AttrKind, Brackets, Entry, Name, Record};
pub use self::core::attr_value::{FromAttr, ToAttr};
pub use self::core::body::{
    Argument, Block, BlockData, Body, Op, OpData, OpRef, Region, Successor, UseOrder, Used, Value, ValueData,
};
pub use self::core::builtin::BuiltinOp;
pub use self::core::context::{Context, Counts, Str, Symbol};
pub use self::core::dense::Dense;
pub use self::core::dialect::{
    Arity, AttrInfo, AttrType, Check, Dialect, Dialects, Infer, OpInfo, OpKind, OperandInfo, Spec, Traits,
};
pub use self::core::entries::Entries;
pub use self::core::enums::{EnumCase, EnumTable, EnumValue, Enumeration};
pub use self::core::key::{Key, KeyFor, ValueFor};
pub use self::core::location::{DebugLoc, Location, MlirLocation};
pub use self::core::metadata::{Field, Md, Node, NodeKind};
pub use self::core::module::{FORMAT_KEY, FORMAT_VERSION, Module, SymbolTable, VERSION_KEY};
pub use self::core::snapshot::{Changes, Snapshot};
pub use self::core::types::{StructName, Type, TypeKind};
pub use self::core::{builtin, metadata, walk};
pub use self::edit::{Editor, NewOp, OwnedTarget, ResultTypes, Target, Targets};
pub use self::llvm::{debug_info, dlti};
pub use self::support::demangle::demangle;
pub use self::support::diagnostic::{Diagnostic, Invalid, Position, Severity, Source};
pub use self::support::float::FloatKind;
#[doc(hidden)]
pub use self::support::memo::Memo;
pub use self::support::{limits, recurse};
pub use cranelift_entity::{EntityRef, SecondaryMap};
pub use dashu_int::IBig;
