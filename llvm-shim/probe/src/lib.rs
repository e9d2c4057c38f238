//! The LLVM that this build links, for build scripts.
//!
//! This crate's own build script stops the build, with one message that says what to install, if
//! LLVM is missing, incomplete or of another version than the feature names. It is a crate without
//! dependencies so that Cargo runs it before `llvm-sys` fails in some less helpful way.

/// The flags for compiling C++ against LLVM's headers.
pub const CXXFLAGS: &str = env!("LLVM_CXXFLAGS");

/// The folder of LLVM's libraries.
pub const LIBDIR: &str = env!("LLVM_LIBDIR");

/// The folder of LLVM's programs.
pub const BINDIR: &str = env!("LLVM_BINDIR");

/// The folder of LLVM's headers.
pub const INCLUDEDIR: &str = env!("LLVM_INCLUDEDIR");

/// LLVM's major version.
pub const MAJOR: &str = env!("LLVM_MAJOR");
