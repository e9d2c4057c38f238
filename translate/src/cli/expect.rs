//! `--verify-diagnostics`: the messages that an input's comments expect, against those it gave.

use llbridge_ir::{Diagnostic, Position, Severity};
use regex::Regex;

use crate::Result;
use crate::input::Input;

const DESIGNATOR: &str =
    r"expected-(error|warning|remark|note)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$";
const SEVERITIES: [(&str, Severity); 3] =
    [("error", Severity::Error), ("warning", Severity::Warning), ("remark", Severity::Remark)];

struct Expectation {
    severity: Severity,
    /// 0 for a message with no line.
    line: usize,
    pattern: Regex,
    /// The complaint for when no message matches.
    unmet: Option<Diagnostic>,
}

pub(super) struct Expectations(Vec<Expectation>);

impl Expectations {
    pub(super) fn of(input: &Input) -> Result<Self> {
        let designator = Regex::new(DESIGNATOR).expect("the pattern is valid");
        let text = String::from_utf8_lossy(&input.bytes);
        let lines: Vec<_> = text.lines().map(|line| (line, designator.captures(line))).collect();
        let is_code = |&index: &usize| lines[index].1.is_none();
        let mut expectations = Vec::new();
        for (index, (line, found)) in lines.iter().enumerate() {
            // Our messages are whole in themselves and have no notes, so none is looked for.
            let Some(found) = found else { continue };
            let Some(&(word, severity)) = SEVERITIES.iter().find(|(word, _)| *word == &found[1]) else { continue };
            let column = found.get_match().start() + 1;
            let position =
                Position::new(&input.name.to_string_lossy(), index + input.first_line, column, line.as_bytes());
            let target = match found.get(3).map(|place| place.as_str()) {
                None => Some(index),
                Some("above") => (0..index).rev().find(is_code),
                Some("below") => (index..lines.len()).find(is_code),
                Some(offset) => offset.parse().ok().and_then(|offset| index.checked_add_signed(offset)),
            };
            let pattern = if found.get(2).is_some() { with_patterns(&found[4]) } else { regex::escape(&found[4]) };
            let complaint = |message: String| Diagnostic::error(message).at(position.clone());
            expectations.push(Expectation {
                severity,
                line: target.map_or(0, |index| index + input.first_line),
                pattern: Regex::new(&pattern).map_err(|error| complaint(error.to_string()))?,
                unmet: Some(complaint(format!("expected {word} \"{}\" was not produced", &found[4]))),
            });
        }
        Ok(Self(expectations))
    }

    /// A complaint for each expectation that is not met and, if `strict`, each message that was not expected.
    pub(super) fn check(mut self, messages: impl Iterator<Item = Diagnostic>, strict: bool) -> Vec<Diagnostic> {
        let mut complaints = Vec::new();
        for message in messages {
            let line = message.position.as_ref().map_or(0, |position| position.line);
            let mut expected = false;
            for expectation in self.0.iter_mut().filter(|it| it.severity == message.severity && it.line == line) {
                if expectation.pattern.is_match(&message.message) {
                    (expected, expectation.unmet) = (true, None);
                }
            }
            if strict && !expected {
                let text = format!("unexpected {}: {}", SEVERITIES[message.severity as usize].0, message.message);
                complaints.push(Diagnostic { severity: Severity::Error, message: text, ..message });
            }
        }
        complaints.extend(self.0.into_iter().filter_map(|expectation| expectation.unmet));
        complaints
    }
}

/// A regex for text that is literal, except between `{{` and `}}`.
fn with_patterns(mut text: &str) -> String {
    let mut regex = String::new();
    while let Some((literal, rest)) = text.split_once("{{")
        && let Some((pattern, rest)) = rest.split_once("}}")
    {
        regex += &format!("{}(?:{pattern})", regex::escape(literal));
        text = rest;
    }
    regex + &regex::escape(text)
}
