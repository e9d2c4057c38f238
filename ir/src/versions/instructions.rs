//! The other spellings of types, constant expressions and instructions.

use rustc_hash::FxHashMap;

use super::table::Surroundings;
use crate::llvm::{DYNAMIC_INDEX, FOLD, LlvmBuilder, LlvmOp, key};
use crate::{Attr, AttrKind, Context, Editor, Module, NewOp, Op, OpRef, ResultTypes, Traits, Type, TypeKind, Value};

/// As LLVM's bitcode reader has it.
pub(super) fn mmx_as_vector(module: &mut Module) -> Option<usize> {
    let (mmx, vector) = (module.ctx.ty(TypeKind::X86Mmx), module.ctx.vector_type(1, Type::I64));
    let kind = module.ctx[vector].clone();
    module.ctx.redefine_type(mmx, kind);
    Some(1)
}

/// The result has the width of an address, to which `ptrtoint` cuts the pointer too.
pub(super) fn address_as_integer(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    editor.body_mut()[op].kind = LlvmOp::PtrToInt.into();
    Some(())
}

pub(super) fn remove_cast(editor: &mut Editor<'_>, op: Op, _: &Surroundings) -> Option<()> {
    editor.replace(op, *editor.op(op).operands().first()?);
    Some(())
}

/// Whether `value`, which `user` has, is a constant or an `alloca`.
pub(super) fn is_constant_or_slot(user: OpRef<'_>, value: Value) -> bool {
    user.definition_of(value).is_some_and(|op| op.kind().has(Traits::CONSTANT) || op.kind() == LlvmOp::Alloca)
}

/// Gives a `catchpad` what the code generator makes of its pointers: it looks through casts for an `alloca`,
/// and takes any other computed pointer as null.
pub(super) fn catch_into_slots(editor: &mut Editor<'_>, id: Op, _: &Surroundings) -> Option<()> {
    let mut operands = editor.op(id).operands().to_vec();
    for argument in operands.iter_mut().skip(1) {
        let (op, ty) = (editor.op(id), editor.type_of(*argument));
        // Code that never runs can cast in a circle.
        let sources = std::iter::successors(Some(*argument), |&value| uncast(op.definition_of(value)?));
        let found = sources.take(op.body.value_count()).find(|&value| is_constant_or_slot(op, value));
        *argument = match (found, &editor.ctx[ty]) {
            (Some(source), _) => source,
            (None, TypeKind::Ptr(_)) => editor.constant(Attr::ZERO, ty),
            (None, _) => return None,
        };
    }
    editor.set_operands(id, &operands);
    Some(())
}

/// The pointer that `op` only casts, or adds nothing to.
fn uncast(op: OpRef<'_>) -> Option<Value> {
    let is_zero = |&value: &Value| {
        let constant = op.definition_of(value).and_then(OpRef::constant);
        constant.is_some_and(|constant| op.ctx[constant].as_u64() == Some(0))
    };
    let is_cast = match op.cast()? {
        LlvmOp::Bitcast | LlvmOp::AddrSpaceCast => matches!(op.ctx[op.operand_type(0)], TypeKind::Ptr(_)),
        LlvmOp::GetElementPtr => {
            let inline = op.attrs().ints(key::CONSTANT_INDICES)?;
            inline.iter().all(|&index| matches!(index, 0 | DYNAMIC_INDEX)) && op.operands()[1..].iter().all(is_zero)
        }
        _ => false,
    };
    is_cast.then(|| op.operands()[0])
}

pub(super) fn constant_addresses_as_integers(module: &mut Module) -> Option<usize> {
    let mut count = 0;
    for attr in (0..module.ctx.counts().attrs).map(Attr::at) {
        if let AttrKind::Expr { op, operands, attrs } = &module.ctx[attr]
            && *op == LlvmOp::PtrToAddr
        {
            let integer = AttrKind::Expr { op: LlvmOp::PtrToInt.into(), operands: operands.clone(), attrs: *attrs };
            module.ctx.redefine_attr(attr, integer);
            count += 1;
        }
    }
    Some(count)
}

/// Computes each constant of a function that has a product in it with instructions. Those of globals stay, for
/// export to refuse.
pub(super) fn expand_constant_products(module: &mut Module) -> Option<usize> {
    let counts = module.map_bodies(|owner, body| {
        let mut expander = Expander { ctx: owner.ctx, has_product: FxHashMap::default(), values: FxHashMap::default() };
        let constants = body.ops().filter_map(|op| Some((op, body.op(owner.ctx, op).constant()?)));
        let places: Vec<(Op, Attr)> = constants.filter(|&(_, constant)| expander.has_product(constant)).collect();
        let mut editor = Editor::new(owner.ctx, body);
        // None can trap, so all can be computed on entry, where they reach every use.
        editor.at_entry();
        let expand = |&(op, constant): &(Op, Attr)| {
            let ty = editor.op(op).result_type();
            expander.value(&mut editor, constant, ty)
        };
        let values: Vec<Value> = places.iter().map(expand).collect::<Option<_>>()?;
        places.iter().zip(values).for_each(|(&(op, _), value)| editor.replace(op, value));
        Some(places.len())
    });
    counts.into_iter().sum()
}

struct Expander<'a> {
    ctx: &'a Context,
    has_product: FxHashMap<Attr, bool>,
    values: FxHashMap<(Attr, Type), Value>,
}

impl Expander<'_> {
    fn has_product(&mut self, constant: Attr) -> bool {
        if let Some(&known) = self.has_product.get(&constant) {
            return known;
        }
        let ctx = self.ctx;
        let mut found = false;
        match &ctx[constant] {
            // LLVM evaluates it, and leaves no expression.
            AttrKind::Expr { attrs, .. } if ctx.entries(*attrs).has(FOLD) => {}
            AttrKind::Expr { op, .. } if *op == LlvmOp::Mul => found = true,
            kind => kind.for_each_child(|child| found |= crate::recurse(|| self.has_product(child))),
        }
        self.has_product.insert(constant, found);
        found
    }

    fn value(&mut self, editor: &mut Editor<'_>, constant: Attr, ty: Type) -> Option<Value> {
        if !self.has_product(constant) {
            return Some(editor.constant(constant, ty));
        }
        if let Some(&known) = self.values.get(&(constant, ty)) {
            return Some(known);
        }
        let value = crate::recurse(|| self.compute(editor, constant, ty))?;
        self.values.insert((constant, ty), value);
        Some(value)
    }

    fn compute(&mut self, editor: &mut Editor<'_>, constant: Attr, ty: Type) -> Option<Value> {
        let ctx = self.ctx;
        match &ctx[constant] {
            AttrKind::Typed { value, .. } => self.value(editor, *value, ty),
            AttrKind::Expr { op, operands, attrs } => {
                let operand = |&typed: &Attr| ctx.untyped(typed).and_then(|(attr, ty)| self.value(editor, attr, ty));
                let operands: Vec<Value> = operands.iter().map(operand).collect::<Option<_>>()?;
                let new = editor.build(NewOp::new(*op, ResultTypes::Single(ty)).operands(&operands));
                editor.set_attrs(new, ctx.with_entry(*attrs, key::INRANGE, None));
                editor.op(new).result()
            }
            AttrKind::Array(items) => {
                let mut whole = editor.poison(ty);
                for (index, &item) in (0..).zip(items) {
                    let part = self.value(editor, item, ctx[ty].element(index)?)?;
                    whole = insert(editor, whole, part, index);
                }
                Some(whole)
            }
            _ => None,
        }
    }
}

/// The vector or aggregate `whole`, with `part` at `index`.
pub(super) fn insert(editor: &mut Editor<'_>, whole: Value, part: Value, index: u64) -> Value {
    let ty = editor.type_of(whole);
    if let TypeKind::Vector { .. } = editor.ctx[ty] {
        let position = editor.int(Type::I64, index);
        return editor.insert_element(whole, part, position);
    }
    let position = editor.ctx.ints(Type::I64, [index.cast_signed()]);
    let new = NewOp::new(LlvmOp::InsertValue, ResultTypes::Single(ty)).operands(&[whole, part]);
    editor.with(crate::llvm::key_name::POSITION, position).build_value(new)
}
