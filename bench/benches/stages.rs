//! Each stage of a round trip on its own, in process, with LLVM's stages beside ours.

use std::io;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use llbridge::inkwell::context::Context;
use llbridge::ir::{Source, text};
use llbridge_llvm_shim::{self as shim, Format};
use llbridge_tests::Scratch;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn stages(criterion: &mut Criterion) {
    let scratch = Scratch::new();
    for name in ["c-O2-g", "cpp-O0-g"] {
        scratch.run(&llbridge_bench::script(name));
        let bitcode = std::fs::read(scratch.path(format!("{name}.bc"))).unwrap();
        let context = Context::create();
        let llvm = shim::read(&context, &bitcode, b"").unwrap();
        let module = llbridge::import(&llvm).unwrap();
        let mlir = llbridge::write_bytes(&module, llbridge::Format::Mlir).unwrap();

        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).throughput(Throughput::Bytes(bitcode.len() as u64));
        // Freeing is not timed, since the program skips it. A context frees the modules in it.
        let mut in_new_context = |stage, work: &dyn Fn(&Context)| {
            group
                .bench_function(stage, |b| b.iter_batched_ref(Context::create, |it| work(it), BatchSize::PerIteration));
        };
        in_new_context("llvm-read", &|context| std::mem::forget(shim::read(context, &bitcode, b"").unwrap()));
        in_new_context("export-and-verify", &|context| std::mem::forget(llbridge::export(&module, context).unwrap()));
        group.bench_function("llvm-verify", |b| b.iter(|| shim::verify(&llvm).unwrap()));
        for (stage, format) in [("llvm-write-bc", Format::Bitcode), ("llvm-write-ll", Format::Text)] {
            group.bench_function(stage, |b| b.iter(|| shim::write(&llvm, format, &mut io::sink()).unwrap()));
        }
        group.bench_function("import", |b| {
            b.iter_batched(|| (), |()| llbridge_import::import(&llvm).unwrap(), BatchSize::PerIteration)
        });
        group
            .bench_function("print", |b| b.iter(|| text::print(&module, Default::default(), &mut io::sink()).unwrap()));
        group.bench_function("parse", |b| {
            let parse = |source| text::parse(source, &Default::default()).unwrap();
            b.iter_batched(|| Source::new(name, mlir.clone()), parse, BatchSize::PerIteration)
        });
        group.bench_function("verify", |b| b.iter(|| module.verify().unwrap()));
    }
}

criterion_group!(benches, stages);
criterion_main!(benches);
