//! The `llbridge` program as a library, for building one that knows your dialects and passes.
//!
//! ```no_run
//! llbridge::cli::Program::new().run()
//! ```

mod args;
mod batch;
mod diff;
mod expect;
mod inputs;
mod job;
mod passes;
mod records;
mod speed;
mod via;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::{ArgAction, FromArgMatches, Subcommand};
use llbridge_ir::Dialect;
use llbridge_ir::pass::{Pass, PassRegistry};
use llbridge_llvm_shim::Failure;
use llbridge_process as process;

use self::args::{Command, Common};
use self::job::Job;
use self::passes::Passes;
use crate::translator::say;
use crate::{ErrorKind, Format, Translator};

/// The command line, with any additions.
#[derive(Default)]
#[must_use]
pub struct Program {
    translator: Translator,
    passes: PassRegistry,
}

impl Program {
    /// The stock program.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets MLIR text use the ops of one more dialect.
    pub fn dialect<D: Dialect>(mut self) -> Self {
        self.translator.parse.dialects = self.translator.parse.dialects.with::<D>();
        self
    }

    /// Gives `opt` one more pass, as a flag and in `--pass-pipeline`.
    pub fn pass<P: Pass + Default>(mut self) -> Self {
        self.passes = self.passes.with::<P>();
        self
    }

    /// Does what the process's arguments say, and ends the process with status 0 or 1, or for `diff` also 2.
    ///
    /// Call it first thing in `main`. It takes over fatal signals and panics, and for many files it
    /// starts this same executable again as its workers.
    pub fn run(self) -> ! {
        process::install();
        llbridge_llvm_shim::on_failure(|failure| match failure {
            Failure::OutOfMemory => process::out_of_memory(),
            Failure::Fatal(reason) => process::crashed(format_args!("LLVM gave up on this module: {reason}")),
        });
        let succeeded = self.dispatch().unwrap_or_else(|error| report(&error));
        let _ = io::stdout().flush();
        process::exit(succeeded)
    }

    fn command_line(&self) -> clap::Command {
        let (major, minor, patch) = crate::llvm_version();
        Command::augment_subcommands(clap::Command::new("llbridge"))
            .mut_subcommand("opt", |opt| passes::add_flags(opt, &self.passes))
            .about("A lossless bridge between LLVM modules and an MLIR-style IR")
            .version(format!("{} (LLVM {major}.{minor}.{patch})", env!("CARGO_PKG_VERSION")))
            .after_help("In place of mlir-translate:\n  llbridge --import-llvm|--mlir-to-llvmir [IN] [-o OUT]")
            .disable_help_flag(true)
            .arg(clap::arg!(-h --help "Print help; `help COMMAND` has more").action(ArgAction::HelpShort).global(true))
            .args_override_self(true)
            .subcommand_required(true)
            .arg_required_else_help(true)
    }

    fn dispatch(self) -> anyhow::Result<bool> {
        let mut command_line = self.command_line();
        let words = args::normalise(&command_line, std::env::args_os().collect());
        // A worker's status is for its parent, to which 1 means that it has said why.
        if words.get(1).is_some_and(|command| command == "diff") && process::workers::threads_of_worker().is_none() {
            process::set_failure_status(diff::TROUBLE);
        }
        let matches = match command_line.try_get_matches_from_mut(words) {
            Ok(matches) => matches,
            Err(usage) => return Ok(usage.print().is_ok() && !usage.use_stderr()),
        };
        let mut translator = self.translator;
        translator.keep_implicit = true;
        let job = match Command::from_arg_matches(&matches)? {
            Command::Import { common, upstream, strip_debuginfo } => {
                translator.strip_debug_info = strip_debuginfo;
                Job { upstream, ..Job::new(translator, common, Format::LLVM, &[Format::Mlir]) }
            }
            Command::Export { common, emit, strip_debuginfo } => {
                translator.strip_debug_info = strip_debuginfo;
                let emit = emit.map(|emit| if emit == "bc" { Format::Bc } else { Format::Ll });
                Job { emit, ..Job::new(translator, common, &[Format::Mlir], Format::LLVM) }
            }
            Command::Opt { mut common, link, from, emit, upstream } => {
                common.repeat_split_marker();
                let passes = Passes::new(matches.subcommand_matches("opt").unwrap_or(&matches), &self.passes, &common)?;
                translator.strip_debug_info = passes.strips_first();
                Job { passes, link, from, emit, upstream, ..Job::new(translator, common, Format::ALL, Format::ALL) }
            }
            Command::ImportLlvm { common, strip_debuginfo } => {
                translator.strip_debug_info = strip_debuginfo;
                Job {
                    from: Some(Format::Ll),
                    emit: Some(Format::Mlir),
                    upstream: true,
                    locations: common.mlir_print_debuginfo,
                    ..Job::new(translator, common, Format::LLVM, &[Format::Mlir])
                }
            }
            Command::MlirToLlvmir { common, strip_debuginfo } => {
                translator.strip_debug_info = strip_debuginfo;
                Job {
                    from: Some(Format::Mlir),
                    emit: Some(Format::Ll),
                    ..Job::new(translator, common, &[Format::Mlir], Format::LLVM)
                }
            }
            Command::Roundtrip { paths, strip_debuginfo, resources, tool } => {
                translator.strip_debug_info = strip_debuginfo;
                return match &tool.via {
                    Some(command) => via::run(&translator, &paths, command, &tool, &resources),
                    None => batch::roundtrip(&translator, &paths, &resources),
                };
            }
            Command::Diff(flags) => process::exit_with(diff::run(translator, &flags)?),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command_line, "llbridge", &mut script);
                return Ok(io::stdout().write_all(&script).is_ok());
            }
        };
        translate(job)
    }
}

fn translate(mut job: Job) -> anyhow::Result<bool> {
    let Common { inputs, output, out_dir, .. } = &job.flags;
    if let Some(folder) = out_dir {
        return batch::translate(&job, folder);
    }
    if inputs.len() > 1 && !job.link {
        bail!("several inputs need --out-dir, or `llbridge opt --link`; to name one output, use -o");
    }

    job.translator.skip_teardown = job.flags.split_input_file.is_none();
    if job.link {
        return job.run_linked(named(output.as_ref())).map(|()| true);
    }
    job.run(|| inputs::open(named(inputs.first()), job.from, job.reads), named(output.as_ref()))
}

/// The path of a file, or `None` for a standard stream.
fn named(path: Option<&PathBuf>) -> Option<&Path> {
    path.map(PathBuf::as_path).filter(|&path| path != "-")
}

/// Prints an error, and gives the outcome of the job that it ended.
fn report(error: &anyhow::Error) -> bool {
    let ours = error.downcast_ref::<crate::Error>();
    let kind = ours.map(crate::Error::kind).or(error.downcast_ref().map(io::Error::kind).map(ErrorKind::Io));
    match ours {
        // The reader has seen all that it wanted, as `head` does.
        _ if kind == Some(ErrorKind::Io(io::ErrorKind::BrokenPipe)) => {}
        Some(error) => say(error),
        None => say(format_args!("llbridge: error: {error:#}")),
    }
    false
}

impl Format {
    const LLVM: &[Self] = &[Self::Ll, Self::Bc];
}
