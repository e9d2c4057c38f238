//! LLVM's rules for the instructions of a marked function that MLIR does not have, or that span several ops.

use rustc_hash::FxHashSet;

use super::{exceptions, signatures};
use crate::llvm::checks::{Outcome, require};
use crate::llvm::edges::conflicting_edges;
use crate::llvm::{AtomicBinOp, CConv, Call, Callee, LlvmOp, Ordering, TailCallKind, key};
use crate::verify::Scope;
use crate::{Attr, Body, Diagnostic, OpRef, Traits, Type, TypeKind};

/// The attributes that decide how an argument is passed, in which a `musttail` call and its caller must agree.
const PASSING: [&str; 10] = [
    "llvm.alignstack",
    "llvm.byref",
    "llvm.byval",
    "llvm.inalloca",
    "llvm.inreg",
    "llvm.preallocated",
    "llvm.sret",
    "llvm.swiftasync",
    "llvm.swifterror",
    "llvm.swiftself",
];

/// Checks `body`, whose ops fit their rows and whose edges and operands are sound.
pub(super) fn verify(function: OpRef<'_>, body: &Body, scope: &Scope<'_>) -> Result<(), Diagnostic> {
    let mut handlers = exceptions::Handlers::new(function);
    for block in body.blocks() {
        for ty in body.arguments(block).iter().map(|&value| body[value].ty) {
            scope.check_well_formed(ty).map_err(|message| function.error(message))?;
            if ty == Type::TOKEN && Some(block) != body.entry() {
                return Err(function.error("has a token as a block argument, which no phi can be"));
            }
        }
        for op in body.ops_in(block).map(|op| body.op(function.ctx, op)) {
            let Some(kind) = op.cast() else { continue };
            verify_op(function, op, kind, scope).map_err(|message| op.error(message))?;
            if op.kind().spec.traits.intersects(Traits::TERMINATOR | Traits::PAD) {
                handlers.verify(op, kind).and_then(|()| verify_edges(op)).map_err(|message| op.error(message))?;
            }
        }
    }
    Ok(())
}

#[inline]
fn verify_op(function: OpRef<'_>, op: OpRef<'_>, kind: LlvmOp, scope: &Scope<'_>) -> Outcome {
    use LlvmOp::{Alloca, AtomicRmw, CallBr, CallIntrinsic, CmpXchg, GetElementPtr, InlineAsm, Invoke, Load, Store};
    scope.check_well_formed(op.result_type())?;
    match kind {
        Load => verify_access(op, op.result_type(), scope),
        Store => verify_access(op, op.operand_type(0), scope),
        AtomicRmw | CmpXchg => verify_atomic_type(op, op.operand_type(1)),
        Alloca | GetElementPtr => op.attrs().ty(key::ELEM_TYPE).map_or(Ok(()), |ty| scope.check_sized(ty)),
        LlvmOp::Call | Invoke | CallBr | InlineAsm | CallIntrinsic => {
            Call::of(op).map_or(Ok(()), |call| verify_call(function, call))
        }
        LlvmOp::Select => {
            require!(op.result_type() != Type::TOKEN, "cannot choose between tokens");
            Ok(())
        }
        LlvmOp::Switch => {
            let cases = op.attrs().kind(key::CASE_VALUES).and_then(|values| values.as_dense());
            let mut seen = FxHashSet::default();
            match cases.and_then(|cases| cases.elements(op.ctx).find(|&case| !seen.insert(case))) {
                Some(case) => Err(format!("has the case '{}' twice", op.ctx.show_attr(case))),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

#[inline]
fn verify_access(op: OpRef<'_>, ty: Type, scope: &Scope<'_>) -> Outcome {
    scope.check_sized(ty)?;
    if op.attrs().enumerated(key::ORDERING).is_some_and(|ordering: Ordering| ordering != Ordering::NotAtomic) {
        return verify_atomic_type(op, ty);
    }
    require!(op.attrs().bytes(key::SYNCSCOPE).is_none_or(<[u8]>::is_empty), "has a 'syncscope', but is not atomic");
    Ok(())
}

fn verify_atomic_type(op: OpRef<'_>, ty: Type) -> Outcome {
    let ctx = op.ctx;
    let (scalar, lanes) = (&ctx[ctx.scalar_type(ty)], ctx[ty].element_count().unwrap_or(1));
    let is_exchange = op.attrs().enumerated(key::BIN_OP) == Some(AtomicBinOp::Xchg);
    let is_taken = match (scalar, ctx.scalar_type(ty) == ty) {
        (TypeKind::Int(_) | TypeKind::Ptr(_), true) => true,
        (TypeKind::Int(_) | TypeKind::Ptr(_) | TypeKind::Float(_), is_scalar) => {
            op.kind() != LlvmOp::CmpXchg && (is_scalar || !is_exchange)
        }
        _ => false,
    };
    // Only the data layout knows the size of a pointer.
    let bits = scalar.bits().and_then(|bits| lanes.checked_mul(bits.into()));
    require!(
        is_taken && bits.is_none_or(|bits| bits >= 8 && bits.is_power_of_two()),
        "cannot access '{}' atomically",
        ctx.show_type(ty)
    );
    Ok(())
}

fn verify_edges(op: OpRef<'_>) -> Outcome {
    let edges = op.body.successors(op.id);
    if let Some(weights) = op.attrs().ints(key::BRANCH_WEIGHTS) {
        let fits = weights.len() == edges.len() || (op.kind() == LlvmOp::Invoke && weights.len() == 1);
        require!(fits && !edges.is_empty(), "has {} branch weights for {} successors", weights.len(), edges.len());
    }
    // Export gives such an edge a block of its own, but these edges cannot have one.
    if matches!(op.cast(), Some(LlvmOp::IndirectBr | LlvmOp::CatchSwitch))
        && let Some(index) = conflicting_edges(op.body, op.id).first()
    {
        return Err(format!("passes other values to successor #{index} than on an earlier edge to that block"));
    }
    Ok(())
}

fn verify_call(function: OpRef<'_>, call: Call<'_>) -> Outcome {
    let op = call.op;
    signatures::verify_values(op, call.args.iter().map(|&arg| op.body[arg].ty), op.result_type())?;
    if call.tail_call_kind() != TailCallKind::MustTail {
        return Ok(());
    }
    require!(call.callee != Callee::Asm, "cannot be 'musttail' with inline assembly");
    require!(is_returned_at_once(op), "is 'musttail', so only the return of its result may follow it");
    let convention = |op: OpRef<'_>| op.attrs().enumerated(key::CALLING_CONVENTION).unwrap_or(CConv::C);
    require!(convention(op) == convention(function), "is 'musttail', so it needs its caller's calling convention");
    let types = function.attrs().ty(key::FUNCTION_TYPE).map(|own| (&op.ctx[own], &op.ctx[call.function_type()]));
    let Some((
        TypeKind::Function { result, params, variadic },
        TypeKind::Function { result: its_result, params: its_params, variadic: is_variadic },
    )) = types
    else {
        return Ok(());
    };
    let may_differ = [CConv::TAIL, CConv::SWIFT_TAIL].contains(&convention(op));
    let params_fit = may_differ || call.intrinsic().is_some() || params == its_params;
    require!(
        result == its_result && variadic == is_variadic && params_fit,
        "is 'musttail', so it needs its caller's type"
    );
    for (place, name) in (0..params.len()).flat_map(|place| PASSING.map(|name| (place, name))).filter(|_| !may_differ) {
        let value = |op: OpRef<'_>| op.ctx.entries(*op.attrs().array(key::ARG_ATTRS)?.get(place)?).get(name);
        require!(value(op) == value(function), "is 'musttail', so argument #{place} needs its caller's '{name}'");
    }
    Ok(())
}

/// Whether a return follows `call`, after at most a `bitcast`, and gives what it gave or an undefined value.
fn is_returned_at_once(call: OpRef<'_>) -> bool {
    let later = std::iter::successors(call.body.next_op(call.id), |&op| call.body.next_op(op));
    let mut code =
        later.map(|id| OpRef { id, ..call }).filter(|op| !op.kind().spec.traits.intersects(Traits::NO_CODE)).peekable();
    let cast = code.next_if(|op| op.kind() == LlvmOp::Bitcast && op.operands() == call.results());
    let is_right = |&value| {
        let constant = call.definition_of(value).and_then(OpRef::constant);
        Some(value) == cast.unwrap_or(call).result()
            || constant.is_some_and(|it| [Attr::UNDEF, Attr::POISON].contains(&it))
    };
    code.next().is_some_and(|end| end.kind() == LlvmOp::Return && end.operands().iter().all(is_right))
}
