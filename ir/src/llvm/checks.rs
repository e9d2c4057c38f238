//! What the rows of the LLVM dialect's table cannot say: result types, and rules on operand types.

use super::{AtomicBinOp, CConv, Call, Callee, DYNAMIC_INDEX, GepIndex, LlvmOp, Ordering, Tracked, key, key_name};
use crate::verify::Scope;
use crate::{Context, Entries, OpRef, Type, TypeKind, Value};

pub(super) type Outcome = Result<(), String>;

/// Fails with a formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}
pub(super) use require;

/// Defines [`Infer`](crate::Infer) functions. `types(i)` is the type of operand `i`.
macro_rules! infer {
    ($($name:ident($ctx:pat, $types:pat, $attrs:pat) = $result:expr;)*) => {$(
        pub(super) fn $name($ctx: &Context, types: &[Option<Type>], $attrs: Entries<'_>) -> Option<Type> {
            let $types = |index: usize| *types.get(index)?;
            $result
        }
    )*};
}

infer! {
    first_type(_, types, _) = types(0);
    second_type(_, types, _) = types(1);
    token_type(_, _, _) = Some(Type::TOKEN);
    pointer_type(_, _, _) = Some(Type::PTR);
    metadata_type(_, _, _) = Some(Type::METADATA);
    comparison_type(ctx, types, _) = Some(ctx.shaped_like(types(0)?, Type::I1));
    cmpxchg_type(ctx, types, _) = Some(ctx.struct_type(&[types(2)?, Type::I1]));
    element_type(ctx, types, _) = Some(ctx.scalar_type(types(0)?));
    member_type(ctx, types, attrs) = ctx.member_type(types(0)?, attrs.ints(key::POSITION)?);
    shuffle_type(ctx, types, attrs) = match ctx[types(0)?] {
        TypeKind::Vector { scalable, element, .. } => {
            Some(ctx.ty(TypeKind::Vector { len: attrs.ints(key::MASK)?.len() as u64, scalable, element }))
        }
        _ => None,
    };
}

/// The kinds of scalar, which a vector's elements also are.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Int,
    Float,
    Ptr,
    Other,
}

fn class(kind: &TypeKind) -> Class {
    match kind {
        TypeKind::Int(_) => Class::Int,
        TypeKind::Float(_) => Class::Float,
        TypeKind::Ptr(_) => Class::Ptr,
        _ => Class::Other,
    }
}

fn scalar_class(ctx: &Context, ty: Type) -> Class {
    class(&ctx[ctx.scalar_type(ty)])
}

fn lanes(ctx: &Context, ty: Type) -> Option<(u64, bool)> {
    if let TypeKind::Vector { len, scalable, .. } = ctx[ty] { Some((len, scalable)) } else { None }
}

fn all_of_type(op: OpRef<'_>, values: &[Value], ty: Type) -> Outcome {
    match values.iter().map(|&value| op.body[value].ty).find(|&other| other != ty) {
        Some(other) => Err(format!(
            "has an operand of type '{}' where '{}' belongs",
            op.ctx.show_type(other),
            op.ctx.show_type(ty)
        )),
        None => Ok(()),
    }
}

fn operand_is(op: OpRef<'_>, index: usize, wanted: Class, name: &str) -> Outcome {
    let ty = op.operand_type(index);
    require!(class(&op.ctx[ty]) == wanted, "operand #{index} must be {name}, but has type '{}'", op.ctx.show_type(ty));
    Ok(())
}

fn arithmetic(op: OpRef<'_>, wanted: Class, name: &str) -> Outcome {
    require!(
        scalar_class(op.ctx, op.result_type()) == wanted,
        "works on {name}, not on '{}'",
        op.ctx.show_type(op.result_type())
    );
    all_of_type(op, op.operands(), op.result_type())
}

pub(super) fn int_arithmetic(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    arithmetic(op, Class::Int, "integers")
}

pub(super) fn float_arithmetic(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    arithmetic(op, Class::Float, "floating-point numbers")
}

pub(super) fn compare(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    let (ty, wanted) =
        (op.operand_type(0), if op.kind() == LlvmOp::FCmp { [Class::Float; 2] } else { [Class::Int, Class::Ptr] });
    require!(wanted.contains(&scalar_class(op.ctx, ty)), "cannot compare values of type '{}'", op.ctx.show_type(ty));
    all_of_type(op, op.operands(), ty)
}

pub(super) fn cast(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    use Class::{Float, Int, Ptr};
    let (ctx, from, to) = (op.ctx, op.operand_type(0), op.result_type());
    let (source, target) = (&ctx[ctx.scalar_type(from)], &ctx[ctx.scalar_type(to)]);
    let classes = |a: Class, b: Class| class(source) == a && class(target) == b && lanes(ctx, from) == lanes(ctx, to);
    let size = |ty: Type, scalar: &TypeKind| {
        let (len, scalable) = lanes(ctx, ty).unwrap_or((1, false));
        let bits = match *scalar {
            TypeKind::X86Amx => 8192,
            TypeKind::X86Mmx => 64,
            TypeKind::Byte(width) => width,
            _ => scalar.bits()?,
        };
        Some((len.checked_mul(bits.into())?, scalable))
    };
    let valid = match op.cast() {
        Some(LlvmOp::Trunc) => classes(Int, Int) && source.bits() > target.bits(),
        Some(LlvmOp::ZExt | LlvmOp::SExt) => classes(Int, Int) && source.bits() < target.bits(),
        Some(LlvmOp::FpTrunc) => classes(Float, Float) && source.bits() > target.bits(),
        Some(LlvmOp::FpExt) => classes(Float, Float) && source.bits() < target.bits(),
        Some(LlvmOp::FpToUi | LlvmOp::FpToSi) => classes(Float, Int),
        Some(LlvmOp::UiToFp | LlvmOp::SiToFp) => classes(Int, Float),
        Some(LlvmOp::PtrToInt | LlvmOp::PtrToAddr) => classes(Ptr, Int),
        Some(LlvmOp::IntToPtr) => classes(Int, Ptr),
        Some(LlvmOp::AddrSpaceCast) => classes(Ptr, Ptr),
        _ if matches!(
            (source, target),
            (TypeKind::Ptr(_), TypeKind::Byte(_)) | (TypeKind::Byte(_), TypeKind::Ptr(_))
        ) =>
        {
            true
        }
        _ if class(source) == Ptr => {
            source == target && lanes(ctx, from).unwrap_or((1, false)) == lanes(ctx, to).unwrap_or((1, false))
        }
        // Target types have a size only through their layout, which LLVM knows.
        _ => {
            [source, target].iter().any(|kind| matches!(kind, TypeKind::Target { .. }))
                || size(from, source).is_some_and(|bits| size(to, target) == Some(bits))
        }
    };
    require!(valid, "cannot convert '{}' to '{}'", ctx.show_type(from), ctx.show_type(to));
    Ok(())
}

pub(super) fn select(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    let condition = op.operand_type(0);
    require!(
        [Type::I1, op.ctx.shaped_like(op.result_type(), Type::I1)].contains(&condition),
        "needs a condition of 'i1', or of one 'i1' per element"
    );
    all_of_type(op, &op.operands()[1..], op.result_type())
}

pub(super) fn element(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    let last = op.operands().len() - 1;
    require!(lanes(op.ctx, op.operand_type(0)).is_some(), "operand #0 must be a vector");
    operand_is(op, last, Class::Int, "an integer")?;
    all_of_type(op, &op.operands()[1..last], op.ctx.scalar_type(op.operand_type(0)))
}

pub(super) fn shuffle(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    let (mask, (len, scalable)) =
        (op.attrs().ints(key::MASK).unwrap_or(&[]), lanes(op.ctx, op.operand_type(0)).unwrap_or((0, false)));
    require!(
        !mask.is_empty() && mask.iter().all(|&lane| lane == -1 || (lane as u64) / 2 < len),
        "has a mask that is empty or out of range"
    );
    require!(
        !scalable || mask.iter().all(|&lane| lane <= 0 && lane == mask[0]),
        "expected a splat operation for scalable vectors"
    );
    all_of_type(op, op.operands(), op.operand_type(0))
}

pub(super) fn member(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    let path = op.attrs().ints(key::POSITION).unwrap_or(&[]);
    require!(path.iter().all(|&index| u32::try_from(index).is_ok()), "has a position that is out of bounds");
    let member = op.ctx.member_type(op.operand_type(0), path).ok_or("has a position that is out of bounds")?;
    all_of_type(op, &op.operands()[1..], member)
}

pub(super) fn first_is_pointer(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    operand_is(op, 0, Class::Ptr, "a pointer")
}

pub(super) fn alignment(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let valid = |bytes: u64| (bytes.is_power_of_two() && bytes <= 1 << 32) || (bytes == 0 && !scope.marked);
    require!(op.attrs().u64(key::ALIGNMENT).is_none_or(valid), "needs an alignment that is a power of 2, up to 2^32");
    Ok(())
}

pub(super) fn alloca(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    require!(class(&op.ctx[op.result_type()]) == Class::Ptr, "must give a pointer");
    operand_is(op, 0, Class::Int, "an integer")?;
    alignment(op, scope)
}

pub(super) fn memory(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    use Ordering::{AcqRel, Acquire, NotAtomic, Release, Unordered};
    let rules: &[(&str, &[Ordering])] = match op.cast() {
        Some(LlvmOp::Load) => &[(key_name::ORDERING, &[Release, AcqRel])],
        Some(LlvmOp::Store) => &[(key_name::ORDERING, &[Acquire, AcqRel])],
        Some(LlvmOp::AtomicRmw) => &[(key_name::ORDERING, &[NotAtomic, Unordered])],
        _ => &[
            (key_name::SUCCESS_ORDERING, &[NotAtomic, Unordered]),
            (key_name::FAILURE_ORDERING, &[NotAtomic, Unordered, Release, AcqRel]),
        ],
    };
    for (key, refused) in rules {
        if let Some(ordering) = op.attrs().enumerated::<Ordering>(key).filter(|ordering| refused.contains(ordering)) {
            return Err(format!("unsupported ordering '{ordering}'"));
        }
    }
    if op.kind() == LlvmOp::CmpXchg {
        all_of_type(op, &op.operands()[1..], op.operand_type(2))?;
    }
    if let Some(bin_op) =
        op.attrs().enumerated::<AtomicBinOp>(key::BIN_OP).filter(|&bin_op| bin_op != AtomicBinOp::Xchg)
    {
        use AtomicBinOp::{FAdd, FMax, FMaximum, FMaximumNum, FMin, FMinimum, FMinimumNum, FSub};
        let wanted = if matches!(bin_op, FAdd | FSub | FMax | FMin | FMaximum | FMinimum | FMaximumNum | FMinimumNum) {
            Class::Float
        } else {
            Class::Int
        };
        require!(
            scalar_class(op.ctx, op.result_type()) == wanted,
            "cannot do '{bin_op}' on '{}'",
            op.ctx.show_type(op.result_type())
        );
    }
    operand_is(op, usize::from(op.kind() == LlvmOp::Store), Class::Ptr, "a pointer")?;
    alignment(op, scope)
}

pub(super) fn fence(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    require!(
        op.attrs().enumerated(key::ORDERING) >= Some(Ordering::Acquire),
        "can be given only acquire, release, acq_rel, and seq_cst orderings"
    );
    Ok(())
}

pub(super) fn gep(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let ctx = op.ctx;
    require!(scalar_class(ctx, op.operand_type(0)) == Class::Ptr, "needs a pointer, or a vector of them, as its base");
    if let Some(raw) = op.attrs().ints(key::CONSTANT_INDICES) {
        let dynamic = raw.iter().filter(|&&index| index == DYNAMIC_INDEX).count();
        require!(
            dynamic == op.operands().len() - 1,
            "expected as many dynamic indices as specified in 'rawConstantIndices'"
        );
    }
    let mut result = op.operand_type(0);
    for ty in op.operands()[1..].iter().map(|&index| op.body[index].ty) {
        require!(scalar_class(ctx, ty) == Class::Int, "needs integers as indices, not '{}'", ctx.show_type(ty));
        if let Some(shape) = lanes(ctx, ty) {
            require!(lanes(ctx, result).is_none_or(|other| other == shape), "has vectors of different lengths");
            result = ctx.shaped_like(ty, ctx.scalar_type(result));
        }
    }
    require!(result == op.result_type() || !scope.marked, "must have a result of type '{}'", ctx.show_type(result));
    let mut current = op.attrs().ty(key::ELEM_TYPE).unwrap_or(Type::VOID);
    for (place, index) in op.gep_indices().enumerate().skip(1) {
        let field = match index {
            _ if !matches!(ctx[current], TypeKind::Struct { .. }) => Some(0),
            GepIndex::Constant(field) => u64::try_from(field).ok(),
            GepIndex::Value(value) => op.uniform_integer(value),
        };
        let next = field.and_then(|field| ctx[current].element(field));
        current =
            next.ok_or_else(|| format!("index #{place} does not select a part of '{}'", ctx.show_type(current)))?;
    }
    Ok(())
}

pub(super) fn cond_br(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    all_of_type(op, op.operands(), Type::I1)
}

pub(super) fn switch(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    operand_is(op, 0, Class::Int, "an integer")?;
    let count = op.attrs().kind(key::CASE_VALUES).map_or(Some(0), |values| {
        let dense = values.as_dense().filter(|dense| dense.element_type(op.ctx) == op.operand_type(0))?;
        op.ctx[dense.ty].element_count()
    });
    require!(
        count == Some(op.body.successors(op.id).len() as u64 - 1),
        "needs a case value of the condition's type for each case"
    );
    Ok(())
}

pub(super) fn ret(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    require!(op.operands().len() <= 1, "returns at most one value");
    let owner = scope
        .owner
        .filter(|_| op.body.block_of(op.id).and_then(|block| op.body.region_of(block)) == Some(crate::Body::ROOT));
    let Some(attrs) = owner.map(OpRef::attrs) else { return Ok(()) };
    let wanted = match attrs.ty(key::FUNCTION_TYPE).map(|ty| &op.ctx[ty]) {
        Some(TypeKind::Function { result, .. }) => Some(*result),
        _ => attrs.ty(key::GLOBAL_TYPE),
    };
    let (found, show) = (op.operand_type(0), |ty| op.ctx.show_type(ty));
    require!(
        wanted.is_none_or(|wanted| wanted == found),
        "returns '{}' where '{}' belongs",
        show(found),
        show(wanted.unwrap_or(found))
    );
    Ok(())
}

pub(super) fn calling_convention(op: OpRef<'_>) -> Outcome {
    const MAX: u32 = 1023;
    let convention = op.attrs().enumerated::<CConv>(key::CALLING_CONVENTION);
    require!(convention.is_none_or(|convention| convention.0 <= MAX), "needs a calling convention of at most {MAX}");
    Ok(())
}

/// Checks what the dictionary of a call says by itself.
pub(crate) fn call_attrs(op: OpRef<'_>) -> Outcome {
    const OF_ASSEMBLY: [&str; 5] = [
        key_name::CONSTRAINTS,
        key_name::HAS_SIDE_EFFECTS,
        key_name::IS_ALIGN_STACK,
        key_name::CAN_UNWIND,
        key_name::ASM_DIALECT,
    ];
    let attrs = op.attrs();
    let mut callees =
        [key_name::CALLEE, key_name::INTRINSIC, key_name::ASM_STRING].into_iter().filter(|key| attrs.has(key));
    if let (Some(first), Some(second)) = (callees.next(), callees.next()) {
        return Err(format!("has both '{first}' and '{second}'"));
    }
    if let Some(key) = OF_ASSEMBLY.iter().find(|key| attrs.has(key) && !attrs.has(key::ASM_STRING)) {
        return Err(format!("has '{key}', but calls no inline assembly"));
    }
    calling_convention(op)
}

pub(super) fn call(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let (ctx, attrs) = (op.ctx, op.attrs());
    let call = Call::of(op).ok_or("has too few operands for its callee and bundles")?;
    let (tags, sizes) =
        (attrs.array(key::OP_BUNDLE_TAGS).unwrap_or(&[]), attrs.ints(key::OP_BUNDLE_SIZES).unwrap_or(&[]));
    require!(
        tags.len() == sizes.len() && call.bundles().count() == tags.len(),
        "needs a string tag for each operand bundle"
    );
    require!(
        attrs.array(key::ARG_ATTRS).is_none_or(|list| list.len() <= op.operands().len()),
        "has more 'arg_attrs' than arguments"
    );
    let stated = attrs.ty(key::VAR_CALLEE_TYPE);
    let ty = match call.callee {
        Callee::Symbol(symbol) => {
            let callee = scope.definition(symbol)?;
            let declared = [key_name::FUNCTION_TYPE, key_name::IFUNC_TYPE, key_name::ALIAS_TYPE]
                .into_iter()
                .find_map(|key| callee.attrs().ty(key));
            let declared =
                declared.ok_or_else(|| format!("calls '@{}', which is not a function", ctx.symbol_name(symbol)))?;
            let variadic = matches!(ctx[declared], TypeKind::Function { variadic: true, .. });
            require!(stated.is_some() || !variadic, "missing var_callee_type attribute for vararg call");
            Some(stated.filter(|_| scope.marked).unwrap_or(declared))
        }
        Callee::Value(_) => operand_is(op, 0, Class::Ptr, "a pointer").map(|()| stated)?,
        Callee::Asm => attrs.has(key::CONSTRAINTS).then_some(stated).ok_or("requires attribute 'constraints'")?,
        Callee::Intrinsic(_) => stated,
    };
    require!(op.kind() != LlvmOp::InlineAsm || call.callee == Callee::Asm, "requires attribute 'asm_string'");
    let Some(ty) = ty else { return Ok(()) };
    let fits = matches!(&ctx[ty], TypeKind::Function { result, params, variadic }
        if *result == op.result_type()
            && (call.args.len() == params.len() || (*variadic && call.args.len() > params.len()))
            && params.iter().zip(call.args).all(|(&param, &arg)| op.body[arg].ty == param));
    require!(fits, "has arguments or a result that do not fit the callee's type '{}'", ctx.show_type(ty));
    Ok(())
}

pub(super) fn landing_pad(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    require!(
        op.attrs().has(key::CLEANUP) || !op.operands().is_empty(),
        "landingpad instruction expects at least one clause or cleanup attribute"
    );
    Ok(())
}

pub(super) fn pad(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    let handlers = op.body.successors(op.id).len() > usize::from(op.attrs().has(key::HAS_UNWIND_DEST));
    require!(op.kind() != LlvmOp::CatchSwitch || handlers, "needs at least one handler");
    all_of_type(op, &op.operands()[..1], Type::TOKEN)
}

pub(super) fn debug_record(op: OpRef<'_>, _: &Scope<'_>) -> Outcome {
    Tracked::of(op).map(drop).ok_or("needs one value, a list of values, or metadata".into())
}

pub(super) fn constant(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let Some(value) = op.constant() else { return Ok(()) };
    if scope.marked {
        return Ok(scope.check_constant(value, op.result_type())?);
    }
    op.attrs().symbol(key::GLOBAL_NAME).map_or(Ok(()), |symbol| Ok(scope.address_type(symbol).map(drop)?))
}

pub(super) fn block_tag(op: OpRef<'_>, scope: &Scope<'_>) -> Outcome {
    let id = op.attrs().group(key::TAG).and_then(|tag| tag.u64("id")).ok_or("needs an id")?;
    let first = scope.owner.and_then(|function| scope.block_tag(function.symbol()?, id));
    require!(first.is_none_or(|first| first == op.id), "repeats the block tag {id}");
    Ok(())
}
