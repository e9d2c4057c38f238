//! Calls and invokes, in the forms that MLIR has for them.

use super::attributes::name_and_value;
use super::function::Function;
use crate::llvm::{Call, Callee, LlvmOp};
use crate::{Attr, Op, OpRef};

/// The attributes of a call that the program depends on, and the starts of their names.
const BINDING: [&str; 12] = [
    "alignstack",
    "cmse_nonsecure_call",
    "convergent",
    "no_callee_saved_registers",
    "no_caller_saved_registers",
    "nobuiltin",
    "nocf_check",
    "noduplicate",
    "returns_twice",
    "strictfp",
    "trap-func-name",
    "aarch64_",
];

fn items(op: OpRef<'_>) -> &[Attr] {
    op.attrs().array("passthrough").unwrap_or(&[])
}

impl Function<'_> {
    /// Reshapes the call `id`. The error names what MLIR cannot express.
    pub fn reshape_call(&mut self, id: Op) -> Result<(), String> {
        let (ctx, op) = (self.ctx, self.body.op(self.ctx, id));
        let Some(call) = Call::of(op) else { return Ok(()) };
        let symbol = if let Callee::Symbol(symbol) = call.callee { Some(symbol) } else { None };
        let target = symbol.and_then(|symbol| self.symbols.get(symbol));
        self.check_attributes(op, target.map(|target| OpRef { id: target.op, ..self.owner }))?;
        match (call.callee, target) {
            (Callee::Asm, _) if op.kind() != LlvmOp::InlineAsm => return Err("an invoke of inline assembly".into()),
            // MLIR's exporter counts a result that is not there among the operands.
            (Callee::Asm, _) if op.result().is_none() => {
                if let Some(dicts) = op.attrs().array("arg_attrs") {
                    let padded = dicts.iter().copied().chain(std::iter::repeat(Attr::EMPTY_DICT)).take(call.args.len());
                    let shifted = ctx.array([Attr::EMPTY_DICT].into_iter().chain(padded));
                    self.body[id].attrs = ctx.with_entry(self.body[id].attrs, "arg_attrs", shifted);
                }
            }
            (Callee::Symbol(symbol), Some(target)) if target.kind != LlvmOp::Func => {
                let address = self.constant(ctx.symbol_attr(symbol), ctx.ptr_type(target.address_space));
                let operands: Vec<_> = [address].iter().chain(self.body.operands(id)).copied().collect();
                self.body.set_operands(id, &operands);
                self.body[id].attrs = ctx.with_entry(self.body[id].attrs, "callee", None);
            }
            (Callee::Symbol(symbol), Some(target)) => {
                let stays = target.intrinsic.is_some_and(|intrinsic| self.use_intrinsic_op(id, intrinsic).is_none());
                self.uses.intrinsics.extend(stays.then_some(symbol));
            }
            (Callee::Intrinsic(name), _) => {
                super::intrinsics::op_for(name).and_then(|intrinsic| self.use_intrinsic_op(id, intrinsic));
            }
            _ => {}
        }
        let op = self.body.op(ctx, id);
        if op.operands().iter().any(|&operand| self.body[operand].ty == crate::Type::METADATA) {
            let name = symbol.map(|symbol| format!(" to '@{}'", ctx.symbol_name(symbol))).unwrap_or_default();
            return Err(format!("metadata as an argument{name}"));
        }
        Ok(())
    }

    /// Refuses an attribute that MLIR would drop from `call`, unless something else says the same.
    fn check_attributes(&self, call: OpRef<'_>, callee: Option<OpRef<'_>>) -> Result<(), String> {
        let ctx = self.ctx;
        let has_bundle =
            |tag: &str| Call::of(call).is_some_and(|call| call.bundles().any(|bundle| bundle.tag == tag.as_bytes()));
        for &item in items(call) {
            let name = name_and_value(ctx, item).0.unwrap_or_default();
            // LLVM lets a call without a result have some bundles only if it does not return.
            let is_binding = BINDING.iter().any(|binding| name.starts_with(binding))
                || (name == "noreturn" && call.result().is_none() && has_bundle("clang.arc.attachedcall"));
            if !is_binding || callee.is_some_and(|callee| items(callee).contains(&item)) {
                continue;
            }
            let callee_name = callee.and_then(OpRef::symbol).map(|symbol| ctx.symbol_name(symbol)).unwrap_or_default();
            let caller_has = |name: &str| items(self.owner).iter().any(|&item| ctx[item].as_str() == Some(name));
            // These two only keep LLVM from taking a function for the C library's.
            let is_never_builtin = callee_name.starts_with("llvm.") || call.attrs().has("asm_string");
            let is_said = match name {
                "convergent" => call.kind() == LlvmOp::Call,
                "nobuiltin" => {
                    is_never_builtin || caller_has("no-builtins") || caller_has(&format!("no-builtin-{callee_name}"))
                }
                "strictfp" => is_never_builtin || call.kind() == LlvmOp::CallIntrinsic,
                _ => false,
            };
            if !is_said {
                return Err(format!("the attribute '{name}' on '{}'", call.name()));
            }
        }
        Ok(())
    }
}
