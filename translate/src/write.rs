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
        with_large_stack(|| Ok(self.export_verified(Cow::Borrowed(module), context, Purpose::Memory)?.module))
    }

    /// Writes the modules of a unit, which have passed our verifier.
    pub(crate) fn write_verified(&self, modules: &[Module], format: Format, out: Stream<'_>) -> Result<()> {
        match format {
            Format::Mlir => self.print_unit(modules, out).map_err(|error| Error::io("write", &error)),
            _ => self.write_llvm(modules.iter().map(Cow::Borrowed).collect(), format, out),
        }
    }

    /// The same for a unit that is of no further use. A large one is freed while LLVM gets it.
    #[cfg(feature = "cli")]
    pub(crate) fn write_last(&self, unit: Unit, format: Format, out: Stream<'_>) -> Result<()> {
        /// From here on, memory matters more than that a complaint of LLVM's verifier points at its very op.
        const LARGE_OPS: usize = 1 << 18;
        if format != Format::Mlir && unit.modules().iter().any(|module| module.size() >= LARGE_OPS) {
            return self.write_llvm(unit.into_modules().into_iter().map(Cow::Owned).collect(), format, out);
        }
        self.write_verified(unit.modules(), format, out)?;
        self.dispose(unit);
        Ok(())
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

    fn write_llvm(&self, modules: Vec<Cow<'_, Module>>, format: Format, out: Stream<'_>) -> Result<()> {
        if format == Format::Ll && modules.len() > 1 {
            let message = "a split LTO unit is two modules, and a .ll file holds one; write it to a .bc or .o file";
            return Err(Error::new(ErrorKind::Format, Diagnostic::error(message)));
        }
        with_large_stack(|| {
            // Each half keeps the names of its structs only in a context of its own.
            let contexts: Vec<Context> = modules.iter().map(|_| Context::create()).collect();
            let purpose = if format == Format::Bc { Purpose::Bitcode } else { Purpose::Text };
            let mut exported = Vec::new();
            for (module, context) in modules.into_iter().zip(&contexts) {
                let lto = shim::Lto { summary: module.lto().summary, hash: module.lto().hash };
                exported.push((self.export_verified(module, context, purpose)?, lto));
            }
            let stored: Vec<_> =
                exported.iter().map(|(it, lto)| Stored::new(&it.module, *lto, it.has_use_order)).collect();
            write_stored(&exported[0].0.module, &stored, format, out)?;
            self.dispose(exported);
            self.dispose(contexts);
            Ok(())
        })
    }

    /// Exports a module that has passed our verifier, and has LLVM verify the result. One that is given away is
    /// freed on the way.
    fn export_verified<'c>(
        &self,
        mut module: Cow<'_, Module>,
        context: &'c Context,
        purpose: Purpose,
    ) -> Result<Unverified<'c>> {
        let is_given_away = matches!(module, Cow::Owned(_));
        if !module.is_marked() {
            self.make_explicit(module.to_mut())?;
        }
        let mut exported = if is_given_away {
            llbridge_export::export_and_empty(module.to_mut(), context, purpose)?
        } else {
            llbridge_export::export_unverified(&module, context, purpose)?
        };
        watchdog::writing(&exported.module, || llbridge_export::verify(&module, &exported.module))
            .map_err(|error| check_advice_to_strip(&mut exported.module, error.into()))?;
        self.warn(std::mem::take(&mut exported.warnings));
        Ok(exported)
    }
}

/// Runs one of LLVM's writers. Text has only the `first` of the modules, and bitcode `all`.
pub(crate) fn write_stored(
    first: &inkwell::module::Module<'_>,
    all: &[Stored<'_>],
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    Ok(watchdog::writing(first, || match format {
        Format::Bc => shim::write_bitcode(all, out),
        _ => shim::write_text(first, false, out),
    })?)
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
