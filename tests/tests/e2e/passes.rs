//! The stock passes and the analyses, against what LLVM's and MLIR's own make of the same input.

use std::fmt::Write;

use llbridge::Format;
use llbridge::ir::analysis::{Dominators, Predecessors};
use llbridge::prelude::*;
use llbridge_tests::{Language, Scratch, assert_contains};
use regex::Regex;

const ANNOTATE: &str = "--annotate-hot-loops='cut-off=990000 options=interleave_count=4,disable_licm=true'";
/// Shows a module without comments.
const SHOW: &str = "show() { llvm-dis | sed -E '/^([;^]|$)/d; s/ +; preds.*//'; }";

/// A function whose blocks each branch forward and, at times, back to a dominator: so reducible.
fn random_function(random: &mut fastrand::Rng, name: &str) -> String {
    let count = random.usize(3..25);
    let mut edges: Vec<Vec<usize>> = (0..count - 1)
        .map(|from| {
            [from + 1].into_iter().chain((0..random.usize(..3)).map(|_| random.usize(from + 1..count))).collect()
        })
        .collect();
    let text = |edges: &[Vec<usize>], random: &mut fastrand::Rng| {
        let mut text = format!("define void @{name}(i32 %x) !prof !{{!\"function_entry_count\", i64 100000}} {{\n");
        for (from, targets) in edges.iter().enumerate() {
            let cases: String =
                (1..).zip(&targets[1..]).map(|(case, to)| format!("i32 {case}, label %b{to} ")).collect();
            let weights: String = targets.iter().map(|_| format!(", i32 {}", random.u32(1..300))).collect();
            writeln!(
                text,
                "b{from}: switch i32 %x, label %b{} [{cases}], !prof !{{!\"branch_weights\"{weights}}}",
                targets[0]
            )
            .unwrap();
        }
        text + &format!("b{}: ret void\n}}\n", edges.len())
    };
    let acyclic = llbridge::read_bytes(text(&edges, random), Format::Ll).unwrap();
    let body = acyclic.function(name).unwrap().body();
    let (dominators, blocks) = (Dominators::new(body, &Predecessors::new(body)), body.blocks().collect::<Vec<_>>());
    for _ in 0..count {
        let from = random.usize(1..count - 1);
        let to = random.usize(1..=from);
        edges[from].extend(dominators.dominates(blocks[to], blocks[from]).then_some(to));
    }
    text(&edges, random)
}

/// Compares the counts in the functions whose branches all have weights, and says how many blocks that was.
fn compare_counts(scratch: &Scratch, file: &str) -> usize {
    let module = llbridge::read(scratch.path(file)).unwrap();
    let theirs = scratch.run(&format!("opt -disable-output -passes='print<block-freq>' {file}"));
    let (pattern, mut compared) = (Regex::new(r"count = (\d+)").unwrap(), 0);
    for report in theirs.split("block-frequency-info: ").skip(1) {
        let function = module.function(report.lines().next().unwrap()).unwrap();
        let is_guessed = |op: OpRef<'_>| op.targets().iter().count() > 1 && op.branch_weights().is_none();
        if function.entry_count().is_none() || function.ops().any(is_guessed) || report.contains("irr_loop") {
            continue;
        }
        let counts = function.block_counts();
        for (block, found) in function.blocks().zip(pattern.captures_iter(report)) {
            let (ours, theirs): (u64, u64) = (counts.count(block).unwrap(), found[1].parse().unwrap());
            assert!(ours.abs_diff(theirs) <= 2 + theirs / 200, "{block} of {}: {ours}, not {theirs}", function.name());
            compared += 1;
        }
    }
    compared
}

#[test]
fn loops_and_counts_of_random_graphs_are_llvms() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(4));
    scratch
        .write("in.ll", (0..60).map(|number| random_function(&mut random, &format!("f{number}"))).collect::<String>());
    assert!(compare_counts(&scratch, "in.ll") > 600);

    let describe = |depth: &str, mut blocks: Vec<String>| {
        blocks.sort();
        format!("{depth} {}", blocks.join(" "))
    };
    let report = scratch.run("opt -disable-output -passes='print<loops>' in.ll 2>&1 | sed 's/<exiting>//g'");
    let parts =
        report.lines().filter_map(|line| line.trim().strip_prefix("Loop at depth ")?.split_once(" containing: "));
    let mut theirs: Vec<_> =
        parts.map(|(depth, blocks)| describe(depth, blocks.split(',').map(String::from).collect())).collect();
    let (module, mut ours) = (llbridge::read(scratch.path("in.ll")).unwrap(), Vec::new());
    for (function, found) in module.functions().flat_map(|it| it.loops().into_iter().map(move |found| (it, found))) {
        let blocks = found.blocks().iter().map(|&block| {
            let header = if block == found.header() { "<header>" } else { "" };
            let latch = if found.latches().contains(&block) { "<latch>" } else { "" };
            format!("%{}{header}{latch}", module.ctx.lossy(function.body()[block].name.unwrap()))
        });
        ours.push(describe(&found.depth().to_string(), blocks.collect()));
    }
    ours.sort();
    theirs.sort();
    assert!(ours.len() > 200 && ours.iter().any(|found| found.starts_with("4 ")));
    assert_eq!(ours, theirs);
}

#[test]
fn counts_of_profiled_programs_are_llvms() {
    let scratch = Scratch::new();
    scratch.compile(Language::C, "-O0 -pgo", "in.bc");
    scratch.run("llvm-dis <in.bc | sed 's/ optnone//' >in.ll");
    assert!(compare_counts(&scratch, "in.ll") > 30);
}

#[test]
fn annotating_changes_only_hot_loops_and_llvm_reads_the_remarks() {
    let scratch = Scratch::new();
    scratch.compile(Language::C, "-O2 -g -pgo", "in.bc");
    for format in ["yaml", "bitstream"] {
        let flags = format!("--remarks-filter='.*' --remark-format={format} --remarks-output-file=r.{format}");
        assert_eq!(scratch.run(&format!("llbridge opt in.bc {ANNOTATE} {flags} -o out.bc")), "");
    }
    scratch.run(
        "llvm-remarkutil bitstream2yaml r.bitstream | diff r.yaml -
         llvm-remarkutil yaml2bitstream r.yaml -o again && llvm-remarkutil bitstream2yaml again | diff r.yaml -",
    );
    let remarks = scratch.read("r.yaml");
    assert_contains(&remarks, "Name:            annotated\nDebugLoc:        { File: sample.c, Line: 38, Column: 5 }");
    assert_contains(&remarks, "Name:            not-hot\nDebugLoc:        { File: sample.c, Line: 46, Column: 3 }");

    // Without the two options on the loops that were reported, it is the input again.
    let (mut module, mut annotated) = (llbridge::read(scratch.path("out.bc")).unwrap(), 0);
    for mut function in module.functions_mut() {
        for found in function.loops() {
            let options = function.as_function().loop_options(&found);
            annotated += usize::from((options.interleave_count(), options.disable_licm()) == (Some(4), Some(true)));
            function.edit_loop_options(&found, |options| options.interleave_count(None).disable_licm(None)).unwrap();
        }
    }
    assert_eq!(annotated, remarks.matches("--- !Passed").count());
    llbridge::write(&module, scratch.path("undone.bc")).unwrap();
    scratch.run(&format!("{SHOW}; show <in.bc >before; show <undone.bc | diff before -"));
}

#[test]
fn remarks_and_output_do_not_depend_on_threads() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(6));
    let text: String = (0..400).map(|number| random_function(&mut random, &format!("f{number}"))).collect();
    let mut module = llbridge::read_bytes(text, Format::Ll).unwrap();
    let mut summary = llbridge::ir::llvm::ProfileSummary::new(llbridge::ir::llvm::ProfileFormat::Instr);
    summary.set_cut_off(990_000, 150_000, 1).set_cut_off(999_999, 1, 2);
    module.set_profile_summary(summary);
    llbridge::write(&module, scratch.path("in.bc")).unwrap();
    let run = |jobs| scratch.run(&format!("llbridge opt in.bc -j{jobs} {ANNOTATE} --view-cfg --remarks-filter='.*'"));
    let alone = run(1);
    assert!(alone.matches("[Passed]").count() > 100 && alone.matches("[Missed]").count() > 100);
    assert!(alone == run(8));
}

#[test]
#[cfg_attr(not(mlir), ignore = "needs MLIR 22")]
fn op_statistics_are_mlirs() {
    let scratch = Scratch::new();
    scratch.compile(Language::Cpp, "-O2 -g", "in.bc");
    scratch.run("mlir-translate --import-llvm --mlir-print-debuginfo in.bc -o in.mlir");
    for flag in
        ["--print-op-stats", "--print-op-stats=json", "--pass-pipeline='builtin.module(llvm.func(print-op-stats))'"]
    {
        let run = |tool| scratch.run(&format!("{tool} in.mlir {flag} --mlir-disable-threading -o /dev/null"));
        assert_eq!(run("llbridge opt"), run("mlir-opt"));
    }
}

#[test]
fn stripping_is_llvms() {
    for &language in Language::READABLE {
        let scratch = Scratch::new();
        let flags = if matches!(language, Language::Rust) { "-O0 -g" } else { "-O2 -g" };
        scratch.compile(language, flags, "in.bc");
        // With another pass first, it is not LLVM's reader that strips.
        scratch.run(&format!(
            "{SHOW}; llbridge opt in.bc --print-op-stats --strip-debuginfo -o ours.bc
             opt -strip-debug -disable-debug-info-type-map in.bc -o theirs.bc
             show <ours.bc >ours; show <theirs.bc | diff ours -"
        ));
    }
}

#[test]
fn symbol_dce_keeps_what_llvms_does() {
    let scratch = Scratch::new();
    scratch.compile(Language::Cpp, "-O0", "in.bc");
    // With only a constructor exported, most of the templates' code is dead.
    let report = scratch.run(
        "opt -passes=internalize -internalize-public-api-list=_ZN8geometry9RectangleIlEC2Ell in.bc -o closed.bc
         llbridge opt closed.bc --symbol-dce --remarks-filter=symbol-dce -o ours.bc
         opt -passes=globaldce closed.bc -o theirs.bc; llvm-nm ours.bc >ours; llvm-nm theirs.bc | diff ours -",
    );
    assert_contains(&report, "[Passed] symbol-dce:erased");
}
