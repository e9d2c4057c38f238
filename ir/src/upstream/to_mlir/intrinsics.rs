//! Calls of intrinsics as `llvm.intr.*` ops, by their rows. Any other stays a call of its declaration.

use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::attachments::ALIASING;
use super::function::Function;
use super::parameters::{self, ALIGN, ARGUMENTS, RESULTS};
use crate::llvm::attribute::PREFIX;
use crate::llvm::{
    Alignment, Call, IntrinsicArgument, IntrinsicOp, TailCallKind, Tracked, attachment, hints, key_name,
};
use crate::{Attr, AttrKind, AttrType, Context, Dialect, Entry, EnumValue, Op, OpRef, Type, TypeKind, Value};

/// The op for the intrinsic `name`, which may end in the scalar and vector types that it is overloaded on.
pub(super) fn op_for(name: &[u8]) -> Option<IntrinsicOp> {
    static OPS: LazyLock<FxHashMap<Vec<u8>, IntrinsicOp>> =
        LazyLock::new(|| IntrinsicOp::ALL.iter().map(|&op| (op.intrinsic_name().into_bytes(), op)).collect());
    static TYPES: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?-u)(\.((nx)?v\d+)?([ifp]\d+|bf16|ppcf128))*$").ok());
    name.starts_with(b"llvm.").then_some(())?;
    OPS.get(&name[..TYPES.as_ref()?.find(name)?.start()]).copied()
}

impl Function<'_> {
    /// Turns the call `id` into the op `intrinsic`, if that says the same.
    pub fn use_intrinsic_op(&mut self, id: Op, intrinsic: IntrinsicOp) -> Option<()> {
        let (ctx, op, kind) = (self.ctx, self.body.op(self.ctx, id), intrinsic.kind());
        let call = Call::of(op).filter(|&call| loses_only_hints(call, intrinsic) && takes_types(op, intrinsic))?;
        let is_kept = |entry: &&Entry| !matches!(entry.0.as_str(), key_name::CALLEE | key_name::INTRINSIC);
        let mut entries: SmallVec<[Entry; 8]> = op.attrs().all().iter().filter(is_kept).cloned().collect();
        let (mut given, mut operands) = (op.operands().iter().copied(), SmallVec::<[Value; 8]>::new());
        for argument in intrinsic.arguments() {
            match argument {
                IntrinsicArgument::Operand(_) | IntrinsicArgument::PassThrough(_) => operands.push(given.next()?),
                IntrinsicArgument::Rest(_) => operands.extend(&mut given),
                IntrinsicArgument::Immediate(name) => {
                    let (AttrType::Int(ty) | AttrType::Float(ty)) = kind.attr(name)?.ty else { return None };
                    let value = op.definition_of(given.next()?)?.constant()?;
                    let is_number = matches!(ctx[value], AttrKind::Int { .. } | AttrKind::Float { .. });
                    entries
                        .push((name.into(), Some(value).filter(|_| is_number && ctx[value].own_type() == Some(ty))?));
                }
                IntrinsicArgument::Metadata(name, prefix) => {
                    let Tracked::Metadata(metadata) = Tracked::of(op.definition_of(given.next()?)?)? else {
                        return None;
                    };
                    let value = if let AttrType::Enum(table) = kind.attr(name)?.ty {
                        let value = table().value_of(ctx[metadata].as_bytes()?.strip_prefix(prefix.as_bytes())?)?;
                        ctx.attr(AttrKind::Enum(EnumValue { table: table(), value }))
                    } else {
                        ctx.node_attr(ctx[ctx[metadata].as_node()?].field(0).as_node()?)
                    };
                    entries.push((name.into(), value));
                }
            }
        }
        given.next().is_none().then_some(())?;
        if let Some((index, alignment)) = intrinsic.aligned_argument() {
            let mut dicts = call.op.attrs().array(ARGUMENTS).unwrap_or(&[]).to_vec();
            match (alignment, dicts.get(index).and_then(|&dict| ctx.entries(dict).u64(ALIGN))) {
                (Alignment::OfElement, None) => {}
                (Alignment::Stated, Some(bytes)) if i32::try_from(bytes).is_ok() => {
                    dicts[index] = ctx.with_entry(dicts[index], ALIGN, None);
                    entries.extend([
                        (key_name::ALIGNMENT.into(), ctx.int(Type::I32, bytes)),
                        (ARGUMENTS.into(), ctx.array(dicts)),
                    ]);
                }
                _ => return None,
            }
        }
        let attrs = ctx.dict(entries);
        keeps_parameters(ctx, intrinsic, attrs).then_some(())?;
        (self.body[id].kind, self.body[id].attrs) = (kind, attrs);
        self.body.set_operands(id, &operands);
        Some(())
    }
}

/// Whether the intrinsic loads or stores vectors or matrices.
fn moves_data(intrinsic: IntrinsicOp) -> bool {
    [".masked.", ".vp.", ".matrix."].iter().any(|family| intrinsic.kind().name.contains(family))
}

/// Whether the op holds the attributes of the arguments and the result in `attrs`, or can do without them.
fn keeps_parameters(ctx: &Context, intrinsic: IntrinsicOp, attrs: Attr) -> bool {
    // Without `align`, such an access promises the alignment of its type, which may be more.
    let is_hint = |key: &str| {
        !(key == ALIGN && moves_data(intrinsic)) && hints::is_parameter_hint(key.trim_start_matches(PREFIX))
    };
    let lists = [ARGUMENTS, RESULTS].into_iter().filter(|key| intrinsic.kind().attr(key).is_none());
    lists.filter_map(|key| ctx.entries(attrs).get(key)).all(|list| parameters::keys(ctx, list).all(is_hint))
}

/// Whether the op has a place for all that `call` says about how it runs and what it may touch.
fn loses_only_hints(call: Call<'_>, intrinsic: IntrinsicOp) -> bool {
    let kind = intrinsic.kind();
    let has_place = |entry: &Entry| match entry.0.as_str() {
        key @ (key_name::FAST_MATH
        | key_name::OP_BUNDLE_TAGS
        | key_name::CALLING_CONVENTION
        | key_name::VAR_CALLEE_TYPE) => kind.attr(key).is_some(),
        // Inlining gives scopes to every call, but they tell something only of those that move data.
        key => {
            let is_aliasing = |kind: &[u8]| ALIASING.iter().any(|name| name.as_bytes() == kind);
            !(attachment::kind(key).is_some_and(|kind| is_aliasing(&kind)) && moves_data(intrinsic))
        }
    };
    call.op.body.successors(call.op.id).is_empty()
        && matches!(call.tail_call_kind(), TailCallKind::None | TailCallKind::Tail)
        && call.op.attrs().all().iter().all(has_place)
}

/// Whether MLIR's op takes the types of the call `op`. Some take fewer than their intrinsics do.
fn takes_types(op: OpRef<'_>, intrinsic: IntrinsicOp) -> bool {
    use IntrinsicOp::*;
    let is_vector = |ty: Type| matches!(op.ctx[ty], TypeKind::Vector { .. });
    let element_bits = |ty: Type| op.ctx[op.ctx.scalar_type(ty)].bits();
    match intrinsic {
        _ if !intrinsic.kind().0.results.allows(op.results().len()) => false,
        Expect | ExpectWithProbability | Lround | Llround => !is_vector(op.result_type()),
        Ldexp => !is_vector(op.operand_type(1)),
        Stepvector => element_bits(op.result_type()) >= Some(8),
        VectorExtract | VectorInsert => [op.operand_type(0), op.result_type()].into_iter().all(|ty| {
            let sizes = element_bits(ty).zip(op.ctx[ty].element_count());
            sizes.is_some_and(|(bits, count)| count.saturating_mul(bits.into()) <= 1 << 17)
        }),
        _ => true,
    }
}
