//! Debug records, and the other place where a body holds metadata: operands of intrinsics.

use llbridge_ir::llvm::{LlvmOp, key, key_name};
use llbridge_ir::{self as ir, Attr, Location, NodeKind, Value};
use llbridge_llvm_shim::{self as llvm, Field, RecordData, RecordKind};
use smallvec::SmallVec;

use crate::functions::Function;
use crate::{Dict, Result, unsupported};

type Operands = SmallVec<[Value; 2]>;

impl<'m> Function<'_, '_, 'm> {
    /// Adds the records that come before `instruction`.
    pub(crate) fn debug_records(&mut self, instruction: llvm::Value<'m>) -> Result<()> {
        let mut reader = self.importer.readers.pop().unwrap_or_default();
        reader.records(instruction).iter().try_for_each(|record| self.debug_record(record))?;
        self.importer.readers.push(reader);
        Ok(())
    }

    fn debug_record(&mut self, record: &RecordData<'m>) -> Result<()> {
        let (mut dict, mut operands) = (Dict::default(), Operands::new());
        if record.kind != RecordKind::Label {
            self.tracked(record.value, key_name::METADATA, &mut dict, &mut operands)?;
        }
        if record.kind == RecordKind::Assign {
            self.tracked(record.address, key_name::ADDRESS, &mut dict, &mut operands)?;
        }
        // Most records are another value for a variable and expression that have been seen.
        let nodes = [record.variable, record.expression, record.assign_id, record.address_expression];
        let is_common = dict.0.is_empty() && record.assign_id.is_none();
        let key = (record.variable, record.expression);
        let known = self.importer.instructions.records.get(&key).copied().filter(|_| is_common);
        let attrs = known.map_or_else(|| self.record_attrs(dict, record.kind, nodes), Ok)?;
        if is_common && known.is_none() {
            self.importer.instructions.records.insert(key, attrs);
        }
        let op = match record.kind {
            RecordKind::Declare => LlvmOp::DbgDeclare,
            RecordKind::Value => LlvmOp::DbgValue,
            RecordKind::Assign => LlvmOp::DbgAssign,
            RecordKind::DeclareValue => LlvmOp::DbgDeclareValue,
            RecordKind::Label => LlvmOp::DbgLabel,
        };
        let location = self.importer.location(record.location)?;
        self.push(op, &operands, attrs, location);
        Ok(())
    }

    fn record_attrs(&mut self, mut dict: Dict, kind: RecordKind, nodes: [Option<llvm::Node<'m>>; 4]) -> Result<Attr> {
        let subject = if kind == RecordKind::Label { key_name::LABEL } else { key_name::VARIABLE };
        for (key, node) in
            [subject, key_name::EXPRESSION, key_name::ASSIGN_ID, key_name::ADDRESS_EXPRESSION].into_iter().zip(nodes)
        {
            let node = node.filter(|&node| !self.importer.is_empty(node, NodeKind::Expression));
            dict.set(key, node.map(|node| self.importer.node_attr(node)).transpose()?);
        }
        Ok(dict.finish(self.importer.ctx))
    }

    /// The result of a new op that wraps the same metadata as `value`.
    pub(crate) fn metadata_operand(&mut self, value: llvm::Value<'m>) -> Result<Value> {
        let (mut dict, mut operands) = (Dict::default(), Operands::new());
        self.tracked(value.wrapped_metadata(), key_name::METADATA, &mut dict, &mut operands)?;
        let attrs = dict.finish(self.importer.ctx);
        let op = self.push(LlvmOp::MetadataAsValue, &operands, attrs, Location::Unknown);
        Ok(self.body.new_result(op, ir::Type::METADATA))
    }

    /// Adds values to `operands`, and any other metadata to `dict` under `key`.
    fn tracked(&mut self, field: Field<'m>, key: &'static str, dict: &mut Dict, operands: &mut Operands) -> Result<()> {
        match field {
            Field::Value(value) => operands.push(self.value(value)?),
            Field::ArgList(list) if key == key_name::METADATA => {
                dict.flag(key::ARG_LIST, true);
                for value in self.importer.reading(|_, reader| reader.arg_list(list).to_vec()) {
                    operands.push(self.value(value)?);
                }
            }
            Field::Node(node) => dict.set(key, self.importer.node_attr(node)?),
            Field::String(text) => dict.set(key, self.importer.ctx.string(&*text)),
            _ => return Err(unsupported("a debug record without a location")),
        }
        Ok(())
    }
}
