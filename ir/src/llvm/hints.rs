//! All that a module can do without and still be the same program, each with the reason.
//!
//! Only this file makes a [`Hint`], and only a hint can be [counted as lost](super::losses). The lists
//! also say what the program needs the rest of LLVM's own names for, which a refusal then quotes.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// A kind of thing that may be left out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hint(Cow<'static, str>);

impl Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

const fn hint(name: &'static str) -> Hint {
    Hint(Cow::Borrowed(name))
}

// No linker or processor sees these names and orders.
pub(crate) const LOCAL_NAME: Hint = hint("name of a value or block");
pub(crate) const UNNAMED_GLOBAL: Hint = hint("lack of a name, on a global");
pub(crate) const UNNAMED_STRUCT: Hint = hint("lack of a name, on a struct type");
pub(crate) const PHI_ORDER: Hint = hint("order of a phi's inputs");

// Each only allows LLVM something, and what it does without them was allowed before.
pub(crate) const SAME_SIGN: Hint = hint("'samesign'");
pub(crate) const IN_RANGE: Hint = hint("'inrange'");
pub(crate) const FAST_MATH: Hint = hint("fast-math flags");
pub(crate) const TAIL_MARKER: Hint = hint("tail-call marker of an intrinsic");
pub(crate) const LOCAL_ALIAS: Hint = hint("'dso_local' on an alias");

// These choose between ways to do the same work.
pub(crate) const USE_ORDER: Hint = hint("order of a value's uses");
pub(crate) const LOOP_PROPERTY: Hint = hint("loop property");
pub(crate) const WEIGHTS_ORIGIN: Hint = hint("origin of branch weights");
pub(crate) const FUNCTION_TO_IMPORT: Hint = hint("function to import, in an entry count");

/// The same number, with more said about the pointer's escape.
pub(crate) const PTR_TO_ADDR: Hint = hint("'ptrtoaddr', which becomes 'ptrtoint'");
/// LLVM derives it from the module again, on request.
pub(crate) const LTO_SUMMARY: Hint = hint("LTO summary");
/// The code never runs.
pub(crate) const UNREACHABLE_OPERAND: Hint = hint("operand that unreachable code uses before its definition");
/// The constraints alone say where its operands go.
pub(crate) const ASSEMBLY_CONVENTION: Hint = hint("calling convention of inline assembly");
/// It labels the object file, and tells local functions apart in profiles.
pub(crate) const SOURCE_FILENAME: Hint = hint("name of the source file");
/// The same summary wins where modules are linked.
pub(crate) const SUMMARY_BEHAVIOR: Hint = hint("behaviour of module flag 'ProfileSummary', which becomes 'override'");
/// LLVM reads it only while it splits a coroutine, and this function is not one that is still to be split.
pub(crate) const SPLIT_COROUTINE: Hint = hint("'!coro.outside.frame' metadata");
/// LLVM reads it only while it adds the counters, and this module has them.
pub(crate) const COVERAGE_FILES: Hint = hint("operand of '!llvm.gcov'");

/// Debug info describes the program to a debugger, and LLVM must compile the same code without it.
pub(crate) fn debug_info(what: impl Into<Cow<'static, str>>) -> Hint {
    Hint(what.into())
}

/// A construct that the table in `versions` lists as a hint, where its row has the reason.
pub(crate) fn of_other_version(what: impl Display) -> Hint {
    Hint(what.to_string().into())
}

/// An attribute of another dialect, which LLVM never sees.
pub(crate) fn foreign_attribute(key: &str) -> Hint {
    Hint(format!("attribute '{key}'").into())
}

/// An attribute of a call whose effect the caller has shown to come from elsewhere too, such as the callee.
pub(crate) fn redundant_call_attribute(name: &str) -> Hint {
    Hint(format!("call attribute '{name}'").into())
}

/// The section of a function that is only declared. Its definition decides where it goes, except that
/// BPF finds a kernel's functions by their section, and x86-64 reaches `.ltext` with longer calls.
pub(crate) fn declared_section(section: &[u8], triple: &str) -> Result<Hint, String> {
    if triple.starts_with("bpf") || section == b".ksyms" || section.starts_with(b".ltext") {
        return Err("the section of a declaration (it decides how the function is reached)".into());
    }
    Ok(hint("section of a declaration"))
}

/// The width of a module flag's integer, which becomes `i32`.
pub(crate) fn flag_width(key: &str) -> Result<Hint, String> {
    // LLVM reads and links the first as a number of any width, and its reader narrows the second again.
    if !["debug-info-assignment-tracking", "Objective-C Garbage Collection"].contains(&key) {
        return Err(format!("the type of module flag '{key}' (linking may compare it with that of other modules)"));
    }
    Ok(Hint(format!("type of module flag '{key}', which becomes i32").into()))
}

/// A module flag. The error, here and below, names what cannot be left out and says why.
pub(crate) fn module_flag(key: &str) -> Result<Hint, String> {
    MODULE_FLAGS.check(key).map_err(|why| format!("the value of module flag '{key}' ({why})"))?;
    Ok(Hint(format!("module flag '{key}'").into()))
}

/// An operand of named metadata.
pub(crate) fn named_metadata(name: &str) -> Result<Hint, String> {
    NAMED_METADATA.check(name).map_err(|why| format!("the named metadata '!{name}' ({why})"))?;
    Ok(Hint(format!("operand of '!{name}'").into()))
}

/// The metadata of `kind` on an instruction or a global.
pub(crate) fn attachment(kind: &str) -> Result<Hint, String> {
    ATTACHMENTS.check(kind).map_err(|why| format!("'!{kind}' metadata ({why})"))?;
    Ok(Hint(format!("'!{kind}' metadata").into()))
}

/// An attribute of an argument or a result.
pub(crate) fn parameter_attribute(name: &str) -> Result<Hint, String> {
    PARAMETER_ATTRIBUTES.check(name).map_err(|why| format!("the parameter attribute '{name}' ({why})"))?;
    Ok(Hint(format!("parameter attribute '{name}'").into()))
}

/// A function attribute on a call, which is the op `op`.
pub(crate) fn call_attribute(name: &str, op: &str) -> Result<Hint, String> {
    CALL_ATTRIBUTES.check(name).map_err(|why| format!("the attribute '{name}' on '{op}' ({why})"))?;
    Ok(redundant_call_attribute(name))
}

/// Whether [`parameter_attribute`] would give a hint.
pub(crate) fn is_parameter_hint(name: &str) -> bool {
    PARAMETER_ATTRIBUTES.check(name).is_ok()
}

/// Whether [`call_attribute`] would give a hint.
pub(crate) fn is_call_hint(name: &str) -> bool {
    CALL_ATTRIBUTES.check(name).is_ok()
}

/// Whether the program can do without something, and if not, why.
type Verdict = Result<(), &'static str>;

/// The verdicts on the names of one sort of thing.
#[derive(Default)]
struct List {
    names: FxHashMap<&'static str, Verdict>,
    prefixes: Vec<(&'static str, Verdict)>,
}

impl List {
    /// Adds `names`, which commas divide. One that ends in `*` stands for all that start like it.
    fn add(mut self, names: &'static str, verdict: Verdict) -> Self {
        for name in names.split(',').map(str::trim) {
            match name.strip_suffix('*') {
                Some(prefix) => self.prefixes.push((prefix, verdict)),
                None => self.names.extend([(name, verdict)]),
            }
        }
        self
    }

    fn hints(self, names: &'static str) -> Self {
        self.add(names, Ok(()))
    }

    fn needed(self, why: &'static str, names: &'static str) -> Self {
        self.add(names, Err(why))
    }

    fn check(&self, name: &str) -> Verdict {
        let by_prefix = || self.prefixes.iter().find(|row| name.starts_with(row.0)).map(|row| row.1);
        self.names.get(name).copied().or_else(by_prefix).unwrap_or(Err("it is not known to be a hint"))
    }
}

static ATTACHMENTS: LazyLock<List> = LazyLock::new(|| {
    List::default()
        // Promises about values. Without them LLVM assumes less.
        .hints("align, callback, callees, dereferenceable, dereferenceable_or_null, nonnull, noundef, range")
        .hints("vcall_visibility")
        // Promises about memory, likewise.
        .hints("alias.scope, captures, invariant.group, invariant.load, noalias, noalias.addrspace, nofree")
        .hints("llvm.access.group, llvm.mem.parallel_loop_access, tbaa, tbaa.struct")
        .hints("amdgpu.no.fine.grained.*, amdgpu.no.remote.memory*, amdgpu.noclobber, amdgpu.uniform")
        // Permission to be less exact, less ordered or earlier. The strict way is still right.
        .hints("fpmath, mmra, amdgpu.ignore.denormal.mode")
        .hints("clang.arc.copy_on_escape, clang.arc.no_objc_arc_exceptions, clang.imprecise_release")
        // Profiles and tuning, which choose between ways to do the same work.
        .hints("callsite, irr_loop, llvm.loop, make.implicit, memprof, nontemporal, prof, section_prefix")
        .hints("unpredictable, PGOFuncName, PGOName, vec_type_hint, work_group_size_hint")
        .hints("amdgpu.last.use, falkor.strided.access")
        // For debuggers and messages.
        .hints("annotation, dbg, DIAssignID, heapallocsite, srcloc, thinlto_src_file, thinlto_src_module")
        // It spares a sanitizer's own code the checks of a sanitizer that is added later.
        .hints("nosanitize")
        .needed("it decides where virtual and checked calls may go", "type")
        .needed("checked calls compare it", "func_sanitize, kcfi_type")
        .needed("it tells the linker what to keep", "associated, exclude, implicit.ref")
        .needed("it decides how the symbol is named or reached", "absolute_symbol, rename")
        .needed("the object file records it", "callee_type, llvm.preserve.access.index, pcsections")
        .needed("it chooses the heap", "alloc_token")
        .needed("it keeps a variable out of a coroutine's frame", "coro.outside.frame")
        .needed("kernels are launched by it", "intel_reqd_sub_group_size, kernel_arg_*, reqd_work_group_size")
});

static PARAMETER_ATTRIBUTES: LazyLock<List> = LazyLock::new(|| {
    List::default()
        // Promises about the value. Without them LLVM assumes less. The `align` of an intrinsic that would
        // then assume its type's alignment is not one, and the caller must keep it.
        .hints("align, dereferenceable, dereferenceable_or_null, nofpclass, nonnull, noundef, range, returned")
        // Promises about what is done with it, likewise.
        .hints("allocalign, allocptr, captures, dead_on_return, dead_on_unwind, initializes, noalias, nocapture")
        .hints("nofree, readnone, readonly, writable, writeonly")
        // LLVM's own table of intrinsics says it again.
        .hints("immarg")
        .needed("it says how the value is passed", "alignstack, byref, byval, inalloca, inreg, nest, preallocated")
        .needed("it says how the value is passed", "noext, signext, sret, swiftasync, swifterror, swiftself, zeroext")
        .needed("it says what the pointer is to", "elementtype")
});

static CALL_ATTRIBUTES: LazyLock<List> = LazyLock::new(|| {
    const INSTRUMENTS: &str = "it steers instrumentation";
    List::default()
        // Promises about the callee. Without them LLVM assumes less.
        .hints("allockind, allocsize, builtin, coro_elide_safe, memory, mustprogress, nocallback, nofree, norecurse")
        .hints("nocreateundeforpoison, nodivergencesource, noreturn, nosync, nounwind, speculatable, willreturn")
        .hints("alloc-family, alloc-variant-zeroed, amdgpu-no-*, llvm.assume, vector-function-abi-variant")
        // Tuning, which chooses between ways to do the same work.
        .hints("alwaysinline, cold, hot, inlinehint, memprof, minsize, noinline, nomerge, optdebug, optforfuzzing")
        .hints("optnone, optsize, call-inline-cost, call-threshold-bonus, function-inline-*, inline-remark")
        // These steer the code of a body, and LLVM reads them only from the function that has the body.
        .hints("naked, noimplicitfloat, noredzone, ssp, sspreq, sspstrong, uwtable, vscale_range")
        .hints("target-cpu, target-features, tune-cpu, frame-pointer, min-legal-vector-width, prefer-vector-width")
        .hints("disable-tail-calls, no-builtin-*, no-builtins, no-jump-tables, split-stack, use-soft-float")
        .hints("stack-protector-buffer-size, amdgpu-flat-work-group-size, uniform-work-group-size")
        .hints("denormal-fp-math*, less-precise-fpmad, no-infs-fp-math, no-nans-fp-math, no-signed-zeros-fp-math")
        .hints("no-trapping-math, unsafe-fp-math, approx-func-fp-math, correctly-rounded-divide-sqrt-fp-math")
        .hints("branch-protection-pauth-lr, branch-target-enforcement, guarded-control-stack, sign-return-address*")
        .hints("loader-replaceable, no-inline-line-tables, profile-sample-accurate, use-sample-profile")
        .needed("it limits how the call is optimised", "convergent, nobuiltin, noduplicate, returns_twice, strictfp")
        .needed("it limits how the call is optimised", "null_pointer_is_valid")
        .needed("it says how the call is made", "alignstack, nocf_check, nonlazybind, preallocated, trap-func-name")
        .needed("it says how the call is made", "aarch64_*, cmse_nonsecure_call, fn_ret_thunk_extern, jumptable")
        .needed("it says how the call is made", "no_callee_saved_registers, no_caller_saved_registers")
        .needed("it steers patching", "allow_direct_access_in_hot_patch_function, hybrid_patchable")
        .needed("it steers patching", "marked_for_windows_hot_patching")
        .needed("it steers the splitting of coroutines", "coro_only_destroy_when_complete, presplitcoroutine")
        .needed(INSTRUMENTS, "disable_sanitizer_instrumentation, noprofile, nosanitize_*, sanitize_*, skipprofile")
        .needed(INSTRUMENTS, "safestack, shadowcallstack, speculative_load_hardening")
});

static NAMED_METADATA: LazyLock<List> = LazyLock::new(|| {
    List::default()
        // A record of how the module was made.
        .hints("llvm.commandline, llvm.ident, nvvmir.version, opencl.ocl.version, opencl.spir.version")
        // For debuggers, and for tests of debug info.
        .hints("llvm.dbg.cu, llvm.debugify, llvm.mir.debugify")
        // A promise about what can be `errno`. Without it LLVM assumes less.
        .hints("llvm.errno.tbaa")
        // Older LLVMs wrote it, and nothing reads it now.
        .hints("llvm.asan.globals")
        .needed("the linker reads it", "aliases, cfi.functions, llvm.dependent-libraries, llvm.linker.options, symvers")
        .needed("the object file records it", "amdgpu.pal.*, llvm.embedded.objects, llvm.pseudo_probe_desc")
        .needed("it names the files for coverage counters that are still to be added", "llvm.gcov")
        .needed("kernels are launched by it", "nvvm.annotations, omp_offload.info, opencl.kernels")
});

static MODULE_FLAGS: LazyLock<List> = LazyLock::new(|| {
    List::default()
        // Profiles, which choose between ways to do the same work.
        .hints("CG Profile, CSProfileSummary, ProfileSummary")
        // It labels the object file. The linker labels the program from its own options.
        .hints("SDK Version, darwin.target_variant.SDK Version")
        // It labels the object file. Each function has its own `target-features`.
        .hints("riscv-isa")
        // It demands the value that the flag `StrictVTablePointers` has, and linking compares that anyway.
        .hints("StrictVTablePointersRequirement")
});
