//! Writing one op, in its custom syntax or in the generic form.

use std::ops::Range;

use super::BodyPrinter;
use super::tokens::copy_run;
use crate::builtin::{SYM_NAME, UNREGISTERED_NAME, UNREGISTERED_PROPERTIES};
use crate::core::MainDialect;
use crate::text::TextHooks;
use crate::text::generic;
use crate::text::syntax::{self, Element, Piece, Syntax};
use crate::{Attr, AttrInfo, AttrKind, AttrType, BuiltinOp, Entry, Op, OpRef, Successor, Traits};

/// What a dictionary decides of an op's text.
#[derive(Clone)]
pub(super) struct Plan {
    /// Where `recent` has the attributes that the syntax has no place for.
    dict: Range<usize>,
    /// A bit for each of the syntax's first pieces that an absent attribute leaves out.
    absent: u64,
}

/// What of an op its pieces have yet to write.
struct Remaining<'a> {
    successors: &'a [Successor],
    dict: Range<usize>,
    regions: bool,
}

impl BodyPrinter<'_, '_> {
    /// Writes an op as a line.
    pub(super) fn op(&mut self, id: Op) {
        let op = self.body.op(self.ctx, id);
        self.indent(0);
        if let results @ [_, ..] = op.results() {
            self.values(results);
            self.str(" = ");
        }
        let start = self.out.len();
        let generic = self.options.generic && !MainDialect::needs_custom_form(op);
        if generic || self.custom_op(op).is_none() {
            self.out.truncate(start);
            self.signature = None;
            self.generic_op(op);
        }
        self.optional_location(op.location());
        self.out.push(b'\n');
    }

    fn custom_op(&mut self, op: OpRef<'_>) -> Option<()> {
        let (kind, body) = (op.kind(), self.body);
        let syntax = kind.0.syntax()?.ok()?;
        kind.counts_fit(op).ok()?;
        let Plan { dict, absent } = self.plan(op, syntax)?;
        // MLIR's name for a nested module goes without its dialect.
        self.str(if kind == BuiltinOp::Module { "module" } else { kind.name });
        let mut remaining = Remaining {
            successors: body.successors(op.id),
            dict,
            regions: op.inner().is_some() || !body.regions(op.id).is_empty(),
        };
        self.pieces(op, &syntax.pieces, absent, &mut remaining)?;
        let by_custom_part = kind.spec.custom.is_some();
        ((by_custom_part || (remaining.successors.is_empty() && remaining.dict.is_empty())) && !remaining.regions)
            .then_some(())
    }

    #[inline(always)]
    fn plan(&mut self, op: OpRef<'_>, syntax: &Syntax) -> Option<Plan> {
        match self.plans.get(&(op.kind(), op.body[op.id].attrs)) {
            Some(known) => known.clone(),
            None => self.new_plan(op, syntax),
        }
    }

    #[inline(never)]
    fn new_plan(&mut self, op: OpRef<'_>, syntax: &Syntax) -> Option<Plan> {
        let attrs = op.attrs();
        let plan = op.kind().attrs_fit(op).ok().map(|()| {
            let is_placed = |key: &str| syntax.keys.contains(&key) && has_place(op, &syntax.pieces, key);
            let mut others = attrs.all().iter().filter(|entry| !is_placed(&entry.0)).peekable();
            let dict = if others.peek().is_some() { self.set_aside(|printer| printer.entries(others)) } else { 0..0 };
            let is_absent = |piece: &Piece| piece.switch.is_some_and(|key| !attrs.has(key));
            Plan {
                dict,
                absent: syntax.pieces.iter().take(64).rfold(0, |bits, piece| bits << 1 | u64::from(is_absent(piece))),
            }
        });
        self.plans.insert((op.kind(), op.body[op.id].attrs), plan.clone());
        plan
    }

    /// Writes a space and the op's dictionary, for a custom part that has it in its middle.
    pub fn op_attrs(&mut self, op: OpRef<'_>) -> Option<()> {
        let plan = self.plan(op, op.kind().0.syntax()?.ok()?)?;
        self.recent_dict(plan.dict, " ");
        Some(())
    }

    #[inline(always)]
    fn recent_dict(&mut self, dict: Range<usize>, before: &str) {
        if !dict.is_empty() {
            let printer = &mut **self;
            printer.str(before);
            copy_run(&mut printer.out, &printer.recent, dict);
        }
    }

    fn pieces(
        &mut self,
        op: OpRef<'_>,
        pieces: &[Piece],
        mut absent: u64,
        remaining: &mut Remaining<'_>,
    ) -> Option<()> {
        for piece in pieces {
            let is_absent = absent & 1 != 0;
            absent >>= 1;
            if is_absent {
                continue;
            }
            let space = |printer: &mut Self| {
                if !piece.glued {
                    printer.space();
                }
            };
            match piece.element {
                Element::Literal(token) => {
                    space(self);
                    self.str(token);
                }
                Element::Operands(which) | Element::OperandTypes(which) => {
                    if let operands @ [_, ..] = which.of(op.operands())? {
                        space(self);
                        if matches!(piece.element, Element::Operands(_)) {
                            self.values(operands)
                        } else {
                            self.types_of(operands)
                        }
                    }
                }
                Element::ResultTypes => {
                    space(self);
                    op.result()?;
                    self.types_of(op.results());
                }
                Element::Signature => {
                    space(self);
                    self.op_signature(op, op.operands());
                }
                Element::Attr { info, quoted } => {
                    space(self);
                    self.str(if quoted { "\"" } else { "" });
                    self.short_attr(info, op.attrs().get(info.name))?;
                    self.str(if quoted { "\"" } else { "" });
                }
                Element::Flag { word, name } if op.attrs().has(name) => {
                    space(self);
                    self.str(word);
                }
                Element::Successor => {
                    space(self);
                    self.successor(remaining.successors.split_off_first()?);
                }
                Element::Successors => {
                    space(self);
                    self.list(std::mem::take(&mut remaining.successors), Self::successor);
                }
                Element::Dict { keyword } => {
                    self.recent_dict(std::mem::take(&mut remaining.dict), if keyword { " attributes " } else { " " })
                }
                Element::Region if std::mem::take(&mut remaining.regions) => {
                    (op.body.regions(op.id).len() <= 1).then(|| space(self))?;
                    self.regions(op);
                }
                Element::Custom(custom) => (custom.print)(self, op)?,
                Element::Group(ref pieces) if is_present(op, pieces, remaining.successors) => {
                    self.pieces(op, pieces, 0, remaining)?
                }
                Element::Flag { .. } | Element::Region | Element::Group(_) => {}
            }
        }
        Some(())
    }

    /// Writes an attribute in the short form that an op's syntax has for it.
    fn short_attr(&mut self, info: &AttrInfo, value: Option<Attr>) -> Option<()> {
        let ctx = self.ctx;
        match (info.ty, value.map(|value| &ctx[value])) {
            (AttrType::Enum(table), None) => table().write(0, &mut self.out),
            (AttrType::Enum(_), Some(AttrKind::Enum(found))) => found.table.write(found.value, &mut self.out),
            (AttrType::Int(ty), Some(AttrKind::Int { ty: own, value })) => {
                (*own == Some(ty)).then(|| self.int(*own, value))?
            }
            (AttrType::Float(ty), Some(float)) => {
                self.float(ty, float.as_float_bits().filter(|_| float.own_type() == Some(ty))?)
            }
            (AttrType::LocalName, Some(name)) => self.at_name(name.as_bytes()?),
            (AttrType::Record(_), Some(AttrKind::Record(record))) if record.brackets == crate::Brackets::Angle => {
                self.record_fields(record)
            }
            (AttrType::Ints(element), Some(AttrKind::Ints { values, .. })) => {
                self.str("[");
                self.ints(element, values);
                self.str("]");
            }
            _ => self.attr(value?),
        }
        Some(())
    }

    fn regions(&mut self, op: OpRef<'_>) {
        self.list(op.body.regions(op.id), |printer, &region| printer.region(region, 0));
        op.inner().into_iter().for_each(|inner| self.inner(inner));
    }

    fn op_signature(&mut self, op: OpRef<'_>, operands: &[crate::Value]) {
        let ty = |value: &crate::Value| op.body[*value].ty;
        (**self).signature(operands.iter().map(ty), op.results().iter().map(ty));
    }

    fn generic_op(&mut self, op: OpRef<'_>) {
        let (ctx, kind, body) = (self.ctx, op.kind(), self.body);
        let (operands, mut own) = generic::flatten(op);
        let mut others: Vec<Entry> = Vec::new();
        for (key, value) in op.attrs().all() {
            match (key.as_str(), &ctx[*value]) {
                (UNREGISTERED_NAME, _) if kind == BuiltinOp::Unregistered => {}
                (UNREGISTERED_PROPERTIES, AttrKind::Dict(entries)) if kind == BuiltinOp::Unregistered => {
                    own.extend_from_slice(entries)
                }
                (SYM_NAME, &AttrKind::Symbol(symbol)) if kind.has(Traits::SYMBOL) && !ctx[symbol].is_empty() => {
                    own.push((key.clone(), ctx.string(&ctx[symbol])));
                }
                _ => if kind.attr(key).is_some() { &mut own } else { &mut others }.push((key.clone(), *value)),
            }
        }
        self.string(
            op.attrs()
                .bytes(UNREGISTERED_NAME)
                .filter(|_| kind == BuiltinOp::Unregistered)
                .unwrap_or(kind.name.as_bytes()),
        );
        self.str("(");
        self.values(&operands);
        self.str(")");
        if let successors @ [_, ..] = body.successors(op.id) {
            self.str("[");
            self.list(successors, |printer, successor| printer.block(successor.block));
            self.str("]");
        }
        if !own.is_empty() {
            own.sort_by(|a, b| a.0.cmp(&b.0));
            self.str(" <");
            self.entries(&own);
            self.str(">");
        }
        if op.inner().is_some() || !body.regions(op.id).is_empty() {
            self.str(" (");
            self.regions(op);
            self.str(")");
        } else if kind.has(Traits::ISOLATED) {
            self.str(" ({})");
        }
        if !others.is_empty() {
            self.str(" ");
            self.entries(&others);
        }
        self.str(" : ");
        self.op_signature(op, &operands);
    }
}

/// Whether a group is written.
#[inline]
fn is_present(op: OpRef<'_>, group: &[Piece], successors: &[Successor]) -> bool {
    match syntax::decider(group) {
        Some(Element::Operands(which)) => which.of(op.operands()).is_some_and(|operands| !operands.is_empty()),
        Some(element) => element.key().map_or(!successors.is_empty(), |key| op.attrs().has(key)),
        None => true,
    }
}

/// Whether `pieces` write the attribute `key` of `op`.
fn has_place(op: OpRef<'_>, pieces: &[Piece], key: &str) -> bool {
    pieces.iter().any(|piece| match piece.element {
        Element::Custom(custom) => custom.attrs.contains(&key),
        Element::Group(ref group) => has_place(op, group, key) && is_present(op, group, op.body.successors(op.id)),
        ref other => other.key() == Some(key),
    })
}
