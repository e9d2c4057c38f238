//! Views of the ops that hold values as metadata: debug records and `llvm.mlir.metadata_as_value`.

use super::{LlvmOp, key};
use crate::{Attr, OpRef, Value};

/// What a debug record or a metadata operand refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracked<'a> {
    /// One value, which may be a constant: the op's operand.
    Value(Value),
    /// A `DIArgList`: the operands of an op that has `arg_list`.
    List(&'a [Value]),
    /// A node or a string: the op's `metadata`.
    Metadata(Attr),
}

impl<'a> Tracked<'a> {
    /// What `op` refers to; `None` if its operands do not fit its attributes.
    pub fn of(op: OpRef<'a>) -> Option<Self> {
        let (attrs, mut values) = (op.attrs(), op.operands());
        if op.kind() == LlvmOp::DbgAssign && !attrs.has(key::ADDRESS) {
            values.split_off_last()?;
        }
        match (attrs.get(key::METADATA), attrs.has(key::ARG_LIST), values) {
            (None, true, _) => Some(Self::List(values)),
            (None, false, &[value]) => Some(Self::Value(value)),
            (Some(metadata), false, []) if op.ctx[metadata].as_array().is_none() => Some(Self::Metadata(metadata)),
            _ => None,
        }
    }
}

/// What `llvm.intr.dbg.assign` has beyond the other records.
#[derive(Clone, Copy, Debug)]
pub struct Assignment<'a> {
    /// The `DIAssignID`.
    pub id: Attr,
    /// The op's last operand, or else its `address`.
    pub address: Tracked<'a>,
    /// The address's `DIExpression`; `None` for the empty one.
    pub address_expression: Option<Attr>,
}

/// A debug record about a variable. In a marked module its attributes are nodes.
#[derive(Clone, Copy, Debug)]
pub struct DebugRecord<'a> {
    /// The `DILocalVariable`.
    pub variable: Attr,
    /// The `DIExpression`; `None` for the empty one.
    pub expression: Option<Attr>,
    /// Where the variable is.
    pub tracked: Tracked<'a>,
    /// The rest of an `llvm.intr.dbg.assign`.
    pub assignment: Option<Assignment<'a>>,
}

impl<'a> DebugRecord<'a> {
    /// `op` as a record about a variable, if it is a well-formed one.
    pub fn of(op: OpRef<'a>) -> Option<Self> {
        let attrs = op.attrs();
        let assignment = match op.cast()? {
            LlvmOp::DbgValue | LlvmOp::DbgDeclare | LlvmOp::DbgDeclareValue => None,
            LlvmOp::DbgAssign => Some(Assignment {
                id: attrs.get(key::ASSIGN_ID)?,
                address: attrs.get(key::ADDRESS).map(Tracked::Metadata).or(op
                    .operands()
                    .last()
                    .copied()
                    .map(Tracked::Value))?,
                address_expression: attrs.get(key::ADDRESS_EXPRESSION),
            }),
            _ => return None,
        };
        Some(Self {
            variable: attrs.get(key::VARIABLE)?,
            expression: attrs.get(key::EXPRESSION),
            tracked: Tracked::of(op)?,
            assignment,
        })
    }
}

impl crate::OpKind {
    /// Whether it is a debug record, which nothing needs. A call does need its metadata operands.
    pub fn is_debug_record(self) -> bool {
        self.has(crate::Traits::DEBUG_RECORD) && self != LlvmOp::MetadataAsValue
    }
}
