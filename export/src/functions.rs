//! The body of a function: its blocks and values, and block arguments as phis.

use llbridge_ir::analysis::Predecessors;
use llbridge_ir::llvm::{INCOMING_ORDER, LlvmOp, key};
use llbridge_ir::{Block, Body, Diagnostic, EntityRef, Op, OpRef, Symbol, Traits, Used, Value};
use llbridge_llvm_shim::{self as llvm, ConstantKind};
use rustc_hash::FxHashMap;

use crate::constants::made_of;
use crate::{Exporter, Fault, Result};

/// What the blocks of a function became.
#[derive(Default)]
pub(crate) struct Blocks<'m> {
    by_id: Vec<Option<llvm::Value<'m>>>,
    pub(crate) by_tag: FxHashMap<u64, llvm::Value<'m>>,
}

/// One function's body in the making.
pub(crate) struct Function<'e, 'm> {
    pub(crate) exporter: &'e mut Exporter<'m>,
    pub(crate) body: &'e Body,
    blocks: Vec<Option<llvm::Value<'m>>>,
    values: Vec<Option<llvm::Value<'m>>>,
    /// The operands that came before their definitions: the op, its instruction, a place, a value.
    pub(crate) forward: Vec<(Op, llvm::Value<'m>, usize, Value)>,
    /// The debug records, each with the instruction after it. They may use any value, so go in last.
    records: Vec<(Op, llvm::Value<'m>)>,
    phis: Vec<(Value, llvm::Value<'m>)>,
}

impl<'m> Exporter<'m> {
    pub(crate) fn body(&mut self, op: OpRef<'m>, body: &Body, global: llvm::Value<'m>) -> Result<(), Diagnostic> {
        let (ctx, earlier_orders) = (self.ctx, self.use_orders.len());
        let blocks = self.take_blocks(body, global).map_err(|fault| fault.at(op))?;
        let parameters = self.reader.arguments(global).to_vec();
        let mut function = Function {
            exporter: self,
            body,
            blocks,
            values: vec![None; body.value_count()],
            forward: Vec::new(),
            records: Vec::new(),
            phis: Vec::new(),
        };
        let mut parameters = &parameters[..];
        for block in body.blocks() {
            let target =
                function.start_block(op, block, std::mem::take(&mut parameters)).map_err(|fault| fault.at(op))?;
            function.fill_block(block, target)?;
        }
        for (op, instruction, index, value) in std::mem::take(&mut function.forward) {
            let patched = function.value(value).and_then(|value| Ok(instruction.set_operand(index, value)?));
            patched.map_err(|fault| fault.at(body.op(ctx, op)))?;
        }
        for (record, before) in std::mem::take(&mut function.records) {
            let record = body.op(ctx, record);
            function.debug_record(record, before).map_err(|fault| fault.at(record))?;
        }
        function.add_phi_inputs()?;
        function.exporter.use_orders.add(&body.use_orders, |used| match used {
            Used::Value(value) => *function.values.get(value.index())?,
            Used::Block(block) => *function.blocks.get(block.index())?,
            Used::Symbol(_) => None,
        });
        if let Some(rewrite) = &self.rewrite {
            self.use_orders.with_list(earlier_orders, |orders| rewrite.finish_body(global, orders));
        }
        Ok(())
    }

    /// The block of `function` that has an `llvm.blocktag` with `tag`.
    pub(crate) fn tagged_block(&mut self, function: Symbol, tag: u64) -> Result<llvm::Value<'m>> {
        let (op, global) = self.global(function)?;
        let body = self.bodies.get(&op.id).map(Box::as_ref).or(op.inner());
        if let Some(body) = body.filter(|_| !self.tagged.contains_key(&global)) {
            let blocks = self.new_blocks(body, global)?;
            self.tagged.insert(global, blocks);
        }
        let block = self.tagged.get(&global).and_then(|blocks| blocks.by_tag.get(&tag));
        Ok(*block.ok_or_else(|| {
            format!("takes the address of block {tag}, which '@{}' does not have", self.ctx.symbol_name(function))
        })?)
    }

    fn take_blocks(&mut self, body: &Body, function: llvm::Value<'m>) -> Result<Vec<Option<llvm::Value<'m>>>> {
        let mut blocks = self.tagged.remove(&function).map_or_else(|| self.new_blocks(body, function), Ok)?;
        let by_id = std::mem::take(&mut blocks.by_id);
        self.tagged.insert(function, blocks);
        Ok(by_id)
    }

    fn new_blocks(&self, body: &Body, function: llvm::Value<'m>) -> Result<Blocks<'m>> {
        if let Some(rewrite) = &self.rewrite {
            rewrite.start_body(function);
        }
        let mut blocks = Blocks { by_id: vec![None; body.block_count()], by_tag: FxHashMap::default() };
        for block in body.blocks() {
            let made = function.append_block()?;
            if let Some(name) = body[block].name {
                made.name_local(&self.ctx[name])?;
            }
            blocks.by_id[block.index()] = Some(made);
            for op in body.ops_in(block).filter(|&op| body[op].kind == LlvmOp::BlockTag) {
                let tag = body.op(self.ctx, op).attrs().group(key::TAG).and_then(|tag| tag.u64("id"));
                let tag = tag.ok_or("has a block tag without an id")?;
                if blocks.by_tag.insert(tag, made).is_some() {
                    return Err(format!("has the block tag {tag} twice").into());
                }
            }
        }
        Ok(blocks)
    }
}

impl<'m> Function<'_, 'm> {
    pub(crate) fn block(&self, block: Block) -> Result<llvm::Value<'m>> {
        Ok(self.blocks[block.index()].ok_or("refers to a block that is not in its function")?)
    }

    pub(crate) fn define(&mut self, value: Value, exported: llvm::Value<'m>) {
        self.values[value.index()] = Some(exported);
    }

    /// What `value` became, unless that is an instruction which does not exist yet.
    #[inline]
    pub(crate) fn available(&mut self, value: Value) -> Result<Option<llvm::Value<'m>>> {
        if let known @ Some(_) = self.values[value.index()] {
            return Ok(known);
        }
        let Some(op) = self.body.defining_op(value).map(|op| self.body.op(self.exporter.ctx, op)) else {
            return Ok(None);
        };
        if op.kind() == LlvmOp::MetadataAsValue {
            return self.metadata_operand(op);
        }
        let exported = self.exporter.constant_op(op)?;
        self.values[value.index()] = exported;
        Ok(exported)
    }

    /// What `value` became, once all instructions exist.
    pub(crate) fn value(&mut self, value: Value) -> Result<llvm::Value<'m>> {
        Ok(self.available(value)?.ok_or("uses a value that is not defined in its function")?)
    }

    /// Something of the type of `value`, to use until that exists.
    pub(crate) fn placeholder(&mut self, value: Value) -> Result<llvm::Value<'m>> {
        match self.body[value].ty {
            llbridge_ir::Type::METADATA => Ok(self.exporter.target.wrap_metadata(llvm::Field::Null)?),
            ty => made_of(ConstantKind::Poison, self.exporter.ty(ty)?, &[]),
        }
    }

    /// Gives the arguments of `block` their values: `parameters`, and then new phis.
    fn start_block(
        &mut self,
        owner: OpRef<'m>,
        block: Block,
        parameters: &[llvm::Value<'m>],
    ) -> Result<llvm::Value<'m>> {
        let (ctx, target) = (self.exporter.ctx, self.block(block)?);
        let (leading, phis) =
            self.body.arguments(block).split_at_checked(parameters.len()).ok_or("has too few arguments")?;
        for (&value, &parameter) in leading.iter().zip(parameters) {
            if let Some(name) = self.body[value].name {
                parameter.name_local(&ctx[name])?;
            }
            self.define(value, parameter);
        }
        for &value in phis {
            let phi = self.phi(owner, value, target)?;
            self.define(value, phi);
            self.phis.push((value, phi));
        }
        Ok(target)
    }

    fn fill_block(&mut self, block: Block, target: llvm::Value<'m>) -> Result<(), Diagnostic> {
        let mut records = smallvec::SmallVec::<[Op; 8]>::new();
        let (ctx, body) = (self.exporter.ctx, self.body);
        for op in body.ops_in(block).map(|op| body.op(ctx, op)) {
            let kind = op.kind();
            if kind.spec.opcode.is_some() {
                let instruction = self.instruction(op, target).map_err(|fault| fault.at(op))?;
                self.records.extend(records.drain(..).map(|record| (record, instruction)));
            } else if kind.has(Traits::CONSTANT) {
                op.result().map(|result| self.value(result)).transpose().map_err(|fault| fault.at(op))?;
            } else if kind == LlvmOp::BlockTag || kind == LlvmOp::MetadataAsValue {
                self.exporter.leave_out_others(op).map_err(|fault| fault.at(op))?;
            } else if kind.has(Traits::DEBUG_RECORD) {
                records.push(op.id);
            } else {
                let advice = llbridge_ir::llvm::export_advice(&op.name());
                return Err(op.error(format!("cannot be exported, as LLVM has no such instruction{advice}")));
            }
        }
        records.first().map_or(Ok(()), |&record| Err(body.op(ctx, record).error("must come before an instruction")))
    }

    fn add_phi_inputs(&mut self) -> Result<(), Diagnostic> {
        if self.phis.is_empty() {
            return Ok(());
        }
        let (ctx, body, predecessors) = (self.exporter.ctx, self.body, Predecessors::new(self.body));
        let (mut previous, mut position, mut seen) = (None, 0, Vec::new());
        for (value, phi) in std::mem::take(&mut self.phis) {
            let Some(argument) = body.argument(value) else { continue };
            position = if previous.replace(argument.block()) == Some(argument.block()) { position + 1 } else { 0 };
            let edges = predecessors.of(argument.block());
            let order = ctx.entries(argument.attrs).ints(INCOMING_ORDER);
            let order = order.filter(|order| is_permutation(order, edges.len(), &mut seen));
            for index in 0..edges.len() {
                let edge = edges[order.map_or(index, |order| order[index] as usize)];
                let passed = body.passed(&body.successors(edge.op)[edge.index as usize]).get(position);
                let added = passed.ok_or_else(|| Fault::from("passes too few values"));
                let added = added.and_then(|&input| Ok(phi.add_incoming(self.value(input)?, self.block(edge.from)?)?));
                added.map_err(|fault| fault.at(body.op(ctx, edge.op)))?;
            }
        }
        Ok(())
    }
}

fn is_permutation(order: &[i64], len: usize, seen: &mut Vec<bool>) -> bool {
    seen.clear();
    seen.resize(len, false);
    let mut is_new = |&item: &i64| seen.get_mut(item as usize).is_some_and(|seen| !std::mem::replace(seen, true));
    order.len() == len && order.iter().all(&mut is_new)
}
