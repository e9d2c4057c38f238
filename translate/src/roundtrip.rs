//! The check that a module survives the trip to MLIR text and back.

use std::path::Path;

use llbridge_ir::{Diagnostic, diff};
use llbridge_llvm_shim::{self as shim, Reader, Stored, with_large_stack};
use similar::{ChangeTag, TextDiff};

use crate::compare::compare_units;
use crate::inkwell::context::Context;
use crate::input::Input;
use crate::{Error, ErrorKind, Format, Result, Translator, Unit, container, watchdog};

const CHANGED: &str = "the round trip changed the module";

impl Translator {
    /// As [`roundtrip`](crate::roundtrip()).
    pub fn roundtrip(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let members = container::open(path, Format::of_path(path).unwrap_or(Format::Ll))?;
        let members = container::with_bitcode(path, members, &*self.on_warning)?;
        members.into_iter().try_for_each(|member| self.roundtrip_input(member.into_input()?))
    }

    /// Both sides go through bitcode, as with `llvm-as` and `llvm-dis`.
    pub(crate) fn roundtrip_input(&self, input: Input) -> Result<()> {
        if input.format == Format::Mlir {
            return Err(input.unwanted());
        }
        let name = input.name.clone();
        let checked = with_large_stack(|| {
            let (before, text) = self.bitcode_and_text(input)?;
            let unit = self.read_unit_bytes(format!("{} (as MLIR)", name.display()), text, Format::Mlir)?;
            let mut after = Vec::new();
            self.write_verified(unit.modules(), Format::Bc, &mut after)?;
            drop(unit);
            if before == after {
                return Ok(());
            }
            let (old_text, new_text) = rayon::join(|| disassemble(before.clone()), || disassemble(after.clone()));
            compare(&old_text?, &new_text?).map_err(|verdict| self.explain([before, after]).unwrap_or(verdict))
        });
        checked.map_err(|error| error.in_file(&name))
    }

    /// The changes between two bitcode files. The verdict is never theirs: what import loses, they cannot show.
    fn explain(&self, bitcode: [Vec<u8>; 2]) -> Option<Error> {
        const LINES_SHOWN: usize = 40;
        let [old, new] = bitcode.map(|bytes| self.read_unit_bytes("<bitcode>", bytes, Format::Bc).ok());
        let report = compare_units([&old?, &new?], &diff::Options::default()).to_string();
        let mut lines: Vec<&str> = report.lines().collect();
        let rest = format!("and {} more lines", lines.len().saturating_sub(LINES_SHOWN));
        if lines.len() > LINES_SHOWN {
            lines.splice(LINES_SHOWN.., [rest.as_str()]);
        }
        let message = format!("{CHANGED}\n{}", lines.join("\n"));
        (!lines.is_empty()).then(|| Error::new(ErrorKind::Mismatch, Diagnostic::error(message)))
    }

    /// An input as bitcode: its own bytes if it is that already.
    #[cfg(feature = "cli")]
    pub(crate) fn bitcode_of(&self, input: Input) -> Result<Vec<u8>> {
        if self.is_unchanged_bitcode(&input) {
            return Ok(input.bytes.to_vec());
        }
        let (name, unit, mut bitcode) = (input.name.clone(), self.read_input(input)?, Vec::new());
        let written = with_large_stack(|| self.write_verified(unit.modules(), Format::Bc, &mut bitcode));
        written.map(|()| bitcode).map_err(|error| error.in_file(&name))
    }

    fn is_unchanged_bitcode(&self, input: &Input) -> bool {
        input.format == Format::Bc && input.is_whole() && !self.strip_debug_info
    }

    fn bitcode_and_text(&self, input: Input) -> Result<(Vec<u8>, Vec<u8>)> {
        let unchanged = self.is_unchanged_bitcode(&input).then(|| input.bytes.to_vec());
        let inputs = input.modules()?;
        let contexts: Vec<Context> = inputs.iter().map(|_| Context::create()).collect();
        let (mut sources, mut modules) = (Vec::new(), Vec::new());
        for (input, context) in inputs.iter().zip(&contexts) {
            let mut llvm = input.parse_llvm(context)?;
            modules.push(self.import_stored(&mut llvm, input.lto)?);
            sources.push((llvm, input.lto));
        }
        let mut text = Vec::new();
        self.write_verified(Unit::new(modules).modules(), Format::Mlir, &mut text)?;
        if let Some(bitcode) = unchanged {
            return Ok((bitcode, text));
        }
        let stored: Vec<Stored<'_>> = sources.iter().map(|(llvm, lto)| Stored::new(llvm, *lto, true)).collect();
        let mut bitcode = Vec::new();
        watchdog::writing(&sources[0].0, || shim::write_bitcode(&stored, &mut bitcode))?;
        Ok((bitcode, text))
    }
}

/// LLVM's text for each module in some bitcode, and lines for what else a compiler or linker acts on.
fn disassemble(bitcode: Vec<u8>) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for entry in shim::bitcode_entries(&bitcode).unwrap_or_default() {
        text.extend(format!("a module with {entry:?}\n").bytes());
    }
    for input in Input::new(Path::new("<bitcode>"), bitcode, Format::Bc)?.modules()? {
        with_large_stack(|| -> Result<()> {
            let context = Context::create();
            let module = input.parse_llvm(&context)?;
            watchdog::writing(&module, || shim::write_text(&module, true, &mut text))?;
            shim::scope(&module, |module, _| add_orders_of_globals(module, &mut text));
            Ok(())
        })?;
    }
    Ok(text)
}

/// LLVM's own writer can shuffle the uses of a global that constants refer to, so only the others count.
fn add_orders_of_globals(module: shim::Module<'_>, text: &mut Vec<u8>) {
    let mut reader = Reader::default();
    for order in reader.use_orders(module).iter().filter(|order| order.owner.is_none() && !order.has_constant_users) {
        let (name, places) = (order.used.name().escape_ascii(), order.order.get());
        text.extend(format!("the uses of @{name} are in the order {places:?}\n").bytes());
    }
}

/// The lines of LLVM's text, without comments, any summary and the orders of constants' uses.
fn stored_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text).chain([text.len()]);
    let lines = ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end]);
    let is_derived = |line: &[u8]| matches!(line, [] | [b';' | b'^', ..]) || line.starts_with(b"uselistorder ");
    lines.filter(move |line| !is_derived(line)).map(|line| {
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
    let mut message = String::from(CHANGED);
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
    fn a_failure_is_shown_as_a_diff() {
        let bitcode = |number: u8| {
            let text = format!("define i8 @f() {{\n ret i8 {number}\n}}");
            crate::write_bytes(&crate::read_bytes(text, Format::Ll).unwrap(), Format::Bc).unwrap()
        };
        let error = Translator::default().explain([bitcode(1), bitcode(2)]).unwrap();
        let hunk = "changed function `f`\n@@ ^bb0 @@\n ^bb0:\n-  llvm.return 1 : i8\n+  llvm.return 2 : i8";
        assert_eq!(error.message(), format!("{CHANGED}\n{hunk}"));
        assert!(Translator::default().explain([bitcode(1), bitcode(1)]).is_none());
    }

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
