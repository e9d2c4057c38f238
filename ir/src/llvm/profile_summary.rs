//! The `ProfileSummary` module flag: how a profile's counts are distributed.

use crate::llvm::spelling::Reader;
use crate::{Attr, Context, Enumeration, Field, Invalid, Md, Type, enumeration};

enumeration! {
    /// How a profile was gathered.
    pub enum ProfileFormat "" { Sample "SampleProfile" 0, Instr "InstrProf" 1, ContextSensitiveInstr "CSInstrProf" 2 }
}

/// One point of the distribution: the `num_counts` counts of at least `min_count` add up to
/// `cut_off` millionths of the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CutOff {
    /// The share of the total, in millionths.
    pub cut_off: u32,
    /// The least of the counts that make up that share.
    pub min_count: u64,
    /// How many counts make it up.
    pub num_counts: u32,
}

/// The summary of a profile.
///
/// ```
/// use llbridge_ir::Module;
/// use llbridge_ir::llvm::{ProfileFormat, ProfileSummary};
///
/// let mut summary = ProfileSummary::new(ProfileFormat::Instr);
/// summary.total_count = 1000;
/// summary.set_cut_off(990_000, 40, 3).set_cut_off(999_999, 2, 9);
/// let mut module = Module::new();
/// module.set_profile_summary(summary);
/// assert_eq!(module.profile_summary().and_then(|summary| summary.hot_threshold()), Some(40));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileSummary {
    /// How the profile was gathered.
    pub format: ProfileFormat,
    /// The sum of all counts.
    pub total_count: u64,
    /// The greatest count.
    pub max_count: u64,
    /// The greatest count that is not a function's entry count.
    pub max_internal_count: u64,
    /// The greatest entry count.
    pub max_function_count: u64,
    /// How many counts there are.
    pub num_counts: u64,
    /// How many functions have counts.
    pub num_functions: u64,
    /// Not zero if the profile covers only part of the program.
    pub is_partial_profile: Option<u64>,
    /// The share of the program that a partial profile covers.
    pub partial_profile_ratio: Option<f64>,
    /// The distribution, by rising cut-off.
    pub detailed_summary: Vec<CutOff>,
}

/// The keys of a field: in the attribute, and in the metadata.
type Keys = (&'static str, &'static str);

const FORMAT: Keys = ("format", "ProfileFormat");
const COUNTS: [Keys; 6] = [
    ("total_count", "TotalCount"),
    ("max_count", "MaxCount"),
    ("max_internal_count", "MaxInternalCount"),
    ("max_function_count", "MaxFunctionCount"),
    ("num_counts", "NumCounts"),
    ("num_functions", "NumFunctions"),
];
const IS_PARTIAL: Keys = ("is_partial_profile", "IsPartialProfile");
const RATIO: Keys = ("partial_profile_ratio", "PartialProfileRatio");
const DETAILED: Keys = ("detailed_summary", "DetailedSummary");
const CUT_OFF_KEYS: [&str; 3] = ["cut_off", "min_count", "num_counts"];

impl ProfileSummary {
    /// The attribute's name.
    pub const NAME: &str = "llvm.profile_summary";
    /// The module flag's key.
    pub const KEY: &str = "ProfileSummary";
    /// The key of the flag for a context-sensitive profile.
    pub const CONTEXT_SENSITIVE_KEY: &str = "CSProfileSummary";
    /// The cut-off above which LLVM calls a count hot.
    pub const HOT_CUT_OFF: u32 = 990_000;
    /// The cut-off below which LLVM calls a count cold.
    pub const COLD_CUT_OFF: u32 = 999_999;
    /// The cut-off that covers all counts.
    pub const WHOLE: u32 = 1_000_000;

    /// A summary with no counts.
    pub fn new(format: ProfileFormat) -> Self {
        Self::with_counts(format, [0; COUNTS.len()])
    }

    fn with_counts(format: ProfileFormat, counts: [u64; COUNTS.len()]) -> Self {
        let [total_count, max_count, max_internal_count, max_function_count, num_counts, num_functions] = counts;
        Self {
            format,
            total_count,
            max_count,
            max_internal_count,
            max_function_count,
            num_counts,
            num_functions,
            is_partial_profile: None,
            partial_profile_ratio: None,
            detailed_summary: Vec::new(),
        }
    }

    /// The integer fields that are present, in order.
    fn integers(&self) -> impl Iterator<Item = (Keys, u64)> {
        let maxima = [self.total_count, self.max_count, self.max_internal_count, self.max_function_count];
        let counts = maxima.into_iter().chain([self.num_counts, self.num_functions]);
        COUNTS.into_iter().zip(counts).chain(self.is_partial_profile.map(|value| (IS_PARTIAL, value)))
    }

    /// Adds or replaces the entry for `cut_off`, keeping the entries in order.
    pub fn set_cut_off(&mut self, cut_off: u32, min_count: u64, num_counts: u32) -> &mut Self {
        self.detailed_summary.retain(|entry| entry.cut_off != cut_off);
        let index = self.detailed_summary.partition_point(|entry| entry.cut_off < cut_off);
        self.detailed_summary.insert(index, CutOff { cut_off, min_count, num_counts });
        self
    }

    /// Fails if LLVM's optimiser could abort on this summary. Its verifier does not look at one.
    pub fn check(&self) -> Result<(), Invalid> {
        let (entries, cold, whole) = (&self.detailed_summary, Self::COLD_CUT_OFF, Self::WHOLE);
        if !entries.is_sorted_by(|a, b| a.cut_off <= b.cut_off && a.min_count >= b.min_count) {
            return Err(
                "its entries must be in the order of their cut-offs, and their least counts must not rise".into()
            );
        }
        if !entries.last().is_some_and(|last| (cold..=whole).contains(&last.cut_off)) {
            return Err(format!("its last cut-off must be {cold} or {whole}").into());
        }
        Ok(())
    }

    /// The first entry that covers at least `cut_off` millionths of the total.
    pub fn entry_at(&self, cut_off: u32) -> Option<CutOff> {
        self.detailed_summary.iter().copied().find(|entry| entry.cut_off >= cut_off)
    }

    /// The least count among those that make up `cut_off` millionths of the total.
    pub fn min_count_at(&self, cut_off: u32) -> Option<u64> {
        self.entry_at(cut_off).map(|entry| entry.min_count)
    }

    /// The least count that LLVM calls hot.
    pub fn hot_threshold(&self) -> Option<u64> {
        self.min_count_at(Self::HOT_CUT_OFF)
    }

    /// The greatest count that LLVM calls cold.
    pub fn cold_threshold(&self) -> Option<u64> {
        self.min_count_at(Self::COLD_CUT_OFF)
    }

    /// Whether LLVM calls `count` hot.
    pub fn is_hot(&self, count: u64) -> bool {
        self.hot_threshold().is_some_and(|threshold| count >= threshold)
    }

    /// Whether LLVM calls `count` cold.
    pub fn is_cold(&self, count: u64) -> bool {
        self.cold_threshold().is_some_and(|threshold| count <= threshold)
    }

    /// Reads the flag's value; `None` where LLVM would not read it as a summary either.
    pub fn from_node(ctx: &Context, md: Md) -> Option<Self> {
        let mut pairs = ctx.tuple_operands(md)?.iter().map(|&pair| ctx.named_tuple(pair)).peekable();
        let mut next = |(_, key): Keys| {
            let has_key =
                |pair: &Option<(&[u8], &[Field])>| matches!(pair, Some((name, [_])) if *name == key.as_bytes());
            Some(pairs.next_if(has_key)??.1[0])
        };
        let format = ProfileFormat::from_value(ProfileFormat::table().value_of(&ctx[next(FORMAT)?.as_str()?])?)?;
        let mut counts = [0; COUNTS.len()];
        for (count, keys) in counts.iter_mut().zip(COUNTS) {
            *count = ctx.unsigned_operand(next(keys)?)?;
        }
        let mut summary = Self::with_counts(format, counts);
        if let Some(value) = next(IS_PARTIAL) {
            summary.is_partial_profile = Some(ctx.unsigned_operand(value)?);
        }
        if let Some(value) = next(RATIO) {
            summary.partial_profile_ratio = Some(ctx.float_value(value.as_const()?)?);
        }
        for entry in ctx.tuple_operands(next(DETAILED)?.as_node()?)? {
            let triple: [Field; 3] = ctx.tuple_operands(entry.as_node()?)?.try_into().ok()?;
            let [cut_off, min_count, num_counts] = triple.map(|operand| ctx.unsigned_operand(operand));
            let (cut_off, num_counts) = (cut_off?.try_into().ok()?, num_counts?.try_into().ok()?);
            summary.detailed_summary.push(CutOff { cut_off, min_count: min_count?, num_counts });
        }
        pairs.next().is_none().then_some(summary)
    }

    /// The flag's value, as LLVM writes it.
    pub fn to_node(&self, ctx: &Context) -> Md {
        let entries = self.detailed_summary.iter().map(|entry| {
            let narrow = |value: u32| ctx.int_operand(Type::I32, value);
            ctx.tuple([narrow(entry.cut_off), ctx.int_operand(Type::I64, entry.min_count), narrow(entry.num_counts)])
                .into()
        });
        let mut pairs = vec![(FORMAT, ctx.string_operand(self.format.to_string()))];
        pairs.extend(self.integers().map(|(keys, value)| (keys, ctx.int_operand(Type::I64, value))));
        pairs.extend(self.partial_profile_ratio.map(|ratio| (RATIO, Field::Const(ctx.float(Type::F64, ratio)))));
        pairs.push((DETAILED, ctx.tuple(entries).into()));
        ctx.tuple(pairs.into_iter().map(|((_, key), value)| ctx.tuple([ctx.string_operand(key), value]).into()))
    }

    /// Reads `#llvm.profile_summary<...>`, in MLIR 22's spelling or the older one.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Result<Self, Invalid> {
        let keys: Vec<&str> = COUNTS.iter().chain(&[FORMAT, IS_PARTIAL, RATIO]).map(|keys| keys.0).collect();
        let reader = Reader::new(ctx);
        let fields = reader.fields(attr, Self::NAME, &[&keys[..], &["detailed_summary,"]].concat())?;
        let format =
            fields.required(FORMAT.0, "SampleProfile, InstrProf or CSInstrProf", |attr| ctx[attr].as_enum())?;
        let mut counts = [0; COUNTS.len()];
        for (count, (key, _)) in counts.iter_mut().zip(COUNTS) {
            *count = fields.number(key)?;
        }
        let mut summary = Self::with_counts(format, counts);
        summary.is_partial_profile = fields.optional(IS_PARTIAL.0, "an integer", |attr| ctx[attr].as_u64())?;
        summary.partial_profile_ratio = fields.optional(RATIO.0, "a float", |attr| ctx.float_value(attr))?;
        let entries = match fields.required(DETAILED.0, "a list", |first| Some(ctx[first].as_array()))? {
            Some(entries) => entries.to_vec(),
            None => fields.entries.list(DETAILED.0).collect(),
        };
        for entry in entries {
            let fields = reader.fields(entry, "llvm.profile_summary_detailed", &CUT_OFF_KEYS)?;
            let [cut_off, min_count, num_counts] = CUT_OFF_KEYS;
            summary.detailed_summary.push(CutOff {
                cut_off: fields.number(cut_off)?,
                min_count: fields.number(min_count)?,
                num_counts: fields.number(num_counts)?,
            });
        }
        Ok(summary)
    }

    /// `#llvm.profile_summary<...>`. MLIR cannot write an empty detailed summary; we write `[]`.
    pub fn to_attr(&self, ctx: &Context) -> Attr {
        let mut fields = vec![(FORMAT.0, ctx.keyword(&self.format.to_string()))];
        fields.extend(self.integers().map(|((key, _), value)| (key, ctx.number(value))));
        fields.extend(self.partial_profile_ratio.map(|ratio| (RATIO.0, ctx.float(Type::F64, ratio))));
        let mut entries = self.detailed_summary.iter().map(|entry| {
            let values = [entry.cut_off.into(), entry.min_count, entry.num_counts.into()];
            ctx.record("", CUT_OFF_KEYS.into_iter().zip(values.map(|value| ctx.number(value))))
        });
        fields.push((DETAILED.0, entries.next().unwrap_or_else(|| ctx.array([]))));
        ctx.record(Self::NAME, fields.into_iter().chain(entries.map(|entry| ("", entry))))
    }
}
