//! The names that C++ and Rust programmers know their symbols by.

use std::fmt::{self, Write};

use cpp_demangle::{BorrowedSymbol, DemangleOptions, ParseOptions};

use super::limits::DEMANGLED_BYTES;

/// The source name of a C++ symbol in the Itanium scheme, or of a Rust symbol in either scheme, without its
/// hash. It is `None` for any other name.
///
/// ```
/// use llbridge_ir::demangle;
///
/// assert_eq!(demangle("_ZN5shape4areaEi").unwrap(), "shape::area(int)");
/// assert_eq!(demangle("_ZN5shape4area17h0123456789abcdefE").unwrap(), "shape::area");
/// assert_eq!(demangle("_RNvCs1234_5shape4area").unwrap(), "shape::area");
/// assert_eq!(demangle("main"), None);
/// ```
pub fn demangle(symbol: impl AsRef<[u8]>) -> Option<String> {
    let symbol = mangled(symbol.as_ref())?;
    rust(symbol).or_else(|| cpp(symbol, DemangleOptions::new()))
}

/// How well a name that a user gave fits a symbol. A greater one fits better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    WithoutGenerics,
    WithoutParameters,
    Demangled,
}

/// The items that a user means by `name`: those with that very symbol, or else those that its demangled form
/// fits best. Spaces do not count, and parameters and generic arguments may be left out.
pub(crate) fn select<'a, T: Clone>(name: &str, items: impl Iterator<Item = (&'a [u8], T)> + Clone) -> Vec<T> {
    let exact: Vec<T> = items.clone().filter(|item| item.0 == name.as_bytes()).map(|item| item.1).collect();
    if !exact.is_empty() {
        return exact;
    }
    let name = without_spaces(name);
    let fitting: Vec<(Fit, T)> = items.filter_map(|(symbol, item)| Some((fit(&name, symbol)?, item))).collect();
    let best = fitting.iter().map(|item| item.0).max();
    fitting.into_iter().filter(|item| Some(item.0) == best).map(|item| item.1).collect()
}

fn fit(name: &str, symbol: &[u8]) -> Option<Fit> {
    let full = demangle(symbol)?;
    if without_spaces(&full) == name {
        return Some(Fit::Demangled);
    }
    let symbol = mangled(symbol)?;
    let short = match rustc_demangle::try_demangle(symbol) {
        Ok(with_hash) if without_spaces(&with_hash.to_string()) == name => return Some(Fit::Demangled),
        Ok(_) => full,
        Err(_) => cpp(symbol, DemangleOptions::new().no_params().no_return_type())?,
    };
    if without_spaces(&short) == name {
        return Some(Fit::WithoutParameters);
    }
    (without_spaces(&without_generics(&short)) == name).then_some(Fit::WithoutGenerics)
}

/// A symbol that may be mangled, without the byte that tells LLVM to add no prefix.
fn mangled(symbol: &[u8]) -> Option<&str> {
    let symbol = str::from_utf8(symbol.strip_prefix(b"\x01").unwrap_or(symbol)).ok()?;
    ["_Z", "__Z", "___Z", "_R", "__R"].iter().any(|prefix| symbol.starts_with(prefix)).then_some(symbol)
}

fn rust(symbol: &str) -> Option<String> {
    let mut text = Bounded::default();
    write!(text, "{:#}", rustc_demangle::try_demangle(symbol).ok()?).ok()?;
    Some(text.0)
}

fn cpp(symbol: &str, options: DemangleOptions) -> Option<String> {
    /// The library's own bounds on recursion are too low for the templates of real programs.
    const DEPTH: u32 = 512;
    const STACK_BYTES: usize = 8 << 20;
    stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, || {
        let parse_options = ParseOptions::default().recursion_limit(DEPTH);
        let parsed = BorrowedSymbol::new_with_options(symbol.as_bytes(), &parse_options).ok()?;
        let mut text = Bounded::default();
        parsed.structured_demangle(&mut text, &options.recursion_limit(DEPTH)).ok()?;
        Some(text.0)
    })
}

/// Text that stops growing at the limit. Back-references let a short symbol stand for a name of any length.
#[derive(Default)]
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text;
        if self.0.len() as u64 <= DEMANGLED_BYTES.max { Ok(()) } else { Err(fmt::Error) }
    }
}

fn without_spaces(name: &str) -> String {
    name.split_whitespace().collect()
}

/// A name without generic arguments and ABI tags. Rust's `<Type>::method` becomes `Type::method`.
fn without_generics(name: &str) -> String {
    let (mut kept, mut depth) = (String::new(), 0usize);
    let name = name.replace("::<", "<").replace("->", "");
    // The bracket that opens `<Type>::method` or `<Type as Trait>::method` holds no arguments.
    let (is_qualified, path) = name.strip_prefix('<').map_or((false, &*name), |rest| (true, rest));
    for (at, character) in path.char_indices() {
        match character {
            _ if depth == 0 && kept.ends_with("operator") && matches!(character, '<' | '>' | '[') => {
                return kept + &path[at..];
            }
            '<' => depth += 1,
            '[' if depth > 0 || path[at..].starts_with("[abi:") => depth += 1,
            '>' | ']' if depth > 0 => depth -= 1,
            '>' if is_qualified && kept.contains(" as ") => kept = format!("<{kept}>"),
            '>' if is_qualified => {}
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    const SYMBOLS: [&str; 10] = [
        "area",
        "_Z4areai",
        "_ZN5shape4areaEi",
        "_ZN5shape4areaEd",
        "_Z3maxIiET_S0_S0_",
        "_ZN3BoxIiE4nameB5cxx11Ev",
        "_ZN3geo4size17h0123456789abcdefE",
        "_ZN3geo4size17hfedcba9876543210E",
        "_RINvCs1234_3geo4swaplEB2_",
        "_RNvMCs1234_3geoNtB2_5Point3new",
    ];

    fn selected(name: &str) -> Vec<usize> {
        select(name, SYMBOLS.iter().map(|symbol| symbol.as_bytes()).zip(0..))
    }

    #[test]
    fn the_closest_fit_is_selected() {
        let cases: [(&str, &[usize]); 13] = [
            ("area", &[0]),
            ("area(int)", &[1]),
            ("shape::area", &[2, 3]),
            ("shape::area( double )", &[3]),
            ("max<int>", &[4]),
            ("max", &[4]),
            ("Box::name", &[5]),
            ("geo::size", &[6, 7]),
            ("geo::size::hfedcba9876543210", &[7]),
            ("geo::swap::<i32>", &[8]),
            ("geo::swap", &[8]),
            ("geo::Point::new", &[9]),
            ("shape", &[]),
        ];
        for (name, expected) in cases {
            assert_eq!(selected(name), expected, "{name}");
        }
    }

    #[test]
    fn a_name_that_is_too_deep_or_too_long_stays_mangled() {
        assert_eq!(demangle(format!("_Z1f{}i", "P".repeat(100_000))), None);
        let digit = |number| char::from_digit(number, 36).unwrap().to_ascii_uppercase();
        let doubling = |count| -> String { (0..count).map(|n| format!("S_IS{0}_S{0}_E", digit(n))).collect() };
        assert!(demangle(format!("_Z1f1AIiE{}", doubling(3))).is_some());
        assert_eq!(demangle(format!("_Z1f1AIiE{}", doubling(35))), None);
    }
}
