//! The three formats, and how to tell them from each other and from other files.

use std::path::Path;

use llbridge_ir::Diagnostic;
use llbridge_llvm_shim::is_bitcode;

use crate::{Error, ErrorKind, Result};

/// A way to store a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    #[doc = "MLIR text"]
    Mlir,
    #[doc = "LLVM's text"]
    Ll,
    #[doc = "LLVM's bitcode"]
    Bc,
}

const CUT_OFF: &str = "this object file is truncated or corrupt";
const UTF16: &str = "this text is UTF-16; convert it with `iconv -f UTF-16 -t UTF-8 IN >OUT`";

/// Files that get passed by mistake, by their first bytes. A whole object does not get this far.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"ML\xEFR", "this is MLIR bytecode; turn it into text with `mlir-opt --mlir-print-debuginfo IN -o OUT.mlir`"),
    (b"\x7FELF", CUT_OFF),
    (b"\xCF\xFA\xED\xFE", CUT_OFF),
    (b"\x64\x86", CUT_OFF),
    (b"\0asm", CUT_OFF),
    (b"\xFF\xFE", UTF16),
    (b"\xFE\xFF", UTF16),
];

/// How the first line of code starts in one text format and never in the other.
const OPENINGS: [(Format, &[&str]); 2] = [
    (Format::Mlir, &["//", "module {", "module @", "module attributes", "llvm.", "func.", "\"", "#"]),
    (Format::Ll, &[";", "source_filename", "target ", "define ", "declare ", "module asm", "@", "$"]),
];

/// Whether a path has the extension of an object file.
pub(crate) fn is_named_as_object(path: &Path) -> bool {
    has_extension(path, &["o", "obj"])
}

/// Whether a path has the extension of an object file or an archive.
pub(crate) fn is_named_as_container(path: &Path) -> bool {
    is_named_as_object(path) || has_extension(path, &["a", "lib", "rlib"])
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

impl Format {
    pub(crate) const ALL: &[Self] = &[Self::Mlir, Self::Ll, Self::Bc];

    /// The usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        ["mlir", "ll", "bc"][self as usize]
    }

    /// The format that a path's extension names, in either case.
    ///
    /// ```
    /// assert_eq!(llbridge::Format::of_path("APP.BC"), Some(llbridge::Format::Bc));
    /// ```
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?;
        [Self::Mlir, Self::Ll, Self::Bc].into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The same for a file that is to be written. Tools take a `.o` or `.obj` file for bitcode, never for text.
    pub(crate) fn of_output(path: &Path) -> Option<Self> {
        if is_named_as_object(path) { Some(Self::Bc) } else { Self::of_path(path) }
    }

    /// The format of `bytes`, which are said to be in `self`. LLVM's own tools go by the first
    /// bytes whatever a file is called, so bitcode may hide behind any name, and text behind `.bc`.
    pub(crate) fn confirm(self, bytes: &[u8]) -> Result<Self> {
        let refuse = |message| Err(Error::new(ErrorKind::Format, Diagnostic::error(message)));
        if is_bitcode(bytes) {
            return Ok(Self::Bc);
        }
        if let Some(&(_, message)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            return refuse(message);
        }
        match self {
            Self::Bc if Self::of_text(bytes) == Some(Self::Ll) => Ok(Self::Ll),
            Self::Bc => refuse("this is not bitcode, or its start is corrupt or cut off"),
            text => Ok(text),
        }
    }

    /// The format that a text looks like.
    pub(crate) fn of_text(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii_start();
        let opens = |openings: &[&str]| openings.iter().any(|opening| text.starts_with(opening.as_bytes()));
        OPENINGS.iter().find(|(_, openings)| opens(openings)).map(|&(format, _)| format)
    }

    /// What to do with a file that is in this format, when another was expected.
    pub(crate) fn advice(self) -> &'static str {
        [
            "this is MLIR text, which `llbridge export` and `llbridge opt --from mlir` read",
            "this is LLVM IR, which `llbridge import` and `llbridge opt --from ll` read",
            "this is LLVM bitcode, which `llbridge import` and `llbridge opt` read",
        ][self as usize]
    }
}
