//! What type metadata says of indirect calls: that of `-fwhole-program-vtables`, `-fsanitize=cfi` and `kcfi`.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::analysis::{Dominators, Predecessors};
use crate::llvm::{Call, Definition, Function, GepIndex, LlvmOp, attachment, key};
use crate::{AttrKind, Block, Field, Md, Module, OpRef, Value};

const TESTS: [&[u8]; 2] = [b"llvm.type.test", b"llvm.public.type.test"];
const CHECKED_LOADS: [&[u8]; 2] = [b"llvm.type.checked.load", b"llvm.type.checked.load.relative"];

/// A class or a function type of the source language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TypeId<'a> {
    Named(&'a [u8]),
    /// One that only the module with this index knows.
    Local(usize, Md),
    /// The hash that `kcfi` checks.
    Kcfi(u64),
}

/// What a pointer that is called is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Promise<'a> {
    /// A function of this type.
    Function(TypeId<'a>),
    /// The function at this offset in a vtable of this class.
    Slot(TypeId<'a>, u64),
}

/// The types that a function or vtable of the module at `index` is marked with, each with its offset.
pub(super) fn types_of(definition: Definition<'_>, index: usize) -> Vec<(u64, TypeId<'_>)> {
    let ctx = definition.ctx;
    let number = |field: Field| ctx[field.as_const()?].as_u64();
    let entry = |md: Md| {
        let id = match ctx[md].field(1) {
            Field::Str(name) => TypeId::Named(&ctx[name]),
            other => TypeId::Local(index, other.as_node()?),
        };
        Some((number(ctx[md].field(0))?, id))
    };
    let nodes = definition.attrs().get(&attachment::key(b"type")).and_then(|value| attachment::nodes(ctx, value));
    let kcfi = definition.metadata("kcfi_type").and_then(|md| Some((0, TypeId::Kcfi(number(ctx[md].field(0))?))));
    nodes.into_iter().flatten().filter_map(entry).chain(kcfi).collect()
}

/// The type tests of one function.
pub(super) struct TypeTests<'a> {
    module: &'a Module,
    index: usize,
    function: Function<'a>,
    /// For each tested pointer, its types, each with the block that is passed only if the test holds.
    tested: FxHashMap<Value, Vec<(TypeId<'a>, Block)>>,
    dominators: OnceCell<Dominators>,
}

impl<'a> TypeTests<'a> {
    /// Finds the tests in a function of the module at `index`.
    pub(super) fn new(module: &'a Module, index: usize, function: Function<'a>) -> Self {
        let mut this = Self { module, index, function, tested: FxHashMap::default(), dominators: OnceCell::new() };
        if TESTS.iter().any(|name| module.ctx.find_symbol(name).is_some()) {
            function.ops().for_each(|op| _ = this.note_test(op));
        }
        this
    }

    /// Records the test whose result `op` assumes, or traps without.
    fn note_test(&mut self, op: OpRef<'a>) -> Option<()> {
        let body = op.body;
        let never_returns = |block| body.last_op(block).is_some_and(|last| body[last].kind == LlvmOp::Unreachable);
        let condition = match (op.cast()?, body.successors(op.id)) {
            (LlvmOp::CondBr, [passed, failed]) if never_returns(failed.block) && passed.block != failed.block => {
                *op.operands().first()?
            }
            _ => *call_of(op, &[b"llvm.assume"])?.args.first()?,
        };
        let &[pointer, id] = call_of(op.definition_of(condition)?, &TESTS)?.args else { return None };
        let id = self.type_id(id)?;
        self.tested.entry(pointer).or_default().push((id, body.block_of(op.id)?));
        Some(())
    }

    /// What is known of the `pointer` that `call` goes through.
    pub(super) fn promise(&self, call: Call<'a>, pointer: Value) -> Option<Promise<'a>> {
        let op = call.op;
        if let Some(bundle) = call.bundles().find(|bundle| bundle.tag == b"kcfi") {
            return Some(Promise::Function(TypeId::Kcfi(op.uniform_integer(*bundle.operands.first()?)?)));
        }
        if let Some(id) = self.type_at(pointer, op) {
            return Some(Promise::Function(id));
        }
        let source = op.definition_of(pointer)?;
        let operand = *source.operands().first()?;
        match source.cast()? {
            LlvmOp::ExtractValue => {
                let &[_, offset, id] = call_of(op.definition_of(operand)?, &CHECKED_LOADS)?.args else { return None };
                Some(Promise::Slot(self.type_id(id)?, op.uniform_integer(offset)?))
            }
            LlvmOp::Load if !self.tested.is_empty() => match self.type_at(operand, op) {
                Some(id) => Some(Promise::Slot(id, 0)),
                None => {
                    let slot = op.definition_of(operand).filter(|slot| slot.kind() == LlvmOp::GetElementPtr)?;
                    Some(Promise::Slot(self.type_at(*slot.operands().first()?, op)?, self.offset_of(slot)?))
                }
            },
            _ => None,
        }
    }

    /// A type that `pointer` has been tested for on every way to `call`. The last test is the likeliest.
    fn type_at(&self, pointer: Value, call: OpRef<'a>) -> Option<TypeId<'a>> {
        let (tests, body) = (self.tested.get(&pointer)?, self.function.body());
        let dominators = self.dominators.get_or_init(|| Dominators::new(body, &Predecessors::new(body)));
        let block = body.block_of(call.id)?;
        tests.iter().rev().find(|test| dominators.dominates(test.1, block)).map(|test| test.0)
    }

    fn type_id(&self, value: Value) -> Option<TypeId<'a>> {
        match self.function.op(self.function.body().defining_op(value)?).attrs().kind(key::METADATA)? {
            AttrKind::String(name) => Some(TypeId::Named(name)),
            other => Some(TypeId::Local(self.index, other.as_node()?)),
        }
    }

    /// The bytes that a `getelementptr` with one constant index adds.
    fn offset_of(&self, gep: OpRef<'a>) -> Option<u64> {
        let index = match gep.gep_indices().collect::<Vec<_>>()[..] {
            [GepIndex::Constant(index)] => index.try_into().ok()?,
            [GepIndex::Value(index)] => gep.uniform_integer(index)?,
            _ => return None,
        };
        let element = self.module.data_layout().ok()?.of(gep.ctx, gep.attrs().ty(key::ELEM_TYPE)?)?;
        element.size().checked_mul(index)
    }
}

/// `op` as a call of a function with one of these names.
fn call_of<'a>(op: OpRef<'a>, names: &[&[u8]]) -> Option<Call<'a>> {
    Call::of(op).filter(|call| call.target().is_some_and(|callee| names.contains(&&op.ctx[callee])))
}
