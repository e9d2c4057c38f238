//! Optimisation remarks: all of [`llbridge_ir::remarks`], and the streamer for LLVM's file formats.

use std::io::{self, Write};

pub use llbridge_ir::remarks::*;
pub use llbridge_llvm_shim::RemarkFormat;
use llbridge_llvm_shim::{Bytes, RemarkData, RemarkType, write_remarks};

/// Writes remarks as YAML or bitstream, for `llvm-remarkutil` and `opt-viewer`. LLVM's `Pass` is
/// the remark's category.
///
/// ```
/// use llbridge::remarks::{FileStreamer, RemarkEngine, RemarkFormat, RemarkKind};
///
/// let (module, mut yaml) = (llbridge::Module::new(), Vec::new());
/// let mut engine = RemarkEngine::default();
/// engine.enable(RemarkKind::Passed, ".*")?.add_streamer(FileStreamer::new(RemarkFormat::Yaml, &mut yaml));
/// let remarks = engine.remarks("inline");
/// remarks.passed("inlined", &module).arg("cost", 5);
/// engine.report(remarks)?;
/// engine.finish()?;
/// assert!(yaml.starts_with(b"--- !Passed\nPass:            inline\n"));
/// # Ok::<(), llbridge::Error>(())
/// ```
pub struct FileStreamer<W> {
    format: RemarkFormat,
    out: W,
    /// A bitstream has one table of strings, and so is written all at once.
    held: Vec<Remark>,
}

impl<W: Write> FileStreamer<W> {
    /// A streamer that writes to `out`.
    pub fn new(format: RemarkFormat, out: W) -> Self {
        Self { format, out, held: Vec::new() }
    }
}

impl<W: Write> RemarkStreamer for FileStreamer<W> {
    fn stream(&mut self, remark: &Remark) -> io::Result<()> {
        if self.format == RemarkFormat::Yaml {
            return write(std::slice::from_ref(remark), self.format, &mut self.out);
        }
        self.held.push(remark.clone());
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        write(&std::mem::take(&mut self.held), self.format, &mut self.out)?;
        self.out.flush()
    }
}

pub(crate) fn write(remarks: &[Remark], format: RemarkFormat, out: &mut dyn Write) -> io::Result<()> {
    with_data(remarks, |data| write_remarks(data, format, out))
}

/// For plug-ins: lends `take` the remarks in the form that LLVM takes them in.
#[doc(hidden)]
pub fn with_data<T>(remarks: &[Remark], take: impl FnOnce(&[RemarkData<'_>]) -> T) -> T {
    fn or<'a>(text: &'a str, stand_in: &'a str) -> Bytes<'a> {
        if text.is_empty() { stand_in } else { text }.as_bytes().into()
    }
    // A bitstream ends its strings with NULs, and YAML takes a key up to one and does not quote it.
    let text = |text: &str| text.replace('\0', "\\00");
    let key = |key: &str| key.replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "_");
    let texts = remarks.iter().map(|remark| {
        let (function, file) = (remark.function.as_deref(), remark.position.as_ref().map(|at| at.file.as_str()));
        let head = [&remark.category, &remark.name, function.unwrap_or(""), file.unwrap_or("")].map(text);
        let args =
            remark.args.iter().flat_map(|arg| [key(if arg.0.is_empty() { "String" } else { &arg.0 }), text(&arg.1)]);
        (head, args.collect::<Vec<_>>())
    });
    let texts: Vec<_> = texts.collect();
    let args: Vec<Vec<Bytes<'_>>> =
        texts.iter().map(|(_, args)| args.iter().map(|arg| or(arg, "")).collect()).collect();
    let data =
        remarks.iter().zip(&texts).zip(&args).map(|((remark, ([pass, name, function, file], _)), args)| RemarkData {
            pass: or(pass, "<unknown pass>"),
            name: or(name, "<unknown remark name>"),
            function: or(function, "<unknown function>"),
            file: or(file, ""),
            args: args.as_slice().into(),
            line: remark.position.as_ref().map_or(0, |at| at.line as u32),
            column: remark.position.as_ref().map_or(0, |at| at.column as u32),
            kind: match remark.kind {
                RemarkKind::Passed => RemarkType::Passed,
                RemarkKind::Missed => RemarkType::Missed,
                RemarkKind::Failure => RemarkType::Failure,
                RemarkKind::Analysis => RemarkType::Analysis,
            },
        });
    take(&data.collect::<Vec<_>>())
}
