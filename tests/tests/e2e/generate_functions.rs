//! Random modules of whole functions: blocks with arguments, loops, calls, exceptions and memory.
//!
//! Each choice is nearly always a right one. Now and then it is a slip, of a kind that a pass could make.

use fastrand::Rng;
use llbridge::ir::analysis::{Dominators, Predecessors};
use llbridge::ir::llvm::{AtomicBinOp, CConv, ComdatKind, IntPredicate, Ordering, Overflow, TailCallKind, key};
use llbridge::ir::{Context, Target, TypeKind};
use llbridge::prelude::*;

/// One choice in this many is a slip.
const SLIPS: u32 = 250;
/// The attributes of arguments and results, each with a type that can have it.
const VALUE_ATTRIBUTES: [(&str, Type); 6] = [
    ("llvm.noundef", Type::I64),
    ("llvm.nonnull", Type::PTR),
    ("llvm.noalias", Type::PTR),
    ("llvm.signext", Type::I8),
    ("llvm.zeroext", Type::I1),
    ("llvm.inreg", Type::I32),
];
const MISPLACED: [&str; 5] = ["llvm.nonnull", "llvm.signext", "llvm.readonly", "llvm.returned", "llvm.cold"];

struct Choices {
    rng: Rng,
    types: Vec<Type>,
    odd_types: Vec<Type>,
}

impl Choices {
    fn new(ctx: &Context, seed: u64) -> Self {
        let (vector, pair) = (ctx.vector_type(2, Type::I32), ctx.struct_type(&[Type::I32, Type::PTR]));
        let types =
            vec![Type::I1, Type::I8, Type::I32, Type::I32, Type::I64, Type::F64, Type::PTR, Type::PTR, vector, pair];
        let odd_types = vec![
            Type::TOKEN,
            ctx.int_type(0),
            ctx.int_type(24),
            ctx.array_type(2, Type::VOID),
            ctx.vector_type(2, pair),
        ];
        Self { rng: Rng::with_seed(seed), types, odd_types }
    }

    fn slips(&mut self) -> bool {
        self.rng.u32(..SLIPS) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    /// `right`, unless this is a slip.
    fn usually<T: Copy>(&mut self, right: T, wrong: &[T]) -> T {
        if self.slips() { self.pick(wrong) } else { right }
    }

    fn ty(&mut self) -> Type {
        let types = if self.slips() { &self.odd_types } else { &self.types };
        types[self.rng.usize(..types.len())]
    }

    fn value_attributes(&mut self, ctx: &Context, ty: Type) -> Attr {
        let fitting = VALUE_ATTRIBUTES.iter().find(|row| row.1 == ty && self.rng.bool()).map(|row| row.0);
        let name = if self.slips() { Some(self.pick(&MISPLACED)) } else { fitting };
        ctx.dict(name.map(|name| (name, Attr::UNIT)))
    }

    /// The `arg_attrs` and `res_attrs` for a function of type `ty`, as import would write them.
    fn signature_attributes(&mut self, ctx: &Context, ty: Type) -> Vec<(&'static str, Attr)> {
        let dicts: Vec<Attr> = ctx[ty].children().map(|ty| self.value_attributes(ctx, ty)).collect();
        let lists = [(&**key::RES_ATTRS, &dicts[..1]), (&**key::ARG_ATTRS, &dicts[1..])];
        let needed = lists.into_iter().filter(|(_, dicts)| dicts.iter().any(|&dict| dict != Attr::EMPTY_DICT));
        needed.map(|(key, dicts)| (key, ctx.array(dicts.iter().copied()))).collect()
    }
}

/// How a block is to end, with the blocks that it leads to.
#[derive(Clone)]
enum End {
    Return,
    Branch(Vec<Block>),
    Invoke(Block, Block),
}

struct Filler<'a, 'f> {
    choose: &'a mut Choices,
    f: FunctionMut<'f>,
    callees: &'a [FunctionRef],
    global: Symbol,
    /// The values that can be used at the insertion point.
    live: Vec<Value>,
    all: Vec<Value>,
}

impl Filler<'_, '_> {
    fn value(&mut self, ty: Type) -> Value {
        let pool = if self.choose.slips() { &self.all } else { &self.live };
        let fitting: Vec<Value> = pool.iter().copied().filter(|&value| self.f.type_of(value) == ty).collect();
        match self.f.ctx[ty] {
            _ if !fitting.is_empty() && self.choose.rng.u8(..5) > 0 => self.choose.pick(&fitting),
            TypeKind::Int(1..) => self.f.int(ty, self.choose.rng.i8(..)),
            TypeKind::Float(_) => self.f.float(ty, self.choose.rng.f64()),
            TypeKind::Ptr(_) => self.f.address(self.global),
            _ => self.f.poison(ty),
        }
    }

    fn values(&mut self, types: impl Iterator<Item = Type>) -> Vec<Value> {
        types.map(|ty| self.value(ty)).collect()
    }

    fn define(&mut self, values: &[Value]) {
        self.live.extend(values);
        self.all.extend(values);
    }

    /// The arguments for a call of `callee`, whose attributes are staged.
    fn prepare_call(&mut self, callee: FunctionRef) -> Vec<Value> {
        let ctx = self.f.ctx;
        for (key, value) in self.choose.signature_attributes(ctx, callee.ty) {
            self.f.with(key, value);
        }
        self.values(ctx[callee.ty].children().skip(1))
    }

    fn instruction(&mut self) {
        let (ty, int) = (self.choose.ty(), self.choose.pick(&[Type::I8, Type::I32, Type::I64]));
        let [a, b, address, condition, any, other] = [int, int, Type::PTR, Type::I1, ty, ty].map(|ty| self.value(ty));
        let (f, atomic) = (&mut self.f, self.choose.usually(a, &[any, condition]));
        let ordering = self.choose.usually(Ordering::Monotonic, &[Ordering::NotAtomic, Ordering::AcqRel]);
        let value = match self.choose.rng.u8(..15) {
            0 => f.with(key::OVERFLOW, self.choose.pick(&[Overflow::NSW, Overflow::NUW])).add(a, b),
            1 => f.xor(a, b),
            2 => f.icmp(a, b, self.choose.pick(&[IntPredicate::Eq, IntPredicate::Slt])),
            3 => f.select(condition, any, other),
            4 => f.sitofp(a, Type::F64),
            5 => f.with(key::ALIGNMENT, 16).alloca(a, ty, Type::PTR),
            6 => f.with(key::ALIGNMENT, 4).with(key::VOLATILE, self.choose.rng.bool()).load(address, ty),
            7 => {
                f.with(key::ALIGNMENT, 1).store(any, address);
                return;
            }
            8 => {
                f.with(key::ALIGNMENT, 8)
                    .with(key::ORDERING, ordering)
                    .with(key::SYNCSCOPE, "agent")
                    .store(atomic, address);
                return;
            }
            9 => f.with(key::ALIGNMENT, 8).atomic_rmw(
                address,
                atomic,
                self.choose.pick(&[AtomicBinOp::Xchg, AtomicBinOp::Add]),
                ordering,
            ),
            10 => f.with(key::ALIGNMENT, 8).cmpxchg(address, atomic, atomic, ordering, ordering),
            11 => {
                let index = self.value(Type::I64);
                self.f.gep(address, &[index], ty, Type::PTR)
            }
            12 => f.freeze(a),
            _ => {
                let callee = self.choose.pick(self.callees);
                let (args, kind) =
                    (self.prepare_call(callee), self.choose.usually(TailCallKind::None, &[TailCallKind::MustTail]));
                let call = self.f.with(key::TAIL_CALL_KIND, kind).call(callee, &args);
                let Some(result) = self.f.op(call).result() else { return };
                result
            }
        };
        self.define(&[value]);
    }

    fn terminator(&mut self, end: &End) {
        let blocks = match *end {
            End::Return => return self.ret(),
            End::Branch(ref blocks) => blocks.clone(),
            End::Invoke(normal, pad) => vec![normal, pad],
        };
        let types =
            |block: &Block| Vec::from_iter(self.f.body().arguments(*block).iter().map(|&it| self.f.type_of(it)));
        let types: Vec<Vec<Type>> = blocks.iter().map(types).collect();
        let passed: Vec<Vec<Value>> = types.into_iter().map(|types| self.values(types.into_iter())).collect();
        let targets: Vec<Target<'_>> = blocks.iter().zip(&passed).map(|(&block, args)| (block, args).into()).collect();
        let [condition, number, address] = [Type::I1, Type::I32, Type::PTR].map(|ty| self.value(ty));
        let op = match (end, &targets[..]) {
            (End::Invoke(..), &[normal, pad]) => {
                let callee = self.choose.pick(self.callees);
                let args = self.prepare_call(callee);
                self.f.invoke(callee, &args, normal, pad)
            }
            _ if self.choose.slips() => self.f.indirect_br(address, &targets),
            (_, &[only]) => {
                self.f.br(only);
                return;
            }
            (_, &[yes, no]) => self.f.cond_br(condition, yes, no),
            _ => {
                let cases: Vec<_> =
                    (0..).zip(&targets[1..]).map(|(case, &to)| (self.choose.usually(case, &[0]), to)).collect();
                self.f.switch(number, targets[0], &cases)
            }
        };
        if self.choose.rng.bool() {
            self.f.set_branch_weights(op, &vec![7; self.choose.usually(targets.len(), &[1, 5])]);
        }
        // An invoke's result is not there on every path that it dominates.
        let results = self.f.op(op).results().to_vec();
        self.all.extend(results);
    }

    fn ret(&mut self) {
        let (own, ctx) = (self.f.reference(), self.f.ctx);
        let result = ctx[own.ty].children().take(1).filter(|&ty| ty != Type::VOID);
        let values = if self.choose.rng.u8(..4) == 0 {
            let callee = self.choose.usually(own, self.callees);
            let args = self.values(ctx[callee.ty].children().skip(1));
            let attrs =
                self.f.as_function().attrs().get(key::ARG_ATTRS).filter(|_| callee == own && !self.choose.slips());
            let call = self.f.with(key::TAIL_CALL_KIND, TailCallKind::MustTail).call(callee, &args);
            attrs.into_iter().for_each(|attrs| self.f.set_attr(call, &**key::ARG_ATTRS, attrs));
            self.f.op(call).results().to_vec()
        } else {
            self.values(result)
        };
        self.f.ret(&values);
    }

    /// Adds the blocks, and gives each with how it is to end.
    fn plan(&mut self) -> (Vec<(Block, End)>, Option<Block>) {
        let inner: Vec<Block> = (0..self.choose.rng.u8(..6)).map(|_| self.f.add_block("")).collect();
        let pad = (!inner.is_empty() && self.choose.rng.bool()).then(|| self.f.add_block("pad"));
        for &block in inner.iter().chain(&pad) {
            (0..self.choose.rng.u8(..3)).for_each(|_| _ = self.f.add_argument(block, self.choose.ty()));
        }
        let (all, choose) = (Vec::from_iter(self.f.blocks()), &mut *self.choose);
        let mut end = || {
            let count = if inner.is_empty() { 0 } else { choose.rng.usize(..5) };
            let mut target = || if choose.slips() { choose.pick(&all) } else { choose.pick(&inner) };
            let targets: Vec<Block> = (0..count).map(|_| target()).collect();
            match (&targets[..], pad) {
                ([], _) => End::Return,
                (&[normal], Some(pad)) => End::Invoke(normal, choose.usually(pad, &inner)),
                _ => End::Branch(targets),
            }
        };
        (all.iter().map(|&block| (block, end())).collect(), pad)
    }

    fn fill(&mut self, personality: Symbol) {
        let (plan, pad) = self.plan();
        // A sketch of the edges alone tells which values each block can use.
        let mut sketch = self.f.body().clone();
        for (block, end) in &plan {
            let op = sketch.new_op(LlvmOp::Switch, &[], Attr::EMPTY_DICT, Location::Unknown);
            sketch.insert_op(op, *block, None);
            match *end {
                End::Return => {}
                End::Branch(ref targets) => targets.iter().for_each(|&to| sketch.push_successor(op, to, &[])),
                End::Invoke(normal, pad) => [normal, pad].into_iter().for_each(|to| sketch.push_successor(op, to, &[])),
            }
        }
        let dominators = Dominators::new(&sketch, &Predecessors::new(&sketch));
        let unreachable = plan.iter().map(|step| step.0).filter(|&block| !dominators.is_reachable(block));
        let mut live_at_end = std::collections::HashMap::<Block, Vec<Value>>::new();
        for block in dominators.reverse_postorder().chain(unreachable) {
            self.live = dominators.immediate(block).map(|above| live_at_end[&above].clone()).unwrap_or_default();
            let arguments = self.f.body().arguments(block).to_vec();
            self.define(&arguments);
            self.f.at_end(block);
            if Some(block) == pad && !self.choose.slips() {
                let exception = self.f.with(key::CLEANUP, true).landing_pad(&[], Type::I64);
                self.define(&[exception]);
            }
            (0..self.choose.rng.u8(..5)).for_each(|_| self.instruction());
            self.terminator(&plan.iter().find(|step| step.0 == block).unwrap().1);
            live_at_end.insert(block, self.live.clone());
        }
        if pad.is_some() && !self.choose.slips() {
            self.f.header().set(key::PERSONALITY, personality);
        }
    }
}

/// A module of a variable and a few functions that call one another.
pub fn module(seed: u64) -> Module {
    let mut module = Module::new();
    let mut choose = Choices::new(&module.ctx, seed);
    let wrong_linkages = [Linkage::Common, Linkage::Appending, Linkage::ExternWeak, Linkage::AvailableExternally];
    let (comdat, linkage) =
        (module.add_comdat("g", ComdatKind::Any).unwrap(), choose.usually(Linkage::WeakOdr, &wrong_linkages));
    let global =
        module.add_global("g", choose.ty(), Attr::ZERO).unwrap().set_comdat(comdat).set_linkage(linkage).symbol();
    let mut callees = Vec::new();
    for name in ["declared", "f", "h"] {
        let result = if choose.rng.bool() { choose.ty() } else { Type::VOID };
        let params: Vec<Type> = (0..choose.rng.u8(..4)).map(|_| choose.ty()).collect();
        let ty = module.ctx.function_type(result, &params, false);
        let attrs = choose.signature_attributes(&module.ctx, ty);
        let callee = module.declare_function_with(name, ty, |new| {
            attrs.into_iter().for_each(|(key, value)| _ = new.set(key, value));
            let attribute = choose.pick(&["uwtable", "nounwind", "ours"]);
            new.add_attribute(choose.usually(attribute, &["optnone", "nonnull", "alignstack"]), "");
            new.set(key::CALLING_CONVENTION, choose.pick(&[CConv::C, CConv::FAST]));
            new.set_comdat(choose.usually(None, &[Some(comdat)]))
                .set_linkage(choose.usually(Linkage::External, &wrong_linkages));
        });
        callees.push(callee.unwrap());
    }
    for (name, callee) in ["f", "h"].into_iter().zip(&callees[1..]) {
        let f = module.add_function(name, callee.ty).unwrap();
        Filler { choose: &mut choose, f, callees: &callees, global, live: Vec::new(), all: Vec::new() }
            .fill(callees[0].symbol);
    }
    module
}
