//! Reading `.ll` and `.bc`.

use std::sync::Once;

use inkwell::context::Context;
use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};

use crate::ffi::{Bytes, Sink, with_message};
use crate::lto::without_summary;

/// Why LLVM could not read a module.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    /// LLVM's message.
    pub message: String,
    /// In text, the line and the byte within it, both from 1.
    pub position: Option<(u32, u32)>,
}

static CONFIGURED: Once = Once::new();

/// Sets the process-wide options that the crate's documentation names.
pub(crate) fn configure() {
    // SAFETY: this happens once, before this crate's first use of the options.
    CONFIGURED.call_once(|| unsafe { llbridge_configure() });
}

/// Makes [`configure`] do nothing, in a process that is not ours.
#[cfg(feature = "guest")]
pub(crate) fn leave_options_alone() {
    CONFIGURED.call_once(|| {});
}

/// Whether data starts like bitcode, plain or in Darwin's wrapper.
pub fn is_bitcode(data: &[u8]) -> bool {
    matches!(data, [b'B', b'C', 0xC0, 0xDE, ..] | [0xDE, 0xC0, 0x17, 0x0B, ..])
}

/// What bitcode says wrote it, such as `LLVM22.1.8`; empty if it does not say.
pub fn bitcode_producer(data: &[u8]) -> String {
    with_message(|sink| llbridge_bitcode_producer(&data.into(), sink)).1
}

/// Reads bitcode or text, told apart by [`is_bitcode`], into a module called `name`.
///
/// The module is not verified, and its debug info is kept whatever its state. LLVM's bitcode
/// reader is not hardened: a corrupt file can crash the process. Both readers recurse on deep
/// input, so they want a large stack.
pub fn read<'c>(context: &'c Context, data: &[u8], name: &[u8]) -> Result<inkwell::module::Module<'c>, ReadError> {
    if is_bitcode(data) { read_bitcode(context, data, name, 0) } else { read_text(context, &LlText::copy(data), name) }
}

/// The same for the module with this index among the [`bitcode_entries`](crate::bitcode_entries).
pub fn read_bitcode<'c>(
    context: &'c Context,
    data: &[u8],
    name: &[u8],
    index: usize,
) -> Result<inkwell::module::Module<'c>, ReadError> {
    configure();
    // SAFETY: the reader copies what it keeps, and its module is new and belongs to `context`.
    unsafe {
        let read = |sink: &Sink| llbridge_parse_bitcode(context.raw(), &data.into(), &name.into(), index, sink);
        let (module, message) = with_message(read);
        own(module).ok_or(ReadError { message, position: None })
    }
}

/// A `.ll` file as LLVM's lexer takes it: with a NUL at its end.
pub struct LlText(Vec<u8>);

impl LlText {
    /// Copies `text`, apart from its summary.
    pub fn copy(text: &[u8]) -> Self {
        Self([without_summary(text), b"\0"].concat())
    }
}

/// As [`read`], for text.
pub fn read_text<'c>(
    context: &'c Context,
    text: &LlText,
    name: &[u8],
) -> Result<inkwell::module::Module<'c>, ReadError> {
    configure();
    let (text, mut line, mut column) = (text.0[..text.0.len() - 1].into(), 0, 0);
    // SAFETY: a NUL follows the text. The parser copies what it keeps, and its module is new and belongs to `context`.
    unsafe {
        let read = |sink: &Sink| llbridge_parse_text(context.raw(), &text, &name.into(), sink, &mut line, &mut column);
        let (module, message) = with_message(read);
        let position = (line > 0).then(|| (line.unsigned_abs(), column.max(1).unsigned_abs()));
        own(module).ok_or(ReadError { message, position })
    }
}

/// # Safety
/// `module` is null, or has no other owner and a context that lives for `'c`.
unsafe fn own<'c>(module: LLVMModuleRef) -> Option<inkwell::module::Module<'c>> {
    // SAFETY: the caller's promise.
    (!module.is_null()).then(|| unsafe { inkwell::module::Module::new(module) })
}

/// The major version of the linked LLVM.
pub const LLVM_MAJOR: u32 = match u32::from_str_radix(env!("LLVM_MAJOR"), 10) {
    Ok(major) => major,
    Err(_) => panic!("the build script gives a number"),
};

/// The major, minor and patch version of the linked LLVM.
pub fn llvm_version() -> (u32, u32, u32) {
    inkwell::support::get_llvm_version()
}

unsafe extern "C" {
    fn llbridge_configure();
    safe fn llbridge_bitcode_producer(data: &Bytes, out: &Sink);
    fn llbridge_parse_bitcode(
        context: LLVMContextRef,
        data: &Bytes,
        name: &Bytes,
        index: usize,
        message: &Sink,
    ) -> LLVMModuleRef;
    fn llbridge_parse_text(
        context: LLVMContextRef,
        text: &Bytes,
        name: &Bytes,
        message: &Sink,
        line: &mut i32,
        column: &mut i32,
    ) -> LLVMModuleRef;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Stored, verify, write_bitcode, write_text};

    #[test]
    fn long_local_names_survive_both_formats() {
        let name = "n".repeat(5000);
        let text = format!("define i8 @f(i8 %{name}) {{\n  ret i8 %{name}\n}}\n");
        let context = Context::create();
        let (mut bitcode, mut back) = (Vec::new(), Vec::new());
        write_bitcode(&[Stored::plain(&read(&context, text.as_bytes(), b"m").unwrap())], &mut bitcode).unwrap();
        write_text(&read(&context, &bitcode, b"m").unwrap(), false, &mut back).unwrap();
        assert!(back.ends_with(text.as_bytes()));
    }

    #[test]
    fn errors_are_returned() {
        let context = Context::create();
        assert_eq!(read(&context, b"\n@g = junk", b"m").unwrap_err().position, Some((2, 6)));
        assert_eq!(read(&context, b"BC\xC0\xDEjunk", b"m").unwrap_err().position, None);
    }

    #[test]
    fn the_none_token_in_metadata_is_refused_and_the_context_survives() {
        let error = read(&Context::create(), b"!n = !{!0}\n!0 = !{token none}", b"m").unwrap_err();
        assert!(error.message.contains("token none"));
    }

    #[test]
    fn a_broken_module_is_read_and_then_blamed() {
        let text = b"define void @f() {\n  %a = add i8 %b, 1\n  %b = add i8 1, 1\n  ret void\n}
            !llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}";
        let context = Context::create();
        let module = read(&context, text, b"m").unwrap();
        let error = verify(&module).unwrap_err();
        assert!(!error.only_debug_info);
        assert_eq!(error.function.as_deref(), Some("f"));
        let culprit = crate::scope(&module, |module, _| module.verify().unwrap_err().1.unwrap().name().to_vec());
        assert_eq!(culprit, b"b");
    }

    #[test]
    fn broken_debug_info_stays_until_it_is_stripped() {
        let context = Context::create();
        let mut module = read(&context, b"!llvm.dbg.cu = !{!0}\n!0 = !{}", b"m").unwrap();
        assert!(verify(&module).unwrap_err().only_debug_info);
        assert!(crate::strip_debug_info(&mut module));
        assert!(verify(&module).is_ok());
    }
}
