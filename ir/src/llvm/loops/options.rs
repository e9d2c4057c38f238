//! The five loop options of `#llvm.loopopts<...>`, and their builder.

use std::fmt;
use std::str::FromStr;

use super::{LoopAnnotation, LoopProperty, LoopValue};
use crate::{Attr, Context, Invalid, Md};

struct Row {
    key: &'static str,
    property: LoopProperty,
    is_switch: bool,
}

const COUNT: usize = 5;

/// A set of loop options, each present or absent, always in one order.
///
/// ```
/// use llbridge_ir::llvm::LoopOptions;
///
/// let options = LoopOptions::builder().interleave_count(Some(4)).disable_licm(Some(true)).build();
/// assert_eq!(options.interleave_count(), Some(4));
/// assert_eq!(options.disable_unroll(), None);
/// assert_eq!(options.to_string(), "disable_licm = true, interleave_count = 4");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct LoopOptions([Option<u32>; COUNT]);

/// MLIR's name for [`LoopOptions`].
pub type LoopOptionsAttr = LoopOptions;

/// Sets, replaces or, given `None`, removes loop options.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoopOptionsBuilder {
    options: LoopOptions,
    /// Which options have been set or removed, even to what they were.
    is_stated: [bool; COUNT],
}

macro_rules! options {
    ($($index:literal $name:ident: $ty:ident = $property:ident, $what:literal;)*) => {
        const ROWS: [Row; COUNT] = [$(Row {
            key: stringify!($name), property: LoopProperty::$property, is_switch: options!(@switch $ty),
        }),*];

        impl LoopOptions {$(
            #[doc = concat!("If present: ", $what, ".")]
            pub fn $name(self) -> Option<$ty> {
                self.0[$index].map(options!(@read $ty))
            }
        )*}

        impl LoopOptionsBuilder {$(
            #[doc = concat!("Sets ", $what, ", or for `None` removes that option.")]
            #[must_use]
            pub fn $name(mut self, value: Option<$ty>) -> Self {
                self.options.0[$index] = value.map(u32::from);
                self.is_stated[$index] = true;
                self
            }
        )*}
    };
    (@switch bool) => { true };
    (@switch u32) => { false };
    (@read bool) => { |value| value != 0 };
    (@read u32) => { std::convert::identity };
}

options! {
    0 disable_unroll: bool = UnrollDisable, "whether the loop must not be unrolled";
    1 disable_licm: bool = LicmDisable, "whether invariant code must stay in the loop";
    2 interleave_count: u32 = InterleaveCount, "how many iterations the vectoriser interleaves";
    3 disable_pipeline: bool = PipelineDisable, "whether the loop must not be software-pipelined";
    4 pipeline_initiation_interval: u32 = PipelineInitiationInterval, "the cycles between pipelined iterations";
}

impl LoopOptionsBuilder {
    /// Sets every option that `options` has, and keeps the rest.
    #[must_use]
    pub fn merge(mut self, options: LoopOptions) -> Self {
        for (index, value) in options.0.into_iter().enumerate().filter(|(_, value)| value.is_some()) {
            self.options.0[index] = value;
            self.is_stated[index] = true;
        }
        self
    }

    /// The options.
    pub fn build(self) -> LoopOptions {
        self.options
    }
}

/// What an edit sets or removes, which can be done to any loop id.
#[derive(Clone, Copy)]
pub(super) struct Changes(LoopOptionsBuilder);

impl Changes {
    /// What `edit` does to the options of `id`.
    pub(super) fn of(
        ctx: &Context,
        id: Option<Md>,
        edit: impl FnOnce(LoopOptionsBuilder) -> LoopOptionsBuilder,
    ) -> Self {
        let old = id.map(|id| LoopOptions::of(ctx, id)).unwrap_or_default();
        let new = edit(old.to_builder());
        let is_stated = std::array::from_fn(|index| new.is_stated[index] || new.options.0[index] != old.0[index]);
        let options = LoopOptions(std::array::from_fn(|index| new.options.0[index].filter(|_| is_stated[index])));
        Self(LoopOptionsBuilder { options, is_stated })
    }

    pub(super) fn is_empty(self) -> bool {
        !self.0.is_stated.contains(&true)
    }

    /// The options that are set.
    pub(super) fn options(self) -> LoopOptions {
        self.0.options
    }

    /// The loop id to use in place of `id`: `id` itself if it says this already.
    pub(super) fn apply(self, ctx: &Context, id: Option<Md>) -> Option<Md> {
        let old_options = id.map(|id| LoopOptions::of(ctx, id)).unwrap_or_default();
        let old = id.and_then(|id| LoopAnnotation::from_node(ctx, id)).unwrap_or_default();
        let mut new = old.clone();
        for (index, row) in ROWS.iter().enumerate().filter(|(index, _)| self.0.is_stated[*index]) {
            // A value that stays keeps its spelling.
            let value = self.0.options.0[index];
            if value != old_options.0[index] || value == Some(0) {
                new.set(row.property, value.map(|value| row.value(value)));
            }
        }
        if new == old { id } else { (!new.items.is_empty()).then(|| new.to_node(ctx)) }
    }
}

impl LoopOptions {
    /// The attribute's name.
    pub const NAME: &str = "llvm.loopopts";

    /// A builder that starts with no options.
    pub fn builder() -> LoopOptionsBuilder {
        LoopOptionsBuilder::default()
    }

    /// A builder that starts with these options.
    pub fn to_builder(self) -> LoopOptionsBuilder {
        LoopOptionsBuilder { options: self, ..LoopOptionsBuilder::default() }
    }

    /// Whether no option is present.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    fn present(self) -> impl Iterator<Item = (&'static Row, u32)> {
        ROWS.iter().zip(self.0).filter_map(|(row, value)| Some((row, value?)))
    }

    /// The key and value of each option that is present.
    pub fn values(self) -> impl Iterator<Item = (&'static str, impl fmt::Display)> {
        self.present().map(|(row, value)| {
            (
                row.key,
                fmt::from_fn(move |f| if row.is_switch { write!(f, "{}", value != 0) } else { write!(f, "{value}") }),
            )
        })
    }

    /// The options that the loop id `id` has. A switch may have an `i1` operand or none.
    pub fn of(ctx: &Context, id: Md) -> Self {
        let operands = ctx.tuple_operands(id).unwrap_or_default();
        Self(ROWS.each_ref().map(|row| {
            let mut properties = operands.iter().filter_map(|&operand| ctx.named_tuple(operand));
            match *properties.find(|found| found.0 == row.property.name().as_bytes())?.1 {
                [] => row.is_switch.then_some(1),
                [value] if row.is_switch => Some((ctx.unsigned_operand(value)? != 0).into()),
                [value] => ctx.unsigned_operand(value)?.try_into().ok(),
                _ => None,
            }
        }))
    }

    /// The loop id to use in place of `id` once `edit` has changed its options: `id` itself if nothing
    /// changed, and otherwise a new one that keeps all other properties and the locations. A switch that
    /// `edit` sets to false is removed. Any number is taken; see [`check`](Self::check).
    pub fn edit(
        ctx: &Context,
        id: Option<Md>,
        edit: impl FnOnce(LoopOptionsBuilder) -> LoopOptionsBuilder,
    ) -> Option<Md> {
        Changes::of(ctx, id, edit).apply(ctx, id)
    }

    /// Fails if LLVM would ignore one of these values.
    pub fn check(self) -> Result<(), Invalid> {
        /// `MaxInterleaveFactor` in LLVM's vectoriser.
        const MAX_INTERLEAVE: u32 = 16;
        if let Some(count) = self.interleave_count().filter(|count| !count.is_power_of_two() || *count > MAX_INTERLEAVE)
        {
            return Err(format!("LLVM ignores an 'interleave_count' of {count}; it takes 1, 2, 4, 8 or 16").into());
        }
        match (self.pipeline_initiation_interval(), self.disable_pipeline()) {
            (Some(0), _) => Err("LLVM ignores a 'pipeline_initiation_interval' of 0".into()),
            (Some(_), Some(true)) => Err("LLVM ignores 'pipeline_initiation_interval' with 'disable_pipeline'".into()),
            _ => Ok(()),
        }
    }

    /// `#llvm.loopopts<...>`
    pub fn to_attr(self, ctx: &Context) -> Attr {
        let value = |row: &Row, value: u32| if row.is_switch { (value != 0).into() } else { ctx.number(value) };
        ctx.record(Self::NAME, self.present().map(|(row, number)| (row.key, value(row, number))))
    }

    /// The `#llvm.loop_annotation<...>` that says the same, if there is one. There is none for a
    /// false `disable_unroll` or `disable_licm`.
    pub(crate) fn to_annotation_attr(self, ctx: &Context) -> Option<Attr> {
        let has_one = self.disable_unroll() != Some(false) && self.disable_licm() != Some(false);
        has_one.then(|| LoopAnnotation::from(self).to_attr(ctx))
    }

    /// Reads `#llvm.loopopts<...>`.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Result<Self, Invalid> {
        let record = ctx[attr].as_record().filter(|record| record.name == Self::NAME);
        Ok(Self::from_fields(record.ok_or("expected a '#llvm.loopopts' attribute")?.fields.iter().map(
            |(key, value)| {
                let value = &ctx[*value];
                let number =
                    value.as_i64().filter(|_| value.as_bool().is_none()).and_then(|value| value.try_into().ok());
                (if key.is_empty() { value.as_str().unwrap_or("") } else { key }, value.as_bool(), number)
            },
        ))?)
    }

    /// From each option's key, and its value as a switch and as a number.
    fn from_fields<'a>(fields: impl Iterator<Item = (&'a str, Option<bool>, Option<u32>)>) -> Result<Self, String> {
        const NO_KEYWORD: &str = "expected valid keyword";
        let mut options = Self::default();
        for (key, switch, number) in fields {
            let unknown = || if key.is_empty() { NO_KEYWORD.into() } else { format!("unknown loop option: {key}") };
            let index = ROWS.iter().position(|row| row.key == key).ok_or_else(unknown)?;
            if options.0[index].is_some() {
                return Err("loop option present twice".into());
            }
            options.0[index] = Some(if ROWS[index].is_switch {
                switch.ok_or("expected boolean value 'true' or 'false'")?.into()
            } else {
                number.ok_or("expected integer value from 0 to 4294967295")?
            });
        }
        if options.is_empty() { Err(NO_KEYWORD.into()) } else { Ok(options) }
    }
}

impl Row {
    /// The operand to write: as clang does, none for a true `disable_unroll` or `disable_licm`.
    fn value(&self, value: u32) -> LoopValue {
        match self.property {
            LoopProperty::UnrollDisable | LoopProperty::LicmDisable if value != 0 => LoopValue::Unit,
            _ if self.is_switch => LoopValue::Bool(value != 0),
            _ => LoopValue::Int(value.cast_signed()),
        }
    }
}

impl From<LoopOptions> for LoopAnnotation {
    fn from(options: LoopOptions) -> Self {
        let item = |(row, value): (&Row, u32)| super::LoopItem::Property(row.property, row.value(value));
        Self { items: options.present().map(item).collect() }
    }
}

/// Reads options as the attribute lists them: `interleave_count=4, disable_licm=true`.
impl FromStr for LoopOptions {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Ok(Self::from_fields(text.split(',').map(|field| {
            let (key, value) = field.split_once('=').unwrap_or((field, ""));
            (key.trim(), value.trim().parse().ok(), value.trim().parse().ok())
        }))?)
    }
}

impl fmt::Display for LoopOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values()
            .enumerate()
            .try_for_each(|(index, (key, value))| write!(f, "{}{key} = {value}", if index > 0 { ", " } else { "" }))
    }
}

impl fmt::Debug for LoopOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}<{self}>", Self::NAME)
    }
}
