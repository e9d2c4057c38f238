//! Taking out of a module what is not to count, so that it is neither compared nor shown.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Kind;
use super::findings::{DEBUG_FLAGS, kind_of_key, kind_of_named_metadata};
use crate::llvm::{LlvmOp, key};
use crate::{Attr, Block, Body, Context, EntityRef, Module, Op, OpRef, Value, upstream};

/// Something that need not count as a change. None of these includes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ignore {
    /// The names of values, blocks, structs, and private and internal globals.
    Names,
    /// All that `strip-debuginfo` removes, and the attachments and module flags for debug info that it leaves.
    DebugInfo,
    /// All other attachments, named metadata and module flags.
    Metadata,
    /// The attributes of functions, calls, arguments, results and variables.
    Attributes,
}

/// `module` in explicit form, if it has one, and without what is `ignored`.
pub(super) fn prepare<'m>(module: &'m Module, ignored: &[Ignore]) -> Cow<'m, Module> {
    let mut module = Cow::Borrowed(module);
    if !module.is_marked() {
        let mut explicit = module.clone().into_owned();
        if upstream::make_explicit(&mut explicit).is_ok() {
            module = Cow::Owned(explicit);
        }
    }
    for ignore in ignored {
        let module = module.to_mut();
        match ignore {
            Ignore::Names => for_each_body(&mut module.body, &mut clear_names),
            Ignore::DebugInfo => {
                module.strip_debug_info();
                remove_keys(&module.ctx, &mut module.body, Kind::DebugInfo);
                DEBUG_FLAGS.iter().for_each(|flag| _ = module.remove_flag(flag));
                remove_ops(module, |op| op.attrs().array(key::FLAGS).is_some_and(<[Attr]>::is_empty));
            }
            Ignore::Metadata => {
                remove_ops(module, |op| match op.attrs().bytes(key::METADATA_NAME) {
                    Some(name) => kind_of_named_metadata(name) == Kind::Metadata,
                    None => op.kind() == LlvmOp::ModuleFlags,
                });
                remove_keys(&module.ctx, &mut module.body, Kind::Metadata);
            }
            Ignore::Attributes => remove_keys(&module.ctx, &mut module.body, Kind::Attributes),
        }
    }
    module
}

fn for_each_body(body: &mut Body, work: &mut impl FnMut(&mut Body)) {
    work(body);
    for inner in body.inner_bodies_mut() {
        crate::recurse(|| for_each_body(inner, work));
    }
}

fn clear_names(body: &mut Body) {
    (0..body.value_count()).for_each(|index| body[Value::new(index)].name = None);
    (0..body.block_count()).for_each(|index| body[Block::new(index)].name = None);
}

fn remove_ops(module: &mut Module, is_unwanted: impl Fn(OpRef<'_>) -> bool) {
    let unwanted: Vec<Op> = module.ops().filter(|&op| is_unwanted(op)).map(|op| op.id).collect();
    unwanted.into_iter().for_each(|op| module.body.remove_op(op));
}

fn remove_keys(ctx: &Context, body: &mut Body, kind: Kind) {
    let mut done: FxHashMap<Attr, Attr> = FxHashMap::default();
    for_each_body(body, &mut |body| {
        body.for_each_annotation(|attrs, _| {
            let kept = ctx.entries(*attrs).all().iter().filter(|entry| kind_of_key(&entry.0) != Some(kind));
            *attrs = *done.entry(*attrs).or_insert_with(|| ctx.dict(kept.cloned()));
        });
    });
}
