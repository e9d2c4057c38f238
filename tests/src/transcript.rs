//! Commands with their expected output, as they stand in case files and in the manual.
//!
//! A transcript is lines of `$ command` (continued after a `\`), each followed by what it prints
//! and, if it fails, `[exit N]`. An expected line of `...` stands for any lines.

use std::path::Path;
use std::{env, fs};

use regex::Regex;
use similar::TextDiff;

use crate::{Scratch, in_checkout};

/// With this set, a file whose expectations fail is rewritten with what the commands printed.
const RECORD: &str = "RECORD";

/// Runs the transcript that ends a `.ll` or `.mlir` file, in comments. The file is copied to a
/// scratch folder as `in.ll` or `in.mlir`, without the transcript.
pub fn check_case(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    let extension = path.extension().unwrap().to_string_lossy();
    let comment = if extension == "ll" { ";" } else { "//" };
    let start = text.find(&format!("\n{comment} $ ")).expect("a case ends with commands, in comments") + 1;
    let uncomment = |line: &str| {
        let line = line.strip_prefix(comment).expect("only comments follow a case's first command");
        format!("{}\n", line.strip_prefix(' ').unwrap_or(line))
    };
    let scratch = Scratch::new();
    scratch.write(format!("in.{extension}"), &text[..start]);
    let replayed = replay(&scratch, &text[start..].lines().map(uncomment).collect::<String>());
    let comments = replayed.lines().map(|line| format!("{}\n", format!("{comment} {line}").trim_end()));
    settle(path, &text, &(text[..start].to_owned() + &comments.collect::<String>()));
}

/// Runs the `console` blocks of a Markdown page, in order, in one scratch folder that holds the
/// sources in `examples/`. A block whose opening line ends in `file=NAME` is written there first.
pub fn check_page(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    let mut scratch = Scratch::new();
    if text.contains("$LLBRIDGE/") {
        scratch.mirror_workspace();
    }
    if text.contains("translate/examples/") {
        crate::build_examples();
    }
    scratch.run(&format!("cp -r '{}' .", in_checkout("examples").display()));
    let blocks = Regex::new(r"(?ms)^```([\w,]*)(?: file=(\S+))?\n(.*?)^```$").unwrap();
    let replayed = blocks.replace_all(&text, |block: &regex::Captures<'_>| {
        if let Some(name) = block.get(2) {
            scratch.write(name.as_str(), &block[3]);
        }
        if &block[1] == "console" { format!("```console\n{}```", replay(&scratch, &block[3])) } else { block[0].into() }
    });
    settle(path, &text, &replayed);
}

/// The transcript as it would be recorded now. Expectations that hold are kept as they are written.
fn replay(scratch: &Scratch, transcript: &str) -> String {
    let steps = Regex::new(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?:[^$\n].*|\$[^ \n].*|\$|)\n)*)").unwrap();
    let replayed = steps.replace_all(transcript, |step: &regex::Captures<'_>| {
        let outcome = scratch.try_run(&step[1]);
        let mut actual: String = outcome.output.lines().map(|line| format!("{}\n", line.trim_end())).collect();
        // So that one transcript serves every build.
        actual = actual.replace(&format!(", llbridge.llvm_version = {} : i64", llbridge::llvm_version().0), "");
        if outcome.status != 0 {
            actual += &format!("[exit {}]\n", outcome.status);
        }
        // An ellipsis must not hide a failure.
        let holds = matches(&step[2], &actual) && (outcome.status == 0 || step[2].contains("[exit "));
        format!("$ {}\n{}", &step[1], if holds { &step[2] } else { &actual })
    });
    replayed.into_owned()
}

fn matches(expected: &str, actual: &str) -> bool {
    let line = |line: &str| if line.trim() == "..." { r"(?:.*\n)*".into() } else { regex::escape(line) + r"\n" };
    expected == actual
        || Regex::new(&format!("^{}$", expected.lines().map(line).collect::<String>())).unwrap().is_match(actual)
}

fn settle(path: &Path, old: &str, new: &str) {
    if old == new {
        return;
    }
    if env::var_os(RECORD).is_some() {
        return fs::write(path, new).unwrap();
    }
    let diff = TextDiff::from_lines(old, new);
    panic!("{} expects something else ({RECORD}=1 records this):\n{}", path.display(), diff.unified_diff());
}
