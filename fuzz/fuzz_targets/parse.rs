//! Any bytes parse or give an error. What parses and verifies prints to a fixed point, and reads the same
//! when a comment makes it large enough to be read in parallel.

#![no_main]

use llbridge::ir::text::{ParseOptions, parse};
use llbridge::ir::{Diagnostic, Module, Source};

fn read(text: Vec<u8>) -> Result<Module, Diagnostic> {
    parse(Source::new("fuzz.mlir", text), &ParseOptions { allow_unregistered: true, ..ParseOptions::default() })
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(module) = read(text.to_vec()) else { return };
    let printed = module.to_text();
    let large = read([text, b"\n//", &[b'x'; 100_000]].concat()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(large.to_text(), printed);
    if module.verify().is_ok() {
        let again = read(printed.clone().into_bytes()).unwrap_or_else(|error| panic!("{error}\n{printed}"));
        assert_eq!(again.to_text(), printed);
    }
});
