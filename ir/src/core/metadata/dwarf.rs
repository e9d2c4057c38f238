//! The keywords for the numbers in debug-info nodes: DWARF's, and LLVM's own flags.

use crate::enumeration;

enumeration! {
    /// What a node describes.
    pub struct DwTag "" "" Some("") => {
        NULL "DW_TAG_null" 0, ARRAY_TYPE "DW_TAG_array_type" 1, CLASS_TYPE "DW_TAG_class_type" 2,
        ENTRY_POINT "DW_TAG_entry_point" 3, ENUMERATION_TYPE "DW_TAG_enumeration_type" 4,
        FORMAL_PARAMETER "DW_TAG_formal_parameter" 5, IMPORTED_DECLARATION "DW_TAG_imported_declaration" 8,
        LABEL "DW_TAG_label" 0xa, LEXICAL_BLOCK "DW_TAG_lexical_block" 0xb, MEMBER "DW_TAG_member" 0xd,
        POINTER_TYPE "DW_TAG_pointer_type" 0xf, REFERENCE_TYPE "DW_TAG_reference_type" 0x10,
        COMPILE_UNIT "DW_TAG_compile_unit" 0x11, STRING_TYPE "DW_TAG_string_type" 0x12,
        STRUCTURE_TYPE "DW_TAG_structure_type" 0x13, SUBROUTINE_TYPE "DW_TAG_subroutine_type" 0x15,
        TYPEDEF "DW_TAG_typedef" 0x16, UNION_TYPE "DW_TAG_union_type" 0x17,
        UNSPECIFIED_PARAMETERS "DW_TAG_unspecified_parameters" 0x18, VARIANT "DW_TAG_variant" 0x19,
        COMMON_BLOCK "DW_TAG_common_block" 0x1a, COMMON_INCLUSION "DW_TAG_common_inclusion" 0x1b,
        INHERITANCE "DW_TAG_inheritance" 0x1c, INLINED_SUBROUTINE "DW_TAG_inlined_subroutine" 0x1d,
        MODULE "DW_TAG_module" 0x1e, PTR_TO_MEMBER_TYPE "DW_TAG_ptr_to_member_type" 0x1f,
        SET_TYPE "DW_TAG_set_type" 0x20, SUBRANGE_TYPE "DW_TAG_subrange_type" 0x21, WITH_STMT "DW_TAG_with_stmt" 0x22,
        ACCESS_DECLARATION "DW_TAG_access_declaration" 0x23, BASE_TYPE "DW_TAG_base_type" 0x24,
        CATCH_BLOCK "DW_TAG_catch_block" 0x25, CONST_TYPE "DW_TAG_const_type" 0x26, CONSTANT "DW_TAG_constant" 0x27,
        ENUMERATOR "DW_TAG_enumerator" 0x28, FILE_TYPE "DW_TAG_file_type" 0x29, FRIEND "DW_TAG_friend" 0x2a,
        NAMELIST "DW_TAG_namelist" 0x2b, NAMELIST_ITEM "DW_TAG_namelist_item" 0x2c,
        PACKED_TYPE "DW_TAG_packed_type" 0x2d, SUBPROGRAM "DW_TAG_subprogram" 0x2e,
        TEMPLATE_TYPE_PARAMETER "DW_TAG_template_type_parameter" 0x2f,
        TEMPLATE_VALUE_PARAMETER "DW_TAG_template_value_parameter" 0x30, THROWN_TYPE "DW_TAG_thrown_type" 0x31,
        TRY_BLOCK "DW_TAG_try_block" 0x32, VARIANT_PART "DW_TAG_variant_part" 0x33, VARIABLE "DW_TAG_variable" 0x34,
        VOLATILE_TYPE "DW_TAG_volatile_type" 0x35, DWARF_PROCEDURE "DW_TAG_dwarf_procedure" 0x36,
        RESTRICT_TYPE "DW_TAG_restrict_type" 0x37, INTERFACE_TYPE "DW_TAG_interface_type" 0x38,
        NAMESPACE "DW_TAG_namespace" 0x39, IMPORTED_MODULE "DW_TAG_imported_module" 0x3a,
        UNSPECIFIED_TYPE "DW_TAG_unspecified_type" 0x3b, PARTIAL_UNIT "DW_TAG_partial_unit" 0x3c,
        IMPORTED_UNIT "DW_TAG_imported_unit" 0x3d, CONDITION "DW_TAG_condition" 0x3f,
        SHARED_TYPE "DW_TAG_shared_type" 0x40, TYPE_UNIT "DW_TAG_type_unit" 0x41,
        RVALUE_REFERENCE_TYPE "DW_TAG_rvalue_reference_type" 0x42, TEMPLATE_ALIAS "DW_TAG_template_alias" 0x43,
        COARRAY_TYPE "DW_TAG_coarray_type" 0x44, GENERIC_SUBRANGE "DW_TAG_generic_subrange" 0x45,
        DYNAMIC_TYPE "DW_TAG_dynamic_type" 0x46, ATOMIC_TYPE "DW_TAG_atomic_type" 0x47,
        CALL_SITE "DW_TAG_call_site" 0x48, CALL_SITE_PARAMETER "DW_TAG_call_site_parameter" 0x49,
        SKELETON_UNIT "DW_TAG_skeleton_unit" 0x4a, IMMUTABLE_TYPE "DW_TAG_immutable_type" 0x4b,
        MIPS_LOOP "DW_TAG_MIPS_loop" 0x4081, FORMAT_LABEL "DW_TAG_format_label" 0x4101,
        FUNCTION_TEMPLATE "DW_TAG_function_template" 0x4102, CLASS_TEMPLATE "DW_TAG_class_template" 0x4103,
        GNU_BINCL "DW_TAG_GNU_BINCL" 0x4104, GNU_EINCL "DW_TAG_GNU_EINCL" 0x4105,
        GNU_TEMPLATE_TEMPLATE_PARAM "DW_TAG_GNU_template_template_param" 0x4106,
        GNU_TEMPLATE_PARAMETER_PACK "DW_TAG_GNU_template_parameter_pack" 0x4107,
        GNU_FORMAL_PARAMETER_PACK "DW_TAG_GNU_formal_parameter_pack" 0x4108,
        GNU_CALL_SITE "DW_TAG_GNU_call_site" 0x4109, GNU_CALL_SITE_PARAMETER "DW_TAG_GNU_call_site_parameter" 0x410a,
        APPLE_PROPERTY "DW_TAG_APPLE_property" 0x4200, SUN_FUNCTION_TEMPLATE "DW_TAG_SUN_function_template" 0x4201,
        SUN_CLASS_TEMPLATE "DW_TAG_SUN_class_template" 0x4202, SUN_STRUCT_TEMPLATE "DW_TAG_SUN_struct_template" 0x4203,
        SUN_UNION_TEMPLATE "DW_TAG_SUN_union_template" 0x4204,
        SUN_INDIRECT_INHERITANCE "DW_TAG_SUN_indirect_inheritance" 0x4205, SUN_CODEFLAGS "DW_TAG_SUN_codeflags" 0x4206,
        SUN_MEMOP_INFO "DW_TAG_SUN_memop_info" 0x4207, SUN_OMP_CHILD_FUNC "DW_TAG_SUN_omp_child_func" 0x4208,
        SUN_RTTI_DESCRIPTOR "DW_TAG_SUN_rtti_descriptor" 0x4209, SUN_DTOR_INFO "DW_TAG_SUN_dtor_info" 0x420a,
        SUN_DTOR "DW_TAG_SUN_dtor" 0x420b, SUN_F90_INTERFACE "DW_TAG_SUN_f90_interface" 0x420c,
        SUN_FORTRAN_VAX_STRUCTURE "DW_TAG_SUN_fortran_vax_structure" 0x420d, SUN_HI "DW_TAG_SUN_hi" 0x42ff,
        LLVM_PTRAUTH_TYPE "DW_TAG_LLVM_ptrauth_type" 0x4300, ALTIUM_CIRC_TYPE "DW_TAG_ALTIUM_circ_type" 0x5101,
        ALTIUM_MWA_CIRC_TYPE "DW_TAG_ALTIUM_mwa_circ_type" 0x5102,
        ALTIUM_REV_CARRY_TYPE "DW_TAG_ALTIUM_rev_carry_type" 0x5103, ALTIUM_ROM "DW_TAG_ALTIUM_rom" 0x5111,
        LLVM_ANNOTATION "DW_TAG_LLVM_annotation" 0x6000, GHS_NAMESPACE "DW_TAG_GHS_namespace" 0x8004,
        GHS_USING_NAMESPACE "DW_TAG_GHS_using_namespace" 0x8005,
        GHS_USING_DECLARATION "DW_TAG_GHS_using_declaration" 0x8006,
        GHS_TEMPLATE_TEMPL_PARAM "DW_TAG_GHS_template_templ_param" 0x8007,
        UPC_SHARED_TYPE "DW_TAG_UPC_shared_type" 0x8765, UPC_STRICT_TYPE "DW_TAG_UPC_strict_type" 0x8766,
        UPC_RELAXED "DW_TAG_UPC_relaxed" 0x8767, PGI_KANJI_TYPE "DW_TAG_PGI_kanji_type" 0xa000,
        PGI_INTERFACE_BLOCK "DW_TAG_PGI_interface_block" 0xa020, BORLAND_PROPERTY "DW_TAG_BORLAND_property" 0xb000,
        BORLAND_DELPHI_STRING "DW_TAG_BORLAND_Delphi_string" 0xb001,
        BORLAND_DELPHI_DYNAMIC_ARRAY "DW_TAG_BORLAND_Delphi_dynamic_array" 0xb002,
        BORLAND_DELPHI_SET "DW_TAG_BORLAND_Delphi_set" 0xb003,
        BORLAND_DELPHI_VARIANT "DW_TAG_BORLAND_Delphi_variant" 0xb004,
    }
}

enumeration! {
    /// How a basic type is encoded.
    pub struct DwEncoding "" "" Some("") => {
        ADDRESS "DW_ATE_address" 1, BOOLEAN "DW_ATE_boolean" 2, COMPLEX_FLOAT "DW_ATE_complex_float" 3,
        FLOAT "DW_ATE_float" 4, SIGNED "DW_ATE_signed" 5, SIGNED_CHAR "DW_ATE_signed_char" 6,
        UNSIGNED "DW_ATE_unsigned" 7, UNSIGNED_CHAR "DW_ATE_unsigned_char" 8,
        IMAGINARY_FLOAT "DW_ATE_imaginary_float" 9, PACKED_DECIMAL "DW_ATE_packed_decimal" 0xa,
        NUMERIC_STRING "DW_ATE_numeric_string" 0xb, EDITED "DW_ATE_edited" 0xc, SIGNED_FIXED "DW_ATE_signed_fixed" 0xd,
        UNSIGNED_FIXED "DW_ATE_unsigned_fixed" 0xe, DECIMAL_FLOAT "DW_ATE_decimal_float" 0xf, UTF "DW_ATE_UTF" 0x10,
        UCS "DW_ATE_UCS" 0x11, ASCII "DW_ATE_ASCII" 0x12, HP_COMPLEX_FLOAT "DW_ATE_HP_complex_float" 0x81,
        HP_FLOAT128 "DW_ATE_HP_float128" 0x82, HP_COMPLEX_FLOAT128 "DW_ATE_HP_complex_float128" 0x83,
        HP_FLOATHPINTEL "DW_ATE_HP_floathpintel" 0x84, HP_IMAGINARY_FLOAT90 "DW_ATE_HP_imaginary_float90" 0x85,
        HP_IMAGINARY_FLOAT128 "DW_ATE_HP_imaginary_float128" 0x86,
    }
}

enumeration! {
    /// A source language.
    pub struct DwLanguage "" "" Some("") => {
        C89 "DW_LANG_C89" 1, C "DW_LANG_C" 2, ADA83 "DW_LANG_Ada83" 3, C_PLUS_PLUS "DW_LANG_C_plus_plus" 4,
        COBOL74 "DW_LANG_Cobol74" 5, COBOL85 "DW_LANG_Cobol85" 6, FORTRAN77 "DW_LANG_Fortran77" 7,
        FORTRAN90 "DW_LANG_Fortran90" 8, PASCAL83 "DW_LANG_Pascal83" 9, MODULA2 "DW_LANG_Modula2" 0xa,
        JAVA "DW_LANG_Java" 0xb, C99 "DW_LANG_C99" 0xc, ADA95 "DW_LANG_Ada95" 0xd, FORTRAN95 "DW_LANG_Fortran95" 0xe,
        PLI "DW_LANG_PLI" 0xf, OBJ_C "DW_LANG_ObjC" 0x10, OBJC_PLUS_PLUS "DW_LANG_ObjC_plus_plus" 0x11,
        UPC "DW_LANG_UPC" 0x12, D "DW_LANG_D" 0x13, PYTHON "DW_LANG_Python" 0x14, OPEN_CL "DW_LANG_OpenCL" 0x15,
        GO "DW_LANG_Go" 0x16, MODULA3 "DW_LANG_Modula3" 0x17, HASKELL "DW_LANG_Haskell" 0x18,
        C_PLUS_PLUS_03 "DW_LANG_C_plus_plus_03" 0x19, C_PLUS_PLUS_11 "DW_LANG_C_plus_plus_11" 0x1a,
        OCAML "DW_LANG_OCaml" 0x1b, RUST "DW_LANG_Rust" 0x1c, C11 "DW_LANG_C11" 0x1d, SWIFT "DW_LANG_Swift" 0x1e,
        JULIA "DW_LANG_Julia" 0x1f, DYLAN "DW_LANG_Dylan" 0x20, C_PLUS_PLUS_14 "DW_LANG_C_plus_plus_14" 0x21,
        FORTRAN03 "DW_LANG_Fortran03" 0x22, FORTRAN08 "DW_LANG_Fortran08" 0x23,
        RENDER_SCRIPT "DW_LANG_RenderScript" 0x24, BLISS "DW_LANG_BLISS" 0x25, KOTLIN "DW_LANG_Kotlin" 0x26,
        ZIG "DW_LANG_Zig" 0x27, CRYSTAL "DW_LANG_Crystal" 0x28, C_PLUS_PLUS_17 "DW_LANG_C_plus_plus_17" 0x2a,
        C_PLUS_PLUS_20 "DW_LANG_C_plus_plus_20" 0x2b, C17 "DW_LANG_C17" 0x2c, FORTRAN18 "DW_LANG_Fortran18" 0x2d,
        ADA2005 "DW_LANG_Ada2005" 0x2e, ADA2012 "DW_LANG_Ada2012" 0x2f, HIP "DW_LANG_HIP" 0x30,
        ASSEMBLY "DW_LANG_Assembly" 0x31, C_SHARP "DW_LANG_C_sharp" 0x32, MOJO "DW_LANG_Mojo" 0x33,
        GLSL "DW_LANG_GLSL" 0x34, GLSL_ES "DW_LANG_GLSL_ES" 0x35, HLSL "DW_LANG_HLSL" 0x36,
        OPENCL_CPP "DW_LANG_OpenCL_CPP" 0x37, CPP_FOR_OPENCL "DW_LANG_CPP_for_OpenCL" 0x38, SYCL "DW_LANG_SYCL" 0x39,
        METAL "DW_LANG_Metal" 0x3d, RUBY "DW_LANG_Ruby" 0x40, MOVE "DW_LANG_Move" 0x41, HYLO "DW_LANG_Hylo" 0x42,
        MIPS_ASSEMBLER "DW_LANG_Mips_Assembler" 0x8001, GOOGLE_RENDERSCRIPT "DW_LANG_GOOGLE_RenderScript" 0x8e57,
        BORLAND_DELPHI "DW_LANG_BORLAND_Delphi" 0xb000,
    }
}

enumeration! {
    /// A calling convention.
    pub struct DwCallingConvention "" "" Some("") => {
        NORMAL "DW_CC_normal" 1, PROGRAM "DW_CC_program" 2, NOCALL "DW_CC_nocall" 3,
        PASS_BY_REFERENCE "DW_CC_pass_by_reference" 4, PASS_BY_VALUE "DW_CC_pass_by_value" 5,
        GNU_RENESAS_SH "DW_CC_GNU_renesas_sh" 0x40, GNU_BORLAND_FASTCALL_I386 "DW_CC_GNU_borland_fastcall_i386" 0x41,
        BORLAND_SAFECALL "DW_CC_BORLAND_safecall" 0xb0, BORLAND_STDCALL "DW_CC_BORLAND_stdcall" 0xb1,
        BORLAND_PASCAL "DW_CC_BORLAND_pascal" 0xb2, BORLAND_MSFASTCALL "DW_CC_BORLAND_msfastcall" 0xb3,
        BORLAND_MSRETURN "DW_CC_BORLAND_msreturn" 0xb4, BORLAND_THISCALL "DW_CC_BORLAND_thiscall" 0xb5,
        BORLAND_FASTCALL "DW_CC_BORLAND_fastcall" 0xb6, LLVM_VECTORCALL "DW_CC_LLVM_vectorcall" 0xc0,
        LLVM_WIN64 "DW_CC_LLVM_Win64" 0xc1, LLVM_X86_64SYSV "DW_CC_LLVM_X86_64SysV" 0xc2,
        LLVM_AAPCS "DW_CC_LLVM_AAPCS" 0xc3, LLVM_AAPCS_VFP "DW_CC_LLVM_AAPCS_VFP" 0xc4,
        LLVM_INTELOCLBICC "DW_CC_LLVM_IntelOclBicc" 0xc5, LLVM_SPIRFUNCTION "DW_CC_LLVM_SpirFunction" 0xc6,
        LLVM_DEVICEKERNEL "DW_CC_LLVM_DeviceKernel" 0xc7, LLVM_SWIFT "DW_CC_LLVM_Swift" 0xc8,
        LLVM_PRESERVEMOST "DW_CC_LLVM_PreserveMost" 0xc9, LLVM_PRESERVEALL "DW_CC_LLVM_PreserveAll" 0xca,
        LLVM_X86REGCALL "DW_CC_LLVM_X86RegCall" 0xcb, LLVM_M68KRTD "DW_CC_LLVM_M68kRTD" 0xcc,
        LLVM_PRESERVENONE "DW_CC_LLVM_PreserveNone" 0xcd, LLVM_RISCVVECTORCALL "DW_CC_LLVM_RISCVVectorCall" 0xce,
        LLVM_SWIFTTAIL "DW_CC_LLVM_SwiftTail" 0xcf, LLVM_RISCVVLSCALL "DW_CC_LLVM_RISCVVLSCall" 0xd0,
        GDB_IBM_OPENCL "DW_CC_GDB_IBM_OpenCL" 0xff,
    }
}

enumeration! {
    /// A kind of macro record.
    pub struct DwMacinfo "" "" Some("") => {
        DEFINE "DW_MACINFO_define" 1, UNDEF "DW_MACINFO_undef" 2, START_FILE "DW_MACINFO_start_file" 3,
        END_FILE "DW_MACINFO_end_file" 4, VENDOR_EXT "DW_MACINFO_vendor_ext" 0xff,
    }
}

enumeration! {
    /// Whether an enumeration may hold values that it does not list.
    pub struct DwEnumKind "" "" Some("") => {
        CLOSED "DW_APPLE_ENUM_KIND_Closed" 0, OPEN "DW_APPLE_ENUM_KIND_Open" 1,
    }
}

enumeration! {
    /// The dialect of a compile unit's language.
    pub struct DwLanguageDialect "" "" Some("") => {
        SIMT "DW_LLVM_LANG_DIALECT_simt" 1, TILE "DW_LLVM_LANG_DIALECT_tile" 2,
    }
}

enumeration! {
    /// An operation in an expression.
    pub struct DwOp "" "" Some("") => {
        ADDR "DW_OP_addr" 3, DEREF "DW_OP_deref" 6, CONST1U "DW_OP_const1u" 8, CONST1S "DW_OP_const1s" 9,
        CONST2U "DW_OP_const2u" 0xa, CONST2S "DW_OP_const2s" 0xb, CONST4U "DW_OP_const4u" 0xc,
        CONST4S "DW_OP_const4s" 0xd, CONST8U "DW_OP_const8u" 0xe, CONST8S "DW_OP_const8s" 0xf,
        CONSTU "DW_OP_constu" 0x10, CONSTS "DW_OP_consts" 0x11, DUP "DW_OP_dup" 0x12, DROP "DW_OP_drop" 0x13,
        OVER "DW_OP_over" 0x14, PICK "DW_OP_pick" 0x15, SWAP "DW_OP_swap" 0x16, ROT "DW_OP_rot" 0x17,
        XDEREF "DW_OP_xderef" 0x18, ABS "DW_OP_abs" 0x19, AND "DW_OP_and" 0x1a, DIV "DW_OP_div" 0x1b,
        MINUS "DW_OP_minus" 0x1c, MOD "DW_OP_mod" 0x1d, MUL "DW_OP_mul" 0x1e, NEG "DW_OP_neg" 0x1f,
        NOT "DW_OP_not" 0x20, OR "DW_OP_or" 0x21, PLUS "DW_OP_plus" 0x22, PLUS_UCONST "DW_OP_plus_uconst" 0x23,
        SHL "DW_OP_shl" 0x24, SHR "DW_OP_shr" 0x25, SHRA "DW_OP_shra" 0x26, XOR "DW_OP_xor" 0x27, BRA "DW_OP_bra" 0x28,
        EQ "DW_OP_eq" 0x29, GE "DW_OP_ge" 0x2a, GT "DW_OP_gt" 0x2b, LE "DW_OP_le" 0x2c, LT "DW_OP_lt" 0x2d,
        NE "DW_OP_ne" 0x2e, SKIP "DW_OP_skip" 0x2f, LIT0 "DW_OP_lit0" 0x30, LIT1 "DW_OP_lit1" 0x31,
        LIT2 "DW_OP_lit2" 0x32, LIT3 "DW_OP_lit3" 0x33, LIT4 "DW_OP_lit4" 0x34, LIT5 "DW_OP_lit5" 0x35,
        LIT6 "DW_OP_lit6" 0x36, LIT7 "DW_OP_lit7" 0x37, LIT8 "DW_OP_lit8" 0x38, LIT9 "DW_OP_lit9" 0x39,
        LIT10 "DW_OP_lit10" 0x3a, LIT11 "DW_OP_lit11" 0x3b, LIT12 "DW_OP_lit12" 0x3c, LIT13 "DW_OP_lit13" 0x3d,
        LIT14 "DW_OP_lit14" 0x3e, LIT15 "DW_OP_lit15" 0x3f, LIT16 "DW_OP_lit16" 0x40, LIT17 "DW_OP_lit17" 0x41,
        LIT18 "DW_OP_lit18" 0x42, LIT19 "DW_OP_lit19" 0x43, LIT20 "DW_OP_lit20" 0x44, LIT21 "DW_OP_lit21" 0x45,
        LIT22 "DW_OP_lit22" 0x46, LIT23 "DW_OP_lit23" 0x47, LIT24 "DW_OP_lit24" 0x48, LIT25 "DW_OP_lit25" 0x49,
        LIT26 "DW_OP_lit26" 0x4a, LIT27 "DW_OP_lit27" 0x4b, LIT28 "DW_OP_lit28" 0x4c, LIT29 "DW_OP_lit29" 0x4d,
        LIT30 "DW_OP_lit30" 0x4e, LIT31 "DW_OP_lit31" 0x4f, REG0 "DW_OP_reg0" 0x50, REG1 "DW_OP_reg1" 0x51,
        REG2 "DW_OP_reg2" 0x52, REG3 "DW_OP_reg3" 0x53, REG4 "DW_OP_reg4" 0x54, REG5 "DW_OP_reg5" 0x55,
        REG6 "DW_OP_reg6" 0x56, REG7 "DW_OP_reg7" 0x57, REG8 "DW_OP_reg8" 0x58, REG9 "DW_OP_reg9" 0x59,
        REG10 "DW_OP_reg10" 0x5a, REG11 "DW_OP_reg11" 0x5b, REG12 "DW_OP_reg12" 0x5c, REG13 "DW_OP_reg13" 0x5d,
        REG14 "DW_OP_reg14" 0x5e, REG15 "DW_OP_reg15" 0x5f, REG16 "DW_OP_reg16" 0x60, REG17 "DW_OP_reg17" 0x61,
        REG18 "DW_OP_reg18" 0x62, REG19 "DW_OP_reg19" 0x63, REG20 "DW_OP_reg20" 0x64, REG21 "DW_OP_reg21" 0x65,
        REG22 "DW_OP_reg22" 0x66, REG23 "DW_OP_reg23" 0x67, REG24 "DW_OP_reg24" 0x68, REG25 "DW_OP_reg25" 0x69,
        REG26 "DW_OP_reg26" 0x6a, REG27 "DW_OP_reg27" 0x6b, REG28 "DW_OP_reg28" 0x6c, REG29 "DW_OP_reg29" 0x6d,
        REG30 "DW_OP_reg30" 0x6e, REG31 "DW_OP_reg31" 0x6f, BREG0 "DW_OP_breg0" 0x70, BREG1 "DW_OP_breg1" 0x71,
        BREG2 "DW_OP_breg2" 0x72, BREG3 "DW_OP_breg3" 0x73, BREG4 "DW_OP_breg4" 0x74, BREG5 "DW_OP_breg5" 0x75,
        BREG6 "DW_OP_breg6" 0x76, BREG7 "DW_OP_breg7" 0x77, BREG8 "DW_OP_breg8" 0x78, BREG9 "DW_OP_breg9" 0x79,
        BREG10 "DW_OP_breg10" 0x7a, BREG11 "DW_OP_breg11" 0x7b, BREG12 "DW_OP_breg12" 0x7c, BREG13 "DW_OP_breg13" 0x7d,
        BREG14 "DW_OP_breg14" 0x7e, BREG15 "DW_OP_breg15" 0x7f, BREG16 "DW_OP_breg16" 0x80, BREG17 "DW_OP_breg17" 0x81,
        BREG18 "DW_OP_breg18" 0x82, BREG19 "DW_OP_breg19" 0x83, BREG20 "DW_OP_breg20" 0x84, BREG21 "DW_OP_breg21" 0x85,
        BREG22 "DW_OP_breg22" 0x86, BREG23 "DW_OP_breg23" 0x87, BREG24 "DW_OP_breg24" 0x88, BREG25 "DW_OP_breg25" 0x89,
        BREG26 "DW_OP_breg26" 0x8a, BREG27 "DW_OP_breg27" 0x8b, BREG28 "DW_OP_breg28" 0x8c, BREG29 "DW_OP_breg29" 0x8d,
        BREG30 "DW_OP_breg30" 0x8e, BREG31 "DW_OP_breg31" 0x8f, REGX "DW_OP_regx" 0x90, FBREG "DW_OP_fbreg" 0x91,
        BREGX "DW_OP_bregx" 0x92, PIECE "DW_OP_piece" 0x93, DEREF_SIZE "DW_OP_deref_size" 0x94,
        XDEREF_SIZE "DW_OP_xderef_size" 0x95, NOP "DW_OP_nop" 0x96,
        PUSH_OBJECT_ADDRESS "DW_OP_push_object_address" 0x97, CALL2 "DW_OP_call2" 0x98, CALL4 "DW_OP_call4" 0x99,
        CALL_REF "DW_OP_call_ref" 0x9a, FORM_TLS_ADDRESS "DW_OP_form_tls_address" 0x9b,
        CALL_FRAME_CFA "DW_OP_call_frame_cfa" 0x9c, BIT_PIECE "DW_OP_bit_piece" 0x9d,
        IMPLICIT_VALUE "DW_OP_implicit_value" 0x9e, STACK_VALUE "DW_OP_stack_value" 0x9f,
        IMPLICIT_POINTER "DW_OP_implicit_pointer" 0xa0, ADDRX "DW_OP_addrx" 0xa1, CONSTX "DW_OP_constx" 0xa2,
        ENTRY_VALUE "DW_OP_entry_value" 0xa3, CONST_TYPE "DW_OP_const_type" 0xa4, REGVAL_TYPE "DW_OP_regval_type" 0xa5,
        DEREF_TYPE "DW_OP_deref_type" 0xa6, XDEREF_TYPE "DW_OP_xderef_type" 0xa7, CONVERT "DW_OP_convert" 0xa8,
        REINTERPRET "DW_OP_reinterpret" 0xa9, GNU_PUSH_TLS_ADDRESS "DW_OP_GNU_push_tls_address" 0xe0,
        HP_IS_VALUE "DW_OP_HP_is_value" 0xe1, HP_FLTCONST4 "DW_OP_HP_fltconst4" 0xe2,
        HP_FLTCONST8 "DW_OP_HP_fltconst8" 0xe3, HP_MOD_RANGE "DW_OP_HP_mod_range" 0xe4,
        HP_UNMOD_RANGE "DW_OP_HP_unmod_range" 0xe5, HP_TLS "DW_OP_HP_tls" 0xe6,
        INTEL_BIT_PIECE "DW_OP_INTEL_bit_piece" 0xe8, WASM_LOCATION "DW_OP_WASM_location" 0xed,
        WASM_LOCATION_INT "DW_OP_WASM_location_int" 0xee, APPLE_UNINIT "DW_OP_APPLE_uninit" 0xf0,
        GNU_IMPLICIT_POINTER "DW_OP_GNU_implicit_pointer" 0xf2, GNU_ENTRY_VALUE "DW_OP_GNU_entry_value" 0xf3,
        PGI_OMP_THREAD_NUM "DW_OP_PGI_omp_thread_num" 0xf8, GNU_ADDR_INDEX "DW_OP_GNU_addr_index" 0xfb,
        GNU_CONST_INDEX "DW_OP_GNU_const_index" 0xfc, LLVM_USER "DW_OP_LLVM_user" 0xe9,
        LLVM_FRAGMENT "DW_OP_LLVM_fragment" 0x1000, LLVM_CONVERT "DW_OP_LLVM_convert" 0x1001,
        LLVM_TAG_OFFSET "DW_OP_LLVM_tag_offset" 0x1002, LLVM_ENTRY_VALUE "DW_OP_LLVM_entry_value" 0x1003,
        LLVM_IMPLICIT_POINTER "DW_OP_LLVM_implicit_pointer" 0x1004, LLVM_ARG "DW_OP_LLVM_arg" 0x1005,
        LLVM_EXTRACT_BITS_SEXT "DW_OP_LLVM_extract_bits_sext" 0x1006,
        LLVM_EXTRACT_BITS_ZEXT "DW_OP_LLVM_extract_bits_zext" 0x1007,
    }
}

impl DwOp {
    /// How many words of an expression, after this operation, are its arguments.
    pub(crate) fn argument_count(self) -> usize {
        match self {
            Self::LLVM_CONVERT
            | Self::LLVM_FRAGMENT
            | Self::LLVM_EXTRACT_BITS_SEXT
            | Self::LLVM_EXTRACT_BITS_ZEXT
            | Self::BREGX => 2,
            Self::CONSTU
            | Self::CONSTS
            | Self::DEREF_SIZE
            | Self::PLUS_UCONST
            | Self::LLVM_TAG_OFFSET
            | Self::LLVM_ENTRY_VALUE
            | Self::LLVM_ARG
            | Self::REGX => 1,
            _ => (Self::BREG0.0..=Self::BREG31.0).contains(&self.0).into(),
        }
    }
}

enumeration! {
    /// The flags of types, variables and subprograms.
    pub struct DiFlags "" "|" None => {
        ZERO "Zero" 0, PUBLIC "Public" 3, PRIVATE "Private" 1, PROTECTED "Protected" 2, FWD_DECL "FwdDecl" 4,
        APPLE_BLOCK "AppleBlock" 8, RESERVED_BIT4 "ReservedBit4" 0x10, VIRTUAL "Virtual" 0x20,
        ARTIFICIAL "Artificial" 0x40, EXPLICIT "Explicit" 0x80, PROTOTYPED "Prototyped" 0x100,
        OBJC_CLASS_COMPLETE "ObjcClassComplete" 0x200, OBJECT_POINTER "ObjectPointer" 0x400, VECTOR "Vector" 0x800,
        STATIC_MEMBER "StaticMember" 0x1000, LVALUE_REFERENCE "LValueReference" 0x2000,
        RVALUE_REFERENCE "RValueReference" 0x4000, EXPORT_SYMBOLS "ExportSymbols" 0x8000,
        VIRTUAL_INHERITANCE "VirtualInheritance" 0x30000, SINGLE_INHERITANCE "SingleInheritance" 0x10000,
        MULTIPLE_INHERITANCE "MultipleInheritance" 0x20000, INTRODUCED_VIRTUAL "IntroducedVirtual" 0x40000,
        BIT_FIELD "BitField" 0x80000, NO_RETURN "NoReturn" 0x100000, TYPE_PASS_BY_VALUE "TypePassByValue" 0x400000,
        TYPE_PASS_BY_REFERENCE "TypePassByReference" 0x800000, ENUM_CLASS "EnumClass" 0x1000000,
        THUNK "Thunk" 0x2000000, NON_TRIVIAL "NonTrivial" 0x4000000, BIG_ENDIAN "BigEndian" 0x8000000,
        LITTLE_ENDIAN "LittleEndian" 0x10000000, ALL_CALLS_DESCRIBED "AllCallsDescribed" 0x20000000,
        NAME_IS_SIMPLIFIED "NameIsSimplified" 0x40000000,
    }
}

enumeration! {
    /// The flags that only subprograms have.
    pub struct SubprogramFlags "" "|" None => {
        ZERO "Zero" 0, VIRTUAL "Virtual" 1, PURE_VIRTUAL "PureVirtual" 2, LOCAL_TO_UNIT "LocalToUnit" 4,
        DEFINITION "Definition" 8, OPTIMIZED "Optimized" 0x10, PURE "Pure" 0x20, ELEMENTAL "Elemental" 0x40,
        RECURSIVE "Recursive" 0x80, MAIN_SUBPROGRAM "MainSubprogram" 0x100, DELETED "Deleted" 0x200,
        OBJC_DIRECT "ObjCDirect" 0x800,
    }
}

enumeration! {
    /// How much debug info a compile unit emits.
    pub struct EmissionKind "" "" Some("") => {
        NONE "None" 0, FULL "Full" 1, LINE_TABLES_ONLY "LineTablesOnly" 2,
        DEBUG_DIRECTIVES_ONLY "DebugDirectivesOnly" 3,
    }
}

enumeration! {
    /// Which index of names a compile unit emits.
    pub struct NameTableKind "" "" Some("") => {
        DEFAULT "Default" 0, GNU "GNU" 1, NONE "None" 2, APPLE "Apple" 3,
    }
}

enumeration! {
    /// The hash in a file's checksum.
    pub struct ChecksumKind "" "" Some("") => {
        MD5 "CSK_MD5" 1, SHA1 "CSK_SHA1" 2, SHA256 "CSK_SHA256" 3,
    }
}

enumeration! {
    /// How a fixed-point type is scaled.
    pub struct FixedPointKind "" "" Some("") => {
        BINARY "Binary" 0, DECIMAL "Decimal" 1, RATIONAL "Rational" 2,
    }
}
