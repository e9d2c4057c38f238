//! Which bytes the names in text are made of.

const BARE_START: u8 = 1;
const BARE: u8 = 2;
const SUFFIX: u8 = 4;
const PLAIN: u8 = 8;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => BARE_START | BARE | SUFFIX | PLAIN,
            b'0'..=b'9' | b'$' | b'.' => BARE | SUFFIX | PLAIN,
            b'-' => SUFFIX | PLAIN,
            b'"' | b'\\' => 0,
            b' '..=b'~' => PLAIN,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Whether `byte` can start a keyword, key or symbol.
#[inline]
pub(super) fn starts_bare(byte: u8) -> bool {
    CLASSES[byte as usize] & BARE_START != 0
}

/// Whether `byte` can be in a keyword, key or symbol.
#[inline]
pub(super) fn in_bare(byte: u8) -> bool {
    CLASSES[byte as usize] & BARE != 0
}

/// Whether `byte` can be in the name after `%`, `^`, `#` or `!`.
#[inline]
pub(super) fn in_suffix(byte: u8) -> bool {
    CLASSES[byte as usize] & SUFFIX != 0
}

/// Whether a string holds `byte` without an escape.
#[inline]
pub(super) fn is_plain(byte: u8) -> bool {
    CLASSES[byte as usize] & PLAIN != 0
}

/// Whether a key or symbol needs no quotes.
pub(super) fn is_bare(name: &[u8]) -> bool {
    name.first().is_some_and(|&first| starts_bare(first)) && name.iter().all(|&byte| in_bare(byte))
}

/// Whether `%name` or `^name` is how an unnamed one is written: a number, maybe after `prefix`.
#[inline]
pub(super) fn is_numbered(name: &[u8], prefix: &[u8]) -> bool {
    let digits = name.strip_prefix(prefix).unwrap_or(name);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}
