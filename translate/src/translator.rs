//! The settings that reading and writing share.

use std::io::Write;
use std::sync::Arc;

use llbridge_ir::Diagnostic;
use llbridge_ir::text::{ParseOptions, PrintOptions};

/// Reads, writes and translates modules with settings of your choice. The crate's functions use
/// the default one.
///
/// ```
/// let mut translator = llbridge::Translator::default();
/// translator.strip_debug_info = true;
/// let broken = "!llvm.dbg.cu = !{!0}\n!0 = !{}";
/// assert!(llbridge::read_bytes(broken, llbridge::Format::Ll).is_err());
/// assert!(translator.read_bytes("broken.ll", broken, llbridge::Format::Ll).is_ok());
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Translator {
    /// The dialects that MLIR text may use.
    pub parse: ParseOptions,
    /// How MLIR text is written.
    pub print: PrintOptions,
    /// Whether to drop debug info on reading, so that a module whose debug info is invalid gets through.
    pub strip_debug_info: bool,
    /// Whether to leave text that MLIR wrote as it is, op for op. Otherwise reading spells out all
    /// that MLIR implies, which the typed views and rewriting passes rely on.
    pub keep_implicit: bool,
    /// Whether to leave LLVM's modules unfreed, which saves time in a process that is about to end.
    pub skip_teardown: bool,
    /// Receives each warning. The default prints it on stderr.
    pub on_warning: Arc<dyn Fn(Diagnostic) + Send + Sync>,
}

impl Default for Translator {
    fn default() -> Self {
        Self {
            parse: ParseOptions::default(),
            print: PrintOptions::default(),
            strip_debug_info: false,
            keep_implicit: false,
            skip_teardown: false,
            on_warning: Arc::new(say),
        }
    }
}

impl Translator {
    /// Frees `value`, unless the process is about to.
    pub(crate) fn dispose<T>(&self, value: T) {
        if self.skip_teardown {
            std::mem::forget(value);
        }
    }

    pub(crate) fn warn(&self, warnings: Vec<Diagnostic>) {
        warnings.into_iter().for_each(&*self.on_warning);
    }
}

/// Prints a message on stderr in one piece. Where that fails there is nowhere left to say so.
pub(crate) fn say(message: impl std::fmt::Display) {
    let _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}
