//! Safe access to all of an LLVM module: the parts that inkwell and LLVM's C API reach, and the
//! parts that they do not. The interface is the same for LLVM 19 to 23, of which a feature picks one.
//!
//! Objects are named by `Copy` handles that exist only inside a [`scope`]. Each kind
//! of object has one flat description, such as [`InstructionData`] or [`NodeData`], which a
//! [`Reader`] fills in one call and from which the same object is made in one call. Release builds
//! of LLVM check nothing, so everything that makes an object checks what LLVM would assert, and
//! returns [`Invalid`].
//!
//! Handles stay on their thread, since any of them can change the module. The methods that only look, and
//! those of a `Reader`, may run on several threads at once, for whoever vouches that nothing else runs.
//!
//! What only other versions of LLVM have is [`Invalid`] too. To know beforehand, ask [`LLVM_MAJOR`],
//! [`Opcode::from_keyword`], [`Opcode::variant`], [`InstructionFlags::available`], [`TypeKind::is_available`],
//! [`RecordKind::is_available`], [`NodeKind::find`], [`attribute_class`] or [`is_intrinsic`].
//!
//! The first call of [`read`] or [`scope`] sets two process-wide LLVM options: readers no
//! longer strip debug info that they dislike, and local names are no longer cut at 1,024 bytes.
//! A plug-in leaves its host's options alone.

mod attributes;
mod constants;
mod extent;
mod failure;
mod ffi;
mod globals;
#[cfg(feature = "guest")]
pub mod guest;
mod instructions;
mod io;
#[cfg(test)]
mod layout;
mod link;
mod lto;
mod metadata;
mod module;
mod passes;
mod remarks;
mod rewrite;
mod scope;
mod size;
mod stack;
mod types;
mod upgrade;
mod use_order;
mod verify;
mod write;

pub use attributes::{AttributeClass, AttributeData, AttributeList, AttributeSet, attribute_class, attribute_kinds};
pub use constants::{ConstantKind, ConstantParts, InlineAsmData, Value, ValueKind, swap_host_order};
pub use extent::{BitcodeExtent, bitcode_extent};
pub use failure::{Failure, on_failure};
pub use ffi::{Bits, Bytes, Invalid, Keyword, Reader, Slice};
pub use globals::{
    CodeModel, Comdat, ComdatData, ComdatSelection, DllStorage, GlobalData, GlobalKind, GlobalOperands, Linkage,
    ThreadLocalMode, UnnamedAddr, Visibility, is_intrinsic,
};
pub use inkwell;
pub use instructions::{Bundle, InstructionData, InstructionFlags, Opcode, Ordering, Properties, SYSTEM_SCOPE};
pub use io::{
    LLVM_MAJOR, LlText, ReadError, bitcode_producer, is_bitcode, llvm_version, read, read_bitcode, read_text,
};
pub use link::{LinkRole, Linker, keep_when_linked, link_names, remove_module_flag, share_debug_types};
pub use lto::{BitcodeEntry, Lto, bitcode_entries};
pub use metadata::{ArgList, Attachment, Field, LocationData, Node, NodeData, NodeKind, RecordData, RecordKind};
pub use module::{
    AlignmentKind, Assembly, DataLayoutError, Header, Module, NamedMetadata, check_data_layout, strip_debug_info,
};
pub use passes::{register_targets, run_passes};
pub use remarks::{RemarkData, RemarkFormat, RemarkType, write_remarks};
pub use rewrite::{Originals, Rewrite, refresh_data_layout};
pub use scope::{Outlived, scope};
pub use size::table_elements;
pub use stack::with_large_stack;
pub use types::{Type, TypeData, TypeKind};
pub use upgrade::{target_names, upgrade_intrinsics, upgrade_layout, upgrade_module};
pub use use_order::UseOrder;
pub use verify::{VerifyError, verify};
pub use write::{Stored, WriteError, write_bitcode, write_text};
