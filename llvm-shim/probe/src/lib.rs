//! The LLVM 22 that this build links, for build scripts.
//!
//! This crate's own build script stops the build, with one message that says what to install, if
//! LLVM is missing, incomplete or of another version. It is a crate without dependencies so that
//! Cargo runs it before `llvm-sys` fails in some less helpful way.

/// The flags for compiling C++ against LLVM's headers.
pub const CXXFLAGS: &str = env!("LLVM_CXXFLAGS");

/// The folder of LLVM's libraries.
pub const LIBDIR: &str = env!("LLVM_LIBDIR");
