//! What a linker reads beside a module: its summary and its hash.

use crate::ffi::{Bytes, Reader, Scratch, Sink, Slice, with_message};
use crate::io::ReadError;

/// Which of the parts that LLVM derives for a linker a module is stored with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Lto {
    /// A summary. The module's own flags say whether it is thin or full, and whether the unit is split.
    pub summary: bool,
    /// A hash of the bitcode, which thin LTO names local symbols and caches its work by.
    pub hash: bool,
}

impl Lto {
    /// What the summary at the end of LLVM's text, if there is one, says.
    pub fn of_text(text: &[u8]) -> Self {
        let Some(start) = summary_start(text) else { return Self::default() };
        let entry = text[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        Self { summary: true, hash: memchr::memmem::find(entry, b"(0, 0, 0, 0, 0)").is_none() }
    }
}

fn summary_start(text: &[u8]) -> Option<usize> {
    memchr::memmem::find(text, b"\n^0 = module:").map(|newline| newline + 1)
}

/// LLVM's text up to the summary that ends it. LLVM's parser cannot step over every kind of entry.
pub(crate) fn without_summary(text: &[u8]) -> &[u8] {
    let is_derived = |line: &[u8]| matches!(line.trim_ascii(), [] | [b'^' | b';', ..]);
    let start = summary_start(text).filter(|&start| text[start..].split(|&byte| byte == b'\n').all(is_derived));
    &text[..start.unwrap_or(text.len())]
}

/// One of the modules in a bitcode file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct BitcodeEntry {
    /// What it is stored with.
    pub lto: Lto,
    /// Whether its summary is a thin one.
    pub is_thin: bool,
    /// Whether its summary says that it was compiled with `-fsplit-lto-unit`.
    pub is_split: bool,
}

/// Lists the modules in a bitcode file, without reading them.
pub fn bitcode_entries(data: &[u8]) -> Result<Vec<BitcodeEntry>, ReadError> {
    let (mut reader, mut entries) = (Reader::default(), Slice::default());
    // SAFETY: C++ answers with memory of the reader, which is copied before that goes.
    let (listed, message) =
        with_message(|sink| unsafe { llbridge_bitcode_entries(reader.scratch(), &data.into(), &mut entries, sink) });
    if listed { Ok(entries.to_vec()) } else { Err(ReadError { message, position: None }) }
}

unsafe extern "C" {
    fn llbridge_bitcode_entries(scratch: Scratch, data: &Bytes, all: &mut Slice<BitcodeEntry>, message: &Sink) -> bool;
}
