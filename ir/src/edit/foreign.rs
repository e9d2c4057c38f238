//! Ids of another function. The editor notes the first for the verifier, and goes on with a stand-in that has no place.

use std::sync::LazyLock;

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Editor;
use crate::core::body::Id;
use crate::{Attr, Block, Body, BuiltinOp, Context, Diagnostic, Location, Op, OpRef, Type, Value};

fn blank_op(body: &mut Body) -> Op {
    body.new_op(BuiltinOp::Unregistered, &[], Attr::EMPTY_DICT, Location::Unknown)
}

/// An op to read in place of another function's.
pub(super) fn stand_in(ctx: &Context) -> OpRef<'_> {
    static BODY: LazyLock<Body> = LazyLock::new(|| {
        let mut body = Body::default();
        blank_op(&mut body);
        body
    });
    BODY.op(ctx, Op::new(0))
}

impl Editor<'_> {
    pub(crate) fn own_op(&mut self, op: Op) -> Op {
        if self.body.admits(op) { op } else { blank_op(self.body) }
    }

    pub(crate) fn own_block(&mut self, block: Block) -> Block {
        if self.body.admits(block) { block } else { self.body.new_block() }
    }

    pub(crate) fn own_value(&mut self, value: Value) -> Value {
        if self.body.admits(value) { value } else { self.body.new_value(Type::VOID) }
    }

    pub(crate) fn own_values(&mut self, values: &[Value]) -> SmallVec<[Value; 4]> {
        values.iter().map(|&value| self.own_value(value)).collect()
    }

    /// For an edit that can fail by itself.
    pub(crate) fn check_own<I: Id>(&self, id: I) -> Result<(), Diagnostic> {
        let error = || Diagnostic::error(format!("the editor was given {} of another function", I::NOUN));
        self.body.owns(id).then_some(()).ok_or_else(error)
    }
}
