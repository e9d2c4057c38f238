//! `strip-debuginfo`: removes locations and debug info, as LLVM's `--strip-debug` does.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::llvm::{Function, LoopAnnotation, attachment, key};
use crate::pass::{Pass, PassContext};
use crate::{
    Attr, AttrKind, Body, Context, Diagnostic, EntityRef, Field, Location, Md, MlirLocation, Module, Node, NodeKind,
    Op, Record, Traits,
};

/// The attachments that are debug info.
const ATTACHMENTS: [&[u8]; 3] = [b"dbg", b"DIAssignID", b"heapallocsite"];
/// Where MLIR keeps a global's debug info.
const MLIR_KEYS: [&str; 2] = ["dbg_exprs", "dbg_expr"];

/// Removes every location, debug record, subprogram, variable and compile unit; when nested, only
/// those of functions.
#[derive(Clone, Copy, Debug, Default)]
pub struct StripDebugInfo;

impl Pass for StripDebugInfo {
    const NAME: &str = "strip-debuginfo";
    const SUMMARY: &str = "Remove locations and debug info; as the first pass, valid or not";
    const NESTS: bool = true;
    const TAKES_MLIR_MEANING: bool = true;

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        if cx.is_enabled(crate::remarks::RemarkKind::Passed) {
            for function in module.functions().filter(|&function| has_subprogram(function)) {
                let records = function.ops().filter(|op| op.kind().is_debug_record()).count();
                cx.passed("stripped", function).arg("records", records);
            }
        }
        if !cx.is_nested() {
            module.strip_debug_info();
            return Ok(());
        }
        for op in module.functions().map(|function| function.id).collect::<Vec<_>>() {
            module.body[op].attrs = Stripper::new(&module.ctx).dict(module.body[op].attrs);
            module.body[op].location = Location::Unknown;
        }
        cx.for_each_function(module, |function, _| {
            Stripper::new(function.ctx).body(function.body_mut());
            Ok(())
        })
    }
}

/// MLIR keeps a function's subprogram in its location.
fn has_subprogram(function: Function<'_>) -> bool {
    let in_location = match function.location() {
        Location::Mlir(attr) => function.ctx[attr].as_location(),
        _ => None,
    };
    function.metadata("dbg").is_some() || matches!(in_location, Some(MlirLocation::Fused { metadata: Some(_), .. }))
}

impl Module {
    /// Removes every location and all debug info, valid or not.
    pub fn strip_debug_info(&mut self) {
        let is_debug_info = |name: &[u8]| name.starts_with(b"llvm.dbg.") || name == b"llvm.gcov";
        let lists = self.ops().filter(|op| op.attrs().bytes(key::METADATA_NAME).is_some_and(is_debug_info));
        lists.map(|op| op.id).collect::<Vec<_>>().into_iter().for_each(|op| self.body.remove_op(op));
        self.location = Location::Unknown;
        let ctx = &self.ctx;
        let bodies = self.body.inner_bodies_mut();
        if bodies.iter().map(|body| body.op_count()).sum::<usize>() < crate::verify::PARALLEL_OPS {
            bodies.into_iter().for_each(|body| Stripper::new(ctx).body(body));
        } else {
            bodies.into_par_iter().for_each(|body| Stripper::new(ctx).body(body));
        }
        Stripper::new(ctx).annotations(&mut self.body);
    }
}

/// Remembers its results, so that the latches of one loop still have one id.
struct Stripper<'a> {
    ctx: &'a Context,
    dicts: FxHashMap<Attr, Attr>,
    nodes: FxHashMap<Md, Option<Md>>,
}

impl<'a> Stripper<'a> {
    fn new(ctx: &'a Context) -> Self {
        Self { ctx, dicts: FxHashMap::default(), nodes: FxHashMap::default() }
    }

    fn body(&mut self, body: &mut Body) {
        let records: Vec<Op> = body.ops().filter(|&op| body[op].kind.is_debug_record()).collect();
        records.iter().for_each(|&op| body.remove_op(op));
        remove_orphaned_constants(body, &records);
        self.annotations(body);
        for inner in body.inner_bodies_mut() {
            crate::recurse(|| self.body(inner));
        }
    }

    fn annotations(&mut self, body: &mut Body) {
        body.for_each_annotation(|attrs, location| (*attrs, *location) = (self.dict(*attrs), Location::Unknown));
    }

    fn dict(&mut self, dict: Attr) -> Attr {
        if let Some(&known) = self.dicts.get(&dict) {
            return known;
        }
        let ctx = self.ctx;
        let entries = ctx.entries(dict).all();
        let kept = entries.iter().filter_map(|(key, value)| match (key.as_str(), ctx[*value].as_node()) {
            (LoopAnnotation::KEY, Some(id)) => Some((key.clone(), ctx.node_attr(self.without_locations(id)?))),
            (LoopAnnotation::KEY, None) => Some((key.clone(), annotation_without_locations(ctx, *value)?)),
            _ if MLIR_KEYS.contains(&key.as_str()) => None,
            _ if attachment::kind(key).is_some_and(|kind| ATTACHMENTS.contains(&&*kind)) => None,
            _ => Some((key.clone(), *value)),
        });
        let kept: smallvec::SmallVec<[_; 8]> = kept.collect();
        let stripped = if *kept == *entries { dict } else { ctx.dict(kept) };
        self.dicts.insert(dict, stripped);
        stripped
    }

    /// A loop id or property without its locations; `None` if they are all that it has.
    fn without_locations(&mut self, md: Md) -> Option<Md> {
        let (ctx, node) = (self.ctx, &self.ctx[md]);
        if node.kind != NodeKind::Tuple {
            return Some(md).filter(|_| node.kind != NodeKind::Location);
        }
        // A node that is met again on the way down stays as it is.
        if let Some(&known) = self.nodes.get(&md) {
            return known;
        }
        self.nodes.insert(md, Some(md));
        let rest = node.fields.strip_prefix(&[Field::Node(md)]);
        let strip = |&field: &Field| {
            field.as_node().map_or(Some(field), |child| self.without_locations(child).map(Field::Node))
        };
        let kept: Vec<Field> = crate::recurse(|| rest.unwrap_or(&node.fields).iter().filter_map(strip).collect());
        let stripped = match rest {
            _ if kept == rest.unwrap_or(&node.fields) => Some(md),
            _ if kept.is_empty() => None,
            Some(_) => Some(ctx.self_referring_tuple(kept)),
            None => Some(ctx.node(Node { distinct: node.distinct, ..Node::tuple(kept) })),
        };
        self.nodes.insert(md, stripped);
        stripped
    }
}

/// MLIR's loop annotation without its locations; `None` if they are all that it has.
fn annotation_without_locations(ctx: &Context, annotation: Attr) -> Option<Attr> {
    fn strip(ctx: &Context, attr: Attr, done: &mut FxHashMap<Attr, Attr>) -> Attr {
        let Some(record) = ctx[attr].as_record() else { return attr };
        if let Some(&known) = done.get(&attr) {
            return known;
        }
        let kept = record.fields.iter().filter(|field| ctx[field.1].as_location().is_none());
        let fields = crate::recurse(|| kept.map(|(key, value)| (key.clone(), strip(ctx, *value, done))).collect());
        let stripped = ctx.attr(AttrKind::Record(Box::new(Record { fields, name: record.name.clone(), ..*record })));
        *done.entry(attr).or_insert(stripped)
    }
    let stripped = strip(ctx, annotation, &mut FxHashMap::default());
    (stripped == annotation || !ctx.entries(stripped).all().is_empty()).then_some(stripped)
}

/// Removes the constants that only `records` used.
fn remove_orphaned_constants(body: &mut Body, records: &[Op]) {
    let definitions = records
        .iter()
        .flat_map(|&record| body.operands(record))
        .filter_map(|&value| Some((value, body.defining_op(value)?)));
    let constants: Vec<_> = definitions.filter(|&(_, op)| body[op].kind.has(Traits::CONSTANT)).collect();
    if !constants.is_empty() {
        let mut used = vec![false; body.value_count()];
        body.ops().flat_map(|op| body.used_values(op)).for_each(|value| used[value.index()] = true);
        constants.into_iter().filter(|constant| !used[constant.0.index()]).for_each(|(_, op)| body.remove_op(op));
    }
}
