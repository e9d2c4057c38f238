//! Debug records. MLIR has those that track one value, which must dominate them.

use super::debug_fields::operations;
use super::function::Function;
use crate::llvm::{DebugRecord, LlvmOp, Tracked, hints, key_name};
use crate::metadata::dwarf::DwOp;
use crate::{Attr, Field, Node, NodeKind, Op, Traits, Type, TypeKind, Value};

impl Function<'_> {
    /// Reshapes the record `id`, or removes it. `dominates` tells whether a value dominates it.
    pub fn reshape_record(&mut self, id: Op, dominates: impl Fn(&Self, Value) -> bool) {
        let (ctx, op) = (self.ctx, self.body.op(self.ctx, id));
        let Some(record) = DebugRecord::of(op) else { return };
        let is_declaration = op.kind() == LlvmOp::DbgDeclare;
        if op.kind() == LlvmOp::DbgDeclareValue {
            return self.remove_record(id, "'#dbg_declare_value' record");
        }
        let expression = record.expression.and_then(|expression| ctx[expression].as_node());
        let words = expression.map_or(&[][..], |expression| &ctx[expression].fields);
        let uses_arguments = |words| operations(words).any(|operation| operation.0 == DwOp::LLVM_ARG);
        let (value, mut kept) = match (record.tracked, operations(words).next()) {
            (Tracked::Value(value), _) => (Ok(value), words),
            (Tracked::List(&[value]), Some((DwOp::LLVM_ARG, first))) if !uses_arguments(&words[first.len()..]) => {
                (Ok(value), &words[first.len()..])
            }
            (Tracked::List(_), _) => (Err(Some("value of a debug record with a DIArgList")), words),
            (Tracked::Metadata(_), _) => (Err(None), words),
        };
        let (variable, is_assignment) = (record.variable, record.assignment.is_some());
        let is_plain = !is_assignment && matches!(record.tracked, Tracked::Value(_));
        let value = value.and_then(|value| {
            let is_placed = dominates(self, value) || self.move_after_definition(id, value, is_declaration).is_some();
            if is_placed { Ok(value) } else { Err(Some("value of a debug record that it does not dominate")) }
        });
        if is_declaration && !value.is_ok_and(|address| matches!(ctx[self.body[address].ty], TypeKind::Ptr(_))) {
            return self.remove_record(id, "'#dbg_declare' record without a pointer that dominates it");
        } else if is_plain && value.is_ok() {
            return;
        }
        // The variable must not seem to keep its earlier value, so the record stays and gives none.
        let value = value.unwrap_or_else(|loss| {
            loss.into_iter().for_each(|loss| self.uses.losses.add(hints::debug_info(loss), 1));
            kept = operations(words)
                .find(|operation| operation.0 == DwOp::LLVM_FRAGMENT)
                .map_or(&[], |fragment| fragment.1);
            self.constant(Attr::POISON, Type::I1)
        });
        if is_assignment {
            self.uses.losses.add(hints::debug_info("address of a '#dbg_assign' record"), 1);
            self.body[id].kind = LlvmOp::DbgValue.into();
        }
        let expression =
            |words: &[Field]| ctx.node_attr(ctx.node(Node { fields: words.into(), ..Node::new(NodeKind::Expression) }));
        let expression = (!kept.is_empty()).then(|| (key_name::EXPRESSION, expression(kept)));
        self.body[id].attrs = ctx.dict([(key_name::VARIABLE, variable)].into_iter().chain(expression));
        self.body.set_operands(id, &[value]);
    }

    fn remove_record(&mut self, id: Op, loss: &'static str) {
        self.uses.losses.add(hints::debug_info(loss), 1);
        self.body.remove_op(id);
    }

    /// Moves the record `id` to where `value` is defined: in its own block, unless `anywhere`.
    fn move_after_definition(&mut self, id: Op, value: Value, anywhere: bool) -> Option<()> {
        let definition = self.body.defining_op(value).filter(|&op| !self.body[op].kind.has(Traits::TERMINATOR))?;
        let block =
            self.body.block_of(definition).filter(|&block| anywhere || self.body.block_of(id) == Some(block))?;
        self.body.insert_op(id, block, self.body.next_op(definition));
        Some(())
    }
}
