//! Instructions, from ops. What a dictionary says is worked out once, for all the ops that share it.

use std::rc::Rc;

use llbridge_ir::llvm::{
    AsmDialect, Call, Callee, DYNAMIC_INDEX, FLAG_KEYS, INCOMING_ORDER, LlvmOp, attachment, key, key_name,
};
use llbridge_ir::{self as ir, Attr, AttrKind, Field, Location, NodeKind, OpKind, OpRef, Traits, Value};
use llbridge_llvm_shim::{
    self as llvm, AlignmentKind, Attachment, Bundle, InlineAsmData, InstructionData, InstructionFlags, Opcode,
    Properties,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::functions::Function;
use crate::{Exporter, Result, attributes, expect, flags, number, opcode, variant, variant_of};

/// The part of an instruction that its op's dictionary decides.
struct Template<'m> {
    properties: Properties<'m>,
    /// The global that a call names.
    callee: Option<llvm::Value<'m>>,
    indices: Vec<i32>,
    /// A switch's case values, or a `getelementptr`'s indices with `None` for each operand.
    constants: Vec<Option<llvm::Value<'m>>>,
    bundles: Vec<Bundle<'m>>,
    attachments: Vec<Attachment<'m>>,
}

#[derive(Default)]
pub(crate) struct Cache<'m> {
    /// A phi has no kind of op.
    templates: FxHashMap<(Option<OpKind>, Attr), Rc<Template<'m>>>,
    constants: FxHashMap<(OpKind, Attr, ir::Type), llvm::Value<'m>>,
    /// Intrinsics and inline assembly, by dictionary and function type.
    callees: FxHashMap<(Attr, ir::Type), llvm::Value<'m>>,
}

/// An operand on its way: one of the IR's values, or a constant from the dictionary.
#[derive(Clone, Copy)]
enum Operand<'m> {
    Value(Value),
    Exported(llvm::Value<'m>),
}

impl<'m> From<llvm::Value<'m>> for Operand<'m> {
    fn from(value: llvm::Value<'m>) -> Self {
        Self::Exported(value)
    }
}

/// A mask, or a position in an aggregate.
pub(crate) fn indices(key: &str, value: &AttrKind) -> Result<Vec<i32>> {
    let narrow = |&index: &i64| i32::try_from(index).or(u32::try_from(index).map(u32::cast_signed)).ok();
    expect(key, value.as_ints().and_then(|all| all.iter().map(narrow).collect()))
}

/// The base and indices of a `getelementptr`, from those written in place and its `operands`.
pub(crate) fn merge_indices<'m, T: From<llvm::Value<'m>>>(
    inline: &[Option<llvm::Value<'m>>],
    mut operands: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let mut inline = [None].into_iter().chain(inline.iter().copied());
    std::iter::from_fn(move || inline.next().flatten().map(T::from).or_else(|| operands.next()))
}

impl<'m> Function<'_, 'm> {
    /// Adds the instruction for `op` to the end of `block`.
    pub(crate) fn instruction(&mut self, op: OpRef<'_>, block: llvm::Value<'m>) -> Result<llvm::Value<'m>> {
        let template = self.exporter.template(op, Some(op.kind()), self.body[op.id].attrs)?;
        let mut properties = template.properties;
        let mut pending = SmallVec::<[Operand; 8]>::new();
        let given = op.operands().iter().copied().map(Operand::Value);
        match properties.opcode {
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => {
                let callee = self.exporter.callee(op, &template, &mut properties)?;
                pending.extend(given.skip(matches!(callee, Operand::Value(_)).into()).chain([callee]));
            }
            Opcode::CleanupPad | Opcode::CatchPad => pending.extend(given.clone().skip(1).chain(given.take(1))),
            Opcode::GetElementPtr | Opcode::Switch => pending.extend(merge_indices(&template.constants, given)),
            Opcode::Alloca | Opcode::Load | Opcode::Store | Opcode::AtomicRMW | Opcode::AtomicCmpXchg
                if properties.alignment == 0 =>
            {
                properties.alignment = self.exporter.default_alignment(op, &properties)?;
                pending.extend(given);
            }
            _ => pending.extend(given),
        }
        let (mut operands, mut forward) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 2]>::new());
        for operand in pending {
            let exported = match operand {
                Operand::Exported(exported) => exported,
                Operand::Value(value) => match self.available(value)? {
                    Some(exported) => exported,
                    None => {
                        forward.push((operands.len(), value));
                        self.placeholder(value)?
                    }
                },
            };
            operands.push(exported);
        }
        let mut blocks = SmallVec::<[_; 2]>::new();
        for successor in self.body.successors(op.id) {
            blocks.push(self.block(successor.block)?);
        }
        let data = InstructionData {
            properties,
            operands: operands[..].into(),
            blocks: blocks[..].into(),
            ..self.describe(&template, op.result(), op.location())?
        };
        let instruction = block.append_instruction(&data)?;
        self.forward.extend(forward.into_iter().map(|(index, value)| (op.id, instruction, index, value)));
        if let Some(result) = op.result() {
            self.define(result, instruction);
        }
        Ok(instruction)
    }

    /// Adds a phi, as yet without inputs, for the block argument `value` of the function `owner`.
    pub(crate) fn phi(&mut self, owner: OpRef<'m>, value: Value, block: llvm::Value<'m>) -> Result<llvm::Value<'m>> {
        let argument = self.body.argument(value).ok_or("has a malformed block argument")?;
        let template = self.exporter.template(owner, None, argument.attrs)?;
        Ok(block.append_instruction(&self.describe(&template, Some(value), argument.location)?)?)
    }

    #[inline]
    fn describe<'t>(
        &mut self,
        template: &'t Template<'m>,
        result: Option<Value>,
        location: Location,
    ) -> Result<InstructionData<'t, 'm>> {
        let (ctx, result) = (self.exporter.ctx, result.map(|result| &self.body[result]));
        Ok(InstructionData {
            properties: template.properties,
            ty: self.exporter.ty(result.map_or(ir::Type::VOID, |result| result.ty))?,
            name: result.and_then(|result| result.name).map(|name| ctx[name].into()).unwrap_or_default(),
            location: self.exporter.location(location)?,
            operands: llvm::Slice::default(),
            blocks: llvm::Slice::default(),
            indices: template.indices[..].into(),
            bundles: template.bundles[..].into(),
            attachments: template.attachments[..].into(),
            has_records: false,
        })
    }
}

impl<'m> Exporter<'m> {
    /// The constant that `op` brings into its body, if it is such an op.
    pub(crate) fn constant_op(&mut self, op: OpRef<'_>) -> Result<Option<llvm::Value<'m>>> {
        if !op.kind().has(Traits::CONSTANT) {
            return Ok(None);
        }
        let key = (op.kind(), op.body[op.id].attrs, op.result_type());
        if let known @ Some(_) = self.instructions.constants.get(&key) {
            return Ok(known.copied());
        }
        self.leave_out_others(op)?;
        let exported = self.constant(op.constant().ok_or("is not one of LLVM's constants")?, key.2)?;
        self.instructions.constants.insert(key, exported);
        Ok(Some(exported))
    }

    /// The indices in a `rawConstantIndices`, with `None` for each operand.
    pub(crate) fn inline_indices(&mut self, raw: &[i64]) -> Result<Vec<Option<llvm::Value<'m>>>> {
        raw.iter()
            .map(|&index| (index != DYNAMIC_INDEX).then(|| self.integer(ir::Type::I32, index)).transpose())
            .collect()
    }

    fn default_alignment(&mut self, op: OpRef, properties: &Properties<'m>) -> Result<u64> {
        let (ty, kind) = match (properties.opcode, properties.element_type) {
            (_, Some(allocated)) => (allocated, AlignmentKind::Preferred),
            (Opcode::Load, _) => (self.ty(op.result_type())?, AlignmentKind::Abi),
            (Opcode::Store, _) => (self.ty(op.operand_type(0))?, AlignmentKind::Abi),
            _ => (self.ty(op.operand_type(1))?, AlignmentKind::Natural),
        };
        Ok(self.target.alignment(ty, kind)?)
    }

    /// What `op` calls. This also settles the type of the call.
    fn callee(
        &mut self,
        op: OpRef<'_>,
        template: &Template<'m>,
        properties: &mut Properties<'m>,
    ) -> Result<Operand<'m>> {
        if let (Some(callee), Some(_)) = (template.callee, properties.element_type) {
            return Ok(callee.into());
        }
        let call = Call::of(op).ok_or("has too few operands")?;
        let (ty, attrs) = (call.function_type(), op.attrs());
        let (signature, key) = (self.ty(ty)?, (op.body[op.id].attrs, ty));
        let callee = match (call.callee, self.instructions.callees.get(&key)) {
            (Callee::Value(callee), _) => {
                properties.element_type = Some(signature);
                return Ok(Operand::Value(callee));
            }
            (_, Some(&known)) => known,
            (Callee::Symbol(symbol), _) => self.global(symbol)?.1,
            (Callee::Intrinsic(name), _) if self.may_be_upgraded(name) => self.declare_outdated(name, signature)?,
            (Callee::Intrinsic(name), _) => {
                let declared = self.target.declare_intrinsic(name, signature);
                declared.map_err(|why| format!("cannot call '{}': {why}", String::from_utf8_lossy(name)))?
            }
            (Callee::Asm, _) => InlineAsmData {
                signature,
                text: expect(key::ASM_STRING, attrs.bytes(key::ASM_STRING))?.into(),
                constraints: expect(key::CONSTRAINTS, attrs.bytes(key::CONSTRAINTS))?.into(),
                side_effects: attrs.has(key::HAS_SIDE_EFFECTS),
                align_stack: attrs.has(key::IS_ALIGN_STACK),
                intel: attrs.enumerated(key::ASM_DIALECT) == Some(AsmDialect::Intel),
                can_unwind: attrs.has(key::CAN_UNWIND),
            }
            .make()?,
        };
        self.instructions.callees.insert(key, callee);
        properties.element_type = callee.function_type().or(Some(signature));
        Ok(callee.into())
    }

    /// The template for an op of `kind`, which is `op`, or for a phi of the function `op`.
    #[inline]
    fn template(&mut self, op: OpRef<'_>, kind: Option<OpKind>, attrs: Attr) -> Result<Rc<Template<'m>>> {
        if let Some(known) = self.instructions.templates.get(&(kind, attrs)) {
            return Ok(Rc::clone(known));
        }
        let mut template = Template {
            properties: Properties::new(kind.map_or(Ok(Opcode::PHI), opcode)?),
            callee: None,
            indices: Vec::new(),
            constants: Vec::new(),
            bundles: Vec::new(),
            attachments: Vec::new(),
        };
        for (key, value) in self.ctx.entries(attrs).all() {
            let belongs =
                kind.map_or(key == key_name::FAST_MATH || key == INCOMING_ORDER, |kind| kind.attr(key).is_some());
            if !(belongs && self.property(op, key, *value, &mut template)?
                || self.attachments(key, *value, &mut template.attachments)?)
            {
                self.leave_out(key, || op.position())?;
            }
        }
        if let Some(call) = Call::of(op).filter(|_| kind.is_some()) {
            template.properties.attributes = self.attribute_list(op)?;
            for bundle in call.bundles() {
                // The template outlives the body, so it borrows the tag from the context.
                let tag = self.ctx[self.ctx.str(bundle.tag)].into();
                template.bundles.push(Bundle { tag, len: bundle.operands.len() });
            }
            if let Callee::Symbol(symbol) = call.callee {
                let (_, callee) = self.global(symbol)?;
                template.callee = Some(callee);
                template.properties.element_type = template.properties.element_type.or(callee.function_type());
            }
        }
        let template = Rc::new(template);
        self.instructions.templates.insert((kind, attrs), Rc::clone(&template));
        Ok(template)
    }

    /// Puts one of the attributes in the op's row into `template`. Returns false if it has no place.
    fn property(&mut self, op: OpRef<'_>, key: &str, attr: Attr, template: &mut Template<'m>) -> Result<bool> {
        let (ctx, properties) = (self.ctx, &mut template.properties);
        let value = &ctx[attr];
        match key {
            key_name::ALIGNMENT => properties.alignment = number(key, value)?,
            key_name::OVERFLOW | key_name::FAST_MATH | key_name::NO_WRAP => properties.flags |= flags(key, value)?,
            key_name::CALLING_CONVENTION => properties.calling_convention = number(key, value)?,
            key_name::INT_PREDICATE | key_name::BIN_OP | key_name::TAIL_CALL_KIND | key_name::ASM_TAIL_CALL_KIND => {
                properties.variant = variant_of(properties.opcode, key, value)?
            }
            key_name::HAS_UNWIND_DEST => properties.variant = 1,
            key_name::ORDERING | key_name::SUCCESS_ORDERING => properties.ordering = variant(key, value)?,
            key_name::FAILURE_ORDERING => properties.failure_ordering = variant(key, value)?,
            key_name::SYNCSCOPE => properties.sync_scope = self.target.sync_scope(expect(key, value.as_bytes())?)?,
            key_name::ELEM_TYPE | key_name::VAR_CALLEE_TYPE => {
                properties.element_type = Some(self.ty(expect(key, value.as_type())?)?)
            }
            key_name::MASK | key_name::POSITION => template.indices = indices(key, value)?,
            key_name::CONSTANT_INDICES => template.constants = self.inline_indices(expect(key, value.as_ints())?)?,
            key_name::CASE_VALUES => {
                let cases = expect(key, value.as_dense().filter(|_| op.kind() == LlvmOp::Switch))?;
                let (ty, count) = (cases.element_type(ctx), op.body.successors(op.id).len());
                let cases = cases.elements(ctx).take(count).map(|case| self.constant(case, ty).map(Some));
                template.constants = cases.collect::<Result<_>>()?;
            }
            key_name::DEREFERENCEABLE => {
                let fields = ctx.entries(attr);
                let bytes = ctx.tuple([Field::Const(ctx.int(ir::Type::I64, expect(key, fields.u64("bytes"))?))]);
                let kind = if fields.bool("mayBeNull") == Some(true) { "dereferenceable_or_null" } else { key };
                template
                    .attachments
                    .push(Attachment { kind: self.target.attachment_kind(kind.as_bytes()), node: self.node(bytes)? });
            }
            INCOMING_ORDER
            | key_name::CALLEE
            | key_name::INTRINSIC
            | key_name::OP_BUNDLE_TAGS
            | key_name::OP_BUNDLE_SIZES
            | key_name::ASM_STRING
            | key_name::CONSTRAINTS => {}
            key_name::HAS_SIDE_EFFECTS | key_name::IS_ALIGN_STACK | key_name::CAN_UNWIND | key_name::ASM_DIALECT
                if op.attrs().has(key::ASM_STRING) => {}
            _ => {
                if let Some((_, word)) = FLAG_KEYS.iter().find(|row| row.0 == key) {
                    properties.flags |= InstructionFlags::from_word(word);
                } else if let Some((kind, _)) = attachment::MARKERS.iter().find(|row| row.1 == key) {
                    let node = self.empty_node(NodeKind::Tuple, false)?;
                    template.attachments.push(Attachment { kind: self.target.attachment_kind(kind.as_bytes()), node });
                } else {
                    return Ok(attributes::handles(key));
                }
            }
        }
        Ok(true)
    }
}
