//! Instructions, read and made in one call each. Nothing is folded.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::attributes::AttributeList;
use crate::constants::Value;
use crate::ffi::{Bytes, Invalid, Nothing, OrError, Reader, Scratch, Slice, keywords, numbered, word};
use crate::metadata::{Attachment, Node};
use crate::types::Type;

numbered! {
    /// The opcodes of instructions and constant expressions, in any version of LLVM.
    Opcode {
        Ret, Br, Switch, IndirectBr, Invoke, Resume, Unreachable, CleanupRet, CatchRet,
        CatchSwitch, CallBr, FNeg, Add, FAdd, Sub, FSub, Mul, FMul, UDiv, SDiv, FDiv, URem, SRem,
        FRem, Shl, LShr, AShr, And, Or, Xor, Alloca, Load, Store, GetElementPtr, Fence,
        AtomicCmpXchg, AtomicRMW, Trunc, ZExt, SExt, FPToUI, FPToSI, UIToFP, SIToFP, FPTrunc, FPExt,
        PtrToInt, PtrToAddr, IntToPtr, BitCast, AddrSpaceCast, CleanupPad, CatchPad, ICmp, FCmp, PHI,
        Call, Select, VAArg, ExtractElement, InsertElement, ShuffleVector, ExtractValue,
        InsertValue, LandingPad, Freeze,
    }
}

impl Opcode {
    /// The word for it in LLVM's text, unless this LLVM lacks it.
    pub fn keyword(self) -> Option<&'static str> {
        word(|keyword| llbridge_opcode_keyword(self, keyword))
    }

    /// The opcode that this LLVM's text writes as `keyword`.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        static BY_KEYWORD: LazyLock<HashMap<&str, Opcode>> =
            LazyLock::new(|| Opcode::ALL.iter().filter_map(|&opcode| Some((opcode.keyword()?, opcode))).collect());
        BY_KEYWORD.get(keyword).copied()
    }

    /// The word for a [`Properties::variant`] of this opcode, such as `slt`, `fmax` or `musttail`.
    pub fn variant_keyword(self, variant: u8) -> Option<&'static str> {
        word(|keyword| llbridge_variant_keyword(self, variant, keyword))
    }

    /// The [`Properties::variant`] for such a word, unless this LLVM lacks it.
    pub fn variant(self, keyword: &str) -> Option<u8> {
        (0..=u8::MAX).find(|&variant| self.variant_keyword(variant) == Some(keyword))
    }
}

keywords! {
    /// The orderings of atomic accesses.
    Ordering {
        NotAtomic "not_atomic", Unordered "unordered", Monotonic "monotonic", Acquire "acquire" = 4,
        Release "release", AcquireRelease "acq_rel", SequentiallyConsistent "seq_cst",
    }
}

/// The sync scope of an access that names none.
pub const SYSTEM_SCOPE: u8 = 1;

bitflags::bitflags! {
    /// The one-word flags of instructions. Fast-math flags say nothing about a call, phi or `select`
    /// whose result is not floating-point, and are then ignored.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[repr(transparent)]
    pub struct InstructionFlags: u32 {
        /// `nuw`.
        const NUW = 1;
        /// `nsw`.
        const NSW = 1 << 1;
        /// `exact`.
        const EXACT = 1 << 2;
        /// `disjoint`.
        const DISJOINT = 1 << 3;
        /// `nneg`.
        const NNEG = 1 << 4;
        /// `samesign`.
        const SAMESIGN = 1 << 5;
        /// `volatile`.
        const VOLATILE = 1 << 6;
        /// `weak`.
        const WEAK = 1 << 7;
        /// `inalloca`.
        const INALLOCA = 1 << 8;
        /// `swifterror`.
        const SWIFTERROR = 1 << 9;
        /// `cleanup`.
        const CLEANUP = 1 << 10;
        /// `elementwise`.
        const ELEMENTWISE = 1 << 11;
        /// `inbounds`.
        const INBOUNDS = 1 << 12;
        /// `nusw`.
        const NUSW = 1 << 13;
        /// `reassoc`.
        const REASSOC = 1 << 14;
        /// `nnan`.
        const NNAN = 1 << 15;
        /// `ninf`.
        const NINF = 1 << 16;
        /// `nsz`.
        const NSZ = 1 << 17;
        /// `arcp`.
        const ARCP = 1 << 18;
        /// `contract`.
        const CONTRACT = 1 << 19;
        /// `afn`.
        const AFN = 1 << 20;
    }
}

impl InstructionFlags {
    /// The flags that this LLVM has.
    pub fn available() -> Self {
        Self::all() - llbridge_missing_flags()
    }

    /// The flag that LLVM's text writes as `word`; none if there is no such flag.
    pub fn from_word(word: &str) -> Self {
        let mut all = Self::all().iter_names();
        all.find(|(name, _)| name.eq_ignore_ascii_case(word)).map_or(Self::empty(), |(_, flag)| flag)
    }
}

/// The fixed-size part of an instruction, which many instructions share. Fields that the opcode
/// does not have keep their defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Properties<'m> {
    /// What the instruction does.
    pub opcode: Opcode,
    /// A comparison's predicate, an `atomicrmw`'s operation or a call's tail kind; see
    /// [`Opcode::variant`]. For a `catchswitch`, 1 if its first successor is where it unwinds to.
    pub variant: u8,
    /// The atomic ordering; for a `cmpxchg`, on success.
    pub ordering: Ordering,
    /// A `cmpxchg`'s ordering on failure.
    pub failure_ordering: Ordering,
    /// An index into [`Reader::sync_scopes`].
    pub sync_scope: u8,
    /// A call's convention.
    pub calling_convention: u16,
    /// The flags.
    pub flags: InstructionFlags,
    /// The alignment of an access or allocation, in bytes.
    pub alignment: u64,
    /// The type that is allocated or indexed, or a call's function type.
    pub element_type: Option<Type<'m>>,
    /// A call's attributes.
    pub attributes: AttributeList<'m>,
}

impl Properties<'_> {
    /// An opcode with no flags or other properties.
    pub fn new(opcode: Opcode) -> Self {
        Properties {
            opcode,
            variant: 0,
            ordering: Ordering::NotAtomic,
            failure_ordering: Ordering::NotAtomic,
            sync_scope: SYSTEM_SCOPE,
            flags: InstructionFlags::empty(),
            calling_convention: 0,
            alignment: 0,
            element_type: None,
            attributes: AttributeList::default(),
        }
    }
}

/// An operand bundle of a call.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bundle<'a> {
    /// Its name.
    pub tag: Bytes<'a>,
    /// How many of the call's operands are its own.
    pub len: usize,
}

/// All there is to an instruction.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct InstructionData<'a, 'm> {
    /// The opcode and flags.
    pub properties: Properties<'m>,
    /// The type of the result, or void.
    pub ty: Type<'m>,
    /// The name of the result, if it has one.
    pub name: Bytes<'a>,
    /// The `DILocation`.
    pub location: Option<Node<'m>>,
    /// The operands in LLVM's order, without successors. A call has its arguments, its bundles'
    /// operands and then its callee; a switch its condition and then its case values; a funclet pad
    /// its arguments and then its parent. A phi is made without any: see [`Value::add_incoming`].
    pub operands: Slice<'a, Value<'m>>,
    /// A terminator's successors, or the blocks that a phi's operands come from.
    pub blocks: Slice<'a, Value<'m>>,
    /// The position in an aggregate, or a `shufflevector`'s mask, where -1 is poison.
    pub indices: Slice<'a, i32>,
    /// A call's operand bundles.
    pub bundles: Slice<'a, Bundle<'a>>,
    /// The attached nodes other than the location, by kind.
    pub attachments: Slice<'a, Attachment<'m>>,
    /// Whether [`Reader::records`] has any. Ignored when making an instruction.
    pub has_records: bool,
}

impl<'m> Value<'m> {
    /// Adds an instruction to the end of this block.
    pub fn append_instruction(self, data: &InstructionData<'_, 'm>) -> Result<Value<'m>, Invalid> {
        llbridge_append_instruction(self, data).get()
    }

    /// Replaces an operand of this instruction that was made with a placeholder, because its value
    /// did not exist yet. The placeholder is `poison` of the same type, or any wrapped metadata.
    pub fn set_operand(self, index: usize, operand: Value<'m>) -> Result<(), Invalid> {
        llbridge_set_operand(self, index, operand).done()
    }

    /// Gives this phi one more input.
    pub fn add_incoming(self, value: Value<'m>, from: Value<'m>) -> Result<(), Invalid> {
        llbridge_add_incoming(self, value, from).done()
    }
}

impl Reader {
    /// Describes a value, if it is an instruction.
    pub fn instruction<'a, 'm: 'a>(&'a mut self, value: Value<'m>) -> Option<&'a InstructionData<'a, 'm>> {
        // SAFETY: the description is in the scratch memory, which stays borrowed.
        unsafe { llbridge_instruction_data(self.scratch(), value).as_ref() }
    }
}

unsafe extern "C" {
    safe fn llbridge_opcode_keyword(opcode: Opcode, keyword: &mut Bytes<'static>);
    safe fn llbridge_variant_keyword(opcode: Opcode, variant: u8, keyword: &mut Bytes<'static>);
    safe fn llbridge_missing_flags() -> InstructionFlags;
    fn llbridge_instruction_data<'a, 'm>(scratch: Scratch, value: Value<'m>) -> *const InstructionData<'a, 'm>;
    safe fn llbridge_append_instruction<'m>(block: Value<'m>, data: &InstructionData) -> OrError<Value<'m>>;
    safe fn llbridge_set_operand(instruction: Value, index: usize, operand: Value) -> OrError<Nothing>;
    safe fn llbridge_add_incoming(phi: Value, value: Value, from: Value) -> OrError<Nothing>;
}

#[cfg(test)]
mod tests {
    use super::Opcode;

    #[test]
    fn each_opcode_is_the_one_that_llvm_has_under_its_name() {
        for &opcode in Opcode::ALL {
            let name = format!("{opcode:?}").to_lowercase().replace("atomiccmpxchg", "cmpxchg");
            match opcode.keyword() {
                Some(keyword) => assert_eq!(keyword.replace('_', ""), name),
                None => assert_eq!((opcode, crate::LLVM_MAJOR < 22), (Opcode::PtrToAddr, true)),
            }
        }
    }
}
