//! Instructions, as ops. Those with the same properties share one dictionary, which is made once.

use std::hash::{Hash, Hasher};

use llbridge_ir::llvm::{
    AsmDialect, AtomicBinOp, CConv, DYNAMIC_INDEX, FLAG_KEYS, FastMath, FloatPredicate, GepFlags, IntPredicate, LlvmOp,
    Ordering, Overflow, TailCallKind, key, key_name,
};
use llbridge_ir::{self as ir, Attr, Dialect, Memo, Value};
use llbridge_llvm_shim::{self as llvm, Attachment, InstructionData, InstructionFlags, Opcode, Properties, ValueKind};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::attributes::Holder;
use crate::functions::Function;
use crate::{Dict, Importer, Result, unsupported};

/// MLIR keeps this many bits of an index that is written in place.
const INLINE_INDEX_BITS: u32 = 29;

/// All that decides an instruction's op and dictionary, bundles and switch cases aside.
#[derive(Clone, PartialEq, Eq)]
struct Shape<'m> {
    properties: Properties<'m>,
    /// A function or inline assembly that the dictionary names.
    callee: Option<llvm::Value<'m>>,
    /// Indices, a mask, or the number of a call's arguments.
    numbers: SmallVec<[i32; 4]>,
    attachments: SmallVec<[Attachment<'m>; 2]>,
}

/// Every instruction is hashed, so this leaves out the properties that seldom tell two apart.
impl Hash for Shape<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Properties { opcode, variant, flags, alignment, element_type, attributes, .. } = self.properties;
        state.write_u64(alignment << 40 | u64::from(flags.bits()) << 16 | u64::from(variant) << 8 | opcode as u64);
        (element_type, attributes, self.callee).hash(state);
        self.numbers.iter().for_each(|number| number.hash(state));
        self.attachments.iter().for_each(|attachment| attachment.node.hash(state));
    }
}

#[derive(Default)]
pub(crate) struct Cache<'m> {
    shapes: Memo<Shape<'m>, (LlvmOp, Attr)>,
    constants: FxHashMap<llvm::Value<'m>, (LlvmOp, Attr, ir::Type)>,
    /// By variable and expression.
    pub(crate) records: Memo<(Option<llvm::Node<'m>>, Option<llvm::Node<'m>>), Attr>,
}

pub(crate) fn op_for_opcode(opcode: Opcode) -> Result<LlvmOp> {
    let keyword = opcode.keyword();
    let op = LlvmOp::ALL.iter().copied().find(|op| keyword.is_some() && op.kind().spec.opcode == keyword);
    op.ok_or_else(|| unsupported(format_args!("the opcode {opcode:?}")))
}

impl<'m> Function<'_, '_, 'm> {
    pub(crate) fn instruction(&mut self, instruction: llvm::Value<'m>, data: &InstructionData<'_, 'm>) -> Result<()> {
        let mut shape =
            Shape { properties: data.properties, callee: None, numbers: SmallVec::new(), attachments: SmallVec::new() };
        // Both are nearly always too short for a call of `memcpy` to pay.
        data.indices.iter().for_each(|&index| shape.numbers.push(index));
        data.attachments.iter().for_each(|&attachment| shape.attachments.push(attachment));
        let (mut operands, mut rest) = (SmallVec::<[Value; 8]>::new(), data.operands.get());
        match (data.properties.opcode, rest) {
            (Opcode::Call | Opcode::Invoke | Opcode::CallBr, &[ref others @ .., callee]) => {
                rest = others;
                shape.numbers.push((rest.len() - data.bundles.iter().map(|bundle| bundle.len).sum::<usize>()) as i32);
                if callee.kind() == ValueKind::InlineAsm || callee.function_type() == data.properties.element_type {
                    shape.callee = Some(callee);
                } else {
                    operands.push(self.value(callee)?);
                }
            }
            (Opcode::CleanupPad | Opcode::CatchPad, &[ref others @ .., parent]) => {
                rest = others;
                operands.push(self.value(parent)?);
            }
            (Opcode::GetElementPtr, &[base, ref indices @ ..]) => {
                rest = &[];
                operands.push(self.value(base)?);
                for &index in indices {
                    let inline = index.as_i32().filter(|index| matches!(index >> (INLINE_INDEX_BITS - 1), 0 | -1));
                    shape.numbers.push(inline.unwrap_or(DYNAMIC_INDEX as i32));
                    if inline.is_none() {
                        operands.push(self.value(index)?);
                    }
                }
            }
            (Opcode::Switch, _) => rest = &rest[..1],
            (Opcode::Br, [_]) => shape.properties.variant = 1,
            _ => {}
        }
        for &operand in rest {
            operands.push(self.value(operand)?);
        }
        let (kind, mut attrs) = self.importer.op_for_shape(&shape)?;
        if kind == LlvmOp::Switch || !data.bundles.is_empty() {
            attrs = self.importer.with_lists(attrs, data)?;
        }
        let location = self.importer.location(data.location)?;
        let op = self.push(kind, &operands, attrs, location);
        if !data.ty.is_void() {
            let result = self.define(instruction, data.ty, &data.name)?;
            self.body.set_results(op, &[result]);
        }
        for &block in &*data.blocks {
            let block = self.successor(block)?;
            self.body.push_successor(op, block, &[]);
        }
        Ok(())
    }
}

impl<'m> Importer<'_, 'm> {
    /// The op that brings a constant into a body, its dictionary and its type.
    pub(crate) fn constant_op(&mut self, value: llvm::Value<'m>) -> Result<(LlvmOp, Attr, ir::Type)> {
        if let Some(&known) = self.instructions.constants.get(&value) {
            return Ok(known);
        }
        let (attr, ty) = self.constant(value)?;
        let (op, attrs) = self.ctx.constant_op(attr);
        self.instructions.constants.insert(value, (op, attrs, ty));
        Ok((op, attrs, ty))
    }

    pub(crate) fn phi_attrs(&mut self, data: &InstructionData<'_, 'm>) -> Result<Attr> {
        let mut dict = Dict::default();
        dict.flags::<FastMath>(self.ctx, key::FAST_MATH, data.properties.flags)?;
        self.attachments(&mut dict, None, &data.attachments)?;
        Ok(dict.finish(self.ctx))
    }

    #[inline]
    fn op_for_shape(&mut self, shape: &Shape<'m>) -> Result<(LlvmOp, Attr)> {
        self.instructions.shapes.get(shape).copied().map_or_else(|| self.op_for_new_shape(shape), Ok)
    }

    #[inline(never)]
    fn op_for_new_shape(&mut self, shape: &Shape<'m>) -> Result<(LlvmOp, Attr)> {
        let asm = shape.callee.and_then(llvm::Value::inline_asm);
        let op = match shape.properties.opcode {
            Opcode::Br if shape.properties.variant != 0 => LlvmOp::CondBr,
            Opcode::Call if asm.is_some() => LlvmOp::InlineAsm,
            opcode => op_for_opcode(opcode)?,
        };
        let mut dict = self.properties(op, shape)?;
        if let Some(asm) = asm {
            let ctx = self.ctx;
            dict.set(key::ASM_STRING, ctx.string(&*asm.text));
            dict.set(key::CONSTRAINTS, ctx.string(&*asm.constraints));
            dict.flag(key::HAS_SIDE_EFFECTS, asm.side_effects);
            dict.flag(key::IS_ALIGN_STACK, asm.align_stack);
            dict.flag(key::CAN_UNWIND, asm.can_unwind);
            dict.numbered::<AsmDialect>(ctx, key::ASM_DIALECT, asm.intel)?;
        } else if let Some(callee) = shape.callee {
            dict.set(key::CALLEE, self.constant(callee)?.0);
        }
        self.attachments(&mut dict, Some(op.kind()), &shape.attachments)?;
        let made = (op, dict.finish(self.ctx));
        self.instructions.shapes.insert(shape.clone(), made);
        Ok(made)
    }

    fn properties(&mut self, op: LlvmOp, shape: &Shape<'m>) -> Result<Dict> {
        let (properties, mut dict) = (shape.properties, Dict::default());
        let arity = shape.numbers.first().map_or(0, |&count| count as usize);
        self.attribute_list(&mut dict, properties.attributes, Holder::Call, arity)?;
        if let Some(ty) = properties.element_type {
            let is_call = op.kind().attr(key::VAR_CALLEE_TYPE).is_some();
            if !is_call || ty.data().variadic {
                let ty = self.ty(ty)?;
                dict.set(if is_call { key_name::VAR_CALLEE_TYPE } else { key_name::ELEM_TYPE }, self.ctx.type_attr(ty));
            }
        }
        let ctx = self.ctx;
        for (key, word) in FLAG_KEYS {
            dict.flag(
                key,
                !properties.flags.is_empty() && properties.flags.contains(InstructionFlags::from_word(word)),
            );
        }
        if op == LlvmOp::GetElementPtr {
            dict.flags::<GepFlags>(ctx, key::NO_WRAP, properties.flags)?;
        } else {
            dict.flags::<Overflow>(ctx, key::OVERFLOW, properties.flags)?;
        }
        dict.flags::<FastMath>(ctx, key::FAST_MATH, properties.flags)?;
        dict.numbered::<CConv>(ctx, key::CALLING_CONVENTION, properties.calling_convention)?;
        let ordering = if op == LlvmOp::CmpXchg { key_name::SUCCESS_ORDERING } else { key_name::ORDERING };
        dict.optional::<Ordering>(ctx, ordering, properties.ordering)?;
        dict.optional::<Ordering>(ctx, key::FAILURE_ORDERING, properties.failure_ordering)?;
        dict.text(ctx, key::SYNCSCOPE, self.shared.sync_scopes[usize::from(properties.sync_scope)]);
        dict.number(ctx, key::ALIGNMENT, ir::Type::I64, properties.alignment);
        let numbers = |element| ctx.ints(element, shape.numbers.iter().map(|&number| number.into()));
        let variant = properties.opcode.variant_keyword(properties.variant).unwrap_or_default();
        match op {
            LlvmOp::ICmp => dict.keyword::<IntPredicate>(ctx, key::INT_PREDICATE, variant)?,
            LlvmOp::FCmp => dict.keyword::<FloatPredicate>(ctx, key::INT_PREDICATE, variant)?,
            LlvmOp::AtomicRmw => dict.keyword::<AtomicBinOp>(ctx, key::BIN_OP, variant)?,
            LlvmOp::Call if variant != "none" => dict.keyword::<TailCallKind>(ctx, key::TAIL_CALL_KIND, variant)?,
            LlvmOp::InlineAsm if variant != "none" => {
                dict.keyword::<TailCallKind>(ctx, key::ASM_TAIL_CALL_KIND, variant)?
            }
            LlvmOp::CatchSwitch => dict.flag(key::HAS_UNWIND_DEST, properties.variant != 0),
            LlvmOp::GetElementPtr => dict.set(key::CONSTANT_INDICES, numbers(ir::Type::I32)),
            LlvmOp::ShuffleVector => dict.set(key::MASK, numbers(ir::Type::I32)),
            LlvmOp::ExtractValue | LlvmOp::InsertValue => {
                dict.set(
                    key_name::POSITION,
                    ctx.ints(ir::Type::I64, shape.numbers.iter().map(|index| index.cast_unsigned().into())),
                );
            }
            _ => {}
        }
        Ok(dict)
    }

    /// The dictionary `attrs`, with a call's bundles or a switch's case values.
    fn with_lists(&mut self, attrs: Attr, data: &InstructionData<'_, 'm>) -> Result<Attr> {
        let mut dict = Dict(self.ctx.entries(attrs).all().iter().cloned().collect());
        if let (Opcode::Switch, [condition, cases @ ..]) = (data.properties.opcode, &*data.operands) {
            let values = cases.iter().map(|&case| Ok(self.constant(case)?.0)).collect::<Result<Vec<_>>>()?;
            let (ty, ctx) = (self.ty(condition.ty())?, self.ctx);
            if !cases.is_empty() {
                dict.set(key::CASE_VALUES, ctx.dense(ctx.vector_type(cases.len() as u64, ty), values));
            }
        } else {
            let ctx = self.ctx;
            dict.set(key::OP_BUNDLE_TAGS, ctx.array(data.bundles.iter().map(|bundle| ctx.string(&*bundle.tag))));
            dict.set(
                key::OP_BUNDLE_SIZES,
                ctx.ints(ir::Type::I32, data.bundles.iter().map(|bundle| bundle.len as i64)),
            );
        }
        Ok(dict.finish(self.ctx))
    }
}
