//! `llvm.intr.*` ops as `llvm.call_intrinsic`, by their rows.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::dlti::DataLayout;
use crate::llvm::{Alignment, IntrinsicArgument, IntrinsicOp, LlvmOp, NvvmOp};
use crate::{Attr, AttrKind, Body, Context, Diagnostic, Field, Location, Op, OpKind, OpRef, Type, Value};

/// Rewrites the intrinsic ops of one body.
pub(super) struct Lowering<'a> {
    layout: &'a DataLayout,
    dicts: FxHashMap<(IntrinsicOp, Attr, Type), Attr>,
    constants: FxHashMap<(Attr, Type), Value>,
}

impl<'a> Lowering<'a> {
    pub fn new(layout: &'a DataLayout) -> Self {
        Self { layout, dicts: FxHashMap::default(), constants: FxHashMap::default() }
    }

    /// Turns `id` into a call, if it is an intrinsic op.
    #[inline]
    pub fn lower(&mut self, ctx: &Context, body: &mut Body, id: Op) -> Result<(), Diagnostic> {
        if let Some(nvvm) = body[id].kind.cast::<NvvmOp>() {
            let range = ctx.entries(body[id].attrs).get("range");
            let results = range.map(|range| ("res_attrs", ctx.array([ctx.dict([("llvm.range", range)])])));
            let attrs = ctx.dict(results.into_iter().chain([("intrin", ctx.string(nvvm.intrinsic_name()))]));
            (body[id].kind, body[id].attrs) = (LlvmOp::CallIntrinsic.into(), attrs);
        }
        let Some(intrinsic) = body[id].kind.cast::<IntrinsicOp>() else { return Ok(()) };
        let (op, attrs) = (body.op(ctx, id), ctx.entries(body[id].attrs));
        let (given, result): (SmallVec<[Value; 8]>, _) = (op.operands().into(), op.result_type());
        let element = ctx.scalar_type(if result == Type::VOID { op.operand_type(0) } else { result });
        let dict = *self
            .dicts
            .entry((intrinsic, body[id].attrs, element))
            .or_insert_with(|| call_attrs(op, intrinsic, element, self.layout));

        let mut args = SmallVec::<[Value; 8]>::new();
        for argument in intrinsic.arguments() {
            let get =
                |name| attrs.get(name).ok_or_else(|| body.op(ctx, id).error(format!("requires attribute '{name}'")));
            match argument {
                IntrinsicArgument::Operand(index) => args.extend(given.get(index).copied()),
                IntrinsicArgument::Rest(index) => args.extend(given.iter().skip(index).copied()),
                IntrinsicArgument::PassThrough(index) => {
                    args.push(
                        given.get(index).copied().unwrap_or_else(|| self.constant(ctx, body, Attr::POISON, result)),
                    );
                }
                IntrinsicArgument::Immediate(name) => {
                    let value = get(name)?;
                    args.push(self.constant(ctx, body, value, ctx[value].own_type().unwrap_or(Type::I64)));
                }
                IntrinsicArgument::Metadata(name, prefix) => {
                    let value = get(name)?;
                    let metadata = match ctx[value] {
                        AttrKind::Enum(mode) => ctx.string(format!("{prefix}{mode}")),
                        AttrKind::Node(scope) => ctx.node_attr(ctx.tuple([Field::Node(scope)])),
                        _ => return Err(body.op(ctx, id).error(format!("needs metadata as its '{name}'"))),
                    };
                    args.push(define(
                        body,
                        Some(id),
                        LlvmOp::MetadataAsValue.into(),
                        ctx.dict([("metadata", metadata)]),
                        Type::METADATA,
                    ));
                }
            }
        }
        (body[id].kind, body[id].attrs) = (LlvmOp::CallIntrinsic.into(), dict);
        body.set_operands(id, &args);
        Ok(())
    }

    fn constant(&mut self, ctx: &Context, body: &mut Body, value: Attr, ty: Type) -> Value {
        *self.constants.entry((value, ty)).or_insert_with(|| {
            let ((kind, attrs), first) = (ctx.constant_op(value), body.entry().and_then(|entry| body.first_op(entry)));
            define(body, first, kind.into(), attrs, ty)
        })
    }
}

/// The result of a new op without operands, which goes before `before`.
fn define(body: &mut Body, before: Option<Op>, kind: OpKind, attrs: Attr, ty: Type) -> Value {
    let op = body.new_op(kind, &[], attrs, Location::Unknown);
    if let Some(block) = before.and_then(|before| body.block_of(before)) {
        body.insert_op(op, block, before);
    }
    body.new_result(op, ty)
}

/// The dictionary of the call that `op` stands for, which reads or writes `element`s.
fn call_attrs(op: OpRef<'_>, intrinsic: IntrinsicOp, element: Type, layout: &DataLayout) -> Attr {
    let ctx = op.ctx;
    let is_own = |key: &str| op.kind().attrs.iter().any(|info| info.name == key);
    let mut entries: Vec<_> = op.attrs().all().iter().filter(|entry| !is_own(&entry.0)).cloned().collect();
    entries.push(("intrin".into(), ctx.string(intrinsic.intrinsic_name())));
    if intrinsic.is_constrained() {
        entries.push(("passthrough".into(), ctx.array([ctx.string("strictfp")])));
    }
    if let Some((index, alignment)) = intrinsic.aligned_argument() {
        let bytes = match alignment {
            Alignment::Stated => op.attrs().u64("alignment"),
            Alignment::OfElement => layout.of(ctx, element).map(|element| element.abi_alignment),
        };
        let dict = ctx.dict(bytes.map(|bytes| ("llvm.align", ctx.int(Type::I64, bytes))));
        entries.push(("arg_attrs".into(), ctx.array(std::iter::repeat_n(Attr::EMPTY_DICT, index).chain([dict]))));
    }
    ctx.dict(entries)
}
