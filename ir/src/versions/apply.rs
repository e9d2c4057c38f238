//! Applying one row of the table to every place in a module that has its construct.

use super::construct::{Construct, LISTS, PARAMETERS, Site};
use super::intrinsics;
use super::table::{Otherwise, Rewrite, Row, Surroundings};
use crate::llvm::losses::{Destination, Losses};
use crate::llvm::{hints, key};
use crate::walk::Item;
use crate::{Attr, Body, Context, Diagnostic, Editor, Field, Location, Md, Module, Op, OpRef, Value};

pub(super) fn row(
    row: &Row,
    module: &mut Module,
    destination: &Destination,
    losses: &mut Losses,
) -> Result<(), Diagnostic> {
    let rewrite = match row.otherwise {
        Otherwise::Equal(rewrite) | Otherwise::Hint(rewrite) => Some(rewrite),
        Otherwise::Refuse => None,
    };
    let step = Step { what: row.what, rewrite, destination };
    let count = match (rewrite, row.what.site()) {
        (Some(Rewrite::Whole(rewrite)), _) => rewrite(module).ok_or_else(|| step.refuse_module(module))?,
        (_, Site::Type) => step.refuse_types(module).map(|()| 0)?,
        (_, Site::Node) => step.nodes(&mut module.ctx),
        (_, Site::Intrinsic) => {
            let calls = step.bodies(module)?;
            // An LLVM that lacks the intrinsic still takes a declaration that nothing calls, and may have had one.
            if calls > 0 || row.is_in(module.llvm_version()) {
                step.remove_declarations(module);
            }
            calls
        }
        _ => step.top_level(module)? + step.bodies(module)?,
    };
    if let Otherwise::Hint(_) = row.otherwise {
        losses.add(hints::of_other_version(row.what), count);
    }
    Ok(())
}

/// Each method says how many places it has rewritten.
struct Step<'a> {
    what: Construct,
    /// `None` to refuse.
    rewrite: Option<Rewrite>,
    destination: &'a Destination,
}

impl Step<'_> {
    fn refuse_module(&self, module: &Module) -> Diagnostic {
        self.destination.refuse_module(module, self.what)
    }

    fn refuse_types(&self, module: &Module) -> Result<(), Diagnostic> {
        let mut is_used = false;
        module.for_each_item(|item| is_used |= matches!(item, Item::Type(ty) if self.what.is_type(&module.ctx[ty])));
        if is_used { Err(self.refuse_module(module)) } else { Ok(()) }
    }

    fn nodes(&self, ctx: &mut Context) -> usize {
        let all = (0..ctx.counts().nodes).map(Md::at);
        let places: Vec<Md> = all.filter(|&md| self.what.is_in_node(ctx, &ctx[md])).collect();
        for &md in &places {
            if let Some(Rewrite::Metadata(rewrite)) = self.rewrite {
                ctx[md] = rewrite(ctx, &ctx[md]);
            } else if let Construct::Field(_, name) = self.what
                && let Some(field) = ctx[md].get_mut(name)
            {
                *field = Field::Null;
            }
        }
        places.len()
    }

    /// Export declares what is called in their place.
    fn remove_declarations(&self, module: &mut Module) {
        let declarations = module.ops().filter(|&op| self.what.is_declared_by(op));
        let declarations: Vec<Op> = declarations.map(|op| op.id).collect();
        declarations.into_iter().for_each(|op| module.body.remove_op(op));
    }

    fn top_level(&self, module: &mut Module) -> Result<usize, Diagnostic> {
        let places: Vec<Op> = module.ops().filter(|&op| self.what.is_in_op(op)).map(|op| op.id).collect();
        let mut count = 0;
        for id in places {
            let op = module.op(id);
            // An intrinsic gets its attributes from the LLVM that declares it, so it loses none.
            count += usize::from(!op.symbol().is_some_and(|symbol| op.ctx[symbol].starts_with(b"llvm.")));
            let attrs = self.dict(op.ctx, op.body[id].attrs);
            module.body[id].attrs = attrs.ok_or_else(|| self.destination.refuse(op, op, self.what))?;
        }
        Ok(count)
    }

    fn bodies(&self, module: &mut Module) -> Result<usize, Diagnostic> {
        let surroundings = Surroundings { layout: module.data_layout().ok() };
        let counts =
            module.map_bodies(|owner, body| Ok(self.ops(owner, body, &surroundings)? + self.phis(owner, body)?));
        counts.into_iter().sum()
    }

    fn ops(&self, owner: OpRef<'_>, body: &mut Body, surroundings: &Surroundings) -> Result<usize, Diagnostic> {
        let places: Vec<Op> = body.ops().filter(|&op| self.what.is_in_op(body.op(owner.ctx, op))).collect();
        let mut editor = Editor::new(owner.ctx, body);
        for &op in &places {
            let done = self.op(&mut editor, op, surroundings);
            done.ok_or_else(|| self.destination.refuse(owner, editor.op(op), self.what))?;
        }
        Ok(places.len())
    }

    fn op(&self, editor: &mut Editor<'_>, op: Op, surroundings: &Surroundings) -> Option<()> {
        match (self.rewrite?, self.what) {
            (Rewrite::Instruction(rewrite), _) => rewrite(editor, op, surroundings)?,
            (Rewrite::Rename(name), _) => intrinsics::call_by_name(editor, op, name.as_bytes())?,
            (Rewrite::Remove, Construct::Opcode(_) | Construct::Intrinsic(_)) => {
                intrinsics::is_plain_statement(editor.op(op)).then(|| editor.erase(op))?
            }
            (Rewrite::Remove, Construct::Atom) => remove_atom(&mut editor.body_mut()[op].location),
            _ => editor.body_mut()[op].attrs = self.dict(editor.ctx, editor.body()[op].attrs)?,
        }
        Some(())
    }

    fn phis(&self, owner: OpRef<'_>, body: &mut Body) -> Result<usize, Diagnostic> {
        let has_it = |&value: &Value| {
            let phi = body.argument(value);
            phi.is_some_and(|phi| self.what.is_in_phi(owner.ctx, phi.attrs, phi.location, body[value].ty))
        };
        let places: Vec<Value> =
            body.blocks().flat_map(|block| body.arguments(block)).copied().filter(has_it).collect();
        for &value in &places {
            let Some(phi) = body.argument_mut(value) else { continue };
            if let Construct::Atom = self.what {
                remove_atom(&mut phi.location);
            } else {
                let attrs = self.dict(owner.ctx, phi.attrs);
                phi.attrs = attrs.ok_or_else(|| self.destination.refuse(owner, owner, self.what))?;
            }
        }
        Ok(places.len())
    }

    fn dict(&self, ctx: &Context, dict: Attr) -> Option<Attr> {
        match (self.rewrite?, self.what) {
            (Rewrite::Attrs(rewrite), _) => rewrite(ctx, dict),
            (_, Construct::FastMathOn(_) | Construct::FastMathOnStruct) => {
                Some(ctx.with_entry(dict, key::FAST_MATH, None))
            }
            _ => Some(without(self.what, ctx, dict)),
        }
    }
}

fn remove_atom(location: &mut Location) {
    if let Location::Debug(at) = location {
        (at.atom_group, at.atom_rank) = (0, 0);
    }
}

/// The dictionary of an op or a parameter, without `what`.
pub(super) fn without(what: Construct, ctx: &Context, dict: Attr) -> Attr {
    let kept = ctx.entries(dict).all().iter().filter(|(key, value)| !what.is_entry(ctx, key, *value));
    ctx.dict(kept.map(|(key, value)| {
        let value = match ctx[*value].as_array() {
            Some(items) if LISTS.contains(&key.as_str()) => {
                ctx.array(items.iter().copied().filter(|&item| !what.is_item(ctx, item)))
            }
            Some(dicts) if PARAMETERS.contains(&key.as_str()) => {
                ctx.array(dicts.iter().map(|&inner| without(what, ctx, inner)))
            }
            _ => *value,
        };
        (key.clone(), value)
    }))
}
