//! Which remarks are wanted, and where they go.

use std::io;
use std::sync::Arc;

use regex::Regex;
use rustc_hash::FxHashSet;

use super::{Remark, RemarkKind, Remarks};
use crate::Diagnostic;

/// Somewhere that remarks go.
pub trait RemarkStreamer {
    /// Takes the next remark.
    fn stream(&mut self, remark: &Remark) -> io::Result<()>;

    /// Is told that there are no more.
    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl RemarkStreamer for Vec<Remark> {
    fn stream(&mut self, remark: &Remark) -> io::Result<()> {
        self.push(remark.clone());
        Ok(())
    }
}

impl<S: RemarkStreamer + ?Sized> RemarkStreamer for &mut S {
    fn stream(&mut self, remark: &Remark) -> io::Result<()> {
        (**self).stream(remark)
    }

    fn finish(&mut self) -> io::Result<()> {
        (**self).finish()
    }
}

/// Hands each remark to a function as a [`Diagnostic`].
pub struct DiagnosticStreamer<F>(pub F);

impl<F: FnMut(Diagnostic)> RemarkStreamer for DiagnosticStreamer<F> {
    fn stream(&mut self, remark: &Remark) -> io::Result<()> {
        self.0(remark.to_diagnostic());
        Ok(())
    }
}

/// Which of several remarks with the same kind, category, name, function and place are streamed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RemarkPolicy {
    /// Each.
    #[default]
    All,
    /// The last, when the engine finishes.
    Final,
}

/// The patterns that turn each kind on.
#[derive(Clone, Default)]
pub(super) struct Filter(Vec<(RemarkKind, Regex)>);

impl Filter {
    /// Whether each kind is wanted in `category`.
    pub(super) fn kinds(&self, category: &str) -> [bool; 4] {
        RemarkKind::ALL.map(|kind| self.0.iter().any(|row| row.0 == kind && row.1.is_match(category)))
    }
}

/// Filters remarks and streams them. At first every kind is off.
#[derive(Default)]
pub struct RemarkEngine<'a> {
    /// What to do about remarks that repeat.
    pub policy: RemarkPolicy,
    filter: Arc<Filter>,
    streamers: Vec<Box<dyn RemarkStreamer + 'a>>,
    held: Vec<Remark>,
}

impl<'a> RemarkEngine<'a> {
    /// Turns `kind` on for the categories that the regular expression `pattern` matches whole.
    pub fn enable(&mut self, kind: RemarkKind, pattern: &str) -> Result<&mut Self, Diagnostic> {
        // Alone first, so that the error shows the user's text and `a)(b` does not pass.
        let regex = Regex::new(pattern).and_then(|_| Regex::new(&format!("^(?:{pattern})$")));
        let regex = regex.map_err(|error| Diagnostic::error(format!("invalid remark filter: {error}")))?;
        Arc::make_mut(&mut self.filter).0.push((kind, regex));
        Ok(self)
    }

    /// Sends remarks to `streamer` too.
    pub fn add_streamer(&mut self, streamer: impl RemarkStreamer + 'a) -> &mut Self {
        self.streamers.push(Box::new(streamer));
        self
    }

    /// A place to collect remarks of `category`, for [`report`](Self::report).
    pub fn remarks(&self, category: &str) -> Remarks {
        Remarks::new(self.filter.clone(), category)
    }

    /// Streams what `remarks` has collected.
    pub fn report(&mut self, remarks: Remarks) -> Result<(), Diagnostic> {
        self.held.extend(remarks.collected.into_inner());
        if self.policy == RemarkPolicy::All { self.flush() } else { Ok(()) }
    }

    /// Streams what the policy has held back, and finishes each streamer.
    pub fn finish(mut self) -> Result<(), Diagnostic> {
        let mut seen = FxHashSet::default();
        self.held.reverse();
        self.held.retain(|it| {
            let place = it.position.as_ref().map(|at| (at.file.clone(), at.line, at.column));
            seen.insert((it.kind, it.category.clone(), it.name.clone(), it.function.clone(), place))
        });
        self.held.reverse();
        self.flush()?;
        self.streamers.iter_mut().try_for_each(|streamer| streamer.finish()).map_err(cannot_write)
    }

    fn flush(&mut self) -> Result<(), Diagnostic> {
        let stream = |remark: Remark| self.streamers.iter_mut().try_for_each(|streamer| streamer.stream(&remark));
        self.held.drain(..).try_for_each(stream).map_err(cannot_write)
    }
}

fn cannot_write(error: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write remarks: {error}"))
}
