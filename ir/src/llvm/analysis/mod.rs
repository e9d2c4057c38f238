//! Analyses that need to know LLVM's calls and profiles.

mod callers;
mod counts;

pub use callers::{CallSite, Callers};
pub use counts::BlockCounts;
