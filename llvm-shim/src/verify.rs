//! LLVM's verifier.

use crate::constants::Value;
use crate::ffi::{Sink, with_message};
use crate::module::Module;

/// What LLVM's verifier has against a module.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct VerifyError<'m> {
    /// The first complaint: a sentence, then a few lines that show what it is about.
    pub message: String,
    /// Whether all that was found is in the debug info.
    pub only_debug_info: bool,
    /// The instruction or global that the complaint is about, if it shows one.
    pub culprit: Option<Value<'m>>,
}

/// Runs LLVM's verifier. It recurses on chains of metadata, so it wants a large stack.
pub fn verify<'m>(module: &'m inkwell::module::Module) -> Result<(), VerifyError<'m>> {
    const VALID: u8 = 0;
    const BROKEN_DEBUG_INFO: u8 = 1;
    const LINES_SHOWN: usize = 4;
    let mut culprit = None;
    let (verdict, report) = with_message(|sink| llbridge_verify(Module::of(module), sink, &mut culprit));
    if verdict == VALID {
        return Ok(());
    }
    // Every complaint opens with a sentence, and the values that follow it are IR.
    let is_value = |line: &&str| line.starts_with([' ', '!', '@', '%', '#']) || line.contains(['@', '%']);
    let mut lines = report.lines();
    let shown = lines.next().into_iter().chain(lines.take_while(is_value));
    Err(VerifyError {
        message: shown.take(LINES_SHOWN).collect::<Vec<_>>().join("\n"),
        only_debug_info: verdict == BROKEN_DEBUG_INFO,
        culprit,
    })
}

unsafe extern "C" {
    safe fn llbridge_verify<'m>(module: Module<'m>, message: &Sink, culprit: &mut Option<Value<'m>>) -> u8;
}
