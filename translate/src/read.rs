//! From files, bytes and LLVM modules into the IR.

use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use llbridge_ir::limits::LL_NESTING;
use llbridge_ir::{Diagnostic, Module, Position, Source, text};
use llbridge_llvm_shim::{self as shim, with_large_stack};

use crate::contents::Contents;
use crate::inkwell::{self, context::Context};
use crate::{Error, ErrorKind, Format, Result, Translator, watchdog};

/// A file's bytes, or a part of them, with their true format.
#[derive(Clone)]
pub(crate) struct Input<'a> {
    pub(crate) name: &'a Path,
    pub(crate) bytes: Contents,
    pub(crate) format: Format,
    pub(crate) first_line: usize,
}

impl<'a> Input<'a> {
    pub(crate) fn new(name: &'a Path, bytes: impl Into<Contents>, claimed: Format) -> Result<Self> {
        const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
        let bytes: Contents = bytes.into();
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).map(|rest| rest.to_vec().into()).unwrap_or(bytes);
        let format = claimed.confirm(&bytes).map_err(|error| error.in_file(name))?;
        Ok(Self { name, bytes, format, first_line: 1 })
    }

    pub(crate) fn open(path: &'a Path, claimed: Format) -> Result<Self> {
        let bytes = File::open(path).and_then(Contents::of);
        Self::new(path, bytes.map_err(|error| Error::io("read", &error).in_file(path))?, claimed)
    }

    /// The error for a command that does not take this format.
    pub(crate) fn unwanted(&self) -> Error {
        Error::new(ErrorKind::Format, Diagnostic::error(self.format.advice())).in_file(self.name)
    }

    /// Runs LLVM's reader, on a stack that the caller has made large.
    pub(crate) fn parse_llvm<'c>(&self, context: &'c Context) -> Result<inkwell::module::Module<'c>> {
        if self.format == Format::Bc { self.check_producer() } else { self.check_nesting() }?;
        let read = || shim::read(context, &self.bytes, self.name.as_os_str().as_bytes());
        watchdog::reading(self.bytes.len(), read).map_err(|error| {
            let message = match (self.format, error.message.as_str()) {
                (Format::Bc, "Expected a single module") => {
                    "this file holds several modules, or none; extract each with `llvm-modextract -b -n N IN -o OUT.bc`"
                        .into()
                }
                (Format::Bc, message) => format!("cannot read this bitcode: {message}"),
                _ => error.message,
            };
            let position = error.position.map(|(line, column)| self.position(line as usize, column as usize));
            let diagnostic = Diagnostic::error(message).at(position);
            syntax_error(diagnostic, self.format, Format::of_text(&self.bytes)).in_file(self.name)
        })
    }

    /// A place in this text, by its own line and column, both from 1.
    fn position(&self, line: usize, column: usize) -> Position {
        let text = self.bytes.split(|&byte| byte == b'\n').nth(line - 1).unwrap_or_default().trim_ascii_end();
        Position::new(&self.name.to_string_lossy(), line - 1 + self.first_line, column, text)
    }

    /// LLVM's reader skips records that it does not know, so newer bitcode could lose parts unnoticed.
    fn check_producer(&self) -> Result<()> {
        let (producer, (ours, ..)) = (shim::bitcode_producer(&self.bytes), shim::llvm_version());
        let major = producer.strip_prefix("LLVM").and_then(|version| version.split('.').next()?.parse::<u32>().ok());
        let Some(theirs) = major.filter(|&major| major > ours) else { return Ok(()) };
        let message = format!(
            "this bitcode is from LLVM {theirs}, and llbridge reads that of LLVM {ours} and older; \
             the .ll from that version's llvm-dis may work"
        );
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

fn syntax_error(mut diagnostic: Diagnostic, read_as: Format, looks_like: Option<Format>) -> Error {
    let Some(other) = looks_like.filter(|&other| other != read_as) else {
        return Error::new(ErrorKind::Syntax, diagnostic);
    };
    diagnostic.message = format!("{}; it seems that {}", diagnostic.message, other.advice());
    Error::new(ErrorKind::Format, diagnostic)
}

impl Translator {
    /// As [`read`](crate::read()).
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Module> {
        let path = path.as_ref();
        self.read_input(Input::open(path, Format::of_path(path).unwrap_or(Format::Mlir))?)
    }

    /// As [`read_bytes`](crate::read_bytes), with the `name` that messages call the input.
    pub fn read_bytes(&self, name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>, format: Format) -> Result<Module> {
        self.read_input(Input::new(name.as_ref(), bytes.into(), format)?)
    }

    /// As [`import`](crate::import).
    pub fn import(&self, module: &inkwell::module::Module<'_>) -> Result<Module> {
        with_large_stack(|| {
            if self.strip_debug_info {
                return self.import_owned(&mut module.clone());
            }
            verify(module)?;
            Ok(llbridge_import::import(module)?)
        })
    }

    pub(crate) fn read_input(&self, input: Input<'_>) -> Result<Module> {
        let name = input.name;
        let module = if input.format == Format::Mlir { self.read_mlir(input) } else { self.read_llvm(input) };
        module.map_err(|error| error.in_file(name))
    }

    fn read_llvm(&self, input: Input<'_>) -> Result<Module> {
        with_large_stack(|| {
            let context = Context::create();
            let mut llvm = input.parse_llvm(&context)?;
            drop(input);
            let result = self.import_owned(&mut llvm);
            self.dispose(llvm);
            self.dispose(context);
            result
        })
    }

    /// Reads MLIR text, and does not verify it.
    pub(crate) fn parse_mlir(&self, input: Input<'_>) -> Result<Module> {
        let looks_like = Format::of_text(&input.bytes);
        let source = Source::new(input.name.to_string_lossy(), input.bytes.clone()).starting_at_line(input.first_line);
        let mut module =
            text::parse(source, &self.parse).map_err(|error| syntax_error(error, Format::Mlir, looks_like))?;
        input.bytes.put_aside();
        if self.strip_debug_info {
            module.strip_debug_info();
        }
        Ok(module)
    }

    fn read_mlir(&self, input: Input<'_>) -> Result<Module> {
        let mut module = self.parse_mlir(input)?;
        module.verify()?;
        if !self.keep_implicit {
            self.make_explicit(&mut module)?;
        }
        Ok(module)
    }

    /// Spells out what a module without the mark implies.
    pub(crate) fn make_explicit(&self, module: &mut Module) -> Result<()> {
        if !module.is_marked() {
            self.warn(llbridge_ir::upstream::make_explicit(module)?);
            // The locations in MLIR's loop annotations have only now become debug info.
            if self.strip_debug_info {
                module.strip_debug_info();
            }
        }
        Ok(())
    }

    /// Verifies and imports a module that may be changed on the way.
    pub(crate) fn import_owned(&self, module: &mut inkwell::module::Module<'_>) -> Result<Module> {
        if self.strip_debug_info {
            shim::strip_debug_info(module);
        }
        if let Err(error) = verify(module) {
            return Err(if error.kind() == ErrorKind::DebugInfo {
                check_advice_to_strip(module, error)
            } else {
                error
            });
        }
        Ok(llbridge_import::import(module)?)
    }
}

/// Stripping keeps the nodes that other metadata names. A fault among those is the error to report.
fn check_advice_to_strip(module: &mut inkwell::module::Module<'_>, error: Error) -> Error {
    watchdog::verifying(|| {
        shim::strip_debug_info(module);
        shim::verify(module).map_or_else(|left| Diagnostic::error(format!("invalid module: {left}")).into(), |()| error)
    })
}

fn verify(module: &inkwell::module::Module<'_>) -> Result<()> {
    watchdog::verifying(|| shim::verify(module)).map_err(|error| {
        let function = error.culprit.and_then(|instruction| instruction.parent()?.parent());
        let place = function.map(|function| format!(" in @{}", String::from_utf8_lossy(function.name())));
        let place = place.unwrap_or_default();
        if error.only_debug_info {
            let message = format!("invalid debug info{place}, which --strip-debuginfo would drop: {error}");
            Error::new(ErrorKind::DebugInfo, Diagnostic::error(message))
        } else {
            Diagnostic::error(format!("invalid module{place}: {error}")).into()
        }
    })
}
