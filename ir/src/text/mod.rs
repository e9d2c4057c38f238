//! The text form: one parser and one printer, in MLIR's syntax.
//!
//! Both work on functions in parallel. Printing gives the same bytes at any thread count, and
//! print, parse, print is a fixed point.

mod chars;
mod generic;
mod hooks;
mod parse;
mod print;
pub mod syntax;

pub(crate) use generic::{SEGMENTS, sizes_entry};
pub(crate) use hooks::{TextHooks, Written};
pub(crate) use parse::complex_parts;
pub use parse::{BodyParser, OpState, Parameter, ParseError, ParseOptions, Parser, find_stray_text, parse};
pub use print::{BodyPrinter, PrintOptions, Printer, print, verify_and_print};
pub(crate) use print::{Excerpts, LocalLabels};

/// Below this many bytes of text, starting threads costs more than it saves.
const PARALLEL_BYTES: usize = 96 << 10;
