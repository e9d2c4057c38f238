//! The library's error: a kind to match on, and a message with its place.

use std::io;
use std::path::Path;

use llbridge_ir::{Diagnostic, Position};

/// The result of reading, writing or translating.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, broadly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io(io::ErrorKind),
    /// The input is some other kind of file.
    Format,
    /// Malformed text, or corrupt bitcode.
    Syntax,
    /// The module is well formed, but breaks a rule of the IR or of LLVM.
    Invalid,
    /// Only an LLVM module's debug info is invalid; see [`Translator::strip_debug_info`](crate::Translator::strip_debug_info).
    DebugInfo,
    /// A round trip changed the module.
    Mismatch,
}

/// Why a job failed. It displays as `file:line:col: error: message`, the line and a caret.
#[derive(Clone, thiserror::Error)]
#[error("{diagnostic}")]
pub struct Error {
    kind: ErrorKind,
    diagnostic: Diagnostic,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, diagnostic: Diagnostic) -> Self {
        Self { kind, diagnostic }
    }

    pub(crate) fn io(verb: &str, error: &io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), Diagnostic::error(format!("cannot {verb}: {error}")))
    }

    /// Names the file, unless the error has a place.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::new(self.kind, self.diagnostic.in_file(&path.to_string_lossy()))
    }

    /// What went wrong, broadly.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.diagnostic.message
    }

    /// The file, and in text the line and column.
    pub fn position(&self) -> Option<&Position> {
        self.diagnostic.position.as_deref()
    }
}

/// A `main` that returns an error prints this form, so it is the readable one.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(ErrorKind::Invalid, diagnostic)
    }
}

impl From<llbridge_ir::Invalid> for Error {
    fn from(invalid: llbridge_ir::Invalid) -> Self {
        Diagnostic::from(invalid).into()
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        error.diagnostic
    }
}
