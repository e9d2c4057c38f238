//! Calls and invokes, in the forms that MLIR has for them.

use smallvec::SmallVec;

use super::attributes::Holder;
use super::function::Function;
use super::parameters::ARGUMENTS;
use super::passthrough::{self, items, name_and_value};
use crate::llvm::{Call, Callee, IntrinsicOp, LlvmOp, hints, key};
use crate::{Attr, Op, OpRef, Type, TypeKind};

/// The attributes of a call that are more than hints.
#[derive(Default)]
struct Demands {
    /// Those whose effect the call has without them.
    redundant: SmallVec<[Attr; 2]>,
    /// Whether there are others.
    has_more: bool,
}

impl Function<'_> {
    /// Reshapes the call `id`. The error names what MLIR cannot express.
    pub fn reshape_call(&mut self, id: Op) -> Result<(), String> {
        let (ctx, op) = (self.ctx, self.body.op(self.ctx, id));
        let Some(call) = Call::of(op) else { return Ok(()) };
        let symbol = if let Callee::Symbol(symbol) = call.callee { Some(symbol) } else { None };
        let target = symbol.and_then(|symbol| self.symbols.get(symbol));
        let demands = self.demands(call, target.map(|target| OpRef { id: target.op, ..self.owner }))?;
        match (call.callee, target) {
            (Callee::Asm, _) if op.kind() != LlvmOp::InlineAsm => return Err("an invoke of inline assembly".into()),
            // MLIR's exporter counts a result that is not there among the operands.
            (Callee::Asm, _) if op.result().is_none() => {
                if let Some(dicts) = op.attrs().array(ARGUMENTS) {
                    let padded = dicts.iter().copied().chain(std::iter::repeat(Attr::EMPTY_DICT)).take(call.args.len());
                    let shifted = ctx.array([Attr::EMPTY_DICT].into_iter().chain(padded));
                    self.body[id].attrs = ctx.with_entry(self.body[id].attrs, ARGUMENTS, shifted);
                }
            }
            (Callee::Symbol(symbol), Some(target)) if target.kind != LlvmOp::Func => {
                let address = self.constant(ctx.symbol_attr(symbol), ctx.ptr_type(target.address_space));
                let operands: Vec<_> = [address].iter().chain(self.body.operands(id)).copied().collect();
                self.body.set_operands(id, &operands);
                self.body[id].attrs = ctx.with_entry(self.body[id].attrs, key::CALLEE, None);
            }
            (Callee::Symbol(symbol), Some(target)) => {
                if let Some(intrinsic) = target.intrinsic {
                    let is_op = !demands.has_more && self.use_intrinsic_op(id, intrinsic).is_some();
                    let list = if is_op { &mut self.uses.replaced_intrinsics } else { &mut self.uses.intrinsics };
                    list.push(symbol);
                }
            }
            (Callee::Intrinsic(name), _) => {
                super::intrinsics::op_for(name).and_then(|intrinsic| self.use_intrinsic_op(id, intrinsic));
            }
            _ => {}
        }
        self.remove_redundant(id, &demands.redundant);
        let op = self.body.op(ctx, id);
        if op.operands().iter().any(|&operand| self.body[operand].ty == Type::METADATA) {
            let name = symbol.map(|symbol| format!(" to '@{}'", ctx.symbol_name(symbol))).unwrap_or_default();
            return Err(format!("metadata as an argument{name}"));
        }
        Ok(())
    }

    fn demands(&self, call: Call<'_>, callee: Option<OpRef<'_>>) -> Result<Demands, String> {
        let mut demands = Demands::default();
        for &item in items(call.op) {
            let name = name_and_value(self.ctx, item).0;
            // LLVM lets a call without a result have this bundle only if it does not return.
            let is_needed_by_bundle = name == "noreturn"
                && call.op.result().is_none()
                && call.bundles().any(|bundle| bundle.tag == b"clang.arc.attachedcall");
            if hints::is_call_hint(name) && !is_needed_by_bundle {
                continue;
            }
            if callee.is_some_and(|callee| items(callee).contains(&item)) || self.has_no_effect(name, call, callee) {
                demands.redundant.push(item);
            } else if is_needed_by_bundle {
                return Err(format!("the attribute '{name}' on '{}'", call.op.name()));
            } else {
                demands.has_more = true;
            }
        }
        Ok(demands)
    }

    /// Whether the attribute `name` forbids nothing that LLVM might do to `call`.
    fn has_no_effect(&self, name: &str, call: Call<'_>, callee: Option<OpRef<'_>>) -> bool {
        let ctx = self.ctx;
        let callee_name = callee.and_then(OpRef::symbol).map(|symbol| ctx.symbol_name(symbol)).unwrap_or_default();
        let caller_has = |name: &str| items(self.owner).iter().any(|&item| ctx[item].as_str() == Some(name));
        let is_assembly = matches!(call.callee, Callee::Asm);
        match name {
            // It keeps LLVM from taking a function for the C library's.
            "nobuiltin" => {
                is_assembly
                    || callee_name.starts_with("llvm.")
                    || caller_has("no-builtins")
                    || caller_has(&format!("no-builtin-{callee_name}"))
            }
            // It keeps LLVM from evaluating floating-point functions. A constrained one says that itself.
            "strictfp" => {
                let name = if let Callee::Intrinsic(name) = call.callee { name } else { callee_name.as_bytes() };
                let mut types = call.args.iter().copied().chain(call.op.result()).map(|value| self.body[value].ty);
                is_assembly
                    || name.starts_with(b"llvm.experimental.constrained.")
                    || types.all(|ty| matches!(ctx[ctx.scalar_type(ty)], TypeKind::Int(_) | TypeKind::Ptr(_)))
            }
            _ => false,
        }
    }

    /// Takes those of the `redundant` attributes off the call `id` that its op has no place for.
    fn remove_redundant(&mut self, id: Op, redundant: &[Attr]) {
        if redundant.is_empty() {
            return;
        }
        let (ctx, op) = (self.ctx, self.body.op(self.ctx, id));
        let holder = Holder { kind: op.kind(), has_body: false };
        let mut kept = Vec::new();
        for &item in items(op) {
            let name = name_and_value(ctx, item).0;
            // MLIR's exporter puts it back.
            let is_implied = name == "strictfp" && op.cast().is_some_and(IntrinsicOp::is_constrained);
            if !redundant.contains(&item) || passthrough::row_for(holder, name).is_some() {
                kept.push(item);
            } else if !is_implied {
                self.uses.losses.add(hints::redundant_call_attribute(name), 1);
            }
        }
        self.body[id].attrs = ctx.with_entry(self.body[id].attrs, passthrough::KEY, ctx.array(kept));
    }
}
