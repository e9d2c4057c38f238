//! Debug records, and the other place where a body holds metadata: operands of intrinsics.

use llbridge_ir::llvm::{DebugRecord, LlvmOp, Tracked, key};
use llbridge_ir::{self as ir, Attr, AttrKind, NodeKind, OpKind, OpRef, Value};
use llbridge_llvm_shim::{self as llvm, Field, RecordData, RecordKind};
use rustc_hash::FxHashMap;

use crate::functions::Function;
use crate::{Result, expect};

/// The variable and expression of the records that track one value, by op and dictionary.
pub(crate) type Cache<'m> = FxHashMap<(OpKind, Attr), (Option<llvm::Node<'m>>, Option<llvm::Node<'m>>)>;

const UNDEFINED: &str = "uses a value that is not defined in its function";

impl<'m> Function<'_, 'm> {
    /// Puts the record `op` before `instruction`.
    pub(crate) fn debug_record(&mut self, op: OpRef<'_>, instruction: llvm::Value<'m>) -> Result<()> {
        let mut data = RecordData { location: self.exporter.location(op.location())?, ..RecordData::default() };
        data.kind = match op.cast() {
            Some(LlvmOp::DbgDeclare) => RecordKind::Declare,
            Some(LlvmOp::DbgValue) => RecordKind::Value,
            Some(LlvmOp::DbgAssign) => RecordKind::Assign,
            Some(LlvmOp::DbgDeclareValue) => RecordKind::DeclareValue,
            Some(LlvmOp::DbgLabel) => RecordKind::Label,
            _ => return Err("cannot be exported, as LLVM has no such record".into()),
        };
        // Most records are another value for a variable and expression that have been seen.
        let key = (op.kind(), self.body[op.id].attrs);
        if let (Some(&known), &[value]) = (self.exporter.records.get(&key), op.operands()) {
            (data.variable, data.expression) = known;
            data.value = self.tracked(Tracked::Value(value))?.ok_or(UNDEFINED)?;
            return Ok(instruction.insert_record(&data)?);
        }
        self.exporter.leave_out_others(op)?;
        if data.kind == RecordKind::Label {
            data.variable = Some(self.exporter.node_attr(key::LABEL, expect(key::LABEL, op.attrs().get(key::LABEL))?)?);
            return Ok(instruction.insert_record(&data)?);
        }
        let record = DebugRecord::of(op).ok_or("is not a well-formed debug record")?;
        data.variable = Some(self.exporter.node_attr(key::VARIABLE, record.variable)?);
        data.expression = Some(self.expression(key::EXPRESSION, record.expression)?);
        data.value = self.tracked(record.tracked)?.ok_or(UNDEFINED)?;
        if let Some(assignment) = record.assignment {
            data.assign_id = Some(self.exporter.node_attr(key::ASSIGN_ID, assignment.id)?);
            data.address_expression = Some(self.expression(key::ADDRESS_EXPRESSION, assignment.address_expression)?);
            data.address = self.tracked(assignment.address)?.ok_or(UNDEFINED)?;
        } else if let Tracked::Value(_) = record.tracked {
            self.exporter.records.insert(key, (data.variable, data.expression));
        }
        Ok(instruction.insert_record(&data)?)
    }

    fn expression(&mut self, key: &str, attr: Option<Attr>) -> Result<llvm::Node<'m>> {
        match attr {
            Some(attr) => self.exporter.node_attr(key, attr),
            None => self.exporter.empty_node(NodeKind::Expression, false),
        }
    }

    /// The operand that an `llvm.mlir.metadata_as_value` gives, once the values in it exist.
    pub(crate) fn metadata_operand(&mut self, op: OpRef<'_>) -> Result<Option<llvm::Value<'m>>> {
        let field = self.tracked(Tracked::of(op).ok_or("uses metadata that is not well formed")?)?;
        Ok(field.map(|field| self.exporter.target.wrap_metadata(field)).transpose()?)
    }

    /// The metadata for `tracked`, once the values in it exist.
    fn tracked(&mut self, tracked: Tracked) -> Result<Option<Field<'m>>> {
        let ctx = self.exporter.ctx;
        Ok(match tracked {
            Tracked::Value(value) => self.inner_value(value)?.map(Field::Value),
            Tracked::List(values) => {
                let values = values.iter().map(|&value| self.inner_value(value)).collect::<Result<Option<Vec<_>>>>()?;
                values.map(|values| self.exporter.target.arg_list(&values)).transpose()?.map(Field::ArgList)
            }
            Tracked::Metadata(attr) => Some(match &ctx[attr] {
                AttrKind::String(text) => Field::String(text[..].into()),
                _ => Field::Node(self.exporter.node_attr(key::METADATA, attr)?),
            }),
        })
    }

    fn inner_value(&mut self, value: Value) -> Result<Option<llvm::Value<'m>>> {
        let is_wrapper = self.body.defining_op(value).is_some_and(|op| self.body[op].kind == LlvmOp::MetadataAsValue);
        if is_wrapper || self.body[value].ty == ir::Type::METADATA {
            return Err("has metadata inside metadata".into());
        }
        self.available(value)
    }
}
