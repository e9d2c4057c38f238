//! Seeded properties of text and export. `SEEDS=N` tries more cases.

use std::panic::{RefUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use llbridge::ir::llvm::key;
use llbridge::ir::{Target, Traits};
use llbridge::prelude::*;
use llbridge::{Format, Translator};
use llbridge_tests::in_checkout;
use regex::Regex;

use crate::{generate, generate_functions};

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
fn arbitrary_ops_and_metadata_print_to_a_fixed_point_and_export_or_fail_cleanly() {
    let exported = count_exported(4000, |seed| {
        let (module, context) = (generate::module(seed), format!("seed {seed}"));
        assert!(module.to_text().contains("llvm.named_metadata"), "{context}: even an invalid module prints");
        module.verify().is_ok() && holds_and_exports(&module, &context)
    });
    assert!(exported > 50, "only {exported} modules were worth exporting");
}

/// What the first `count` blocks of `function` do, whatever the order of its constants. A later block is one that
/// export has put on an edge, and counts as that edge.
fn listing(function: Function<'_>, count: usize) -> Vec<String> {
    let (ctx, body, blocks) = (function.ctx, function.body(), Vec::from_iter(function.blocks().take(count)));
    let code = |block: Block| function.ops_in(block).filter(|op| !op.kind().has(Traits::CONSTANT));
    let defined = |&block: &Block| body.arguments(block).iter().chain(code(block).flat_map(OpRef::results));
    let numbered: Vec<Value> = blocks.iter().flat_map(defined).copied().collect();
    let value = |&value: &Value| {
        let constant = body.defining_op(value).and_then(|op| function.op(op).constant()).map(|it| ctx.show_attr(it));
        (numbered.iter().position(|&other| other == value), constant, ctx.show_type(body[value].ty))
    };
    let values = |values: &[Value]| format!("{:?}", Vec::from_iter(values.iter().map(value)));
    let edge = |to: Target<'_>| {
        let onward = code(to.block).flat_map(|op| op.targets().iter()).next().filter(|_| !blocks.contains(&to.block));
        let to = onward.unwrap_or(to);
        (blocks.iter().position(|&block| block == to.block).unwrap(), values(to.args))
    };
    let mut lines =
        vec![format!("{:?}", Vec::from_iter(function.attrs().all().iter().map(|it| (&it.0, ctx.show_attr(it.1)))))];
    for &block in &blocks {
        lines.push(values(body.arguments(block)));
        for op in code(block) {
            // Import lists the indices that the builder leaves implied.
            let attrs = ctx.show_attr(ctx.with_entry(body[op.id].attrs, key::CONSTANT_INDICES, None));
            let edges = Vec::from_iter(op.targets().iter().map(edge));
            lines.push(format!("{} = {} {} {edges:?} {attrs}", values(op.results()), op.name(), values(op.operands())));
        }
    }
    lines
}

#[test]
fn generated_functions_that_verify_export_and_come_back_the_same() {
    let (refused, with_new_blocks) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let exported = count_exported(1200, |seed| {
        let module = generate_functions::module(seed);
        if module.verify().is_err() {
            refused.fetch_add(1, Relaxed);
            return false;
        }
        let bitcode = llbridge::write_bytes(&module, Format::Bc);
        let bitcode = bitcode.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{}", module.to_text()));
        let back = llbridge::read_bytes(bitcode, Format::Bc).unwrap();
        back.verify().unwrap();
        for function in module.functions() {
            let (other, count) = (back.function(&*function.name()).unwrap(), function.blocks().count());
            assert_eq!(listing(other, count), listing(function, count), "seed {seed}");
            with_new_blocks.fetch_add(usize::from(other.blocks().count() > count), Relaxed);
        }
        if seed % 8 == 0 {
            assert_fixed_point(&module, &format!("seed {seed}"));
        }
        true
    });
    let counts = [exported, refused.into_inner(), with_new_blocks.into_inner()];
    assert!(counts.iter().all(|&count| count > 200), "too few were exported, refused or given blocks: {counts:?}");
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
