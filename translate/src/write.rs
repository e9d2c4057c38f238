//! From the IR into files, streams and LLVM modules.

use std::io::Write;
use std::path::Path;

use llbridge_ir::{Module, text};
use llbridge_llvm_shim::{self as shim, with_large_stack};

use crate::inkwell::{self, context::Context};
use crate::output::Output;
use crate::{Error, Format, Result, Translator, watchdog};

impl Translator {
    /// As [`write`](crate::write()).
    pub fn write(&self, module: &Module, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let mut output = Output::create(path)?;
        let written = self.write_to(module, Format::of_path(path).unwrap_or(Format::Mlir), &mut output);
        written.map_err(|error| error.in_file(path))?;
        output.commit()
    }

    /// Verifies a module and writes it to a stream, in large blocks.
    pub fn write_to(&self, module: &Module, format: Format, out: &mut (dyn Write + Send)) -> Result<()> {
        if format == Format::Mlir {
            return text::verify_and_print(module, self.print, out)?.map_err(|error| Error::io("write", &error));
        }
        module.verify()?;
        self.write_verified(module, format, out)
    }

    /// As [`export`](crate::export).
    pub fn export<'c>(&self, module: &Module, context: &'c Context) -> Result<inkwell::module::Module<'c>> {
        module.verify()?;
        with_large_stack(|| self.export_verified(module, context))
    }

    /// Writes a module that has passed our verifier.
    pub(crate) fn write_verified(&self, module: &Module, format: Format, out: &mut (dyn Write + Send)) -> Result<()> {
        let failed = |error| Error::io("write", &error);
        let format = match format {
            Format::Mlir => return text::print(module, self.print, out).map_err(failed),
            Format::Ll => shim::Format::Text,
            Format::Bc => shim::Format::Bitcode,
        };
        with_large_stack(|| {
            let context = Context::create();
            let llvm = self.export_verified(module, &context)?;
            watchdog::writing(&llvm, || shim::write(&llvm, format, out)).map_err(failed)?;
            self.dispose(llvm);
            self.dispose(context);
            Ok(())
        })
    }

    /// Exports a module that has passed our verifier, and has LLVM verify the result.
    fn export_verified<'c>(&self, module: &Module, context: &'c Context) -> Result<inkwell::module::Module<'c>> {
        if !module.is_marked() {
            let mut explicit = module.clone();
            self.make_explicit(&mut explicit)?;
            return self.export_verified(&explicit, context);
        }
        let exported = llbridge_export::export_unverified(module, context)?;
        watchdog::writing(&exported.module, || llbridge_export::verify(module, &exported.module))?;
        self.warn(exported.warnings);
        Ok(exported.module)
    }
}
