//! The `llbridge` program.

// With `override`, this serves LLVM's allocations too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    llbridge::cli::Program::new().run()
}
