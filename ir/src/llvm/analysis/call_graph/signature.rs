//! The types of functions and calls, in a form that compares across modules.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::llvm::Call;
use crate::{Context, Module, Type, TypeKind, recurse};

/// Hashes of a type's structure, without the names of structs. A collision could only add an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    pub(super) exact: u64,
    /// With pointers taken for integers of their size. LLVM merges `unnamed_addr` functions that differ only in
    /// that, and one then gets the calls of both.
    pub(super) merged: u64,
}

/// The types of function that a call fits: its own, and for a variadic call that of its arguments too, since that
/// is how C calls a function without a prototype.
pub(super) type Fits = [Option<Signature>; 2];

/// The signatures of one module's types.
pub(super) struct Signatures<'a> {
    ctx: &'a Context,
    pointer_bits: u32,
    known: FxHashMap<Type, Signature>,
}

impl<'a> Signatures<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        let pointer = module.data_layout().ok().and_then(|layout| layout.of(&module.ctx, Type::PTR));
        let pointer_bits = pointer.map_or(64, |pointer| pointer.size_in_bits as u32);
        Self { ctx: &module.ctx, pointer_bits, known: FxHashMap::default() }
    }

    pub(super) fn of_call(&mut self, call: Call<'_>) -> Fits {
        let own = call.function_type();
        let of_arguments = matches!(self.ctx[own], TypeKind::Function { variadic: true, .. }).then(|| {
            let arguments: Vec<Type> = call.args.iter().map(|&argument| call.op.body[argument].ty).collect();
            self.ctx.function_type(call.op.result_type(), &arguments, false)
        });
        [Some(own), of_arguments].map(|ty| Some(self.of(ty?)))
    }

    pub(super) fn of(&mut self, ty: Type) -> Signature {
        if let Some(&signature) = self.known.get(&ty) {
            return signature;
        }
        let (ctx, [mut exact, mut merged]) = (self.ctx, [DefaultHasher::new(), DefaultHasher::new()]);
        self.hash_outermost(&ctx[ty], &mut exact);
        match &ctx[ty] {
            TypeKind::Ptr(0) => self.hash_outermost(&TypeKind::Int(self.pointer_bits), &mut merged),
            kind => self.hash_outermost(kind, &mut merged),
        }
        for child in ctx[ty].children() {
            let child = recurse(|| self.of(child));
            child.exact.hash(&mut exact);
            child.merged.hash(&mut merged);
        }
        let signature = Signature { exact: exact.finish(), merged: merged.finish() };
        self.known.insert(ty, signature);
        signature
    }

    /// Hashes what a type has apart from the types inside it, whose ids mean nothing in another module.
    fn hash_outermost(&self, kind: &TypeKind, hasher: &mut DefaultHasher) {
        std::mem::discriminant(kind).hash(hasher);
        match kind {
            TypeKind::Int(number) | TypeKind::Ptr(number) => number.hash(hasher),
            TypeKind::Float(float) => float.hash(hasher),
            TypeKind::Array { len, .. } => len.hash(hasher),
            TypeKind::Vector { len, scalable, .. } => (len, scalable).hash(hasher),
            TypeKind::Struct { packed: flag, .. } | TypeKind::Function { variadic: flag, .. } => flag.hash(hasher),
            TypeKind::Target { name, ints, .. } => (&self.ctx[*name], ints).hash(hasher),
            _ => {}
        }
    }
}
