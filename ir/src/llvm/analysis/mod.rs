//! Analyses that need to know LLVM's calls, linkages and profiles.

mod call_graph;
mod callers;
mod counts;
mod program;
mod symbol_resolution;

pub use call_graph::{CallEdge, CallGraph, CallKind, FunctionId, Paths};
pub use callers::{CallSite, Callers};
pub use counts::BlockCounts;
pub use program::{Program, Resolved};
