//! The bytes of an input, the modules in them, and LLVM's reading of those.

use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

use llbridge_ir::limits::LL_NESTING;
use llbridge_ir::{Diagnostic, Position, Source, text};
use llbridge_llvm_shim::{self as shim, BitcodeEntry, LlText, Lto, ReadError};

use crate::contents::Contents;
use crate::inkwell::{self, context::Context};
use crate::unit::SECOND_HALF;
use crate::{Error, ErrorKind, Format, Result, too_new, watchdog};

/// A file's bytes, or a part of them, with their true format.
#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) name: Arc<Path>,
    pub(crate) bytes: Contents,
    pub(crate) format: Format,
    pub(crate) first_line: usize,
    /// Which module of a bitcode file is meant.
    index: usize,
    /// What LLVM stored with that module.
    pub(crate) lto: Lto,
    /// If the bitcode has more units than this one, the index of each module of this one and what is stored with it.
    selected: Vec<(usize, Lto)>,
}

impl Input {
    pub(crate) fn new(name: &Path, bytes: impl Into<Contents>, claimed: Format) -> Result<Self> {
        const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
        let bytes: Contents = bytes.into();
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).map(|rest| rest.to_vec().into()).unwrap_or(bytes);
        let format = claimed.confirm(&bytes).map_err(|error| error.in_file(name))?;
        Ok(Self {
            name: name.into(),
            bytes,
            format,
            first_line: 1,
            index: 0,
            lto: Lto::default(),
            selected: Vec::new(),
        })
    }

    /// Whether memory matters more than time, so that what LLVM has read of it is freed as soon as can be.
    pub(crate) fn is_large(&self) -> bool {
        const BITCODE_BYTES: usize = 8 << 20;
        /// About how much longer a module's text is.
        const TEXT_FACTOR: usize = 6;
        self.bytes.len() >= BITCODE_BYTES * if self.format == Format::Bc { 1 } else { TEXT_FACTOR }
    }

    /// Whether its bytes hold nothing else.
    pub(crate) fn is_whole(&self) -> bool {
        self.selected.is_empty()
    }

    /// An input for each module in this, with the halves of a split LTO unit together.
    pub(crate) fn units(self) -> Result<Vec<Self>> {
        if self.format != Format::Bc {
            return Ok(vec![self]);
        }
        let (mut units, mut rest) = (Vec::new(), &*self.bytes);
        while !rest.is_empty() {
            let extent = shim::bitcode_extent(rest);
            let (file, after) = rest.split_at(extent.length);
            let after = &after[after.iter().take_while(|&&padding| padding == 0).count()..];
            // Anything but another file is for LLVM to judge.
            let (file, after) =
                if after.is_empty() || shim::is_bitcode(after) { (file, after) } else { (rest, &[][..]) };
            let file = Self { bytes: self.bytes.slice_of(file), ..self.clone() };
            match extent.modules {
                0 | 1 => units.push(file),
                _ => units.extend(file.units_of_file().map_err(|error| error.in_file(&self.name))?),
            }
            rest = after;
        }
        Ok(units)
    }

    fn units_of_file(self) -> Result<Vec<Self>> {
        let entries: Vec<(usize, BitcodeEntry)> = self.entries()?.into_iter().enumerate().collect();
        let is_half = |entry: &BitcodeEntry, is_thin| entry.is_split && entry.is_thin == is_thin;
        let units: Vec<_> = entries.chunk_by(|thin, full| is_half(&thin.1, true) && is_half(&full.1, false)).collect();
        if units.len() == 1 {
            return Ok(vec![self]);
        }
        let select = |unit: &[(usize, BitcodeEntry)]| unit.iter().map(|(index, entry)| (*index, entry.lto)).collect();
        Ok(units.into_iter().map(|unit| Self { selected: select(unit), ..self.clone() }).collect())
    }

    /// The error for a command that does not take this format.
    pub(crate) fn unwanted(&self) -> Error {
        Error::new(ErrorKind::Format, Diagnostic::error(self.format.advice())).in_file(&self.name)
    }

    /// Some lines of a text, the first of which has this number.
    pub(crate) fn part(&self, bytes: Range<usize>, first_line: usize) -> Self {
        Self { bytes: self.bytes[bytes].to_vec().into(), first_line, ..self.clone() }
    }

    /// For one of the [`units`](Self::units), an input for its module or for each of its halves.
    pub(crate) fn modules(self) -> Result<Vec<Self>> {
        match self.format {
            Format::Mlir => Ok(self.halves_of_text()),
            Format::Ll => Ok(vec![Self { lto: Lto::of_text(&self.bytes), ..self }]),
            Format::Bc => self.modules_of_bitcode().map_err(|error| error.in_file(&self.name)),
        }
    }

    fn halves_of_text(self) -> Vec<Self> {
        let starts_line = |&at: &usize| self.bytes[..at].ends_with(b"\n");
        let Some(middle) = memchr::memmem::find_iter(&self.bytes, SECOND_HALF).find(starts_line) else {
            return vec![self];
        };
        let middle_line = self.first_line + memchr::memchr_iter(b'\n', &self.bytes[..middle]).count();
        vec![self.part(0..middle, self.first_line), self.part(middle..self.bytes.len(), middle_line)]
    }

    fn modules_of_bitcode(&self) -> Result<Vec<Self>> {
        let modules = match self.is_whole() {
            true => self.entries()?.iter().map(|entry| entry.lto).enumerate().collect(),
            false => self.selected.clone(),
        };
        Ok(modules.into_iter().map(|(index, lto)| Self { index, lto, ..self.clone() }).collect())
    }

    fn entries(&self) -> Result<Vec<BitcodeEntry>> {
        self.check_producer()?;
        let entries = shim::bitcode_entries(&self.bytes).map_err(|error| self.llvm_error(error))?;
        if entries.is_empty() {
            return Err(self.llvm_error(ReadError { message: "it holds no module".into(), position: None }));
        }
        Ok(entries)
    }

    /// Runs LLVM's reader on one of the [`modules`](Self::modules), on a stack that the caller has made large.
    pub(crate) fn parse_llvm<'c>(&self, context: &'c Context) -> Result<inkwell::module::Module<'c>> {
        let (name, size) = (self.name.as_os_str().as_bytes(), self.bytes.len());
        let read = if self.format == Format::Ll {
            self.check_nesting()?;
            let text = LlText::copy(&self.bytes);
            self.bytes.put_aside();
            watchdog::reading(size, || shim::read_text(context, &text, name))
        } else {
            watchdog::reading(size, || shim::read_bitcode(context, &self.bytes, name, self.index))
        };
        read.map_err(|error| self.llvm_error(error))
    }

    fn llvm_error(&self, error: ReadError) -> Error {
        if self.format == Format::Ll
            && let Some((offset, message)) = text::find_stray_text(&self.bytes, ";")
        {
            let (line, column) = Source::new("", self.bytes.clone()).line_and_column(offset);
            return Error::new(ErrorKind::Syntax, Diagnostic::error(message).at(self.position(line, column)));
        }
        let message = match self.format {
            Format::Bc => format!("cannot read this bitcode: {error}"),
            _ => format!("{error}{}", self.note_on_version(&error).unwrap_or_default()),
        };
        let position = error.position.map(|(line, column)| self.position(line as usize, column as usize));
        let diagnostic = Diagnostic::error(message).at(position);
        syntax_error(diagnostic, self.format, Format::of_text(&self.bytes)).in_file(&self.name)
    }

    /// What to add to an `error` in LLVM's text, if that is from a newer LLVM.
    fn note_on_version(&self, error: &ReadError) -> Option<String> {
        let line = self.bytes.split(|&byte| byte == b'\n').nth(error.position?.0 as usize - 1)?;
        let theirs = too_new::version_of_text(&self.bytes, line)?;
        Some(format!("; this text seems to be from LLVM {theirs} or later, and {}", too_new::advice(theirs)?))
    }

    /// A place in this text, by its own line and column, both from 1.
    fn position(&self, line: usize, column: usize) -> Position {
        let text = self.bytes.split(|&byte| byte == b'\n').nth(line - 1).unwrap_or_default().trim_ascii_end();
        Position::new(&self.name.to_string_lossy(), line - 1 + self.first_line, column, text)
    }

    /// LLVM's reader skips records that it does not know, so newer bitcode could lose parts unnoticed.
    fn check_producer(&self) -> Result<()> {
        let producer = shim::bitcode_producer(&self.bytes);
        let major = producer.strip_prefix("LLVM").and_then(|version| version.split('.').next()?.parse::<u32>().ok());
        let Some((theirs, advice)) = major.zip(major.and_then(too_new::advice)) else { return Ok(()) };
        let message = format!("this bitcode is from LLVM {theirs}, and {advice}");
        Err(Error::new(ErrorKind::Format, Diagnostic::error(message)))
    }

    /// Refuses LLVM text that is nested deeply enough to overflow even the large stack.
    fn check_nesting(&self) -> Result<()> {
        let (mut depth, mut at) = (0u64, 0);
        while let Some(&byte) = self.bytes.get(at) {
            at += 1;
            let mut skip_past = |end| at += memchr::memchr(end, &self.bytes[at..]).map_or(self.bytes.len(), |n| n + 1);
            match byte {
                b'"' => skip_past(b'"'),
                b';' => skip_past(b'\n'),
                b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
                b'(' | b'[' | b'{' | b'<' => {
                    depth += 1;
                    LL_NESTING.check(depth).map_err(|message| {
                        let (line, column) = Source::new("", self.bytes[..at].to_vec()).line_and_column(at - 1);
                        Error::new(ErrorKind::Syntax, Diagnostic::error(message).at(self.position(line, column)))
                    })?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

pub(crate) fn syntax_error(mut diagnostic: Diagnostic, read_as: Format, looks_like: Option<Format>) -> Error {
    let Some(other) = looks_like.filter(|&other| other != read_as) else {
        return Error::new(ErrorKind::Syntax, diagnostic);
    };
    diagnostic.message = format!("{}; it seems that {}", diagnostic.message, other.advice());
    Error::new(ErrorKind::Format, diagnostic)
}
