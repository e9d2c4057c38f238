//! Giving calls operand bundles, and changing their arguments around those.

use crate::llvm::{Call, key, key_name};
use crate::{Attr, Editor, Op, Type, Value};

impl Editor<'_> {
    /// Gives the next op, a call, an operand bundle: `editor.with_bundle(BundleTag::Deopt, &[state]).call(..)`.
    /// The editor adds a `funclet` bundle by itself.
    pub fn with_bundle(&mut self, tag: impl AsRef<[u8]>, operands: &[Value]) -> &mut Self {
        let ctx = self.ctx;
        let mut take = |key: &str| {
            let place = self.staged.attrs.iter().position(|entry| entry.0 == key)?;
            Some(&ctx[self.staged.attrs.remove(place).1])
        };
        let tags = take(key::OP_BUNDLE_TAGS).and_then(|tags| tags.as_array()).unwrap_or_default();
        let sizes = take(key::OP_BUNDLE_SIZES).and_then(|sizes| sizes.as_ints()).unwrap_or_default();
        self.staged.operands.extend_from_slice(operands);
        self.with(key::OP_BUNDLE_TAGS, &[tags, &[ctx.string(tag)]].concat()[..]);
        self.with(key::OP_BUNDLE_SIZES, &[sizes, &[operands.len() as i64]].concat()[..])
    }

    /// Gives the call `op` a bundle with `tag`, in place of any that it has.
    pub fn set_bundle(&mut self, op: Op, tag: impl AsRef<[u8]>, operands: &[Value]) {
        self.replace_bundle(op, tag.as_ref(), Some(operands));
    }

    /// Takes the bundles with `tag` from the call `op`.
    pub fn remove_bundle(&mut self, op: Op, tag: impl AsRef<[u8]>) {
        self.replace_bundle(op, tag.as_ref(), None);
    }

    fn replace_bundle(&mut self, op: Op, tag: &[u8], new: Option<&[Value]>) {
        let (ctx, op) = (self.ctx, self.own_op(op));
        let (call, all) = (Call::of(self.op(op)), self.body.operands(op));
        let mut operands = all[..all.len() - call.map_or(0, |call| call.bundled.len())].to_vec();
        let others = call.into_iter().flat_map(Call::bundles).filter(|bundle| bundle.tag != tag);
        let (mut tags, mut sizes) = (Vec::<Attr>::new(), Vec::new());
        for (tag, values) in others.map(|bundle| (bundle.tag, bundle.operands)).chain(new.map(|new| (tag, new))) {
            tags.push(ctx.string(tag));
            sizes.push(values.len() as i64);
            operands.extend_from_slice(values);
        }
        // What is no call gets the keys all the same, for the verifier to report.
        let lists = [(key_name::OP_BUNDLE_SIZES, ctx.ints(Type::I32, sizes)), (key::OP_BUNDLE_TAGS, ctx.array(tags))];
        let is_empty = ctx[lists[1].1].as_array().is_none_or(<[_]>::is_empty);
        for (key, list) in lists {
            self.set_attrs(op, ctx.with_entry(self.body[op].attrs, key, (!is_empty).then_some(list)));
        }
        self.set_operands(op, &operands);
    }

    /// Replaces the arguments of the call `op`, and keeps its callee and bundles. Of another op, all operands.
    pub fn set_arguments(&mut self, op: Op, args: &[Value]) {
        let op = self.own_op(op);
        let (all, call) = (self.body.operands(op), Call::of(self.op(op)));
        let (old, bundled) = call.map_or((all, &[][..]), |call| (call.args, call.bundled));
        let operands = [&all[..all.len() - old.len() - bundled.len()], args, bundled].concat();
        self.set_operands(op, &operands);
    }
}
