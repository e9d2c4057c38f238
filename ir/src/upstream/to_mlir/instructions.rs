//! The instructions that MLIR's ops say in another way, or not at all.

use super::function::Function;
use super::{constants, passthrough};
use crate::llvm::{AtomicBinOp, IntPredicate, LlvmOp, attachment, hints, key, key_name};
use crate::{Attr, Block, Body, Op, OpRef, Type, TypeKind, Value};

impl Function<'_> {
    /// Reshapes `id`, which is in `block`. The error names what MLIR cannot express.
    pub fn reshape_op(&mut self, id: Op, block: Block) -> Result<(), String> {
        use LlvmOp::*;
        let (ctx, op) = (self.ctx, self.body.op(self.ctx, id));
        match op.cast() {
            Some(CleanupPad | CleanupRet | CatchPad | CatchRet | CatchSwitch) => {
                return Err(format!("exception handling with funclets ('{}')", op.name().trim_start_matches("llvm.")));
            }
            Some(CallBr) => return Err("'callbr'".into()),
            Some(Call | Invoke | InlineAsm | CallIntrinsic) => self.reshape_call(id)?,
            // MLIR's syntax needs an index.
            Some(GetElementPtr) if op.gep_indices().next().is_none() => {
                let attachments = op.attrs().all().iter().filter(|entry| attachment::kind(&entry.0).is_some());
                (self.body[id].kind, self.body[id].attrs) = (Bitcast.into(), ctx.dict(attachments.cloned()));
            }
            Some(GetElementPtr) => constants::inline_field_indices(ctx, self.body, id)?,
            Some(Alloca) => self.forget_coroutine_frame(id),
            Some(Switch) => self.narrow_switch(id, block),
            Some(LandingPad) => {
                let is_plain = |&clause: &Value| {
                    let is_filter = ctx[self.body[clause].ty].element_count().is_some();
                    is_filter || matches!(op.definition_of(clause).and_then(OpRef::cast), Some(Zero | AddressOf))
                };
                if !op.operands().iter().all(is_plain) {
                    return Err("a 'catch' clause that is neither a global nor null".into());
                }
                self.body.insert_op(id, block, self.body.first_op(block));
            }
            Some(Bitcast) => self.cast_single_pointer(id),
            // Of a scalable vector, MLIR has only the splat, which is one of the values that poison allows.
            Some(ShuffleVector) if let TypeKind::Vector { len, scalable: true, .. } = ctx[op.result_type()] => {
                self.body[id].attrs =
                    ctx.with_entry(self.body[id].attrs, key::MASK, ctx.ints(Type::I32, (0..len).map(|_| 0)));
            }
            Some(Load | Store | AtomicRmw) => check_atomic(op)?,
            Some(PtrToAddr) => {
                self.uses.losses.add(hints::PTR_TO_ADDR, 1);
                self.body[id].kind = PtrToInt.into();
            }
            _ => {}
        }
        Ok(())
    }

    /// Clang marks some variables of a coroutine, and the marks stay once LLVM has split it.
    fn forget_coroutine_frame(&mut self, id: Op) {
        const KIND: &str = "coro.outside.frame";
        let (ctx, attrs) = (self.ctx, self.body[id].attrs);
        let awaits_split = |&item: &Attr| ctx[item].as_str() == Some("presplitcoroutine");
        if attachment::get(ctx, attrs, KIND).is_some() && !passthrough::items(self.owner).iter().any(awaits_split) {
            self.uses.losses.add(hints::SPLIT_COROUTINE, 1);
            self.body[id].attrs = attachment::set(ctx, attrs, KIND, &[]);
        }
    }

    /// MLIR has no cast between a pointer and a vector of one.
    fn cast_single_pointer(&mut self, id: Op) {
        let (ctx, op) = (self.ctx, self.body.op(self.ctx, id));
        let (from, to, value) = (op.operand_type(0), op.result_type(), op.operands()[0]);
        if from == to || !matches!(ctx[ctx.scalar_type(from)], TypeKind::Ptr(_)) {
            return;
        }
        let first = self.constant(ctx.int(Type::I32, 0), Type::I32);
        let (kind, operands) = match ctx[to] {
            TypeKind::Ptr(_) => (LlvmOp::ExtractElement, vec![value, first]),
            _ => (LlvmOp::InsertElement, vec![self.constant(Attr::POISON, to), value, first]),
        };
        self.body[id].kind = kind.into();
        self.body.set_operands(id, &operands);
    }

    /// MLIR reads a case as 64 bits, so a switch with a wider one goes by the number of the case.
    fn narrow_switch(&mut self, id: Op, block: Block) {
        let (ctx, op) = (self.ctx, self.body.op(self.ctx, id));
        let (ty, value, location) = (op.operand_type(0), op.operands()[0], op.location());
        let Some(cases) = op.attrs().get(key::CASE_VALUES).and_then(|cases| ctx[cases].as_dense()) else { return };
        if ctx[ty].bits() <= Some(64) || cases.stored(ctx).all(|case| ctx[case].as_i64() >= Some(0)) {
            return;
        }
        let numbers: Vec<Attr> =
            cases.elements(ctx).zip(1u32..).map(|(_, number)| ctx.int(Type::I32, number)).collect();
        let (mut chosen, equal) = (
            self.constant(ctx.int(Type::I32, 0), Type::I32),
            ctx.dict([(key_name::INT_PREDICATE, ctx.enum_attr(IntPredicate::Eq))]),
        );
        for (case, &number) in cases.elements(ctx).zip(&numbers) {
            let (case, number) = (self.constant(case, ty), self.constant(number, Type::I32));
            let mut push = |kind: LlvmOp, operands: &[Value], attrs, ty| {
                let op = self.body.new_op(kind, operands, attrs, location);
                self.body.insert_op(op, block, Some(id));
                self.body.new_result(op, ty)
            };
            let is_case = push(LlvmOp::ICmp, &[value, case], equal, Type::I1);
            chosen = push(LlvmOp::Select, &[is_case, number, chosen], Attr::EMPTY_DICT, Type::I32);
        }
        let cases = ctx.dense(ctx.vector_type(numbers.len() as u64, Type::I32), numbers);
        self.body[id].attrs = ctx.with_entry(self.body[id].attrs, key::CASE_VALUES, cases);
        self.body.set_operands(id, &[chosen]);
    }

    /// In MLIR an invoke cannot pass its own result, so a block in between does.
    pub fn split_normal_edge(&mut self, invoke: Op) {
        let body = &mut *self.body;
        let edge = body.successors(invoke)[0];
        let passed = body.passed(&edge).to_vec();
        if passed.iter().any(|&value| body.defining_op(value) == Some(invoke)) {
            let (middle, jump) =
                (body.new_block(), body.new_op(LlvmOp::Br, &[], Attr::EMPTY_DICT, body[invoke].location));
            body.insert_block(middle, Body::ROOT, body.block_of(invoke).and_then(|block| body.next_block(block)));
            body.insert_op(jump, middle, None);
            body.push_successor(jump, edge.block, &passed);
            body.successors_mut(invoke)[0].block = middle;
            body.set_passed(invoke, 0, &[]);
        }
    }
}

/// MLIR's atomic accesses take fewer types than LLVM's.
fn check_atomic(op: OpRef<'_>) -> Result<(), String> {
    let ty = op.result().map_or(op.operand_type(0), |_| op.result_type());
    let is_refused = match op.ctx[ty] {
        TypeKind::Vector { .. } => op.kind() != LlvmOp::AtomicRmw && op.attrs().has(key::ORDERING),
        TypeKind::Int(65..) => {
            op.attrs().enumerated(key::BIN_OP).is_some_and(|how: AtomicBinOp| how != AtomicBinOp::Xchg)
        }
        _ => false,
    };
    if is_refused { Err(format!("an atomic access of type '{}'", op.ctx.show_type(ty))) } else { Ok(()) }
}
