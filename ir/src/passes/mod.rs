//! The stock passes; [`pass`](crate::pass) has what runs them.

mod annotate_hot_loops;
mod op_stats;
mod rewrite_all;
mod strip_debug_info;
mod symbol_dce;
mod view_cfg;

pub use annotate_hot_loops::AnnotateHotLoops;
pub use op_stats::PrintOpStats;
pub use rewrite_all::RewriteAll;
pub use strip_debug_info::StripDebugInfo;
pub use symbol_dce::SymbolDce;
pub use view_cfg::ViewCfg;

use crate::pass::PassRegistry;

impl Default for PassRegistry {
    fn default() -> Self {
        Self::EMPTY
            .with::<AnnotateHotLoops>()
            .with::<PrintOpStats>()
            .with::<RewriteAll>()
            .with::<StripDebugInfo>()
            .with::<SymbolDce>()
            .with::<ViewCfg>()
    }
}
