//! Integers as decimal text.

use lexical_write_integer::ToLexical;

/// Appends `value` in decimal.
#[inline]
pub(crate) fn write_number<N: ToLexical>(out: &mut Vec<u8>, value: N) {
    let start = out.len();
    out.extend_from_slice(&[0; 64][..N::FORMATTED_SIZE_DECIMAL]);
    let length = value.to_lexical(&mut out[start..]).len();
    out.truncate(start + length);
}
