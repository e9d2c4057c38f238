//! Naming what other programs leave in a text, once it has failed to parse. A reader's own message would not say.

use super::aliases::string_end;

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// Characters that cannot be seen, or that look like others.
const CHARACTERS: [(&str, &str); 7] = [
    ("\0", "a NUL byte"),
    ("\x1B", "a terminal's escape code, as for colour"),
    ("\u{A0}", "a no-break space (U+00A0)"),
    ("\u{200B}", "a zero-width space (U+200B)"),
    ("\u{201C}", "a curly quote (U+201C)"),
    ("\u{201D}", "a curly quote (U+201D)"),
    ("\u{FEFF}", "a byte order mark, as where files were joined"),
];

/// The offset of the first merge conflict marker in `text`, or else of a misleading character outside its strings
/// and comments, and a message about it. A comment starts with `comment` and ends with its line.
#[doc(hidden)]
pub fn find_stray_text(text: &[u8], comment: &str) -> Option<(usize, String)> {
    match find_conflict_marker(text) {
        Some(offset) => Some((offset, "this is a merge conflict marker; resolve the conflict first".into())),
        None => find_character(text, comment).map(|(offset, name)| (offset, format!("this is {name}"))),
    }
}

fn find_conflict_marker(text: &[u8]) -> Option<usize> {
    let is_marker = |line: &[u8], marker: &str| {
        line.strip_prefix(marker.as_bytes()).is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
    };
    let mut line_starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text).map(|newline| newline + 1));
    line_starts.find(|&start| CONFLICT_MARKERS.iter().any(|marker| is_marker(&text[start..], marker)))
}

fn find_character(text: &[u8], comment: &str) -> Option<(usize, &'static str)> {
    let mut at = 0;
    while let Some(rest @ [first, ..]) = text.get(at..) {
        if *first == b'"' {
            at = string_end(text, at);
        } else if rest.starts_with(comment.as_bytes()) {
            at += memchr::memchr2(b'\n', b'\r', rest)?;
        } else if !matches!(first, b' '..=b'~')
            && let Some((_, name)) = CHARACTERS.iter().find(|row| rest.starts_with(row.0.as_bytes()))
        {
            return Some((at, name));
        }
        at += 1;
    }
    None
}
