//! `llbridge diff`: pairing files, comparing the modules in them, and printing what differs.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::{Args, ColorChoice, ValueEnum};
use llbridge_ir::diff::{Diff, Ignore, Options, Style};
use llbridge_process::workers::{self, Task};
use serde::{Deserialize, Serialize};

use super::args::Resources;
use super::{batch, records, speed};
use crate::compare::known_by_content;
use crate::container::{self, Member};
use crate::input::Input;
use crate::search::{Search, open_found};
use crate::translator::say;
use crate::{Error, Format, Translator, watchdog};

/// The exit statuses, which are those of `diff`.
const SAME: u8 = 0;
const DIFFERENT: u8 = 1;
pub(super) const TROUBLE: u8 = 2;

#[derive(Args)]
pub(super) struct Flags {
    /// A file in any format, `-` for stdin, or a folder
    old: PathBuf,
    /// The same
    new: PathBuf,
    /// Print a line for each change, and counts by kind
    #[arg(long)]
    stat: bool,
    /// Compare only this function and the metadata that it uses; may be repeated
    #[arg(long, value_name = "NAME")]
    function: Vec<String>,
    /// What does not count, with commas between
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    ignore: Vec<Ignored>,
    /// Unchanged lines around each change
    #[arg(short = 'U', long, value_name = "N", default_value_t = 3, alias = "unified")]
    context: usize,
    /// Output format
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: OutputFormat,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Drop debug info first, valid or not
    #[arg(long)]
    strip_debuginfo: bool,
    /// Accept other dialects' ops in the generic form
    #[arg(long, hide_short_help = true)]
    allow_unregistered_dialect: bool,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OutputFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Ignored {
    Names,
    DebugInfo,
    Metadata,
    Attributes,
}

pub(super) fn options_ignoring(ignored: &[Ignored]) -> Options {
    ignored.iter().fold(Options::default(), |options, ignored| {
        options.ignoring(match ignored {
            Ignored::Names => Ignore::Names,
            Ignored::DebugInfo => Ignore::DebugInfo,
            Ignored::Metadata => Ignore::Metadata,
            Ignored::Attributes => Ignore::Attributes,
        })
    })
}

pub(super) fn style(is_coloured: bool) -> Style {
    if is_coloured { Style::Coloured } else { Style::Plain }
}

/// Two modules that differ, or one that has no counterpart.
#[derive(Serialize, Deserialize)]
struct FileDiff {
    old: Option<String>,
    new: Option<String>,
    #[serde(flatten)]
    diff: Diff,
}

impl FileDiff {
    fn new(names: [Option<&Path>; 2], diff: Diff) -> Self {
        let [old, new] = names.map(|name| name.map(|name| name.to_string_lossy().into_owned()));
        Self { old, new, diff }
    }
}

/// What `--format json` prints.
#[derive(Serialize)]
struct Document<'a> {
    status: &'static str,
    files: &'a [FileDiff],
}

/// Gives the exit status.
pub(super) fn run(mut translator: Translator, flags: &Flags) -> anyhow::Result<u8> {
    translator.strip_debug_info = flags.strip_debuginfo;
    translator.parse.allow_unregistered = flags.allow_unregistered_dialect;
    let mut options = options_ignoring(&flags.ignore);
    (options.functions, options.context) = (flags.function.clone(), flags.context);
    let mut comparer = Comparer { translator, options, flags, found: vec![false; flags.function.len()] };
    if let Some(threads) = workers::threads_of_worker() {
        let served = batch::serve(threads, |task| {
            let open = |path: &Path| open_found(path, claimed(path));
            comparer.members([open(&task.input)?, open(&task.output)?])?.iter().try_for_each(records::send)?;
            Ok(true)
        });
        return Ok(u8::from(!served?));
    }
    let mut printer = Printer { flags, files: Vec::new(), differs: false };
    let outcome = match flags.old.is_dir() && flags.new.is_dir() {
        true => folders(flags, &mut printer),
        false => {
            comparer.files().and_then(|files| Ok(files.into_iter().try_for_each(|file| printer.add(file))?)).map(|()| 0)
        }
    };
    let status = outcome.and_then(|failed| Ok(printer.finish(failed)?));
    match status {
        // The reader has seen all that it wanted, as a pager may have.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => Ok(DIFFERENT),
        status => status,
    }
}

fn claimed(path: &Path) -> Format {
    Format::of_path(path).unwrap_or(Format::Ll)
}

/// Compares two folders file by file, and counts the pairs that could not be compared.
fn folders(flags: &Flags, printer: &mut Printer<'_>) -> anyhow::Result<usize> {
    let search = Search { formats: Format::ALL, output: None, warn: &say };
    let roots = [&flags.old, &flags.new];
    let files = roots.map(|root| search.files_in(root));
    if files.iter().all(Vec::is_empty) {
        bail!("neither {} nor {} holds a module", flags.old.display(), flags.new.display());
    }
    let mut tasks = Vec::new();
    for pair in pair_up(files, |side, file| file.strip_prefix(roots[side]).unwrap_or(file).to_owned()) {
        match pair {
            [Some(input), Some(output)] => tasks.push(Task { input, member: None, output }),
            alone => printer.add(FileDiff::new(alone.each_ref().map(Option::as_deref), Diff::default()))?,
        }
    }
    batch::run(&tasks, flags.resources.cores(), |messages| {
        let (files, others) = records::receive(messages);
        io::stderr().write_all(others.as_bytes())?;
        files.into_iter().try_for_each(|file| printer.add(file))
    })
}

/// Pairs items of one name, and then those whose names differ only in the extension. Repeats pair in their order.
fn pair_up<T>(items: [Vec<T>; 2], name: impl Fn(usize, &T) -> PathBuf) -> Vec<[Option<T>; 2]> {
    let [old, new] = items;
    let mut pairs: Vec<[Option<T>; 2]> = old.into_iter().map(|item| [Some(item), None]).collect();
    let mut left: BTreeMap<usize, T> = new.into_iter().enumerate().collect();
    for key in [|name: PathBuf| name, |name: PathBuf| name.with_extension("")] {
        let mut places: HashMap<PathBuf, VecDeque<usize>> = HashMap::new();
        left.iter().for_each(|(&place, item)| places.entry(key(name(1, item))).or_default().push_back(place));
        for pair in &mut pairs {
            if let [Some(old), None] = pair {
                pair[1] = places.get_mut(&key(name(0, old))).and_then(|places| left.remove(&places.pop_front()?));
            }
        }
    }
    pairs.into_iter().chain(left.into_values().map(|item| [None, Some(item)])).collect()
}

struct Comparer<'a> {
    translator: Translator,
    options: Options,
    flags: &'a Flags,
    /// Whether some module had each function that was asked for.
    found: Vec<bool>,
}

impl Comparer<'_> {
    /// Compares the two files of the command line. Beside a file, a folder stands for its file of that name.
    fn files(&mut self) -> anyhow::Result<Vec<FileDiff>> {
        let Flags { old, new, .. } = self.flags;
        if old == "-" && new == "-" {
            bail!("only one of the inputs can be stdin");
        }
        let open = |path: &PathBuf, other: &Path| {
            let path = if path.is_dir() { path.join(other.file_name().unwrap_or_default()) } else { path.clone() };
            watchdog::set_subject(&path);
            if path != Path::new("-") {
                return container::with_bitcode(&path, container::open(&path, claimed(&path))?, &say);
            }
            let (name, mut bytes) = (Path::new("<stdin>"), Vec::new());
            io::stdin().read_to_end(&mut bytes).map_err(|error| Error::io("read", &error).in_file(name))?;
            container::with_bitcode(name, container::members(name, bytes.into(), Format::Ll)?, &say)
        };
        let members = [open(old, new)?, open(new, old)?];
        speed::start_threads(self.flags.resources.cores())?;
        self.translator.skip_teardown = members.iter().all(|members| members.len() == 1);
        let files = self.members(members)?;
        if let Some((name, _)) = self.flags.function.iter().zip(&self.found).find(|(_, found)| !**found) {
            bail!("neither {} nor {} has a function '{name}'", old.display(), new.display());
        }
        Ok(files)
    }

    /// Compares the modules of two files. Those of archives pair by name.
    fn members(&mut self, mut members: [Vec<Member>; 2]) -> anyhow::Result<Vec<FileDiff>> {
        for skipped in members.iter_mut().flat_map(|members| members.extract_if(.., |member| !member.has_bitcode())) {
            say(format_args!("{}: warning: this holds no bitcode, and is skipped", skipped.name().display()));
        }
        let are_single = members.iter().all(|members| members.len() == 1);
        let mut files = Vec::new();
        for pair in pair_up(members, |_, member| if are_single { PathBuf::new() } else { member.label.clone() }) {
            let names = pair.each_ref().map(|member| member.as_ref().map(Member::name));
            match &pair {
                [Some(old), Some(new)] => {
                    let diff = self.inputs([old.clone().into_input()?, new.clone().into_input()?])?;
                    files.extend((!diff.is_empty()).then(|| FileDiff::new(names, diff)));
                }
                _ => files.push(FileDiff::new(names, Diff::default())),
            }
        }
        Ok(files)
    }

    fn inputs(&mut self, inputs: [Input; 2]) -> anyhow::Result<Diff> {
        let [old, new] = inputs.map(known_by_content);
        watchdog::set_subject(Path::new(&format!("{} or {}", old.name.display(), new.name.display())));
        self.flags.resources.start_watchdog(old.bytes.len() + new.bytes.len());
        // Most files of two builds are equal. One is still read, since a corrupt file is trouble.
        if old.is_whole() && new.is_whole() && old.format == new.format && *old.bytes == *new.bytes {
            watchdog::set_subject(&old.name);
            let side = self.translator.read_side(old)?;
            self.look_for_functions(&side.unit);
            self.translator.dispose(side);
            return Ok(Diff::default());
        }
        let mut sides = self.translator.read_sides([old, new])?;
        sides.iter().for_each(|side| self.look_for_functions(&side.unit));
        let diff = self.translator.compare_sides(&mut sides, &self.options)?;
        self.translator.dispose(sides);
        Ok(diff)
    }

    fn look_for_functions(&mut self, unit: &crate::Unit) {
        for (name, found) in self.flags.function.iter().zip(&mut self.found) {
            *found |= unit.modules().iter().any(|module| !module.functions_named(name).is_empty());
        }
    }
}

struct Printer<'a> {
    flags: &'a Flags,
    /// For JSON, which is printed at the end.
    files: Vec<FileDiff>,
    differs: bool,
}

impl Printer<'_> {
    fn add(&mut self, file: FileDiff) -> io::Result<()> {
        self.differs = true;
        if self.flags.format == OutputFormat::Json {
            self.files.push(file);
            return Ok(());
        }
        let is_coloured = match self.flags.color {
            ColorChoice::Auto => console::colors_enabled(),
            choice => choice == ColorChoice::Always,
        };
        let bold = |text: String| console::style(text).bold().force_styling(is_coloured);
        let mut out = BufWriter::new(io::stdout().lock());
        match (&file.old, &file.new) {
            (Some(old), Some(new)) => writeln!(out, "{}\n{}", bold(format!("--- {old}")), bold(format!("+++ {new}")))?,
            (Some(old), None) => writeln!(out, "{}", bold(format!("removed file {old}")))?,
            (_, new) => writeln!(out, "{}", bold(format!("added file {}", new.as_deref().unwrap_or_default())))?,
        }
        match self.flags.stat {
            true => write!(out, "{}", file.diff.show_stat(style(is_coloured)))?,
            false => write!(out, "{}", file.diff.show(style(is_coloured)))?,
        }
        out.flush()
    }

    fn finish(&self, failed: usize) -> io::Result<u8> {
        let (code, status) = match (failed, self.differs) {
            (0, false) => (SAME, "same"),
            (0, true) => (DIFFERENT, "different"),
            _ => (TROUBLE, "trouble"),
        };
        if self.flags.format == OutputFormat::Json {
            let mut out = BufWriter::new(io::stdout().lock());
            serde_json::to_writer_pretty(&mut out, &Document { status, files: &self.files })?;
            writeln!(out)?;
            out.flush()?;
        }
        Ok(code)
    }
}
