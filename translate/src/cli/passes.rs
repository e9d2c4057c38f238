//! The flags of `opt` for passes and remarks, and running those passes on an input.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, ValueEnum};
use llbridge_ir::pass::{Pass, PassManager, PassRegistry, Reports, Timing};
use llbridge_ir::passes::StripDebugInfo;
use llbridge_ir::text::PrintOptions;
use llbridge_ir::{Diagnostic, Module};

use super::args::Common;
use crate::output::Output;
use crate::remarks::{self, DiagnosticStreamer, Remark, RemarkEngine, RemarkFormat, RemarkKind, RemarkPolicy};
use crate::translator::say;
use crate::{Error, Format, Result, Translator};

const PASSES: &str = "Passes, which run in the order given";
const RUNNING: &str = "Running passes";
const REMARKS: &str = "Remarks";

#[derive(Args, Default)]
struct Flags {
    /// The passes as text, such as 'builtin.module(llvm.func(a{key=value}),b)'
    #[arg(short, long, value_name = "PIPELINE", help_heading = RUNNING)]
    pass_pipeline: Option<String>,
    /// Write llbridge's format, even of text that came in with MLIR's meaning
    #[arg(long, conflicts_with = "upstream")]
    no_upstream: bool,
    /// Verify after each pass, or only after the last [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true",
          value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true,
          help_heading = RUNNING, hide_short_help = true)]
    verify_each: Option<bool>,
    /// Report the time of each step, on stderr
    #[arg(long, help_heading = RUNNING)]
    mlir_timing: bool,
    /// Print the module after each pass, on stderr
    #[arg(long, help_heading = RUNNING)]
    mlir_print_ir_after_all: bool,
    /// Print what each pass changed, on stderr
    #[arg(long, help_heading = RUNNING)]
    print_changed: bool,
    /// Report remarks whose category matches; `help opt` has a filter for each kind
    #[arg(long, value_name = "REGEX", help_heading = REMARKS)]
    remarks_filter: Option<String>,
    /// The same for what was done
    #[arg(long, value_name = "REGEX", help_heading = REMARKS, hide_short_help = true)]
    remarks_filter_passed: Option<String>,
    /// The same for what was not worth doing
    #[arg(long, value_name = "REGEX", help_heading = REMARKS, hide_short_help = true)]
    remarks_filter_missed: Option<String>,
    /// The same for what could not be done
    #[arg(long, value_name = "REGEX", help_heading = REMARKS, hide_short_help = true)]
    remarks_filter_failed: Option<String>,
    /// The same for facts found on the way
    #[arg(long, value_name = "REGEX", help_heading = REMARKS, hide_short_help = true)]
    remarks_filter_analyse: Option<String>,
    /// How to report them [default: by the file's extension, else emitRemark]
    #[arg(long, value_name = "FORMAT", help_heading = REMARKS)]
    remark_format: Option<FormatFlag>,
    /// Where to write YAML or bitstream [default: mlir-remarks.FORMAT]
    #[arg(long, value_name = "FILE", help_heading = REMARKS, conflicts_with = "out_dir")]
    remarks_output_file: Option<PathBuf>,
    /// Report all remarks, or only the last of those that repeat [default: all]
    #[arg(long, value_name = "POLICY", value_parser = ["all", "final"], help_heading = REMARKS, hide_short_help = true)]
    remark_policy: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatFlag {
    #[value(name = "emitRemark")]
    Messages,
    Yaml,
    Bitstream,
}

/// Adds the flags here, and one for each pass, to the `opt` command.
pub(super) fn add_flags(opt: clap::Command, registry: &PassRegistry) -> clap::Command {
    let flags = registry.passes().iter().map(|pass| {
        let flag = Arg::new(pass.name).long(pass.name).help(pass.summary).help_heading(PASSES).value_name("OPTIONS");
        let flag = flag.action(ArgAction::Append).num_args(0..=1).require_equals(true).default_missing_value("");
        // Messages advise this one, so it goes with a pipeline too, and runs ahead of it.
        if pass.name == StripDebugInfo::NAME { flag } else { flag.conflicts_with("pass_pipeline") }
    });
    Flags::augment_args(opt.args(flags))
}

/// The passes that the command line names, and what it asks to be told of them.
#[derive(Default)]
pub(super) struct Passes {
    manager: PassManager,
    flags: Flags,
    beside_outputs: bool,
    strips: bool,
}

/// What is kept over all parts of one input.
#[derive(Default)]
pub(super) struct Record {
    pub(super) timing: Timing,
    remarks: Vec<Remark>,
}

impl Passes {
    pub(super) fn new(matches: &ArgMatches, registry: &PassRegistry, common: &Common) -> anyhow::Result<Self> {
        let (flags, mut manager) = (Flags::from_arg_matches(matches)?, PassManager::default());
        let plain = |error: Diagnostic| anyhow!(error.message);
        let mut named = Vec::new();
        for name in registry.passes().iter().map(|pass| pass.name) {
            let (places, options) = (matches.indices_of(name), matches.get_many::<String>(name));
            named.extend(
                places
                    .into_iter()
                    .flatten()
                    .zip(options.into_iter().flatten())
                    .map(|(at, options)| (at, name, options)),
            );
        }
        named.sort();
        let strips = named.iter().any(|&(_, name, _)| name == StripDebugInfo::NAME);
        for (_, name, options) in named {
            manager.add_named(registry, name, options).map_err(plain)?;
        }
        if let Some(pipeline) = &flags.pass_pipeline {
            manager.add_pipeline(registry, pipeline).map_err(plain)?;
        }
        manager.verify_each = flags.verify_each.unwrap_or(true);
        manager.print_after_all =
            flags.mlir_print_ir_after_all.then_some(PrintOptions { generic: common.mlir_print_op_generic });
        manager.print_changed = flags.print_changed.then(|| super::diff::style(console::colors_enabled_stderr()));
        if flags.remark_format == Some(FormatFlag::Messages) && flags.remarks_output_file.is_some() {
            bail!("--remarks-output-file needs --remark-format=yaml or bitstream");
        }
        flags.engine().map_err(plain)?;
        Ok(Self { manager, flags, beside_outputs: common.out_dir.is_some(), strips })
    }

    /// Whether there is nothing to run or to time.
    pub(super) fn is_empty(&self) -> bool {
        self.manager.is_empty() && !self.flags.mlir_timing && !self.flags.no_upstream
    }

    /// Whether `--strip-debuginfo` is among the flags.
    pub(super) fn strips(&self) -> bool {
        self.strips
    }

    /// Whether no pass will see debug info, which can then be dropped before it is verified.
    pub(super) fn strips_first(&self) -> bool {
        self.manager.starts_with(StripDebugInfo::NAME) && !self.flags.print_changed
    }

    /// Runs the passes on a module that is to be written in `format`.
    pub(super) fn run(
        &self,
        translator: &Translator,
        module: &mut Module,
        format: Format,
        record: &mut Record,
    ) -> Result<()> {
        if self.flags.no_upstream {
            translator.make_explicit(module)?;
        }
        let (on_warning, mut remarks) = (&*translator.on_warning, self.flags.engine()?);
        match self.flags.file_format() {
            Some(_) => remarks.add_streamer(&mut record.remarks),
            None => remarks.add_streamer(DiagnosticStreamer(on_warning)),
        };
        let timing = std::mem::take(&mut record.timing);
        let text = Box::new(std::io::BufWriter::new(std::io::stderr()));
        let mut reports = Reports { remarks, text, on_warning: Box::new(on_warning), timing };
        let outcome = match format {
            Format::Mlir => self.manager.run_keeping_meaning(module, &mut reports),
            _ => self.manager.run_with(module, &mut reports),
        };
        record.timing = reports.timing;
        Ok(outcome.and(reports.remarks.finish())?)
    }

    /// Writes the remarks file and the timing, once all parts of the input for `output` are done.
    pub(super) fn finish(&self, record: &Record, output: Option<&Path>) -> Result<()> {
        if self.flags.mlir_timing {
            say(&record.timing);
        }
        let Some((format, extension)) = self.flags.file_format() else { return Ok(()) };
        let stem = output.filter(|_| self.beside_outputs).unwrap_or(Path::new("mlir-remarks"));
        let path = self.flags.remarks_output_file.clone().unwrap_or_else(|| stem.with_added_extension(extension));
        let mut out = Output::create(&path)?;
        let written = remarks::write(&record.remarks, format, &mut out).and_then(|()| out.flush());
        written.map_err(|error| Error::io("write", &error).in_file(&path))?;
        out.commit()
    }
}

impl Flags {
    fn engine<'a>(&self) -> Result<RemarkEngine<'a>, Diagnostic> {
        let mut engine = RemarkEngine::default();
        let own = [
            &self.remarks_filter_passed,
            &self.remarks_filter_missed,
            &self.remarks_filter_failed,
            &self.remarks_filter_analyse,
        ];
        for (kind, own) in RemarkKind::ALL.into_iter().zip(own) {
            for pattern in self.remarks_filter.iter().chain(own) {
                engine.enable(kind, pattern)?;
            }
        }
        if self.remark_policy.as_deref() == Some("final") {
            engine.policy = RemarkPolicy::Final;
        }
        Ok(engine)
    }

    /// The format of the remarks file and its extension, if there is to be a file.
    fn file_format(&self) -> Option<(RemarkFormat, &'static str)> {
        let is_bitstream = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "bitstream");
        match (self.remark_format, self.remarks_output_file.as_ref().map(is_bitstream)) {
            (Some(FormatFlag::Bitstream), _) | (None, Some(true)) => Some((RemarkFormat::Bitstream, "bitstream")),
            (Some(FormatFlag::Yaml), _) | (None, Some(false)) => Some((RemarkFormat::Yaml, "yaml")),
            (Some(FormatFlag::Messages), _) | (None, None) => None,
        }
    }
}
