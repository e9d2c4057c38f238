//! Comparing modules as LLVM has them, however they are spelled. The comparison itself is [`llbridge_ir::diff`].

use std::path::Path;
use std::slice;

use llbridge_ir::diff::{self, Diff, Options};
use llbridge_ir::llvm::module_key::SOURCE_FILENAME;
use llbridge_ir::{Body, Module, OpRef};
use llbridge_llvm_shim::with_large_stack;
use memchr::memmem;

use crate::input::Input;
use crate::{Format, Result, Translator, Unit, container};

/// The dialects that export takes.
const EXPORTED: [&str; 4] = ["llvm.", "nvvm.", "rocdl.", "builtin.module"];

/// One of two inputs, once it is read.
pub(crate) struct Side {
    pub(crate) unit: Unit,
    /// Whether it is just what LLVM's parser made of a text. Writing bitcode settles a few spellings more.
    is_parsed: bool,
    /// Whether it names no source file, so that LLVM has put its own path there.
    lacks_source_name: bool,
}

impl Translator {
    /// As [`diff`](crate::diff()).
    pub fn diff(&self, old: &Module, new: &Module, options: &Options) -> Result<Diff> {
        old.verify()?;
        new.verify()?;
        let changes = diff::compare(old, new, options);
        if changes.is_empty() || !is_exportable(old) || !is_exportable(new) {
            return Ok(changes);
        }
        let [old, new] = [old, new].map(|module| self.through_bitcode(slice::from_ref(module)));
        Ok(compare_units([&old?, &new?], options))
    }

    /// As [`diff_files`](crate::diff_files).
    pub fn diff_files(&self, old: impl AsRef<Path>, new: impl AsRef<Path>, options: &Options) -> Result<Diff> {
        let open = |path: &Path| -> Result<Input> {
            let members = container::open(path, Format::of_path(path).unwrap_or(Format::Ll))?;
            let advice = "`llbridge::members` lists them, and `llbridge diff` compares them all";
            container::only(path, members, advice, &*self.on_warning).map(known_by_content)
        };
        let mut sides = self.read_sides([open(old.as_ref())?, open(new.as_ref())?])?;
        self.compare_sides(&mut sides, options)
    }

    /// Reads both inputs at once.
    pub(crate) fn read_sides(&self, [old, new]: [Input; 2]) -> Result<[Side; 2]> {
        let (old, new) = rayon::join(|| self.read_side(old), || self.read_side(new));
        Ok([old?, new?])
    }

    pub(crate) fn read_side(&self, input: Input) -> Result<Side> {
        let (name, format) = (input.name.clone(), input.format);
        let may_lack_name = format == Format::Ll && !states_source_name(&input.bytes);
        let mut unit = self.read_input(input)?;
        let lacks_source_name = may_lack_name || !unit.modules()[0].attrs().has(SOURCE_FILENAME);
        if format == Format::Mlir && unit.modules().iter().all(is_exportable) {
            unit = self.through_bitcode(unit.modules()).map_err(|error| error.in_file(&name))?;
        }
        Ok(Side { unit, is_parsed: format == Format::Ll, lacks_source_name })
    }

    pub(crate) fn compare_sides(&self, sides: &mut [Side; 2], options: &Options) -> Result<Diff> {
        if sides.iter().any(|side| side.lacks_source_name)
            && !sides.iter().any(|side| !side.lacks_source_name && side.unit.modules()[0].names_a_source())
        {
            sides.iter_mut().for_each(|side| side.unit.modules_mut()[0].set_attr(SOURCE_FILENAME, None));
        }
        let changes = compare_units(sides.each_ref().map(|side| &side.unit), options);
        if changes.is_empty() || sides[0].is_parsed == sides[1].is_parsed {
            return Ok(changes);
        }
        for side in sides.iter_mut().filter(|side| side.is_parsed) {
            side.unit = self.through_bitcode(side.unit.modules())?;
        }
        Ok(compare_units(sides.each_ref().map(|side| &side.unit), options))
    }

    /// Verified modules as LLVM reads them from their bitcode.
    fn through_bitcode(&self, modules: &[Module]) -> Result<Unit> {
        // A summary would give names to unnamed globals, and only a split unit needs one.
        let without_summary = match modules {
            [module] if module.lto().summary => {
                let mut module = module.clone();
                module.set_lto(Default::default());
                Some(module)
            }
            _ => None,
        };
        let (modules, mut bitcode) = (without_summary.as_ref().map_or(modules, slice::from_ref), Vec::new());
        with_large_stack(|| self.write_verified(modules, Format::Bc, &mut bitcode))?;
        self.read_input(Input::new(Path::new("<bitcode>"), bitcode, Format::Bc)?)
    }
}

/// Gives a text whose name says nothing, as a pipe's does, the format that it looks like.
pub(crate) fn known_by_content(mut input: Input) -> Input {
    if input.format != Format::Bc && Format::of_path(&input.name).is_none_or(|format| format == Format::Bc) {
        let has_module = || {
            ["\nmodule attributes {", "\nmodule {"].iter().any(|it| memmem::find(&input.bytes, it.as_bytes()).is_some())
        };
        input.format =
            Format::of_text(&input.bytes).unwrap_or_else(|| if has_module() { Format::Mlir } else { Format::Ll });
    }
    input
}

fn states_source_name(text: &[u8]) -> bool {
    let starts_line =
        |at: usize| text[..at].iter().rev().take_while(|&&byte| byte != b'\n').all(u8::is_ascii_whitespace);
    memmem::find_iter(text, "source_filename").any(starts_line)
}

/// Whether LLVM has a place for every op. A module with those of other dialects is compared as it is written.
fn is_exportable(module: &Module) -> bool {
    fn has_only_exported(module: &Module, body: &Body) -> bool {
        body.ops().map(|op| body.op(&module.ctx, op)).all(|op: OpRef<'_>| {
            EXPORTED.iter().any(|prefix| op.name().starts_with(prefix))
                && op.inner().is_none_or(|inner| llbridge_ir::recurse(|| has_only_exported(module, inner)))
        })
    }
    has_only_exported(module, &module.body)
}

/// Compares the halves in turn. A unit that is not split has an empty second half.
pub(crate) fn compare_units([old, new]: [&Unit; 2], options: &Options) -> Diff {
    let mut all = diff::compare(&old.modules()[0], &new.modules()[0], options);
    if old.is_split() || new.is_split() {
        let empty = Module::new();
        let [old, new] = [old, new].map(|unit| unit.modules().get(1).unwrap_or(&empty));
        for mut change in diff::compare(old, new, options).changes {
            change.title += " in the second half";
            all.changes.push(change);
        }
    }
    all
}
