//! Running passes on a host's module, and telling the host what they report.

use std::sync::{Arc, mpsc};

use llbridge::Translator;
use llbridge::ir::pass::{PassManager, Reports, guarded};
use llbridge::ir::{Diagnostic, Module, Position};
use llbridge::remarks::{self, Remark, RemarkKind};
use llbridge_llvm_shim::guest::{Guest, Host, Occasion};

use crate::{Place, schedule, threads};

pub(crate) struct Plugin;

impl Guest for Plugin {
    fn knows(item: &str) -> bool {
        schedule::knows(item)
    }

    fn run(host: &mut Host<'_>, occasion: Occasion<'_>) -> bool {
        let (warn, warnings) = mpsc::channel();
        let mut found = Vec::new();
        let outcome = guarded(|| "llbridge".to_owned(), || edit(host, occasion, &warn, &mut found));
        // The host hears nothing while its module is being changed.
        remarks::with_data(&found, |all| all.iter().for_each(|remark| host.remark(remark)));
        for warning in warnings.try_iter() {
            host.warn(&warning.message, &warning.position.as_deref().map(Position::to_string).unwrap_or_default());
        }
        outcome.unwrap_or_else(|error| {
            let place = error.position.as_deref().map(|at| (at.file.as_str(), at.line as u32, at.column as u32));
            let (file, line, column) = place.unwrap_or_default();
            host.error(&error.message, file, line, column);
            // The module may have been written and then restored.
            true
        })
    }
}

/// Runs the passes for `occasion`, and says whether they changed the module.
fn edit(
    host: &Host<'_>,
    occasion: Occasion<'_>,
    warn: &mpsc::Sender<Diagnostic>,
    found: &mut Vec<Remark>,
) -> Result<bool, Diagnostic> {
    let passes = match occasion {
        Occasion::Start => schedule::at(Place::Start),
        Occasion::Last => schedule::at(Place::Last),
        Occasion::Lto => schedule::at(Place::Lto),
        Occasion::Named(item) => schedule::of_pipeline(item),
    }?;
    if passes.is_empty() {
        return Ok(false);
    }
    threads::prepare()?;
    let (passes, warn) = (passes.guarded(), warn.clone());
    let mut translator = Translator::default();
    translator.on_warning = Arc::new(move |warning| drop(warn.send(warning)));
    let (found, mut have_run) = (host.wants_remarks().then_some(found), false);
    let edited = translator.edit_verified_in_place(host.module(), |module| {
        run_passes(&passes, module, &translator, found)?;
        have_run = true;
        Ok(())
    });
    edited.map_err(Diagnostic::from).map_err(|mut error| {
        // LLVM's verifier sees only what all of the passes have made.
        if have_run {
            error.message = format!("after '{}': {}", passes.names().collect::<Vec<_>>().join("', '"), error.message);
        }
        error
    })
}

fn run_passes(
    passes: &PassManager,
    module: &mut Module,
    translator: &Translator,
    found: Option<&mut Vec<Remark>>,
) -> Result<(), Diagnostic> {
    let mut reports = Reports { on_warning: Box::new(&*translator.on_warning), ..Reports::default() };
    if let Some(found) = found {
        // The host has the filters.
        for kind in RemarkKind::ALL {
            reports.remarks.enable(kind, ".*")?;
        }
        reports.remarks.add_streamer(found);
    }
    passes.run_with(module, &mut reports)?;
    reports.remarks.finish()
}
