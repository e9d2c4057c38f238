//! One file's way through `import`, `export` or `opt`: read, rewrite, write.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::{Arc, mpsc};

use anyhow::bail;
use llbridge_ir::{Diagnostic, Module};
use llbridge_llvm_shim::guard;

use super::args::Common;
use super::expect::Expectations;
use super::passes::{Passes, Record};
use super::report;
use super::watchdog::{EXPORTING, READING, Watchdog};
use crate::output::Output;
use crate::read::Input;
use crate::translator::say;
use crate::{Error, ErrorKind, Format, Result, Translator};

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
            upstream: false,
            locations: true,
        }
    }

    /// Translates one file to another; `None` is stdin or stdout. `Ok(false)` is a failure that has
    /// been reported.
    pub(super) fn run(&self, input: Option<&Path>, output: Option<&Path>) -> anyhow::Result<bool> {
        let format = self.output_format(output)?;
        let input = self.open(input)?;
        Watchdog::blame(&input);
        if self.flags.out_dir.is_none() {
            self.flags.resources.start_threads(input.bytes.len())?;
        }
        let name = output.unwrap_or(Path::new("<stdout>"));
        let mut out = match output {
            Some(path) => Output::create(path)?,
            None if format == Format::Bc && io::stdout().is_terminal() => {
                bail!("bitcode is not for a terminal; name a file with -o, or use --emit ll")
            }
            None => Output::in_place(name, File::from(io::stdout().as_fd().try_clone_to_owned()?)),
        };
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

    pub(super) fn output_format(&self, output: Option<&Path>) -> anyhow::Result<Format> {
        let format = self.emit.or(output.and_then(Format::of_path)).unwrap_or(self.writes[0]);
        let extension = format.extension();
        if !self.writes.contains(&format) {
            bail!("this command does not write .{extension} files; `llbridge opt` writes any format");
        }
        if self.upstream && format != Format::Mlir {
            bail!("--upstream applies to MLIR output, not to .{extension}");
        }
        Ok(format)
    }

    fn open<'a>(&self, path: Option<&'a Path>) -> Result<Input<'a>> {
        let claimed = self.from.or(path.and_then(Format::of_path)).unwrap_or(self.reads[0]);
        let input = match path {
            Some(path) => Input::open(path, claimed)?,
            None => {
                let (name, mut bytes) = (Path::new("<stdin>"), Vec::new());
                io::stdin().read_to_end(&mut bytes).map_err(|error| Error::io("read", &error).in_file(name))?;
                Input::new(name, bytes, claimed)?
            }
        };
        if self.reads.contains(&input.format) { Ok(input) } else { Err(input.unwanted()) }
    }

    /// Translates one module, and checks the messages if the input says which it expects.
    fn run_part(&self, input: Input<'_>, format: Format, out: &mut Output<'_>, record: &mut Record) -> Result<bool> {
        let Some(which) = &self.flags.verify_diagnostics else {
            return self.translate(&self.translator, input, format, out, record).map(|()| true);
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

    fn translate(
        &self,
        translator: &Translator,
        input: Input<'_>,
        format: Format,
        out: &mut Output<'_>,
        record: &mut Record,
    ) -> Result<()> {
        /// Passes can grow a module, so its ops count towards its size too.
        const BYTES_PER_OP: usize = 8;
        let (name, bytes, watchdog) = (input.name, input.bytes.len(), self.flags.resources.watchdog());
        let in_input = |error: Error| match error.kind() {
            ErrorKind::Io(_) => error,
            _ => error.in_file(name),
        };
        let is_large = bytes >= if input.format == Format::Bc { 150_000 } else { 1_000_000 };
        if is_large {
            guard::use_huge_pages();
        }
        let verify_aside = is_large && self.can_verify_aside();
        let watch = watchdog.watch(input.format, bytes, READING);
        let translator = &Translator { verify_aside, ..translator.clone() };
        let only_prints = format == Format::Mlir && self.passes.is_empty() && !self.upstream && self.locations;
        if only_prints && (input.format == Format::Mlir || out.can_be_discarded()) {
            return print_while_verifying(translator, input, out).map_err(in_input);
        }
        let mut module = record.timing.time("Parser", || translator.read_input(input))?;
        drop(watch);
        self.passes.run(translator, &mut module, record).map_err(in_input)?;
        self.rewrite(translator, &mut module, format).map_err(in_input)?;
        let watch = watchdog.watch(format, bytes + BYTES_PER_OP * module.size(), EXPORTING);
        let write = || match format != Format::Mlir && verify_aside && !out.can_be_discarded() {
            true => write_once_verified(translator, &module, format, out),
            false => translator.write_verified(&module, format, out),
        };
        record.timing.time("Output", write).map_err(in_input)?;
        drop(watch);
        translator.dispose(module);
        Ok(())
    }

    /// Whether a core is to spare for a second process.
    fn can_verify_aside(&self) -> bool {
        self.flags.out_dir.is_none() && self.flags.verify_diagnostics.is_none() && rayon::current_num_threads() > 1
    }

    fn rewrite(&self, translator: &Translator, module: &mut Module, format: Format) -> Result<()> {
        if format != Format::Mlir {
            translator.make_explicit(module)?;
        }
        if self.upstream {
            translator.warn(llbridge_ir::upstream::to_upstream(module)?);
        }
        if !self.locations {
            module.clear_locations();
        }
        Ok(())
    }
}

/// Reads a module and prints it as it is. The printer takes any module, so it need not wait for a verifier.
fn print_while_verifying(translator: &Translator, input: Input<'_>, out: &mut Output<'_>) -> Result<()> {
    if input.format == Format::Mlir {
        let module = translator.parse_mlir(input)?;
        return translator.write_to(&module, Format::Mlir, out).map(|()| translator.dispose(module));
    }
    translator.read_llvm_then(input, |module| {
        translator.write_verified(&module, Format::Mlir, out).map(|()| translator.dispose(module))
    })
}

/// Holds the output back until LLVM's verifier, which runs beside its writer, has passed the module.
fn write_once_verified(translator: &Translator, module: &Module, format: Format, out: &mut Output<'_>) -> Result<()> {
    let mut bytes = Vec::new();
    translator.write_verified(module, format, &mut bytes)?;
    out.write_all(&bytes).map_err(|error| Error::io("write", &error))
}

/// The parts of a text between the markers, each knowing the line that it starts on.
fn split<'a>(input: &Input<'a>, marker: &str) -> Vec<Input<'a>> {
    let ends = memchr::memmem::find_iter(&input.bytes, marker).chain([input.bytes.len()]);
    let (mut start, mut first_line) = (0, 1);
    let part = |end: usize| {
        let part = Input { bytes: input.bytes[start..end].to_vec().into(), first_line, ..*input };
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
