//! One token of LLVM's data layout string: what it says, read and written with LLVM's own rules.

use crate::Invalid;
use std::fmt::Write;

/// ABI and preferred alignments, in bits.
pub(super) type Alignments = [u32; 2];

/// What a token says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Endianness {
        big: bool,
    },
    Mangling(String),
    /// `A`, `P` or `G` with an address space, or `S` with an alignment.
    Number(char, u32),
    FunctionPointer {
        alignment: u32,
        function_dependent: bool,
    },
    NativeWidths(Vec<u32>),
    NonIntegral(Vec<u32>),
    /// `i`, `f` or `v` with a width, or `a` with 0.
    Aligned(char, u32, Alignments),
    /// `ve`.
    ElementAlignedVectors,
    Pointer(Pointer),
    Obsolete(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pointer {
    pub space: u32,
    pub size: u32,
    pub alignments: Alignments,
    pub index: u32,
    pub flags: String,
    pub name: String,
}

/// What a token is about. Of the tokens for one slot, the last counts; lists add up.
pub(super) type Slot = (char, u32);

fn number(text: &str, bits: u32, what: &str) -> Result<u32, String> {
    let value = text.parse().ok().filter(|value| value >> bits == 0 && !text.starts_with('+'));
    value.ok_or_else(|| format!("{what} must be a {bits}-bit integer"))
}

fn non_zero(text: &str, what: &str) -> Result<u32, String> {
    number(text, 24, what)
        .ok()
        .filter(|&size| size > 0)
        .ok_or_else(|| format!("{what} must be a non-zero 24-bit integer"))
}

fn alignment(text: &str, what: &str) -> Result<u32, String> {
    match number(text, 16, what)? {
        0 => Err(format!("{what} must be non-zero")),
        bits if bits >= 8 && bits.is_power_of_two() => Ok(bits),
        _ => Err(format!("{what} must be a power of two times the byte width")),
    }
}

fn alignments(abi: &str, preferred: Option<&&str>, may_be_zero: bool) -> Result<Alignments, String> {
    let abi = if may_be_zero && number(abi, 16, "") == Ok(0) { 0 } else { alignment(abi, "ABI alignment")? };
    match preferred.map_or(Ok(abi), |text| alignment(text, "preferred alignment"))? {
        preferred if preferred < abi => Err("preferred alignment cannot be less than the ABI alignment".into()),
        preferred => Ok([abi, preferred]),
    }
}

impl Item {
    pub fn parse(token: &str) -> Result<Self, Invalid> {
        let letter = token.chars().next().ok_or("empty specification is not allowed")?;
        let rest = &token[letter.len_utf8()..];
        let parts: Vec<&str> = rest.split(':').collect();
        let list = |parts: &[&str], what| parts.iter().map(|part| non_zero(part, what)).collect::<Result<_, _>>();
        Ok(match (letter, &*parts) {
            ('e' | 'E', [""]) => Self::Endianness { big: letter == 'E' },
            ('m', ["", mode @ ("e" | "l" | "o" | "m" | "w" | "x" | "a")]) => Self::Mangling((*mode).into()),
            ('m', ["", _]) => return Err("unknown mangling mode".into()),
            ('A' | 'P' | 'G', _) => Self::Number(letter, number(rest, 24, "address space")?),
            ('S', _) => Self::Number(letter, alignment(rest, "stack natural alignment")?),
            ('F', _) if rest.starts_with(['i', 'n']) => Self::FunctionPointer {
                alignment: alignment(&rest[1..], "ABI alignment")?,
                function_dependent: rest.starts_with('n'),
            },
            ('n', ["i", spaces @ ..]) if !spaces.is_empty() => Self::NonIntegral(list(spaces, "address space")?),
            ('n', widths) => Self::NativeWidths(list(widths, "size")?),
            ('i' | 'f' | 'v', [width, abi, more @ ..]) if more.len() < 2 => {
                let (width, alignments) = (non_zero(width, "size")?, alignments(abi, more.first(), false)?);
                if (letter, width) == ('i', 8) && alignments[0] != 8 {
                    return Err("i8 must be 8-bit aligned".into());
                }
                Self::Aligned(letter, width, alignments)
            }
            ('a', [size, abi, more @ ..]) if more.len() < 2 && size.bytes().all(|digit| digit == b'0') => {
                Self::Aligned(letter, 0, alignments(abi, more.first(), true)?)
            }
            ('p', [head, size, abi, more @ ..]) if more.len() < 3 => {
                Self::Pointer(Pointer::parse(head, size, abi, more)?)
            }
            ('v', ["e"]) => Self::ElementAlignedVectors,
            ('s', _) => Self::Obsolete(token.into()),
            _ if "eEmFifvap".contains(letter) => return Err("malformed specification".into()),
            _ => return Err(format!("unknown specifier '{letter}'").into()),
        })
    }

    pub fn slot(&self) -> Slot {
        match self {
            Self::Endianness { .. } => ('e', 0),
            Self::Mangling(_) => ('m', 0),
            Self::Number(letter, _) => (*letter, 0),
            Self::FunctionPointer { .. } => ('F', 0),
            Self::NativeWidths(_) => ('n', 0),
            Self::NonIntegral(_) => ('n', 1),
            Self::Aligned(letter, width, _) => (*letter, *width),
            Self::Pointer(pointer) => ('p', pointer.space),
            Self::ElementAlignedVectors => ('v', 0),
            Self::Obsolete(_) => ('s', 0),
        }
    }

    /// The shortest token that says this, or if `as_mlir` the one that MLIR writes.
    pub fn text(&self, as_mlir: bool) -> String {
        let join = |head: String, numbers: &[u32]| {
            numbers.iter().fold(head, |mut text, number| {
                _ = write!(text, ":{number}");
                text
            })
        };
        let unless_zero = |number: u32| if number == 0 { String::new() } else { number.to_string() };
        match self {
            Self::Endianness { big } => if *big { "E" } else { "e" }.into(),
            Self::Mangling(mode) => format!("m:{mode}"),
            Self::Number(letter, number) => format!("{letter}{number}"),
            Self::FunctionPointer { alignment, function_dependent } => {
                format!("F{}{alignment}", if *function_dependent { 'n' } else { 'i' })
            }
            Self::NativeWidths(widths) => join("n".into(), widths).replacen(':', "", 1),
            Self::NonIntegral(spaces) => join("ni".into(), spaces),
            Self::Aligned(letter, width, both) => {
                join(format!("{letter}{}", unless_zero(*width)), &both[..1 + usize::from(both[0] != both[1])])
            }
            Self::Pointer(Pointer { space, size, alignments: [abi, preferred], index, flags, name }) => {
                let space = if as_mlir { space.to_string() } else { unless_zero(*space) };
                let name = if name.is_empty() { String::new() } else { format!("({name})") };
                let count = if as_mlir || index != size { 4 } else { 2 + usize::from(preferred != abi) };
                join(format!("p{flags}{space}{name}"), &[*size, *abi, *preferred, *index][..count])
            }
            Self::ElementAlignedVectors => "ve".into(),
            Self::Obsolete(token) => token.clone(),
        }
    }
}

impl Pointer {
    /// From `p<head>:<size>:<abi>:<more>`, where the head is flags, an address space and `(name)`.
    fn parse(head: &str, size: &str, abi: &str, more: &[&str]) -> Result<Self, String> {
        let (flags, rest) = head.split_at(head.len() - head.trim_start_matches(['e', 'u', 'z', 'o']).len());
        if flags.matches(['z', 'o']).count() > 1 {
            return Err("only one of 'z' or 'o' may be specified".into());
        }
        let (space, name) = match rest.split_once('(').map(|(space, name)| (space, name.strip_suffix(')'))) {
            None => (rest, ""),
            Some((_, Some("A" | "G" | "P"))) => return Err("the address space names P, G and A are predefined".into()),
            Some((space, Some(name))) if !name.is_empty() => (space, name),
            Some(_) => return Err("expected `( address space name )`".into()),
        };
        let space = if space.is_empty() { 0 } else { number(space, 24, "address space")? };
        if space == 0 && flags.contains(['e', 'u']) {
            return Err("address space 0 cannot be unstable or have external state".into());
        }
        let size = non_zero(size, "pointer size")?;
        let index = more.get(1).map_or(Ok(size), |text| non_zero(text, "index size"))?;
        if index > size {
            return Err("index size cannot be larger than the pointer size".into());
        }
        let alignments = alignments(abi, more.first(), false)?;
        Ok(Self { space, size, alignments, index, flags: flags.into(), name: name.into() })
    }
}
