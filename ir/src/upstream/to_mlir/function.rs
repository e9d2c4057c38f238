//! The body of a function, reshaped into ops that MLIR has and an order that it accepts.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::MLIR;
use super::constants::{Expander, prevent_folding};
use super::globals::Symbols;
use super::uses::Uses;
use crate::analysis::{Dominators, Predecessors};
use crate::llvm::{INCOMING_ORDER, LlvmOp, attachment, hints, key_name};
use crate::{
    Attr, Block, Body, Context, Diagnostic, EntityRef, Location, Op, OpRef, SecondaryMap, Traits, Type, Value,
};

/// One function that is being reshaped.
pub(super) struct Function<'a> {
    pub ctx: &'a Context,
    pub owner: OpRef<'a>,
    pub body: &'a mut Body,
    pub symbols: &'a Symbols,
    pub uses: Uses,
    entry: Block,
    /// The constants that reshaping has added.
    added: FxHashMap<(Attr, Type), Value>,
    /// The results of instructions that MLIR's exporter folds, if the module states no layout.
    folded: FxHashSet<Value>,
}

/// Reshapes `body`, which is that of `owner`, and lists the metadata that it needs.
pub(super) fn reshape(owner: OpRef<'_>, body: &mut Body, symbols: &Symbols) -> Result<Uses, Diagnostic> {
    let uses = Uses::new(owner.id);
    let Some(entry) = body.entry() else { return Ok(uses) };
    let mut function = Function {
        ctx: owner.ctx,
        owner,
        body,
        symbols,
        uses,
        entry,
        added: FxHashMap::default(),
        folded: FxHashSet::default(),
    };
    let order = export_order(function.body);
    function
        .reshape_blocks(&order)
        .and_then(|()| function.expand_constants())
        .map_err(|(op, what)| MLIR.refuse(owner, op.map_or(owner, |op| function.body.op(owner.ctx, op)), what))?;
    function.uses.collect(owner.ctx, function.body, &order);
    Ok(function.uses)
}

/// The blocks as MLIR exports them: in reverse postorder from the entry, then from each that is left.
fn export_order(body: &Body) -> Vec<Block> {
    let (mut order, mut seen, mut stack) = (Vec::new(), vec![false; body.block_count()], Vec::new());
    for root in body.blocks() {
        let (start, mut found) = (order.len(), Some(root).filter(|root| !seen[root.index()]));
        loop {
            if let Some(block) = found {
                seen[block.index()] = true;
                stack.push((block, body.edges_from(block).iter()));
            }
            let Some((block, edges)) = stack.last_mut() else { break };
            found = edges.map(|edge| edge.block).find(|next| !seen[next.index()]);
            if found.is_none() {
                order.push(*block);
                stack.pop();
            }
        }
        order[start..].reverse();
    }
    order
}

/// What MLIR cannot express, and the op that has it or is nearest.
type Refusal = (Option<Op>, String);

impl Function<'_> {
    /// The value of a constant, which is added at the start of the function.
    pub fn constant(&mut self, value: Attr, ty: Type) -> Value {
        *self.added.entry((value, ty)).or_insert_with(|| {
            let (kind, attrs) = self.ctx.constant_op(value);
            let op = self.body.new_op(kind, &[], attrs, Location::Unknown);
            self.body.insert_op(op, self.entry, self.body.first_op(self.entry));
            self.body.new_result(op, ty)
        })
    }

    fn reshape_blocks(&mut self, order: &[Block]) -> Result<(), Refusal> {
        let (mut defined, dominators) =
            (SecondaryMap::<Value, bool>::with_capacity(self.body.value_count()), OnceCell::new());
        let (mut names, mut ops, mut invokes) = (0, Vec::new(), Vec::new());
        for &block in order {
            names += usize::from(self.body[block].name.take().is_some());
            for index in 0..self.body.arguments(block).len() {
                let value = self.body.arguments(block)[index];
                names += usize::from(self.body[value].name.take().is_some());
                defined[value] = true;
                if let Err(what) = self.clear_phi(value) {
                    return Err((self.body.first_op(block), what));
                }
            }
            ops.clear();
            ops.extend(self.body.ops_in(block));
            for &op in &ops {
                let kind = self.body[op].kind;
                if kind.has(Traits::CONSTANT) && block != self.entry {
                    self.body.insert_op(op, self.entry, self.body.first_op(self.entry));
                } else if kind.has(Traits::DEBUG_RECORD) {
                    self.reshape_record(op, |this, value| {
                        let body = &*this.body;
                        let home = body.defining_op(value).and_then(|op| body.block_of(op));
                        let home = home.or(body.argument(value).map(|argument| argument.block()));
                        let tree = || dominators.get_or_init(|| Dominators::new(body, &Predecessors::new(body)));
                        let dominates = |home| home == block || home == this.entry || tree().dominates(home, block);
                        defined[value] && home.is_some_and(dominates)
                    });
                } else {
                    self.define_operands(op, &defined);
                    self.reshape_op(op, block).map_err(|what| (Some(op), what))?;
                    self.keep_address_unfolded(op, block);
                    invokes.extend((kind == LlvmOp::Invoke).then_some(op));
                }
                for index in 0..self.body.results(op).len() {
                    let value = self.body.results(op)[index];
                    names += usize::from(self.body[value].name.take().is_some());
                    defined[value] = true;
                }
            }
        }
        invokes.into_iter().for_each(|invoke| self.split_normal_edge(invoke));
        self.uses.losses.add(hints::LOCAL_NAME, names);
        Ok(())
    }

    /// Keeps MLIR's exporter from folding `id` if it is an address that depends on a layout that is not stated.
    fn keep_address_unfolded(&mut self, id: Op, block: Block) {
        let Some(layout) = &self.symbols.unstated_layout else { return };
        let op = self.body.op(self.ctx, id);
        let is_constant = |value: &Value| {
            self.folded.contains(value) || op.definition_of(*value).is_some_and(|op| op.kind().has(Traits::CONSTANT))
        };
        if !(op.kind().has(Traits::PURE) && op.operands().iter().all(is_constant)) {
            return;
        }
        if op.kind() == LlvmOp::GetElementPtr && layout.moves(op) {
            prevent_folding(self.body, id, block);
        } else {
            self.folded.extend(op.result());
        }
    }

    /// MLIR's block arguments have no attributes.
    fn clear_phi(&mut self, value: Value) -> Result<(), String> {
        let Some(argument) = self.body.argument_mut(value) else { return Ok(()) };
        for (key, _) in self.ctx.entries(std::mem::replace(&mut argument.attrs, Attr::EMPTY_DICT)).all() {
            let hint = match (key.as_str(), attachment::kind(key)) {
                (_, Some(kind)) => hints::attachment(&String::from_utf8_lossy(&kind))?,
                (INCOMING_ORDER, _) => hints::PHI_ORDER,
                (key_name::FAST_MATH, _) => hints::FAST_MATH,
                _ => hints::foreign_attribute(key),
            };
            self.uses.losses.add(hint, 1);
        }
        Ok(())
    }

    /// Code that never runs may use a value before its definition, which MLIR's exporter cannot follow.
    #[inline]
    fn define_operands(&mut self, op: Op, defined: &SecondaryMap<Value, bool>) {
        for index in 0..self.body.operands(op).len() {
            let value = self.body.operands(op)[index];
            if !defined[value]
                && self.body.defining_op(value).is_none_or(|op| !self.body[op].kind.has(Traits::CONSTANT))
            {
                self.uses.losses.add(hints::UNREACHABLE_OPERAND, 1);
                self.body.operands_mut(op)[index] = self.constant(Attr::POISON, self.body[value].ty);
            }
        }
    }

    /// Removes the constants and metadata operands that nothing uses any more, and builds the
    /// constants that MLIR has no one op for.
    fn expand_constants(&mut self) -> Result<(), Refusal> {
        let (ctx, body) = (self.ctx, &mut *self.body);
        let (mut used, mut made) = (vec![false; body.value_count()], Vec::new());
        for op in body.ops() {
            if body[op].kind.has(Traits::CONSTANT) || body[op].kind == LlvmOp::MetadataAsValue {
                made.extend(body.results(op).first().map(|&value| (op, value)));
            } else {
                body.used_values(op).for_each(|value| used[value.index()] = true);
            }
        }
        let (losses, built) = (&mut self.uses.losses, FxHashMap::default());
        let mut expander =
            Expander { ctx, symbols: self.symbols, body, losses, block: self.entry, before: None, built };
        let mut replaced = FxHashMap::default();
        for (op, value) in made {
            if used[value.index()] {
                let ty = expander.body[value].ty;
                let constant =
                    expander.body.op(ctx, op).constant().ok_or_else(|| (Some(op), "metadata as an operand".into()))?;
                if let Some(symbol) = ctx[constant].as_symbol() {
                    self.uses
                        .intrinsics
                        .extend(self.symbols.get(symbol).and_then(|target| target.intrinsic).map(|_| symbol));
                }
                if expander.is_one_op(constant, ty) {
                    continue;
                }
                expander.before = Some(op);
                replaced.insert(value, expander.value(constant, ty).map_err(|what| (Some(op), what))?);
            }
            expander.body.remove_op(op);
        }
        if !replaced.is_empty() {
            for op in self.body.ops().collect::<Vec<_>>() {
                self.body.map_used_values(op, |value| replaced.get(&value).copied().unwrap_or(value));
            }
        }
        Ok(())
    }
}
