//! Holds the export of MLIR's text against the installed MLIR: its tables of ops and types, its
//! lowering of GPU kernels, and its exporter.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use llbridge::ir::llvm::{NvvmOp, RocdlOp};
use llbridge::ir::{Dialect, FloatKind};
use llbridge_tests::{Scratch, assert_contains, in_checkout};

/// Both exporters make the same program of `in.mlir`. Ours is left in `ours.ll`.
fn assert_exports_alike(scratch: &Scratch) {
    scratch.run(
        r"meaning() { opt -passes=instsimplify | mlir-translate --import-llvm | grep -v llvm.module_flags; }
          mlir-translate --mlir-to-llvmir in.mlir | meaning >theirs
          llbridge export in.mlir -o ours.ll
          meaning <ours.ll | diff -u theirs -",
    );
}

/// The names of the ops that MLIR's TableGen file `Dialect/LLVMIR/{file}.td` defines.
fn ops_in_table(file: &str) -> BTreeSet<String> {
    let names = Scratch::new().run(&format!(
        r"include=$(llvm-config --includedir)
          mlir-tblgen --gen-op-doc -I $include $include/mlir/Dialect/LLVMIR/{file}.td |
            sed -nE 's/^#+ `([^`]+)` \(.*/\1/p'"
    ));
    names.lines().map(str::to_owned).collect()
}

/// The names of the ops in the cases that are compared with `mlir-translate`.
fn ops_in_cases() -> BTreeSet<String> {
    let names = Scratch::new().run(&format!(
        r#"for case in '{}'/*; do
             if [[ $case = *.ll ]]; then mlir-translate --import-llvm "$case"; else cat "$case"; fi |
               mlir-opt --mlir-print-op-generic | sed -nE 's/^ *(%[^ ]* = )?"([^"]*)"\(.*/\2/p'
           done"#,
        in_checkout("tests/cases/like-mlir").display()
    ));
    names.lines().map(str::to_owned).collect()
}

/// The rows of the GPU vendors' ops, with whether each only reads an id.
fn gpu_rows() -> impl Iterator<Item = (&'static str, bool)> {
    NvvmOp::rows().iter().chain(RocdlOp::rows()).map(|row| (row.name, row.attr("range").is_some()))
}

#[test]
fn every_op_has_a_case() {
    let mut wanted = ops_in_table("LLVMOps");
    wanted.extend(ops_in_table("LLVMIntrinsicOps"));
    assert!(wanted.contains("llvm.add") && wanted.contains("llvm.intr.coro.end"));
    wanted.extend(gpu_rows().filter(|&(_, is_id)| !is_id).map(|(name, _)| name.to_owned()));
    assert_eq!(wanted.difference(&ops_in_cases()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_gpu_id_exports_alike() {
    let mut ids: BTreeSet<String> = gpu_rows().filter(|&(_, is_id)| is_id).map(|(name, _)| name.to_owned()).collect();
    ids.extend(ops_in_table("NVVMOps").into_iter().filter(|name| name.starts_with("nvvm.read.ptx.sreg.")));
    let mut text = "llvm.func @ids(%out: !llvm.ptr) {\n".to_owned();
    for (index, name) in ids.iter().enumerate() {
        let is_wide = name.ends_with("clock64") || name.ends_with("globaltimer") || name.contains(".dim.");
        let ty = if is_wide { "i64" } else { "i32" };
        writeln!(text, "%{index} = {name} : {ty}\nllvm.store volatile %{index}, %out : {ty}, !llvm.ptr").unwrap();
    }
    assert_exports_alike(Scratch::new().write("in.mlir", text + "llvm.return\n}\n"));
}

/// Every value of every small format, each tie between two of them, and the numbers beside the ties.
#[test]
fn small_floats_export_as_their_bits() {
    let scratch = Scratch::new();
    let names = scratch.run(
        r#"grep -oE '"f[468]E[0-9]M[0-9A-Z]+"' "$(llvm-config --includedir)/mlir/IR/BuiltinTypes.td" | tr -d '"'"#,
    );
    assert_contains(&names, "f4E2M1FN");
    let mut text = String::new();
    for name in names.lines() {
        let kind = FloatKind::from_name(name.as_bytes()).expect(name);
        let all_bits = 0..1 << kind.bits();
        let mut values: Vec<f64> = all_bits.map(|bits| kind.decode(bits)).filter(|value| value.is_finite()).collect();
        values.sort_by(f64::total_cmp);
        let (second, greatest) = (values[values.len() - 2], values[values.len() - 1]);
        values.push(2.0 * greatest - second);
        let ties: Vec<f64> = values.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        values.extend(ties.iter().flat_map(|tie| [tie.next_down(), *tie, tie.next_up()]));
        values.extend([0.0, 1e-300, 1e300]);
        let (count, bits) = (values.len(), kind.bits());
        let list = values.iter().map(|value| format!("{value:.17e}")).collect::<Vec<_>>().join(", ");
        let array = format!("!llvm.array<{count} x i{bits}>");
        writeln!(text, "llvm.mlir.global @all_{name}(dense<[{list}]> : tensor<{count}x{name}>) : {array}").unwrap();
        writeln!(text, "llvm.mlir.global @one_{name}(1.0 : {name}) : i{bits}").unwrap();
    }
    scratch.write("in.mlir", text).run(
        r"elements() { grep ^@ | tr , '\n'; }
          mlir-translate --mlir-to-llvmir in.mlir | elements >theirs
          llbridge export in.mlir | elements | diff -u theirs -
          llbridge opt in.mlir | mlir-translate --mlir-to-llvmir | elements | diff -u theirs -",
    );
}

/// How kernels are made for one vendor's GPUs.
struct Vendor {
    /// The op for a vote on `%vote`, which gives an `i32`.
    ballot: &'static str,
    lowering: &'static str,
    llc_flags: &'static str,
    /// What stands before a kernel's name in assembly.
    entry_point: &'static str,
}

fn assert_kernels_compile(vendor: &Vendor) {
    let Vendor { ballot, lowering, llc_flags, entry_point } = vendor;
    let definition = format!(
        "@ballot(%vote: i1) -> i32 {{\n%all = arith.constant -1 : i32\n%lanes = {ballot}\nreturn %lanes : i32\n}}"
    );
    for name in ["activate", "reduce", "saxpy", "scan", "transpose"] {
        let source = fs::read_to_string(in_checkout(format!("tests/sources/kernels/{name}.mlir"))).unwrap();
        let scratch = Scratch::new();
        scratch.write("kernel.mlir", source.replace("@ballot(i1) -> i32", &definition)).run(&format!(
            "mlir-opt kernel.mlir --convert-scf-to-cf {lowering} --reconcile-unrealized-casts -o lowered.mlir
             sed -E '/^(module \\{{|\\}})$/d; s/gpu.module/module/' lowered.mlir >in.mlir"
        ));
        assert_exports_alike(&scratch);
        assert_contains(&scratch.run(&format!("llc {llc_flags} ours.ll -o -")), &format!("{entry_point} {name}"));
    }
}

#[test]
fn kernels_for_nvidia() {
    assert_kernels_compile(&Vendor {
        ballot: "nvvm.vote.sync ballot %all, %vote -> i32",
        lowering: "--convert-gpu-to-nvvm=has-redux=1 --llvm-optimize-for-nvvm-target",
        llc_flags: "-mtriple=nvptx64-nvidia-cuda -mcpu=sm_80",
        entry_point: ".entry",
    });
}

#[test]
fn kernels_for_amd() {
    assert_kernels_compile(&Vendor {
        ballot: "rocdl.ballot %vote : i32",
        lowering: "--test-gpu-subgroup-reduce-lowering='expand-to-shuffles target=gfx1100' \
                   --convert-gpu-to-rocdl=chipset=gfx1100",
        llc_flags: "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100",
        entry_point: ".amdhsa_kernel",
    });
}

/// A pass that needs the module explicit, and here changes nothing, leaves MLIR the same program.
#[test]
fn gpu_code_survives_passes() {
    for name in ["nvvm", "rocdl"] {
        let case = fs::read(in_checkout(format!("tests/cases/like-mlir/{name}.mlir"))).unwrap();
        let warnings = Scratch::new().write("in.mlir", case).run(
            r"llbridge opt in.mlir --annotate-hot-loops -o out.mlir
              diff -u <(mlir-translate --mlir-to-llvmir in.mlir) <(mlir-translate --mlir-to-llvmir out.mlir)",
        );
        assert_eq!(warnings.lines().filter(|line| !line.contains("no profile summary")).collect::<Vec<_>>(), [""; 0]);
    }
}
