//! The LLVM dialect's enumerations and flag sets.
//!
//! The numbers are MLIR's, and the bridge goes by the keywords. Only [`CConv`], [`Captures`] and [`FpClass`]
//! reach LLVM as numbers, which its bitcode fixes for all versions.

use crate::enumeration;

enumeration! {
    /// How a global is seen by the linker.
    pub enum Linkage "llvm.linkage" {
        External "external" 0, AvailableExternally "available_externally" 1, Linkonce "linkonce" 2,
        LinkonceOdr "linkonce_odr" 3, Weak "weak" 4, WeakOdr "weak_odr" 5, Appending "appending" 6,
        Internal "internal" 7, Private "private" 8, ExternWeak "extern_weak" 9, Common "common" 10,
    }
}

enumeration! {
    /// Who outside a shared object can see a global.
    pub enum Visibility "" { Default "default" 0, Hidden "hidden" 1, Protected "protected" 2 }
}

enumeration! {
    /// Where a global's address does not matter.
    pub enum UnnamedAddr "" { None "named_addr" 0, Local "local_unnamed_addr" 1, Global "unnamed_addr" 2 }
}

enumeration! {
    /// Whether a global crosses a DLL's boundary.
    pub enum DllStorage "llvm.dll_storage" { Default "default" 0, Import "dllimport" 1, Export "dllexport" 2 }
}

enumeration! {
    /// How a thread-local global is reached.
    pub enum TlsModel "llvm.tls_model" {
        GeneralDynamic "generaldynamic" 0, LocalDynamic "localdynamic" 1,
        InitialExec "initialexec" 2, LocalExec "localexec" 3,
    }
}

enumeration! {
    /// The code model of one global.
    pub enum CodeModel "llvm.code_model" {
        Tiny "tiny" 1, Small "small" 2, Kernel "kernel" 3, Medium "medium" 4, Large "large" 5,
    }
}

enumeration! {
    /// What sanitizers do with a global.
    pub struct Sanitizers "llvm.sanitizer" ", " None => {
        NONE "none" 0, NO_ADDRESS "no_sanitize_address" 1, NO_HWADDRESS "no_sanitize_hwaddress" 2,
        MEMTAG "sanitize_memtag" 4, ADDRESS_DYNINIT "sanitize_address_dyninit" 8,
    }
}

enumeration! {
    /// How the linker chooses among comdats of one name.
    pub enum ComdatKind "" {
        Any "any" 0, ExactMatch "exactmatch" 1, Largest "largest" 2, NoDeduplicate "nodeduplicate" 3,
        SameSize "samesize" 4,
    }
}

enumeration! {
    /// A calling convention. One without a keyword is written `cc_N`.
    pub struct CConv "llvm.cconv" "" Some("cc_") => {
        C "ccc" 0, FAST "fastcc" 8, COLD "coldcc" 9, GHC "cc_10" 10, HIPE "cc_11" 11, ANY_REG "anyregcc" 13,
        PRESERVE_MOST "preserve_mostcc" 14, PRESERVE_ALL "preserve_allcc" 15, SWIFT "swiftcc" 16,
        CXX_FAST_TLS "cxx_fast_tlscc" 17, TAIL "tailcc" 18, CFGUARD_CHECK "cfguard_checkcc" 19,
        SWIFT_TAIL "swifttailcc" 20, X86_STDCALL "x86_stdcallcc" 64, X86_FASTCALL "x86_fastcallcc" 65,
        ARM_APCS "arm_apcscc" 66, ARM_AAPCS "arm_aapcscc" 67, ARM_AAPCS_VFP "arm_aapcs_vfpcc" 68,
        MSP430_INTR "msp430_intrcc" 69, X86_THISCALL "x86_thiscallcc" 70, PTX_KERNEL "ptx_kernelcc" 71,
        PTX_DEVICE "ptx_devicecc" 72, SPIR_FUNC "spir_funccc" 75, SPIR_KERNEL "spir_kernelcc" 76,
        INTEL_OCL_BI "intel_ocl_bicc" 77, X86_64_SYSV "x86_64_sysvcc" 78, WIN64 "win64cc" 79,
        X86_VECTORCALL "x86_vectorcallcc" 80, HHVM "hhvmcc" 81, HHVM_C "hhvm_ccc" 82, X86_INTR "x86_intrcc" 83,
        AVR_INTR "avr_intrcc" 84, AVR_BUILTIN "avr_builtincc" 86, AMDGPU_VS "amdgpu_vscc" 87,
        AMDGPU_GS "amdgpu_gscc" 88, AMDGPU_CS "amdgpu_cscc" 90, AMDGPU_KERNEL "amdgpu_kernelcc" 91,
        X86_REGCALL "x86_regcallcc" 92, AMDGPU_HS "amdgpu_hscc" 93, MSP430_BUILTIN "msp430_builtincc" 94,
        AMDGPU_LS "amdgpu_lscc" 95, AMDGPU_ES "amdgpu_escc" 96, AARCH64_VECTORCALL "aarch64_vectorcallcc" 97,
        AARCH64_SVE_VECTORCALL "aarch64_sve_vectorcallcc" 98, WASM_EMSCRIPTEN_INVOKE "wasm_emscripten_invokecc" 99,
        AMDGPU_GFX "amdgpu_gfxcc" 100, M68K_INTR "m68k_intrcc" 101,
    }
}

enumeration! {
    /// Whether a call may, must or must not be a tail call.
    pub enum TailCallKind "llvm.tailcallkind" { None "none" 0, Tail "tail" 1, MustTail "musttail" 2, NoTail "notail" 3 }
}

enumeration! {
    /// The syntax of inline assembly.
    pub enum AsmDialect "" { Att "att" 0, Intel "intel" 1 }
}

enumeration! {
    /// How an atomic access is ordered.
    pub enum Ordering "" {
        NotAtomic "not_atomic" 0, Unordered "unordered" 1, Monotonic "monotonic" 2, Acquire "acquire" 4,
        Release "release" 5, AcqRel "acq_rel" 6, SeqCst "seq_cst" 7,
    }
}

enumeration! {
    /// What `llvm.atomicrmw` does.
    pub enum AtomicBinOp "" {
        Xchg "xchg" 0, Add "add" 1, Sub "sub" 2, And "_and" 3, Nand "nand" 4, Or "_or" 5, Xor "_xor" 6, Max "max" 7,
        Min "min" 8, UMax "umax" 9, UMin "umin" 10, FAdd "fadd" 11, FSub "fsub" 12, FMax "fmax" 13, FMin "fmin" 14,
        UIncWrap "uinc_wrap" 15, UDecWrap "udec_wrap" 16, USubCond "usub_cond" 17,
        USubSat "usub_sat" 18, FMaximum "fmaximum" 19, FMinimum "fminimum" 20,
        FMaximumNum "fmaximumnum" 21, FMinimumNum "fminimumnum" 22,
    }
}

enumeration! {
    /// What `llvm.icmp` asks.
    pub enum IntPredicate "" {
        Eq "eq" 0, Ne "ne" 1, Slt "slt" 2, Sle "sle" 3, Sgt "sgt" 4, Sge "sge" 5,
        Ult "ult" 6, Ule "ule" 7, Ugt "ugt" 8, Uge "uge" 9,
    }
}

enumeration! {
    /// What `llvm.fcmp` asks.
    pub enum FloatPredicate "" {
        False "_false" 0, Oeq "oeq" 1, Ogt "ogt" 2, Oge "oge" 3, Olt "olt" 4, Ole "ole" 5, One "one" 6, Ord "ord" 7,
        Ueq "ueq" 8, Ugt "ugt" 9, Uge "uge" 10, Ult "ult" 11, Ule "ule" 12,
        Une "une" 13, Uno "uno" 14, True "_true" 15,
    }
}

enumeration! {
    /// What a floating-point op may assume.
    pub struct FastMath "llvm.fastmath" ", " None => {
        NONE "none" 0, FAST "fast" 127, NNAN "nnan" 1, NINF "ninf" 2, NSZ "nsz" 4, ARCP "arcp" 8,
        CONTRACT "contract" 16, AFN "afn" 32, REASSOC "reassoc" 64,
    }
}

enumeration! {
    /// Which overflows an integer op rules out.
    pub struct Overflow "" ", " None => { NONE "none" 0, NSW "nsw" 1, NUW "nuw" 2 }
}

enumeration! {
    /// Which overflows `llvm.getelementptr` rules out.
    pub struct GepFlags "" "|" None => { NONE "none" 0, INBOUNDS "inbounds" 3, NUSW "nusw" 2, NUW "nuw" 4 }
}

enumeration! {
    /// What of a pointer argument may escape: through the result (`ret_`), in another way
    /// (`other_`), or both.
    pub struct Captures "llvm.captures" ", " None => {
        NONE "none" 0, ADDRESS "address" 0x33, OTHER_ADDRESS "other_address" 0x30, RET_ADDRESS "ret_address" 3,
        ADDRESS_IS_NULL "address_is_null" 0x11, OTHER_ADDRESS_IS_NULL "other_address_is_null" 0x10,
        RET_ADDRESS_IS_NULL "ret_address_is_null" 1, PROVENANCE "provenance" 0xCC,
        OTHER_PROVENANCE "other_provenance" 0xC0, RET_PROVENANCE "ret_provenance" 0xC,
        READ_PROVENANCE "read_provenance" 0x44, OTHER_READ_PROVENANCE "other_read_provenance" 0x40,
        RET_READ_PROVENANCE "ret_read_provenance" 4,
    }
}

enumeration! {
    /// Classes of floating-point values.
    pub struct FpClass "llvm.fpclass" ", " None => {
        NONE "none" 0, ALL "all" 0x3FF, NAN "nan" 3, SNAN "snan" 1, QNAN "qnan" 2, INF "inf" 0x204, NINF "ninf" 4,
        PINF "pinf" 0x200, ZERO "zero" 0x60, NZERO "nzero" 0x20, PZERO "pzero" 0x40, SUB "sub" 0x90, NSUB "nsub" 0x10,
        PSUB "psub" 0x80, NORM "norm" 0x108, NNORM "nnorm" 8, PNORM "pnorm" 0x100,
    }
}

/// The tables whose values are written `#llvm.name<...>`.
pub(crate) const NAMED_TABLES: [fn() -> &'static crate::EnumTable; 10] = {
    use crate::Enumeration;
    [
        FastMath::table,
        Linkage::table,
        CConv::table,
        TailCallKind::table,
        DllStorage::table,
        TlsModel::table,
        CodeModel::table,
        Sanitizers::table,
        Captures::table,
        FpClass::table,
    ]
};
