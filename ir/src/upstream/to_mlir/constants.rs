//! Constants that MLIR's attributes cannot hold, as the ops that build them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::globals::Symbols;
use crate::llvm::losses::Losses;
use crate::llvm::{Constant, DYNAMIC_INDEX, GepIndex, LlvmOp, hints, key, key_name};
use crate::{Attr, AttrKind, Block, Body, Context, Location, Op, OpKind, Type, TypeKind, Value};

/// Whether a global of MLIR's can have `value` as an attribute, or as part of one.
pub(super) fn is_data(ctx: &Context, value: Attr, ty: Type, known: &mut FxHashMap<(Attr, Type), bool>) -> bool {
    match &ctx[value] {
        AttrKind::Int { .. } | AttrKind::Float { .. } | AttrKind::String(_) | AttrKind::Dense(_) => true,
        AttrKind::Array(_) if matches!(ctx[ty], TypeKind::Vector { .. }) => false,
        AttrKind::Array(items) => known.get(&(value, ty)).copied().unwrap_or_else(|| {
            let mut holds = |(index, &item)| ctx[ty].element(index).is_some_and(|ty| is_data(ctx, item, ty, known));
            let all = crate::recurse(|| (0..).zip(items).all(&mut holds));
            *known.entry((value, ty)).or_insert(all)
        }),
        _ => value == Attr::ZERO || value == Attr::UNDEF,
    }
}

/// Adds the ops for constants at one place in a body. Each constant is built once.
pub(super) struct Expander<'a> {
    pub ctx: &'a Context,
    pub symbols: &'a Symbols,
    pub body: &'a mut Body,
    pub losses: &'a mut Losses,
    pub block: Block,
    pub before: Option<Op>,
    pub built: FxHashMap<(Attr, Type), Value>,
}

impl Expander<'_> {
    /// The value of a constant. The error names what MLIR cannot express.
    pub fn value(&mut self, value: Attr, ty: Type) -> Result<Value, String> {
        if let Some(&known) = self.built.get(&(value, ty)) {
            return Ok(known);
        }
        let built = crate::recurse(|| self.build(value, ty))?;
        self.built.insert((value, ty), built);
        Ok(built)
    }

    /// Whether one of MLIR's constant ops gives `value`.
    pub fn is_one_op(&self, value: Attr, ty: Type) -> bool {
        let ctx = self.ctx;
        let is_number = |&item: &Attr| matches!(ctx[item], AttrKind::Int { .. } | AttrKind::Float { .. });
        match Constant::of(ctx, value, ty) {
            _ if matches!(ctx[value], AttrKind::Typed { .. }) => false,
            Some(Constant::Aggregate(items)) => {
                matches!(ctx[ty], TypeKind::Struct { .. }) && items.iter().all(is_number)
            }
            Some(Constant::Expr { .. } | Constant::NoCfi(_) | Constant::PtrAuth(_)) | None => false,
            Some(Constant::DsoLocalEquivalent(symbol)) => {
                self.symbols.get(symbol).is_some_and(|target| target.kind != LlvmOp::IFunc && !target.is_extern_weak)
            }
            Some(_) => true,
        }
    }

    /// Adds an op with one result.
    fn push(&mut self, kind: impl Into<OpKind>, operands: &[Value], attrs: Attr, ty: Type) -> Value {
        let op = self.body.new_op(kind, operands, attrs, Location::Unknown);
        self.body.insert_op(op, self.block, self.before);
        self.body.new_result(op, ty)
    }

    fn build(&mut self, value: Attr, ty: Type) -> Result<Value, String> {
        let ctx = self.ctx;
        if self.is_one_op(value, ty) {
            let (kind, attrs) = ctx.constant_op(value);
            return Ok(self.push(kind, &[], attrs, ty));
        }
        match (&ctx[value], Constant::of(ctx, value, ty)) {
            (&AttrKind::Typed { value, .. }, _) => self.value(value, ty),
            (_, Some(Constant::Aggregate(items))) => self.aggregate(items, ty),
            (_, Some(Constant::Expr { op, operands, attrs })) => self.expression(op, operands, attrs, ty),
            (_, Some(Constant::DsoLocalEquivalent(_))) => {
                Err("'dso_local_equivalent' of an ifunc or a weak declaration".into())
            }
            (_, Some(Constant::NoCfi(_))) => Err("a 'no_cfi' constant".into()),
            (_, Some(Constant::PtrAuth(_))) => Err("a 'ptrauth' constant".into()),
            _ => Err(format!("the constant '{}'", ctx.show_attr(value))),
        }
    }

    fn aggregate(&mut self, items: &[Attr], ty: Type) -> Result<Value, String> {
        let ctx = self.ctx;
        let filler =
            [Attr::ZERO, Attr::POISON].into_iter().find(|filler| items.contains(filler)).unwrap_or(Attr::UNDEF);
        let mut whole = self.value(filler, ty)?;
        for (index, &item) in (0..).zip(items).filter(|item| *item.1 != filler) {
            let item = self.value(item, ctx[ty].element(index).unwrap_or(Type::VOID))?;
            whole = if let TypeKind::Vector { .. } = ctx[ty] {
                let position = self.value(ctx.int(Type::I32, index), Type::I32)?;
                self.push(LlvmOp::InsertElement, &[whole, item, position], Attr::EMPTY_DICT, ty)
            } else {
                let attrs = ctx.dict([(key_name::POSITION, ctx.ints(Type::I64, [index.cast_signed()]))]);
                self.push(LlvmOp::InsertValue, &[whole, item], attrs, ty)
            };
        }
        Ok(whole)
    }

    fn expression(&mut self, mut kind: OpKind, operands: &[Attr], mut attrs: Attr, ty: Type) -> Result<Value, String> {
        let ctx = self.ctx;
        let mut values = SmallVec::<[Value; 4]>::new();
        for (value, ty) in operands.iter().filter_map(|&operand| ctx.untyped(operand)) {
            values.push(self.value(value, ty)?);
        }
        if ctx.entries(attrs).has(key::INRANGE) {
            self.losses.add(hints::IN_RANGE, 1);
            attrs = ctx.with_entry(attrs, key::INRANGE, None);
        }
        if kind == LlvmOp::PtrToAddr {
            self.losses.add(hints::PTR_TO_ADDR, 1);
            kind = LlvmOp::PtrToInt.into();
        }
        let result = self.push(kind, &values, attrs, ty);
        if let Some(op) = self.body.defining_op(result).filter(|_| kind == LlvmOp::GetElementPtr) {
            inline_field_indices(ctx, self.body, op)?;
            if self.symbols.unstated_layout.as_ref().is_some_and(|layout| layout.moves(self.body.op(ctx, op))) {
                // Only a function has ops to build it before, and only a function can compute it later.
                self.before.ok_or("an address that depends on the data layout, which the module does not state,")?;
                prevent_folding(self.body, op, self.block);
            }
        }
        Ok(result)
    }
}

/// Freezes the base of the `llvm.getelementptr` `id`, which is in `block`, so that it is no constant to the exporter.
pub(super) fn prevent_folding(body: &mut Body, id: Op, block: Block) {
    let base = body.operands(id)[0];
    let freeze = body.new_op(LlvmOp::Freeze, &[base], Attr::EMPTY_DICT, body[id].location);
    body.insert_op(freeze, block, Some(id));
    body.operands_mut(id)[0] = body.new_result(freeze, body[base].ty);
}

/// Writes the indices of the `llvm.getelementptr` `id` that select fields in place, as MLIR requires.
pub(super) fn inline_field_indices(ctx: &Context, body: &mut Body, id: Op) -> Result<(), String> {
    let op = body.op(ctx, id);
    let (mut raw, mut operands) = (SmallVec::<[i64; 8]>::new(), SmallVec::<[Value; 8]>::from(&op.operands()[..1]));
    let mut outer: Option<&TypeKind> = None;
    for index in op.gep_indices() {
        let number = match index {
            GepIndex::Constant(number) => number.into(),
            GepIndex::Value(value) => match outer
                .filter(|outer| matches!(outer, TypeKind::Struct { .. }))
                .and_then(|_| op.uniform_integer(value))
            {
                Some(field) => field.cast_signed(),
                None => {
                    operands.push(value);
                    DYNAMIC_INDEX
                }
            },
        };
        raw.push(number);
        outer = outer
            .map_or(op.attrs().ty(key::ELEM_TYPE), |outer| outer.element(number.cast_unsigned()))
            .map(|ty| &ctx[ty]);
    }
    if op.attrs().ints(key::CONSTANT_INDICES) == Some(&raw) {
        return Ok(());
    }
    let is_vector = |ty: Type| matches!(ctx[ty], TypeKind::Vector { .. });
    if is_vector(op.result_type()) && !operands.iter().any(|&operand| is_vector(body[operand].ty)) {
        return Err("a 'getelementptr' whose only vectors select fields".into());
    }
    body[id].attrs = ctx.with_entry(body[id].attrs, key::CONSTANT_INDICES, ctx.ints(Type::I32, raw));
    body.set_operands(id, &operands);
    Ok(())
}
