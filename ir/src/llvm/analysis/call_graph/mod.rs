//! What can call what, in a module or a whole program.
//!
//! Thousands of indirect calls can each reach thousands of functions. So a call points to a set of targets that it
//! shares with all calls like it, and no search visits a set twice. That keeps time and memory linear.

mod scan;
mod search;
mod signature;
mod targets;
mod type_tests;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
pub use search::Paths;

use self::scan::Scan;
use self::targets::Targets;
use super::symbol_resolution::{Place, Resolution};
use crate::llvm::Function;
use crate::support::demangle::select;
use crate::support::groups::Groups;
use crate::{EntityRef, Module, Op, OpRef, Position};

/// A function in a [`CallGraph`]. Ids are in the order of the modules, and of the functions in each.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
cranelift_entity::entity_impl!(FunctionId, "function");

/// Why a call may reach a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CallKind {
    /// The call names the function, with the function's type or another.
    Direct,
    /// The call names an alias of it.
    Alias,
    /// The call names an ifunc whose resolver may pick it.
    IFunc,
    /// The call is through a pointer, the function's address is taken, and its type fits.
    Indirect,
    /// The call is through a pointer, and type metadata or a list of callees allows the function.
    TypeMetadata,
    /// The call passes the function to one that has no body in the graph, such as `qsort`.
    Callback,
}

impl std::fmt::Display for CallKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["direct", "alias", "ifunc", "indirect", "type metadata", "callback"][*self as usize])
    }
}

/// A call, and one function that it may reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallEdge {
    /// The function that the call is in.
    pub caller: FunctionId,
    /// The call, in the caller's body.
    pub op: Op,
    /// The function that it may reach.
    pub callee: FunctionId,
    /// Why it may.
    pub kind: CallKind,
}

/// The functions that some calls may reach.
#[derive(Clone)]
struct TargetSet {
    kind: CallKind,
    functions: Vec<FunctionId>,
}

/// A call, with the index of its targets.
#[derive(Clone, Copy)]
struct Site {
    caller: FunctionId,
    op: Op,
    targets: u32,
}

/// The calls between the functions of a [`Module`](Module::call_graph) or a [`Program`](super::Program::call_graph).
///
/// It has each function once, as the definition that the linker would pick or else as a declaration. Intrinsics
/// are declarations like any other.
#[derive(Clone)]
pub struct CallGraph<'a> {
    modules: &'a [Module],
    /// Each function, with the index of its module.
    functions: Vec<(u32, Function<'a>)>,
    is_address_taken: Vec<bool>,
    /// The names of aliases and ifuncs, each with a function that it may stand for.
    other_names: Vec<(&'a [u8], FunctionId)>,
    /// In the order of their callers.
    sites: Vec<Site>,
    sets: Vec<TargetSet>,
    /// The sets that each function is in.
    sets_with: Groups<u32>,
    /// The sites that point to each set.
    sites_into: Groups<Site>,
}

impl<'a> CallGraph<'a> {
    pub(super) fn new(modules: &'a [Module], resolution: &Resolution) -> Self {
        let scan = |index| Scan::of(modules, index, resolution);
        let scans: Vec<Scan<'a>> = (0..modules.len()).into_par_iter().map(scan).collect();
        let functions: Vec<(u32, Function<'a>)> =
            (0..).zip(&scans).flat_map(|(module, scan)| scan.functions.iter().map(move |&it| (module, it))).collect();
        let targets = Targets::new(modules, resolution, &functions, &scans);

        let (mut sites, mut sets, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut first_function = 0;
        for scan in &scans {
            let mut set_for = |wanted| {
                *known.entry(wanted).or_insert_with(|| {
                    sets.push(targets.find(wanted));
                    sets.len() as u32 - 1
                })
            };
            let own_sets: Vec<u32> = scan.wanted.iter().map(&mut set_for).collect();
            sites.extend(scan.calls.iter().map(|call| Site {
                caller: FunctionId::new(first_function + call.function as usize),
                op: call.op,
                targets: own_sets[call.wanted as usize],
            }));
            first_function += scan.functions.len();
        }

        let mut other_names = Vec::new();
        for (module, scan) in (0..).zip(&scans) {
            for alias in &scan.aliases {
                let found = targets.named_by(Place { module, op: alias.id }).functions;
                other_names.extend(found.into_iter().map(|function| (&alias.ctx[alias.symbol], function)));
            }
        }
        let members = (0..).zip(&sets).flat_map(|(index, set)| set.functions.iter().map(move |it| (it.index(), index)));
        let (sets_with, sites_into) = (Groups::new(functions.len(), members), group_by_set(&sites, sets.len()));
        let is_address_taken = targets.into_address_taken();
        Self { modules, functions, is_address_taken, other_names, sites, sets, sets_with, sites_into }
    }

    /// Every function.
    pub fn functions(&self) -> impl ExactSizeIterator<Item = FunctionId> + Clone + use<> {
        (0..self.functions.len()).map(FunctionId::new)
    }

    /// A function's definition, or its declaration if it has none.
    pub fn function(&self, function: FunctionId) -> Function<'a> {
        self.functions[function.index()].1
    }

    /// The index of the module that a function is in.
    pub fn module_of(&self, function: FunctionId) -> usize {
        self.functions[function.index()].0 as usize
    }

    /// The functions that a user means by `name`, as in [`Module::functions_named`]. The name of an alias or
    /// ifunc means what that stands for. Local functions of several modules may share a name.
    pub fn find(&self, name: &str) -> Vec<FunctionId> {
        let own_name = |id| (&self.modules[self.module_of(id)].ctx[self.function(id).symbol], id);
        let mut found = select(name, self.functions().map(own_name).chain(self.other_names.iter().copied()));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether code or data uses the address of a function, or of an alias of it, for more than calling it.
    pub fn has_address_taken(&self, function: FunctionId) -> bool {
        self.is_address_taken[function.index()]
    }

    /// An edge for each call in `caller` and each function that it may reach, in the order of the calls.
    pub fn callees(&self, caller: FunctionId) -> impl Iterator<Item = CallEdge> {
        self.sites_in(caller).iter().flat_map(move |&site| {
            self.sets[site.targets as usize].functions.iter().map(move |&callee| self.edge(site, callee))
        })
    }

    /// An edge for each call that may reach `callee`.
    pub fn callers(&self, callee: FunctionId) -> impl Iterator<Item = CallEdge> {
        let sites = self.sets_with.of(callee.index()).iter().flat_map(|&set| self.sites_into.of(set as usize));
        sites.map(move |&site| self.edge(site, callee))
    }

    /// The call of an edge.
    pub fn op(&self, edge: CallEdge) -> OpRef<'a> {
        self.function(edge.caller).op(edge.op)
    }

    /// Where the call of an edge is in the source, if it has debug info.
    pub fn position(&self, edge: CallEdge) -> Option<Position> {
        self.op(edge).location().position(self.op(edge).ctx)
    }

    /// Drops the edges of the kinds that `keep` refuses, as for a search along certain calls only.
    pub fn retain(&mut self, keep: impl Fn(CallKind) -> bool) {
        self.sites.retain(|site| keep(self.sets[site.targets as usize].kind));
        self.sites_into = group_by_set(&self.sites, self.sets.len());
    }

    fn sites_in(&self, caller: FunctionId) -> &[Site] {
        let rest = &self.sites[self.sites.partition_point(|site| site.caller < caller)..];
        &rest[..rest.partition_point(|site| site.caller == caller)]
    }

    fn edge(&self, site: Site, callee: FunctionId) -> CallEdge {
        CallEdge { caller: site.caller, op: site.op, callee, kind: self.sets[site.targets as usize].kind }
    }
}

fn group_by_set(sites: &[Site], set_count: usize) -> Groups<Site> {
    Groups::new(set_count, sites.iter().map(|&site| (site.targets as usize, site)))
}
