//! The functions that each kind of call may reach, once all modules are scanned.

use rustc_hash::{FxHashMap, FxHashSet};

use super::scan::{Addresses, Scan, Wanted};
use super::signature::{Fits, Signature, Signatures};
use super::type_tests::{Promise, TypeId, types_of};
use super::{CallKind, FunctionId, TargetSet};
use crate::dlti::Sizes;
use crate::llvm::analysis::symbol_resolution::{Place, Resolution};
use crate::llvm::{Function, Global, LlvmOp, UnnamedAddr, base_of, key};
use crate::{Attr, AttrKind, Context, EntityRef, Module, OpRef, Symbol, Type, TypeKind};

pub(super) struct Targets<'a, 'g> {
    modules: &'a [Module],
    resolution: &'g Resolution,
    functions: &'g [(u32, Function<'a>)],
    ids: FxHashMap<Place, FunctionId>,
    signatures: Vec<Signature>,
    is_address_taken: Vec<bool>,
    /// The functions whose address is taken, by [`Signature::merged`].
    taken: FxHashMap<u64, Vec<FunctionId>>,
    metadata: TypeMetadata<'a>,
}

/// What carries type metadata, and what does not. Part of a program may be compiled without any.
#[derive(Default)]
struct TypeMetadata<'a> {
    functions: FxHashMap<TypeId<'a>, Vec<FunctionId>>,
    /// The functions that have a `!type`, or with `true` a `!kcfi_type`.
    marked: FxHashSet<(FunctionId, bool)>,
    /// The vtables of each class: the index of the module, the global, and where in it objects point.
    vtables: FxHashMap<TypeId<'a>, Vec<(usize, Global<'a>, u64)>>,
    /// The functions in constant globals without a `!type`, any of which may be a vtable.
    in_unmarked_tables: FxHashSet<FunctionId>,
}

impl<'a, 'g> Targets<'a, 'g> {
    pub(super) fn new(
        modules: &'a [Module],
        resolution: &'g Resolution,
        functions: &'g [(u32, Function<'a>)],
        scans: &[Scan<'a>],
    ) -> Self {
        let places = functions.iter().map(|&(module, function)| Place { module, op: function.id });
        let mut this = Self {
            modules,
            resolution,
            functions,
            ids: places.zip((0..).map(FunctionId::new)).collect(),
            signatures: scans.iter().flat_map(|scan| &scan.signatures).copied().collect(),
            is_address_taken: vec![false; functions.len()],
            taken: FxHashMap::default(),
            metadata: TypeMetadata::default(),
        };
        for (module, scan) in scans.iter().enumerate() {
            for function in this.functions_for(module, &scan.taken) {
                this.is_address_taken[function.index()] = true;
            }
        }
        for index in (0..functions.len()).filter(|&index| this.is_address_taken[index]) {
            this.taken.entry(this.signatures[index].merged).or_default().push(FunctionId::new(index));
        }
        if scans.iter().flat_map(|scan| &scan.wanted).any(|wanted| matches!(wanted, Wanted::Pointer(_, Some(_)))) {
            this.metadata = this.type_metadata(scans);
        }
        this
    }

    pub(super) fn into_address_taken(self) -> Vec<bool> {
        self.is_address_taken
    }

    pub(super) fn find(&self, wanted: &Wanted<'a>) -> TargetSet {
        let (kind, mut functions) = match wanted {
            Wanted::Named(place) => return self.named_by(*place),
            Wanted::Passed(place) => (CallKind::Callback, self.named_by(*place).functions),
            Wanted::Listed(places) => {
                (CallKind::TypeMetadata, places.iter().flat_map(|&place| self.named_by(place).functions).collect())
            }
            Wanted::Pointer(fits, None) => (CallKind::Indirect, self.fitting(fits).collect()),
            Wanted::Pointer(fits, Some(promise)) => (CallKind::TypeMetadata, self.promised(fits, *promise)),
        };
        functions.sort_unstable();
        functions.dedup();
        TargetSet { kind, functions }
    }

    /// The functions that a call of the symbol at `start` may reach.
    pub(super) fn named_by(&self, start: Place) -> TargetSet {
        let mut set = TargetSet { kind: CallKind::Direct, functions: Vec::new() };
        let (mut pending, mut seen) = (vec![start], FxHashSet::default());
        while let Some(place) = pending.pop() {
            if !seen.insert(place) {
                continue;
            }
            let op = place.op(self.modules);
            match op.cast() {
                Some(LlvmOp::Alias) => {
                    set.kind = if set.kind == CallKind::Direct { CallKind::Alias } else { set.kind };
                    pending.extend(self.place_in(place, op.attrs().get(key::VALUE)));
                }
                Some(LlvmOp::IFunc) => {
                    set.kind = CallKind::IFunc;
                    self.add_choices(place, &mut pending, &mut set.functions);
                }
                _ => set.functions.extend(self.ids.get(&place)),
            }
        }
        set.functions.sort_unstable();
        set.functions.dedup();
        set
    }

    /// What a constant of the op at `user` is the address of.
    fn place_in(&self, user: Place, constant: Option<Attr>) -> Option<Place> {
        self.resolution.target(user.module as usize, base_of(user.op(self.modules).ctx, constant?)?)
    }

    /// Adds what an ifunc's resolver may return: the symbols that it names, and if it may get a pointer from
    /// elsewhere, every function that fits.
    fn add_choices(&self, ifunc: Place, named: &mut Vec<Place>, functions: &mut Vec<FunctionId>) {
        let attrs = ifunc.op(self.modules).attrs();
        let mut is_open = true;
        if let Some(place) = self.place_in(ifunc, attrs.get(key::RESOLVER))
            && let Some(resolver) = Function::of(place.op(self.modules))
        {
            let mut addresses = Addresses::default();
            addresses.add_used_in(resolver);
            let place_of = |&symbol| self.resolution.target(place.module as usize, symbol);
            named.extend(addresses.symbols.iter().filter_map(place_of));
            is_open = resolver.is_declaration() || resolver.ops().any(fetches_pointer);
        }
        if let Some(ty) = attrs.ty(key::IFUNC_TYPE).filter(|_| is_open) {
            let signature = Signatures::new(&self.modules[ifunc.module as usize]).of(ty);
            functions.extend(self.fitting(&[Some(signature), None]));
        }
    }

    fn functions_for(&self, module: usize, symbols: &[Symbol]) -> Vec<FunctionId> {
        let places = symbols.iter().filter_map(|&symbol| self.resolution.target(module, symbol));
        let rivals = |place: Place| if place.module as usize == module { &[] } else { self.resolution.rivals(place) };
        let places = places.flat_map(|place| rivals(place).iter().copied().chain([place]));
        let code = places.filter(|place| place.op(self.modules).kind() != LlvmOp::Global);
        code.flat_map(|place| self.named_by(place).functions).collect()
    }

    fn fitting(&self, fits: &Fits) -> impl Iterator<Item = FunctionId> {
        fits.iter().flatten().flat_map(move |signature| {
            let candidates = self.taken.get(&signature.merged).into_iter().flatten().copied();
            candidates.filter(move |function| {
                let unnamed_addr = self.functions[function.index()].1.attrs().enumerated(key::UNNAMED_ADDR);
                self.signatures[function.index()].exact == signature.exact || unnamed_addr == Some(UnnamedAddr::Global)
            })
        })
    }

    /// The functions that type metadata allows, and those that fit and have none to go by.
    fn promised(&self, fits: &Fits, promise: Promise<'a>) -> Vec<FunctionId> {
        let metadata = &self.metadata;
        match promise {
            Promise::Function(id) => {
                let is_kcfi = matches!(id, TypeId::Kcfi(_));
                let unmarked = self.fitting(fits).filter(|&function| !metadata.marked.contains(&(function, is_kcfi)));
                unmarked.chain(metadata.functions.get(&id).into_iter().flatten().copied()).collect()
            }
            Promise::Slot(id, offset) => {
                let mut found: Vec<_> =
                    self.fitting(fits).filter(|it| metadata.in_unmarked_tables.contains(it)).collect();
                for &(module, vtable, start) in metadata.vtables.get(&id).into_iter().flatten() {
                    let symbol = symbol_at(&self.modules[module], vtable, start.wrapping_add(offset));
                    found.extend(self.functions_for(module, symbol.as_slice()));
                }
                found
            }
        }
    }

    fn type_metadata(&self, scans: &[Scan<'a>]) -> TypeMetadata<'a> {
        let mut metadata = TypeMetadata::default();
        for &function in self.taken.values().flatten() {
            let (module, definition) = self.functions[function.index()];
            for (_, id) in types_of(*definition, module as usize) {
                metadata.functions.entry(id).or_default().push(function);
                metadata.marked.insert((function, matches!(id, TypeId::Kcfi(_))));
            }
        }
        for (module, scan) in scans.iter().enumerate() {
            let mut unmarked = Addresses::default();
            for &global in &scan.globals {
                let types = types_of(*global, module);
                if types.is_empty() && global.is_constant() {
                    unmarked.add(global.ctx, global.attrs().get(key::VALUE));
                }
                for (start, id) in types {
                    metadata.vtables.entry(id).or_default().push((module, global, start));
                }
            }
            metadata.in_unmarked_tables.extend(self.functions_for(module, &unmarked.symbols));
        }
        metadata
    }
}

/// Whether an op gives a pointer that its function does not name: one from a call, or from memory that is not a
/// local variable.
fn fetches_pointer(op: OpRef<'_>) -> bool {
    let is_local = |&address| op.definition_of(address).is_some_and(|source| source.kind() == LlvmOp::Alloca);
    matches!(op.ctx[op.result_type()], TypeKind::Ptr(_))
        && match op.cast() {
            Some(LlvmOp::Load) => !op.operands().first().is_some_and(is_local),
            Some(LlvmOp::Call | LlvmOp::Invoke | LlvmOp::InlineAsm | LlvmOp::IntToPtr | LlvmOp::ExtractValue) => true,
            _ => false,
        }
}

/// The symbol that a global's initialiser has at an offset.
fn symbol_at(module: &Module, global: Global<'_>, offset: u64) -> Option<Symbol> {
    let mut sizes = module.data_layout().ok()?.sizes(&module.ctx);
    let mut part = (global.attrs().get(key::VALUE)?, global.ty(), offset);
    while let AttrKind::Array(elements) = &module.ctx[part.0] {
        let (index, offset) = element_at(&module.ctx, &mut sizes, part.1, part.2)?;
        part = (*elements.get(index)?, module.ctx[part.1].element(index as _)?, offset);
    }
    base_of(&module.ctx, part.0)
}

/// The index of the element of an array or struct that an offset is in, and the offset within that element.
fn element_at(ctx: &Context, sizes: &mut Sizes<'_>, ty: Type, offset: u64) -> Option<(usize, u64)> {
    if let TypeKind::Array { element, .. } = ctx[ty] {
        let size = sizes.of(element)?.size();
        return Some((offset.checked_div(size)? as usize, offset % size));
    }
    let starts = &sizes.of(ty)?.field_offsets;
    let index = starts.iter().rposition(|&start| start <= offset)?;
    Some((index, offset - starts[index]))
}
