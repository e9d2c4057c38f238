//! The check that a module survives the trip to MLIR text and back.

use std::path::Path;

use llbridge_ir::Diagnostic;
use llbridge_llvm_shim::{self as shim, with_large_stack};

use similar::{ChangeTag, TextDiff};

use crate::inkwell::{self, context::Context};
use crate::read::Input;
use crate::{Error, ErrorKind, Format, Result, Translator, watchdog};

impl Translator {
    /// As [`roundtrip`](crate::roundtrip()).
    pub fn roundtrip(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.roundtrip_input(Input::open(path, Format::of_path(path).unwrap_or(Format::Ll))?)
    }

    /// Both sides go through bitcode, as with `llvm-as` and `llvm-dis`.
    pub(crate) fn roundtrip_input(&self, input: Input<'_>) -> Result<()> {
        if input.format == Format::Mlir {
            return Err(input.unwanted());
        }
        let name = input.name;
        let checked = with_large_stack(|| {
            let (before, text) = self.bitcode_and_text(input)?;
            let module = self.read_bytes(format!("{} (as MLIR)", name.display()), text, Format::Mlir)?;
            let mut after = Vec::new();
            self.write_verified(&module, Format::Bc, &mut after)?;
            drop(module);
            if before == after {
                return Ok(());
            }
            let (before, after) = rayon::join(|| disassemble(before), || disassemble(after));
            compare(&before?, &after?)
        });
        checked.map_err(|error| error.in_file(name))
    }

    fn bitcode_and_text(&self, input: Input<'_>) -> Result<(Vec<u8>, Vec<u8>)> {
        let context = Context::create();
        let mut llvm = input.parse_llvm(&context)?;
        let mut text = Vec::new();
        self.write_verified(&self.import_owned(&mut llvm)?, Format::Mlir, &mut text)?;
        let is_unchanged_bitcode = input.format == Format::Bc && !self.strip_debug_info;
        Ok((if is_unchanged_bitcode { input.bytes.to_vec() } else { written(&llvm, shim::Format::Bitcode)? }, text))
    }
}

fn written(module: &inkwell::module::Module<'_>, format: shim::Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    watchdog::writing(module, || shim::write(module, format, &mut bytes))
        .map_err(|error| Error::io("write", &error))?;
    Ok(bytes)
}

fn disassemble(bitcode: Vec<u8>) -> Result<Vec<u8>> {
    with_large_stack(|| {
        let context = Context::create();
        let module = Input::new(Path::new("<bitcode>"), bitcode, Format::Bc)?.parse_llvm(&context)?;
        written(&module, shim::Format::Text)
    })
}

/// The lines of LLVM's text, without what it derives rather than stores: comments, which show use-list
/// order, and the ThinLTO summary.
fn stored_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text).chain([text.len()]);
    let lines = ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end]);
    lines.filter(|line| !matches!(line, [] | [b';' | b'^', ..])).map(|line| {
        let is_comment = |&at: &usize| line[at..].starts_with(b"; preds = ") || line[at..] == *b"; No predecessors!";
        // A quote in a name is escaped, so an odd number of them means that the `;` is in one.
        let is_unquoted = |&at: &usize| memchr::memchr_iter(b'"', &line[..at]).count().is_multiple_of(2);
        let comment = memchr::memchr_iter(b';', line).filter(is_comment).find(is_unquoted);
        comment.map_or(line, |at| line[..at].trim_ascii_end())
    })
}

fn compare(before: &[u8], after: &[u8]) -> Result<()> {
    /// One change renumbers all that follows, so only the lines near the first are worth a diff.
    const LINES_COMPARED: usize = 40;
    const LINES_SHOWN: usize = 8;
    const COLUMNS_SHOWN: usize = 300;
    if before == after || stored_lines(before).eq(stored_lines(after)) {
        return Ok(());
    }
    let same = stored_lines(before).zip(stored_lines(after)).take_while(|(old, new)| old == new).count();
    let [old, new]: [String; 2] = [before, after].map(|text| {
        stored_lines(text).skip(same).take(LINES_COMPARED).map(|line| String::from_utf8_lossy(line) + "\n").collect()
    });
    let mut message = String::from("the round trip changed the module");
    let diff = TextDiff::from_lines(&old, &new);
    for tag in [ChangeTag::Delete, ChangeTag::Insert] {
        for change in diff.iter_all_changes().filter(|change| change.tag() == tag).take(LINES_SHOWN / 2) {
            message += &format!("\n{tag} {:.COLUMNS_SHOWN$}", change.value().trim_end());
        }
    }
    Err(Error::new(ErrorKind::Mismatch, Diagnostic::error(message)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_derived_text_may_differ() {
        let before = b"; ModuleID = 'a'\n\nnext:    ; preds = %a, %b\n  ret i8 1\n^0 = module: ()\n";
        assert!(compare(before, b"next:    ; preds = %b, %a\n  ret i8 1\n").is_ok());
        let error = compare(before, b"next:\n  ret i8 2\n").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Mismatch);
        assert_eq!(error.message(), "the round trip changed the module\n-   ret i8 1\n+   ret i8 2");
        assert!(compare(before, b"next:\n").is_err());
        assert!(compare(b"@s = constant c\"a ; preds = b\"\n", b"@s = constant c\"a ; preds = c\"\n").is_err());
    }
}
