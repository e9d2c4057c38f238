//! From the IR into files, streams and LLVM modules.

use std::io::Write;
use std::path::Path;

use llbridge_ir::{Module, text};
use llbridge_llvm_shim::{self as shim, with_large_stack};

use crate::inkwell::{self, context::Context};
use crate::output::Output;
use crate::{Error, Format, Result, Translator};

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
        with_large_stack(|| self.export_then(module, context, |_| Ok(())))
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
            self.dispose(self.export_then(module, &context, |llvm| shim::write(llvm, format, out).map_err(failed))?);
            self.dispose(context);
            Ok(())
        })
    }

    /// Exports a module, has LLVM verify it, and does `work` on it.
    fn export_then<'c>(
        &self,
        module: &Module,
        context: &'c Context,
        work: impl FnOnce(&inkwell::module::Module<'c>) -> Result<()>,
    ) -> Result<inkwell::module::Module<'c>> {
        if !module.is_marked() {
            let mut explicit = module.clone();
            self.make_explicit(&mut explicit)?;
            return self.export_then(&explicit, context, work);
        }
        let exported = llbridge_export::export_unverified(module, context)?;
        let verify = || Ok(llbridge_export::verify(module, &exported.module)?);
        self.if_valid(&exported.module, verify, || work(&exported.module))?;
        self.warn(exported.warnings);
        Ok(exported.module)
    }
}
