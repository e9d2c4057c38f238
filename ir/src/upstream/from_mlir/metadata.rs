//! MLIR's metadata attributes as nodes. Equal attributes are one node, and a cycle is closed by a
//! reference to the `recId` of an attribute around it.

use rustc_hash::FxHashMap;

use super::debug_info;
use super::locations::Locations;
use crate::llvm::spelling;
use crate::upstream::attributes::MMRA_TAG;
use crate::upstream::debug_info::{ANNOTATION, DiAttr, NULL_TYPE};
use crate::walk::{Item, ItemMap};
use crate::{Attr, AttrKind, Brackets, Context, Field, Md, Node, NodeKind, Record};

/// MLIR leaves out an attribute's name where the field's type says it. A row is the end of the
/// outer attribute's name, the start of the field's key, and the name that is left out.
const IMPLIED_NAMES: &[(&str, &str, &str)] = &[
    ("", "file", "llvm.di_file"),
    ("", "compileUnit", "llvm.di_compile_unit"),
    ("subprogram", "type", "llvm.di_subroutine_type"),
    ("", "var", "llvm.di_global_variable"),
    ("", "decl", "llvm.di_global_variable"),
    ("", "expr", "llvm.di_expression"),
    ("composite_type", "", "llvm.di_expression"),
    ("string_type", "", "llvm.di_expression"),
    ("tbaa_tag", "", "llvm.tbaa_type_desc"),
    ("alias_scope", "domain", "llvm.alias_scope_domain"),
    ("", "followup", "llvm.loop_annotation"),
    ("", "parallelAccesses", "llvm.access_group"),
];

enum Step {
    Enter(Attr),
    /// All that is inside the attribute is done. Its node may have an id already.
    Finish(Attr, Option<Md>),
}

/// The nodes of one module's attributes.
#[derive(Default)]
pub(super) struct Nodes {
    /// Empty between searches.
    steps: Vec<Step>,
    entered: ItemMap<bool>,
    made: ItemMap<Option<Md>>,
    /// The nodes being made, by `recId`.
    open: FxHashMap<Attr, Md>,
    /// The latest node of each `recId`, and the subprogram of each `id`.
    identified: FxHashMap<Attr, Md>,
    /// The compile units, in the order of their first use.
    pub units: Vec<Md>,
    /// Whether any node is one of debug info.
    pub has_debug_info: bool,
}

/// Whether `record` stands for a node.
fn is_node(record: &Record) -> bool {
    let name = record.name.as_str();
    DiAttr::named(name).is_some() || matches!(name, ANNOTATION | MMRA_TAG) || spelling::is_spelling(name.as_bytes())
}

/// `attr` with the name `name`, if it is a group without one.
pub(super) fn with_name(ctx: &Context, attr: Attr, name: &str) -> Attr {
    match ctx[attr].as_record().filter(|record| record.name.is_empty() && record.brackets == Brackets::Angle) {
        Some(record) => ctx.record(name, record.fields.iter().cloned()),
        None => attr,
    }
}

/// The fields of `record`, each with the key of the list that it is in and with its name put back.
pub(super) fn named_fields<'a>(ctx: &'a Context, record: &'a Record) -> impl Iterator<Item = (&'a str, Attr)> {
    record.fields.iter().scan("", move |key, (own, value)| {
        *key = if own.is_empty() { key } else { own };
        let nameless = ctx[*value].as_record().is_some_and(|inner| inner.name.is_empty());
        let fits = |row: &&(&str, &str, &str)| record.name.ends_with(row.0) && key.starts_with(row.1);
        let implied = nameless.then(|| IMPLIED_NAMES.iter().find(fits)).flatten();
        Some((*key, implied.map_or(*value, |row| with_name(ctx, *value, row.2))))
    })
}

impl Nodes {
    /// The node that has been made for `attr`.
    #[inline]
    pub fn find(&self, attr: Attr) -> Option<Md> {
        self.made[Item::Attr(attr)]
    }

    /// The node for `attr`, made if need be.
    pub fn node(&mut self, ctx: &mut Context, attr: Attr) -> Result<Md, String> {
        self.make_all_in(ctx, attr)?;
        self.operand(ctx, attr)?
            .as_node()
            .ok_or_else(|| format!("has '{}' where metadata belongs", ctx.show_attr(attr)))
    }

    /// What `attr` is as an operand of a node that is being made.
    pub fn operand(&self, ctx: &Context, attr: Attr) -> Result<Field, String> {
        if let Some(md) = self.find(attr).or_else(|| self.referent(ctx, attr)) {
            return Ok(Field::Node(md));
        }
        match &ctx[attr] {
            AttrKind::String(bytes) if bytes.is_empty() => Ok(Field::Null),
            AttrKind::String(bytes) => Ok(Field::Str(ctx.str(bytes))),
            AttrKind::Int { value, .. } => Ok(Field::Const(ctx.int(crate::Type::I64, value.clone()))),
            AttrKind::Record(record) if record.name == NULL_TYPE => Ok(Field::Null),
            _ => Err(format!("has '{}' where metadata belongs", ctx.show_attr(attr))),
        }
    }

    /// The node that `attr` only refers to: one with its `recId` that is being made, or the
    /// subprogram with its `id`.
    fn referent(&self, ctx: &Context, attr: Attr) -> Option<Md> {
        let fields = ctx.entries(attr);
        let by_recursion = fields.get("recId").and_then(|id| {
            self.open.get(&id).or_else(|| self.identified.get(&id).filter(|_| fields.bool("isRecSelf") == Some(true)))
        });
        by_recursion.or_else(|| self.identified.get(&subprogram_id(ctx, attr)?)).copied()
    }

    /// Makes the node of every attribute in `root`.
    #[inline]
    pub fn make_all_in(&mut self, ctx: &mut Context, root: Attr) -> Result<(), String> {
        if self.entered[Item::Attr(root)] {
            return Ok(());
        }
        let mut steps = std::mem::take(&mut self.steps);
        steps.push(Step::Enter(root));
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(attr) => self.enter(ctx, attr, &mut steps),
                Step::Finish(attr, reserved) => self.finish(ctx, attr, reserved)?,
            }
        }
        self.steps = steps;
        Ok(())
    }

    fn enter(&mut self, ctx: &Context, attr: Attr, steps: &mut Vec<Step>) {
        if self.entered[Item::Attr(attr)] {
            return;
        }
        let (fields, record) = (ctx.entries(attr), ctx[attr].as_record());
        if let Some(record) = record.filter(|record| is_node(record)) {
            if let Some(md) = self.referent(ctx, attr) {
                // What a `recId` refers to depends on where it stands, so that is not remembered.
                let refers_out =
                    fields.has("isRecSelf") || fields.get("recId").is_some_and(|id| self.open.contains_key(&id));
                self.made[Item::Attr(attr)] = (!refers_out).then_some(md);
                return;
            }
            let ids = [fields.get("recId"), subprogram_id(ctx, attr)];
            let needs_id = ids != [None; 2] || spelling::is_spelling(record.name.as_bytes());
            let reserved = needs_id.then(|| ctx.reserve_node());
            self.open.extend(ids[0].zip(reserved));
            self.identified.extend(ids.into_iter().filter_map(|id| id.zip(reserved)));
            steps.push(Step::Finish(attr, reserved));
        }
        self.entered[Item::Attr(attr)] = true;
        let start = steps.len();
        let mut push = |child: Attr| steps.extend((!self.entered[Item::Attr(child)]).then_some(Step::Enter(child)));
        match record {
            Some(record) => named_fields(ctx, record).for_each(|field| push(field.1)),
            None => ctx[attr].for_each_child(push),
        }
        steps[start..].reverse();
    }

    fn finish(&mut self, ctx: &mut Context, attr: Attr, reserved: Option<Md>) -> Result<(), String> {
        let Some(record) = ctx[attr].as_record() else { return Ok(()) };
        let node = match (DiAttr::named(&record.name), reserved) {
            (Some(row), _) => debug_info::node(ctx, self, row, record)?,
            (None, Some(this)) => spelling::to_node(ctx, self.with_nodes(ctx, record), this)?,
            (None, None) => {
                let strings =
                    record.fields.iter().map(|field| ctx[field.1].as_bytes().map(|text| Field::Str(ctx.str(text))));
                Node::tuple(
                    strings
                        .collect::<Option<Vec<_>>>()
                        .ok_or_else(|| format!("needs strings in '#{}'", record.name))?,
                )
            }
        };
        if let Some(id) = ctx.entries(attr).get("recId") {
            self.open.remove(&id);
        }
        self.has_debug_info |= node.kind != NodeKind::Tuple;
        let is_unit = node.kind == NodeKind::CompileUnit;
        let md = reserved.unwrap_or_else(|| ctx.reserve_node());
        ctx[md] = node;
        self.made[Item::Attr(attr)] = Some(md);
        self.units.extend(is_unit.then_some(md));
        Ok(())
    }

    /// `record` with nodes in place of the attributes and locations in it, as a spelling has.
    fn with_nodes(&self, ctx: &Context, record: &Record) -> Attr {
        let fields = record.fields.iter().zip(named_fields(ctx, record)).filter_map(|((key, _), (_, value))| {
            let value = match (self.find(value), &ctx[value]) {
                (Some(md), _) => ctx.node_attr(md),
                (None, AttrKind::Record(group)) => crate::recurse(|| self.with_nodes(ctx, group)),
                (None, AttrKind::Location(_)) => {
                    ctx.node_attr(ctx.node(Locations::new(ctx, self).debug_location(value, None, None)?.to_node()))
                }
                _ => value,
            };
            Some((key.clone(), value))
        });
        ctx.attr(AttrKind::Record(Box::new(Record { fields: fields.collect(), name: record.name.clone(), ..*record })))
    }
}

fn subprogram_id(ctx: &Context, attr: Attr) -> Option<Attr> {
    ctx[attr].as_record().filter(|record| record.name == NodeKind::Subprogram.info().name)?;
    ctx.entries(attr).get("id")
}
