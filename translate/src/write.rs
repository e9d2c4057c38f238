//! From the IR into files, streams and LLVM modules.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::slice;

use llbridge_export::{Purpose, Unverified};
use llbridge_ir::{Diagnostic, Module, text};
use llbridge_llvm_shim::{self as shim, Stored, WriteError, with_large_stack};

use crate::inkwell::{self, context::Context};
use crate::output::Output;
use crate::read::check_advice_to_strip;
use crate::unit::SECOND_HALF;
use crate::{Error, ErrorKind, Format, Result, Translator, Unit, watchdog};

/// Where bytes go.
type Stream<'a> = &'a mut (dyn Write + Send);

impl Translator {
    /// As [`write`](crate::write()).
    pub fn write(&self, module: &Module, path: impl AsRef<Path>) -> Result<()> {
        write_file(path.as_ref(), |format, out| self.write_to(module, format, out))
    }

    /// As [`write_unit`](crate::write_unit).
    pub fn write_unit(&self, unit: &Unit, path: impl AsRef<Path>) -> Result<()> {
        write_file(path.as_ref(), |format, out| self.write_unit_to(unit, format, out))
    }

    /// Verifies a module and writes it to a stream, in large blocks.
    pub fn write_to(&self, module: &Module, format: Format, out: &mut (dyn Write + Send)) -> Result<()> {
        if format == Format::Mlir {
            return text::verify_and_print(module, self.print, out)?.map_err(|error| Error::io("write", &error));
        }
        module.verify()?;
        self.write_verified(slice::from_ref(module), format, out)
    }

    /// The same for a unit.
    pub fn write_unit_to(&self, unit: &Unit, format: Format, out: &mut (dyn Write + Send)) -> Result<()> {
        if let [module] = unit.modules() {
            return self.write_to(module, format, out);
        }
        unit.modules().iter().try_for_each(Module::verify)?;
        self.write_verified(unit.modules(), format, out)
    }

    /// As [`export`](crate::export).
    pub fn export<'c>(&self, module: &Module, context: &'c Context) -> Result<inkwell::module::Module<'c>> {
        module.verify()?;
        with_large_stack(|| Ok(self.export_verified(module, context, Purpose::Memory)?.module))
    }

    /// Writes the modules of a unit, which have passed our verifier.
    pub(crate) fn write_verified(&self, modules: &[Module], format: Format, out: Stream<'_>) -> Result<()> {
        match (format, modules) {
            (Format::Mlir, _) => self.print_unit(modules, out).map_err(|error| Error::io("write", &error)),
            (Format::Ll, [_, _, ..]) => {
                let message = "a split LTO unit is two modules, and a .ll file holds one; write it to a .bc or .o file";
                Err(Error::new(ErrorKind::Format, Diagnostic::error(message)))
            }
            _ => with_large_stack(|| self.write_llvm(modules, format, out)),
        }
    }

    fn print_unit(&self, modules: &[Module], out: Stream<'_>) -> std::io::Result<()> {
        for (index, module) in modules.iter().enumerate() {
            if index > 0 {
                writeln!(out, "{SECOND_HALF}")?;
            }
            text::print(module, self.print, out)?;
        }
        Ok(())
    }

    fn write_llvm(&self, modules: &[Module], format: Format, out: Stream<'_>) -> Result<()> {
        // Each half keeps the names of its structs only in a context of its own.
        let contexts: Vec<Context> = modules.iter().map(|_| Context::create()).collect();
        let purpose = if format == Format::Bc { Purpose::Bitcode } else { Purpose::Text };
        let export = |(module, context)| self.export_verified(module, context, purpose);
        let exported: Vec<Unverified<'_>> = modules.iter().zip(&contexts).map(export).collect::<Result<_>>()?;
        let mut stored = Vec::new();
        for (module, exported) in modules.iter().zip(&exported) {
            let lto = shim::Lto { summary: module.lto().summary, hash: module.lto().hash };
            stored.push(Stored::new(&exported.module, lto, exported.has_use_order));
        }
        watchdog::writing(&exported[0].module, || match format {
            Format::Bc => shim::write_bitcode(&stored, out),
            _ => shim::write_text(&exported[0].module, false, out),
        })?;
        self.dispose(exported);
        self.dispose(contexts);
        Ok(())
    }

    /// Exports a module that has passed our verifier, and has LLVM verify the result.
    fn export_verified<'c>(&self, module: &Module, context: &'c Context, purpose: Purpose) -> Result<Unverified<'c>> {
        let mut module = Cow::Borrowed(module);
        if !module.is_marked() {
            self.make_explicit(module.to_mut())?;
        }
        let mut exported = llbridge_export::export_unverified(&module, context, purpose)?;
        watchdog::writing(&exported.module, || llbridge_export::verify(&module, &exported.module))
            .map_err(|error| check_advice_to_strip(&mut exported.module, error.into()))?;
        self.warn(std::mem::take(&mut exported.warnings));
        Ok(exported)
    }
}

fn write_file(path: &Path, write: impl FnOnce(Format, Stream<'_>) -> Result<()>) -> Result<()> {
    let mut output = Output::create(path)?;
    write(Format::of_output(path).unwrap_or(Format::Mlir), &mut output).map_err(|error| error.in_file(path))?;
    output.commit()
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io(error) => Self::io("write", &error),
            WriteError::Summary(_) => Diagnostic::error(error.to_string()).into(),
        }
    }
}
