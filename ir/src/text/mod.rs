//! The text form: one parser and one printer, in MLIR's syntax.

pub mod syntax;

use std::io::{self, Write};

use crate::{Attr, Context, Diagnostic, Dialects, Module, Source, Type};

/// How to read text.
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// The ops that are known.
    pub dialects: Dialects,
    /// Whether ops, types and attributes of other dialects are accepted, ops in the generic form.
    pub allow_unregistered: bool,
}

/// How to write text.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    /// Whether to write every op in the generic form.
    pub generic: bool,
}

/// Reads a module. It is not verified.
pub fn parse(source: Source, _options: &ParseOptions) -> Result<Module, Diagnostic> {
    Err(Diagnostic::error("reading MLIR text is not handled yet").in_file(source.name()))
}

/// Writes a module.
pub fn print(_module: &Module, _options: PrintOptions, _out: &mut (dyn Write + Send)) -> io::Result<()> {
    Err(io::Error::other("writing MLIR text is not handled yet"))
}

impl Context {
    /// A type's text, for messages. A long one is cut short.
    pub fn show_type(&self, ty: Type) -> String {
        format!("{:?}", self[ty])
    }

    /// An attribute's text, for messages. A long one is cut short.
    pub fn show_attr(&self, attr: Attr) -> String {
        format!("{:?}", self[attr])
    }
}
