//! What changed between two modules: all of it, in a report that grows with the change.
//!
//! ```
//! use llbridge_ir::diff::{self, Action, Options, Subject};
//!
//! let old = llbridge_ir::Module::new();
//! let mut new = old.clone();
//! new.add_c_string("hello");
//! let changes = diff::compare(&old, &new, &Options::default()).changes;
//! assert_eq!((changes[0].action, changes[0].subject), (Action::Added, Subject::Global));
//! ```
//!
//! Each module becomes a graph of *entities*, which are whatever has an identity: globals, metadata nodes and
//! identified structs. An entity is a hash of its own content and a list of references. Entities are paired, and
//! then each pair is checked. Pairing is a guess that only decides how short the report is: the report is empty
//! just if every check passes, and then the pairing proves that the modules are the same.

mod align;
mod change;
mod digest;
mod findings;
mod graph;
mod hunk;
mod ignore;
mod listing;
mod moves;
mod pairing;
mod render;
mod report;
mod rows;
mod titles;
mod writer;

pub use change::{Action, Change, Diff, Finding, Hunk, Kind, Line, Sign, Subject};
pub use ignore::Ignore;
pub use render::Style;

use self::graph::Graph;
use self::pairing::Pairing;
use crate::Module;
use crate::verify::PARALLEL_OPS;

/// The places of the two modules in every pair.
const OLD: usize = 0;
const NEW: usize = 1;

/// What to compare, and how much to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What does not count.
    pub ignore: Vec<Ignore>,
    /// Unless this is empty, only these functions count, with the types and metadata that they use.
    /// A name is read as by [`Module::functions_named`].
    pub functions: Vec<String>,
    /// How many unchanged lines go around a change; 3 at first.
    pub context: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { ignore: Vec::new(), functions: Vec::new(), context: 3 }
    }
}

impl Options {
    /// The same, with one more thing that does not count.
    #[must_use]
    pub fn ignoring(mut self, what: Ignore) -> Self {
        self.ignore.push(what);
        self
    }
}

/// The changes from `old` to `new`.
///
/// This compares the IR as it is built, so an alignment that is left to LLVM differs from one that is written out.
/// `llbridge::diff` has LLVM settle such spellings first.
pub fn compare(old: &Module, new: &Module, options: &Options) -> Diff {
    let is_large = old.size() + new.size() >= PARALLEL_OPS;
    let modules = for_both([old, new], is_large, |module| ignore::prepare(module, &options.ignore));
    let keeps_names = !options.ignore.contains(&Ignore::Names);
    let graphs = for_both([&*modules[OLD], &*modules[NEW]], is_large, |module| Graph::new(module, keeps_names));
    report::changes(&Pairing::new(&graphs), options)
}

fn for_both<T: Send, R: Send>([old, new]: [T; 2], in_parallel: bool, work: impl Fn(T) -> R + Sync) -> [R; 2] {
    if in_parallel { rayon::join(|| work(old), || work(new)).into() } else { [work(old), work(new)] }
}
