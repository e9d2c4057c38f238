//! Errors and warnings, and the source text that they point into.

use std::fmt;
use std::sync::OnceLock;

/// A named input text.
pub struct Source {
    name: String,
    text: Box<dyn AsRef<[u8]> + Send + Sync>,
    first_line: usize,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Wraps `text`, which diagnostics will call `name`.
    pub fn new(name: impl Into<String>, text: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { name: name.into(), text: Box::new(text), first_line: 1, line_starts: OnceLock::new() }
    }

    /// Numbers the lines from `line`, for a text that is part of a longer file.
    #[doc(hidden)]
    pub fn starting_at_line(self, line: usize) -> Self {
        Self { first_line: line, ..self }
    }

    /// The file name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, without a byte order mark. Offsets count from here.
    pub fn text(&self) -> &[u8] {
        let text = (*self.text).as_ref();
        text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text)
    }

    /// The line and column of a byte offset, both from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', self.text()).map(|at| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset) - 1;
        (line + self.first_line, offset - starts[line] + 1)
    }

    /// The position of a byte offset.
    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.text().len());
        let (line, column) = self.line_and_column(offset);
        let rest = &self.text()[offset + 1 - column..];
        let text = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
        Position::new(&self.name, line, column, text)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name).finish()
    }
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The file's name.
    pub file: String,
    /// The directory that debug info gives for the file, which a relative name starts from; empty if none.
    pub directory: String,
    /// The line, from 1; 0 stands for the file as a whole.
    pub line: usize,
    /// The column in bytes, from 1.
    pub column: usize,
    /// The line around the column, and under it a caret; empty if the text is not at hand.
    pub excerpt: String,
}

impl Position {
    /// A place on the line whose bytes are `text`.
    pub fn new(file: &str, line: usize, column: usize, text: &[u8]) -> Self {
        // Lines can be megabytes long, and binary.
        const AROUND: usize = 160;
        let at = column.saturating_sub(1).min(text.len());
        let show = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(char::is_control, " ");
        let before = show(&text[at.saturating_sub(AROUND)..at]);
        let after = show(&text[at..text.len().min(at + AROUND)]);
        let indent = " ".repeat(before.chars().count());
        let excerpt = if text.is_empty() { String::new() } else { format!("{before}{after}\n{indent}^") };
        Self { file: file.to_owned(), directory: String::new(), line, column, excerpt }
    }

    /// The file's name, joined to its directory.
    pub fn path(&self) -> std::path::PathBuf {
        std::path::Path::new(&self.directory).join(&self.file)
    }
}

/// `file:line:column`, or the file alone if there is no line.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, .. } = self;
        if *line == 0 { f.write_str(file) } else { write!(f, "{file}:{line}:{column}") }
    }
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The job failed.
    Error,
    /// The job went on, but something was left out.
    Warning,
    /// A report that was asked for.
    Remark,
}

/// A message with its place. It displays as `file:line:col: error: message`, the line and a caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What happened.
    pub message: String,
    /// Where, if that is known.
    pub position: Option<Box<Position>>,
}

impl Diagnostic {
    /// An error with no place.
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), position: None }
    }

    /// The same message as a warning.
    #[doc(hidden)]
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Gives the message a place, unless it has one.
    pub fn at(mut self, position: impl Into<Option<Position>>) -> Self {
        self.position = self.position.or(position.into().map(Box::new));
        self
    }

    /// Names the file, unless the message has a place.
    pub fn in_file(self, file: &str) -> Self {
        self.at(Position::new(file, 0, 0, b""))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = &self.position {
            write!(f, "{position}: ")?;
        }
        let severity = ["error", "warning", "remark"][self.severity as usize];
        write!(f, "{severity}: {}", self.message)?;
        match self.position.as_deref() {
            Some(Position { excerpt, .. }) if !excerpt.is_empty() => write!(f, "\n{excerpt}"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// Why a value is not valid, with no place. `?` turns it into a [`Diagnostic`], or into the `String` of a
/// [`Check`](crate::Check) or of a pass's `set_option`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(String);

impl Invalid {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Invalid {}

impl From<String> for Invalid {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<&str> for Invalid {
    fn from(message: &str) -> Self {
        Self(message.into())
    }
}

impl From<Invalid> for String {
    fn from(invalid: Invalid) -> Self {
        invalid.0
    }
}

impl From<Invalid> for Diagnostic {
    fn from(invalid: Invalid) -> Self {
        Self::error(invalid)
    }
}
