//! Copying a function, with debug info and loop ids of its own.

use rustc_hash::FxHashSet;

use super::nodes::Copies;
use crate::llvm::{FunctionMut, LOOP_KIND, LlvmOp, SymbolKey, key};
use crate::{Diagnostic, Md, Module, NodeKind, walk};

impl Module {
    /// Adds a copy of a function under `name`, outside any comdat. The ids of the original's ops, blocks and
    /// values stand for their copies in it.
    ///
    /// The copy has its own subprogram, scopes, variables and loop ids, and shares types with the
    /// original. It calls what the original calls, the original included. A function whose blocks
    /// have their address taken cannot be copied, since those addresses may be kept anywhere.
    pub fn clone_function(
        &mut self,
        key: impl SymbolKey,
        name: impl AsRef<[u8]>,
    ) -> Result<FunctionMut<'_>, Diagnostic> {
        let missing = || Diagnostic::error("the function to clone is not defined");
        let function = self.function(key).filter(|function| !function.is_declaration()).ok_or_else(missing)?;
        if function.ops().any(|op| op.kind() == LlvmOp::BlockTag) {
            return Err(function.error("cannot be cloned, since the address of one of its blocks is taken"));
        }
        let (symbol, subprogram) = (self.unused_symbol(&name)?, function.metadata("dbg"));
        let (mut body, original) = (function.body().clone(), self.body[function.id].clone());
        let loop_ids =
            function.ops().filter_map(|op| crate::llvm::attachment::get(op.ctx, body[op.id].attrs, LOOP_KIND));
        let (own, mut items): (FxHashSet<Md>, _) = (loop_ids.chain(subprogram).collect(), Vec::new());
        walk::op_items(&self.body, function.id, &mut |item| items.push(item));
        let copies =
            Copies::new(&mut self.ctx, items, |ctx, md| own.contains(&md) || ctx[md].kind == NodeKind::AssignId);
        if let Some(subprogram) = subprogram {
            copies.subprogram(&mut self.ctx, subprogram, name.as_ref());
        }

        let ctx = &self.ctx;
        body.for_each_annotation(|attrs, location| {
            (*attrs, *location) = (copies.dict(ctx, *attrs), copies.location(*location))
        });
        let attrs = ctx.with_entry(copies.dict(ctx, original.attrs), key::COMDAT, None);
        let id = self.push(LlvmOp::Func, ctx.with_entry(attrs, key::SYM_NAME, ctx.symbol_attr(symbol)), Some(body));
        (self.body[id].location, self.body[id].source) = (copies.location(original.location), original.source);
        self.function_mut(symbol).ok_or_else(missing)
    }
}
