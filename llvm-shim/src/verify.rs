//! LLVM's verifier.

use crate::constants::Value;
use crate::ffi::{Sink, with_message};
use crate::module::Module;
use crate::scope::scope;

/// What LLVM's verifier has against a module.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct VerifyError {
    /// The first complaint: a sentence, then a few lines that show what it is about.
    pub message: String,
    /// Whether all that was found is in the debug info.
    pub only_debug_info: bool,
    /// The name of the function, if the complaint is about one of its instructions.
    pub function: Option<String>,
}

/// Runs LLVM's verifier. It recurses on chains of metadata, so it wants a large stack.
pub fn verify(module: &inkwell::module::Module) -> Result<(), VerifyError> {
    scope(module, |module, _| module.verify().map_err(|(error, _)| error))
}

impl<'m> Module<'m> {
    /// As [`verify()`], with the instruction or global that the complaint is about, if it shows one.
    pub fn verify(self) -> Result<(), (VerifyError, Option<Value<'m>>)> {
        const VALID: u8 = 0;
        const BROKEN_DEBUG_INFO: u8 = 1;
        const LINES_SHOWN: usize = 4;
        let mut culprit = None;
        let (verdict, report) = with_message(|sink| llbridge_verify(self, sink, &mut culprit));
        if verdict == VALID {
            return Ok(());
        }
        // Every complaint opens with a sentence, and the values that follow it are IR.
        let is_value = |line: &&str| line.starts_with([' ', '!', '@', '%', '#']) || line.contains(['@', '%']);
        let mut lines = report.lines();
        let shown = lines.next().into_iter().chain(lines.take_while(is_value));
        let function = culprit.and_then(|instruction| instruction.parent()?.parent());
        let error = VerifyError {
            message: shown.take(LINES_SHOWN).collect::<Vec<_>>().join("\n"),
            only_debug_info: verdict == BROKEN_DEBUG_INFO,
            function: function.map(|function| String::from_utf8_lossy(function.name()).into_owned()),
        };
        Err((error, culprit))
    }
}

unsafe extern "C" {
    safe fn llbridge_verify<'m>(module: Module<'m>, message: &Sink, culprit: &mut Option<Value<'m>>) -> u8;
}
