//! Turns ops whose operands are all constant into constants, as MLIR's exporter does.
//!
//! Aggregates are put together here, in place, so a chain of insertions takes linear time. The
//! arithmetic is left to LLVM: it becomes an expression with the [`FOLD`] mark.

use super::literals;
use crate::limits::EXPANDED_BYTES;
use crate::llvm::{Constant, FOLD, LlvmOp, key, key_name};
use crate::{
    Attr, AttrKind, Body, Context, Diagnostic, Location, Op, OpRef, SecondaryMap, Traits, Type, TypeKind, Value,
};

/// A constant while it is being put together.
#[derive(Clone)]
enum Part {
    Whole(Attr),
    Open(Vec<Part>),
}

impl Part {
    fn finish(&mut self, ctx: &Context) -> Attr {
        let whole = match self {
            Self::Whole(attr) => return *attr,
            Self::Open(parts) => crate::recurse(|| ctx.array(parts.iter_mut().map(|part| part.finish(ctx)))),
        };
        *self = Self::Whole(whole);
        whole
    }

    /// The elements of this aggregate of type `ty`, unless it is an expression or they are more
    /// than is left of `budget`.
    fn open(&mut self, ctx: &Context, ty: Type, budget: &mut u64) -> Option<&mut Vec<Part>> {
        if let Self::Whole(attr) = *self {
            let count = ctx[ty].element_count().filter(|_| !is_scalable(ctx, ty))?;
            *budget = budget.checked_sub(count)?;
            *self = Self::Open(match Constant::of(ctx, attr, ty)? {
                Constant::Zero | Constant::Undef | Constant::Poison => vec![Self::Whole(attr); count as usize],
                Constant::Bytes(bytes) => bytes.iter().map(|&byte| Self::Whole(ctx.int(Type::I8, byte))).collect(),
                Constant::Dense(dense) => dense.elements(ctx).map(Self::Whole).collect(),
                Constant::Aggregate(items) => items.iter().copied().map(Self::Whole).collect(),
                _ => return None,
            });
        }
        let Self::Open(parts) = self else { return None };
        Some(parts)
    }

    /// The member at `path` in this aggregate of type `ty`.
    fn member(&mut self, ctx: &Context, ty: Type, path: &[i64], budget: &mut u64) -> Option<&mut Part> {
        let (mut part, mut ty) = (self, ty);
        for &index in path {
            part = part.open(ctx, ty, budget)?.get_mut(usize::try_from(index).ok()?)?;
            ty = ctx[ty].element(index as u64)?;
        }
        Some(part)
    }
}

fn is_scalable(ctx: &Context, ty: Type) -> bool {
    matches!(ctx[ty], TypeKind::Vector { scalable: true, .. })
}

/// What is known of a value that is constant.
#[derive(Clone)]
struct Known {
    part: Part,
    /// Whether it holds only numbers, on which LLVM can evaluate any op.
    numeric: bool,
}

/// The constants of one body.
pub(super) struct Folder<'a> {
    ctx: &'a Context,
    symbols: &'a Addresses,
    known: SecondaryMap<Value, Option<Known>>,
    uses: SecondaryMap<Value, u32>,
    /// How many more elements may be spelled out.
    budget: u64,
    /// Whether an op that LLVM turns out not to evaluate is an error anyway.
    must_fold: bool,
}

/// The type of each global's address.
pub(super) struct Addresses(pub rustc_hash::FxHashMap<crate::Symbol, Type>);

impl Addresses {
    /// `value`, a constant of type `ty`. MLIR does not check the address space of a function's
    /// address, so one that is in another is cast.
    pub fn in_space(&self, ctx: &Context, value: Attr, ty: Type) -> Attr {
        let symbol = match Constant::of(ctx, value, ty) {
            Some(
                Constant::Symbol(symbol)
                | Constant::DsoLocalEquivalent(symbol)
                | Constant::BlockAddress { function: symbol, .. },
            ) => symbol,
            _ => return value,
        };
        match self.0.get(&symbol) {
            Some(&own) if own != ty => ctx.attr(AttrKind::Expr {
                op: LlvmOp::AddrSpaceCast.into(),
                operands: [ctx.typed(value, own)].into(),
                attrs: Attr::EMPTY_DICT,
            }),
            _ => value,
        }
    }
}

impl<'a> Folder<'a> {
    fn new(ctx: &'a Context, symbols: &'a Addresses, body: &Body, budget: u64) -> Self {
        let mut uses = SecondaryMap::with_capacity(body.value_count());
        body.ops().flat_map(|op| body.used_values(op)).for_each(|value| uses[value] += 1);
        Self { ctx, symbols, known: SecondaryMap::with_capacity(body.value_count()), uses, budget, must_fold: false }
    }

    /// The constant that an initialiser returns.
    pub fn initializer(ctx: &'a Context, symbols: &'a Addresses, body: &Body) -> Result<Option<Attr>, Diagnostic> {
        let mut folder = Self::new(ctx, symbols, body, EXPANDED_BYTES.max / size_of::<Attr>() as u64);
        folder.must_fold = true;
        for op in body.ops().map(|op| body.op(ctx, op)) {
            if let (Some(LlvmOp::Return), &[value]) = (op.cast(), op.operands()) {
                return Ok(folder.whole(value));
            }
            if !folder.visit(op)? {
                return Err(op.error("gives no constant that an initialiser can hold"));
            }
        }
        Ok(None)
    }

    /// Rewrites each op of a function that gives a constant into the op for that constant.
    pub fn function(ctx: &'a Context, symbols: &'a Addresses, body: &mut Body) -> Result<(), Diagnostic> {
        // Past this, instructions are cheaper than the copies of an aggregate that they would make.
        let budget = 4096 + 64 * body.op_count() as u64;
        let mut folder = Self::new(ctx, symbols, body, budget);
        let mut folded: Vec<(Op, Value)> = Vec::new();
        for op in body.ops().map(|op| body.op(ctx, op)) {
            if let (true, Some(result)) = (folder.visit(op)?, op.result()) {
                folded.push((op.id, result));
            }
        }
        for (op, result) in folded {
            let Some(constant) = folder.whole(result) else {
                body.remove_op(op);
                continue;
            };
            if body.op(ctx, op).constant() != Some(constant) {
                let (kind, attrs) = ctx.constant_op(constant);
                (body[op].kind, body[op].attrs) = (kind.into(), attrs);
                body.set_operands(op, &[]);
            }
            body[op].location = Location::Unknown;
        }
        Ok(())
    }

    /// The constant in `value`, unless it has none or an insertion has taken it.
    fn whole(&mut self, value: Value) -> Option<Attr> {
        Some(self.known[value].as_mut()?.part.finish(self.ctx))
    }

    /// Works out the result of `op`, and tells whether it is constant.
    fn visit(&mut self, op: OpRef<'_>) -> Result<bool, Diagnostic> {
        let (kind, Some(result)) = (op.kind(), op.result()) else { return Ok(false) };
        let (ctx, ty) = (self.ctx, op.result_type());
        let (part, numeric) = if let Some(value) = op.constant() {
            let value = literals::constant(ctx, value, ty).map_err(|message| op.error(message))?;
            (Some(Part::Whole(self.symbols.in_space(ctx, value, ty))), true)
        } else if kind.has(Traits::PURE) && op.operands().iter().all(|&value| self.known[value].is_some()) {
            let numeric = op.operands().iter().all(|&value| self.known[value].as_ref().is_some_and(|it| it.numeric));
            let regroups = kind == LlvmOp::Bitcast && ctx[ty].bits().and(ctx[op.operand_type(0)].bits()).is_none();
            let part = self.evaluate(op, numeric || self.must_fold);
            let is_number = match part {
                Some(Part::Whole(attr)) => matches!(ctx[attr], AttrKind::Int { .. } | AttrKind::Float { .. }),
                _ => false,
            };
            (part, is_number || (numeric && !regroups))
        } else {
            return Ok(false);
        };
        let numeric = numeric && !matches!(ctx[ctx.scalar_type(ty)], TypeKind::Ptr(_)) && !is_scalable(ctx, ty);
        self.known[result] = part.map(|part| Known { part, numeric });
        Ok(self.known[result].is_some())
    }

    fn evaluate(&mut self, op: OpRef<'_>, evaluates: bool) -> Option<Part> {
        use LlvmOp::*;
        let position = op.attrs().ints(key::POSITION);
        match (op.cast()?, op.operands()) {
            (InsertValue, &[container, value]) => self.insert(op, container, value, position?),
            (ExtractValue, &[container]) => {
                let (ctx, part) = (self.ctx, &mut self.known[container].as_mut()?.part);
                Some(Part::Whole(part.member(ctx, op.operand_type(0), position?, &mut self.budget)?.finish(ctx)))
            }
            (InsertElement, &[vector, value, lane]) => {
                let lane = self.whole(lane).and_then(|lane| self.ctx[lane].as_i64());
                lane.and_then(|lane| self.insert(op, vector, value, &[lane])).or_else(|| self.expression(op))
            }
            (Bitcast | AddrSpaceCast, &[same]) if op.operand_type(0) == op.result_type() => {
                self.whole(same).map(Part::Whole)
            }
            // LLVM has a constant expression for each of these, whatever the operands are.
            (Add | Sub | Xor | Trunc | PtrToInt | PtrToAddr | IntToPtr | Bitcast | AddrSpaceCast, _)
            | (ExtractElement | ShuffleVector, _) => self.expression(op),
            (GetElementPtr, _) if !has_scalable_part(self.ctx, op.attrs().ty(key::ELEM_TYPE)?) => self.expression(op),
            (Select, &[condition, if_true, if_false]) if op.operand_type(0) == Type::I1 => {
                let condition = self.whole(condition)?;
                match self.ctx[condition].as_bool() {
                    Some(holds) => self.whole(if holds { if_true } else { if_false }).map(Part::Whole),
                    None => evaluates.then(|| self.expression(op))?,
                }
            }
            // How subnormal numbers compare depends on the function.
            (FCmp, _) if !self.must_fold => None,
            (Freeze | GetElementPtr | MetadataAsValue, _) => None,
            _ => evaluates.then(|| self.expression(op))?,
        }
    }

    fn insert(&mut self, op: OpRef<'_>, container: Value, value: Value, path: &[i64]) -> Option<Part> {
        let (ctx, ty, value) = (self.ctx, op.result_type(), self.whole(value)?);
        let last_use = self.uses[container] == 1;
        let mut copy;
        let part = if last_use {
            &mut self.known[container].as_mut()?.part
        } else {
            copy = Part::Whole(self.whole(container)?);
            &mut copy
        };
        *part.member(ctx, ty, path, &mut self.budget)? = Part::Whole(value);
        let part = std::mem::replace(part, Part::Whole(Attr::POISON));
        if last_use {
            self.known[container] = None;
        }
        Some(part)
    }

    fn expression(&mut self, op: OpRef<'_>) -> Option<Part> {
        let ctx = self.ctx;
        let operands = op.operands().iter().map(|&value| Some(ctx.typed(self.whole(value)?, op.body[value].ty)));
        // The other flags only allow a poison result, which a constant has no use for.
        let keys = [
            key_name::ELEM_TYPE,
            key_name::CONSTANT_INDICES,
            key_name::NO_WRAP,
            key_name::OVERFLOW,
            key_name::INT_PREDICATE,
            key_name::MASK,
        ];
        let own = keys.into_iter().filter_map(|key| Some((op.kind().attr(key)?.name, op.attrs().get(key)?)));
        let attrs = ctx.dict(own.chain([(FOLD, Attr::UNIT)]));
        let operands = operands.collect::<Option<_>>()?;
        Some(Part::Whole(ctx.attr(AttrKind::Expr { op: op.kind(), operands, attrs })))
    }
}

/// Whether the size of `ty` is only known at run time. A struct has such fields only, or none.
fn has_scalable_part(ctx: &Context, ty: Type) -> bool {
    let mut firsts = std::iter::successors(Some(ty), |&ty| ctx[ty].element(0));
    firsts.any(|ty| is_scalable(ctx, ty) || matches!(ctx[ty], TypeKind::Target { .. }))
}
