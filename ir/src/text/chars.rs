//! Which bytes the names in text are made of, and how far a run of them goes.

use wide::u8x16;

/// A set of bytes.
pub(super) struct Class {
    ranges: &'static [&'static [u8; 2]],
    members: [bool; 256],
}

/// What can start a keyword, key or symbol.
pub(super) static BARE_START: Class = Class::new(&[b"az", b"AZ", b"__"]);
/// What can be in a keyword, key or symbol.
pub(super) static BARE: Class = Class::new(&[b"az", b"AZ", b"__", b"09", b"$$", b".."]);
/// What can be in the name after `%`, `^`, `#` or `!`.
pub(super) static SUFFIX: Class = Class::new(&[b"az", b"AZ", b"__", b"09", b"$$", b"-."]);
/// What a string holds without an escape.
pub(super) static PLAIN: Class = Class::new(&[b" !", b"#[", b"]~"]);
/// What the prefix of a printed alias is made of.
pub(super) static LOWER_CASE: Class = Class::new(&[b"az", b"__"]);
/// What space or a comment can start with.
pub(super) static GAP: Class = Class::new(&[b"\t\n", b"\r\r", b"  ", b"//"]);
pub(super) static DIGITS: Class = Class::new(&[b"09"]);
pub(super) static HEX_DIGITS: Class = Class::new(&[b"09", b"af", b"AF"]);

impl Class {
    /// Each range is its first and last byte.
    const fn new(ranges: &'static [&'static [u8; 2]]) -> Self {
        let (mut members, mut rest) = ([false; 256], ranges);
        while let &[&[mut byte, last], ref others @ ..] = rest {
            while byte <= last {
                members[byte as usize] = true;
                byte += 1;
            }
            rest = others;
        }
        Self { ranges, members }
    }

    #[inline]
    pub(super) fn contains(&self, byte: u8) -> bool {
        self.members[usize::from(byte)]
    }

    /// The bytes at the start of `text` that are in the class. Sixteen are tested at a time, so the
    /// length of a name costs no mispredicted branch.
    #[inline(always)]
    pub(super) fn run<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        let mut length = 0;
        while let Some(&chunk) = text[length..].first_chunk() {
            let within = |&&[first, last]: &&[u8; 2]| {
                (u8x16::from_array(chunk) - u8x16::splat(first)).simd_le(u8x16::splat(last - first))
            };
            let inside = self.ranges.iter().map(within).fold(u8x16::splat(0), |all, more| all | more);
            match inside.to_bitmask().trailing_ones() as usize {
                16 => length += 16,
                count => return &text[..length + count],
            }
        }
        &text[..length + text[length..].iter().take_while(|&&byte| self.contains(byte)).count()]
    }

    /// Whether all of `text` is in the class.
    #[inline(always)]
    pub(super) fn covers(&self, text: &[u8]) -> bool {
        self.run(text).len() == text.len()
    }
}

/// Whether a key or symbol needs no quotes.
pub(super) fn is_bare(name: &[u8]) -> bool {
    name.first().is_some_and(|&first| BARE_START.contains(first)) && BARE.covers(name)
}

/// Whether `%name` or `^name` is how an unnamed one is written: a number, maybe after `prefix`.
#[inline]
pub(super) fn is_numbered(name: &[u8], prefix: &[u8]) -> bool {
    let digits = name.strip_prefix(prefix).unwrap_or(name);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

#[test]
fn a_run_ends_at_the_first_byte_outside_its_class() {
    for class in [&BARE_START, &BARE, &SUFFIX, &PLAIN, &LOWER_CASE, &DIGITS, &HEX_DIGITS] {
        for (byte, place) in (0..=255).flat_map(|byte| (0..40).map(move |place| (byte, place))) {
            let mut text = [class.ranges[0][0]; 40];
            text[place] = byte;
            assert_eq!(class.run(&text).len(), if class.contains(byte) { 40 } else { place });
        }
    }
}
