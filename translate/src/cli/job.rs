//! One file's way through `import`, `export` or `opt`: read, rewrite, write.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::{Arc, mpsc};

use anyhow::bail;
use llbridge_ir::{Diagnostic, Module};

use super::args::Common;
use super::expect::Expectations;
use super::passes::{Passes, Record};
use super::{report, speed};
use crate::format::is_named_as_object;
use crate::input::Input;
use crate::output::Output;
use crate::translator::say;
use crate::{Error, ErrorKind, Format, Result, Translator, Unit};

/// What to do with each input.
pub(super) struct Job {
    pub(super) translator: Translator,
    pub(super) flags: Common,
    pub(super) passes: Passes,
    /// The formats that the command reads, and those that it writes. The first is the default.
    pub(super) reads: &'static [Format],
    pub(super) writes: &'static [Format],
    pub(super) from: Option<Format>,
    pub(super) emit: Option<Format>,
    pub(super) link: bool,
    pub(super) upstream: bool,
    pub(super) locations: bool,
}

impl Job {
    pub(super) fn new(
        mut translator: Translator,
        flags: Common,
        reads: &'static [Format],
        writes: &'static [Format],
    ) -> Self {
        translator.parse.allow_unregistered = flags.allow_unregistered_dialect;
        translator.print.generic = flags.mlir_print_op_generic;
        Self {
            translator,
            flags,
            passes: Passes::default(),
            reads,
            writes,
            from: None,
            emit: None,
            link: false,
            upstream: false,
            locations: true,
        }
    }

    /// Translates the input that `open` gives to a file, or else to stdout. `Ok(false)` is a failure that has
    /// been reported.
    pub(super) fn run(&self, open: impl FnOnce() -> Result<Input>, output: Option<&Path>) -> anyhow::Result<bool> {
        let format = self.output_format(output)?;
        let input = open()?;
        if self.flags.out_dir.is_none() {
            speed::start_threads_for(&input, &self.flags.resources)?;
        }
        let (name, mut out) = create_output(output, format)?;
        let parts = match self.flags.split_input_file.as_deref() {
            Some(_) if format == Format::Bc => bail!("--split-input-file writes text only, not bitcode"),
            Some(marker) if !marker.is_empty() && input.format != Format::Bc => split(&input, marker),
            _ => vec![input],
        };
        let (mut succeeded, mut record) = (true, Record::default());
        for (index, part) in parts.into_iter().enumerate() {
            if let Some(marker) =
                self.flags.output_split_marker.as_ref().filter(|marker| index > 0 && !marker.is_empty())
            {
                writeln!(out, "{marker}").map_err(|error| Error::io("write", &error).in_file(name))?;
            }
            match self.run_part(part, format, &mut out, &mut record) {
                Ok(passed) => succeeded &= passed,
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error.in_file(name).into()),
                Err(error) => succeeded = report(&error.into()),
            }
        }
        if succeeded {
            self.passes.finish(&record, output)?;
            out.commit()?;
        }
        Ok(succeeded)
    }

    /// Links all the inputs, and translates the result.
    pub(super) fn run_linked(&self, output: Option<&Path>) -> anyhow::Result<()> {
        let (format, translator) = (self.output_format(output)?, &self.translator);
        let paths = self.flags.inputs.iter().map(|path| if path == "-" { Path::new("/dev/stdin") } else { path });
        let inputs = translator.gather(paths, self.from, output)?;
        let (name, mut out) = create_output(output, format)?;
        let (bytes, mut record) = (inputs.iter().map(|input| input.bytes.len()).sum(), Record::default());
        speed::start_threads(self.flags.resources.cores())?;
        self.flags.resources.start_watchdog(bytes);
        let written = if format != Format::Mlir && self.changes_nothing() {
            translator.link_to(inputs, format, &mut out)
        } else {
            let link = |translator: &Translator, inputs| translator.link_to_module(inputs).map(Unit::from);
            let unit = record.timing.time("Parser", || self.read(translator, inputs, link));
            unit.and_then(|unit| self.rewrite_and_write(translator, unit, bytes, format, &mut out, &mut record))
        };
        written.map_err(|error| error.in_file(name))?;
        self.passes.finish(&record, output)?;
        Ok(out.commit()?)
    }

    pub(super) fn output_format(&self, output: Option<&Path>) -> anyhow::Result<Format> {
        let format = self.emit.or(output.and_then(Format::of_output)).unwrap_or(self.writes[0]);
        let extension = format.extension();
        if let Some(object) = output.filter(|&path| format != Format::Bc && is_named_as_object(path)) {
            bail!("{} is named as an object file, which gets bitcode and never .{extension} text", object.display());
        }
        if !self.writes.contains(&format) {
            bail!("this command does not write .{extension} files; `llbridge opt` writes any format");
        }
        if self.upstream && format != Format::Mlir {
            bail!("--upstream applies to MLIR output, not to .{extension}");
        }
        Ok(format)
    }

    /// Translates one module, and checks the messages if the input says which it expects.
    fn run_part(&self, input: Input, format: Format, out: &mut Output<'_>, record: &mut Record) -> Result<bool> {
        let Some(which) = &self.flags.verify_diagnostics else {
            return self.translate(&self.translator_for(&input.name), input, format, out, record).map(|()| true);
        };
        let expectations = Expectations::of(&input)?;
        let (sender, receiver) = mpsc::channel();
        let on_warning = Arc::new(move |warning| drop(sender.send(warning)));
        let error =
            match self.translate(&Translator { on_warning, ..self.translator.clone() }, input, format, out, record) {
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
                outcome => outcome.err().map(Diagnostic::from),
            };
        let complaints = expectations.check(receiver.try_iter().chain(error), which == "all");
        complaints.iter().for_each(say);
        Ok(complaints.is_empty())
    }

    /// Among many files, each warning has to say which it is about.
    fn translator_for(&self, input: &Path) -> Translator {
        let mut translator = self.translator.clone();
        if self.flags.out_dir.is_some() {
            let (name, warn) = (input.to_string_lossy().into_owned(), translator.on_warning);
            translator.on_warning = Arc::new(move |mut warning: Diagnostic| {
                if warning.position.as_ref().is_some_and(|position| position.file != name) {
                    warning.message += &format!(" (in {name})");
                }
                warn(warning.in_file(&name))
            });
        }
        translator
    }

    fn translate(
        &self,
        translator: &Translator,
        input: Input,
        format: Format,
        out: &mut Output<'_>,
        record: &mut Record,
    ) -> Result<()> {
        let (name, bytes) = (input.name.clone(), input.bytes.len());
        let in_input = |error: Error| match error.kind() {
            ErrorKind::Io(_) => error,
            _ => error.in_file(&name),
        };
        if input.format == Format::Mlir && format == Format::Mlir && self.changes_nothing() {
            return speed::reprint(translator, input, out).map_err(in_input);
        }
        self.flags.resources.start_watchdog(bytes);
        if format == Format::Mlir
            && self.passes.is_empty()
            && let Some(only) = speed::worth_overlapping(translator, &input)?
        {
            drop(input);
            let written = if self.changes_nothing() {
                speed::print_beside_verifier(translator, only, out)
            } else {
                let unit = speed::rewrite_beside_verifier(translator, only, |module| self.rewrite(module));
                unit.and_then(|unit| translator.write_last(unit, format, out))
            };
            return written.map_err(in_input);
        }
        let unit = record.timing.time("Parser", || self.read(translator, input, Translator::read_input))?;
        self.rewrite_and_write(translator, unit, bytes, format, out, record).map_err(in_input)
    }

    /// Runs the passes on a unit that was read from so many `bytes`, and writes it.
    fn rewrite_and_write(
        &self,
        translator: &Translator,
        mut unit: Unit,
        bytes: usize,
        format: Format,
        out: &mut Output<'_>,
        record: &mut Record,
    ) -> Result<()> {
        /// Passes can grow a module, so its ops count towards its size too.
        const BYTES_PER_OP: usize = 8;
        if self.upstream && unit.is_split() {
            let message = "MLIR 22 cannot express a split LTO unit; compile without -flto=thin";
            return Err(Diagnostic::error(message).into());
        }
        for module in unit.modules_mut() {
            self.passes.run(translator, module, format, record)?;
            if format != Format::Mlir {
                translator.make_explicit(module)?;
            }
            translator.warn(self.rewrite(module)?);
        }
        let ops: usize = unit.modules().iter().map(Module::size).sum();
        self.flags.resources.start_watchdog(bytes + BYTES_PER_OP * ops);
        record.timing.time("Output", || translator.write_last(unit, format, out))
    }

    fn changes_nothing(&self) -> bool {
        self.passes.is_empty() && !self.upstream && self.locations
    }

    /// Reads an input. Debug info that a later pass is to strip need not be valid.
    fn read<I: Clone>(
        &self,
        translator: &Translator,
        input: I,
        read: impl Fn(&Translator, I) -> Result<Unit>,
    ) -> Result<Unit> {
        let again = self.passes.strips().then(|| input.clone());
        match (read(translator, input), again) {
            (Err(error), Some(input)) if error.kind() == ErrorKind::DebugInfo => {
                read(&Translator { strip_debug_info: true, ..translator.clone() }, input)
            }
            (outcome, _) => outcome,
        }
    }

    /// Does what the flags ask of MLIR text, and gives the warnings.
    fn rewrite(&self, module: &mut Module) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        if self.upstream {
            if let Some(adapted) = llbridge_ir::versions::adapt_for_mlir(module)? {
                (*module, warnings) = (adapted.module, adapted.warnings);
            }
            warnings.extend(llbridge_ir::upstream::to_upstream(module)?);
        }
        if !self.locations {
            module.clear_locations();
        }
        Ok(warnings)
    }
}

/// Starts on a file, or else on stdout, and gives what messages call it.
fn create_output(path: Option<&Path>, format: Format) -> anyhow::Result<(&Path, Output<'_>)> {
    let name = path.unwrap_or(Path::new("<stdout>"));
    let output = match path {
        Some(path) => Output::create(path)?,
        None if format == Format::Bc && io::stdout().is_terminal() => {
            bail!("bitcode is not for a terminal; name a file with -o, or use --emit ll")
        }
        None => Output::in_place(name, File::from(io::stdout().as_fd().try_clone_to_owned()?)),
    };
    Ok((name, output))
}

/// The parts of a text between the markers, each knowing the line that it starts on.
fn split(input: &Input, marker: &str) -> Vec<Input> {
    let ends = memchr::memmem::find_iter(&input.bytes, marker).chain([input.bytes.len()]);
    let (mut start, mut first_line) = (0, 1);
    let part = |end: usize| {
        let part = input.part(start..end, first_line);
        first_line += memchr::memchr_iter(b'\n', &part.bytes).count();
        // What follows a marker on its line, such as more dashes, is still a comment.
        let rest = &input.bytes[end..];
        start = end + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        part
    };
    let mut parts: Vec<usize> = ends.collect();
    parts.dedup_by(|later, earlier| *later < input.bytes.len() && !input.bytes[*earlier..*later].contains(&b'\n'));
    parts.into_iter().map(part).collect()
}
