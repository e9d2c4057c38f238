//! A data layout as a DLTI spec, and back.

use rustc_hash::FxHashMap;

use super::spec::{numbers, numbers_attr};
use super::tokens::{Item, Pointer};
use super::{DataLayout, Key, Spec, SpecKind, key};
use crate::llvm::spelling::Reader;
use crate::{Attr, Context, FloatKind, Invalid, Type, TypeKind};

const NUMBERS: [(char, &str); 4] = [
    ('A', key::ALLOCA_MEMORY_SPACE),
    ('P', key::PROGRAM_MEMORY_SPACE),
    ('G', key::GLOBAL_MEMORY_SPACE),
    ('S', key::STACK_ALIGNMENT),
];
const WIDTH_PREFIXES: [(char, &str); 2] = [('v', key::VECTOR_ALIGNMENT), ('f', key::FLOAT_ALIGNMENT)];
const FLOATS: [FloatKind; 5] = [FloatKind::F16, FloatKind::F32, FloatKind::F64, FloatKind::F80, FloatKind::F128];
const FUNCTION_DEPENDENT: &str = "function_dependent";
/// What MLIR's importer adds to a layout that does not say otherwise.
const MLIR_DEFAULTS: &str = "e-p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f64:64-f128:128";

impl DataLayout {
    /// A spec with an entry for every token.
    pub fn to_spec(&self, ctx: &Context) -> Spec {
        Spec { kind: SpecKind::Layout, entries: self.in_order().flat_map(|item| entries_of(ctx, item)).collect() }
    }

    /// The layout that a spec describes, with a token for each entry in order. The entry for `index`,
    /// which is not a type of LLVM's, has none.
    pub fn from_spec(ctx: &Context, spec: &Spec) -> Result<Self, Invalid> {
        Ok(Self::from_tokens(items_of(ctx, spec)?.iter().map(|item| item.text(false)))?)
    }

    /// Makes this the layout that `spec` describes, and keeps each token whose entry has not changed.
    pub fn apply(&mut self, ctx: &Context, spec: &Spec) -> Result<(), Invalid> {
        let wanted = Self::from_spec(ctx, spec)?;
        let mut changed = wanted.items.clone();
        changed.retain(|slot, item| self.items.get(slot) != Some(item));
        let mut tokens = Vec::new();
        for (text, slot) in &self.tokens {
            let is_kept = wanted.items.get(slot) == self.items.get(slot);
            tokens.extend(if is_kept { Some(text.clone()) } else { changed.remove(slot).map(|item| item.text(false)) });
        }
        tokens.extend(wanted.tokens.into_iter().filter(|token| changed.contains_key(&token.1)).map(|token| token.0));
        *self = Self::from_tokens(tokens)?;
        Ok(())
    }

    /// The spec that MLIR's importer makes: types first, with its defaults. Also the tokens that MLIR
    /// has no entry for.
    pub fn to_spec_as_mlir(&self, ctx: &Context) -> (Spec, Vec<&str>) {
        let in_mlir = |item: &Item| match item {
            Item::Aligned(letter, width, _) => *letter == 'i' || (*letter == 'f' && float_type(ctx, *width).is_some()),
            Item::Pointer(pointer) => pointer.flags.is_empty() && pointer.name.is_empty(),
            Item::NonIntegral(_) | Item::Obsolete(_) => false,
            _ => true,
        };
        let defaults: Self = MLIR_DEFAULTS.parse().unwrap_or_default();
        let missing = defaults.in_order().filter(|item| !self.items.contains_key(&item.slot()));
        let items = self.in_order().chain(missing).filter(|item| in_mlir(item) && !says_nothing(item));
        let mut entries: Vec<_> = items.flat_map(|item| entries_of(ctx, item)).collect();
        entries.sort_by_key(|entry| ctx[entry.0].as_type().is_none());
        let left_out = self.tokens.iter().filter(|token| !in_mlir(&self.items[&token.1])).map(|token| token.0.as_str());
        (Spec { kind: SpecKind::Layout, entries }, left_out.collect())
    }

    /// The layout of a spec as MLIR's exporter writes it: named entries first, and pointers in full.
    pub(crate) fn from_spec_as_mlir(ctx: &Context, spec: &Spec) -> Result<Self, Invalid> {
        let mut items = items_of(ctx, spec)?;
        items.retain(|item| !says_nothing(item));
        items.sort_by_key(|item| matches!(item, Item::Aligned(..) | Item::Pointer(_)));
        Ok(Self::from_tokens(items.iter().map(|item| item.text(true)))?)
    }
}

fn says_nothing(item: &Item) -> bool {
    matches!(item, Item::Number(_, 0) | Item::FunctionPointer { alignment: 0, .. })
}

fn float_type(ctx: &Context, width: u32) -> Option<Type> {
    FLOATS.into_iter().find(|kind| kind.bits() == width).map(|kind| ctx.ty(TypeKind::Float(kind)))
}

fn name_of(table: &[(char, &'static str)], letter: char) -> &'static str {
    table.iter().find(|row| row.0 == letter).map_or("", |row| row.1)
}

fn entries_of(ctx: &Context, item: &Item) -> Vec<(Attr, Attr)> {
    let named = |name: &str, value: Attr| (ctx.string(name), value);
    let dense = |values: &[u32]| numbers_attr(ctx, &values.iter().map(|&value| value.into()).collect::<Vec<_>>());
    let array = |values: &[u32]| ctx.ints(Type::I32, values.iter().map(|&value| value.into()));
    vec![match item {
        Item::Endianness { big } => named(key::ENDIANNESS, ctx.string(if *big { "big" } else { "little" })),
        Item::Mangling(mode) => named(key::MANGLING_MODE, ctx.string(mode)),
        Item::Number(letter, number) => {
            let ty = if *letter == 'S' { Type::I64 } else { ctx.ty(TypeKind::SignedInt { width: 64, signed: false }) };
            named(name_of(&NUMBERS, *letter), ctx.int(ty, *number))
        }
        Item::FunctionPointer { alignment, function_dependent } => {
            let fields = [("", ctx.number(*alignment)), (FUNCTION_DEPENDENT, (*function_dependent).into())];
            named(key::FUNCTION_POINTER_ALIGNMENT, ctx.record(key::FUNCTION_POINTER_ALIGNMENT, fields))
        }
        Item::NativeWidths(widths) => named(key::LEGAL_INT_WIDTHS, array(widths)),
        Item::NonIntegral(spaces) => named(key::NON_INTEGRAL_SPACES, array(spaces)),
        Item::ElementAlignedVectors => named(key::VECTOR_ALIGNMENT_RULE, ctx.string("element")),
        Item::Obsolete(token) => named(key::OBSOLETE, ctx.string(token)),
        Item::Aligned(letter, width, alignments) => {
            let ty = match letter {
                'i' => Some(ctx.int_type(*width)),
                'a' => Some(ctx.struct_type(&[])),
                _ => float_type(ctx, *width).filter(|_| *letter == 'f'),
            };
            let by_name = || ctx.string(format!("{}{width}", name_of(&WIDTH_PREFIXES, *letter)));
            (ty.map_or_else(by_name, |ty| ctx.type_attr(ty)), dense(alignments))
        }
        Item::Pointer(Pointer { space, size, alignments: [abi, preferred], index, flags, name }) => {
            let extras = [(key::POINTER_FLAGS, flags), (key::ADDRESS_SPACE_NAME, name)].into_iter();
            let extras = extras.filter(|extra| !extra.1.is_empty());
            let extras = extras.map(|(prefix, text)| named(&format!("{prefix}{space}"), ctx.string(text)));
            let own = (ctx.type_attr(ctx.ptr_type(*space)), dense(&[*size, *abi, *preferred, *index]));
            return [own].into_iter().chain(extras).collect();
        }
    }]
}

fn items_of(ctx: &Context, spec: &Spec) -> Result<Vec<Item>, String> {
    spec.check_layout(ctx)?;
    let is_extra = |name: &str| name.starts_with(key::POINTER_FLAGS) || name.starts_with(key::ADDRESS_SPACE_NAME);
    let (mut items, mut extras) = (Vec::new(), FxHashMap::default());
    for (key, value) in spec.entries(ctx) {
        let unsupported = || {
            let (key, value) = (ctx.show_attr(key.to_attr(ctx)), ctx.show_attr(value));
            format!("unsupported data layout key or value: LLVM's layout has no token for {key} = {value}")
        };
        match key {
            Key::Type(Type::INDEX) => {}
            Key::Name(name) if is_extra(name) => _ = extras.insert(name, ctx[value].as_str().ok_or_else(unsupported)?),
            _ => items.push(item_of(ctx, key, value).ok_or_else(unsupported)?),
        }
    }
    for item in &mut items {
        if let Item::Pointer(Pointer { space, flags, name, .. }) = item {
            let mut take = |prefix| extras.remove(format!("{prefix}{space}").as_str()).unwrap_or("").to_owned();
            (*flags, *name) = (take(key::POINTER_FLAGS), take(key::ADDRESS_SPACE_NAME));
        }
    }
    extras.keys().min().map_or(Ok(items), |name| Err(format!("data layout entry \"{name}\" has no pointer entry")))
}

fn item_of(ctx: &Context, key: Key<'_>, value: Attr) -> Option<Item> {
    let dense = || numbers(ctx, value)?.into_iter().map(|number| number.try_into().ok()).collect::<Option<Vec<u32>>>();
    let array = || ctx[value].as_ints()?.iter().map(|&number| number.try_into().ok()).collect::<Option<Vec<u32>>>();
    let aligned = |letter: char, width: u32| match *dense()? {
        [abi] => Some(Item::Aligned(letter, width, [abi, abi])),
        [abi, preferred] => Some(Item::Aligned(letter, width, [abi, preferred])),
        _ => None,
    };
    match key {
        Key::Type(ty) => match ctx[ty] {
            TypeKind::Int(width) => aligned('i', width),
            TypeKind::Float(kind) if FLOATS.contains(&kind) => aligned('f', kind.bits()),
            TypeKind::Struct { .. } => aligned('a', 0),
            TypeKind::Ptr(space) => {
                let numbers = dense()?;
                let (&[size, abi, preferred], index) = numbers.split_first_chunk()?;
                let (index, alignments) = (*index.first().unwrap_or(&size), [abi, preferred]);
                Some(Item::Pointer(Pointer {
                    space,
                    size,
                    alignments,
                    index,
                    flags: String::new(),
                    name: String::new(),
                }))
            }
            _ => None,
        },
        Key::Name(key::ENDIANNESS) => Some(Item::Endianness { big: ctx[value].as_str()? == "big" }),
        Key::Name(key::MANGLING_MODE) => Some(Item::Mangling(ctx[value].as_str()?.into())),
        Key::Name(key::FUNCTION_POINTER_ALIGNMENT) => function_pointer_alignment(ctx, value),
        Key::Name(key::LEGAL_INT_WIDTHS) => array().map(Item::NativeWidths),
        Key::Name(key::NON_INTEGRAL_SPACES) => array().map(Item::NonIntegral),
        Key::Name(key::VECTOR_ALIGNMENT_RULE) => {
            (ctx[value].as_str()? == "element").then_some(Item::ElementAlignedVectors)
        }
        Key::Name(key::OBSOLETE) => {
            Some(Item::Obsolete(ctx[value].as_str().filter(|token| token.starts_with('s'))?.into()))
        }
        Key::Name(name) => match NUMBERS.iter().find(|row| row.1 == name) {
            Some(&(letter, _)) => Some(Item::Number(letter, ctx[value].as_int()?.try_into().ok()?)),
            None => WIDTH_PREFIXES.iter().find_map(|row| aligned(row.0, name.strip_prefix(row.1)?.parse().ok()?)),
        },
    }
}

pub(super) fn function_pointer_alignment(ctx: &Context, attr: Attr) -> Option<Item> {
    let fields = Reader::new(ctx).fields(attr, key::FUNCTION_POINTER_ALIGNMENT, &["", FUNCTION_DEPENDENT]).ok()?;
    let (alignment, function_dependent) = (fields.number("").ok()?, fields.entries.bool(FUNCTION_DEPENDENT)?);
    Some(Item::FunctionPointer { alignment, function_dependent })
}
