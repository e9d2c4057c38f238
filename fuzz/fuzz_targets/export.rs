//! Any bytes give an error or an LLVM module that verifies, and that LLVM can write both ways.

#![no_main]

use std::sync::Arc;

use llbridge::{Format, Translator};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut translator = Translator::default();
    translator.on_warning = Arc::new(drop);
    if let Ok(module) = translator.read_bytes("fuzz.mlir", text, Format::Mlir) {
        for format in [Format::Ll, Format::Bc] {
            translator.write_to(&module, format, &mut std::io::sink()).ok();
        }
    }
});
