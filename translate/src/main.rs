//! The `llbridge` program.

use llbridge_process::ReportingAllocator;
use mimalloc::MiMalloc;

// With `override`, mimalloc serves LLVM's allocations too.
#[global_allocator]
static ALLOCATOR: ReportingAllocator<MiMalloc> = ReportingAllocator(MiMalloc);

fn main() {
    llbridge::cli::Program::new().run()
}
