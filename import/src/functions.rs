//! The body of a function: its blocks and values, and phis as block arguments.

use llbridge_ir::analysis::Predecessors;
use llbridge_ir::llvm::{INCOMING_ORDER, LlvmOp};
use llbridge_ir::{self as ir, Attr, Block, Body, EntityRef, Location, Op, OpKind, Used, Value};
use llbridge_llvm_shim::{self as llvm, InstructionData, Opcode, Reader, ValueKind};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Importer, Result, unsupported};

/// What the blocks and values of a function became.
pub(crate) struct Locals<'m> {
    pub(crate) function: llvm::Value<'m>,
    blocks: FxHashMap<llvm::Value<'m>, Block>,
    values: FxHashMap<llvm::Value<'m>, Value>,
}

impl<'m> Locals<'m> {
    pub(crate) fn find(&self, used: llvm::Value<'m>) -> Option<Used> {
        let value = self.values.get(&used).copied().map(Used::Value);
        value.or_else(|| self.blocks.get(&used).copied().map(Used::Block))
    }
}

/// One function's body in the making.
pub(crate) struct Function<'i, 'a, 'm> {
    pub(crate) importer: &'i mut Importer<'a, 'm>,
    pub(crate) body: Body,
    /// Where ops go.
    block: Block,
    /// Constants go at the top of the entry block, after this one.
    last_constant: Option<Op>,
    blocks: FxHashMap<llvm::Value<'m>, Block>,
    values: FxHashMap<llvm::Value<'m>, Value>,
    /// Each phi, with its inputs' range in `incoming`.
    phis: Vec<(Value, std::ops::Range<usize>)>,
    incoming: Vec<(Block, Value)>,
}

impl<'m> Importer<'_, 'm> {
    /// The body of `global`, if it is a function that has one.
    pub(crate) fn body(
        &mut self,
        reader: &mut Reader,
        global: llvm::Value<'m>,
    ) -> Result<Option<(Box<Body>, Locals<'m>)>> {
        let blocks = reader.children(global).to_vec();
        if blocks.is_empty() {
            return Ok(None);
        }
        let (mut instructions, mut ends) = (Vec::new(), Vec::with_capacity(blocks.len()));
        for &block in &blocks {
            instructions.extend_from_slice(reader.children(block));
            ends.push(instructions.len());
        }
        let mut function = Function {
            importer: self,
            body: Body::with_capacity(instructions.len() * 5 / 4),
            block: Block::new(0),
            last_constant: None,
            blocks: FxHashMap::with_capacity_and_hasher(blocks.len(), FxBuildHasher),
            values: FxHashMap::with_capacity_and_hasher(instructions.len() + 8, FxBuildHasher),
            phis: Vec::new(),
            incoming: Vec::new(),
        };
        for &block in &blocks {
            let id = function.body.push_block();
            function.body[id].name = function.name(block.name());
            function.blocks.insert(block, id);
        }
        for &argument in reader.arguments(global) {
            let value = function.define(argument, argument.ty(), argument.name())?;
            function.body.attach_argument(function.block, value);
        }
        let mut start = 0;
        for (block, end) in blocks.into_iter().zip(ends) {
            function.fill_block(reader, block, &instructions[start..end])?;
            start = end;
        }
        function.pass_phi_inputs()?;
        let locals = Locals { function: global, blocks: function.blocks, values: function.values };
        // A copy has no spare room, and the next function is built in the memory that this frees.
        Ok(Some((Box::new(function.body.clone()), locals)))
    }
}

impl<'m> Function<'_, '_, 'm> {
    fn name(&self, name: &[u8]) -> Option<ir::Str> {
        (!name.is_empty()).then(|| self.importer.ctx.str(name))
    }

    pub(crate) fn successor(&self, block: llvm::Value<'m>) -> Result<Block> {
        self.blocks.get(&block).copied().ok_or_else(|| unsupported("a block of another function"))
    }

    /// Adds an op to the end of the current block.
    #[inline]
    pub(crate) fn push(&mut self, kind: impl Into<OpKind>, operands: &[Value], attrs: Attr, location: Location) -> Op {
        let op = self.body.new_op(kind, operands, attrs, location);
        self.body.insert_op(op, self.block, None);
        op
    }

    /// The value of an argument or instruction, at its definition. It may have been used already.
    #[inline]
    pub(crate) fn define(&mut self, value: llvm::Value<'m>, ty: llvm::Type<'m>, name: &[u8]) -> Result<Value> {
        let ty = self.importer.ty(ty)?;
        let id = *self.values.entry(value).or_insert_with(|| self.body.new_value(ty));
        self.body[id].name = self.name(name);
        Ok(id)
    }

    /// The value of an operand.
    #[inline]
    pub(crate) fn value(&mut self, value: llvm::Value<'m>) -> Result<Value> {
        self.values.get(&value).copied().map_or_else(|| self.first_use(value), Ok)
    }

    fn first_use(&mut self, value: llvm::Value<'m>) -> Result<Value> {
        let id = match value.kind() {
            ValueKind::Metadata => return self.metadata_operand(value),
            ValueKind::Instruction => self.body.new_value(self.importer.ty(value.ty())?),
            _ => {
                let (kind, attrs, ty) = self.importer.constant_op(value)?;
                let (op, entry) = (self.body.new_op(kind, &[], attrs, Location::Unknown), Block::new(0));
                let next =
                    self.last_constant.replace(op).map_or(self.body.first_op(entry), |last| self.body.next_op(last));
                self.body.insert_op(op, entry, next);
                self.body.new_result(op, ty)
            }
        };
        self.values.insert(value, id);
        Ok(id)
    }

    fn fill_block(
        &mut self,
        reader: &mut Reader,
        block: llvm::Value<'m>,
        instructions: &[llvm::Value<'m>],
    ) -> Result<()> {
        self.block = self.successor(block)?;
        if block.has_address_taken() {
            let (tag, ctx) = (self.importer.block_tag(block), self.importer.ctx);
            let attrs = ctx.dict([("tag", ctx.record("llvm.blocktag", [("id", ctx.number(tag))]))]);
            self.push(LlvmOp::BlockTag, &[], attrs, Location::Unknown);
        }
        for &instruction in instructions {
            let data = reader.instruction(instruction).ok_or_else(|| unsupported("this instruction"))?;
            if data.has_records {
                self.debug_records(instruction)?;
            }
            match data.properties.opcode {
                Opcode::PHI => self.phi(instruction, data)?,
                _ => self.instruction(instruction, data)?,
            }
        }
        Ok(())
    }

    fn phi(&mut self, phi: llvm::Value<'m>, data: &InstructionData<'_, 'm>) -> Result<()> {
        let value = self.define(phi, data.ty, &data.name)?;
        let (attrs, location) = (self.importer.phi_attrs(data)?, self.importer.location(data.location)?);
        let argument = self.body.attach_argument(self.block, value);
        (argument.attrs, argument.location) = (attrs, location);
        let start = self.incoming.len();
        for (&from, &input) in data.blocks.iter().zip(&*data.operands) {
            let input = (self.successor(from)?, self.value(input)?);
            self.incoming.push(input);
        }
        self.phis.push((value, start..self.incoming.len()));
        Ok(())
    }

    /// Moves the inputs of phis to the edges that they come along.
    fn pass_phi_inputs(&mut self) -> Result<()> {
        if self.phis.is_empty() {
            return Ok(());
        }
        let (ctx, predecessors) = (self.importer.ctx, Predecessors::new(&self.body));
        let mismatch = || unsupported("a phi whose inputs are not one for each edge");
        // The edges from one block are adjacent, so each input takes the next of its block's.
        let mut next_edge = vec![0; self.body.block_count()];
        let mut order = Vec::new();
        for (phi, inputs) in &self.phis {
            let edges = predecessors.of(self.body.argument(*phi).ok_or_else(mismatch)?.block());
            (edges.len() == inputs.len()).then_some(()).ok_or_else(mismatch)?;
            for (number, edge) in edges.iter().enumerate().rev() {
                next_edge[edge.from.index()] = number;
            }
            order.clear();
            for &(from, input) in &self.incoming[inputs.clone()] {
                let number = next_edge[from.index()];
                next_edge[from.index()] += 1;
                let edge = edges.get(number).filter(|edge| edge.from == from).ok_or_else(mismatch)?;
                self.body.push_passed(edge.op, edge.index as usize, input);
                order.push(number as i64);
            }
            if let Some(argument) = self.body.argument_mut(*phi).filter(|_| !order.is_sorted()) {
                argument.attrs =
                    ctx.with_entry(argument.attrs, INCOMING_ORDER, ctx.ints(ir::Type::I32, order.iter().copied()));
            }
        }
        Ok(())
    }
}
