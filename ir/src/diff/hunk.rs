//! Putting the forms of rows in the order of a hunk. A form of several lines, such as a `switch`, is compared
//! line by line.

use super::align::common;
use super::digest::mix;
use super::{Hunk, Line, NEW, OLD, Sign};

/// The old and the new text of a row.
pub(super) type Forms = [Option<String>; 2];

pub(super) struct HunkBuilder {
    lines: Vec<Line>,
    /// The new forms of the current run of changes, which follow all its old ones.
    added: Vec<Line>,
    context: usize,
}

impl HunkBuilder {
    /// Within a form, `context` unchanged lines are kept beside each change.
    pub(super) fn new(context: usize) -> Self {
        Self { lines: Vec::new(), added: Vec::new(), context }
    }

    pub(super) fn push_unchanged(&mut self, text: &str) {
        self.push_context(&text.lines().collect::<Vec<_>>());
    }

    pub(super) fn push_changed(&mut self, forms: Forms) {
        let lines = forms.each_ref().map(|form| form.iter().flat_map(|text| text.lines()).collect::<Vec<_>>());
        let [old, new] = &lines;
        let keys = |lines: &[&str]| lines.iter().map(|line| mix(line.trim_end_matches(','))).collect::<Vec<_>>();
        let mut matches = common(&keys(old), &keys(new));
        // The forms differ even if their text does not show it.
        if matches.len() == old.len() && old.len() == new.len() && !matches.is_empty() {
            matches.remove(0);
        }
        let mut next = [0, 0];
        for run in matches.chunk_by(|first, second| first.map(|place| place + 1) == *second) {
            let start = run[0];
            self.push_replaced(&old[next[OLD]..start[OLD]], &new[next[NEW]..start[NEW]]);
            next = start.map(|place| place + run.len());
            self.push_context(&new[start[NEW]..next[NEW]]);
        }
        self.push_replaced(&old[next[OLD]..], &new[next[NEW]..]);
    }

    fn push_replaced(&mut self, old: &[&str], new: &[&str]) {
        let first = self.lines.len();
        self.lines.extend(old.iter().map(|&text| Line::new(Sign::Removed, text.into())));
        for (index, &text) in new.iter().enumerate() {
            let counterpart = (index < old.len()).then_some(first + index);
            self.added.push(Line { sign: Sign::Added, text: text.into(), counterpart });
        }
    }

    fn push_context(&mut self, lines: &[&str]) {
        self.end_run();
        let kept = self.context.max(1);
        let shown = match lines.len() > kept.saturating_mul(2).saturating_add(1) {
            true => [&lines[..kept], &["    …"], &lines[lines.len() - kept..]].concat(),
            false => lines.to_vec(),
        };
        self.lines.extend(shown.into_iter().map(|text| Line::new(Sign::Context, text.into())));
    }

    fn end_run(&mut self) {
        for line in self.added.drain(..) {
            if let Some(old) = line.counterpart {
                self.lines[old].counterpart = Some(self.lines.len());
            }
            self.lines.push(line);
        }
    }

    pub(super) fn finish(mut self, heading: Option<String>) -> Hunk {
        self.end_run();
        Hunk { heading, lines: self.lines }
    }
}
