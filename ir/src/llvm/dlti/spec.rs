//! Lists of entries keyed by type or name: layout specs, maps, devices and systems.

use rustc_hash::FxHashSet;

use super::key;
use crate::{Attr, AttrKind, Context, Invalid, Type, TypeKind};

const ENTRY: &str = "dlti.dl_entry";
const OLD_DEVICE: &str = "dlti.target_device_desc_spec";
pub(super) const OLD_SYSTEM: &str = "dlti.target_system_desc_spec";

/// What a [`Spec`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpecKind {
    /// `#dlti.dl_spec`: a data layout.
    Layout,
    /// `#dlti.map`: anything.
    Map,
    /// `#dlti.target_device_spec`: one device, by the names of its properties.
    Device,
    /// `#dlti.target_system_spec`: devices, by their ids.
    System,
}

impl SpecKind {
    const NAMES: [(Self, &str); 4] = [
        (Self::Layout, "dlti.dl_spec"),
        (Self::Map, "dlti.map"),
        (Self::Device, "dlti.target_device_spec"),
        (Self::System, "dlti.target_system_spec"),
    ];

    /// The attribute's name, which is also its usual key.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    /// The kind of spec that `attr` is.
    pub fn of(ctx: &Context, attr: Attr) -> Option<Self> {
        Self::from_name(&ctx[attr].as_record()?.name)
    }
}

/// The key of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key<'a> {
    /// A type.
    Type(Type),
    /// An identifier; see [`key`].
    Name(&'a str),
}

impl From<Type> for Key<'_> {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl<'a> From<&'a str> for Key<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> Key<'a> {
    fn of(ctx: &'a Context, attr: Attr) -> Option<Self> {
        ctx[attr].as_type().map(Self::Type).or_else(|| str::from_utf8(ctx[attr].as_bytes()?).ok().map(Self::Name))
    }

    pub(super) fn to_attr(self, ctx: &Context) -> Attr {
        match self {
            Self::Type(ty) => ctx.type_attr(ty),
            Self::Name(name) => ctx.string(name),
        }
    }
}

/// Entries in order, each with a key of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    /// What it describes.
    pub kind: SpecKind,
    pub(super) entries: Vec<(Attr, Attr)>,
}

impl Spec {
    /// A spec with no entries.
    pub fn new(kind: SpecKind) -> Self {
        Self { kind, entries: Vec::new() }
    }

    /// Reads and checks one of the attributes of [`SpecKind`].
    pub fn from_attr(ctx: &Context, attr: Attr) -> Result<Self, Invalid> {
        Ok(Self::read(ctx, attr, SpecKind::of(ctx, attr).ok_or("expected a DLTI spec")?)?)
    }

    fn read(ctx: &Context, attr: Attr, kind: SpecKind) -> Result<Self, String> {
        let (mut spec, mut seen) = (Self::new(kind), FxHashSet::default());
        let is_target = matches!(kind, SpecKind::Device | SpecKind::System);
        for (field, entry) in ctx.entries(attr).all() {
            let (key, value) = read_entry(ctx, if field.is_empty() { *entry } else { Attr::UNIT })?;
            let shown = || ctx.show_attr(key);
            match (kind, ctx[key].as_type()) {
                (SpecKind::Device, Some(_)) => return Err(format!("type as DLTI key is not allowed: {}", shown())),
                (SpecKind::System, Some(_)) => return Err("non-string key of DLTI system spec".into()),
                (SpecKind::System, None) if SpecKind::of(ctx, value) != Some(SpecKind::Device) => {
                    return Err(format!("value associated with key {} is not a DLTI device spec", shown()));
                }
                _ if ctx[key].as_bytes() == Some(b"") => return Err("empty string as DLTI key is not allowed".into()),
                _ if seen.insert(key) => spec.entries.push((key, value)),
                (SpecKind::System, _) => return Err(format!("repeated device ID in {}: {}", kind.name(), shown())),
                _ => return Err(format!("repeated DLTI key: {}", shown())),
            }
        }
        if is_target && spec.entries.is_empty() { Err("no DLTI entries provided".into()) } else { Ok(spec) }
    }

    /// The specs among the values of a dictionary.
    pub fn all_in(ctx: &Context, dict: Attr) -> impl Iterator<Item = Self> {
        ctx.entries(dict).all().iter().filter_map(|entry| Self::from_attr(ctx, entry.1).ok())
    }

    /// The attribute.
    pub fn to_attr(&self, ctx: &Context) -> Attr {
        ctx.record(self.kind.name(), self.entries.iter().map(|&entry| ("", entry_attr(ctx, entry))))
    }

    /// The entries, in order.
    pub fn entries<'a>(&self, ctx: &'a Context) -> impl Iterator<Item = (Key<'a>, Attr)> {
        self.entries.iter().filter_map(|&(key, value)| Some((Key::of(ctx, key)?, value)))
    }

    /// The value of `key`.
    pub fn get<'k>(&self, ctx: &Context, key: impl Into<Key<'k>>) -> Option<Attr> {
        let key = key.into().to_attr(ctx);
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// Replaces the entry for `key` where it stands, adds one at the end, or for `None` removes it.
    pub fn set<'k>(&mut self, ctx: &Context, key: impl Into<Key<'k>>, value: impl Into<Option<Attr>>) {
        let key = key.into().to_attr(ctx);
        let old = self.entries.iter().position(|entry| entry.0 == key);
        let range = old.map_or(self.entries.len()..self.entries.len(), |index| index..index + 1);
        self.entries.splice(range, value.into().map(|value| (key, value)));
    }

    /// The numbers of a type's entry, in bits: its ABI and preferred alignments, and for a pointer
    /// its size before them and its index width after.
    pub fn numbers<'k>(&self, ctx: &Context, key: impl Into<Key<'k>>) -> Option<Vec<u64>> {
        numbers(ctx, self.get(ctx, key)?)
    }

    /// Sets an entry to what [`Spec::numbers`] reads.
    pub fn set_numbers<'k>(&mut self, ctx: &Context, key: impl Into<Key<'k>>, numbers: &[u64]) {
        self.set(ctx, key, numbers_attr(ctx, numbers));
    }

    /// The value at a path of keys, each but the last of which names a nested spec.
    pub fn query(&self, ctx: &Context, path: &[Key<'_>]) -> Option<Attr> {
        let (&first, rest) = path.split_first()?;
        rest.iter().try_fold(self.get(ctx, first)?, |value, &key| Self::from_attr(ctx, value).ok()?.get(ctx, key))
    }

    /// The device of a system with this id: its key, or in the older spelling its `dlti.device_id`.
    pub fn device(&self, ctx: &Context, id: impl std::fmt::Display) -> Option<Self> {
        Self::from_attr(ctx, self.get(ctx, id.to_string().as_str())?).ok().filter(|spec| spec.kind == SpecKind::Device)
    }
}

/// The elements of a short `dense<...>` of integers.
pub(super) fn numbers(ctx: &Context, attr: Attr) -> Option<Vec<u64>> {
    // One more than any entry takes, so that a huge splat is seen as too long without being expanded.
    const ENOUGH: usize = 5;
    ctx[attr].as_dense()?.elements(ctx).take(ENOUGH).map(|element| ctx[element].as_u64()).collect()
}

pub(super) fn numbers_attr(ctx: &Context, numbers: &[u64]) -> Attr {
    let stored =
        if numbers.iter().all(|number| *number == numbers[0]) { &numbers[..numbers.len().min(1)] } else { numbers };
    let bytes: Vec<u8> = stored.iter().flat_map(|number| number.to_le_bytes()).collect();
    ctx.dense_from_bytes(ctx.vector_type(numbers.len() as u64, Type::I64), bytes)
}

fn entry_attr(ctx: &Context, (key, value): (Attr, Attr)) -> Attr {
    ctx.record(ENTRY, [("", key), ("", value)])
}

fn read_entry(ctx: &Context, entry: Attr) -> Result<(Attr, Attr), String> {
    match ctx[entry].as_record().filter(|record| record.name == ENTRY).map(|record| &*record.fields) {
        Some(&[(_, key), (_, value)]) if Key::of(ctx, key).is_some() => Ok((key, with_types(ctx, value)?)),
        _ => Err("expected a type or a quoted string as a DLTI key, and then its value".into()),
    }
}

/// A value as it would be read outside a record, where a bare number is an `i64`.
fn with_types(ctx: &Context, value: Attr) -> Result<Attr, String> {
    match &ctx[value] {
        AttrKind::Int { ty: None, value } if i64::try_from(value).is_ok() || u64::try_from(value).is_ok() => {
            Ok(ctx.int(Type::I64, value.clone()))
        }
        AttrKind::Array(items) if items.iter().any(|&item| matches!(ctx[item], AttrKind::Int { ty: None, .. })) => {
            let items = items.iter().map(|&item| crate::recurse(|| with_types(ctx, item)));
            Ok(ctx.array(items.collect::<Result<Vec<_>, _>>()?))
        }
        AttrKind::Int { ty: None, .. } => Err("integer constant out of range for attribute".into()),
        AttrKind::Keyword(word) => Err(format!("expected attribute value, found '{word}'")),
        _ => Ok(value),
    }
}

/// Checks a `#dlti.` attribute that has just been parsed, and gives it in MLIR 22's spelling.
pub(crate) fn read_record(ctx: &Context, attr: Attr, name: &str) -> Result<Attr, String> {
    match name {
        ENTRY => Ok(entry_attr(ctx, read_entry(ctx, attr)?)),
        key::FUNCTION_POINTER_ALIGNMENT => super::view::function_pointer_alignment(ctx, attr)
            .map(|_| attr)
            .ok_or_else(|| format!("expected '#{name}<BITS, function_dependent = true or false>'")),
        OLD_DEVICE => {
            let device = Spec::read(ctx, attr, SpecKind::Device)?;
            device_id(ctx, &device).map(|_| device.to_attr(ctx))
        }
        OLD_SYSTEM => {
            let (mut system, mut seen) = (Spec::new(SpecKind::System), FxHashSet::default());
            for &(_, device) in ctx.entries(attr).all() {
                let spec = Spec::from_attr(ctx, device).ok().filter(|spec| spec.kind == SpecKind::Device);
                let id = device_id(ctx, &spec.ok_or_else(|| format!("{name} expects a list of '#{OLD_DEVICE}'"))?)?;
                if !seen.insert(id) {
                    return Err(format!("repeated Device ID in {name}: {id}"));
                }
                system.entries.push((ctx.string(id.to_string()), device));
            }
            Ok(Spec::from_attr(ctx, system.to_attr(ctx))?.to_attr(ctx))
        }
        _ if SpecKind::from_name(name).is_some() => Ok(Spec::from_attr(ctx, attr)?.to_attr(ctx)),
        _ => Err(format!("unknown attribute '#{name}'")),
    }
}

/// The id of a device in the older spelling, which requires that and a type.
fn device_id(ctx: &Context, device: &Spec) -> Result<u64, String> {
    let missing = |key: &str, ty: &str| format!("{OLD_DEVICE} requires key: {key} and its value of {ty} type");
    let ui32 = ctx.ty(TypeKind::SignedInt { width: 32, signed: false });
    let id = device.get(ctx, key::DEVICE_ID).filter(|&id| ctx[id].own_type() == Some(ui32));
    let id = id.and_then(|id| ctx[id].as_u64()).ok_or_else(|| missing(key::DEVICE_ID, "ui32"))?;
    let kind = device.get(ctx, key::DEVICE_TYPE).and_then(|kind| ctx[kind].as_bytes());
    kind.map(|_| id).ok_or_else(|| missing(key::DEVICE_TYPE, "string"))
}
