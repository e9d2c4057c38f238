//! Every end-to-end test, in one binary so that LLVM is linked once.

mod advice;
mod bad_input;
mod call_graph;
mod caps;
mod cases;
mod compilers;
mod containers;
mod coverage;
mod data_layout;
mod diff;
mod edits;
mod examples;
#[cfg(mlir)]
mod from_mlir;
mod generate;
mod generate_functions;
mod in_place;
mod large_input;
mod library;
mod link;
mod lto;
mod many_files;
#[cfg(mlir)]
mod mlir_compilers;
mod output;
mod passes;
mod plugin;
mod program;
mod properties;
mod rewriting;
mod scale;
mod stored;
mod threads;
#[cfg(mlir)]
mod to_mlir;
#[cfg(mlir)]
mod to_mlir_losses;
mod typed_attributes;
mod use_order;
mod verdict;
