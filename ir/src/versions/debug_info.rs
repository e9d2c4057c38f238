//! The other spellings of debug info.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::metadata::dwarf::{DwLanguage as Language, DwTag};
use crate::walk::Item;
use crate::{Context, Enumeration, Field, Md, Module, Node, NodeKind};

/// A node of `kind` with those fields of `node` that both have.
fn converted(node: &Node, kind: NodeKind) -> Node {
    let fields = kind.info().fields.iter().map(|field| match node.kind.field_index(field.name) {
        Some(index) => node.field(index),
        None => field.ty.default(),
    });
    Node { kind, distinct: node.distinct, fields: fields.collect() }
}

fn with(mut node: Node, name: &str, value: impl Into<Field>) -> Node {
    if let Some(field) = node.get_mut(name) {
        *field = value.into();
    }
    node
}

pub(super) fn fixed_point_as_basic_type(_: &Context, node: &Node) -> Node {
    converted(node, NodeKind::BasicType)
}

pub(super) fn subrange_as_typedef(_: &Context, node: &Node) -> Node {
    with(converted(node, NodeKind::DerivedType), "tag", Field::Int(DwTag::TYPEDEF.value().into()))
}

const SIZES: [&str; 2] = ["sizeInBits", "offsetInBits"];

fn is_computed(size: Field) -> bool {
    !matches!(size, Field::Null | Field::Int(_))
}

pub(super) fn has_computed_size(node: &Node) -> bool {
    is_type(node) && SIZES.iter().any(|name| is_computed(node.get_or_null(name)))
}

pub(super) fn has_constant_size(node: &Node) -> bool {
    is_type(node) && SIZES.iter().any(|name| node.get_or_null(name).as_const().is_some())
}

pub(super) fn with_plain_sizes(ctx: &Context, node: &Node) -> Node {
    let numbers = SIZES.iter().filter_map(|name| Some((name, ctx[node.get_or_null(name).as_const()?].as_u64()?)));
    numbers.fold(node.clone(), |node, (name, bits)| with(node, name, Field::Int(bits)))
}

pub(super) fn without_computed_sizes(_: &Context, node: &Node) -> Node {
    let computed = SIZES.iter().filter(|name| is_computed(node.get_or_null(name)));
    computed.fold(node.clone(), |node, name| with(node, name, Field::Null))
}

pub(super) fn with_empty_type(ctx: &Context, node: &Node) -> Node {
    let ty = with(Node::new(NodeKind::SubroutineType), "types", ctx.tuple([Field::Null]));
    with(node.clone(), "type", ctx.node(ty))
}

/// For each `DW_LNAME_` code from 1, its `DW_LANG_` code.
#[rustfmt::skip]
const LANGUAGES: [Language; 0x29] = [
    Language::ADA83, Language::BLISS, Language::C, Language::C_PLUS_PLUS, Language::COBOL74, Language::CRYSTAL,
    Language::D, Language::DYLAN, Language::FORTRAN90, Language::GO, Language::HASKELL, Language::JAVA,
    Language::JULIA, Language::KOTLIN, Language::MODULA2, Language::MODULA3, Language::OBJ_C,
    Language::OBJC_PLUS_PLUS, Language::OCAML, Language::OPEN_CL, Language::PASCAL83, Language::PLI,
    Language::PYTHON, Language::RENDER_SCRIPT, Language::RUST, Language::SWIFT, Language::UPC, Language::ZIG,
    Language::ASSEMBLY, Language::C_SHARP, Language::MOJO, Language::GLSL, Language::GLSL_ES, Language::HLSL,
    Language::OPENCL_CPP, Language::CPP_FOR_OPENCL, Language::SYCL, Language::RUBY, Language::MOVE, Language::HYLO,
    Language::HIP,
];
const METAL_NAME: u64 = 0x2c;

pub(super) fn unversioned_language(_: &Context, unit: &Node) -> Node {
    let name = unit.get_or_null("sourceLanguage").as_int().unwrap_or(0);
    let listed = (1..).zip(LANGUAGES).chain([(METAL_NAME, Language::METAL)]).find(|row| row.0 == name);
    // A unit must have some language, and debuggers fall back on C.
    let language = listed.map_or(Language::C, |row| row.1);
    let unit = with(unit.clone(), "sourceLanguageVersion", Field::Null);
    with(unit, "sourceLanguage", Field::Int(language.value().into()))
}

const RETAINED: &str = "retainedNodes";
const UNIT_LISTS: [&str; 2] = ["globals", "enums"];

fn is_type(node: &Node) -> bool {
    use NodeKind::*;
    matches!(node.kind, BasicType | FixedPointType | StringType | DerivedType | SubrangeType | CompositeType)
}

fn items<'a>(ctx: &'a Context, node: &Node, list: &str) -> &'a [Field] {
    node.get_or_null(list).as_node().map_or(&[], |list| &ctx[list].fields)
}

/// The list of a compile unit that has `item` in the versions where no subprogram does.
fn list_in_unit(ctx: &Context, item: Field) -> Option<&'static str> {
    let node = &ctx[item.as_node()?];
    match node.kind {
        NodeKind::GlobalVariableExpression => Some("globals"),
        NodeKind::CompositeType if node.get_or_null("tag") == Field::Int(DwTag::ENUMERATION_TYPE.value().into()) => {
            Some("enums")
        }
        _ => is_type(node).then_some("retainedTypes"),
    }
}

/// The subprogram or block that the variable or type `item` is declared in, if it is in one.
fn local_scope(ctx: &Context, item: Field) -> Option<Md> {
    let node = &ctx[item.as_node()?];
    let scope =
        node.get_or_null("var").as_node().map_or(node, |variable| &ctx[variable]).get_or_null("scope").as_node()?;
    matches!(ctx[scope].kind, NodeKind::Subprogram | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile)
        .then_some(scope)
}

pub(super) fn retains_locals(ctx: &Context, node: &Node) -> bool {
    node.kind == NodeKind::Subprogram
        && items(ctx, node, RETAINED).iter().any(|&item| list_in_unit(ctx, item).is_some())
}

pub(super) fn lists_locals(ctx: &Context, node: &Node) -> bool {
    let mut listed = UNIT_LISTS.iter().flat_map(|list| items(ctx, node, list));
    node.kind == NodeKind::CompileUnit && listed.any(|&item| local_scope(ctx, item).is_some())
}

/// Items on their way from the lists of some nodes to those of others.
#[derive(Default)]
struct Moves(BTreeMap<(usize, &'static str), Vec<Field>>);

impl Moves {
    /// Takes out of a list of `owner` each item for which `place` gives a list, of a node if there is one.
    fn take(
        &mut self,
        ctx: &mut Context,
        (owner, list): (Md, &str),
        mut place: impl FnMut(&Context, Field) -> Option<(Option<Md>, &'static str)>,
    ) {
        let (all, mut kept) = (items(ctx, &ctx[owner], list), Vec::new());
        for &item in all {
            match place(ctx, item) {
                Some((Some(node), list)) => self.0.entry((node.index(), list)).or_default().push(item),
                Some((None, _)) => {}
                None => kept.push(item),
            }
        }
        if kept.len() < all.len() {
            ctx[owner] = with(ctx[owner].clone(), list, ctx.tuple(kept));
        }
    }

    fn finish(self, ctx: &mut Context) -> usize {
        let count = self.0.values().map(Vec::len).sum();
        for ((index, list), added) in self.0 {
            let (owner, mut seen) = (Md::at(index), FxHashSet::default());
            let all = items(ctx, &ctx[owner], list).iter().copied().chain(added);
            ctx[owner] = with(ctx[owner].clone(), list, ctx.tuple(all.filter(|&item| seen.insert(item))));
        }
        count
    }
}

/// The wanted nodes in the order of their first use, which unlike their ids does not depend on timing.
fn nodes_where(module: &Module, is_wanted: fn(&Context, &Node) -> bool) -> Vec<Md> {
    let mut found = Vec::new();
    module.for_each_item(|item| match item {
        Item::Node(md) if is_wanted(&module.ctx, &module.ctx[md]) => found.push(md),
        _ => {}
    });
    found
}

pub(super) fn move_locals_to_units(module: &mut Module) -> Option<usize> {
    let subprograms = nodes_where(module, retains_locals);
    let (ctx, mut moves) = (&mut module.ctx, Moves::default());
    for subprogram in subprograms {
        let unit = ctx[subprogram].get_or_null("compileUnit").as_node();
        moves.take(ctx, (subprogram, RETAINED), |ctx, item| Some((unit, list_in_unit(ctx, item)?)));
    }
    Some(moves.finish(ctx))
}

pub(super) fn move_locals_to_subprograms(module: &mut Module) -> Option<usize> {
    let units = nodes_where(module, lists_locals);
    let (ctx, mut moves, mut known) = (&mut module.ctx, Moves::default(), FxHashMap::default());
    for unit in units {
        for list in UNIT_LISTS {
            let place = |ctx: &Context, item| Some((subprogram_of(ctx, local_scope(ctx, item)?, &mut known), RETAINED));
            moves.take(ctx, (unit, list), place);
        }
    }
    Some(moves.finish(ctx))
}

/// The subprogram around `scope`. `known` has the answers so far, which also ends a cycle of scopes.
fn subprogram_of(ctx: &Context, scope: Md, known: &mut FxHashMap<Md, Option<Md>>) -> Option<Md> {
    if ctx[scope].kind == NodeKind::Subprogram {
        return Some(scope);
    }
    if let Some(&answer) = known.get(&scope) {
        return answer;
    }
    known.insert(scope, None);
    let outer = ctx[scope].get_or_null("scope").as_node()?;
    let answer = crate::recurse(|| subprogram_of(ctx, outer, known));
    known.insert(scope, answer);
    answer
}
