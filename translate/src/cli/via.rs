//! `llbridge roundtrip --via`: running another tool's round trip on each module, and summing up what it changes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail};
use clap::Args;
use llbridge_ir::Diagnostic;
use llbridge_ir::diff::{Action, Diff, Finding, Ignore, Kind, Options};
use llbridge_process::workers;
use serde::{Deserialize, Serialize};

use super::args::Resources;
use super::diff::{Ignored, options_ignoring, style};
use super::inputs::{self, Found, TaskOpener};
use super::{batch, records};
use crate::compare::{Side, known_by_content};
use crate::input::Input;
use crate::{Error, Format, Translator, watchdog};

const VIA: &str = "Testing another tool";

#[derive(Args)]
pub(super) struct Flags {
    /// Test this shell command, which reads the bitcode {in} and writes {out} in any format
    #[arg(long, value_name = "CMD", help_heading = VIA)]
    pub(super) via: Option<String>,
    /// How long it may take over one module
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, requires = "via",
          help_heading = VIA)]
    timeout: Duration,
    /// What it may change, with commas between
    #[arg(long, value_name = "WHAT", value_delimiter = ',', requires = "via", help_heading = VIA)]
    ignore: Vec<Ignored>,
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Some(Duration::try_from_secs_f64(text.parse()?)?).filter(|limit| !limit.is_zero()).context("it must be above 0")
}

/// What the tool changed in one module.
#[derive(Serialize, Deserialize)]
struct Changes {
    module: String,
    /// Each with the title of the change that its example is from.
    findings: Vec<(Finding, String)>,
}

/// One sort of change, over all modules.
struct Total {
    finding: Finding,
    modules: usize,
    example_from: String,
}

pub(super) fn run(
    translator: &Translator,
    paths: &[PathBuf],
    command: &str,
    flags: &Flags,
    resources: &Resources,
) -> anyhow::Result<bool> {
    let script = script(command)?;
    if let Some(threads) = workers::threads_of_worker() {
        let mut opener = TaskOpener::default();
        return batch::serve(threads, |task| {
            let input = opener.open(task, None, Format::LLVM)?;
            let module = input.name.to_string_lossy().into_owned();
            let mut sides = try_tool(translator, input, &script, flags, resources)?;
            let findings = findings(translator, &mut sides, options_ignoring(&flags.ignore))?;
            if !findings.is_empty() {
                records::send(&Changes { module, findings })?;
            }
            Ok(true)
        });
    }
    let Found { tasks, without_bitcode } = inputs::find(paths, Format::LLVM, None)?;
    let (mut out, mut totals, mut changed) = (io::stdout(), BTreeMap::new(), 0);
    let failed = batch::run(&tasks, resources.cores(), |messages| {
        let (records, others) = records::receive::<Changes>(messages);
        changed += records.len();
        out.write_all(others.as_bytes())?;
        records.into_iter().try_for_each(|changes| add(changes, &mut totals, &mut out))
    })?;
    for (index, Total { finding, modules, example_from }) in totals.values().enumerate() {
        let modules = format!("{modules} {}", if *modules == 1 { "module" } else { "modules" });
        writeln!(out, "{}{} in {modules}", if index == 0 { "\n" } else { "" }, console::style(finding.row()).bold())?;
        write!(out, "         {example_from}\n{}", finding.show_example(style(console::colors_enabled())))?;
    }
    let same = tasks.len() - changed - failed;
    writeln!(out, "{same} unchanged, {changed} changed, {}", batch::shortfall(failed, without_bitcode))?;
    Ok(same == tasks.len())
}

/// Prints a module's line, and adds its findings to the totals.
fn add(changes: Changes, totals: &mut BTreeMap<(Kind, String, Action), Total>, out: &mut impl Write) -> io::Result<()> {
    let mut kinds: Vec<String> = changes.findings.iter().map(|(finding, _)| finding.kind.to_string()).collect();
    kinds.dedup();
    for (finding, title) in changes.findings {
        let count = finding.count;
        let total = totals.entry((finding.kind, finding.what.clone(), finding.action)).or_insert_with(|| {
            let mut finding = finding;
            finding.count = 0;
            Total { finding, modules: 0, example_from: format!("{}, {title}", changes.module) }
        });
        total.finding.count += count;
        total.modules += 1;
    }
    writeln!(out, "{}: changed: {}", changes.module, kinds.join(", "))
}

/// The user's command with the shell's parameters for its paths, so that no name becomes shell text.
fn script(command: &str) -> anyhow::Result<String> {
    let mut script = command.to_owned();
    for (word, parameter) in [("{in}", "\"$1\""), ("{out}", "\"$2\"")] {
        if !command.contains(word) {
            bail!("the command of --via has no {word}; write it as in 'opt {{in}} -o {{out}}'");
        }
        for spelling in [format!("'{word}'"), format!("\"{word}\""), word.to_owned()] {
            script = script.replace(&spelling, parameter);
        }
    }
    Ok(script)
}

/// Runs the tool on a module, and reads what it was given and what it wrote.
fn try_tool(
    translator: &Translator,
    input: Input,
    script: &str,
    flags: &Flags,
    resources: &Resources,
) -> anyhow::Result<[Side; 2]> {
    let name = input.name.clone();
    let complain = |message: String| Error::from(Diagnostic::error(message)).in_file(&name);
    resources.start_watchdog(input.bytes.len());
    let before = Input::new(&name, translator.bitcode_of(input)?, Format::Bc)?;
    let old = translator.read_side(before.clone())?;

    let folder = tempfile::Builder::new().prefix("llbridge-").tempdir().context("cannot make a temporary folder")?;
    let [given, written, log] = ["in.bc", "out.bc", "log"].map(|file| folder.path().join(file));
    let _cleanup = llbridge_process::remove_at_end(&[&given, &written, &log], folder.path())?;
    fs::write(&given, &*before.bytes).with_context(|| format!("cannot write {}", given.display()))?;
    let messages = File::create(&log)?;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, "sh"]).args([&given, &written]);
    shell.stdin(Stdio::null()).stdout(messages.try_clone()?).stderr(messages);
    let trouble = match llbridge_process::run_tool(&mut shell, flags.timeout).context("cannot run sh")? {
        None => Some(format!("the tool took more than {:?} (--timeout raises the limit)", flags.timeout)),
        Some(status) if !status.success() => Some(format!("the tool failed ({status})")),
        Some(_) if !written.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) => {
            Some("the tool wrote nothing to {out}".into())
        }
        Some(_) => None,
    };
    if let Some(trouble) = trouble {
        return Err(complain(trouble + &first_message(&log, folder.path())).into());
    }

    let name = PathBuf::from(format!("{} (from the tool)", name.display()));
    watchdog::set_subject(&name);
    let bytes = fs::read(&written).map_err(|error| Error::io("read", &error).in_file(&name))?;
    resources.start_watchdog(before.bytes.len() + bytes.len());
    let members = crate::container::members(&name, bytes.into(), Format::Ll)?;
    let after = crate::container::only(&name, members, "a round trip gives one", &*translator.on_warning)?;
    Ok([old, translator.read_side(known_by_content(after))?])
}

/// The first line that the tool printed, after a colon.
fn first_message(log: &Path, folder: &Path) -> String {
    const MOST_BYTES: u64 = 300;
    let mut start = Vec::new();
    // Without it the failure is still reported.
    let _ = File::open(log).and_then(|log| log.take(MOST_BYTES).read_to_end(&mut start));
    let text = String::from_utf8_lossy(&start).replace(&format!("{}/", folder.display()), "");
    text.trim_start()
        .lines()
        .next()
        .map(|line| format!(": {}", line.replace(char::is_control, " ")))
        .unwrap_or_default()
}

/// What differs, by kind.
fn findings(
    translator: &Translator,
    sides: &mut [Side; 2],
    options: Options,
) -> anyhow::Result<Vec<(Finding, String)>> {
    let with_titles = |diff: &Diff| -> Vec<(Finding, String)> {
        let title = |total: &Finding| {
            let is_same = |it: &Finding| (it.kind, it.action, &it.what) == (total.kind, total.action, &total.what);
            diff.changes.iter().find(|change| change.findings.iter().any(is_same)).map(|change| change.title.clone())
        };
        diff.findings().iter().map(|total| (total.clone(), title(total).unwrap_or_default())).collect()
    };
    let mut findings = with_titles(&translator.compare_sides(sides, &options)?);
    // Lost debug info changes nearly every line, and the rest shows more truly without it.
    if findings.iter().any(|(finding, _)| finding.kind == Kind::DebugInfo) {
        findings.retain(|(finding, _)| finding.kind == Kind::DebugInfo);
        findings.extend(with_titles(&translator.compare_sides(sides, &options.ignoring(Ignore::DebugInfo))?));
        findings.sort_by_key(|(finding, _)| finding.kind);
    }
    Ok(findings)
}
