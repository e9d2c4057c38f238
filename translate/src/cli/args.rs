//! The commands and their flags, in our spelling and in that of MLIR's tools.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::Format;

const SPLIT_MARKER: &str = "// -----";
const STAND_INS: [&str; 2] = ["--import-llvm", "--mlir-to-llvmir"];
const TESTING: &str = "As in MLIR's tools";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Translate LLVM IR (.ll or .bc) to MLIR text
    Import {
        #[command(flatten)]
        common: Common,
        /// Write only what MLIR 22 reads, and report what that costs
        #[arg(long)]
        upstream: bool,
        /// Drop debug info, valid or not
        #[arg(long)]
        strip_debuginfo: bool,
    },
    /// Translate MLIR text to LLVM IR (.ll or .bc)
    Export {
        #[command(flatten)]
        common: Common,
        /// Output format [default: by extension, else ll]
        #[arg(long, value_name = "FORMAT", value_parser = ["ll", "bc"])]
        emit: Option<String>,
        /// Drop debug info, valid or not
        #[arg(long)]
        strip_debuginfo: bool,
    },
    /// Read any format, run passes, write any format
    Opt {
        #[command(flatten)]
        common: Common,
        /// Link all inputs into one module first: files, folders and every member of an archive
        #[arg(long, requires = "inputs", conflicts_with_all = ["out_dir", "split_input_file", "verify_diagnostics"])]
        link: bool,
        /// Input format [default: by extension, else mlir]
        #[arg(long, value_name = "FORMAT")]
        from: Option<Format>,
        /// Output format [default: by extension, else mlir]
        #[arg(long, value_name = "FORMAT")]
        emit: Option<Format>,
        /// Write only what MLIR 22 reads, and report what that costs
        #[arg(long)]
        upstream: bool,
    },
    /// Check that modules survive the trip to MLIR text and back
    Roundtrip {
        /// .ll and .bc files, objects and archives, or folders of them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Drop debug info first, valid or not
        #[arg(long)]
        strip_debuginfo: bool,
        #[command(flatten)]
        resources: Resources,
        #[command(flatten)]
        tool: super::via::Flags,
    },
    /// Show what changed between two modules, or two folders of them
    #[command(after_help = "The exit status is 0 if they are the same, 1 if not, and 2 on trouble.")]
    Diff(super::diff::Flags),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// As mlir-translate: `import --upstream`, with locations only on request
    #[command(long_flag = "import-llvm", hide = true)]
    ImportLlvm {
        #[command(flatten)]
        common: Common,
        /// Drop debug info, valid or not
        #[arg(long)]
        strip_debuginfo: bool,
    },
    /// As mlir-translate: `export --emit ll`
    #[command(long_flag = "mlir-to-llvmir", hide = true)]
    MlirToLlvmir {
        #[command(flatten)]
        common: Common,
        /// Drop debug info, valid or not
        #[arg(long)]
        strip_debuginfo: bool,
    },
}

#[derive(Args)]
pub(super) struct Common {
    /// Input file [default: stdin]; with --out-dir, any number of files and folders
    #[arg(value_name = "IN")]
    pub(super) inputs: Vec<PathBuf>,
    /// Output file [default: stdout]
    #[arg(short, long, value_name = "OUT", alias = "o")]
    pub(super) output: Option<PathBuf>,
    /// Write a file into DIR for each input, in parallel
    #[arg(long, value_name = "DIR", conflicts_with = "output", requires = "inputs")]
    pub(super) out_dir: Option<PathBuf>,
    #[command(flatten)]
    pub(super) resources: Resources,
    /// Accept other dialects' ops in the generic form
    #[arg(long, help_heading = TESTING)]
    pub(super) allow_unregistered_dialect: bool,
    /// Print every op in the generic form
    #[arg(long, help_heading = TESTING)]
    pub(super) mlir_print_op_generic: bool,
    /// Print locations; only --import-llvm leaves them out otherwise
    #[arg(long, help_heading = TESTING, hide_short_help = true)]
    pub(super) mlir_print_debuginfo: bool,
    /// Treat each part between `// -----` lines as an input
    #[arg(long, help_heading = TESTING, value_name = "MARKER", num_args = 0..=1, require_equals = true,
          default_missing_value = SPLIT_MARKER)]
    pub(super) split_input_file: Option<String>,
    /// The line to write between the parts' outputs
    #[arg(long, help_heading = TESTING, value_name = "MARKER", hide_short_help = true)]
    pub(super) output_split_marker: Option<String>,
    /// Check messages against `expected-error {{...}}` comments
    #[arg(long, help_heading = TESTING, value_name = "WHICH", num_args = 0..=1, require_equals = true,
          default_missing_value = "all", value_parser = ["all", "only-expected"], hide_possible_values = true)]
    pub(super) verify_diagnostics: Option<String>,
}

#[derive(Args)]
pub(super) struct Resources {
    /// Cores to use [default: all]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// The same as --jobs 1
    #[arg(long, hide_short_help = true)]
    mlir_disable_threading: bool,
    /// Let LLVM take any time and memory over a file
    #[arg(long, hide_short_help = true)]
    no_watchdog: bool,
}

impl Resources {
    /// The number of cores, if the user chose one.
    pub(super) fn jobs(&self) -> Option<usize> {
        if self.mlir_disable_threading { Some(1) } else { self.jobs.map(NonZero::get) }
    }

    /// Holds LLVM to the budget for a module of `bytes`, unless the user has lifted that.
    pub(super) fn start_watchdog(&self, bytes: usize) {
        if !self.no_watchdog {
            crate::watchdog::start(bytes);
        }
    }

    pub(super) fn cores(&self) -> usize {
        self.jobs().unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }
}

impl Common {
    /// `mlir-opt` repeats the marker between outputs, and `mlir-translate` does not.
    pub(super) fn repeat_split_marker(&mut self) {
        self.output_split_marker.get_or_insert_with(|| SPLIT_MARKER.to_owned());
    }
}

/// Rewrites what LLVM's option parser allows and clap does not: long flags with one dash, and the
/// flag that picks a translation anywhere on the line.
pub(super) fn normalise(command: &clap::Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let is_long_flag = |name: &str| {
        let mut flags = command
            .get_subcommands()
            .flat_map(|sub| sub.get_arguments().filter_map(clap::Arg::get_long).chain(sub.get_long_flag()));
        ["help", "version"].contains(&name) || flags.any(|flag| flag == name)
    };
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    for word in &mut words[..end] {
        let text = word.to_string_lossy();
        if text.strip_prefix('-').and_then(|flag| flag.split('=').next()).is_some_and(is_long_flag) {
            *word = OsString::from_iter(["-".as_ref(), word.as_os_str()]);
        }
    }
    if let Some(at) = words[..end].iter().skip(1).position(|word| STAND_INS.iter().any(|flag| word == flag)) {
        words[1..=at + 1].rotate_right(1);
    }
    words
}
