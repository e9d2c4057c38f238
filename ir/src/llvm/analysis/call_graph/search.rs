//! Searches of a call graph: what reaches what by which path, and cycles.

use super::{CallEdge, CallGraph, FunctionId};
use crate::EntityRef;

#[derive(Clone, Copy, Debug)]
enum Visit {
    Never,
    Start,
    Along(CallEdge),
}

/// What a search of a [`CallGraph`] found, with a shortest path for each function.
#[derive(Clone, Debug)]
pub struct Paths {
    found: Vec<FunctionId>,
    visits: Vec<Visit>,
    follows_calls: bool,
}

impl Paths {
    /// The functions, nearest first. Those that the search started at come first, with empty paths.
    pub fn functions(&self) -> &[FunctionId] {
        &self.found
    }

    /// Whether the search found a function.
    pub fn contains(&self, function: FunctionId) -> bool {
        !matches!(self.visits[function.index()], Visit::Never)
    }

    /// The calls between a function and the nearest start of the search, in the order that they would happen.
    pub fn path(&self, function: FunctionId) -> Option<Vec<CallEdge>> {
        let (mut path, mut at) = (Vec::new(), function);
        while let Visit::Along(edge) = self.visits[at.index()] {
            path.push(edge);
            at = if self.follows_calls { edge.caller } else { edge.callee };
        }
        if self.follows_calls {
            path.reverse();
        }
        self.contains(function).then_some(path)
    }

    fn visit(&mut self, function: FunctionId, visit: Visit) {
        if !self.contains(function) {
            self.visits[function.index()] = visit;
            self.found.push(function);
        }
    }
}

impl CallGraph<'_> {
    /// Finds all that the `callers` can reach.
    pub fn reachable_from(&self, callers: &[FunctionId]) -> Paths {
        self.search(callers, true)
    }

    /// Finds all that can reach one of the `callees`.
    pub fn reaching(&self, callees: &[FunctionId]) -> Paths {
        self.search(callees, false)
    }

    /// The fewest calls that lead from one function to another; none if they are the same.
    pub fn shortest_path(&self, from: FunctionId, to: FunctionId) -> Option<Vec<CallEdge>> {
        self.reachable_from(&[from]).path(to)
    }

    fn search(&self, starts: &[FunctionId], follows_calls: bool) -> Paths {
        let mut paths = Paths { found: Vec::new(), visits: vec![Visit::Never; self.functions.len()], follows_calls };
        starts.iter().for_each(|&start| paths.visit(start, Visit::Start));
        let mut is_done = vec![false; self.sets.len()];
        let mut is_new = |set: u32| !std::mem::replace(&mut is_done[set as usize], true);
        let mut next = 0;
        while let Some(&function) = paths.found.get(next) {
            next += 1;
            if follows_calls {
                for &site in self.sites_in(function).iter().filter(|site| is_new(site.targets)) {
                    for &callee in &self.sets[site.targets as usize].functions {
                        paths.visit(callee, Visit::Along(self.edge(site, callee)));
                    }
                }
            } else {
                for &set in self.sets_with.of(function.index()).iter().filter(|&&set| is_new(set)) {
                    for &site in self.sites_into.of(set as usize) {
                        paths.visit(site.caller, Visit::Along(self.edge(site, function)));
                    }
                }
            }
        }
        paths
    }

    /// Each largest group of functions that can all reach one another, or a function that can call itself. A
    /// group comes after those that it calls into.
    pub fn cycles(&self) -> Vec<Vec<FunctionId>> {
        // Kosaraju's algorithm, on the functions and then the sets of targets. Every call goes through a set, so
        // even a function that calls only itself is in a component of two.
        let count = self.functions.len();
        let (mut is_seen, mut finished) = (vec![false; count + self.sets.len()], Vec::new());
        for root in 0..is_seen.len() {
            depth_first(root, &mut is_seen, &mut finished, |node, nth| match node.checked_sub(count) {
                None => self.sets_with.of(node).get(nth).map(|&set| count + set as usize),
                Some(set) => self.sites_into.of(set).get(nth).map(|site| site.caller.index()),
            });
        }
        is_seen.fill(false);
        let mut cycles = Vec::new();
        for root in finished.into_iter().rev() {
            let mut component = Vec::new();
            depth_first(root, &mut is_seen, &mut component, |node, nth| match node.checked_sub(count) {
                None => self.sites_in(FunctionId::new(node)).get(nth).map(|site| count + site.targets as usize),
                Some(set) => self.sets[set].functions.get(nth).map(|function| function.index()),
            });
            if component.len() > 1 {
                component.sort_unstable();
                cycles.push(component.into_iter().take_while(|&node| node < count).map(FunctionId::new).collect());
            }
        }
        cycles
    }
}

/// Adds the unseen nodes that `root` leads to, each after its successors. `successor` gives a node's nth.
fn depth_first(
    root: usize,
    is_seen: &mut [bool],
    finished: &mut Vec<usize>,
    successor: impl Fn(usize, usize) -> Option<usize>,
) {
    let (mut stack, mut found) = (Vec::new(), Some(root));
    loop {
        if let Some(node) = found.filter(|&node| !is_seen[node]) {
            is_seen[node] = true;
            stack.push((node, 0));
        }
        let Some((node, nth)) = stack.last_mut() else { return };
        found = successor(*node, *nth);
        *nth += 1;
        if found.is_none() {
            finished.push(*node);
            stack.pop();
        }
    }
}
