//! The table of constructs that some version of LLVM lacks. Rows are applied in order.
//!
//! An intrinsic without a row is upgraded by LLVM, or else refused by export.

use std::ops::RangeInclusive;

use super::construct::Construct::{self, *};
use super::{attributes, debug_info, instructions, intrinsics, target};
use crate::llvm::{AtomicBinOp, LlvmOp, MemoryLocation, key_name};
use crate::{Attr, Context, Editor, Module, Node, NodeKind as Kind, Op};

/// One construct.
pub(super) struct Row {
    pub what: Construct,
    /// The versions that have it.
    versions: RangeInclusive<u32>,
    /// Whether the others take it too, without its meaning. A module from one of them then keeps it.
    is_misread: bool,
    /// What happens in the others.
    pub otherwise: Otherwise,
}

#[derive(Clone, Copy)]
pub(super) enum Otherwise {
    /// Another spelling means the same.
    Equal(Rewrite),
    /// The program is the same without it, and a warning counts it.
    Hint(Rewrite),
    Refuse,
}

/// How to rewrite each place that has a construct. One that gives `None` has found a case to refuse.
#[derive(Clone, Copy)]
pub(super) enum Rewrite {
    Remove,
    /// From an op's dictionary to its new one.
    Attrs(fn(&Context, Attr) -> Option<Attr>),
    Instruction(fn(&mut Editor<'_>, Op, &Surroundings) -> Option<()>),
    /// Turns a call into one of this intrinsic.
    Rename(&'static str),
    Metadata(fn(&Context, &Node) -> Node),
    /// Rewrites all places, and counts them.
    Whole(fn(&mut Module) -> Option<usize>),
}

/// What the rewrite of an instruction may need of its module.
pub(super) struct Surroundings {
    pub layout: Option<crate::dlti::DataLayout>,
}

impl Row {
    /// Whether the row has a say when a module goes between these versions.
    pub fn applies(&self, from: u32, to: u32) -> bool {
        !self.is_in(to) && (!self.is_misread || self.is_in(from))
    }

    /// Whether that version has the construct.
    pub fn is_in(&self, version: u32) -> bool {
        self.versions.contains(&version)
    }

    const fn misread(mut self) -> Self {
        self.is_misread = true;
        self
    }
}

const fn since(version: u32, what: Construct, otherwise: Otherwise) -> Row {
    Row { what, versions: version..=u32::MAX, is_misread: false, otherwise }
}

const fn until(version: u32, what: Construct, otherwise: Otherwise) -> Row {
    Row { what, versions: 0..=version, is_misread: false, otherwise }
}

use self::Otherwise::{Equal, Hint, Refuse};
use self::Rewrite::{Attrs, Instruction, Metadata, Remove, Rename, Whole};

const LEAVE_OUT: Otherwise = Hint(Remove);

pub(super) static TABLE: &[Row] = &[
    // Types and constants.
    until(19, MmxType, Equal(Whole(instructions::mmx_as_vector))),
    since(23, ByteType, Refuse),
    until(20, ConstantOp(LlvmOp::Mul), Equal(Whole(instructions::expand_constant_products))),
    since(22, ConstantOp(LlvmOp::PtrToAddr), Hint(Whole(instructions::constant_addresses_as_integers))),
    // Instructions. Without one of their flags LLVM assumes less.
    since(22, Opcode(LlvmOp::PtrToAddr), Hint(Instruction(instructions::address_as_integer))),
    since(20, Property(key_name::SAME_SIGN, "samesign"), LEAVE_OUT),
    since(20, FastMathOn(LlvmOp::FpTrunc), LEAVE_OUT),
    since(20, FastMathOn(LlvmOp::FpExt), LEAVE_OUT),
    since(20, FastMathOnStruct, LEAVE_OUT),
    since(23, FastMathOn(LlvmOp::UiToFp), LEAVE_OUT),
    since(23, FastMathOn(LlvmOp::SiToFp), LEAVE_OUT),
    since(20, Atomic(AtomicBinOp::USubCond), Refuse),
    since(20, Atomic(AtomicBinOp::USubSat), Refuse),
    since(21, Atomic(AtomicBinOp::FMaximum), Refuse),
    since(21, Atomic(AtomicBinOp::FMinimum), Refuse),
    since(23, Atomic(AtomicBinOp::FMaximumNum), Refuse),
    since(23, Atomic(AtomicBinOp::FMinimumNum), Refuse),
    since(23, Property(key_name::ELEMENTWISE, "elementwise"), Refuse),
    since(22, AtomicVectorAccess, Refuse),
    until(22, CastAfterMustTail, Equal(Instruction(instructions::remove_cast))),
    until(22, InvariantNonLoad, LEAVE_OUT),
    until(22, ComputedCatchArgument, Hint(Instruction(instructions::catch_into_slots))),
    // Calls.
    since(21, Conventions(112, 123, "riscv_vls_cc"), Refuse).misread(),
    since(22, Conventions(124, 124, "amdgpu_gfx_whole_wave"), Refuse).misread(),
    since(22, Conventions(125, 127, "cheriot_*"), Refuse).misread(),
    since(22, Bundle("deactivation-symbol"), Refuse).misread(),
    // Attributes that promise something, or choose between ways to do the same work.
    since(20, Attribute("captures"), Hint(Attrs(attributes::captures_as_nocapture))),
    since(20, Attribute("coro_elide_safe"), LEAVE_OUT),
    since(20, Attribute("nodivergencesource"), LEAVE_OUT),
    since(20, EmptyRange, LEAVE_OUT),
    since(21, Attribute("dead_on_return"), LEAVE_OUT),
    since(23, SizedAttribute("dead_on_return"), LEAVE_OUT),
    since(22, Attribute("nocreateundeforpoison"), LEAVE_OUT),
    since(23, Attribute("flatten"), LEAVE_OUT),
    since(23, Property(key_name::PREFERRED_ALIGNMENT, "prefalign"), LEAVE_OUT),
    since(22, Memory(&attributes::TARGET_STATE), Hint(Attrs(attributes::merge_target_memory))),
    since(21, Memory(&[MemoryLocation::Errno]), Hint(Attrs(attributes::merge_errno_memory))),
    // Attributes that the program needs. An argument is not extended unless one says so.
    since(20, Attribute("noext"), Equal(Remove)),
    since(23, Property(key_name::DENORMAL_ENV, "denormal_fpenv"), Equal(Attrs(attributes::denormals_as_strings))),
    since(23, Attribute("nooutline"), Equal(Attrs(attributes::nooutline_as_string))),
    since(23, StringAttribute("uniform-work-group-size"), Equal(Attrs(attributes::uniform_size_with_value))).misread(),
    until(21, TargetStateAsInaccessible, Equal(Whole(attributes::split_target_memory))).misread(),
    since(21, KernelAttributes, Equal(Whole(target::kernel_attributes_as_annotations))).misread(),
    since(22, StringAttribute("nvvm.grid_constant"), Refuse).misread(),
    since(22, StringAttribute("nvvm.blocksareclusters"), Refuse).misread(),
    since(21, StringAttribute("loader-replaceable"), Refuse).misread(),
    since(20, Attribute("sanitize_realtime"), Refuse),
    since(20, Attribute("sanitize_realtime_blocking"), Refuse),
    since(20, Attribute("sanitize_type"), Refuse),
    since(22, Attribute("sanitize_alloc_token"), Refuse),
    since(23, Attribute("noipa"), Refuse),
    // Intrinsics.
    since(22, Arity("llvm.lifetime.start", 1), Equal(Instruction(intrinsics::lifetime_with_size))),
    since(22, Arity("llvm.lifetime.end", 1), Equal(Instruction(intrinsics::lifetime_with_size))),
    since(22, Arity("llvm.masked.load", 3), Equal(Instruction(intrinsics::alignment_after::<0>))),
    since(22, Arity("llvm.masked.gather", 3), Equal(Instruction(intrinsics::alignment_after::<0>))),
    since(22, Arity("llvm.masked.store", 3), Equal(Instruction(intrinsics::alignment_after::<1>))),
    since(22, Arity("llvm.masked.scatter", 3), Equal(Instruction(intrinsics::alignment_after::<1>))),
    since(22, NoResult("llvm.coro.end"), Equal(Instruction(intrinsics::with_unused_result))),
    since(21, Overloaded("llvm.thread.pointer"), Equal(Rename("llvm.thread.pointer"))).misread(),
    since(23, Overloaded("llvm.returnaddress"), Equal(Rename("llvm.returnaddress"))).misread(),
    since(23, Overloaded("llvm.clear_cache"), Equal(Rename("llvm.clear_cache"))).misread(),
    since(20, Intrinsic("llvm.stepvector"), Equal(Rename("llvm.experimental.stepvector"))).misread(),
    since(22, Intrinsic("llvm.vector.partial.reduce.add"), Equal(Rename(intrinsics::PARTIAL_REDUCTION))).misread(),
    since(22, Intrinsic("llvm.vector.splice.left"), Equal(Instruction(intrinsics::signed_splice::<1>))).misread(),
    since(22, Intrinsic("llvm.vector.splice.right"), Equal(Instruction(intrinsics::signed_splice::<-1>))).misread(),
    since(20, Intrinsic("llvm.sincos"), Equal(Instruction(intrinsics::sine_and_cosine))).misread(),
    since(21, Intrinsic("llvm.modf"), Equal(Instruction(intrinsics::fraction_and_whole))).misread(),
    since(20, Intrinsic("llvm.minimumnum"), Equal(Instruction(intrinsics::extremum_of_numbers))).misread(),
    since(20, Intrinsic("llvm.maximumnum"), Equal(Instruction(intrinsics::extremum_of_numbers))).misread(),
    since(21, Intrinsic("llvm.nvvm.barrier.cta.sync.aligned.all"), Equal(Rename("llvm.nvvm.barrier.n"))).misread(),
    since(21, Intrinsic("llvm.nvvm.barrier.cta.sync.aligned.count"), Equal(Rename("llvm.nvvm.barrier"))).misread(),
    since(21, Intrinsic("llvm.nvvm.barrier.cta.sync.all"), Equal(Rename("llvm.nvvm.barrier.sync"))).misread(),
    since(21, Intrinsic("llvm.nvvm.barrier.cta.sync.count"), Equal(Rename("llvm.nvvm.barrier.sync.cnt"))).misread(),
    // The first keeps a value for the debugger, and the second lets a coroutine's frame move to the stack.
    since(20, Intrinsic("llvm.fake.use"), LEAVE_OUT).misread(),
    since(23, Intrinsic("llvm.coro.dead"), LEAVE_OUT).misread(),
    // Metadata that promises, tunes or describes.
    since(20, Attachment("noalias.addrspace"), LEAVE_OUT).misread(),
    since(22, Attachment("captures"), LEAVE_OUT).misread(),
    since(22, Attachment("nofree"), LEAVE_OUT).misread(),
    since(23, Attachment("block.uniformity.profile"), LEAVE_OUT).misread(),
    since(23, Attachment("call_target"), LEAVE_OUT).misread(),
    since(23, Attachment("inline_history"), LEAVE_OUT).misread(),
    since(23, Attachment("mem.cache_hint"), LEAVE_OUT).misread(),
    since(23, Attachment("nofpclass"), LEAVE_OUT).misread(),
    // An older LLVM derives it from the name.
    since(23, Attachment("guid"), LEAVE_OUT).misread(),
    // Metadata that decides what is in the object file.
    since(22, Attachment("alloc_token"), Refuse).misread(),
    since(22, Attachment("callee_type"), Refuse).misread(),
    since(22, Attachment("implicit.ref"), Refuse).misread(),
    since(23, Attachment("callgraph"), Refuse).misread(),
    since(23, Attachment("elf_section_properties"), Refuse).misread(),
    // An older LLVM assembles for the target that it compiles for, and reports an instruction that this lacks.
    since(23, AssemblyTarget, Hint(Whole(target::assembly_without_target))),
    // Debug info.
    since(22, Opcode(LlvmOp::DbgDeclareValue), LEAVE_OUT),
    since(21, Atom, LEAVE_OUT),
    since(21, Field(Kind::Location, "atomGroup"), LEAVE_OUT),
    since(21, Field(Kind::Location, "atomRank"), LEAVE_OUT),
    since(21, Field(Kind::Subprogram, "keyInstructions"), LEAVE_OUT),
    since(21, NodeOf(Kind::FixedPointType), Hint(Metadata(debug_info::fixed_point_as_basic_type))),
    since(21, NodeOf(Kind::SubrangeType), Hint(Metadata(debug_info::subrange_as_typedef))),
    since(23, Field(Kind::FixedPointType, "scope"), LEAVE_OUT),
    since(23, Field(Kind::FixedPointType, "file"), LEAVE_OUT),
    since(23, Field(Kind::FixedPointType, "line"), LEAVE_OUT),
    since(20, Field(Kind::BasicType, "numExtraInhabitants"), LEAVE_OUT),
    since(22, Field(Kind::BasicType, "dataSizeInBits"), LEAVE_OUT),
    since(23, Field(Kind::BasicType, "scope"), LEAVE_OUT),
    since(23, Field(Kind::BasicType, "file"), LEAVE_OUT),
    since(23, Field(Kind::BasicType, "line"), LEAVE_OUT),
    since(20, Field(Kind::CompositeType, "numExtraInhabitants"), LEAVE_OUT),
    since(20, Field(Kind::CompositeType, "specification"), LEAVE_OUT),
    since(21, Field(Kind::CompositeType, "enumKind"), LEAVE_OUT),
    since(21, Field(Kind::CompositeType, "bitStride"), LEAVE_OUT),
    since(21, Field(Kind::Label, "column"), LEAVE_OUT),
    since(21, Field(Kind::Label, "isArtificial"), LEAVE_OUT),
    since(21, Field(Kind::Label, "coroSuspendIdx"), LEAVE_OUT),
    since(22, Field(Kind::CompileUnit, "sourceLanguageVersion"), Hint(Metadata(debug_info::unversioned_language))),
    since(23, Field(Kind::CompileUnit, "dialect"), LEAVE_OUT),
    since(21, ConstantSize, Equal(Metadata(debug_info::with_plain_sizes))),
    since(21, ComputedSize, Hint(Metadata(debug_info::without_computed_sizes))),
    until(22, UntypedSubprogram, Equal(Metadata(debug_info::with_empty_type))),
    since(23, LocalsInSubprogram, Equal(Whole(debug_info::move_locals_to_units))),
    until(22, LocalsInUnit, Equal(Whole(debug_info::move_locals_to_subprograms))),
];

/// What export leaves to LLVM's own upgrades, for a destination that has no LLVM at hand.
pub(super) static UPGRADES: &[Row] = &[
    until(21, Arity("llvm.lifetime.start", 2), Equal(Instruction(intrinsics::lifetime_without_size))),
    until(21, Arity("llvm.lifetime.end", 2), Equal(Instruction(intrinsics::lifetime_without_size))),
    until(21, Arity("llvm.masked.load", 4), Equal(Instruction(intrinsics::alignment_on::<0>))),
    until(21, Arity("llvm.masked.gather", 4), Equal(Instruction(intrinsics::alignment_on::<0>))),
    until(21, Arity("llvm.masked.store", 4), Equal(Instruction(intrinsics::alignment_on::<1>))),
    until(21, Arity("llvm.masked.scatter", 4), Equal(Instruction(intrinsics::alignment_on::<1>))),
    until(19, Intrinsic("llvm.experimental.stepvector"), Equal(Rename("llvm.stepvector"))),
    until(21, Intrinsic(intrinsics::PARTIAL_REDUCTION), Equal(Rename("llvm.vector.partial.reduce.add"))),
];

/// The intrinsics, and the families of them, that not every version has alike, without their `llvm.`.
pub(super) const UNEVEN_INTRINSICS: &str = "\
    aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore alloc.token.id \
    allow.sanitize atan2 clmul cond.loop convert coro experimental fake.use loop.dependence looptrap masked \
    maximumnum minimumnum modf objc pdep pext protected.field.ptr ptrauth reloc.none sincos sincospi stackaddress \
    stepvector structured vector vp write_volatile_register";
