//! What one module adds to a call graph. Modules are scanned in parallel.

use rustc_hash::FxHashMap;

use super::signature::{Fits, Signature, Signatures};
use super::type_tests::{Promise, TypeTests};
use crate::llvm::analysis::symbol_resolution::{Place, Resolution};
use crate::llvm::{Call, Callee, Constant, Definition, Function, Global, LlvmOp, attachment, base_of, key};
use crate::walk::{Item, Walk};
use crate::{Attr, Context, EntityRef, Module, Op, OpRef, Symbol, Traits, Type, Value};

/// The functions that a call is after. Equal ones share their targets, across modules too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Wanted<'a> {
    /// What this function, alias or ifunc stands for.
    Named(Place),
    /// The same, as an argument of a function that has no body.
    Passed(Place),
    /// Those that `!callees` lists.
    Listed(Vec<Place>),
    /// Any that fit and whose address is taken.
    Pointer(Fits, Option<Promise<'a>>),
}

/// A call, with the indices of its function and of what it wants in the [`Scan`].
pub(super) struct ScannedCall {
    pub(super) function: u32,
    pub(super) op: Op,
    pub(super) wanted: u32,
}

/// The parts of a module that prevail over those of the others.
#[derive(Default)]
pub(super) struct Scan<'a> {
    pub(super) functions: Vec<Function<'a>>,
    pub(super) signatures: Vec<Signature>,
    /// The aliases and ifuncs.
    pub(super) aliases: Vec<Definition<'a>>,
    pub(super) globals: Vec<Global<'a>>,
    pub(super) calls: Vec<ScannedCall>,
    pub(super) wanted: Vec<Wanted<'a>>,
    /// The symbols whose addresses are used.
    pub(super) taken: Vec<Symbol>,
}

impl<'a> Scan<'a> {
    pub(super) fn of(modules: &'a [Module], index: usize, resolution: &Resolution) -> Self {
        let module = &modules[index];
        let mut scanner = Scanner {
            modules,
            index,
            resolution,
            signatures: Signatures::new(module),
            addresses: Addresses::default(),
            known: FxHashMap::default(),
            scan: Self::default(),
        };
        for op in module.ops() {
            let Some(definition) = Definition::of(op).filter(|&it| resolution.prevails(index, it)) else { continue };
            if let Some(function) = Function::of(op) {
                scanner.function(function);
            } else if let Some(global) = Global::of(op) {
                scanner.addresses.add(&module.ctx, global.attrs().get(key::VALUE));
                scanner.scan.globals.push(global);
            } else {
                // The loader calls a resolver through its address.
                scanner.addresses.add(&module.ctx, definition.attrs().get(key::RESOLVER));
                scanner.scan.aliases.push(definition);
            }
        }
        Self { taken: scanner.addresses.symbols, ..scanner.scan }
    }
}

struct Scanner<'a, 'r> {
    modules: &'a [Module],
    /// Which of them is scanned.
    index: usize,
    resolution: &'r Resolution,
    signatures: Signatures<'a>,
    addresses: Addresses,
    /// The index of each thing that is wanted.
    known: FxHashMap<Wanted<'a>, u32>,
    scan: Scan<'a>,
}

impl<'a> Scanner<'a, '_> {
    fn function(&mut self, function: Function<'a>) {
        self.scan.functions.push(function);
        self.scan.signatures.push(self.signatures.of(function.ty()));
        if function.is_declaration() {
            return;
        }
        let attrs = function.attrs();
        for constant in [attrs.get(key::PERSONALITY), attrs.get(key::PREFIX), attrs.get(key::PROLOGUE)] {
            self.addresses.add(function.ctx, constant);
        }
        self.addresses.add_used_in(function);
        let tests = TypeTests::new(&self.modules[self.index], self.index, function);
        function.calls().for_each(|call| self.call(call, &tests));
    }

    fn call(&mut self, call: Call<'a>, tests: &TypeTests<'a>) {
        let named = match call.callee {
            Callee::Symbol(symbol) => Some(symbol),
            Callee::Value(pointer) => symbol_in(call.op, pointer),
            Callee::Asm | Callee::Intrinsic(_) => return,
        };
        if let Some(place) = named.and_then(|symbol| self.place(symbol)) {
            self.push(call, Wanted::Named(place));
            if place.module as usize != self.index {
                // Which of several strong definitions a linker would have taken is not known.
                self.resolution.rivals(place).iter().for_each(|&rival| self.push(call, Wanted::Named(rival)));
            }
            self.add_callbacks(call, place);
        } else if let Callee::Value(pointer) = call.callee {
            let by_type = |signatures: &mut Signatures<'_>| {
                Wanted::Pointer(signatures.of_call(call), tests.promise(call, pointer))
            };
            let wanted = self.listed_callees(call).unwrap_or_else(|| by_type(&mut self.signatures));
            self.push(call, wanted);
        }
    }

    /// Notes the functions that are passed to a `callee` whose own calls cannot be seen.
    fn add_callbacks(&mut self, call: Call<'a>, callee: Place) {
        let callee = Function::of(callee.op(self.modules));
        if !callee.is_some_and(|it| it.is_declaration() && !it.ctx[it.symbol].starts_with(b"llvm.")) {
            return;
        }
        for &argument in call.args {
            let place = symbol_in(call.op, argument).and_then(|symbol| self.place(symbol));
            if let Some(place) = place.filter(|place| place.op(self.modules).kind() != LlvmOp::Global) {
                self.push(call, Wanted::Passed(place));
            }
        }
    }

    fn listed_callees(&self, call: Call<'a>) -> Option<Wanted<'a>> {
        let ctx = call.op.ctx;
        let list = attachment::get(ctx, call.op.body[call.op.id].attrs, "callees")?;
        let places = ctx[list].fields.iter().map(|field| self.place(base_of(ctx, field.as_const()?)?));
        places.collect::<Option<_>>().map(Wanted::Listed)
    }

    fn place(&self, symbol: Symbol) -> Option<Place> {
        self.resolution.target(self.index, symbol)
    }

    fn push(&mut self, call: Call<'a>, wanted: Wanted<'a>) {
        let wanted = *self.known.entry(wanted).or_insert_with_key(|wanted| {
            self.scan.wanted.push(wanted.clone());
            self.scan.wanted.len() as u32 - 1
        });
        self.scan.calls.push(ScannedCall { function: self.scan.functions.len() as u32 - 1, op: call.op.id, wanted });
    }
}

/// The symbol whose address a value of `op`'s body is.
fn symbol_in(op: OpRef<'_>, value: Value) -> Option<Symbol> {
    base_of(op.ctx, op.definition_of(value)?.constant()?)
}

/// The symbols whose addresses some constants hold, each once.
#[derive(Default)]
pub(super) struct Addresses {
    walk: Walk,
    pub(super) symbols: Vec<Symbol>,
}

impl Addresses {
    pub(super) fn add(&mut self, ctx: &Context, constant: Option<Attr>) {
        let Some(constant) = constant else { return };
        self.walk.from(ctx, Item::Attr(constant), |item| {
            let Item::Attr(attr) = item else { return false };
            self.symbols.extend(ctx[attr].as_symbol());
            // The address of a block cannot be called.
            !matches!(Constant::of(ctx, attr, Type::PTR), Some(Constant::BlockAddress { .. }))
        });
    }

    /// Adds the constants that a function uses, other than to call them or to describe a variable.
    pub(super) fn add_used_in(&mut self, function: Function<'_>) {
        let body = function.body();
        let mut is_used = vec![false; body.value_count()];
        for op in function.ops().filter(|op| !op.kind().is_debug_record()) {
            let has_callee_operand = Call::of(op).is_some_and(|call| match call.callee {
                Callee::Value(pointer) => symbol_in(op, pointer).is_some(),
                _ => false,
            });
            for value in body.used_values(op.id).skip(has_callee_operand.into()) {
                is_used[value.index()] = true;
            }
        }
        let is_used = |op: &OpRef<'_>| op.result().is_some_and(|result| is_used[result.index()]);
        for op in function.ops().filter(|op| op.kind().has(Traits::CONSTANT)).filter(is_used) {
            self.add(op.ctx, op.constant());
        }
    }
}
