//! Modules whose shape would make a bridge recurse, and many round trips in one process.

use std::fs;

use llbridge::Format;
use llbridge::ir::Source;
use llbridge::ir::text::{ParseOptions, parse};

/// Far deeper than a test thread's stack would allow a recursion to go.
const DEPTH: usize = 20_000;

/// Takes a module through text and bitcode, and gives LLVM's text for the result.
fn through_text(ll: &[u8]) -> Vec<u8> {
    let mut module = llbridge::read_bytes(ll, Format::Ll).unwrap();
    for format in [Format::Mlir, Format::Bc] {
        module = llbridge::read_bytes(llbridge::write_bytes(&module, format).unwrap(), format).unwrap();
    }
    llbridge::write_bytes(&module, Format::Ll).unwrap()
}

/// Checks a module of `DEPTH` nodes, numbered as LLVM numbers them, so that they come back as written.
fn assert_nodes_survive(node: impl Fn(usize) -> String) {
    let nodes: String = (0..DEPTH).map(|n| format!("!{n} = {}\n", node(n))).collect();
    assert!(through_text(format!("!root = !{{!0}}\n{nodes}").as_bytes()).ends_with(nodes.as_bytes()));
}

#[test]
fn a_long_chain_of_nodes_survives() {
    assert_nodes_survive(|n| if n + 1 < DEPTH { format!("!{{!{}}}", n + 1) } else { "!{}".into() });
}

#[test]
fn a_long_ring_of_uniqued_nodes_survives() {
    assert_nodes_survive(|n| format!("!{{!{}, !{}}}", (n + 1) % DEPTH, (n + DEPTH - 1) % DEPTH));
}

#[test]
fn a_long_ring_of_distinct_nodes_survives() {
    assert_nodes_survive(|n| format!("distinct !{{!{}, !{n}}}", (n + 1) % DEPTH));
}

#[test]
fn shared_parts_that_cannot_have_an_alias_are_not_written_as_a_tree() {
    let options = ParseOptions { allow_unregistered: true, ..ParseOptions::default() };
    let print = |text: String| parse(Source::new("in.mlir", text), &options).unwrap().to_text();
    for link in [
        "#other.pair<#a, #a>",
        "#other.pair<#a, [#a]>",
        "#llvm.pair<l = [#a], r = [#a]>",
        "#llvm.pair<l = <x = #a>, r = <x = #a>>",
    ] {
        let links: String =
            (0..18).map(|n| format!("#a{} = {}\n", n + 1, link.replace("#a", &format!("#a{n}")))).collect();
        let text = print(format!("#a0 = 1\n{links}module attributes {{x.a = #a18}} {{}}"));
        assert!(text.len() < 5000, "{link} gives {} bytes", text.len());
        assert_eq!(print(text.clone()), text);
    }
}

#[test]
fn round_trips_on_several_threads_agree() {
    let ll =
        fs::read(crate::cases::LOSSLESS.iter().find(|path| path.ends_with("debug-info-nodes.ll")).unwrap()).unwrap();
    let expected = through_text(&ll);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..5).for_each(|_| assert!(through_text(&ll) == expected)));
        }
    });
}
