//! Optimisation remarks: what a pass did, what it did not do, and why.
//!
//! A pass reports into [`Remarks`]. The [`RemarkEngine`] says which remarks are wanted, and hands
//! them to its [`RemarkStreamer`]s in an order that does not depend on threads.
//!
//! ```
//! use llbridge_ir::Module;
//! use llbridge_ir::remarks::{RemarkEngine, RemarkKind};
//!
//! let (module, mut seen) = (Module::new(), Vec::new());
//! let mut engine = RemarkEngine::default();
//! engine.enable(RemarkKind::Missed, "loop.*")?.add_streamer(&mut seen);
//!
//! let remarks = engine.remarks("loops");
//! remarks.missed("unroll", &module).arg("reason", "too large").arg("size", 900);
//! remarks.passed("rotate", &module).arg("never", "formatted");
//! engine.report(remarks)?;
//! engine.finish()?;
//! assert_eq!(seen.len(), 1);
//! assert_eq!(seen[0].to_string(), "[Missed] loops:unroll {reason=too large, size=900}");
//! # Ok::<(), llbridge_ir::Diagnostic>(())
//! ```

mod engine;
mod in_flight;

use std::fmt;

pub use engine::{DiagnosticStreamer, RemarkEngine, RemarkPolicy, RemarkStreamer};
pub use in_flight::{Anchor, InFlightRemark, RemarkValue, Remarks};

use crate::{Diagnostic, Position, Severity};

/// What a remark says of a transformation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RemarkKind {
    /// It was done.
    Passed,
    /// It was judged not worth doing.
    Missed,
    /// It was tried, and could not be done.
    Failure,
    /// A fact that was found on the way.
    Analysis,
}

impl RemarkKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Passed, Self::Missed, Self::Failure, Self::Analysis];
}

/// One remark. It displays as `[Missed] pass:name func=f @file:1:2 {k=v, j=w}`, with the category
/// for a pass that has no name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// What it says of a transformation.
    pub kind: RemarkKind,
    /// What filters match. In a pass it is the pass's name, unless the pass chooses another.
    pub category: String,
    /// The pass that made it.
    pub pass: Option<&'static str>,
    /// A word for what happened.
    pub name: String,
    /// The function that it is about.
    pub function: Option<String>,
    /// Its place in the source.
    pub position: Option<Position>,
    /// Keys and values, in the order that they were given.
    pub args: Vec<(String, String)>,
}

impl Remark {
    /// The remark as a message. That starts with the place, so its text leaves the place out.
    pub fn to_diagnostic(&self) -> Diagnostic {
        let message = fmt::from_fn(|f| self.write(f, None)).to_string();
        Diagnostic { severity: Severity::Remark, message, position: self.position.clone().map(Box::new) }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, position: Option<&Position>) -> fmt::Result {
        write!(f, "[{:?}] {}:{}", self.kind, self.pass.unwrap_or(&self.category), self.name)?;
        if let Some(function) = &self.function {
            write!(f, " func={function}")?;
        }
        if let Some(position) = position {
            write!(f, " @{position}")?;
        }
        for (index, (key, value)) in self.args.iter().enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { " {" } else { ", " })?;
        }
        f.write_str(if self.args.is_empty() { "" } else { "}" })
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, self.position.as_ref())
    }
}
