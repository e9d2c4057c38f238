//! Editing a live LLVM module, in its own context.

use llbridge_ir::upstream::with_intrinsics_as_calls;
use llbridge_ir::{Diagnostic, Module, Snapshot};
use llbridge_llvm_shim::{self as shim, Originals, Reader, refresh_data_layout, with_large_stack};

use crate::inkwell::{self, context::Context};
use crate::{Result, Translator, read};

/// What an edit keeps beyond the scope of LLVM's handles.
#[derive(Default)]
struct Edit {
    module: Module,
    /// The same with its intrinsics as calls, if any are not.
    with_calls: Option<Module>,
    /// The module before the edit, once LLVM's has been written to.
    to_restore: Option<Snapshot>,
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
            let (lent, reader) = (&mut state, &mut Reader::default());
            let written = shim::scope(llvm, move |target, _| self.edit_and_write(target, reader, lent, edit));
            let verified = written.and_then(|warnings| {
                let Some(warnings) = warnings else { return Ok(false) };
                llbridge_export::verify(state.with_calls.as_ref().unwrap_or(&state.module), llvm)?;
                self.warn(warnings);
                Ok(true)
            });
            if verified.is_err() && state.to_restore.is_some_and(|snapshot| snapshot.restore(&mut state.module)) {
                let original = &state.module;
                shim::scope(llvm, |target, _| llbridge_export::overwrite(original, target))?;
            }
            verified
        })
    }

    /// Gives the warnings of writing, unless there was nothing to write.
    fn edit_and_write<'m>(
        &self,
        target: shim::Module<'m>,
        reader: &'m mut Reader,
        Edit { module, with_calls, to_restore }: &'m mut Edit,
        edit: impl FnOnce(&mut Module) -> Result<()>,
    ) -> Result<Option<Vec<Diagnostic>>> {
        let mut originals = Originals::default();
        *module = llbridge_import::import_in_scope(target, reader, Some(&mut originals))?;
        let snapshot = module.snapshot();
        edit(module)?;
        self.make_explicit(module)?;
        *with_calls = with_intrinsics_as_calls(module)?;
        if let Some(with_blocks) = with_calls.as_ref().unwrap_or(module).with_distinct_edges()? {
            *with_calls = Some(with_blocks);
        }
        let edited = with_calls.as_ref().unwrap_or(module);
        let written = match snapshot.changes(edited) {
            Some(changes) if changes.is_empty() => return Ok(None),
            Some(changes) => llbridge_export::write_changes(edited, &changes, &originals, target),
            None => {
                // Another module has taken its place, so there will be no way back: try it elsewhere first.
                llbridge_export::export(edited, &Context::create())?;
                llbridge_export::overwrite(edited, target)
            }
        };
        *to_restore = Some(snapshot);
        Ok(Some(written?))
    }
}
