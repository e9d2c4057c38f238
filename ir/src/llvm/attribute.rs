//! How a marked module spells LLVM's attributes of functions, calls, arguments and variables, and reading them.
//!
//! Those of a function or call are the items of its `passthrough`, and those of a variable the
//! items of its `target_specific_attrs`. `memory` is `memory_effects`, and a function's
//! `vscale_range` and `denormal_fpenv` have their own keys too.
//!
//! | LLVM | item |
//! |---|---|
//! | `nounwind`, `"flag"` | `"nounwind"`, `"flag"` |
//! | `"key"="value"` | `["key", "value"]` |
//! | `alignstack(16)`, `uwtable` | `["alignstack", "16"]`, `["uwtable", "2"]`: LLVM's integer, as text |
//! | `preallocated(i32)` | `["preallocated", i32]` |
//! | `"nounwind"="x"`, a string attribute named like one of LLVM's | `#llvm.string_attribute<"nounwind", "x">` |
//! | `flatten`, `noipa`, `nooutline`, whose bare names are string attributes | `#llvm.attribute<"noipa">` |
//!
//! Those of an argument or result are the entries of its dictionary in `arg_attrs` or `res_attrs`.
//!
//! | LLVM | entry |
//! |---|---|
//! | `noundef`, `align 8`, `byval(i32)` | `llvm.noundef`, `llvm.align = 8 : i64`, `llvm.byval = i32` |
//! | `captures(none)`, `captures(address)` | `llvm.nocapture`, `llvm.captures = #llvm.captures<address>` |
//! | `dead_on_return`, `dead_on_return(8)` | `llvm.dead_on_return`, `llvm.dead_on_return = 8 : i64` |
//! | `nofpclass(nan)` | `llvm.nofpclass = #llvm.fpclass<nan>` |
//! | `range(i8 0, 5)` | `llvm.range = #llvm.constant_range<i8, 0, 5>` |
//! | `initializes((0, 4), (8, 12))` | `llvm.initializes = array<i64: 0, 4, 8, 12>` |
//! | string attributes | `llvm.passthrough = [...]`, with items as above |

use rustc_hash::FxHashSet;

pub use super::attribute_kinds::Class;
use super::attribute_kinds::{EXCLUSIVE, integer_mismatch, is_later};
use super::{Captures, DenormalEnv, FpClass, MemoryEffects};
use crate::core::attr::fits;
use crate::llvm::spelling::Reader;
use crate::{Attr, AttrKind, Context, IBig, Invalid, Type, TypeKind};

/// What the keys of an argument's or result's attributes start with.
pub const PREFIX: &str = "llvm.";
/// The key of an argument's or result's string attributes.
pub const PASSTHROUGH: &str = "llvm.passthrough";
/// The key for `nocapture`, or for `captures(none)` in the versions of LLVM that have only that.
pub const NO_CAPTURE: &str = "llvm.nocapture";
/// The record of a string attribute that has the name of one of LLVM's own.
pub const STRING_ATTRIBUTE: &str = "llvm.string_attribute";
/// The record of one of LLVM's attributes whose bare name is a string attribute.
pub const OWN_ATTRIBUTE: &str = "llvm.attribute";
/// The record of a range: a type, a lower bound and an upper bound that is not included.
pub const CONSTANT_RANGE: &str = "llvm.constant_range";
/// The record of a function's `vscale_range`, with `minRange` and `maxRange`.
pub const VSCALE_RANGE: &str = "llvm.vscale_range";

/// The keys that stand for an attribute which could also be an item of `passthrough`, each with LLVM's name.
pub(crate) const KEYED: [(&str, &str); 3] =
    [(DenormalEnv::KEY, "denormal_fpenv"), (MemoryEffects::KEY, "memory"), ("vscale_range", "vscale_range")];

/// One attribute, as LLVM has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attribute<'a> {
    /// LLVM's name for it, or the key of a string attribute.
    pub name: &'a [u8],
    /// What it carries.
    pub payload: Payload<'a>,
}

/// What an [`Attribute`] carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Payload<'a> {
    /// Nothing.
    Flag,
    /// An integer. That of `memory` is [`MemoryEffects::to_number`].
    Integer(u64),
    /// A type.
    Type(Type),
    /// An integer type, a lower bound and an upper one.
    Range(Type, [&'a IBig; 2]),
    /// The lower and upper bound of each range.
    Ranges(&'a [i64]),
    /// The value of a string attribute.
    String(&'a [u8]),
}

/// Whether `key` has the prefix of a dialect other than LLVM's, and so is none of export's business.
#[doc(hidden)]
pub fn is_foreign(key: &str) -> bool {
    key.split_once('.').is_some_and(|(dialect, _)| !matches!(dialect, "llvm" | "md"))
}

/// The attributes in a `passthrough` or a `target_specific_attrs`.
#[doc(hidden)]
pub fn of_list(ctx: &Context, list: Attr) -> Result<Vec<Attribute<'_>>, Invalid> {
    let items = ctx[list].as_array().ok_or("needs an array as its list of attributes")?;
    items.iter().map(|&item| Ok(of_item(ctx, item)?)).collect()
}

/// The name and value of an item of a list, and whether it is a string attribute if its spelling says.
pub(crate) fn parts_of_item(ctx: &Context, item: Attr) -> (Attr, Attr, Option<bool>) {
    match &ctx[item] {
        AttrKind::Array(pair) if pair.len() == 2 => (pair[0], pair[1], None),
        AttrKind::Record(record) => match (record.name.as_str(), &*record.fields) {
            (STRING_ATTRIBUTE, [name, value]) => (name.1, value.1, Some(true)),
            (OWN_ATTRIBUTE, [name]) => (name.1, Attr::UNIT, Some(false)),
            (OWN_ATTRIBUTE, [name, value]) => (name.1, value.1, Some(false)),
            _ => (item, Attr::UNIT, None),
        },
        _ => (item, Attr::UNIT, None),
    }
}

fn of_item(ctx: &Context, item: Attr) -> Result<Attribute<'_>, String> {
    let (name, value, is_string) = parts_of_item(ctx, item);
    let name = ctx[name].as_bytes().ok_or("needs a name, or a name and a value, as each listed attribute")?;
    let class = match (is_string, Class::of(name)) {
        (Some(true), _) => None,
        (Some(false), None) => return Err(format!("has '{}', which is no attribute of LLVM's", name.escape_ascii())),
        (Some(false), class) => class,
        (None, class) => class.filter(|_| !is_later(name)),
    };
    read(ctx, name, class, value)
}

/// The item of a list for LLVM's attribute `name`, or for a string attribute if LLVM has none of that name.
pub fn item(ctx: &Context, name: &[u8], value: Option<Attr>) -> Attr {
    if !is_later(name) {
        return bare_item(ctx, name, value);
    }
    ctx.record(OWN_ATTRIBUTE, std::iter::once(ctx.string(name)).chain(value).map(|field| ("", field)))
}

/// The item of a list for the string attribute `name`.
#[doc(hidden)]
pub fn string_item(ctx: &Context, name: &[u8], value: &[u8]) -> Attr {
    if Class::of(name).is_some() && !is_later(name) {
        return ctx.record(STRING_ATTRIBUTE, [("", ctx.string(name)), ("", ctx.string(value))]);
    }
    bare_item(ctx, name, (!value.is_empty()).then(|| ctx.string(value)))
}

fn bare_item(ctx: &Context, name: &[u8], value: Option<Attr>) -> Attr {
    let name = ctx.string(name);
    value.map_or(name, |value| ctx.array([name, value]))
}

/// The attributes in the dictionary of an argument or result. `other` is given each key that is not LLVM's.
pub fn of_parameter<'a>(
    ctx: &'a Context,
    dict: Attr,
    other: &mut dyn FnMut(&'a str),
) -> Result<Vec<Attribute<'a>>, Invalid> {
    let AttrKind::Dict(entries) = &ctx[dict] else {
        return Err("needs a dictionary as the attributes of each argument and result".into());
    };
    let mut all = Vec::new();
    for (key, value) in entries {
        let name = key.strip_prefix(PREFIX).unwrap_or_default().as_bytes();
        match (key.as_str(), Class::of(name)) {
            (PASSTHROUGH, _) => all.extend(of_list(ctx, *value)?),
            (_, None) => other(key),
            (_, class) => all.push(read(ctx, name, class, *value)?),
        }
    }
    Ok(all)
}

/// LLVM's integer for a `#llvm.vscale_range<...>`.
pub fn vscale_range(ctx: &Context, record: Attr) -> Result<u64, Invalid> {
    let fields = Reader::new(ctx).fields(record, VSCALE_RANGE, &["minRange", "maxRange"])?;
    let narrow = |attr: Attr| ctx[attr].as_int().filter(|bound| fits(bound, 32)).and(ctx[attr].as_u64());
    let bound = |key| fields.required(key, "an integer of 32 bits", narrow).map(|bits| u64::from(bits as u32));
    Ok(bound("minRange")? << 32 | bound("maxRange")?)
}

/// Reads the attribute `name`, which is a string attribute unless it has a `class`.
fn read<'a>(ctx: &'a Context, name: &'a [u8], class: Option<Class>, value: Attr) -> Result<Attribute<'a>, String> {
    let kind = &ctx[value];
    if name.contains(&0) || kind.as_bytes().is_some_and(|text| text.contains(&0)) {
        return Err("has a string attribute with a NUL byte, which LLVM's bitcode cannot hold".into());
    }
    let payload = match class {
        None if value == Attr::UNIT => Ok(Payload::String(b"")),
        None => kind.as_bytes().map(Payload::String).ok_or("a string"),
        Some(Class::Flag) if name == b"dead_on_return" && value != Attr::UNIT => {
            integer(name, kind).map(Payload::Integer)
        }
        Some(Class::Flag) => (value == Attr::UNIT).then_some(Payload::Flag).ok_or("no value"),
        Some(Class::Integer) => integer(name, kind).map(Payload::Integer),
        Some(Class::Type) => kind.as_type().map(Payload::Type).ok_or("a type"),
        Some(Class::Range) => range(ctx, kind).ok_or("a '#llvm.constant_range' whose bounds fit its type"),
        Some(Class::Ranges) => {
            let bounds = kind.as_ints().filter(|bounds| bounds.len() % 2 == 0 && bounds.is_sorted_by(|a, b| a < b));
            bounds.map(Payload::Ranges).ok_or("an 'array<i64: ...>' of rising bounds, in pairs")
        }
    };
    let invalid = |expected| format!("has an invalid '{}', which takes {expected}", String::from_utf8_lossy(name));
    Ok(Attribute { name, payload: payload.map_err(invalid)? })
}

fn integer(name: &[u8], value: &AttrKind) -> Result<u64, &'static str> {
    let number = match (name, value) {
        (_, AttrKind::String(_)) => value.as_str().and_then(|text| text.parse().ok()),
        (b"captures", AttrKind::Enum(flags)) if flags.cast::<Captures>().is_none() => None,
        (b"nofpclass", AttrKind::Enum(flags)) if flags.cast::<FpClass>().is_none() => None,
        (b"captures" | b"nofpclass", AttrKind::Enum(flags)) => Some(flags.value.into()),
        _ => value.as_u64(),
    };
    let number = number.ok_or("an integer of at most 64 bits")?;
    integer_mismatch(name, number).map_or(Ok(number), Err)
}

fn range<'a>(ctx: &'a Context, value: &AttrKind) -> Option<Payload<'a>> {
    let record = value.as_record().filter(|record| record.name == CONSTANT_RANGE)?;
    let [(_, ty), (_, lower), (_, upper)] = *record.fields else { return None };
    let ty = ctx[ty].as_type()?;
    let TypeKind::Int(width @ 1..) = ctx[ty] else { return None };
    let bound = |attr: Attr| ctx[attr].as_int().filter(|bound| fits(bound, width));
    Some(Payload::Range(ty, [bound(lower)?, bound(upper)?]))
}

/// Checks a `passthrough` or a `target_specific_attrs`. MLIR takes any, so without the mark it is only wrong to
/// give one attribute two values.
pub(crate) fn check_list(ctx: &Context, list: Attr, marked: bool) -> Result<(), String> {
    if marked {
        return check_set(&of_list(ctx, list)?);
    }
    let items: FxHashSet<Attr> = ctx[list].as_array().unwrap_or_default().iter().copied().collect();
    check_repeats(&items.into_iter().filter_map(|item| of_item(ctx, item).ok()).collect::<Vec<_>>())
}

/// Checks that no attribute of `set` repeats or contradicts another.
pub(crate) fn check_set(set: &[Attribute<'_>]) -> Result<(), String> {
    check_repeats(set)?;
    let captures = |found: &Attribute<'_>| found.name == b"captures" && matches!(found.payload, Payload::Integer(1..));
    if set.iter().any(captures) && set.iter().any(|found| found.name == b"nocapture" && !found.is_string()) {
        return Err("has both 'nocapture' and 'captures', which contradict each other".into());
    }
    for group in EXCLUSIVE {
        let is_present = |name: &&&str| set.iter().any(|found| found.name == name.as_bytes() && !found.is_string());
        let mut present = group.iter().filter(is_present);
        if let (Some(first), Some(second)) = (present.next(), present.next()) {
            return Err(format!("has both '{first}' and '{second}', which contradict each other"));
        }
    }
    Ok(())
}

fn check_repeats(set: &[Attribute<'_>]) -> Result<(), String> {
    let mut names: Vec<_> = set.iter().map(|attribute| (attribute.name, attribute.is_string())).collect();
    names.sort_unstable();
    match names.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(format!("has the attribute '{}' twice", String::from_utf8_lossy(pair[0].0))),
        None => Ok(()),
    }
}

impl Attribute<'_> {
    fn is_string(&self) -> bool {
        matches!(self.payload, Payload::String(_))
    }
}
