//! Safe access to all of an LLVM 22 module: the parts that inkwell and LLVM's C API reach, and the
//! parts that they do not.
//!
//! Objects are named by `Copy` handles that borrow an inkwell module ([`Module::of`]). Each kind
//! of object has one flat description, such as [`InstructionData`] or [`NodeData`], which a
//! [`Reader`] fills in one call and from which the same object is made in one call. Release builds
//! of LLVM check nothing, so everything that makes an object checks what LLVM would assert, and
//! returns [`Invalid`].
//!
//! As with inkwell's own values, handles of different contexts must not be mixed, and a handle
//! must not be used after inkwell has deleted its object.
//!
//! The first call of [`read`] or [`Module::of`] sets two process-wide LLVM options: readers no
//! longer strip debug info that they dislike, and local names are no longer cut at 1,024 bytes.

mod attributes;
mod constants;
mod failure;
mod ffi;
mod globals;
mod instructions;
mod io;
mod lto;
mod metadata;
mod module;
mod remarks;
mod size;
mod stack;
mod types;
mod use_order;
mod verify;
mod write;

pub use attributes::{AttributeClass, AttributeData, AttributeList, AttributeSet, attribute_class, attribute_kinds};
pub use constants::{ConstantKind, ConstantParts, InlineAsmData, Value, ValueKind, swap_host_order};
pub use failure::{Failure, on_failure};
pub use ffi::{Bits, Bytes, Invalid, Reader, Slice};
pub use globals::{
    CodeModel, Comdat, ComdatData, ComdatSelection, DllStorage, GlobalData, GlobalKind, GlobalOperands, Linkage,
    ThreadLocalMode, UnnamedAddr, Visibility, is_intrinsic,
};
pub use inkwell;
pub use instructions::{Bundle, InstructionData, InstructionFlags, Opcode, Ordering, Properties, SYSTEM_SCOPE};
pub use io::{ReadError, bitcode_producer, is_bitcode, llvm_version, read, read_nth};
pub use lto::{BitcodeEntry, Lto, bitcode_entries};
pub use metadata::{ArgList, Attachment, Field, LocationData, Node, NodeData, NodeKind, RecordData, RecordKind};
pub use module::{AlignmentKind, Header, Module, NamedMetadata, check_data_layout, strip_debug_info};
pub use remarks::{RemarkData, RemarkFormat, RemarkType, write_remarks};
pub use size::table_elements;
pub use stack::with_large_stack;
pub use types::{Type, TypeData, TypeKind};
pub use use_order::UseOrder;
pub use verify::{VerifyError, verify};
pub use write::{Stored, WriteError, write_bitcode, write_text};
