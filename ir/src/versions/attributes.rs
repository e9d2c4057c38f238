//! The other spellings of attributes. Memory effects only ever widen.

use super::apply::without;
use super::construct::Construct;
use crate::llvm::attribute::{self, NO_CAPTURE, Payload};
use crate::llvm::{DenormalEnv, DenormalMode, MemoryEffects, MemoryLocation, key};
use crate::{Attr, Context, Location, Module};

/// The value of the string attribute `name` of the function or call that has `dict`.
pub(super) fn string<'a>(ctx: &'a Context, dict: Attr, name: &str) -> Option<&'a [u8]> {
    let all = attribute::of_list(ctx, ctx.entries(dict).get(key::PASSTHROUGH)?).ok()?;
    all.into_iter().find_map(|found| match found.payload {
        Payload::String(value) if found.name == name.as_bytes() => Some(value),
        _ => None,
    })
}

/// `dict` with the string attribute `name` set to `value`, or for `None` without it.
pub(super) fn with_string(ctx: &Context, dict: Attr, name: &'static str, value: Option<&str>) -> Attr {
    let items = ctx.entries(dict).array(key::PASSTHROUGH).unwrap_or_default().iter().copied();
    let others = items.filter(|&item| !Construct::StringAttribute(name).is_item(ctx, item));
    let new = value.map(|value| attribute::string_item(ctx, name.as_bytes(), value.as_bytes()));
    ctx.with_entry(dict, key::PASSTHROUGH, ctx.array(others.chain(new)))
}

/// Only `captures(none)` has an older spelling.
pub(super) fn captures_as_nocapture(ctx: &Context, dict: Attr) -> Option<Attr> {
    let respell = |&parameter: &Attr| {
        let all = attribute::of_parameter(ctx, parameter, &mut |_| {}).unwrap_or_default();
        let is_none = all.iter().any(|found| found.name == b"captures" && found.payload == Payload::Integer(0));
        if is_none { ctx.with_entry(parameter, NO_CAPTURE, Attr::UNIT) } else { parameter }
    };
    let parameters = ctx.entries(dict).array(key::ARG_ATTRS).map(|all| ctx.array(all.iter().map(respell)));
    Some(without(Construct::Attribute("captures"), ctx, ctx.with_entry(dict, key::ARG_ATTRS, parameters)))
}

pub(super) fn nooutline_as_string(ctx: &Context, dict: Attr) -> Option<Attr> {
    Some(with_string(ctx, without(Construct::Attribute("nooutline"), ctx, dict), "nooutline", Some("")))
}

pub(super) fn uniform_size_with_value(ctx: &Context, dict: Attr) -> Option<Attr> {
    const NAME: &str = "uniform-work-group-size";
    Some(if string(ctx, dict, NAME) == Some(b"") { with_string(ctx, dict, NAME, Some("true")) } else { dict })
}

pub(super) fn denormals_as_strings(ctx: &Context, dict: Attr) -> Option<Attr> {
    let word = |mode| match mode {
        DenormalMode::Ieee => "ieee",
        DenormalMode::PreserveSign => "preserve-sign",
        DenormalMode::PositiveZero => "positive-zero",
        DenormalMode::Dynamic => "dynamic",
    };
    let modes = DenormalEnv::from_attr(ctx, ctx.entries(dict).get(DenormalEnv::KEY)?).ok()?;
    let default = format!("{},{}", word(modes.default_output), word(modes.default_input));
    let float = format!("{},{}", word(modes.float_output), word(modes.float_input));
    let dict = ctx.with_entry(dict, DenormalEnv::KEY, None);
    let dict = with_string(ctx, dict, "denormal-fp-math", Some(&default));
    Some(with_string(ctx, dict, "denormal-fp-math-f32", (float != default).then_some(&float)))
}

pub(super) const TARGET_STATE: [MemoryLocation; 2] = [MemoryLocation::Target0, MemoryLocation::Target1];

/// `effects`, in which each of `locations` also has the access that any of `sources` has.
fn widened(effects: MemoryEffects, locations: &[MemoryLocation], sources: &[MemoryLocation]) -> MemoryEffects {
    let pairs = locations.iter().flat_map(|&location| sources.iter().map(move |&source| (location, source)));
    pairs.fold(effects, |all, (location, source)| all | MemoryEffects::NONE.with(location, effects.get(source)))
}

fn map_effects(ctx: &Context, dict: Attr, map: impl Fn(MemoryEffects) -> MemoryEffects) -> Option<Attr> {
    let effects = MemoryEffects::from_attr(ctx, ctx.entries(dict).get(MemoryEffects::KEY)?).ok()?;
    Some(ctx.with_entry(dict, MemoryEffects::KEY, map(effects).to_attr(ctx)))
}

/// An older LLVM's own intrinsics reach the target's state as inaccessible memory, and its `other` covers it too.
pub(super) fn merge_target_memory(ctx: &Context, dict: Attr) -> Option<Attr> {
    use MemoryLocation::{Inaccessible, Other, Target0, Target1};
    map_effects(ctx, dict, |effects| {
        let effects = widened(effects, &[Inaccessible], &TARGET_STATE);
        widened(effects, &[Other, Target0, Target1], &[Other, Target0, Target1])
    })
}

pub(super) fn merge_errno_memory(ctx: &Context, dict: Attr) -> Option<Attr> {
    use MemoryLocation::{Errno, Other, Target0, Target1};
    map_effects(ctx, dict, |effects| widened(effects, &[Other, Errno, Target0, Target1], &[Other, Errno]))
}

/// The other way: what could reach inaccessible memory can reach the target's state.
pub(super) fn split_target_memory(module: &mut Module) -> Option<usize> {
    let split = |ctx: &Context, attrs: &mut Attr| {
        let widen = |effects| widened(effects, &TARGET_STATE, &[MemoryLocation::Inaccessible]);
        *attrs = map_effects(ctx, *attrs, widen).unwrap_or(*attrs);
    };
    module.body.for_each_annotation(|attrs, _: &mut Location| split(&module.ctx, attrs));
    module.map_bodies(|owner, body| body.for_each_annotation(|attrs, _| split(owner.ctx, attrs)));
    Some(0)
}
