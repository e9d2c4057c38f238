//! Changing a function's parameters and result, together with all its calls.

use rustc_hash::FxHashSet;

use crate::analysis::Uses;
use crate::llvm::{
    Call, Callee, Function, FunctionMut, Linkage, LlvmOp, SymbolKey, TailCallKind, attachment, key, key_name,
};
use crate::walk::{Item, Walk};
use crate::{Attr, AttrKind, Context, Diagnostic, Module, Op, OpRef, Symbol, Type, TypeKind, Value};

/// One parameter of a new [`Signature`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// The old parameter with this number, with its attributes and arguments.
    Old(usize),
    /// A new one of this type.
    New(Type),
}

/// What a function's signature is to become.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The parameters, in order. An old one that is left out must have no use.
    pub params: Vec<Parameter>,
    /// The result's type. If it becomes `!llvm.void`, no caller may use the old result, and the returns lose their
    /// values. After any other change, rewrite the returns and what uses the calls.
    pub result: Type,
}

impl Signature {
    /// The signature that `function` has now, to change.
    pub fn of(function: Function<'_>) -> Self {
        let mut types = function.ctx[function.ty()].children();
        let result = types.next().unwrap_or(Type::VOID);
        Self { params: (0..types.count()).map(Parameter::Old).collect(), result }
    }

    /// `old`, a list with an item for each old parameter and maybe more, in the new order.
    fn arrange<T: Copy>(&self, old: &[T], count: usize, mut new: impl FnMut(Type) -> T) -> Vec<T> {
        let item = |parameter: &Parameter| match *parameter {
            Parameter::Old(number) => old[number],
            Parameter::New(ty) => new(ty),
        };
        self.params.iter().map(item).chain(old[count..].iter().copied()).collect()
    }
}

/// The keys and attachments of a function or call that describe its result.
const OF_RESULT: [&str; 2] = [key_name::RES_ATTRS, key_name::FAST_MATH];
const ATTACHED_TO_RESULT: [&str; 3] = ["range", "fpmath", "nofpclass"];

struct Change<'a> {
    signature: &'a Signature,
    old_count: usize,
    result_changes: bool,
    ty: Type,
}

impl Module {
    /// Changes the signature of a function and of all its calls, which it gives, each after its caller.
    ///
    /// `new_arguments` gives a call's arguments for the [new](Parameter::New) parameters. It is handed the caller,
    /// with the insertion point before the call. A function that calls itself has its new parameters by then.
    /// If it gives the wrong values, that is for the verifier to report.
    ///
    /// It is an error, and nothing changes, if the function's address is taken, if `musttail` ties it to another,
    /// or if the linker may choose another file's definition. Callers in other modules are yours to change.
    pub fn change_signature(
        &mut self,
        key: impl SymbolKey,
        signature: &Signature,
        mut new_arguments: impl FnMut(&mut FunctionMut<'_>, Op) -> Vec<Value>,
    ) -> Result<Vec<(Symbol, Op)>, Diagnostic> {
        let missing = || Diagnostic::error("the function whose signature is to change has no body");
        let function = self.function(key).filter(|function| !function.is_declaration()).ok_or_else(missing)?;
        let TypeKind::Function { result, params, variadic } = &self.ctx[function.ty()] else { return Err(missing()) };
        check_function(function, signature)?;
        let (symbol, result_changes) = (function.symbol, *result != signature.result);
        let calls = self.direct_calls(function, result_changes && signature.result == Type::VOID)?;
        let ty = self.ctx.function_type(signature.result, &signature.arrange(params, params.len(), |ty| ty), *variadic);
        let change = Change { signature, old_count: params.len(), result_changes, ty };

        change.function(&mut self.function_mut(symbol).ok_or_else(missing)?);
        for own_calls in calls.chunk_by(|a, b| a.0 == b.0) {
            let mut caller = self.function_mut(own_calls[0].0).ok_or_else(missing)?;
            for &(_, call) in own_calls {
                caller.before(call);
                let added = new_arguments(&mut caller, call);
                change.call(&mut caller, call, added);
            }
        }
        Ok(calls)
    }

    /// The calls of `function`, if nothing else refers to it. Metadata and block addresses do not count.
    fn direct_calls(&self, function: Function<'_>, loses_result: bool) -> Result<Vec<(Symbol, Op)>, Diagnostic> {
        let (ctx, symbol, mut calls) = (&self.ctx, function.symbol, Vec::new());
        let refusal = |op: OpRef<'_>, why: &str| {
            Diagnostic::error(format!("the signature of '@{}' cannot change, since {why}", function.name()))
                .at(op.position())
        };
        let mut walk = Walk::default();
        let mut takes_address = |op: OpRef<'_>| {
            let mut found = false;
            let is_use = |key: &str| key != key_name::SYM_NAME && key != key_name::CALLEE;
            for (_, value) in op.attrs().all().iter().filter(|entry| is_use(&entry.0)) {
                walk.from(ctx, Item::Attr(*value), |item| {
                    let Item::Attr(attr) = item else { return false };
                    found |= ctx[attr].as_symbol() == Some(symbol);
                    !matches!(&ctx[attr], AttrKind::Record(record) if record.name == "llvm.blockaddress")
                });
            }
            found
        };
        if let Some(op) = self.ops().find(|&op| op.symbol().is_some() && takes_address(op)) {
            return Err(refusal(op, "its address is taken"));
        }
        for caller in self.functions() {
            let uses = std::cell::LazyCell::new(|| caller.uses());
            for op in caller.ops().filter(|op| !op.kind().is_debug_record()) {
                // Erasing an op leaves its constants behind.
                let is_own_address = op.attrs().symbol(key::GLOBAL_NAME) == Some(symbol);
                if if is_own_address { is_used(caller, &uses, op.results()) } else { takes_address(op) } {
                    return Err(refusal(op, "its address is taken"));
                }
                let Some(call) = Call::of(op) else { continue };
                let is_callee = call.callee == Callee::Symbol(symbol);
                if call.tail_call_kind() == TailCallKind::MustTail && (is_callee || caller.symbol == symbol) {
                    return Err(refusal(op, "a 'musttail' call ties it to another"));
                }
                if is_callee && call.function_type() != function.ty() {
                    return Err(refusal(op, "a call gives it another type"));
                }
                if is_callee && loses_result && is_used(caller, &uses, op.results()) {
                    return Err(refusal(op, "its result is used"));
                }
                calls.extend(is_callee.then_some((caller.symbol, op.id)));
            }
        }
        Ok(calls)
    }
}

fn is_used(function: Function<'_>, uses: &Uses, values: &[Value]) -> bool {
    values.iter().flat_map(|&value| uses.of(value)).any(|place| !function.op(place.op).kind().is_debug_record())
}

fn check_function(function: Function<'_>, signature: &Signature) -> Result<(), Diagnostic> {
    if !matches!(function.linkage(), Linkage::External | Linkage::Internal | Linkage::Private) {
        let linkage = function.linkage();
        return Err(function.error(format!("is '{linkage}', so the linker may choose one with the old signature")));
    }
    let (params, mut kept) = (function.params(), FxHashSet::default());
    for parameter in &signature.params {
        if let &Parameter::Old(number) = parameter
            && (number >= params.len() || !kept.insert(number))
        {
            return Err(function.error(format!("has no parameter #{number} left to keep")));
        }
    }
    let uses = function.uses();
    let is_needed = |&number: &usize| !kept.contains(&number) && is_used(function, &uses, &[params[number]]);
    match (0..params.len()).find(is_needed) {
        Some(number) => Err(function.error(format!("still uses its parameter #{number}"))),
        None => Ok(()),
    }
}

impl Change<'_> {
    fn function(&self, function: &mut FunctionMut<'_>) {
        let Some(entry) = function.body().entry() else { return };
        let old = function.body().arguments(entry).to_vec();
        let new = self.signature.arrange(&old, self.old_count, |ty| function.body.new_value(ty));
        for &gone in old.iter().filter(|value| !new.contains(value)) {
            function.release_debug_uses(gone);
        }
        function.body.retain_arguments(entry, |_| false);
        new.into_iter().for_each(|value| _ = function.body.attach_argument(entry, value));
        if self.signature.result == Type::VOID {
            let returns: Vec<Op> = function.ops().filter(|&op| function.op(op).kind() == LlvmOp::Return).collect();
            returns.into_iter().for_each(|op| function.set_operands(op, &[]));
        }
        let attrs = self.dict(function.ctx, function.as_function().data.attrs);
        // These two name parameters by their numbers.
        function.header().set_attrs(attrs).remove_attribute("allocsize").set_metadata("callback", &[]);
        function.header().set(key::FUNCTION_TYPE, self.ty);
    }

    fn call(&self, caller: &mut FunctionMut<'_>, call: Op, added: Vec<Value>) {
        let (ctx, mut added) = (caller.ctx, added.into_iter());
        let Some(old) = Call::of(caller.op(call)).map(|call| call.args.to_vec()) else { return };
        let mut new_argument = |ty| added.next().unwrap_or_else(|| caller.body.new_value(ty));
        let mut args = self.signature.arrange(&old, self.old_count, &mut new_argument);
        args.extend(added);
        caller.set_arguments(call, &args);

        let attrs = self.dict(ctx, caller.body()[call].attrs);
        let is_allocsize =
            |item: &Attr| ctx[*item].as_array().and_then(|pair| ctx[*pair.first()?].as_str()) == Some("allocsize");
        let passthrough = ctx.entries(attrs).array(key::PASSTHROUGH);
        let kept = passthrough.map(|items| ctx.array(items.iter().copied().filter(|item| !is_allocsize(item))));
        caller.set_attrs(call, ctx.with_entry(attrs, key::PASSTHROUGH, kept));
        if ctx.entries(attrs).has(key::VAR_CALLEE_TYPE) {
            caller.set_attr(call, key::VAR_CALLEE_TYPE, self.ty);
        }
        // `tail` promises that the callee touches no slot of the caller, which a new argument may point to.
        if self.signature.params.iter().any(|parameter| matches!(parameter, Parameter::New(_)))
            && ctx.entries(attrs).enumerated(key::TAIL_CALL_KIND) == Some(TailCallKind::Tail)
        {
            caller.remove_attr(call, key::TAIL_CALL_KIND);
        }
        if !self.result_changes {
            return;
        }
        let old_result = caller.op(call).result();
        old_result.into_iter().for_each(|result| caller.release_debug_uses(result));
        match old_result {
            _ if self.signature.result == Type::VOID => caller.body.set_results(call, &[]),
            Some(result) => caller.body[result].ty = self.signature.result,
            None => _ = caller.body.new_result(call, self.signature.result),
        }
    }

    /// The dictionary of the function or of a call, with what describes the parameters and the result made to fit.
    fn dict(&self, ctx: &Context, mut attrs: Attr) -> Attr {
        if let Some(old) = ctx.entries(attrs).array(key::ARG_ATTRS) {
            let mut old = old.to_vec();
            old.resize(old.len().max(self.old_count), Attr::EMPTY_DICT);
            let mut new = self.signature.arrange(&old, self.old_count, |_| Attr::EMPTY_DICT);
            for dict in new.iter_mut().filter(|_| self.result_changes) {
                *dict = ctx.with_entry(*dict, "llvm.returned", None);
            }
            let is_needed = new.iter().any(|&dict| dict != Attr::EMPTY_DICT);
            attrs = ctx.with_entry(attrs, key::ARG_ATTRS, is_needed.then(|| ctx.array(new)));
        }
        if self.result_changes {
            attrs = OF_RESULT.iter().fold(attrs, |attrs, key| ctx.with_entry(attrs, key, None));
            attrs = ATTACHED_TO_RESULT.iter().fold(attrs, |attrs, kind| attachment::set(ctx, attrs, kind, &[]));
        }
        attrs
    }
}
