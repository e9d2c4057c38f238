//! From files, bytes and LLVM modules into the IR.

use std::path::Path;

use llbridge_ir::llvm::Lto;
use llbridge_ir::{Diagnostic, Module, Source, text};
use llbridge_llvm_shim::{self as shim, with_large_stack};

use crate::container::{self, Member};
use crate::inkwell::{self, context::Context};
use crate::input::{Input, syntax_error};
use crate::{Error, ErrorKind, Format, Result, Translator, Unit, watchdog};

impl Translator {
    /// As [`read`](crate::read()).
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Module> {
        only_module(self.read_unit(&path)?, path.as_ref())
    }

    /// As [`read_unit`](crate::read_unit).
    pub fn read_unit(&self, path: impl AsRef<Path>) -> Result<Unit> {
        let path = path.as_ref();
        self.read_only_member(path, crate::members(path)?)
    }

    /// As [`Member::read`].
    pub fn read_member(&self, member: &Member) -> Result<Unit> {
        self.read_input(member.clone().into_input()?)
    }

    fn read_only_member(&self, name: &Path, members: Vec<Member>) -> Result<Unit> {
        let advice = "`llbridge::members` lists them, and `llbridge::link` makes one of them, \
                      as the program's `--out-dir` and `--link` do";
        self.read_input(container::only(name, members, advice, &*self.on_warning)?)
    }

    /// As [`read_bytes`](crate::read_bytes), with the `name` that messages call the input.
    pub fn read_bytes(&self, name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>, format: Format) -> Result<Module> {
        only_module(self.read_unit_bytes(&name, bytes, format)?, name.as_ref())
    }

    /// As [`read_unit`](crate::read_unit), from memory.
    pub fn read_unit_bytes(&self, name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>, format: Format) -> Result<Unit> {
        self.read_only_member(name.as_ref(), container::members(name.as_ref(), bytes.into().into(), format)?)
    }

    /// As [`import`](crate::import).
    pub fn import(&self, module: &inkwell::module::Module<'_>) -> Result<Module> {
        with_large_stack(|| {
            if self.strip_debug_info {
                return self.import_owned(&mut module.clone());
            }
            verify(module)?;
            Ok(llbridge_import::import(module)?)
        })
    }

    pub(crate) fn read_input(&self, input: Input) -> Result<Unit> {
        input.modules()?.into_iter().map(|module| self.read_module(module)).collect::<Result<_>>().map(Unit::new)
    }

    /// Reads one of an input's [`modules`](Input::modules).
    pub(crate) fn read_module(&self, input: Input) -> Result<Module> {
        let name = input.name.clone();
        let module = if input.format == Format::Mlir { self.read_mlir(input) } else { self.read_llvm(input) };
        module.map_err(|error| error.in_file(&name))
    }

    fn read_llvm(&self, input: Input) -> Result<Module> {
        with_large_stack(|| {
            let context = Context::create();
            let (mut llvm, lto) = (input.parse_llvm(&context)?, input.lto);
            let is_large = input.is_large();
            drop(input);
            if is_large {
                self.prepare(&mut llvm)?;
                return Ok(with_lto(llbridge_import::import_and_free(llvm)?, lto));
            }
            let result = self.import_stored(&mut llvm, lto);
            self.dispose(llvm);
            self.dispose(context);
            result
        })
    }

    /// Verifies and imports a module that was stored with `lto`.
    pub(crate) fn import_stored(&self, llvm: &mut inkwell::module::Module<'_>, lto: shim::Lto) -> Result<Module> {
        self.prepare(llvm)?;
        import_with(llvm, lto)
    }

    /// Reads MLIR text, and does not verify it.
    pub(crate) fn parse_mlir(&self, input: Input) -> Result<Module> {
        let looks_like = Format::of_text(&input.bytes);
        let source = Source::new(input.name.to_string_lossy(), input.bytes.clone()).starting_at_line(input.first_line);
        let mut module =
            text::parse(source, &self.parse).map_err(|error| syntax_error(error, Format::Mlir, looks_like))?;
        input.bytes.put_aside();
        if self.strip_debug_info {
            module.strip_debug_info();
        }
        Ok(module)
    }

    fn read_mlir(&self, input: Input) -> Result<Module> {
        let mut module = self.parse_mlir(input)?;
        module.verify()?;
        if !self.keep_implicit {
            self.make_explicit(&mut module)?;
        }
        Ok(module)
    }

    /// Spells out what a module without the mark implies.
    pub(crate) fn make_explicit(&self, module: &mut Module) -> Result<()> {
        if !module.is_marked() {
            self.warn(llbridge_ir::upstream::make_explicit(module)?);
            // The locations in MLIR's loop annotations have only now become debug info.
            if self.strip_debug_info {
                module.strip_debug_info();
            }
        }
        Ok(())
    }

    /// Verifies and imports a module that may be changed on the way.
    fn import_owned(&self, module: &mut inkwell::module::Module<'_>) -> Result<Module> {
        self.prepare(module)?;
        Ok(llbridge_import::import(module)?)
    }

    /// Strips a module that has just been read, if that is asked for, and verifies it.
    pub(crate) fn prepare(&self, module: &mut inkwell::module::Module<'_>) -> Result<()> {
        if self.strip_debug_info {
            shim::strip_debug_info(module);
        }
        verify_with_advice(module)
    }
}

/// Imports a module that was stored with `lto`, and does not verify it.
pub(crate) fn import_with(llvm: &inkwell::module::Module<'_>, lto: shim::Lto) -> Result<Module> {
    Ok(with_lto(llbridge_import::import(llvm)?, lto))
}

fn with_lto(mut module: Module, lto: shim::Lto) -> Module {
    module.set_lto(Lto { summary: lto.summary, hash: lto.hash });
    module
}

/// Verifies a module, which is of no further use if that fails.
pub(crate) fn verify_with_advice(module: &mut inkwell::module::Module<'_>) -> Result<()> {
    verify(module).map_err(|error| check_advice_to_strip(module, error))
}

/// Checks an `error` of LLVM's verifier that advises stripping debug info. Stripping keeps the nodes that
/// other metadata names, so a fault among those is reported instead.
pub(crate) fn check_advice_to_strip(module: &mut inkwell::module::Module<'_>, error: Error) -> Error {
    watchdog::verifying(|| {
        if !shim::verify(module).is_err_and(|found| found.only_debug_info) {
            return error;
        }
        shim::strip_debug_info(module);
        match shim::verify(module) {
            Ok(()) => error,
            Err(left) => Diagnostic::error(format!("invalid module: {left}")).into(),
        }
    })
}

fn only_module(unit: Unit, name: &Path) -> Result<Module> {
    let message = "this is a split LTO unit, which is two modules; `llbridge::read_unit` returns both";
    let only = <[Module; 1]>::try_from(unit.into_modules()).map(|[module]| module);
    only.map_err(|_| Error::new(ErrorKind::Format, Diagnostic::error(message)).in_file(name))
}

pub(crate) fn verify(module: &inkwell::module::Module<'_>) -> Result<()> {
    watchdog::verifying(|| shim::verify(module)).map_err(|error| {
        let place = error.function.as_ref().map(|function| format!(" in @{function}")).unwrap_or_default();
        if error.only_debug_info {
            let message = format!("invalid debug info{place}, which --strip-debuginfo would drop: {error}");
            Error::new(ErrorKind::DebugInfo, Diagnostic::error(message))
        } else {
            Diagnostic::error(format!("invalid module{place}: {error}")).into()
        }
    })
}
