//! `reach PATH... SYMBOL`: prints every function that can reach `SYMBOL`, nearest first, each with a shortest path.
//! A path is a module, an object, an archive, an rlib or a folder of them. The symbol may be demangled.

use std::io::{BufWriter, Write};

use llbridge::ir::analysis::CallKind;

// The library leaves the allocator to the program. This one makes LLVM's own work faster too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut paths: Vec<_> = std::env::args_os().skip(1).collect();
    let symbol = paths.pop().filter(|_| !paths.is_empty()).ok_or("usage: reach PATH... SYMBOL")?;
    let program = llbridge::read_program(paths)?;
    let graph = program.call_graph();
    let targets = graph.find(&symbol.to_string_lossy());
    if targets.is_empty() {
        return Err(format!("no module defines or declares a function {}", symbol.display()).into());
    }

    let name = |function| graph.function(function).demangled_name();
    let module = |function| &program.module_names()[graph.module_of(function)];
    let reaching = graph.reaching(&targets);
    let mut out = BufWriter::new(std::io::stdout().lock());
    for &function in &reaching.functions()[targets.len()..] {
        writeln!(out, "{}", name(function))?;
        for call in reaching.path(function).unwrap_or_default() {
            let place = graph.position(call).map_or_else(|| module(call.caller).clone(), |at| at.to_string());
            match call.kind {
                CallKind::Direct => writeln!(out, "  {place}: calls {}", name(call.callee))?,
                kind => writeln!(out, "  {place}: may call {} ({kind})", name(call.callee))?,
            }
        }
    }
    Ok(out.flush()?)
}
