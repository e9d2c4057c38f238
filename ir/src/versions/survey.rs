//! Which rows a module may need, from the context's tables and the declarations. The tables also have
//! what is no longer used, so a row that is found may have nothing to do.

use super::construct::{Construct, Site};
use super::table::Row;
use crate::llvm::{FastMath, key_name};
use crate::{Attr, AttrKind, Body, Context, Md, Module, Type};

/// Those of `rows` that `module` shows a sign of, in their order. For a module that `is_from_here`,
/// ops are not looked at.
pub(super) fn present<'a>(module: &Module, rows: &[&'a Row], is_from_here: bool) -> Vec<&'a Row> {
    let (ctx, counts) = (&module.ctx, module.ctx.counts());
    let mut search = Search { rows, found: vec![false; rows.len()] };
    search.look(Site::Module, [module], |what, module| what.is_in_header(module));
    search.look(Site::Type, (0..counts.types).map(Type::at), |what, &ty| what.is_type(&ctx[ty]));
    search
        .look(Site::Node, (0..counts.nodes).map(|index| &ctx[Md::at(index)]), |what, node| what.is_in_node(ctx, node));

    let (mut candidates, mut intrinsic_names, mut has_fast_math) = (Vec::new(), Vec::new(), false);
    for attr in (0..counts.attrs).map(Attr::at) {
        match &ctx[attr] {
            AttrKind::Dict(_) => {
                candidates.push(attr);
                intrinsic_names.extend(ctx.entries(attr).bytes(key_name::INTRINSIC));
            }
            AttrKind::String(_) | AttrKind::Record(_) | AttrKind::Expr { .. } => candidates.push(attr),
            AttrKind::Enum(value) => has_fast_math |= value.cast::<FastMath>().is_some(),
            _ => {}
        }
    }
    search.look(Site::Attr, candidates, |what, &attr| is_attr(what, ctx, attr));
    search.look(Site::Intrinsic, intrinsic_names, |what, name| what.is_named(name));
    let declarations = module.ops().filter(|op| op.symbol().is_some_and(|symbol| ctx[symbol].starts_with(b"llvm.")));
    search.look(Site::Intrinsic, declarations, |what, &op| what.is_declared_by(op));

    let may_be_in_ops = |row: &&Row| match row.what {
        Construct::FastMathOn(_) | Construct::FastMathOnStruct => has_fast_math,
        what => what.site() == Site::Op,
    };
    if !is_from_here && rows.iter().any(may_be_in_ops) {
        for body in module.ops().filter_map(|op| op.inner()) {
            search.look_in_body(ctx, body);
        }
    }
    rows.iter().zip(search.found).filter_map(|(&row, found)| found.then_some(row)).collect()
}

fn is_attr(what: Construct, ctx: &Context, attr: Attr) -> bool {
    match &ctx[attr] {
        AttrKind::Dict(entries) => entries.iter().any(|(key, value)| what.is_entry(ctx, key, *value)),
        _ => what.is_item(ctx, attr),
    }
}

struct Search<'a> {
    rows: &'a [&'a Row],
    found: Vec<bool>,
}

impl Search<'_> {
    /// Goes through `items` once, for all the rows of `site` that are still to be found.
    fn look<T>(&mut self, site: Site, items: impl IntoIterator<Item = T>, shows: impl Fn(Construct, &T) -> bool) {
        let is_open = |&index: &usize| !self.found[index] && self.rows[index].what.site() == site;
        let mut open: Vec<usize> = (0..self.rows.len()).filter(is_open).collect();
        for item in items {
            if open.is_empty() {
                return;
            }
            if let Some(first) = open.iter().position(|&index| shows(self.rows[index].what, &item)) {
                for &index in &open[first..] {
                    self.found[index] = shows(self.rows[index].what, &item);
                }
                open.retain(|&index| !self.found[index]);
            }
        }
    }

    fn look_in_body(&mut self, ctx: &Context, body: &Body) {
        self.look(Site::Op, body.ops(), |what, &op| what.is_in_op(body.op(ctx, op)));
        let values = body.blocks().flat_map(|block| body.arguments(block));
        let phis = values.filter_map(|&value| Some((body.argument(value)?, body[value].ty)));
        self.look(Site::Op, phis, |what, (phi, ty)| what.is_in_phi(ctx, phi.attrs, phi.location, *ty));
    }
}
