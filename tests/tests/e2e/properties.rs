//! Seeded properties of text and export. `SEEDS=N` tries more cases.

use std::panic::{RefUnwindSafe, catch_unwind};
use std::sync::Arc;

use fastrand::Rng;
use llbridge::ir::Module;
use llbridge::{Format, Translator};
use llbridge_tests::in_checkout;
use regex::Regex;

use crate::generate;

/// How many seeds `is_exported` gives true for. It goes on past a failure, to show them all.
fn count_exported(usual: u64, is_exported: impl Fn(u64) -> bool + RefUnwindSafe) -> usize {
    let seeds = 0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap());
    let outcomes: Vec<_> = seeds.map(|seed| catch_unwind(|| is_exported(seed)).map_err(|_| seed)).collect();
    let failed: Vec<u64> = outcomes.iter().filter_map(|outcome| outcome.err()).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    outcomes.into_iter().filter(|&outcome| outcome == Ok(true)).count()
}

fn translator() -> Translator {
    let mut translator = Translator::default();
    translator.on_warning = Arc::new(drop);
    translator.keep_implicit = true;
    translator
}

/// Both forms of a valid module's text read back to the same text.
fn assert_fixed_point(module: &Module, context: &str) {
    let (mut translator, text) = (translator(), module.to_text());
    for generic in [false, true] {
        let mut written = Vec::new();
        translator.print.generic = generic;
        translator.write_to(module, Format::Mlir, &mut written).unwrap();
        let again = translator
            .read_bytes("again.mlir", written, Format::Mlir)
            .unwrap_or_else(|error| panic!("{context}: {error}\n{text}"));
        assert_eq!(again.to_text(), text, "{context}");
    }
}

/// Whether a valid module exports. If so, LLVM reads and verifies what it wrote.
fn holds_and_exports(module: &Module, context: &str) -> bool {
    assert_fixed_point(module, context);
    let (translator, mut bitcode) = (translator(), Vec::new());
    let exported = translator.write_to(module, Format::Bc, &mut bitcode).is_ok();
    if exported {
        translator.write_to(module, Format::Ll, &mut std::io::sink()).unwrap();
        translator
            .read_bytes("out.bc", bitcode, Format::Bc)
            .unwrap_or_else(|error| panic!("{context}: {error}\n{}", module.to_text()));
    }
    exported
}

#[test]
fn generated_modules_print_to_a_fixed_point_and_export_or_fail_cleanly() {
    let exported = count_exported(4000, |seed| {
        let (module, context) = (generate::module(seed), format!("seed {seed}"));
        assert!(module.to_text().contains("llvm.named_metadata"), "{context}: even an invalid module prints");
        module.verify().is_ok() && holds_and_exports(&module, &context)
    });
    assert!(exported > 50, "only {exported} modules were worth exporting");
}

#[test]
fn mutated_text_gives_a_module_or_an_error() {
    let mut paths: Vec<_> =
        std::fs::read_dir(in_checkout("tests/format-1")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "mlir"));
    paths.sort();
    let texts: Vec<String> = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let token = Regex::new(r#"(?s)"[^"\n]*"|[%^#!@]?[\w.]+|\s+|."#).unwrap();
    let files: Vec<Vec<&str>> =
        texts.iter().map(|text| token.find_iter(text).map(|found| found.as_str()).collect()).collect();
    let accepted = count_exported(1500, |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut tokens = rng.choice(&files).unwrap().clone();
        for _ in 0..rng.u8(1..3) {
            let at = rng.usize(..tokens.len());
            // A token of the same sort is the likeliest to get past the parser.
            let sort =
                |token: &str| token.bytes().next().map(|first| if first.is_ascii_digit() { b'0' } else { first });
            let alike: Vec<&str> = tokens.iter().copied().filter(|other| sort(other) == sort(tokens[at])).collect();
            tokens[at] = match rng.u8(..8) {
                0 => "",
                1 => tokens[rng.usize(..tokens.len())],
                2 => rng.choice(["0", "-1", "4294967296", "18446744073709551615", "i1", "null", "\"\"", "[]"]).unwrap(),
                _ => rng.choice(alike).unwrap(),
            };
        }
        let read = translator().read_bytes("mutated.mlir", tokens.concat(), Format::Mlir);
        read.is_ok_and(|module| holds_and_exports(&module, &format!("seed {seed}")))
    });
    assert!(accepted > 100, "only {accepted} texts got through");
}
