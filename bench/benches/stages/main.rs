//! Each stage of a round trip and each part of the library on its own, in process, with LLVM's
//! stages beside ours. A run with no filter records the best times in `docs/performance.md`.

mod library;
mod timer;

use std::io;

use criterion::Criterion;
use llbridge::inkwell::context::Context;
use llbridge::ir::{Source, text, upstream};
use llbridge::{Format, Module};
use llbridge_llvm_shim as shim;
use llbridge_tests::Scratch;
use timer::Timer;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const MODULES: [&str; 5] = ["one-function", "c-O2", "c-O2-g", "cpp-O0-g", "rust-core"];

fn llvm_and_bridge(timer: &mut Timer, bitcode: &[u8], module: &Module) {
    let context = Context::create();
    let llvm = shim::read(&context, bitcode, b"").unwrap();
    let ll = llvm.print_to_string();
    // A context frees the modules in it.
    for (stage, bytes) in [("LLVM: read .bc", bitcode), ("LLVM: read .ll", ll.to_bytes())] {
        timer.time_on(stage, Context::create, |context| std::mem::forget(shim::read(context, bytes, b"").unwrap()));
    }
    timer.time("LLVM: verify", || shim::verify(&llvm).unwrap());
    let stored = shim::Stored::plain(&llvm);
    timer.time("LLVM: write .bc", || shim::write_bitcode(&[stored], &mut io::sink()).unwrap());
    timer.time("LLVM: write .ll", || shim::write_text(&llvm, false, &mut io::sink()).unwrap());
    timer.time("import", || llbridge_import::import(&llvm).unwrap());
    timer.time_on("export", Context::create, |context| {
        std::mem::forget(
            llbridge_export::export_unverified(module, context, llbridge_export::Purpose::Bitcode).unwrap(),
        );
    });
}

fn parse(timer: &mut Timer, stage: &'static str, module: &Module) {
    let mlir = llbridge::write_bytes(module, Format::Mlir).unwrap();
    let source = || Some(Source::new(stage, mlir.clone()));
    timer.time_on(stage, source, |source| text::parse(source.take().unwrap(), &Default::default()).unwrap());
}

fn texts(timer: &mut Timer, module: &Module) {
    let print = |module| text::print(module, Default::default(), &mut io::sink()).unwrap();
    parse(timer, "parse", module);
    timer.time("verify", || module.verify().unwrap());
    timer.time("print", || print(module));

    let mut unmarked = module.clone();
    upstream::to_upstream(&mut unmarked).unwrap();
    timer.time_on("rewrite for MLIR", || module.clone(), |module| upstream::to_upstream(module).unwrap());
    timer.time("print for MLIR", || print(&unmarked));
    parse(timer, "parse MLIR's spelling", &unmarked);
    timer.time_on("make explicit", || unmarked.clone(), |module| upstream::make_explicit(module).unwrap());
}

fn main() {
    let (mut criterion, scratch) = (Timer::settings(Criterion::default()).configure_from_args(), Scratch::new());
    let columns = MODULES.map(|name| {
        scratch.run(&llbridge_bench::script(name));
        let bitcode = std::fs::read(scratch.path(format!("{name}.bc"))).unwrap();
        let module = llbridge::read_bytes(&*bitcode, Format::Bc).unwrap();
        let mut timer = Timer::new(criterion.benchmark_group(name));
        llvm_and_bridge(&mut timer, &bitcode, &module);
        texts(&mut timer, &module);
        library::passes(&mut timer, &module);
        library::queries(&mut timer, &module);
        library::edits(&mut timer, &module);
        timer.best_times()
    });
    criterion.final_summary();
    if std::env::args().skip(1).eq(["--bench"]) {
        let mut table = format!("| Stage | {} |\n|---|{}\n", MODULES.join(" | "), "--:|".repeat(MODULES.len()));
        for (row, (stage, _)) in columns[0].iter().enumerate() {
            let cell =
                |column: &Vec<(_, f64)>| format!("{:.*}", if column[row].1 < 1.0 { 2 } else { 1 }, column[row].1);
            table += &format!("| {stage} | {} |\n", columns.each_ref().map(cell).join(" | "));
        }
        llbridge_bench::record("stages", &table);
    }
}
