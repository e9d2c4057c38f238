//! The table of the LLVM dialect's ops. Attributes have the names that MLIR gives them.
//!
//! Beside the attributes of its row, an instruction or global has its metadata
//! [attachments](super::attachment). An unmarked module may also have MLIR's own attributes for
//! metadata and for function attributes, which making it explicit rewrites.

use super::enums::*;
use super::{checks as check, global_checks, key, key_name, syntax as custom};
use crate::{Enumeration, OpRef, Spec, Traits, Type as Ty, Value};

const fn pure(syntax: &'static str) -> Spec {
    Spec::syntax(syntax).with(Traits::PURE)
}

const fn constant(syntax: &'static str) -> Spec {
    pure(syntax).with(Traits::CONSTANT).check(check::constant)
}

const fn top_level(syntax: &'static str) -> Spec {
    Spec::syntax(syntax).with(Traits::TOP_LEVEL)
}

const fn global(syntax: &'static str) -> Spec {
    top_level(syntax).with(Traits::SYMBOL.union(Traits::ISOLATED)).more_attrs(GLOBAL).check(global_checks::global)
}

const fn debug_record(syntax: &'static str) -> Spec {
    Spec::syntax(syntax).with(Traits::DEBUG_RECORD).custom(&custom::TRACKED).check(check::debug_record)
}

const fn call(syntax: &'static str) -> Spec {
    Spec::syntax(syntax).custom(&custom::CALL).more_attrs(CALL).check(check::call)
}

const INT: Spec = pure("%lhs , %rhs attrs : :result").check(check::int_arithmetic);
const WRAPPING: Spec =
    pure("%lhs , %rhs { overflow ~< $overflowFlags > } attrs : :result").check(check::int_arithmetic);
const EXACT: Spec = pure("exact?isExact %lhs , %rhs attrs : :result").check(check::int_arithmetic);
const FLOAT: Spec = pure("%lhs , %rhs attrs : :result").check(check::float_arithmetic);
const CAST: Spec = pure(
    "nneg?nonNeg %arg { overflow ~< $overflowFlags > } { dereferenceable ~ $dereferenceable } attrs : :arg to :result",
)
.check(check::cast);
const COMPARE: Spec =
    pure("samesign?sameSign $\"predicate %lhs , %rhs attrs : :lhs").infer(check::comparison_type).check(check::compare);
const PAD: Spec = Spec::syntax("within %parent [ { %args : :args } ] attrs")
    .with(Traits::PAD)
    .infer(check::token_type)
    .check(check::pad);
const VARIABLE: Spec = debug_record("$varInfo { $locationExpr } = @ attrs");

crate::shared_attrs! {
    keys shared_keys;
    /// What functions, globals, aliases and ifuncs all have.
    GLOBAL {
        linkage?: Enum(Linkage::table) as LINKAGE,
        visibility_?: Enum(Visibility::table) as VISIBILITY,
        unnamed_addr?: Enum(UnnamedAddr::table) as UNNAMED_ADDR,
        dso_local?: Unit as DSO_LOCAL,
        dll_storage?: Enum(DllStorage::table) as DLL_STORAGE,
        thread_local_?: Unit as THREAD_LOCAL,
        tls_model?: Enum(TlsModel::table) as TLS_MODEL,
        addr_space?: Int(Ty::I32) as ADDR_SPACE,
        partition?: String as PARTITION,
        sanitizer?: Enum(Sanitizers::table) as SANITIZER,
        section?: String as SECTION,
        alignment?: Int(Ty::I64) as ALIGNMENT,
        comdat?: Any as COMDAT,
        sym_visibility?: String as SYM_VISIBILITY,
    }
    /// What every kind of call has; see [`Call`](super::Call).
    CALL {
        callee?: Symbol as CALLEE,
        var_callee_type?: Type as VAR_CALLEE_TYPE,
        CConv?: Enum(CConv::table) as CALLING_CONVENTION,
        fastmathFlags?: Enum(FastMath::table) as FAST_MATH,
        arg_attrs?: Array as ARG_ATTRS,
        res_attrs?: Array as RES_ATTRS,
        passthrough?: Array as PASSTHROUGH,
        memory_effects?: Record("llvm.memory_effects") as MEMORY_EFFECTS,
        op_bundle_tags?: Array as OP_BUNDLE_TAGS,
        op_bundle_sizes?: Ints(Ty::I32) as OP_BUNDLE_SIZES,
        asm_string?: String as ASM_STRING,
        constraints?: String as CONSTRAINTS,
        has_side_effects?: Unit as HAS_SIDE_EFFECTS,
        is_align_stack?: Unit as IS_ALIGN_STACK,
        can_unwind?: Unit as CAN_UNWIND,
        asm_dialect?: Enum(AsmDialect::table) as ASM_DIALECT,
    }
}

crate::dialect! {
    /// The ops of the LLVM dialect, apart from those for single intrinsics.
    pub enum LlvmOp in "llvm", view LlvmView, builder LlvmBuilder, keys row_keys {
        Func func "func" () -> Zero {
            sym_name: Symbol as SYM_NAME,
            function_type: Type as FUNCTION_TYPE,
            CConv?: Enum(CConv::table),
            arg_attrs?: Array,
            res_attrs?: Array,
            passthrough?: Array,
            memory_effects?: Record("llvm.memory_effects"),
            personality?: Any as PERSONALITY,
            prefix?: Any as PREFIX,
            prologue?: Any as PROLOGUE,
            garbageCollector?: String as GARBAGE_COLLECTOR,
            vscale_range?: Record("llvm.vscale_range") as VSCALE_RANGE,
            denormal_fpenv?: Record("llvm.denormal_fpenv") as DENORMAL_ENV,
            prefalign?: Int(Ty::I64) as PREFERRED_ALIGNMENT,
        } = global("{ $linkage } { $visibility_ } { $unnamed_addr } { $CConv } $sym_name @ { comdat ~( $comdat ) } \
                attributes region")
            .custom(&custom::SIGNATURE);
        Global global "mlir.global" () -> Zero {
            sym_name: Symbol,
            global_type: Type as GLOBAL_TYPE,
            value?: Any as VALUE,
            constant?: Unit as CONSTANT,
            externally_initialized?: Unit as EXTERNALLY_INITIALIZED,
            code_model?: Enum(CodeModel::table) as CODE_MODEL,
            target_specific_attrs?: Array as TARGET_SPECIFIC_ATTRS,
        } = global("$linkage { $visibility_ } thread_local?thread_local_ { $unnamed_addr } constant?constant \
                $sym_name ~( { $value } ) { comdat ~( $comdat ) } attrs @ region")
            .custom(&custom::GLOBAL_TYPE);
        Alias alias "mlir.alias" () -> Zero {
            sym_name: Symbol,
            alias_type: Type as ALIAS_TYPE,
            value?: Any,
        } = global("$linkage { $visibility_ } thread_local?thread_local_ { $unnamed_addr } $sym_name \
                { ~( $value ) } attrs : $alias_type region");
        IFunc ifunc "mlir.ifunc" () -> Zero {
            sym_name: Symbol,
            i_func_type: Type as IFUNC_TYPE,
            resolver: Any as RESOLVER,
            resolver_type: Type as RESOLVER_TYPE,
            address_space?: Int(Ty::I32) as IFUNC_ADDR_SPACE,
        } = top_level("$linkage { $visibility_ } { $unnamed_addr } $sym_name : $i_func_type , $resolver_type \
                $resolver attrs")
            .with(Traits::SYMBOL).more_attrs(GLOBAL).check(global_checks::global);
        Comdat comdat "comdat" () -> Zero { sym_name: Symbol }
            = top_level("$sym_name region attrs")
                .with(Traits::SYMBOL.union(Traits::ISOLATED).union(Traits::SYMBOL_TABLE)).check(global_checks::comdat);
        ComdatSelector comdat_selector "comdat_selector" () -> Zero {
            sym_name: LocalName,
            comdat: Enum(ComdatKind::table) as SELECTION,
        } = Spec::syntax("$sym_name $comdat attrs");
        AccessGroups access_groups "metadata" () -> Zero { sym_name: Symbol }
            = top_level("$sym_name region attrs")
                .with(Traits::SYMBOL.union(Traits::ISOLATED).union(Traits::SYMBOL_TABLE))
            .check(super::records::check_access_groups);
        AccessGroup access_group "access_group" () -> Zero { sym_name: LocalName } = Spec::syntax("$sym_name attrs");
        ModuleFlags module_flags "module_flags" () -> Zero { flags: Array as FLAGS }
            = top_level("$flags attrs").check(super::module_flags::check);
        NamedMetadata named_metadata "named_metadata" () -> Zero {
            metadata_name: String as METADATA_NAME,
            nodes: Array as NODES,
        } = top_level("$metadata_name $nodes attrs").check(global_checks::named_metadata);
        LinkerOptions linker_options "linker_options" () -> Zero { options: Array as OPTIONS }
            = top_level("$options attrs");
        GlobalCtors global_ctors "mlir.global_ctors" () -> Zero {
            ctors: Array as CTORS,
            priorities: Array as PRIORITIES,
            data: Array as DATA,
        } = top_level("ctors = $ctors , priorities = $priorities , data = $data attrs");
        GlobalDtors global_dtors "mlir.global_dtors" () -> Zero {
            dtors: Array as DTORS,
            priorities: Array,
            data: Array,
        } = top_level("dtors = $dtors , priorities = $priorities , data = $data attrs");

        Constant constant "mlir.constant" () -> Typed { value: Any } = constant("~( $value ) attrs : :result");
        AddressOf address_of "mlir.addressof" () -> Typed { global_name: Symbol as GLOBAL_NAME }
            = constant("$global_name attrs : :result");
        Zero zero "mlir.zero" () -> Typed {} = constant("attrs : :result");
        Undef undef "mlir.undef" () -> Typed {} = constant("attrs : :result");
        Poison poison "mlir.poison" () -> Typed {} = constant("attrs : :result");
        NoneToken none_token "mlir.none" () -> Typed {} = constant("attrs : :result");
        BlockAddress block_address "blockaddress" () -> Typed {
            block_addr: Record("llvm.blockaddress") as BLOCK_ADDR,
        } = constant("$block_addr attrs : :result");
        DsoLocalEquivalent dso_local_equivalent "dso_local_equivalent" () -> Typed {
            function_name: Symbol as FUNCTION_NAME,
        } = constant("$function_name attrs : :result");
        BlockTag block_tag "blocktag" () -> Zero { tag: Record("llvm.blocktag") as TAG }
            = Spec::syntax("$tag attrs").with(Traits::LABEL).check(check::block_tag);
        MetadataAsValue metadata_as_value "mlir.metadata_as_value" (values*) -> One {
            metadata?: Any as METADATA,
            arg_list?: Unit as ARG_LIST,
        } = pure("@ attrs")
                .custom(&custom::TRACKED).with(Traits::DEBUG_RECORD).infer(check::metadata_type)
                .check(check::debug_record);

        Return ret "return" (values*) -> Zero {}
            = Spec::syntax("attrs { %values : :values }").terminator(0, 0).check(check::ret).opcode("ret");
        Br br "br" () [dest] -> Zero {} = Spec::syntax("^ attrs").terminator(1, 1).opcode("br");
        CondBr cond_br "cond_br" (condition) [if_true, if_false] -> Zero {
            branch_weights?: Ints(Ty::I32) as BRANCH_WEIGHTS,
        } = Spec::syntax("%condition { weights ~( $branch_weights ) } , ^ , ^ attrs")
                .terminator(2, 2).check(check::cond_br).opcode("br");
        Switch _ "switch" (value) [default, cases*] -> Zero { case_values?: Any as CASE_VALUES }
            = Spec::syntax("%value : :value , ^ @ attrs")
                .custom(&custom::CASES).terminator(1, u32::MAX).check(check::switch).opcode("switch");
        IndirectBr indirect_br "indirectbr" (addr) [dests*] -> Zero {}
            = Spec::syntax("%addr : :addr , [ ^* ] attrs")
                .terminator(0, u32::MAX).check(check::first_is_pointer).opcode("indirectbr");
        Invoke invoke_indirect "invoke" (operands*) [normal, unwind] -> Optional {}
            = call("{ $CConv } @").terminator(2, 2).with(Traits::FALLIBLE).opcode("invoke");
        Resume resume "resume" (value) -> Zero {} = Spec::syntax("%value attrs : :value").terminator(0, 0)
                .opcode("resume");
        Unreachable unreachable "unreachable" () -> Zero {} = Spec::syntax("attrs").terminator(0, 0)
                .opcode("unreachable");
        CleanupRet cleanup_ret "cleanupret" (pad) [unwind*] -> Zero {}
            = Spec::syntax("from %pad { unwind ^ } attrs").terminator(0, 1).check(check::pad).opcode("cleanupret");
        CatchRet catch_ret "catchret" (pad) [dest] -> Zero {}
            = Spec::syntax("from %pad to ^ attrs").terminator(1, 1).check(check::pad).opcode("catchret");
        CatchSwitch catch_switch "catchswitch" (parent) [dests*] -> One {
            has_unwind_dest?: Unit as HAS_UNWIND_DEST,
        } = Spec::syntax("within %parent { unwind?has_unwind_dest ^ } [ ^* ] attrs").terminator(1, u32::MAX)
                .with(Traits::PAD).infer(check::token_type).check(check::pad).opcode("catchswitch");
        CallBr call_br "callbr" (operands*) [fallthrough, indirect*] -> Optional {}
            = call("{ $CConv } @").terminator(1, u32::MAX).opcode("callbr");

        FNeg fneg "fneg" (operand) -> One { fastmathFlags?: Enum(FastMath::table) }
            = pure("%operand attrs : :result").check(check::float_arithmetic).opcode("fneg");
        Add add "add" (lhs, rhs) -> One { overflowFlags?: Enum(Overflow::table) as OVERFLOW } = WRAPPING.opcode("add");
        FAdd fadd "fadd" (lhs, rhs) -> One { fastmathFlags?: Enum(FastMath::table) } = FLOAT.opcode("fadd");
        Sub sub "sub" (lhs, rhs) -> One { overflowFlags?: Enum(Overflow::table) } = WRAPPING.opcode("sub");
        FSub fsub "fsub" (lhs, rhs) -> One { fastmathFlags?: Enum(FastMath::table) } = FLOAT.opcode("fsub");
        Mul mul "mul" (lhs, rhs) -> One { overflowFlags?: Enum(Overflow::table) } = WRAPPING.opcode("mul");
        FMul fmul "fmul" (lhs, rhs) -> One { fastmathFlags?: Enum(FastMath::table) } = FLOAT.opcode("fmul");
        UDiv udiv "udiv" (lhs, rhs) -> One { isExact?: Unit as EXACT } = EXACT.opcode("udiv");
        SDiv sdiv "sdiv" (lhs, rhs) -> One { isExact?: Unit } = EXACT.opcode("sdiv");
        FDiv fdiv "fdiv" (lhs, rhs) -> One { fastmathFlags?: Enum(FastMath::table) } = FLOAT.opcode("fdiv");
        URem urem "urem" (lhs, rhs) -> One {} = INT.opcode("urem");
        SRem srem "srem" (lhs, rhs) -> One {} = INT.opcode("srem");
        FRem frem "frem" (lhs, rhs) -> One { fastmathFlags?: Enum(FastMath::table) } = FLOAT.opcode("frem");
        Shl shl "shl" (lhs, rhs) -> One { overflowFlags?: Enum(Overflow::table) } = WRAPPING.opcode("shl");
        LShr lshr "lshr" (lhs, rhs) -> One { isExact?: Unit } = EXACT.opcode("lshr");
        AShr ashr "ashr" (lhs, rhs) -> One { isExact?: Unit } = EXACT.opcode("ashr");
        And and "and" (lhs, rhs) -> One {} = INT.opcode("and");
        Or or "or" (lhs, rhs) -> One { isDisjoint?: Unit as DISJOINT }
            = pure("disjoint?isDisjoint %lhs , %rhs attrs : :result").check(check::int_arithmetic).opcode("or");
        Xor xor "xor" (lhs, rhs) -> One {} = INT.opcode("xor");

        Alloca alloca "alloca" (count) -> Typed {
            elem_type: Type as ELEM_TYPE,
            alignment?: Int(Ty::I64),
            inalloca?: Unit as INALLOCA,
            swifterror?: Unit as SWIFTERROR,
        } = Spec::syntax("inalloca?inalloca %count x $elem_type attrs : :signature").check(check::alloca)
                .opcode("alloca");
        Load load "load" (addr) -> Typed {
            alignment?: Int(Ty::I64),
            volatile_?: Unit as VOLATILE,
            ordering?: Enum(Ordering::table) as ORDERING,
            syncscope?: String as SYNCSCOPE,
            invariant?: Unit as INVARIANT,
            invariantGroup?: Unit as INVARIANT_GROUP,
            dereferenceable?: Record("llvm.dereferenceable") as DEREFERENCEABLE,
        } = Spec::syntax("volatile?volatile_ %addr { atomic { syncscope ~( $syncscope ) } $ordering } \
                invariant?invariant invariant_group?invariantGroup { dereferenceable ~ $dereferenceable } attrs : \
                :addr -> :result")
            .check(check::memory).opcode("load");
        Store store "store" (value, addr) -> Zero {
            alignment?: Int(Ty::I64), volatile_?: Unit, ordering?: Enum(Ordering::table), syncscope?: String,
            invariantGroup?: Unit
        } = Spec::syntax("volatile?volatile_ %value , %addr { atomic { syncscope ~( $syncscope ) } $ordering } \
                invariant_group?invariantGroup attrs : :value , :addr")
            .check(check::memory).opcode("store");
        GetElementPtr gep "getelementptr" (base, indices*) -> Typed {
            elem_type: Type,
            rawConstantIndices?: Ints(Ty::I32) as CONSTANT_INDICES,
            noWrapFlags?: Enum(GepFlags::table) as NO_WRAP,
            inrange?: Array as INRANGE,
        } = pure("{ $noWrapFlags } %base ~[ @ ] attrs : :signature , $elem_type")
                .custom(&custom::GEP_INDICES).check(check::gep).opcode("getelementptr");
        Fence fence "fence" () -> Zero { ordering: Enum(Ordering::table), syncscope?: String }
            = Spec::syntax("{ syncscope ~( $syncscope ) } $ordering attrs").check(check::fence).opcode("fence");
        CmpXchg cmpxchg "cmpxchg" (addr, expected, value) -> One {
            success_ordering: Enum(Ordering::table) as SUCCESS_ORDERING,
            failure_ordering: Enum(Ordering::table) as FAILURE_ORDERING,
            alignment?: Int(Ty::I64),
            syncscope?: String,
            weak?: Unit as WEAK,
            volatile_?: Unit,
        } = Spec::syntax("weak?weak volatile?volatile_ %addr , %expected , %value { syncscope ~( $syncscope ) } \
                $success_ordering $failure_ordering attrs : :addr , :value")
            .infer(check::cmpxchg_type).check(check::memory).opcode("cmpxchg");
        AtomicRmw atomic_rmw "atomicrmw" (addr, value) -> One {
            bin_op: Enum(AtomicBinOp::table) as BIN_OP,
            ordering: Enum(Ordering::table),
            alignment?: Int(Ty::I64),
            syncscope?: String,
            volatile_?: Unit,
            elementwise?: Unit as ELEMENTWISE,
        } = Spec::syntax("volatile?volatile_ elementwise?elementwise $bin_op %addr , %value \
                { syncscope ~( $syncscope ) } $ordering attrs : :addr , :value")
            .infer(check::second_type).check(check::memory).opcode("atomicrmw");

        Trunc trunc "trunc" (arg) -> Typed { overflowFlags?: Enum(Overflow::table) } = CAST.opcode("trunc");
        ZExt zext "zext" (arg) -> Typed { nonNeg?: Unit as NON_NEG } = CAST.opcode("zext");
        SExt sext "sext" (arg) -> Typed {} = CAST.opcode("sext");
        FpToUi fptoui "fptoui" (arg) -> Typed {} = CAST.opcode("fptoui");
        FpToSi fptosi "fptosi" (arg) -> Typed {} = CAST.opcode("fptosi");
        UiToFp uitofp "uitofp" (arg) -> Typed { nonNeg?: Unit, fastmathFlags?: Enum(FastMath::table) }
            = CAST.opcode("uitofp");
        SiToFp sitofp "sitofp" (arg) -> Typed { fastmathFlags?: Enum(FastMath::table) } = CAST.opcode("sitofp");
        FpTrunc fptrunc "fptrunc" (arg) -> Typed { fastmathFlags?: Enum(FastMath::table) } = CAST.opcode("fptrunc");
        FpExt fpext "fpext" (arg) -> Typed { fastmathFlags?: Enum(FastMath::table) } = CAST.opcode("fpext");
        PtrToInt ptrtoint "ptrtoint" (arg) -> Typed {} = CAST.opcode("ptrtoint");
        PtrToAddr ptrtoaddr "ptrtoaddr" (arg) -> Typed {} = CAST.opcode("ptrtoaddr");
        IntToPtr inttoptr "inttoptr" (arg) -> Typed { dereferenceable?: Record("llvm.dereferenceable") }
            = CAST.opcode("inttoptr");
        Bitcast bitcast "bitcast" (arg) -> Typed {} = CAST.opcode("bitcast");
        AddrSpaceCast addrspacecast "addrspacecast" (arg) -> Typed {} = CAST.opcode("addrspacecast");

        CleanupPad cleanup_pad "cleanuppad" (parent, args*) -> One {} = PAD.opcode("cleanuppad");
        CatchPad catch_pad "catchpad" (parent, args*) -> One {} = PAD.opcode("catchpad");
        ICmp icmp "icmp" (lhs, rhs) -> One {
            predicate: Enum(IntPredicate::table) as INT_PREDICATE,
            sameSign?: Unit as SAME_SIGN,
        } = COMPARE.opcode("icmp");
        FCmp fcmp "fcmp" (lhs, rhs) -> One {
            predicate: Enum(FloatPredicate::table) as FLOAT_PREDICATE,
            fastmathFlags?: Enum(FastMath::table),
        } = COMPARE.opcode("fcmp");
        Call call_indirect "call" (operands*) -> Optional {
            TailCallKind?: Enum(TailCallKind::table) as TAIL_CALL_KIND,
        } = call("{ $CConv } { $TailCallKind } @").opcode("call");
        CallIntrinsic call_intrinsic "call_intrinsic" (operands*) -> Optional {
            intrin: String as INTRINSIC,
            TailCallKind?: Enum(TailCallKind::table),
        } = call("@").opcode("call");
        InlineAsm inline_asm "inline_asm" (operands*) -> Optional {
            tail_call_kind?: Enum(TailCallKind::table) as ASM_TAIL_CALL_KIND,
            operand_attrs?: Array as OPERAND_ATTRS,
        } = Spec::syntax("has_side_effects?has_side_effects is_align_stack?is_align_stack \
                { tail_call_kind = < $tail_call_kind > } { asm_dialect = $asm_dialect } \
                { operand_attrs = $operand_attrs } attrs $asm_string , $constraints %operands : :signature")
                .more_attrs(CALL).check(check::call).opcode("call");
        Select select "select" (condition, if_true, if_false) -> One { fastmathFlags?: Enum(FastMath::table) }
            = pure("%condition , %if_true , %if_false attrs : :condition , :result").check(check::select)
                .opcode("select");
        VaArg va_arg "va_arg" (list) -> Typed {} = Spec::syntax("%list attrs : :signature").opcode("va_arg");
        ExtractElement extract_element "extractelement" (vector, position) -> One {}
            = pure("%vector ~[ %position : :position ] attrs : :vector")
                .infer(check::element_type).check(check::element).opcode("extractelement");
        InsertElement insert_element "insertelement" (vector, value, position) -> One {}
            = pure("%value , %vector ~[ %position : :position ] attrs : :vector")
                .infer(check::first_type).check(check::element).opcode("insertelement");
        ShuffleVector shuffle_vector "shufflevector" (first, second) -> One { mask: Ints(Ty::I32) as MASK }
            = pure("%first , %second $mask attrs : :first").infer(check::shuffle_type).check(check::shuffle)
                .opcode("shufflevector");
        ExtractValue extract_value "extractvalue" (container) -> One { position: Ints(Ty::I64) as POSITION }
            = pure("%container ~ $position attrs : :container")
                .infer(check::member_type).check(check::member).opcode("extractvalue");
        InsertValue insert_value "insertvalue" (container, value) -> One { position: Ints(Ty::I64) }
            = pure("%value , %container ~ $position attrs : :container")
                .infer(check::first_type).check(check::member).opcode("insertvalue");
        LandingPad landing_pad "landingpad" (clauses*) -> Typed { cleanup?: Unit as CLEANUP }
            = Spec::syntax("cleanup?cleanup @ attrs : :result")
                .custom(&custom::CLAUSES).with(Traits::PAD).check(check::landing_pad).opcode("landingpad");
        Freeze freeze "freeze" (value) -> One {} = pure("%value attrs : :value").infer(check::first_type)
                .opcode("freeze");

        DbgValue dbg_value "intr.dbg.value" (values*) -> Zero {
            varInfo: Any as VARIABLE,
            locationExpr?: Any as EXPRESSION,
            metadata?: Any,
            arg_list?: Unit,
        } = VARIABLE;
        DbgDeclare dbg_declare "intr.dbg.declare" (values*) -> Zero {
            varInfo: Any, locationExpr?: Any, metadata?: Any, arg_list?: Unit
        } = VARIABLE;
        DbgDeclareValue dbg_declare_value "intr.dbg.declare_value" (values*) -> Zero {
            varInfo: Any, locationExpr?: Any, metadata?: Any, arg_list?: Unit
        } = VARIABLE;
        DbgAssign dbg_assign "intr.dbg.assign" (values*) -> Zero {
            varInfo: Any,
            locationExpr?: Any,
            metadata?: Any,
            arg_list?: Unit,
            assignId: Any as ASSIGN_ID,
            addressExpr?: Any as ADDRESS_EXPRESSION,
            address?: Any as ADDRESS,
        } = VARIABLE;
        DbgLabel dbg_label "intr.dbg.label" () -> Zero { label: Metadata("llvm.di_label") as LABEL }
            = Spec::syntax("$label attrs").with(Traits::DEBUG_RECORD);
    }
}

/// The unit attributes that stand for one-word flags of instructions, each with LLVM's word.
pub const FLAG_KEYS: [(&str, &str); 10] = [
    (key_name::EXACT, "exact"),
    (key_name::DISJOINT, "disjoint"),
    (key_name::NON_NEG, "nneg"),
    (key_name::SAME_SIGN, "samesign"),
    (key_name::VOLATILE, "volatile"),
    (key_name::WEAK, "weak"),
    (key_name::INALLOCA, "inalloca"),
    (key_name::SWIFTERROR, "swifterror"),
    (key_name::CLEANUP, "cleanup"),
    (key_name::ELEMENTWISE, "elementwise"),
];

/// In `rawConstantIndices`, stands for the next operand.
pub const DYNAMIC_INDEX: i64 = i32::MIN as i64;

/// One index of an `llvm.getelementptr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GepIndex {
    /// An `i32` constant, written in place.
    Constant(i32),
    /// An operand.
    Value(Value),
}

impl<'a> OpRef<'a> {
    /// The op's operands, successors and attributes by name, to `match` on.
    pub fn view(self) -> LlvmView<'a> {
        LlvmView::of(self)
    }

    /// The indices of an `llvm.getelementptr`. Without `rawConstantIndices` all are operands.
    pub fn gep_indices(self) -> impl Iterator<Item = GepIndex> {
        let mut raw = self.attrs().ints(key::CONSTANT_INDICES).unwrap_or(&[]).iter();
        let mut values = self.operands().iter().skip(1);
        std::iter::from_fn(move || match raw.next() {
            Some(&index) if index != DYNAMIC_INDEX => Some(GepIndex::Constant(index as i32)),
            _ => values.next().copied().map(GepIndex::Value),
        })
    }
}
