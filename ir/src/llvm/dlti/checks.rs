//! What makes a layout spec valid, and how nested ones combine.

use rustc_hash::FxHashMap;

use super::spec::{OLD_SYSTEM, numbers};
use super::{Key, Spec, SpecKind, key};
use crate::{Attr, Body, BuiltinOp, Context, Diagnostic, Entry, Invalid, Module, StructName, Type, TypeKind};

const NAMES: [&str; 9] = [
    key::ENDIANNESS,
    key::MANGLING_MODE,
    key::DEFAULT_MEMORY_SPACE,
    key::ALLOCA_MEMORY_SPACE,
    key::PROGRAM_MEMORY_SPACE,
    key::GLOBAL_MEMORY_SPACE,
    key::STACK_ALIGNMENT,
    key::FUNCTION_POINTER_ALIGNMENT,
    key::LEGAL_INT_WIDTHS,
];

impl Spec {
    /// Checks the entries as those of a data layout.
    pub fn check_layout(&self, ctx: &Context) -> Result<(), Invalid> {
        Ok(self.entries(ctx).try_for_each(|(key, value)| match key {
            Key::Type(ty) => check_type(ctx, ty, value),
            Key::Name(name) => check_name(ctx, name, value),
        })?)
    }

    /// The layout that holds inside an op with the spec `inner`, where this one holds around it.
    ///
    /// New keys are added. A name that both have must have equal values. A pointer's or struct's new
    /// ABI alignment must divide the old one, and a pointer keeps its size. Other types just override.
    pub fn combine(&self, ctx: &Context, inner: &Self) -> Result<Self, Invalid> {
        let mut combined = self.clone();
        let places: FxHashMap<Attr, usize> = self.entries.iter().enumerate().map(|(i, entry)| (entry.0, i)).collect();
        let default_pointer = self.get(ctx, Type::PTR);
        for &(key, value) in &inner.entries {
            let place = places.get(&key).copied();
            let old = place.map(|place| self.entries[place].1);
            // The numbers up to the ABI alignment must be equal, and that one must divide the old.
            let refines = |old: Attr, abi: usize| {
                let (Some(old), Some(new)) = (numbers(ctx, old), numbers(ctx, value)) else { return false };
                let alignments = old.get(abi).zip(new.get(abi));
                alignments.is_some_and(|(old, &new)| old.is_multiple_of(new) && *old >= new) && old[..abi] == new[..abi]
            };
            let compatible = match ctx[key].as_type().map(|ty| &ctx[ty]) {
                Some(TypeKind::Ptr(_)) => old.or(default_pointer).is_none_or(|old| refines(old, 1)),
                Some(TypeKind::Struct { .. }) => old.is_none_or(|old| refines(old, 0)),
                Some(_) => true,
                None => old.is_none_or(|old| old == value),
            };
            match place {
                _ if !compatible => {
                    let key = ctx.show_attr(key);
                    return Err(format!("data layout does not combine with layouts of enclosing ops: see {key}").into());
                }
                Some(place) => combined.entries[place].1 = value,
                None => combined.entries.push((key, value)),
            }
        }
        Ok(combined)
    }
}

fn check_name(ctx: &Context, name: &str, value: Attr) -> Result<(), String> {
    match name.split_once('.').map(|split| split.0) {
        Some("dlti") if !NAMES.contains(&name) => Err(format!("unknown data layout entry name: {name}")),
        Some(dialect @ ("builtin" | "llvm")) => {
            Err(format!("the '{dialect}' dialect does not support identifier data layout entries"))
        }
        _ if name == key::ENDIANNESS && !matches!(ctx[value].as_bytes(), Some(b"big" | b"little")) => {
            Err(format!("'{name}' data layout entry is expected to be either 'big' or 'little'"))
        }
        _ => Ok(()),
    }
}

fn check_type(ctx: &Context, ty: Type, value: Attr) -> Result<(), String> {
    let is_i64 = ctx[value].as_dense().is_some_and(|dense| dense.element_type(ctx) == Type::I64);
    let numbers = numbers(ctx, value).unwrap_or_default();
    let descends = |abi: usize| numbers.get(abi + 1).is_some_and(|&preferred| preferred < numbers[abi]);
    let shown = ctx.show_type(ty);
    let entry = || format!("#dlti.dl_entry<{shown}, {}>", ctx.show_attr(value));
    let shape =
        |what| format!("expected layout attribute for '{shown}' to be a dense integer elements attribute {what}");
    let too_small = "preferred alignment is expected to be at least as large as ABI alignment";
    Err(match &ctx[ty] {
        TypeKind::Int(_) | TypeKind::SignedInt { .. } | TypeKind::Float(_) => match numbers.len() {
            _ if !is_i64 => format!("expected a dense i64 elements attribute in the data layout entry {}", entry()),
            1 | 2 if descends(0) => format!(
                "preferred alignment is expected to be greater than or equal to the abi alignment in data layout entry {}",
                entry()
            ),
            1 | 2 => return Ok(()),
            _ => format!("expected 1 or 2 elements in the data layout entry {}", entry()),
        },
        TypeKind::Ptr(_) => match numbers.len() {
            3 | 4 if !is_i64 => format!("expected i64 parameters for '{shown}'"),
            3 | 4 if descends(1) => too_small.into(),
            3 | 4 => return Ok(()),
            _ => shape("with 3 or 4 elements"),
        },
        TypeKind::Struct { name, fields, .. } => match numbers.len() {
            1 | 2 if !is_i64 => format!("expected i64 entries for '{shown}'"),
            1 | 2 if *name != StructName::Literal || fields.as_ref().is_none_or(|fields| !fields.is_empty()) => {
                format!("unexpected layout attribute for struct '{shown}'")
            }
            1 | 2 if descends(0) => too_small.into(),
            1 | 2 => return Ok(()),
            _ => shape("of 1 or 2 elements"),
        },
        TypeKind::Index if ctx[value].as_int().is_some() => return Ok(()),
        TypeKind::Index => "expected integer attribute in the data layout entry for 'index'".into(),
        // Arrays take no notice of their entry, and another dialect's types are for it to check.
        TypeKind::Array { .. } => return Ok(()),
        TypeKind::Opaque(_) if shown.starts_with('!') => return Ok(()),
        _ if shown.starts_with('!') => "data layout specified for a type that does not support it".into(),
        _ => "unexpected data layout for a built-in type".into(),
    })
}

/// Checks an attribute whose key starts with `dlti.`, and gives it in MLIR 22's spelling.
pub(crate) fn read_entry(ctx: &Context, (key, value): Entry) -> Result<Entry, String> {
    let kind = if key == OLD_SYSTEM { Some(SpecKind::System) } else { SpecKind::from_name(&key) };
    let kind = kind.filter(|&kind| kind != SpecKind::Device);
    let kind = kind.ok_or_else(|| format!("attribute '{key}' not supported by dialect"))?;
    if SpecKind::of(ctx, value) != Some(kind) {
        return Err(format!("'{key}' is expected to be a #{key} attribute"));
    }
    let spec = Spec::from_attr(ctx, value)?;
    if kind == SpecKind::Layout {
        spec.check_layout(ctx)?;
    }
    Ok((kind.name().into(), value))
}

/// Checks the DLTI attributes of the module and of the modules in it.
pub(crate) fn verify(module: &Module) -> Result<(), Diagnostic> {
    let ctx = &module.ctx;
    let layout = combined_layout(ctx, module.attrs, None);
    let layout = layout.map_err(|message| Diagnostic::error(format!("'builtin.module' op {message}")))?;
    verify_nested(ctx, &module.body, layout.as_ref())
}

fn verify_nested(ctx: &Context, body: &Body, outer: Option<&Spec>) -> Result<(), Diagnostic> {
    for op in body.ops().map(|op| body.op(ctx, op)).filter(|op| op.kind() == BuiltinOp::Module) {
        let layout = combined_layout(ctx, body[op.id].attrs, outer).map_err(|message| op.error(message))?;
        op.inner().map_or(Ok(()), |inner| crate::recurse(|| verify_nested(ctx, inner, layout.as_ref().or(outer))))?;
    }
    Ok(())
}

/// The layout inside a module with the attributes `dict`, if it has a spec of its own.
fn combined_layout(ctx: &Context, dict: Attr, outer: Option<&Spec>) -> Result<Option<Spec>, String> {
    for entry in ctx.entries(dict).all().iter().filter(|entry| entry.0.starts_with("dlti.")) {
        read_entry(ctx, entry.clone())?;
    }
    let mut specs = Spec::all_in(ctx, dict).filter(|spec| spec.kind == SpecKind::Layout);
    let Some(spec) = specs.next() else { return Ok(None) };
    if specs.next().is_some() {
        return Err("expects at most one data layout attribute".into());
    }
    spec.check_layout(ctx)?;
    Ok(outer.map_or(Ok(spec.clone()), |outer| outer.combine(ctx, &spec)).map(Some)?)
}
