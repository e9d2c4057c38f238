//! The table of MLIR's ops for single intrinsics, and the call that each stands for.
//!
//! The call's arguments are the op's operands and then the attributes in its row. Their types are
//! checked on export, against LLVM's own table.

use super::enums::FastMath;
use super::{checks as check, key_name, syntax as custom};
use crate::{Arity, AttrInfo, Dialect, Enumeration, Spec, Type as Ty, attr_infos, enumeration};

enumeration! {
    /// How a constrained floating-point op rounds.
    pub enum RoundingMode "" {
        TowardZero "towardzero" 0, ToNearest "tonearest" 1, Upward "upward" 2, Downward "downward" 3,
        ToNearestAway "tonearestaway" 4, Dynamic "dynamic" 7,
    }
}

enumeration! {
    /// What a constrained floating-point op promises about exceptions.
    pub enum FpExceptions "" { Ignore "ignore" 0, MayTrap "maytrap" 1, Strict "strict" 2 }
}

const FAST_MATH: &[AttrInfo] = attr_infos! { fastmathFlags?: Enum(FastMath::table) };
pub(super) const PARAMETERS: &[AttrInfo] = attr_infos! { arg_attrs?: Array, res_attrs?: Array };
const BUNDLES: &[AttrInfo] = attr_infos! { op_bundle_tags?: Array, op_bundle_sizes?: Ints(Ty::I32) };

const GENERIC: Spec = Spec::GENERIC;
const GENERIC_MATH: Spec = GENERIC.more_attrs(FAST_MATH);
const MEMORY: Spec = GENERIC.more_attrs(PARAMETERS);
const CALL: Spec = Spec::syntax("~( ~%* ) attrs : :signature");
const MATH: Spec = CALL.more_attrs(FAST_MATH);
const LISTED: Spec = Spec::syntax("%* attrs : :signature");
const TYPED: Spec = Spec::syntax("attrs : :result");
const USES: Spec = Spec::syntax("%a attrs : :a");
const MASKED_STORE: Spec = Spec::syntax("%value , %ptr , %mask attrs : :value , :mask into :ptr");
const CONSTRAINED: Spec = Spec::syntax("%a { $roundingmode } $fpExceptionBehavior attrs : :a to :result");

crate::dialect! {
    /// The ops for single intrinsics, apart from those for debug records.
    pub enum IntrinsicOp in "llvm.intr" {
        Abs abs "abs" (a) -> One { is_int_min_poison: Int(Ty::I1) } = GENERIC;
        Acos acos "acos" (a) -> One {} = MATH;
        Annotation annotation "annotation" (a, b, c, d) -> One {} = GENERIC;
        Asin asin "asin" (a) -> One {} = MATH;
        Assume assume "assume" (cond, bundled*) -> Zero {}
            = Spec::syntax("%cond @ : :cond attrs").custom(&custom::BUNDLES).more_attrs(BUNDLES);
        Atan atan "atan" (a) -> One {} = MATH;
        Atan2 atan2 "atan2" (a, b) -> One {} = MATH;
        Bitreverse bitreverse "bitreverse" (a) -> One {} = CALL;
        Bswap bswap "bswap" (a) -> One {} = CALL;
        Ceil ceil "ceil" (a) -> One {} = MATH;
        Copysign copysign "copysign" (a, b) -> One {} = MATH;
        CoroAlign coro_align "coro.align" () -> One {} = TYPED;
        CoroBegin coro_begin "coro.begin" (a, b) -> One {} = LISTED;
        CoroEnd coro_end "coro.end" (a, b, c) -> One {} = LISTED;
        CoroFree coro_free "coro.free" (a, b) -> One {} = LISTED;
        CoroId coro_id "coro.id" (a, b, c, d) -> One {} = LISTED;
        CoroPromise coro_promise "coro.promise" (a, b, c) -> One {} = LISTED;
        CoroResume coro_resume "coro.resume" (a) -> Zero {} = USES;
        CoroSave coro_save "coro.save" (a) -> One {} = LISTED;
        CoroSize coro_size "coro.size" () -> One {} = TYPED;
        CoroSuspend coro_suspend "coro.suspend" (save, is_final) -> One {}
            = Spec::syntax("%save , %is_final attrs : :result");
        Cos cos "cos" (a) -> One {} = MATH;
        Cosh cosh "cosh" (a) -> One {} = MATH;
        Ctlz ctlz "ctlz" (a) -> One { is_zero_poison: Int(Ty::I1) } = GENERIC;
        Ctpop ctpop "ctpop" (a) -> One {} = CALL;
        Cttz cttz "cttz" (a) -> One { is_zero_poison: Int(Ty::I1) } = GENERIC;
        Debugtrap debugtrap "debugtrap" () -> Zero {} = Spec::syntax("attrs");
        EhTypeidFor eh_typeid_for "eh.typeid.for" (a) -> One {} = LISTED;
        Exp exp "exp" (a) -> One {} = MATH;
        Exp10 exp10 "exp10" (a) -> One {} = MATH;
        Exp2 exp2 "exp2" (a) -> One {} = MATH;
        Expect expect "expect" (a, b) -> One {} = Spec::syntax("%a , %b attrs : :a").infer(check::first_type);
        ExpectWithProbability expect_with_probability "expect.with.probability" (a, b) -> One { prob: Float(Ty::F64) }
            = Spec::syntax("%a , %b , $prob attrs : :a").infer(check::first_type);
        ConstrainedFpext constrained_fpext "experimental.constrained.fpext" (a) -> One {
            fpExceptionBehavior: Enum(FpExceptions::table)
        } = CONSTRAINED;
        ConstrainedFptrunc constrained_fptrunc "experimental.constrained.fptrunc" (a) -> One {
            roundingmode: Enum(RoundingMode::table), fpExceptionBehavior: Enum(FpExceptions::table)
        } = CONSTRAINED;
        ConstrainedSitofp constrained_sitofp "experimental.constrained.sitofp" (a) -> One {
            roundingmode: Enum(RoundingMode::table), fpExceptionBehavior: Enum(FpExceptions::table)
        } = CONSTRAINED;
        ConstrainedUitofp constrained_uitofp "experimental.constrained.uitofp" (a) -> One {
            roundingmode: Enum(RoundingMode::table), fpExceptionBehavior: Enum(FpExceptions::table)
        } = CONSTRAINED;
        NoaliasScopeDecl noalias_scope_decl "experimental.noalias.scope.decl" () -> Zero {
            scope: Metadata("llvm.alias_scope")
        } = Spec::syntax("$scope attrs");
        VpStridedLoad vp_strided_load "experimental.vp.strided.load" (a, b, c, d) -> One {} = GENERIC;
        VpStridedStore vp_strided_store "experimental.vp.strided.store" (a, b, c, d, e) -> Zero {} = GENERIC;
        Fabs fabs "fabs" (a) -> One {} = MATH;
        Floor floor "floor" (a) -> One {} = MATH;
        Fma fma "fma" (a, b, c) -> One {} = MATH;
        Fmuladd fmuladd "fmuladd" (a, b, c) -> One {} = MATH;
        Frexp frexp "frexp" (a) -> One {} = MATH;
        Fshl fshl "fshl" (a, b, c) -> One {} = CALL;
        Fshr fshr "fshr" (a, b, c) -> One {} = CALL;
        GetActiveLaneMask get_active_lane_mask "get.active.lane.mask" (base, count) -> One {}
            = Spec::syntax("%base , %count attrs : :base , :count to :result");
        InvariantEnd invariant_end "invariant.end" (start, ptr) -> Zero { size: Int(Ty::I64) }
            = Spec::syntax("%start , $size , %ptr attrs : :ptr");
        InvariantStart invariant_start "invariant.start" (ptr) -> One { size: Int(Ty::I64) }
            = Spec::syntax("$size , %ptr attrs : :ptr").infer(check::pointer_type);
        IsConstant is_constant "is.constant" (a) -> One {} = GENERIC;
        IsFpclass is_fpclass "is.fpclass" (a) -> One { bit: Int(Ty::I32) } = GENERIC;
        LaunderInvariantGroup launder_invariant_group "launder.invariant.group" (a) -> One {}
            = USES.infer(check::first_type);
        Ldexp ldexp "ldexp" (a, b) -> One {} = MATH;
        LifetimeEnd lifetime_end "lifetime.end" (a) -> Zero {} = USES;
        LifetimeStart lifetime_start "lifetime.start" (a) -> Zero {} = USES;
        Llrint llrint "llrint" (a) -> One {} = CALL;
        Llround llround "llround" (a) -> One {} = CALL;
        Log log "log" (a) -> One {} = MATH;
        Log10 log10 "log10" (a) -> One {} = MATH;
        Log2 log2 "log2" (a) -> One {} = MATH;
        Lrint lrint "lrint" (a) -> One {} = CALL;
        Lround lround "lround" (a) -> One {} = CALL;
        MaskedCompressstore masked_compressstore "masked.compressstore" (a, b, c) -> Zero {} = MEMORY;
        MaskedExpandload masked_expandload "masked.expandload" (a, b, c) -> One {} = MEMORY;
        MaskedGather masked_gather "masked.gather" (a, b, rest*) -> One { alignment: Int(Ty::I32) } = LISTED;
        MaskedLoad masked_load "masked.load" (a, b, rest*) -> One { alignment: Int(Ty::I32) } = LISTED;
        MaskedScatter masked_scatter "masked.scatter" (value, ptr, mask) -> Zero { alignment: Int(Ty::I32) }
            = MASKED_STORE;
        MaskedStore masked_store "masked.store" (value, ptr, mask) -> Zero { alignment: Int(Ty::I32) } = MASKED_STORE;
        MatrixColumnMajorLoad matrix_column_major_load "matrix.column.major.load" (ptr, stride) -> One {
            isVolatile: Int(Ty::I1), rows: Int(Ty::I32), columns: Int(Ty::I32)
        } = Spec::syntax("%ptr , < ~stride = %stride > attrs : :result from :ptr stride :stride");
        MatrixColumnMajorStore matrix_column_major_store "matrix.column.major.store" (matrix, ptr, stride) -> Zero {
            isVolatile: Int(Ty::I1), rows: Int(Ty::I32), columns: Int(Ty::I32)
        } = Spec::syntax("%matrix , %ptr , < ~stride = %stride > attrs : :matrix to :ptr stride :stride");
        MatrixMultiply matrix_multiply "matrix.multiply" (a, b) -> One {
            lhs_rows: Int(Ty::I32), lhs_columns: Int(Ty::I32), rhs_columns: Int(Ty::I32)
        } = LISTED;
        MatrixTranspose matrix_transpose "matrix.transpose" (a) -> One { rows: Int(Ty::I32), columns: Int(Ty::I32) }
            = Spec::syntax("%a attrs : :a into :result");
        Maximum maximum "maximum" (a, b) -> One {} = MATH;
        Maxnum maxnum "maxnum" (a, b) -> One {} = MATH;
        Memcpy memcpy "memcpy" (a, b, c) -> Zero { isVolatile: Int(Ty::I1) } = MEMORY;
        MemcpyInline memcpy_inline "memcpy.inline" (a, b) -> Zero { len: Int(Ty::I64), isVolatile: Int(Ty::I1) }
            = MEMORY;
        Memmove memmove "memmove" (a, b, c) -> Zero { isVolatile: Int(Ty::I1) } = MEMORY;
        Memset memset "memset" (a, b, c) -> Zero { isVolatile: Int(Ty::I1) } = MEMORY;
        MemsetInline memset_inline "memset.inline" (a, b) -> Zero { len: Int(Ty::I64), isVolatile: Int(Ty::I1) }
            = MEMORY;
        Minimum minimum "minimum" (a, b) -> One {} = MATH;
        Minnum minnum "minnum" (a, b) -> One {} = MATH;
        Nearbyint nearbyint "nearbyint" (a) -> One {} = MATH;
        Pow pow "pow" (a, b) -> One {} = MATH;
        Powi powi "powi" (a, b) -> One {} = MATH;
        Prefetch prefetch "prefetch" (a) -> Zero { rw: Int(Ty::I32), hint: Int(Ty::I32), cache: Int(Ty::I32) }
            = GENERIC;
        PtrAnnotation ptr_annotation "ptr.annotation" (a, b, c, d, e) -> One {} = GENERIC;
        Ptrmask ptrmask "ptrmask" (a, b) -> One {} = LISTED;
        Rint rint "rint" (a) -> One {} = MATH;
        Round round "round" (a) -> One {} = MATH;
        Roundeven roundeven "roundeven" (a) -> One {} = MATH;
        SaddSat sadd_sat "sadd.sat" (a, b) -> One {} = CALL;
        SaddWithOverflow sadd_with_overflow "sadd.with.overflow" (a, b) -> One {} = GENERIC;
        Scmp scmp "scmp" (a, b) -> One {} = CALL;
        Sin sin "sin" (a) -> One {} = MATH;
        Sincos sincos "sincos" (a) -> One {} = MATH;
        Sinh sinh "sinh" (a) -> One {} = MATH;
        Smax smax "smax" (a, b) -> One {} = CALL;
        Smin smin "smin" (a, b) -> One {} = CALL;
        SmulWithOverflow smul_with_overflow "smul.with.overflow" (a, b) -> One {} = GENERIC;
        Sqrt sqrt "sqrt" (a) -> One {} = MATH;
        SsaCopy ssa_copy "ssa.copy" (a) -> One {} = USES.infer(check::first_type);
        SshlSat sshl_sat "sshl.sat" (a, b) -> One {} = CALL;
        SsubSat ssub_sat "ssub.sat" (a, b) -> One {} = CALL;
        SsubWithOverflow ssub_with_overflow "ssub.with.overflow" (a, b) -> One {} = GENERIC;
        Stackrestore stackrestore "stackrestore" (a) -> Zero {} = USES;
        Stacksave stacksave "stacksave" () -> One {} = TYPED;
        Stepvector stepvector "stepvector" () -> One {} = TYPED;
        StripInvariantGroup strip_invariant_group "strip.invariant.group" (a) -> One {} = USES.infer(check::first_type);
        Tan tan "tan" (a) -> One {} = MATH;
        Tanh tanh "tanh" (a) -> One {} = MATH;
        ThreadlocalAddress threadlocal_address "threadlocal.address" (a) -> One {} = GENERIC;
        Trap trap "trap" () -> Zero {} = Spec::syntax("attrs");
        Trunc trunc "trunc" (a) -> One {} = MATH;
        UaddSat uadd_sat "uadd.sat" (a, b) -> One {} = CALL;
        UaddWithOverflow uadd_with_overflow "uadd.with.overflow" (a, b) -> One {} = GENERIC;
        Ubsantrap ubsantrap "ubsantrap" () -> Zero { failureKind: Int(Ty::I8) }
            = Spec::syntax("@ attrs").custom(&custom::READ_ONLY);
        Ucmp ucmp "ucmp" (a, b) -> One {} = CALL;
        Umax umax "umax" (a, b) -> One {} = CALL;
        Umin umin "umin" (a, b) -> One {} = CALL;
        UmulWithOverflow umul_with_overflow "umul.with.overflow" (a, b) -> One {} = GENERIC;
        UshlSat ushl_sat "ushl.sat" (a, b) -> One {} = CALL;
        UsubSat usub_sat "usub.sat" (a, b) -> One {} = CALL;
        UsubWithOverflow usub_with_overflow "usub.with.overflow" (a, b) -> One {} = GENERIC;
        Vacopy vacopy "vacopy" (target, source) -> Zero {}
            = Spec::syntax("%source to %target attrs : :target , :source");
        Vaend vaend "vaend" (a) -> Zero {} = USES;
        VarAnnotation var_annotation "var.annotation" (a, b, c, d, e) -> Zero {} = GENERIC;
        Vastart vastart "vastart" (a) -> Zero {} = USES;
        VectorDeinterleave2 vector_deinterleave2 "vector.deinterleave2" (a) -> One {} = GENERIC;
        VectorExtract vector_extract "vector.extract" (a) -> One { pos: Int(Ty::I64) }
            = Spec::syntax("%a ~[ ~$pos ] attrs : :result from :a");
        VectorInsert vector_insert "vector.insert" (vector, part) -> One { pos: Int(Ty::I64) }
            = Spec::syntax("%part , %vector ~[ ~$pos ] attrs : :part into :result");
        VectorInterleave2 vector_interleave2 "vector.interleave2" (a, b) -> One {} = GENERIC;
        VectorReduceAdd vector_reduce_add "vector.reduce.add" (a) -> One {} = GENERIC;
        VectorReduceAnd vector_reduce_and "vector.reduce.and" (a) -> One {} = GENERIC;
        VectorReduceFadd vector_reduce_fadd "vector.reduce.fadd" (a, b) -> One {} = GENERIC_MATH;
        VectorReduceFmax vector_reduce_fmax "vector.reduce.fmax" (a) -> One {} = MATH;
        VectorReduceFmaximum vector_reduce_fmaximum "vector.reduce.fmaximum" (a) -> One {} = MATH;
        VectorReduceFmin vector_reduce_fmin "vector.reduce.fmin" (a) -> One {} = MATH;
        VectorReduceFminimum vector_reduce_fminimum "vector.reduce.fminimum" (a) -> One {} = MATH;
        VectorReduceFmul vector_reduce_fmul "vector.reduce.fmul" (a, b) -> One {} = GENERIC_MATH;
        VectorReduceMul vector_reduce_mul "vector.reduce.mul" (a) -> One {} = GENERIC;
        VectorReduceOr vector_reduce_or "vector.reduce.or" (a) -> One {} = GENERIC;
        VectorReduceSmax vector_reduce_smax "vector.reduce.smax" (a) -> One {} = GENERIC;
        VectorReduceSmin vector_reduce_smin "vector.reduce.smin" (a) -> One {} = GENERIC;
        VectorReduceUmax vector_reduce_umax "vector.reduce.umax" (a) -> One {} = GENERIC;
        VectorReduceUmin vector_reduce_umin "vector.reduce.umin" (a) -> One {} = GENERIC;
        VectorReduceXor vector_reduce_xor "vector.reduce.xor" (a) -> One {} = GENERIC;
        VpAdd vp_add "vp.add" (a, b, c, d) -> One {} = GENERIC;
        VpAnd vp_and "vp.and" (a, b, c, d) -> One {} = GENERIC;
        VpAshr vp_ashr "vp.ashr" (a, b, c, d) -> One {} = GENERIC;
        VpFadd vp_fadd "vp.fadd" (a, b, c, d) -> One {} = GENERIC;
        VpFdiv vp_fdiv "vp.fdiv" (a, b, c, d) -> One {} = GENERIC;
        VpFma vp_fma "vp.fma" (a, b, c, d, e) -> One {} = GENERIC;
        VpFmul vp_fmul "vp.fmul" (a, b, c, d) -> One {} = GENERIC;
        VpFmuladd vp_fmuladd "vp.fmuladd" (a, b, c, d, e) -> One {} = GENERIC;
        VpFneg vp_fneg "vp.fneg" (a, b, c) -> One {} = GENERIC;
        VpFpext vp_fpext "vp.fpext" (a, b, c) -> One {} = GENERIC;
        VpFptosi vp_fptosi "vp.fptosi" (a, b, c) -> One {} = GENERIC;
        VpFptoui vp_fptoui "vp.fptoui" (a, b, c) -> One {} = GENERIC;
        VpFptrunc vp_fptrunc "vp.fptrunc" (a, b, c) -> One {} = GENERIC;
        VpFrem vp_frem "vp.frem" (a, b, c, d) -> One {} = GENERIC;
        VpFsub vp_fsub "vp.fsub" (a, b, c, d) -> One {} = GENERIC;
        VpInttoptr vp_inttoptr "vp.inttoptr" (a, b, c) -> One {} = GENERIC;
        VpLoad vp_load "vp.load" (a, b, c) -> One {} = GENERIC;
        VpLshr vp_lshr "vp.lshr" (a, b, c, d) -> One {} = GENERIC;
        VpMerge vp_merge "vp.merge" (a, b, c, d) -> One {} = GENERIC;
        VpMul vp_mul "vp.mul" (a, b, c, d) -> One {} = GENERIC;
        VpOr vp_or "vp.or" (a, b, c, d) -> One {} = GENERIC;
        VpPtrtoint vp_ptrtoint "vp.ptrtoint" (a, b, c) -> One {} = GENERIC;
        VpReduceAdd vp_reduce_add "vp.reduce.add" (a, b, c, d) -> One {} = GENERIC;
        VpReduceAnd vp_reduce_and "vp.reduce.and" (a, b, c, d) -> One {} = GENERIC;
        VpReduceFadd vp_reduce_fadd "vp.reduce.fadd" (a, b, c, d) -> One {} = GENERIC;
        VpReduceFmax vp_reduce_fmax "vp.reduce.fmax" (a, b, c, d) -> One {} = GENERIC;
        VpReduceFmin vp_reduce_fmin "vp.reduce.fmin" (a, b, c, d) -> One {} = GENERIC;
        VpReduceFmul vp_reduce_fmul "vp.reduce.fmul" (a, b, c, d) -> One {} = GENERIC;
        VpReduceMul vp_reduce_mul "vp.reduce.mul" (a, b, c, d) -> One {} = GENERIC;
        VpReduceOr vp_reduce_or "vp.reduce.or" (a, b, c, d) -> One {} = GENERIC;
        VpReduceSmax vp_reduce_smax "vp.reduce.smax" (a, b, c, d) -> One {} = GENERIC;
        VpReduceSmin vp_reduce_smin "vp.reduce.smin" (a, b, c, d) -> One {} = GENERIC;
        VpReduceUmax vp_reduce_umax "vp.reduce.umax" (a, b, c, d) -> One {} = GENERIC;
        VpReduceUmin vp_reduce_umin "vp.reduce.umin" (a, b, c, d) -> One {} = GENERIC;
        VpReduceXor vp_reduce_xor "vp.reduce.xor" (a, b, c, d) -> One {} = GENERIC;
        VpSdiv vp_sdiv "vp.sdiv" (a, b, c, d) -> One {} = GENERIC;
        VpSelect vp_select "vp.select" (a, b, c, d) -> One {} = GENERIC;
        VpSext vp_sext "vp.sext" (a, b, c) -> One {} = GENERIC;
        VpShl vp_shl "vp.shl" (a, b, c, d) -> One {} = GENERIC;
        VpSitofp vp_sitofp "vp.sitofp" (a, b, c) -> One {} = GENERIC;
        VpSmax vp_smax "vp.smax" (a, b, c, d) -> One {} = GENERIC;
        VpSmin vp_smin "vp.smin" (a, b, c, d) -> One {} = GENERIC;
        VpSrem vp_srem "vp.srem" (a, b, c, d) -> One {} = GENERIC;
        VpStore vp_store "vp.store" (a, b, c, d) -> Zero {} = GENERIC;
        VpSub vp_sub "vp.sub" (a, b, c, d) -> One {} = GENERIC;
        VpTrunc vp_trunc "vp.trunc" (a, b, c) -> One {} = GENERIC;
        VpUdiv vp_udiv "vp.udiv" (a, b, c, d) -> One {} = GENERIC;
        VpUitofp vp_uitofp "vp.uitofp" (a, b, c) -> One {} = GENERIC;
        VpUmax vp_umax "vp.umax" (a, b, c, d) -> One {} = GENERIC;
        VpUmin vp_umin "vp.umin" (a, b, c, d) -> One {} = GENERIC;
        VpUrem vp_urem "vp.urem" (a, b, c, d) -> One {} = GENERIC;
        VpXor vp_xor "vp.xor" (a, b, c, d) -> One {} = GENERIC;
        VpZext vp_zext "vp.zext" (a, b, c) -> One {} = GENERIC;
        Vscale vscale "vscale" () -> One {} = GENERIC;
    }
}

/// The intrinsics that are not called `llvm.` and the op's name.
const RENAMED: [(IntrinsicOp, &str); 3] =
    [(IntrinsicOp::Vacopy, "va_copy"), (IntrinsicOp::Vaend, "va_end"), (IntrinsicOp::Vastart, "va_start")];

/// The attributes that the call has as metadata, and what goes before their keywords there.
const METADATA: [(&str, &str); 3] = [("roundingmode", "round."), ("fpExceptionBehavior", "fpexcept."), ("scope", "")];

/// Where an [`IntrinsicOp`] has an argument of its call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntrinsicArgument {
    /// The operand at this place.
    Operand(usize),
    /// The operand at this place, or `poison` of the result's type if the op has no more.
    PassThrough(usize),
    /// The operands from this place on, which are those of the call's bundles.
    Rest(usize),
    /// The number in this attribute.
    Immediate(&'static str),
    /// This attribute as metadata: a keyword after the prefix, or the list of one alias scope.
    Metadata(&'static str, &'static str),
}

/// What alignment the call of an [`IntrinsicOp`] states for its pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// The op's `alignment`.
    Stated,
    /// What the data layout gives the elements that are read or written.
    OfElement,
}

impl IntrinsicOp {
    /// The intrinsic's name, without the types that it is overloaded on.
    pub fn intrinsic_name(self) -> String {
        let renamed = RENAMED.iter().find(|row| row.0 == self).map(|row| row.1);
        format!("llvm.{}", renamed.unwrap_or(self.kind().0.name.trim_start_matches("llvm.intr.")))
    }

    /// Where the op has each argument of its call, in the call's order.
    pub fn arguments(self) -> impl Iterator<Item = IntrinsicArgument> {
        let row = self.kind().0;
        let operands = row.operands.iter().enumerate().map(move |(index, operand)| match operand.arity {
            Arity::Many if self == Self::Assume => IntrinsicArgument::Rest(index),
            Arity::Many => IntrinsicArgument::PassThrough(index),
            _ => IntrinsicArgument::Operand(index),
        });
        let attrs = row.attrs.iter().filter(|info| info.name != key_name::ALIGNMENT).map(|info| {
            let metadata = METADATA.iter().find(|row| row.0 == info.name);
            metadata.map_or(IntrinsicArgument::Immediate(info.name), |row| IntrinsicArgument::Metadata(row.0, row.1))
        });
        // These two have their size before their pointer.
        let leading = row.operands.len() - usize::from(matches!(self, Self::InvariantStart | Self::InvariantEnd));
        operands.clone().take(leading).chain(attrs).chain(operands.skip(leading))
    }

    /// The argument of the call that has an `align` attribute for the op's sake.
    pub(crate) fn aligned_argument(self) -> Option<(usize, Alignment)> {
        match self {
            Self::MaskedLoad | Self::MaskedGather => Some((0, Alignment::Stated)),
            Self::MaskedStore | Self::MaskedScatter => Some((1, Alignment::Stated)),
            Self::MatrixColumnMajorLoad => Some((0, Alignment::OfElement)),
            Self::MatrixColumnMajorStore => Some((1, Alignment::OfElement)),
            _ => None,
        }
    }

    /// Whether the call is `strictfp`.
    pub(crate) fn is_constrained(self) -> bool {
        self.kind().attr("fpExceptionBehavior").is_some()
    }
}
