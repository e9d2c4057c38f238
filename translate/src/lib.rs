//! A lossless bridge between LLVM modules and an MLIR-style IR.
//!
//! [`read`] gives a [`Module`] from `.ll`, `.bc` or `.mlir`, and [`write()`] turns it into any of
//! them. [`import`] and [`export`] do the same with an [`inkwell`] module in memory, so LLVM's
//! passes, JIT and code generators are one call away. A [`Translator`] has the settings behind
//! these functions, and [`ir`] has all that a module is made of.
//!
//! ```
//! use llbridge::Format;
//!
//! let module = llbridge::read_bytes("define i32 @twice(i32 %x) {\n %y = shl i32 %x, 1\n ret i32 %y\n}", Format::Ll)?;
//! let text = llbridge::write_bytes(&module, Format::Mlir)?;
//! assert!(String::from_utf8_lossy(&text).contains("llvm.shl"));
//!
//! let context = llbridge::inkwell::context::Context::create();
//! let exported = llbridge::export(&module, &context)?;
//! assert!(exported.get_function("twice").is_some());
//! # Ok::<(), llbridge::Error>(())
//! ```
//!
//! # Working on a module
//!
//! Start with `use llbridge::prelude::*`.
//!
//! | To | See |
//! |---|---|
//! | read code | [`Module::functions`], [`Function`], [`OpRef::view`], [`Module::callers`], [`ir::analysis`] |
//! | ask about a program | [`read_program`], [`CallGraph`](ir::analysis::CallGraph), [`link()`], [`members`] |
//! | build and rewrite it | [`Module::add_function`], [`Module::functions_mut`], [`Editor`], [`LlvmBuilder`] |
//! | edit an inkwell module, or use LLVM's passes | [`edit_in_place`], [`run_llvm_passes`], [`inline_calls`] |
//! | read and build debug info | [`ir::debug_info`] |
//! | see and test what changed | [`diff()`], [`assert_same`], [`ir::diff`] |
//! | add passes and dialects | [`ir::pass`], [`remarks`], [`ir::dialect!`] |
//!
//! [`Editor`]: prelude::Editor
//! [`Function`]: prelude::Function
//! [`LlvmBuilder`]: prelude::LlvmBuilder
//! [`OpRef::view`]: prelude::OpRef::view
//!
//! # Untrusted input
//!
//! Bad input is an [`Error`] with a position. The one exception is LLVM itself, which runs in your
//! process: its bitcode reader can crash, spin or allocate without bound on a corrupt file, and
//! its verifier can spin on some malformed debug info. Give input that you do not trust to the
//! `llbridge` program, which turns each of those into exit status 1.
//!
//! # Features
//!
//! - `cli` (default): the program, and the `cli` module for building one with your own passes.
//! - `dynamic`: link `libLLVM.so` rather than LLVM's static libraries.
//! - `guest`: link no LLVM, as a plug-in must. `llbridge-plugin` sets it.

#![forbid(unsafe_code)]

#[cfg(feature = "cli")]
pub mod cli;
mod compare;
mod container;
mod contents;
mod error;
mod format;
mod in_place;
mod input;
mod link;
mod llvm_passes;
mod output;
mod program;
mod read;
pub mod remarks;
mod roundtrip;
mod search;
mod too_new;
mod translator;
mod unit;
mod watchdog;
mod write;

use std::path::Path;

pub use container::Member;
pub use error::{Error, ErrorKind, Result};
pub use format::Format;
pub use llbridge_ir as ir;
pub use llbridge_ir::analysis::Program;
pub use llbridge_ir::{Module, prelude};
pub use llbridge_llvm_shim::{inkwell, llvm_version};
pub use translator::Translator;
pub use unit::Unit;

/// Reads and verifies a `.ll`, `.bc` or `.mlir` file. Bitcode is known by its first bytes and LLVM's
/// text by its extension; anything else is MLIR text. An object, archive or rlib with one module inside is read as
/// that module.
///
/// ```no_run
/// let module = llbridge::read("app.bc")?;
/// llbridge::write(&module, "app.mlir")?;
/// # Ok::<(), llbridge::Error>(())
/// ```
pub fn read(path: impl AsRef<Path>) -> Result<Module> {
    Translator::default().read(path)
}

/// Reads and verifies a file as [`read`] does, and also takes a split LTO unit, which is two modules.
pub fn read_unit(path: impl AsRef<Path>) -> Result<Unit> {
    Translator::default().read_unit(path)
}

/// Lists what a file holds: each member of an archive or rlib, or each module of a file that has several.
/// Any other file is its own one member.
///
/// ```no_run
/// for member in llbridge::members("libapp.a")?.iter().filter(|member| member.has_bitcode()) {
///     let unit = member.read()?;
///     println!("{}: {} functions", member.name().display(), unit.modules()[0].functions().count());
/// }
/// # Ok::<(), llbridge::Error>(())
/// ```
pub fn members(path: impl AsRef<Path>) -> Result<Vec<Member>> {
    container::open(path.as_ref(), Format::of_path(&path).unwrap_or(Format::Mlir))
}

/// Reads all the modules in some files, folders and archives, in parallel, and does not link them. Whatever
/// has no bitcode gets a warning, and a module that is found twice is read once.
///
/// ```no_run
/// let program = llbridge::read_program(["main.o", "libapp.a"])?;
/// let graph = program.call_graph();
/// for &function in graph.reaching(&graph.find("write")).functions() {
///     println!("{}", graph.function(function).demangled_name());
/// }
/// # Ok::<(), llbridge::Error>(())
/// ```
pub fn read_program(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Program> {
    Translator::default().read_program(paths)
}

/// Links all the modules in some files, folders and archives into one, with LLVM's linker. The result has no LTO
/// summary. If a symbol is defined twice, the error names it and both files.
pub fn link(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Module> {
    Translator::default().link(paths)
}

/// Reads and verifies a module in memory.
///
/// ```
/// let error = llbridge::read_bytes("\n@g = junk", llbridge::Format::Ll).unwrap_err();
/// assert_eq!(error.kind(), llbridge::ErrorKind::Syntax);
/// assert_eq!(error.position().map(|at| (at.line, at.column)), Some((2, 6)));
/// ```
pub fn read_bytes(bytes: impl Into<Vec<u8>>, format: Format) -> Result<Module> {
    Translator::default().read_bytes("<input>", bytes, format)
}

/// Verifies a module and writes it in the format that the extension names: `.ll`, `.bc` or `.o` for
/// bitcode, or else MLIR text.
///
/// The file is replaced in one step, so a failure leaves an older one whole.
pub fn write(module: &Module, path: impl AsRef<Path>) -> Result<()> {
    Translator::default().write(module, path)
}

/// As [`write()`], for a unit. A split one goes into one file, which cannot be `.ll`.
pub fn write_unit(unit: &Unit, path: impl AsRef<Path>) -> Result<()> {
    Translator::default().write_unit(unit, path)
}

/// Verifies a module and gives its bytes in `format`.
pub fn write_bytes(module: &Module, format: Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Translator::default().write_to(module, format, &mut bytes)?;
    Ok(bytes)
}

/// Verifies an LLVM module and translates it into the IR.
///
/// ```
/// let context = llbridge::inkwell::context::Context::create();
/// let llvm = context.create_module("example");
/// llvm.add_function("start", context.void_type().fn_type(&[], false), None);
/// assert!(llbridge::import(&llvm)?.ctx.find_symbol("start").is_some());
/// # Ok::<(), llbridge::Error>(())
/// ```
pub fn import(module: &inkwell::module::Module<'_>) -> Result<Module> {
    Translator::default().import(module)
}

/// Verifies a module and translates it into one that LLVM has verified too. Struct names are unique
/// within a context, so give each module a new one to keep them as they are.
pub fn export<'c>(module: &Module, context: &'c inkwell::context::Context) -> Result<inkwell::module::Module<'c>> {
    Translator::default().export(module, context)
}

/// Edits a live LLVM module in its own context, and says whether anything changed.
///
/// Only what `edit` changes is written back. The rest stays the objects that it was, with its order of
/// uses, and so does a changed function or global unless its type is new. Handles to the instructions
/// and blocks of a changed function, and to what is erased, must not be used again. After an error the
/// module holds what it did before. `edit` runs on this thread; `Send` keeps it from using inkwell meanwhile.
///
/// ```
/// let context = llbridge::inkwell::context::Context::create();
/// let mut llvm = context.create_module("example");
/// let start = llvm.add_function("start", context.void_type().fn_type(&[], false), None);
/// llbridge::edit_in_place(&mut llvm, |module| Ok(module.rename("start", "begin")?))?;
/// assert_eq!(start.get_name(), c"begin");
/// # Ok::<(), llbridge::Error>(())
/// ```
pub fn edit_in_place(
    llvm: &mut inkwell::module::Module<'_>,
    edit: impl FnOnce(&mut Module) -> Result<()> + Send,
) -> Result<bool> {
    Translator::default().edit_in_place(llvm, edit)
}

/// Runs LLVM's own passes, named as for `opt -passes`: `"always-inline,mem2reg"`, `"default<O2>"`.
///
/// The module comes back as if read anew, so no id of a symbol, type or op carries over. After an error it
/// is unchanged. A program that calls this links all of LLVM's passes and targets, and no other does.
pub fn run_llvm_passes(module: &mut Module, pipeline: impl AsRef<str>) -> Result<()> {
    Translator::default().run_llvm_passes(module, pipeline)
}

/// Has LLVM inline the calls that `choose` takes, given each with its caller, and no others.
///
/// `noinline` does not hold it back, and no callee is erased. A chosen call that cannot be inlined is an
/// error. The rest is as for [`run_llvm_passes`].
pub fn inline_calls(
    module: &mut Module,
    choose: impl FnMut(prelude::Function<'_>, prelude::Call<'_>) -> bool,
) -> Result<()> {
    Translator::default().inline_calls(module, choose)
}

/// Checks that each LLVM module in a file survives the trip to MLIR text and back: LLVM must print the same
/// for both, with the order of uses, and a linker must find the same kind of summary and hash.
/// If it does not, the error shows what changed.
pub fn roundtrip(path: impl AsRef<Path>) -> Result<()> {
    Translator::default().roundtrip(path)
}

/// Verifies two modules and gives the changes from `old` to `new`, as LLVM would have the two. So it does not
/// matter how either spells what it says.
pub fn diff(old: &Module, new: &Module, options: &ir::diff::Options) -> Result<ir::diff::Diff> {
    Translator::default().diff(old, new, options)
}

/// The same for two files in any format, each of one module or split LTO unit, as `llbridge diff` compares them.
pub fn diff_files(old: impl AsRef<Path>, new: impl AsRef<Path>, options: &ir::diff::Options) -> Result<ir::diff::Diff> {
    Translator::default().diff_files(old, new, options)
}

/// For tests: asserts that two modules are the same to [`diff()`], apart from what is `ignored`.
///
/// # Panics
///
/// With the diff from `expected` to `actual`, or with the reason why one of them is invalid.
#[track_caller]
pub fn assert_same(expected: &Module, actual: &Module, ignored: &[ir::diff::Ignore]) {
    let options = ignored.iter().copied().fold(ir::diff::Options::default(), ir::diff::Options::ignoring);
    match diff(expected, actual, &options) {
        Ok(changes) => assert!(changes.is_empty(), "the modules differ\n--- expected\n+++ actual\n{changes}"),
        Err(error) => panic!("the modules cannot be compared: {error}"),
    }
}

/// The pages of the manual whose Rust is run as doctests.
#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "the end-to-end tests read `file=`")]
#[doc = include_str!("../../docs/diff.md")]
#[doc = include_str!("../../docs/library.md")]
#[doc = include_str!("../../docs/programs.md")]
#[doc = include_str!("../../docs/remarks.md")]
#[doc = include_str!("../../docs/rewriting.md")]
struct Manual;
