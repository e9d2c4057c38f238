//! The LLVM dialect: its ops, and views that read them as LLVM's constructs.

pub(crate) mod analysis;
pub mod attachment;
pub mod attribute;
mod attribute_kinds;
mod call;
mod checks;
mod constant;
mod counts;
pub mod debug_info;
mod debug_record;
mod definition;
mod denormals;
pub mod dlti;
mod edges;
mod edit;
mod enums;
mod function;
mod global_checks;
mod gpu;
mod gpu_call;
pub(crate) mod hints;
mod intrinsics;
mod linking;
mod loops;
pub(crate) mod losses;
mod lto;
mod memory_effects;
mod module_asm;
mod module_flags;
mod named_metadata;
mod names;
mod nvvm;
mod ops;
mod profile_summary;
pub(crate) mod records;
mod rocdl;
pub(crate) mod spelling;
mod symbols;
mod syntax;
mod text_hooks;
mod top_level;
mod verify;

pub use call::{Bundle, BundleTag, Call, Callee};
pub(crate) use checks::call_attrs;
pub use constant::Constant;
pub(crate) use constant::base_of;
pub use debug_record::{Assignment, DebugRecord, Tracked};
pub(crate) use definition::declared_position;
pub use definition::{Definition, Global, GlobalMut};
pub use denormals::{DenormalEnv, DenormalMode};
pub use enums::*;
pub use function::{Function, FunctionMut, FunctionRef};
pub(crate) use gpu::PARTLY_KNOWN;
pub use gpu::{GpuOp, export_advice};
pub(crate) use gpu_call::GpuCall;
pub use intrinsics::{Alignment, FpExceptions, IntrinsicArgument, IntrinsicOp, RoundingMode};
pub use linking::Comdat;
pub(crate) use loops::LOOP_KIND;
pub use loops::{LoopAnnotation, LoopItem, LoopOptions, LoopOptionsAttr, LoopOptionsBuilder, LoopProperty, LoopValue};
pub use lto::Lto;
pub use memory_effects::{MemoryEffects, MemoryLocation, ModRef};
pub use module_asm::ModuleAsm;
pub use module_flags::{CgProfileEntry, FlagBehavior, FlagValue, ModuleFlag};
pub(crate) use nvvm::NVVM_TABLES;
pub use nvvm::{MatchKind, NvvmOp, ReductionKind, ShuffleKind, VoteKind};
pub use ops::{DYNAMIC_INDEX, FLAG_KEYS, GepIndex, LlvmBuilder, LlvmOp, LlvmView};
pub use profile_summary::{CutOff, ProfileFormat, ProfileSummary};
pub use rocdl::RocdlOp;
pub use symbols::SymbolKey;

impl Default for crate::Dialects {
    fn default() -> Self {
        Self::new(&PARTLY_KNOWN)
            .with::<LlvmOp>()
            .with::<IntrinsicOp>()
            .with::<NvvmOp>()
            .with::<RocdlOp>()
            .with::<GpuOp>()
    }
}

/// The keys of ops' attributes, each with the Rust type of its value: `editor.with(key::VOLATILE, true)`.
pub mod key {
    pub use super::ops::row_keys::typed::*;
    pub use super::ops::shared_keys::typed::*;
}

/// The text of each [`key`], for a `match` or a table.
pub mod key_name {
    pub use super::ops::row_keys::names::*;
    pub use super::ops::shared_keys::names::*;
}

/// The attributes of a module that stand for LLVM's.
pub mod module_key {
    /// The data layout string, as written.
    pub const DATA_LAYOUT: &str = "llvm.data_layout";
    /// The target triple.
    pub const TARGET_TRIPLE: &str = "llvm.target_triple";
    /// The name of the source file.
    pub const SOURCE_FILENAME: &str = "llvm.source_filename";
    /// The lines of module-level assembly; see [`ModuleAsm`](super::ModuleAsm).
    pub const MODULE_ASM: &str = "llvm.module_asm";
    /// The custom metadata kinds in the order of their ids, which is the order of attachments.
    pub const METADATA_KINDS: &str = "llvm.metadata_kinds";
    /// Present if bitcode is to have a summary for link-time optimisation.
    pub const LTO_SUMMARY: &str = "llvm.lto_summary";
    /// Present if bitcode is to have a hash.
    pub const LTO_HASH: &str = "llvm.lto_hash";
    /// In a half of a split LTO unit, the symbols that the other half names too.
    pub const USED_BY_OTHER_HALF: &str = "llvm.used_by_other_half";
}

/// The unit attribute of a constant expression that export has LLVM evaluate, with the data layout.
/// Such an expression may have any op that computes a value, if the result is a constant.
pub const FOLD: &str = "fold";

/// The attribute of a block argument that orders its phi's inputs: an `array<i32>` whose item `i`
/// is the number of the edge that gives input `i`. A block's edges are numbered in the order of
/// the text. It is absent where the orders agree, and ignored once it no longer fits the edges.
pub const INCOMING_ORDER: &str = "incoming_order";
