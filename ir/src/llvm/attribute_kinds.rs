//! The attributes that any LLVM from 19 to 23 defines, as `Attributes.td` lists them, and the values that each takes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{FpClass, MemoryEffects};

/// What one of LLVM's attributes carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Nothing.
    Flag,
    /// An integer.
    Integer,
    /// A type.
    Type,
    /// One range of integers.
    Range,
    /// A list of ranges of 64-bit integers.
    Ranges,
}

const FLAGS: &str = "allocalign allocptr alwaysinline builtin cold convergent coro_elide_safe \
    coro_only_destroy_when_complete dead_on_return dead_on_unwind disable_sanitizer_instrumentation \
    fn_ret_thunk_extern hot hybrid_patchable immarg inlinehint inreg jumptable minsize mustprogress naked nest \
    noalias nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate noext nofree \
    noimplicitfloat noinline nomerge nonlazybind nonnull noprofile norecurse noredzone noreturn nosanitize_bounds \
    nosanitize_coverage nosync noundef nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize \
    presplitcoroutine readnone readonly returned returns_twice safestack sanitize_address sanitize_alloc_token \
    sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime \
    sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack signext skipprofile speculatable \
    speculative_load_hardening ssp sspreq sspstrong strictfp swiftasync swifterror swiftself willreturn writable \
    writeonly zeroext";
const INTEGERS: &str = "align alignstack allockind allocsize captures dereferenceable dereferenceable_or_null memory \
    nofpclass uwtable vscale_range";
const TYPES: &str = "byref byval elementtype inalloca preallocated sret";

/// Those that format 1 does not have. It reads these names in a list as string attributes.
const LATER_FLAGS: &str = "flatten nocapture noipa nooutline";
const LATER_INTEGERS: &str = "denormal_fpenv";

/// Whether LLVM's attribute `name` needs a record in a list, as its name alone is a string attribute.
pub(super) fn is_later(name: &[u8]) -> bool {
    LATER_FLAGS.split(' ').chain(LATER_INTEGERS.split(' ')).any(|later| later.as_bytes() == name)
}

const NAMES: [(Class, &str); 7] = [
    (Class::Flag, LATER_FLAGS),
    (Class::Integer, LATER_INTEGERS),
    (Class::Flag, FLAGS),
    (Class::Integer, INTEGERS),
    (Class::Type, TYPES),
    (Class::Range, "range"),
    (Class::Ranges, "initializes"),
];

/// Groups of attributes of which LLVM's verifier lets a set have only one.
pub(super) const EXCLUSIVE: [&[&str]; 9] = [
    &["alwaysinline", "noinline"],
    &["minsize", "optnone"],
    &["optdebug", "optnone"],
    &["optsize", "optnone"],
    &["signext", "zeroext"],
    &["readnone", "readonly", "writeonly"],
    &["readnone", "readonly", "writable"],
    &["returned", "sret"],
    &["byref", "byval", "inalloca", "nest", "preallocated", "sret"],
];

impl Class {
    /// The class of the attribute that LLVM defines under `name`, if there is one.
    pub fn of(name: &[u8]) -> Option<Self> {
        static CLASSES: LazyLock<FxHashMap<&[u8], Class>> = LazyLock::new(|| {
            let rows =
                |(class, names): (Class, &'static str)| names.split(' ').map(move |name| (name.as_bytes(), class));
            NAMES.into_iter().flat_map(rows).collect()
        });
        CLASSES.get(name).copied()
    }
}

/// What the integer of the attribute `name` should have been, unless it can be `value`.
pub(super) fn integer_mismatch(name: &[u8], value: u64) -> Option<&'static str> {
    let (fits, expected) = match name {
        b"align" => (value.is_power_of_two() && value <= 1 << 32, "a power of 2, up to 2^32"),
        b"alignstack" => (value.is_power_of_two() && value < 1 << 32, "a power of 2, below 2^32"),
        b"allockind" => (value < 1 << 6, "a number of 6 bits"),
        b"captures" => (value < 1 << 8, "a '#llvm.captures'"),
        b"denormal_fpenv" => (value < 1 << 8, "a number of 8 bits"),
        b"dead_on_return" | b"dereferenceable" | b"dereferenceable_or_null" => (value != 0, "a number other than 0"),
        b"memory" => (MemoryEffects::from_number(value).is_some(), "LLVM's number for memory effects"),
        b"nofpclass" => (value != 0 && u32::try_from(value).is_ok_and(is_fp_class), "at least one class"),
        b"uwtable" => (matches!(value, 1 | 2), "1 or 2"),
        _ => return None,
    };
    (!fits).then_some(expected)
}

fn is_fp_class(bits: u32) -> bool {
    <FpClass as crate::Enumeration>::from_value(bits).is_some()
}
