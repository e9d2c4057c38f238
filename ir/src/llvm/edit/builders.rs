//! Builder methods for what the LLVM dialect's rows alone do not make handy: constants, direct
//! calls and switches.

use crate::llvm::{FunctionRef, LlvmBuilder, LlvmOp, key};
use crate::{Editor, IBig, NewOp, Op, ResultTypes, Symbol, Target, Type, TypeKind, Value};

impl Editor<'_> {
    /// The integer constant `value`, wrapped to the width of `ty`.
    pub fn int(&mut self, ty: Type, value: impl Into<IBig>) -> Value {
        self.constant(self.ctx.int(ty, value), ty)
    }

    /// The floating-point constant of type `ty` that is nearest to `value`.
    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        self.constant(self.ctx.float(ty, value), ty)
    }

    /// The address of a function or global in address space 0.
    pub fn address(&mut self, symbol: Symbol) -> Value {
        self.address_of(symbol, Type::PTR)
    }

    /// Builds a direct `llvm.call`.
    pub fn call(&mut self, callee: FunctionRef, args: &[Value]) -> Op {
        let result = self.stage_callee(callee);
        self.call_indirect(args, result)
    }

    /// Builds a direct `llvm.call` of a function that returns a value, and gives that value.
    pub fn call_value(&mut self, callee: FunctionRef, args: &[Value]) -> Value {
        let result = self.stage_callee(callee);
        self.build_value(NewOp::new(LlvmOp::Call, result.into()).operands(args))
    }

    /// Builds a direct `llvm.invoke`.
    pub fn invoke<'p>(
        &mut self,
        callee: FunctionRef,
        args: &'p [Value],
        normal: impl Into<Target<'p>>,
        unwind: impl Into<Target<'p>>,
    ) -> Op {
        let result = self.stage_callee(callee);
        self.invoke_indirect(args, normal, unwind, result)
    }

    /// Builds `llvm.switch`.
    pub fn switch<'p>(&mut self, value: Value, default: impl Into<Target<'p>>, cases: &[(i64, Target<'p>)]) -> Op {
        let (ctx, ty) = (self.ctx, self.type_of(value));
        let numbers = cases.iter().map(|case| ctx.int(ty, case.0));
        if !cases.is_empty()
            && let Some(numbers) = ctx.dense(ctx.vector_type(cases.len() as u64, ty), numbers)
        {
            self.with(key::CASE_VALUES, numbers);
        }
        let mut op = NewOp::new(LlvmOp::Switch, ResultTypes::List(&[])).operands(&[value]).targets(&[default.into()]);
        op.targets.extend(cases.iter().map(|case| case.1));
        self.build(op)
    }

    /// Gives the next op the attributes of a call of `callee`, and returns its result type.
    fn stage_callee(&mut self, callee: FunctionRef) -> Type {
        self.with(key::CALLEE, callee.symbol).with(key::CALLING_CONVENTION, callee.convention);
        let TypeKind::Function { result, variadic, .. } = self.ctx[callee.ty] else { return Type::VOID };
        if variadic {
            self.with(key::VAR_CALLEE_TYPE, callee.ty);
        }
        result
    }
}
