//! Reading all the modules of a program.

use std::path::Path;

use llbridge_ir::Diagnostic;
use llbridge_ir::analysis::Program;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::container::{Member, no_bitcode};
use crate::input::Input;
use crate::{Module, Result, Translator};

impl Translator {
    /// As [`read_program`](crate::read_program).
    pub fn read_program(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Program> {
        let inputs = without_copies(self.inputs_of_program(paths)?);
        // What LLVM has read must be freed for the next module.
        let translator = Self { skip_teardown: false, keep_implicit: false, ..self.clone() };
        let read = |input: Input| {
            let name = input.name.to_string_lossy().into_owned();
            let mut unit = translator.read_input(input)?;
            unit.modules_mut().iter_mut().for_each(Module::shrink_to_fit);
            Ok((name, unit))
        };
        // Collecting every result makes the error that of the first bad input, whatever the threads do.
        let units: Vec<Result<_>> = inputs.into_par_iter().with_max_len(1).map(read).collect();
        let mut modules = Vec::new();
        for unit in units {
            let (name, unit) = unit?;
            modules.extend(unit.into_modules().into_iter().map(|module| (name.clone(), module)));
        }
        Ok(Program::new(modules))
    }

    /// A program may have some native libraries, so a path without bitcode is an error only if all are.
    fn inputs_of_program(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Input>> {
        let (mut inputs, mut native) = (Vec::new(), Vec::new());
        for path in paths {
            let (path, members) = (path.as_ref(), self.members_at(path.as_ref(), None, None)?);
            match members.iter().any(Member::has_bitcode) {
                true => inputs.extend(self.inputs_among(path, members)?),
                false => native.push(no_bitcode(path)),
            }
        }
        if inputs.is_empty() && !native.is_empty() {
            return Err(native.swap_remove(0));
        }
        self.warn(native.into_iter().map(|error| Diagnostic::from(error).into_warning()).collect());
        Ok(inputs)
    }
}

/// A build folder has the same code more than once: as an object and in its archive, or under two links.
fn without_copies(inputs: Vec<Input>) -> Vec<Input> {
    let mut seen = FxHashSet::default();
    let is_new: Vec<bool> = inputs.iter().map(|input| !input.is_whole() || seen.insert(&*input.bytes)).collect();
    inputs.into_iter().zip(is_new).filter_map(|(input, is_new)| is_new.then_some(input)).collect()
}
