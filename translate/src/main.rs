//! The `llbridge` program.

// With `override`, this serves LLVM's allocations too. With `no_thp`, a small job clears no huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    llbridge::cli::Program::new().run()
}
