//! Which definition each symbol of some modules stands for, by a linker's rules.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::llvm::{ComdatKind, Definition, Global, Linkage, LlvmOp, key, module_key};
use crate::{AttrKind, Module, Op, OpRef, Symbol};

/// A top-level op of one of the modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) module: u32,
    pub(super) op: Op,
}

impl Place {
    pub(super) fn op(self, modules: &[Module]) -> OpRef<'_> {
        modules[self.module as usize].op(self.op)
    }
}

/// How strongly an op claims its name. Of equal claims the first wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// Its comdat lost to another module's.
    Discarded,
    Declaration,
    AvailableExternally,
    Weak,
    Common {
        size: u64,
    },
    Strong,
}

/// One module's op for a symbol.
struct Candidate<'a> {
    symbol: Symbol,
    place: Place,
    claim: Claim,
    /// The name that other modules see; `None` for a local symbol.
    name: Option<&'a [u8]>,
}

/// What every symbol resolves to. It borrows nothing, and is read together with the modules that it was made from.
#[derive(Clone, Debug)]
pub(super) struct Resolution {
    /// For each module, by the symbol's index.
    targets: Vec<Vec<Option<Place>>>,
    /// The winner of each name that modules share, and its claim.
    winners: HashTable<(Place, Claim)>,
    /// For a strong definition that is not the only one of its name, the later ones.
    rivals: FxHashMap<Place, Vec<Place>>,
}

impl Resolution {
    pub(super) fn new(modules: &[Module]) -> Self {
        let lost = lost_comdats(modules);
        let candidates: Vec<Vec<Candidate<'_>>> =
            modules.par_iter().enumerate().map(|(index, module)| candidates(module, index as u32, &lost)).collect();
        let mut this = Self { targets: Vec::new(), winners: HashTable::new(), rivals: FxHashMap::default() };
        for candidate in candidates.iter().flatten() {
            this.enter(modules, candidate);
        }
        let targets = |(module, candidates): (&Module, &Vec<Candidate<'_>>)| {
            let mut targets = vec![None; module.ctx.counts().symbols];
            for candidate in candidates {
                targets[candidate.symbol.index()] = match (candidate.name, candidate.claim) {
                    (None, Claim::Discarded) => None,
                    (None, _) | (_, Claim::Strong) => Some(candidate.place),
                    (Some(name), _) => this.find(modules, name),
                };
            }
            targets
        };
        this.targets = modules.par_iter().zip(&candidates).map(targets).collect();
        this
    }

    fn enter(&mut self, modules: &[Module], candidate: &Candidate<'_>) {
        let Some(name) = candidate.name else { return };
        let is_same = |winner: &(Place, Claim)| name_at(modules, winner.0) == name;
        let hash = |winner: &(Place, Claim)| FxBuildHasher.hash_one(name_at(modules, winner.0));
        match self.winners.entry(FxBuildHasher.hash_one(name), is_same, hash) {
            Entry::Vacant(entry) => drop(entry.insert((candidate.place, candidate.claim))),
            Entry::Occupied(mut entry) => match *entry.get() {
                (_, claim) if candidate.claim > claim => *entry.get_mut() = (candidate.place, candidate.claim),
                (winner, _) if candidate.claim == Claim::Strong => {
                    self.rivals.entry(winner).or_default().push(candidate.place);
                }
                _ => {}
            },
        }
    }

    /// What a module's symbol stands for: a definition, or the first declaration if no module has one.
    pub(super) fn target(&self, module: usize, symbol: Symbol) -> Option<Place> {
        *self.targets.get(module)?.get(symbol.index())?
    }

    /// Whether the op that a module has for a symbol is the one that counts.
    pub(super) fn prevails(&self, module: usize, definition: Definition<'_>) -> bool {
        self.target(module, definition.symbol) == Some(Place { module: module as u32, op: definition.id })
    }

    /// What a name that modules share stands for.
    pub(super) fn find(&self, modules: &[Module], name: &[u8]) -> Option<Place> {
        let is_same = |winner: &(Place, Claim)| name_at(modules, winner.0) == name;
        self.winners.find(FxBuildHasher.hash_one(name), is_same).map(|winner| winner.0)
    }

    /// The later strong definitions of the name that `winner` has won.
    pub(super) fn rivals(&self, winner: Place) -> &[Place] {
        self.rivals.get(&winner).map_or(&[], Vec::as_slice)
    }

    /// The winners that have rivals, in order.
    pub(super) fn contested(&self) -> Vec<Place> {
        let mut winners: Vec<Place> = self.rivals.keys().copied().collect();
        winners.sort_unstable();
        winners
    }
}

fn candidates<'a>(module: &'a Module, index: u32, lost: &FxHashSet<(u32, &[u8])>) -> Vec<Candidate<'a>> {
    let candidate = |op: OpRef<'a>| {
        let definition = Definition::of(op)?;
        let is_discarded = comdat_of(definition).is_some_and(|name| lost.contains(&(index, name)));
        let linkage = definition.linkage();
        let is_local = matches!(linkage, Linkage::Internal | Linkage::Private | Linkage::Appending);
        let name = Some(shared_name(module, definition.symbol)).filter(|name| !is_local && !name.is_empty());
        let claim = match linkage {
            _ if is_discarded => Claim::Discarded,
            _ if is_declaration(op) => Claim::Declaration,
            Linkage::AvailableExternally => Claim::AvailableExternally,
            Linkage::Linkonce | Linkage::LinkonceOdr | Linkage::Weak | Linkage::WeakOdr => Claim::Weak,
            Linkage::Common => Claim::Common { size: size_of_global(module, Global::of(op)) },
            _ => Claim::Strong,
        };
        Some(Candidate { symbol: definition.symbol, place: Place { module: index, op: op.id }, claim, name })
    };
    module.ops().filter_map(candidate).collect()
}

pub(super) fn is_declaration(op: OpRef<'_>) -> bool {
    matches!(op.cast(), Some(LlvmOp::Func | LlvmOp::Global)) && op.inner().is_none() && !op.attrs().has(key::VALUE)
}

fn name_at(modules: &[Module], place: Place) -> &[u8] {
    place.op(modules).symbol().map_or(&[], |symbol| shared_name(&modules[place.module as usize], symbol))
}

/// A symbol's name as other modules write it. After a byte of 1, as from `asm("name")`, stands the object
/// file's spelling, which on some targets starts with an underscore.
fn shared_name(module: &Module, symbol: Symbol) -> &[u8] {
    let Some(spelling) = module.ctx[symbol].strip_prefix(b"\x01") else { return &module.ctx[symbol] };
    let layout = module.attrs().str(module_key::DATA_LAYOUT).unwrap_or_default();
    match layout.split('-').any(|part| matches!(part, "m:o" | "m:x")) {
        true => spelling.strip_prefix(b"_").unwrap_or(&module.ctx[symbol]),
        false => spelling,
    }
}

fn size_of_global(module: &Module, global: Option<Global<'_>>) -> u64 {
    let layout = global.and_then(|global| module.data_layout().ok()?.of(&module.ctx, global.ty()));
    layout.map_or(0, |layout| layout.size())
}

fn comdat_of(definition: Definition<'_>) -> Option<&[u8]> {
    match definition.attrs().kind(key::COMDAT)? {
        AttrKind::NestedSymbol { path, .. } => Some(&definition.ctx[*path.first()?]),
        _ => None,
    }
}

/// The comdats that a linker drops for another module's of the same name, each with the index of its module.
fn lost_comdats(modules: &[Module]) -> FxHashSet<(u32, &[u8])> {
    let (mut kept, mut lost) = (FxHashMap::<&[u8], u32>::default(), FxHashSet::default());
    for (index, module) in (0..).zip(modules) {
        let tables = module.ops().filter(|op| op.kind() == LlvmOp::Comdat).filter_map(OpRef::inner);
        for selector in tables.flat_map(|table| table.ops().map(|op| table.op(&module.ctx, op).attrs())) {
            let (Some(name), Some(kind)) =
                (selector.bytes(key::SYM_NAME), selector.enumerated::<ComdatKind>(key::COMDAT))
            else {
                continue;
            };
            let holder = kept.entry(name).or_insert(index);
            if *holder == index || kind == ComdatKind::NoDeduplicate {
                continue;
            }
            let size = |module: &Module| size_of_global(module, module.global(name));
            let replaces = kind == ComdatKind::Largest && size(module) > size(&modules[*holder as usize]);
            lost.insert((if replaces { std::mem::replace(holder, index) } else { index }, name));
        }
    }
    lost
}
