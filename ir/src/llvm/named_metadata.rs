//! A module's named lists of nodes, such as `!llvm.dbg.cu`.

use super::{LlvmOp, key_name};
use crate::{Md, Module, OpRef};

impl Module {
    fn named_metadata_op(&self, name: &str) -> Option<OpRef<'_>> {
        self.ops()
            .find(|op| op.kind() == LlvmOp::NamedMetadata && op.attrs().str(key_name::METADATA_NAME) == Some(name))
    }

    /// The nodes of `!name`.
    pub fn named_metadata(&self, name: &str) -> impl Iterator<Item = Md> + use<'_> {
        let nodes = self.named_metadata_op(name).and_then(|op| op.attrs().array(key_name::NODES));
        nodes.unwrap_or_default().iter().filter_map(|&node| self.ctx[node].as_node())
    }

    /// Adds `node` at the end of `!name`, which is made if need be.
    pub fn push_named_metadata(&mut self, name: &str, node: Md) {
        let op = self.named_metadata_op(name).map(|op| op.id);
        let op = op.unwrap_or_else(|| {
            self.push(LlvmOp::NamedMetadata, self.ctx.dict([(key_name::METADATA_NAME, self.ctx.string(name))]), None)
        });
        let old = self.op(op).attrs().array(key_name::NODES).unwrap_or_default();
        let nodes = self.ctx.array(old.iter().copied().chain([self.ctx.node_attr(node)]));
        self.body[op].attrs = self.ctx.with_entry(self.body[op].attrs, key_name::NODES, nodes);
    }
}
