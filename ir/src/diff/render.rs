//! A diff as text for people: hunks as git writes them, or counts.

use std::fmt::{self, Display, Formatter, Write};

use anstyle::AnsiColor;

use super::align::common;
use super::digest::mix;
use super::hunk::Forms;
use super::{Change, Diff, Finding, Line, Sign};

/// A line of more than this many bytes loses the middle of its long unchanged parts.
const WIDTH: usize = 240;
/// The same for a line of context or an example.
const NARROW: usize = 160;
/// How much is kept at each end of such a part.
const MARGIN: usize = 40;
/// A line shows this many changed bytes at most.
const MOST_CHANGED: usize = 2000;
/// A longer word, such as a table in hex digits, is compared in pieces.
const LONGEST_WORD: usize = 32;

/// Whether text has a terminal's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// It has none.
    #[default]
    Plain,
    /// Lines are red and green, with their changed parts in reverse.
    Coloured,
}

impl Style {
    fn paint(self, style: impl Into<anstyle::Style>, text: impl Display) -> impl Display {
        let style = if self == Self::Coloured { style.into() } else { anstyle::Style::new() };
        fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
    }
}

impl Sign {
    fn colour(self) -> anstyle::Style {
        match self {
            Self::Context => anstyle::Style::new(),
            Self::Removed => AnsiColor::Red.on_default(),
            Self::Added => AnsiColor::Green.on_default(),
        }
    }
}

/// A run of a line, and whether the line's other form lacks it.
type Part = (String, bool);

fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.bytes().take(LONGEST_WORD).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        let (word, rest) = text.split_at(word.count().max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}

/// The text of a line in runs, shortened if it is longer than `width`.
fn parts(text: &str, counterpart: Option<&str>, width: usize) -> Vec<Part> {
    let Some(counterpart) = counterpart else { return vec![(cut(text, width * 3 / 4, width / 4), false)] };
    let [own, other] = [text, counterpart].map(words);
    let hashes = |words: &[&str]| words.iter().map(mix).collect::<Vec<_>>();
    let mut is_changed = vec![true; own.len()];
    // Where the other form has more, the line is split, so that the place is not cut out.
    let (mut starts_run, mut next) = (vec![false; own.len()], 0);
    for [here, there] in common(&hashes(&own), &hashes(&other)) {
        (is_changed[here], starts_run[here], next) = (false, there != next, there + 1);
    }
    let mut parts: Vec<Part> = Vec::new();
    for (index, word) in own.into_iter().enumerate() {
        match parts.last_mut() {
            Some(last) if last.1 == is_changed[index] && !starts_run[index] => last.0 += word,
            _ => parts.push((word.into(), is_changed[index])),
        }
    }
    if text.len() > width {
        let mut room = MOST_CHANGED;
        parts.retain_mut(|(text, is_changed)| {
            let had_room = room > 0;
            *text = if *is_changed { cut(text, width, MARGIN) } else { cut(text, MARGIN, MARGIN) };
            room = room.saturating_sub(text.len());
            if room == 0 {
                *text += "…";
            }
            had_room
        });
    }
    parts
}

/// `text` with only about so many bytes from its start and end.
fn cut(text: &str, start: usize, end: usize) -> String {
    if text.len() <= start + end + "…".len() {
        return text.into();
    }
    format!("{}…{}", &text[..text.floor_char_boundary(start)], &text[text.ceil_char_boundary(text.len() - end)..])
}

/// The old and the new form of a line, as a small example.
pub(super) fn shorten_example(forms: &Forms) -> Vec<Line> {
    let on_one_line = |text: &String| text.lines().map(str::trim_start).collect::<Vec<_>>().join(" ");
    let [old, new] = &forms.each_ref().map(|form| form.as_ref().map(on_one_line));
    let shorten = |sign, own: &Option<String>, other: &Option<String>, place| {
        let parts = parts(own.as_ref()?, other.as_deref(), NARROW);
        let text: String = parts.into_iter().map(|part| part.0).collect();
        Some(Line { sign, text: cut(&text, 2 * WIDTH, MARGIN), counterpart: other.as_ref().map(|_| place) })
    };
    shorten(Sign::Removed, old, new, 1).into_iter().chain(shorten(Sign::Added, new, old, 0)).collect()
}

fn write_lines(f: &mut Formatter<'_>, lines: &[Line], indent: &str, width: usize, style: Style) -> fmt::Result {
    for Line { sign, text, counterpart } in lines {
        let width = if *sign == Sign::Context { NARROW } else { width };
        let counterpart = counterpart.and_then(|place| lines.get(place)).map(|line| line.text.as_str());
        // Without colour, the parts of a short line need not be found.
        let counterpart = counterpart.filter(|_| style == Style::Coloured || text.len() > width);
        write!(f, "{indent}{}", style.paint(sign.colour(), sign))?;
        for (text, is_changed) in parts(text, counterpart, width) {
            let colour = if is_changed { sign.colour().invert() } else { sign.colour() };
            write!(f, "{}", style.paint(colour, text))?;
        }
        f.write_char('\n')?;
    }
    Ok(())
}

impl Change {
    /// Its first line, such as ``changed function `main`, a.c:3``.
    pub fn headline(&self) -> String {
        let position = self.position.as_ref().map(|position| format!(", {position}"));
        let users = self.users.map(|users| format!(" ({users} {})", if users == 1 { "user" } else { "users" }));
        format!("{} {}{}{}", self.action, self.title, position.unwrap_or_default(), users.unwrap_or_default())
    }
}

impl Finding {
    /// A row of a table: the count, the kind, and what happened to what.
    pub fn row(&self) -> String {
        format!("{:>7}  {:<10}  {} {}", self.count, self.kind, self.what, self.action)
    }

    /// The lines of the example, to go under the [row](Self::row).
    #[doc(hidden)]
    pub fn show_example(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| write_lines(f, &self.example, "         ", usize::MAX / 4, style))
    }
}

impl Diff {
    /// Each change's headline and hunks.
    pub fn show(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| {
            for change in &self.changes {
                writeln!(f, "{}", style.paint(anstyle::Style::new().bold(), change.headline()))?;
                for hunk in &change.hunks {
                    if let Some(heading) = &hunk.heading {
                        writeln!(f, "{}", style.paint(AnsiColor::Cyan.on_default(), format_args!("@@ {heading} @@")))?;
                    }
                    write_lines(f, &hunk.lines, "", WIDTH, style)?;
                }
            }
            Ok(())
        })
    }

    /// A line for each change, and then the counts by kind.
    pub fn show_stat(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| {
            for change in &self.changes {
                for sign in [Sign::Added, Sign::Removed] {
                    let count = format!("{sign}{}", change.count(sign));
                    write!(f, "{} ", style.paint(sign.colour(), format_args!("{count:>6}")))?;
                }
                writeln!(f, " {}", change.headline())?;
            }
            if !self.is_empty() {
                f.write_char('\n')?;
            }
            self.findings().iter().try_for_each(|finding| writeln!(f, "{}", finding.row()))
        })
    }
}

impl Display for Diff {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.show(Style::Plain).fmt(f)
    }
}
