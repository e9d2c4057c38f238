//! `calls KIND PATH...`: prints the symbols of the caller and the callee for each edge of one kind, such as
//! `direct` or `indirect`, in the call graph of a program.

use std::io::{BufWriter, Write};

// The library leaves the allocator to the program. This one makes LLVM's own work faster too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let wanted = args.next().filter(|_| args.len() > 0).ok_or("usage: calls KIND PATH...")?;
    let program = llbridge::read_program(args)?;
    let mut graph = program.call_graph();
    graph.retain(|kind| *wanted == *kind.to_string());
    let mut out = BufWriter::new(std::io::stdout().lock());
    for edge in graph.functions().flat_map(|caller| graph.callees(caller)) {
        writeln!(out, "{}\t{}", graph.function(edge.caller).name(), graph.function(edge.callee).name())?;
    }
    out.flush()?;
    // The process is about to free it all at once.
    std::mem::forget(program);
    Ok(())
}
