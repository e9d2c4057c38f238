//! The attributes that MLIR has for LLVM's function attributes and metadata, as tables that serve
//! both directions.

use crate::llvm::key_name;

/// How one of MLIR's function attributes holds its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FunctionForm {
    /// A unit attribute, for one with no value.
    Flag,
    /// The same string.
    String,
    /// A boolean, for `"true"` or `"false"`.
    Bool,
    /// `#llvm.framePointerKind<word>`, for that word.
    FramePointer,
    /// `#llvm.target_features<[...]>`, for its strings joined by commas.
    Features,
    /// `#llvm.uwtableKind<word>`, for the word's place in [`UNWIND_TABLES`].
    UnwindTable,
}

/// The kinds of unwind table, by LLVM's number.
pub(super) const UNWIND_TABLES: [&str; 3] = ["none", "sync", "async"];

/// Where one of MLIR's function attributes has a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// On any function, and on `llvm.call`.
    FunctionOrCall,
    /// On any function.
    Function,
    /// It steers the code of a function's body, and says nothing of a declaration.
    Definition,
}

/// One of MLIR's function attributes, and the entry of `passthrough` that says the same.
#[derive(Debug)]
pub(super) struct FunctionAttr {
    pub mlir: &'static str,
    pub llvm: &'static str,
    pub form: FunctionForm,
    pub place: Place,
}

/// What node one of MLIR's metadata attributes stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MetadataForm {
    /// A unit attribute, for `!{i32 1}`.
    One,
    /// A unit attribute, for `!{}`.
    Empty,
    /// The node.
    Node,
    /// An array of just the node.
    Single,
    /// An array, for the tuple of its nodes.
    List,
    /// Likewise, but a lone node stands for itself.
    NodeOrList,
    /// An array with a node for each attachment.
    Each,
    /// An integer or an `array<i32>`, for a tuple of `i32`.
    Ints,
    /// An integer, for `!{!"function_entry_count", i64 N}`.
    EntryCount,
    /// `#llvm.vec_type_hint<hint = T, is_signed = B>`, for `!{T undef, i32 B}`.
    TypeHint,
}

/// One of MLIR's attributes, and the kind of attachment that says the same.
#[derive(Debug)]
pub(super) struct MetadataAttr {
    pub mlir: &'static str,
    pub kind: &'static str,
    pub form: MetadataForm,
}

macro_rules! function_attrs {
    ($($mlir:ident $llvm:literal $form:ident $place:ident,)*) => {
        &[$(FunctionAttr { mlir: stringify!($mlir), llvm: $llvm, form: FunctionForm::$form, place: Place::$place }),*]
    };
}

pub(super) const FUNCTION_ATTRS: &[FunctionAttr] = function_attrs! {
    always_inline "alwaysinline" Flag FunctionOrCall,
    convergent "convergent" Flag FunctionOrCall,
    inline_hint "inlinehint" Flag FunctionOrCall,
    no_inline "noinline" Flag FunctionOrCall,
    no_unwind "nounwind" Flag FunctionOrCall,
    will_return "willreturn" Flag FunctionOrCall,
    optimize_none "optnone" Flag Function,
    frame_pointer "frame-pointer" FramePointer Function,
    target_features "target-features" Features Function,
    uwtable_kind "uwtable" UnwindTable Function,
    arm_streaming "aarch64_pstate_sm_enabled" Flag Function,
    arm_streaming_compatible "aarch64_pstate_sm_compatible" Flag Function,
    arm_in_za "aarch64_in_za" Flag Function,
    arm_out_za "aarch64_out_za" Flag Function,
    arm_inout_za "aarch64_inout_za" Flag Function,
    arm_preserves_za "aarch64_preserves_za" Flag Function,
    arm_locally_streaming "aarch64_pstate_sm_body" Flag Definition,
    arm_new_za "aarch64_new_za" Flag Definition,
    target_cpu "target-cpu" String Definition,
    tune_cpu "tune-cpu" String Definition,
    reciprocal_estimates "reciprocal-estimates" String Definition,
    prefer_vector_width "prefer-vector-width" String Definition,
    no_infs_fp_math "no-infs-fp-math" Bool Definition,
    no_nans_fp_math "no-nans-fp-math" Bool Definition,
    no_signed_zeros_fp_math "no-signed-zeros-fp-math" Bool Definition,
    denormal_fp_math "denormal-fp-math" String Definition,
    denormal_fp_math_f32 "denormal-fp-math-f32" String Definition,
    fp_contract "fp-contract" String Definition,
    instrument_function_entry "instrument-function-entry" String Definition,
    instrument_function_exit "instrument-function-exit" String Definition,
};

macro_rules! metadata_attrs {
    ($($mlir:literal $kind:literal $form:ident,)*) => {
        &[$(MetadataAttr { mlir: $mlir, kind: $kind, form: MetadataForm::$form }),*]
    };
}

pub(super) const METADATA_ATTRS: &[MetadataAttr] = metadata_attrs! {
    "tbaa" "tbaa" Single,
    "alias_scopes" "alias.scope" List,
    "noalias_scopes" "noalias" List,
    "access_groups" "llvm.access.group" NodeOrList,
    "loop_annotation" "llvm.loop" Node,
    "nontemporal" "nontemporal" One,
    "llvm.mmra" "mmra" NodeOrList,
    "dbg_exprs" "dbg" Each,
    "function_entry_count" "prof" EntryCount,
    "vec_type_hint" "vec_type_hint" TypeHint,
    "work_group_size_hint" "work_group_size_hint" Ints,
    "reqd_work_group_size" "reqd_work_group_size" Ints,
    "intel_reqd_sub_group_size" "intel_reqd_sub_group_size" Ints,
    "rocdl.ignore_denormal_mode" "amdgpu.ignore.denormal.mode" Empty,
    "rocdl.last_use" "amdgpu.last.use" Empty,
    "rocdl.no_fine_grained_memory" "amdgpu.no.fine.grained.memory" Empty,
    "rocdl.no_remote_memory" "amdgpu.no.remote.memory" Empty,
};

/// The attributes of arguments and results that MLIR has, by the types that it lets a function's parameter have them on.
pub(super) const ON_POINTERS: &str = "align allocptr byref byval dereferenceable dereferenceable_or_null elementtype inalloca nest \
    noalias nocapture nofree nonnull preallocated readnone readonly sret writeonly";
pub(super) const ON_INTEGERS: &str = "allocalign signext zeroext";
pub(super) const ON_ANY: &str = "alignstack inreg noundef range returned";

/// Whether `name` is one of the words in `list`.
pub(super) fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|word| word == name)
}

/// Stands for a tuple of a prefix and a suffix, in `!mmra`.
pub(super) const MMRA_TAG: &str = "llvm.mmra_tag";

/// The attributes of a module that stand for named metadata: a string, or an array of strings,
/// with a tuple for each.
pub(super) const NAMED_METADATA_ATTRS: [(&str, &str); 3] = [
    ("llvm.ident", "llvm.ident"),
    ("llvm.commandline", "llvm.commandline"),
    ("llvm.dependent_libraries", "llvm.dependent-libraries"),
];

/// The named metadata that `llvm.linker_options` ops add their tuples to.
pub(super) const LINKER_OPTIONS: &str = "llvm.linker.options";

/// The named metadata that lists the compile units, which MLIR derives.
pub(super) const COMPILE_UNITS: &str = "llvm.dbg.cu";

/// The ops that list constructors and destructors: each one's key for the functions, and its global.
pub(super) const STRUCTORS: [(crate::llvm::LlvmOp, &str, &str); 2] = [
    (crate::llvm::LlvmOp::GlobalCtors, key_name::CTORS, "llvm.global_ctors"),
    (crate::llvm::LlvmOp::GlobalDtors, key_name::DTORS, "llvm.global_dtors"),
];
