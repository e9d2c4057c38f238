//! Writing optimisation remarks with LLVM's serializers.

use std::io::{self, Write};

use crate::ffi::{Bytes, Sink, Slice, numbered, with_sink};

numbered! {
    /// What a remark says of a transformation.
    RemarkType { Passed = 1, Missed, Analysis, Failure = 6 }
}

/// LLVM's two file formats for remarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkFormat {
    /// YAML, a document for each remark.
    Yaml,
    /// LLVM's bitstream container.
    Bitstream,
}

/// One remark. LLVM's readers want a pass, a name and a function that are not empty.
#[repr(C)]
pub struct RemarkData<'a> {
    /// The pass that made it.
    pub pass: Bytes<'a>,
    /// A word for what happened.
    pub name: Bytes<'a>,
    /// The function that it is about.
    pub function: Bytes<'a>,
    /// The source file; empty if it has no place.
    pub file: Bytes<'a>,
    /// Each argument's key, then its value.
    pub args: Slice<'a, Bytes<'a>>,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
    /// What it says.
    pub kind: RemarkType,
}

/// Writes `remarks` as one whole file. YAML files can be joined end to end.
pub fn write_remarks(remarks: &[RemarkData<'_>], format: RemarkFormat, out: &mut dyn Write) -> io::Result<()> {
    with_sink(out, |sink| llbridge_write_remarks(&remarks.into(), format == RemarkFormat::Bitstream, sink)).1
}

unsafe extern "C" {
    safe fn llbridge_write_remarks(remarks: &Slice<RemarkData>, bitstream: bool, out: &Sink);
}
