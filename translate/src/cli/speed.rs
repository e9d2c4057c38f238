//! How a job is sped up. Nothing here changes what is accepted or what is written.

use std::io::{self, Write};
use std::sync::{OnceLock, mpsc};
use std::{slice, thread};

use llbridge_ir::{Diagnostic, Module};
use llbridge_llvm_shim::with_large_stack;

use super::args::Resources;
use crate::inkwell::context::Context;
use crate::input::Input;
use crate::output::Output;
use crate::read::{import_with, verify_with_advice};
use crate::{Format, Result, Translator, Unit};

/// Starts the threads for one input. A small one is done sooner than they would start.
pub(super) fn start_threads_for(input: &Input, resources: &Resources) -> anyhow::Result<()> {
    const LARGE_BYTES: usize = 32 << 10;
    let is_small = input.bytes.len() < LARGE_BYTES && resources.jobs().is_none();
    start_threads(if is_small { 1 } else { resources.cores() })
}

/// Makes a pool of `count` threads, this one among them, or of as many as the system allows.
pub(super) fn start_threads(count: usize) -> anyhow::Result<()> {
    // Rayon cannot try again with fewer, so the threads start first and then wait for their part in the pool.
    let start = |_| {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || receiver.recv().map(rayon::ThreadBuilder::run)).ok()?;
        Some(sender)
    };
    let threads: Vec<_> = (1..count.min(rayon::max_num_threads())).map_while(start).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.len() + 1).use_current_thread();
    let pool = pool.spawn_handler(|part| {
        threads[part.index() - 1].send(part).map_err(|_| io::Error::other("a thread ended as it started"))
    });
    Ok(pool.build_global()?)
}

/// Reads MLIR text and prints it as it is. The printer plans its work while the verifier runs, and
/// writes once that has passed.
pub(super) fn reprint(translator: &Translator, input: Input, out: &mut Output<'_>) -> Result<()> {
    let modules = input.modules()?.into_iter().map(|module| translator.parse_mlir(module));
    let unit = Unit::new(modules.collect::<Result<_>>()?);
    translator.write_unit_to(&unit, Format::Mlir, out)?;
    translator.dispose(unit);
    Ok(())
}

/// The one module of LLVM's in `input`, if there is a thread to work on it beside the verifier, and it is not too
/// large to hold in both forms.
pub(super) fn worth_overlapping(translator: &Translator, input: &Input) -> Result<Option<Input>> {
    if input.format == Format::Mlir
        || input.is_large()
        || translator.strip_debug_info
        || rayon::current_num_threads() == 1
    {
        return Ok(None);
    }
    Ok(<[Input; 1]>::try_from(input.clone().modules()?).ok().map(|[only]| only))
}

/// Imports the one module of an input, and prints it beside the verifier, which the printer does not need.
/// After an error nobody sees any output.
pub(super) fn print_beside_verifier(translator: &Translator, input: Input, out: &mut Output<'_>) -> Result<()> {
    beside_verifier(translator, input, |module, is_valid| {
        let mut out = HeldBack { is_valid: (!out.can_be_discarded()).then_some(is_valid), out };
        let printed = translator.write_verified(slice::from_ref(&module), Format::Mlir, &mut out);
        translator.dispose(module);
        printed
    })
}

/// Imports the one module of an input, and rewrites it beside the verifier. Our own verifier vouches for it meanwhile.
pub(super) fn rewrite_beside_verifier(
    translator: &Translator,
    input: Input,
    rewrite: impl FnOnce(&mut Module) -> Result<Vec<Diagnostic>> + Send,
) -> Result<Unit> {
    let (module, warnings) = beside_verifier(translator, input, |mut module, _| {
        module.verify()?;
        rewrite(&mut module).map(|warnings| (module, warnings))
    })?;
    translator.warn(warnings);
    Ok(module.into())
}

/// Imports the one module of an input, and gives it to `work` while LLVM verifies the original on this thread. The
/// two share nothing. `work` can wait to hear whether the module is valid, and the verifier's error comes first.
fn beside_verifier<R: Send>(
    translator: &Translator,
    input: Input,
    work: impl FnOnce(Module, &OnceLock<bool>) -> Result<R> + Send,
) -> Result<R> {
    with_large_stack(|| {
        let context = Context::create();
        let (mut llvm, lto) = (input.parse_llvm(&context)?, input.lto);
        drop(input);
        let module = import_with(&llvm, lto).or_else(|error| verify_with_advice(&mut llvm).and(Err(error)))?;
        let (is_valid, mut outcome) = (OnceLock::new(), None);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| outcome = Some(work(module, &is_valid)));
            let verdict = verify_with_advice(&mut llvm);
            is_valid.get_or_init(|| verdict.is_ok());
            verdict
        })?;
        translator.dispose(llvm);
        translator.dispose(context);
        outcome.expect("a scope waits for its work")
    })
}

/// An output that takes nothing until the module is known to be valid, unless it can be discarded.
struct HeldBack<'a, 'o> {
    out: &'a mut Output<'o>,
    is_valid: Option<&'a OnceLock<bool>>,
}

impl Write for HeldBack<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.is_valid.map(OnceLock::wait) {
            Some(false) => Err(io::Error::other("the module is invalid")),
            _ => self.out.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
