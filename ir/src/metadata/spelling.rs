//! Typed spellings of tuples: `#llvm.loop_annotation`, `#llvm.tbaa_tag`, module flags and their kin.
//!
//! A spelling is a [`Record`](crate::Record) whose leaves may be [`AttrKind::Node`](crate::AttrKind::Node)s.
//! The printer uses one wherever it lowers back to exactly the same nodes.

use crate::{Attr, Context, Md, Node};

/// What a tuple is used as, which says what spelling to try for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// An operand of `!llvm.module.flags`.
    ModuleFlag,
    /// A `!llvm.loop` attachment.
    Loop,
}

impl Role {
    /// The role of a node attached under the metadata kind `kind`, such as `llvm.loop`.
    pub fn of_attachment(kind: &[u8]) -> Option<Self> {
        (kind == b"llvm.loop").then_some(Self::Loop)
    }
}

/// Whether the record called `name`, such as `llvm.tbaa_tag`, spells a tuple.
pub fn is_spelling(_name: &[u8]) -> bool {
    false
}

/// The typed spelling of `md` in `role`, if one lowers back to exactly the same nodes.
/// `note_role` is told the roles of the nodes that `md` leads to.
pub fn raise(_ctx: &Context, _md: Md, _role: Role, _note_role: &mut dyn FnMut(Md, Role)) -> Option<Attr> {
    None
}

/// The tuple that `record` spells, given that its id will be `this`. Nodes that the record refers
/// to may not be filled in yet, so they are not read.
pub fn lower(_ctx: &Context, _record: Attr, _this: Md) -> Result<Node, String> {
    Err("not a spelling of a metadata node".into())
}
