//! A small language with a dialect of its own.
//!
//! ```text
//! toy run IN.toy            run it in LLVM's JIT
//! toy compile IN.toy OUT    write .bc or .ll, or .mlir in the toy dialect
//! toy opt ...               `llbridge opt`, which also knows that dialect and --lower-toy
//! ```

mod dialect;
mod front_end;

use std::error::Error;
use std::path::Path;

use dialect::{LowerToy, ToyOp};
use llbridge::inkwell::OptimizationLevel;
use llbridge::inkwell::context::Context;
use llbridge::ir::pass::PassManager;
use llbridge::{Format, Module};

fn lowered(mut module: Module) -> llbridge::Result<Module> {
    PassManager::default().add(LowerToy).run(&mut module)?;
    Ok(module)
}

fn run(module: &Module) -> Result<i64, Box<dyn Error>> {
    let context = Context::create();
    let engine = llbridge::export(module, &context)?.create_jit_execution_engine(OptimizationLevel::None)?;
    // SAFETY: the front end gives `main` this type, and a toy program reaches only its own variables.
    Ok(unsafe { engine.get_function::<unsafe extern "C" fn() -> i64>("main")?.call() })
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let compile = |path| front_end::compile(Path::new(path)).map_err(llbridge::Error::from);
    match &args[..] {
        [command, input] if command == "run" => std::process::exit(run(&lowered(compile(input)?)?)? as i32),
        [command, input, output] if command == "compile" => match Format::of_path(Path::new(output)) {
            Some(Format::Ll | Format::Bc) => Ok(llbridge::write(&lowered(compile(input)?)?, output)?),
            _ => Ok(llbridge::write(&compile(input)?, output)?),
        },
        [command, ..] if command == "opt" => llbridge::cli::Program::new().dialect::<ToyOp>().pass::<LowerToy>().run(),
        _ => Err("usage: toy run IN | toy compile IN OUT | toy opt --help".into()),
    }
}
