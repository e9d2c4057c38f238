//! Editing a live LLVM module, in its own context.

use llbridge_export::Edited;
use llbridge_ir::upstream::with_intrinsics_as_calls;
use llbridge_ir::{Module, Snapshot};
use llbridge_llvm_shim::{self as shim, refresh_data_layout, with_large_stack};

use crate::inkwell::{self, context::Context};
use crate::{Result, Translator, read};

/// What an edit keeps beyond the scope of LLVM's handles.
#[derive(Default)]
struct Edit {
    module: Module,
    /// The same with its intrinsics as calls, if any are not.
    with_calls: Option<Module>,
    /// The module before the edit.
    snapshot: Option<Snapshot>,
    /// Whether LLVM's module has been written to.
    is_written: bool,
}

impl Translator {
    /// As [`edit_in_place`](crate::edit_in_place).
    pub fn edit_in_place(
        &self,
        llvm: &mut inkwell::module::Module<'_>,
        edit: impl FnOnce(&mut Module) -> Result<()> + Send,
    ) -> Result<bool> {
        with_large_stack(|| read::verify(llvm))?;
        let changed = self.edit_verified_in_place(llvm, |module| {
            edit(module)?;
            Ok(module.verify()?)
        });
        refresh_data_layout(llvm);
        changed
    }

    /// For plug-ins: the same for a module that is known to be valid, and an edit that verifies its result.
    #[doc(hidden)]
    pub fn edit_verified_in_place(
        &self,
        llvm: &inkwell::module::Module<'_>,
        edit: impl FnOnce(&mut Module) -> Result<()> + Send,
    ) -> Result<bool> {
        with_large_stack(|| {
            let mut state = Edit::default();
            let lent = &mut state;
            let written = llbridge_export::write_back(llvm, move |source| self.import_and_edit(source, lent, edit));
            let verified = written.and_then(|warnings| {
                let Some(warnings) = warnings else { return Ok(false) };
                llbridge_export::verify(state.with_calls.as_ref().unwrap_or(&state.module), llvm)?;
                self.warn(warnings);
                Ok(true)
            });
            let to_restore = state.snapshot.filter(|_| verified.is_err() && state.is_written);
            if to_restore.is_some_and(|snapshot| snapshot.restore(&mut state.module)) {
                llbridge_export::overwrite(&state.module, llvm)?;
            }
            verified
        })
    }

    /// Gives what to write back, unless nothing has changed.
    fn import_and_edit<'e, 'm>(
        &self,
        source: shim::Module<'m>,
        state: &'e mut Edit,
        edit: impl FnOnce(&mut Module) -> Result<()>,
    ) -> Result<Option<Edited<'e, 'm>>> {
        let (imported, originals) = llbridge_import::import_with_originals(source)?;
        state.module = imported;
        let (module, with_calls) = (&mut state.module, &mut state.with_calls);
        let snapshot = state.snapshot.insert(module.snapshot());
        edit(module)?;
        self.make_explicit(module)?;
        *with_calls = with_intrinsics_as_calls(module)?;
        if let Some(with_blocks) = with_calls.as_ref().unwrap_or(module).with_distinct_edges()? {
            *with_calls = Some(with_blocks);
        }
        let module = with_calls.as_ref().unwrap_or(module);
        let changes = snapshot.changes(module);
        match &changes {
            Some(changes) if changes.is_empty() => return Ok(None),
            Some(_) => {}
            // Another module has taken its place, so there will be no way back: try it elsewhere first.
            None => drop(llbridge_export::export(module, &Context::create())?),
        }
        state.is_written = true;
        Ok(Some(Edited { module, changes, originals }))
    }
}
