//! Checks that a struct's name stands for one body. Two are an edit of only some uses, and LLVM would rename one.

use rustc_hash::FxHashMap;

use crate::walk::{self, Item, Walk};
use crate::{Context, Diagnostic, Module, StructName, Type, TypeKind};

pub(super) fn verify(module: &Module) -> Result<(), Diagnostic> {
    let ctx = &module.ctx;
    // Reading the table is much quicker than a walk, but it has types that are no longer used too.
    let mut names = Names::default();
    if (0..ctx.counts().types).all(|index| names.add(ctx, Type::at(index)).is_none()) {
        return Ok(());
    }
    let (mut names, mut search, mut fault) = (Names::default(), Walk::default(), None);
    for op in module.ops() {
        walk::op_items(&module.body, op.id, &mut |root| {
            search.from(ctx, root, |item| {
                if let (Item::Type(ty), None) = (item, fault) {
                    fault = names.add(ctx, ty).map(|first| [first, ty]);
                }
                true
            })
        });
        if let Some([first, second]) = fault.map(|types| types.map(|ty| ctx.show_type(ty))) {
            let message = format!("uses '{second}', whose name is already used with a different body: '{first}'");
            return Err(op.error(message));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Names(FxHashMap<StructName, Type>);

impl Names {
    /// Notes `ty`, and gives the other type that has its name, if any.
    fn add(&mut self, ctx: &Context, ty: Type) -> Option<Type> {
        let TypeKind::Struct { name, .. } = ctx[ty] else { return None };
        let has_name = match name {
            StructName::Literal => false,
            StructName::Named(name) => !ctx[name].is_empty(),
            StructName::Numbered(_) => true,
        };
        has_name.then(|| *self.0.entry(name).or_insert(ty)).filter(|&first| first != ty)
    }
}
